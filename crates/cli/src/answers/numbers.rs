//! Counts and Grundy values: one, a table of them, or a sequence out of the table.

use std::io::Write;

use chomp_games::{Question, Table};
use chomp_lattice::{Bite, Shape};
use num_bigint::BigUint;
use serde_json::Value;

use super::selection::{Selection, Sequence};
use super::{Sheet, command, describe, diagram, position, report};
use crate::drawing::{Drawing, svg};
use crate::error::Result;
use crate::output::{Format, Output};
use crate::report::{big, write_aligned, write_bfile};

/// A table is a grid if its lines are no longer than this, and else a list.
const WIDEST_GRID: usize = 160;

/// Whether `--table` makes this question's answer a table of numbers.
pub fn has_table(question: &Question) -> bool {
    matches!(question, Question::Count(_) | Question::Grundy(_) | Question::CountPositions(_))
}

pub fn is_table(question: &Question) -> bool {
    has_table(question) && matches!(diagram(question), Some((_, true)))
}

pub fn column(question: &Question) -> &'static str {
    match command(question) {
        "grundy" => "grundy",
        "positions" => "count",
        _ => "games",
    }
}

/// Grundy values are small; counts are strings in JSON whatever their size.
pub fn cell(question: &Question, number: &BigUint) -> Value {
    match u32::try_from(number) {
        Ok(small) if command(question) == "grundy" => small.into(),
        _ => big(number),
    }
}

pub fn one_sheet(question: &Question, number: &BigUint) -> Sheet {
    let rows = vec![vec![position(question).into(), cell(question, number)]];
    Sheet { report: report(question, &["position", column(question)]), list: None, rows }
}

pub fn table_sheet<'a>(
    question: &Question,
    bars: impl Iterator<Item = (u32, u32, &'a BigUint)>,
) -> Sheet {
    let rows =
        bars.map(|(m, n, number)| vec![m.into(), n.into(), cell(question, number)]).collect();
    Sheet {
        report: report(question, &["rows", "cols", column(question)]),
        list: Some("table"),
        rows,
    }
}

/// The lengths with their games. Only the empty bar has a game of no bites.
pub fn by_bites(games: &[BigUint]) -> impl Iterator<Item = (usize, &BigUint)> {
    games.iter().enumerate().skip(usize::from(games.len() > 1))
}

pub fn by_bites_sheet(question: &Question, games: &[BigUint]) -> Sheet {
    let rows = by_bites(games).map(|(bites, games)| vec![bites.into(), big(games)]).collect();
    Sheet { report: report(question, &["bites", "games"]), list: Some("by_bites"), rows }
}

pub fn by_bites_bfile(out: &mut Output, question: &Question, games: &[BigUint]) -> Result<()> {
    let first = by_bites(games).next().map_or(0, |(bites, _)| bites as u64);
    let comment = format!("chomp {}", describe(question));
    write_bfile(out, &comment, first, by_bites(games).map(|(_, games)| games))
}

pub fn write_table(
    out: &mut Output,
    question: &Question,
    table: &Table<BigUint>,
    selection: &Selection,
) -> Result<()> {
    let first = selection.offset.unwrap_or(1);
    match (selection.sequence, out.format) {
        (Some(sequence), _) => write_sequence(out, question, table, sequence, first),
        (None, Format::Bfile) => {
            write_sequence(out, question, table, Sequence::Antidiagonals, first)
        }
        (None, Format::Svg) => draw_table(out, table),
        (None, Format::Text | Format::Latex) if grid_width(table) <= WIDEST_GRID => {
            write_grid(out, table)
        }
        _ => table_sheet(question, table.iter()).write(out),
    }
}

fn write_sequence(
    out: &mut Output,
    question: &Question,
    table: &Table<BigUint>,
    sequence: Sequence,
    first: u32,
) -> Result<()> {
    // The empty bar has one game, and no position inside.
    let empty = BigUint::from(matches!(question, Question::Count(_)));
    let bars = sequence.bars(first, table.rows(), table.cols());
    let terms = bars.map(|(m, n)| (m, n, table.get(m, n).unwrap_or(&empty)));
    match out.format {
        Format::Bfile => {
            let comment =
                format!("chomp {} --sequence {sequence} --offset {first}", describe(question));
            write_bfile(out, &comment, first.into(), terms.map(|(.., term)| term))
        }
        Format::Text => Ok((first..)
            .zip(terms)
            .try_for_each(|(index, (.., term))| writeln!(out, "{index} {term}"))?),
        _ => {
            let mut sheet = table_sheet(question, terms);
            sheet.report =
                sheet.report.fact("sequence", sequence.to_string()).fact("offset", first);
            sheet.write(out)
        }
    }
}

/// About the length of the grid's lines: its last row has the widest numbers, or nearly.
fn grid_width(table: &Table<BigUint>) -> usize {
    let last = (1..=table.cols()).filter_map(|n| table.get(table.rows(), n));
    last.take(WIDEST_GRID).map(|number| number.to_string().len() + 2).sum()
}

fn write_grid(out: &mut Output, table: &Table<BigUint>) -> Result<()> {
    let cell = |m: u32, n: u32| match table.get(m, n) {
        Some(number) => number.to_string(),
        None if m + n > 0 => (m + n).to_string(),
        None => String::new(),
    };
    let line = |m| (0..=table.cols()).map(|n| cell(m, n)).collect();
    let lines: Vec<Vec<String>> = (0..=table.rows()).map(line).collect();
    if out.format == Format::Text {
        return Ok(write_aligned(out, &lines)?);
    }
    writeln!(out, "\\begin{{tabular}}{{r|{}}}", "r".repeat(table.cols() as usize))?;
    writeln!(out, "$m \\backslash n${} \\\\\n\\hline", lines[0].join(" & "))?;
    lines[1..].iter().try_for_each(|line| writeln!(out, "{} \\\\", line.join(" & ")))?;
    Ok(writeln!(out, "\\end{{tabular}}")?)
}

pub fn draw_one(out: &mut Output, question: &Question, value: &BigUint) -> Result<()> {
    let Some((shape, _)) = diagram(question) else { return Ok(()) };
    let caption = format!("{} has Grundy value {value}", position(question));
    let drawing = Drawing { caption: &caption, ..Drawing::of(shape) };
    Ok(out.write_all(svg(&caption, &[drawing], 1).as_bytes())?)
}

/// The largest bar, with each square holding the value of the bar that ends there.
fn draw_table(out: &mut Output, table: &Table<BigUint>) -> Result<()> {
    let bar = Shape::bar(table.rows(), table.cols());
    let label = |at: Bite| table.get(at.row, at.col).map(BigUint::to_string).unwrap_or_default();
    let caption = "The Grundy value of each bar, in its far corner";
    let drawing = Drawing { caption, label: Some(&label), ..Drawing::of(&bar) };
    Ok(out.write_all(svg(caption, &[drawing], 1).as_bytes())?)
}
