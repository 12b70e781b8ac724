//! The header `lower,upper`, and the rows under it.

use crate::input::cells::{cells, delimiter};

/// The header of a table: the columns `lower` and `upper` among this many.
#[derive(Clone, Copy)]
pub struct Header {
    pub delimiter: u8,
    pub columns: [usize; 2],
    pub width: usize,
}

impl Header {
    /// NumPy writes a header as a comment.
    pub fn of(row: &str) -> Option<Header> {
        let row = row.trim_start_matches(['#', ' ']).to_lowercase();
        let with = |delimiter: u8| {
            let names = cells(&row, delimiter);
            let find = |wanted: &str| names.iter().position(|name| name == wanted);
            Some(Header {
                delimiter,
                columns: [find("lower")?, find("upper")?],
                width: names.len(),
            })
        };
        let by_spaces = || with(b' ').filter(|header| header.width == 2);
        row.contains("lower").then(|| with(delimiter(&row)).or_else(by_spaces)).flatten()
    }

    /// Whether a row has cells, and is not a typed relation or an element alone.
    pub fn splits(self, row: &str) -> bool {
        match self.delimiter {
            b' ' => !row.contains(['<', '>']),
            mark => row.contains(char::from(mark)),
        }
    }

    /// Whether each column has only numbers like `7.0`, as a data frame writes whole numbers that
    /// have gaps among them.
    pub fn float_columns(self, rows: impl Iterator<Item: AsRef<str>>) -> [bool; 2] {
        let is_whole =
            |cell: &str| cell.strip_suffix(".0").is_some_and(|n| n.parse::<i64>().is_ok());
        let mut floats = [true; 2];
        for row in rows {
            let cells = cells(uncommented(row.as_ref(), true), self.delimiter);
            for (floats, column) in floats.iter_mut().zip(self.columns) {
                *floats &= cells.get(column).is_none_or(|cell| cell.is_empty() || is_whole(cell));
            }
            if floats == [false; 2] {
                break;
            }
        }
        floats
    }
}

/// The row before its comment. That is a `#` at the start, or one that stands between spaces; in a
/// table, `#1,#2` is neither a comment nor a relation.
pub fn uncommented(row: &str, in_table: bool) -> &str {
    if row.trim_start().starts_with('#') && !(in_table && row.contains([',', ';', '\t'])) {
        return "";
    }
    let (mut in_quotes, mut after_space) = (false, true);
    let opens_comment = |&(at, c): &(usize, char)| {
        in_quotes ^= c == '"';
        let stands_alone = std::mem::replace(&mut after_space, c.is_whitespace());
        c == '#'
            && !in_quotes
            && stands_alone
            && row[at + 1..].chars().next().is_none_or(char::is_whitespace)
    };
    row.char_indices().find(opens_comment).map_or(row, |(at, _)| &row[..at])
}
