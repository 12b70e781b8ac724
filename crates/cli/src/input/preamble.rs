//! The top of a file of positions, which only the rows below it can explain.

use super::cells::{cells, delimiter, is_blank};
use super::header::Header;
use super::is_number;
use super::reader::Reading;
use super::spelling::{self, is_position, uncommented};
use crate::error::{Error, Result};

const AS_ROW_LENGTHS: &str =
    "it is not the header `rows,cols` or `position`, so lists of numbers are read as row lengths";

/// A row above the header is a title, unless it may be data.
pub fn title(text: &str, header: &Header) -> Result<Reading> {
    let bare = uncommented(text);
    if is_blank(bare) {
        return Ok(Reading::default());
    }
    if spelling::of_row(bare).is_ok_and(|it| is_position(&it)) || header.row(text).is_position() {
        return Err(Error::input("a position stands above the header; move it below"));
    }
    if bare.chars().all(|c| c.is_ascii_digit() || ",; \t".contains(c)) {
        return Err(Error::input(
            "numbers stand above the header; move them below, or put # first",
        ));
    }
    Ok(Reading::default())
}

/// The empty columns that every row starts with. An empty cell beyond them is a missing number.
pub fn margin<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    rows.map(|row| row.len() - row.trim_start_matches([',', ';']).len()).min().unwrap_or(0)
}

fn split(row: &str) -> Vec<String> {
    cells(row, delimiter(row))
}

/// What the first row of a file with no header is, if it names the columns in some other way.
/// Both rows are without their comments and margins.
pub fn other_names(first: &str, second: Option<&str>) -> Option<Result<Reading>> {
    let (names, below) = (split(first), split(second.unwrap_or_default()));
    let has_index = names.first().is_some_and(String::is_empty) && names.len() == below.len();
    let numbered = &names[usize::from(has_index)..];
    let counts_up = (0..).zip(numbered).all(|(n, name): (usize, _)| name.parse() == Ok(n));
    let is_as_wide = second.is_some_and(|row| {
        let cells_in = |row: &str| row.matches(delimiter(row) as char).count();
        names.len() == below.len() || cells_in(first) == cells_in(row)
    });
    if counts_up && names.len() > 1 && is_as_wide {
        return Some(Err(Error::Input(format!(
            "`{first:.40}` may be the names that pandas gives to columns; save the frame with \
             header=False and index=False, or put this position in brackets"
        ))));
    }
    if first.contains(char::is_numeric) || is_position(&names.join(",")) {
        return None;
    }
    if has_index && is_number(&below[0]) {
        return Some(Err(Error::input(
            "the first column has no name, and may be an index; remove it, or name the others \
             `rows,cols` or `position`",
        )));
    }
    let doubt = format!("skipped, as it has no digit; {AS_ROW_LENGTHS}");
    Some(Ok(Reading { spelling: None, doubt: Some(doubt) }))
}

/// Why the bare numbers that a file with no header starts with may be no row lengths.
pub fn doubt<'a>(comment: Option<&str>, rows: impl Iterator<Item = &'a str>) -> Option<String> {
    let rows: Vec<Vec<String>> = rows.take(3).map(split).collect();
    let first = rows.first().filter(|cells| cells.iter().all(|cell| is_number(cell)))?;
    let names = split(comment.unwrap_or_default());
    if first.len() > 1 && names.len() == first.len() {
        return Some(format!("the comment above may name the columns, but {AS_ROW_LENGTHS}"));
    }
    let counts_up = (0..)
        .zip(&rows)
        .all(|(n, row): (usize, _)| row.len() == first.len() && row[0].parse() == Ok(n));
    if first.len() > 1 && rows.len() > 1 && counts_up {
        return Some("the first column counts up like an index, but is read as row lengths".into());
    }
    (first == &["0"] && rows.len() > 1 && !counts_up)
        .then(|| "`0` is read as the empty bar, though pandas names a column so".into())
}
