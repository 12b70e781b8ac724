//! The one rule that makes each row of a file a header, a comment or a position.
//!
//! A header names the columns of a position and holds none. A comment starts with `#`, unless that
//! is a label such as `#2` beside a position. Every other row is a position, or a mistake.

use super::bracket_lone_number;
use super::cells::is_blank;
use super::header::{Header, Row};
use super::spelling::{self, UNKNOWN_SIGN, uncommented};
use crate::error::{Error, Result};

/// The labels of a row that a spreadsheet has worked out from those above it.
const SUMMARIES: [&str; 7] =
    ["total", "totals", "grand total", "subtotal", "sum", "mean", "average"];

/// Reads rows from the top down.
#[derive(Default)]
pub struct Reader {
    header: Option<Header>,
    /// The empty columns left of a table with no header.
    pub margin: usize,
    /// The bars under the header so far, and the sums of their rows and of their columns.
    bars: usize,
    sums: [u64; 2],
}

/// What a row is.
#[derive(Default)]
pub struct Reading {
    /// The position, yet to be parsed; a header or a comment has none.
    pub spelling: Option<String>,
    /// Why the user should look at the row.
    pub doubt: Option<String>,
}

impl Reading {
    fn skipped(doubt: Option<&str>) -> Reading {
        Reading { spelling: None, doubt: doubt.map(Into::into) }
    }
}

impl Reader {
    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    pub fn read(&mut self, text: &str) -> Result<Reading> {
        if let Some(next) = Header::of(text).filter(|next| self.gives_way_to(next, text)) {
            *self = Reader { header: Some(next), ..Reader::default() };
            return Ok(Reading::default());
        }
        let bare = uncommented(text);
        let Some(header) = &self.header else {
            if is_blank(bare) {
                return Ok(Reading::default());
            }
            let spelling = bracket_lone_number(&spelling::of_row(&bare[self.margin..])?);
            let doubt = unknown_signs([bare], &spelling);
            return Ok(Reading { spelling: Some(spelling), doubt });
        };
        let row = header.row(text);
        let is_serial = || !text[bare.len()..].trim_start_matches('#').starts_with(is_prose);
        if is_blank(bare) && !(is_serial() && row.is_position()) {
            let starts_a_number = |cell: &str| cell.starts_with(|c: char| c.is_ascii_digit());
            let may_be_data = row.is_position() || row.own_cells().all(starts_a_number);
            let doubt = "it fills the columns, but is skipped as a comment";
            return Ok(Reading::skipped(
                (may_be_data && row.own_cells().count() > 0).then_some(doubt),
            ));
        }
        let spelling = row.spelling()?;
        let doubt = match row.sides() {
            Some(sides) => summary(&row, self.bars, sides == self.sums)?,
            None => None,
        };
        let doubt = doubt.or_else(|| unknown_signs(row.own_cells(), &spelling)).or_else(|| {
            if is_blank(bare) {
                return Some(format!("it is read as {spelling:.40}; a space after # skips it"));
            }
            let swallows = text.lines().skip(1).any(|line| header.row(line).is_position());
            let is_whole = |line: &str| header.row(line).is_position();
            (swallows && text.lines().next().is_some_and(is_whole))
                .then(|| "a quoted cell runs on over lines that look like positions".into())
        });
        if let Some(sides) = row.sides() {
            self.bars += 1;
            self.sums = [0, 1].map(|side| self.sums[side].saturating_add(sides[side]));
        }
        Ok(Reading { spelling: Some(spelling), doubt })
    }

    /// A row with a digit where the position goes is data, whatever its other cells are called.
    fn gives_way_to(&self, next: &Header, text: &str) -> bool {
        let Some(header) = &self.header else { return true };
        let has_digit = |cell: &str| {
            let name = cell.split('(').next().filter(|name| !name.is_empty()).unwrap_or(cell);
            name.contains(|c: char| c.is_ascii_digit())
        };
        let row = header.row(text);
        (header.is_comment || !next.is_comment)
            && !row.is_position()
            && !row.own_cells().any(has_digit)
    }
}

/// After a `#`, this opens a comment, where a digit or a delimiter may belong to a label like `#2`.
fn is_prose(c: char) -> bool {
    c == ' ' || c.is_alphabetic()
}

/// Refuses a row of totals, and doubts one that only adds up like one.
fn summary(row: &Row<'_>, bars_above: usize, is_their_sum: bool) -> Result<Option<String>> {
    let is_summary = |label: &&str| {
        let words = label.split(['(', ':']).next().unwrap_or_default().trim();
        SUMMARIES.iter().any(|summary| words.eq_ignore_ascii_case(summary))
    };
    if let Some(label) = row.labels().find(is_summary).filter(|_| bars_above > 0) {
        return Err(Error::Input(format!(
            "`{label:.40}` looks like a row of totals, and no bar; remove it, or rename it"
        )));
    }
    let doubt = "it is read as a bar, but its sides are the totals of those above it";
    Ok((is_their_sum && bars_above > 1 && row.labels().count() > 0).then(|| doubt.into()))
}

fn unknown_signs<'a>(cells: impl IntoIterator<Item = &'a str>, spelling: &str) -> Option<String> {
    let unknown = cells.into_iter().find(|cell| cell.contains(UNKNOWN_SIGN))?;
    Some(format!("`{unknown:.40}` is not UTF-8, and is read as {spelling:.40}"))
}
