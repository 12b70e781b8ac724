//! The header of a file of positions, and the rows under it.

use super::cells::{DELIMITERS, cells, delimiter};
use super::spelling::{self, UNKNOWN_SIGN, is_position, uncommented};
use super::{bracket_lone_number, is_number};
use crate::error::{Error, Result};

pub struct Header {
    delimiter: u8,
    /// How many columns it names.
    width: usize,
    columns: Columns,
    /// Whether it stands behind a `#`, as NumPy writes it.
    pub is_comment: bool,
}

#[derive(Clone, Copy)]
enum Columns {
    Bar { rows: usize, cols: usize },
    Position(usize),
}

/// A row under a header.
pub struct Row<'a> {
    header: &'a Header,
    text: &'a str,
    cells: Vec<String>,
}

impl Header {
    /// The header that a row is, if it names the columns of a position and holds none.
    pub fn of(row: &str) -> Option<Header> {
        let row = row.to_ascii_lowercase();
        if !row.contains("rows") && !row.contains("position") {
            return None;
        }
        let before_a_remark = row.split_once(" #").and_then(|(names, _)| Header::widest(names));
        before_a_remark.or_else(|| Header::widest(&row))
    }

    fn widest(row: &str) -> Option<Header> {
        let headers = DELIMITERS.into_iter().rev().filter_map(|mark| Header::with(row, mark));
        // Between spaces, the names must come first, or a title would pass for them.
        let starts_a_bar = |it: &Header| matches!(it.columns, Columns::Bar { rows: 0, cols: 1 });
        headers.max_by_key(|it| it.width).or_else(|| Header::with(row, b' ').filter(starts_a_bar))
    }

    fn with(row: &str, delimiter: u8) -> Option<Header> {
        let mut cells = cells(row, delimiter);
        let first = cells.first().map_or("", String::as_str);
        // A `#` alone is the name of a column of serial numbers.
        let is_comment = first.starts_with('#') && (first != "#" || delimiter == b' ');
        if first == "#" && is_comment {
            cells.remove(0);
        }
        if cells.iter().any(|cell| is_position(uncommented(cell))) {
            return None;
        }
        let names: Vec<&str> = cells.iter().map(|cell| name(cell)).collect();
        let find = |wanted: &[&str]| names.iter().position(|name| wanted.contains(name));
        let columns = match (find(&["rows"]), find(&["cols", "columns"]), find(&["position"])) {
            (Some(rows @ 0), Some(cols), _) | (Some(rows), Some(cols), None) => {
                Columns::Bar { rows, cols }
            }
            // `# position` changes nothing, and `# position, one a line` is prose.
            _ if is_comment
                && (names.len() == 1 || names.iter().any(|name| name.contains(' '))) =>
            {
                return None;
            }
            (.., position) => Columns::Position(position?),
        };
        Some(Header { delimiter, width: cells.len(), columns, is_comment })
    }

    pub fn row<'a>(&'a self, text: &'a str) -> Row<'a> {
        let mut cells = cells(text, self.delimiter);
        // NumPy writes the header as it is given, whatever it puts between the numbers.
        if self.is_comment && matches!(self.columns, Columns::Bar { .. }) {
            for mark in [delimiter(uncommented(text)), b' '] {
                if cells.len() < 2 {
                    cells = self::cells(text, mark);
                }
            }
        }
        Row { header: self, text, cells }
    }
}

/// A name may have a `#` before it, and a remark after it, as in `rows (m)`.
fn name(cell: &str) -> &str {
    let name = cell.trim_start_matches('#').split(['(', '#']).next().unwrap_or_default();
    name.trim_matches(|c: char| c.is_whitespace() || c == UNKNOWN_SIGN)
}

impl Row<'_> {
    fn cell(&self, index: usize) -> String {
        spelling::of_cell(self.cells.get(index).map_or("", |cell| uncommented(cell)).into())
    }

    fn own_columns(&self) -> [usize; 2] {
        match self.header.columns {
            Columns::Bar { rows, cols } => [rows, cols],
            Columns::Position(index) => [index; 2],
        }
    }

    /// The cells that the position is read from, as they stand.
    pub fn own_cells(&self) -> impl Iterator<Item = &str> {
        let cells = self.own_columns().into_iter().filter_map(|index| self.cells.get(index));
        cells.map(|cell| uncommented(cell))
    }

    /// The other cells under the header.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let others = (0..self.header.width).filter(|index| !self.own_columns().contains(index));
        others.map(|index| self.cells.get(index).map_or("", String::as_str))
    }

    /// Its rows and columns, under such a header.
    pub fn sides(&self) -> Option<[u64; 2]> {
        let Columns::Bar { rows, cols } = self.header.columns else { return None };
        Some([self.cell(rows).parse().ok()?, self.cell(cols).parse().ok()?])
    }

    pub fn is_position(&self) -> bool {
        self.spelling().is_ok_and(|spelling| is_position(&spelling))
    }

    pub fn spelling(&self) -> Result<String> {
        let Header { width, columns, is_comment, .. } = *self.header;
        let whole = || spelling::of_row(uncommented(self.text));
        if width == 1 {
            return whole().map(|spelling| bracket_lone_number(&spelling));
        }
        let spelling = self.by_columns(width, columns);
        if !is_comment || spelling.as_ref().is_ok_and(|spelling| is_position(spelling)) {
            return spelling;
        }
        // The comment may have been no more than that, and `3x4` or `(3,2)` leaves no doubt.
        let is_plain = |it: &String| it.contains(|c: char| !c.is_ascii_digit() && c != ',');
        whole().ok().filter(|it| is_plain(it) && is_position(it)).map_or(spelling, Ok)
    }

    fn by_columns(&self, width: usize, columns: Columns) -> Result<String> {
        let last = self.own_columns().into_iter().max().unwrap_or(0);
        let remark = (last..self.cells.len()).find(|&index| self.cells[index].contains('#'));
        let filled = &self.cells[..remark.map_or(self.cells.len(), |index| index + 1)];
        if filled.iter().skip(width).any(|cell| cell.starts_with(char::is_numeric)) {
            return Err(Error::Input(format!(
                "there are {} cells under a header of {width}; put quotes around a position with \
                 commas",
                filled.len(),
            )));
        }
        match columns {
            Columns::Position(index) => Ok(self.cell(index)),
            Columns::Bar { rows, cols } => match (self.cell(rows), self.cell(cols)) {
                (rows, cols) if is_number(&rows) && is_number(&cols) => {
                    Ok(format!("{rows}x{cols}"))
                }
                (rows, cols) => Err(Error::Input(format!(
                    "rows and cols must be whole numbers, not `{rows:.40}` and `{cols:.40}`"
                ))),
            },
        }
    }
}
