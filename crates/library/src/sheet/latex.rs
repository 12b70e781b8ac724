//! Rows as LaTeX tables that fit the page of an ordinary article. They need no package.
//!
//! A `tabular` breaks neither across nor down. So a long number is folded in its cell, and a large
//! table is cut into several.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde_json::Value;

use super::{Out, Sheet, plain};
use crate::{Result, escape};

/// The digits that a line holds, and the lines that a page does.
const WIDTH: usize = 66;
const HEIGHT: usize = 40;
/// The room between two columns, in digits.
const GAP: usize = 3;
/// A number of more digits is folded.
const FOLD: usize = 50;

/// A cell as it is set, and the room that it takes.
#[derive(Clone, Default)]
struct Cell {
    latex: String,
    width: usize,
    lines: usize,
}

impl Cell {
    fn new(text: &str) -> Cell {
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        let width = text.chars().count();
        if is_number(text) && width > FOLD {
            let line = |start: usize| &text[start..width.min(start + FOLD)];
            let lines = Vec::from_iter((0..width).step_by(FOLD).map(line));
            let latex = format!(
                "\\begin{{tabular}}[t]{{@{{}}l@{{}}}}{}\\end{{tabular}}",
                lines.join("\\\\\n")
            );
            return Cell { latex, width: FOLD, lines: lines.len() };
        }
        let is_negative = text.strip_prefix('-').is_some_and(is_number);
        let latex = if is_negative { format!("${text}$") } else { escape::latex(text) };
        Cell { latex, width, lines: 1 }
    }
}

/// What a column is called in print.
fn heading(column: &str) -> String {
    match column {
        "rows" => "$m$".into(),
        "cols" => "$n$".into(),
        "col" => "Column".into(),
        "grundy" => "Grundy value".into(),
        "p_positions" => "P-positions".into(),
        "x" | "y" | "z" => format!("${column}$"),
        _ => match column.strip_prefix('x').and_then(|axis| axis.parse::<u32>().ok()) {
            Some(axis) => format!("$x_{{{axis}}}$"),
            None => column[..1].to_uppercase() + &column[1..].replace('_', " "),
        },
    }
}

/// Writes rows under a heading, and begins a new `tabular` whenever one fills a page.
struct Pages<'a, 'w> {
    out: &'a mut Out<'w>,
    /// What opens the next `tabular`.
    opening: String,
    /// The lines of the one that is open, if any is.
    lines: Option<usize>,
    is_first: bool,
}

impl Pages<'_, '_> {
    fn row(&mut self, cells: &[&Cell]) -> io::Result<()> {
        let height = cells.iter().map(|cell| cell.lines).fold(1, usize::max);
        if self.lines.is_some_and(|lines| lines + height > HEIGHT) {
            self.close()?;
        }
        *self.open()? += height;
        let cells = Vec::from_iter(cells.iter().map(|cell| cell.latex.as_str()));
        writeln!(self.out, "{} \\\\", cells.join(" & "))
    }

    fn open(&mut self) -> io::Result<&mut usize> {
        if self.lines.is_none() {
            let gap = if std::mem::take(&mut self.is_first) { "" } else { "\\par\\medskip\n" };
            writeln!(self.out, "{gap}{} \\\\\n\\hline", self.opening)?;
        }
        Ok(self.lines.get_or_insert(0))
    }

    fn close(&mut self) -> io::Result<()> {
        self.lines.take().map_or(Ok(()), |_| writeln!(self.out, "\\end{{tabular}}"))
    }
}

/// Some rows of a grid, by their numbers, each with its texts by column.
type Band = BTreeMap<u64, BTreeMap<u64, String>>;

