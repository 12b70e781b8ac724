//! One question about every bar up to a size, and how a table of numbers is written.

use std::fmt::Display;

use serde_json::Value;

use crate::question::{About, Selectable};
use crate::sheet::{Terms, write_aligned};
use crate::{Bars, Board, Selection, Sequence, Setting, Sheet};

/// As text, a table is a grid if its lines are no longer than this, and else a list.
const WIDEST_GRID: usize = 160;

/// A question about every bar from 1×1 up to its own, for about the cost of that one. The
/// `every_bar` of [`Count`](crate::Count), [`Solve`](crate::Solve), [`Grundy`](crate::Grundy) and
/// [`CountPositions`](crate::CountPositions) make it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EveryBar<Q>(pub(crate) Q);

/// Marks an answer as a single number. Asking for its b-file then suggests a table.
pub fn one_term(about: About) -> About {
    about.no_terms("one number is no sequence, but a table has some", Setting::EveryBar)
}

/// Marks an answer as a table of numbers, from which sequences can be selected.
pub fn with_sequences(about: About, bar: &Board, has_empty_bar: bool) -> About {
    let (rows, cols) = bar.bar().map_or((0, 0), |bar| (bar.height(), bar.width()));
    about.word("--table").terms().selectable(Selectable::Sequences { rows, cols, has_empty_bar })
}

/// How a table of numbers is written.
pub struct Numbers<'a, T> {
    pub table: &'a Bars<T>,
    pub column: &'static str,
    pub cell: fn(&T) -> Value,
    /// The number of the empty bar, where sequences may start.
    pub empty: T,
}

impl<'a, T: Clone + Display> Numbers<'a, T> {
    pub fn sheet(self, about: About, selection: &Selection) -> Sheet<'a> {
        let Numbers { table, column, cell, empty } = self;
        let first = selection.offset.unwrap_or(1);
        let sequence = selection.sequence.unwrap_or(Sequence::Antidiagonals);
        let terms = move || {
            let (bars, empty) = (sequence.bars(first, table.rows(), table.cols()), empty.clone());
            bars.map(move |(m, n)| (m, n, table.get(m, n).unwrap_or(&empty).clone()))
        };
        let row = move |m: u32, n: u32, number: &T| vec![m.into(), n.into(), cell(number)];
        let words = format!("{} --sequence {sequence} --offset {first}", about.description());
        let (for_terms, for_text) = (terms.clone(), terms.clone());
        let sheet = Sheet::new(about, &["rows", "cols", column]).with_terms(move || {
            Terms::new(words.clone(), first.into(), for_terms().map(|(.., term)| term))
        });
        if selection.sequence.is_some() {
            let line = |(index, (.., term)): (u32, (_, _, T))| format!("{index} {term}");
            return sheet
                .with_fact("sequence", sequence.to_string())
                .with_fact("offset", first)
                .with_rows("table", move || terms().map(move |(m, n, term)| row(m, n, &term)))
                .with_lines(move || (first..).zip(for_text()).map(line));
        }
        let sheet =
            sheet.with_rows("table", move || table.iter().map(move |(m, n, it)| row(m, n, it)));
        if grid_width(table) > WIDEST_GRID {
            return sheet;
        }
        sheet.with_text(|out| Ok(write_aligned(out, &grid(table))?))
    }
}

/// About the length of the grid's lines: its last row has the widest numbers, or nearly.
fn grid_width(table: &Bars<impl Display>) -> usize {
    let last = (1..=table.cols()).filter_map(|n| table.get(table.rows(), n));
    last.take(WIDEST_GRID).map(|number| number.to_string().len() + 2).sum()
}

/// The table with its sides along the top and the left.
fn grid(table: &Bars<impl Display>) -> Vec<Vec<String>> {
    let cell = |m: u32, n: u32| match table.get(m, n) {
        Some(number) => number.to_string(),
        None if m + n > 0 => (m + n).to_string(),
        None => String::new(),
    };
    (0..=table.rows()).map(|m| (0..=table.cols()).map(|n| cell(m, n)).collect()).collect()
}