impl Sheet<'_> {
    pub(super) fn write_latex(&self, out: &mut Out<'_>) -> Result<()> {
        let mut headings = Vec::from_iter(self.columns.iter().map(|column| heading(column)));
        if let (Some(last), Some(modulus)) = (headings.last_mut(), self.facts.get("modulus")) {
            *last += &format!(" modulo {}", plain(modulus));
        }
        let mut pages = Pages { out, opening: String::new(), lines: None, is_first: true };
        if self.is_grid() {
            let title = if headings.len() > 3 { "Winning bites" } else { &headings[2] };
            let corner = format!("{} $\\backslash$ {}", headings[0], headings[1]);
            return self.write_grid(&mut pages, &corner, title);
        }
        let is_wide = headings.len() > 4;
        let stacked = |heading: String| match is_wide && heading.contains(' ') {
            true => format!("\\shortstack[r]{{{}}}", heading.replace(' ', "\\strut\\\\")),
            false => heading,
        };
        let line = Vec::from_iter(headings.iter().cloned().map(stacked)).join(" & ");
        let columns = vec!["r"; headings.len()].join(if is_wide { "@{\\enspace}" } else { "" });
        pages.opening = format!("\\begin{{tabular}}{{{columns}}}\n{line}");
        pages.open()?;
        (self.rows)(&mut |row| {
            let cells = Vec::from_iter(row.iter().map(|cell| Cell::new(&plain(cell))));
            Ok(pages.row(&Vec::from_iter(&cells))?)
        })?;
        Ok(pages.close()?)
    }

    /// Whether its first two columns are the row and the column of a place in a table.
    fn is_grid(&self) -> bool {
        let [first, second, _, ..] = &self.columns[..] else { return false };
        match (self.list, [first.as_str(), second.as_str()]) {
            (Some("table"), ["rows", "cols"] | ["y", "z"]) => !self.facts.contains_key("sequence"),
            (Some("bites"), ["row", "col"]) | (_, ["squares", "bites" | "grundy"]) => true,
            _ => false,
        }
    }

    /// The rows come in the order of the grid's, so a page of them is set at a time.
    fn write_grid(&self, pages: &mut Pages<'_, '_>, corner: &str, title: &str) -> Result<()> {
        let mut band = Band::new();
        (self.rows)(&mut |cells| {
            let [row, col] = [0, 1].map(|index| cells[index].as_u64().unwrap_or_default());
            if band.len() == HEIGHT && !band.contains_key(&row) {
                write_band(pages, &std::mem::take(&mut band), corner, title)?;
            }
            let text = band.entry(row).or_default().entry(col).or_default();
            *text += if text.is_empty() { "" } else { " " };
            *text += &entry(&cells[2..]);
            Ok(())
        })?;
        Ok(write_band(pages, &band, corner, title)?)
    }
}

/// A number, or the square of a bite.
fn entry(cells: &[Value]) -> String {
    let text = Vec::from_iter(cells.iter().map(plain)).join(",");
    if cells.len() > 1 { format!("({text})") } else { text }
}

/// Sets as many columns side by side as a line holds, and then the next ones.
fn write_band(pages: &mut Pages<'_, '_>, band: &Band, corner: &str, title: &str) -> io::Result<()> {
    let columns = BTreeSet::from_iter(band.values().flat_map(BTreeMap::keys));
    let mut columns = columns
        .into_iter()
        .map(|col| {
            let cell = |row: &BTreeMap<u64, String>| row.get(col).map(|text| Cell::new(text));
            let cells = Vec::from_iter(band.values().map(|row| cell(row).unwrap_or_default()));
            let width = cells.iter().map(|cell| cell.width).fold(col.to_string().len(), usize::max);
            (col, cells, width + GAP)
        })
        .peekable();
    // The corner's signs for mathematics take no room.
    let margin = corner.replace("\\backslash", " ").replace('$', "").len() + GAP;
    while let Some(first) = columns.next() {
        let (mut used, mut block) = (margin + first.2, vec![first]);
        while let Some(next) = columns.next_if(|(.., width)| used + width <= WIDTH) {
            used += next.2;
            block.push(next);
        }
        let numbers = Vec::from_iter(block.iter().map(|(col, ..)| col.to_string())).join(" & ");
        pages.opening = format!(
            "\\begin{{tabular}}{{r|{}}}\n & \\multicolumn{{{}}}{{c}}{{{title}}} \\\\\n{corner} & {numbers}",
            "r".repeat(block.len()),
            block.len(),
        );
        for (index, row) in band.keys().enumerate() {
            let (number, cells) =
                (Cell::new(&row.to_string()), block.iter().map(|it| &it.1[index]));
            if cells.clone().any(|cell| cell.lines > 0) {
                pages.row(&Vec::from_iter([&number].into_iter().chain(cells)))?;
            }
        }
        pages.close()?;
    }
    Ok(())
}
