//! A whole file of positions. Only here can the lines below explain those at the top.

use std::path::Path;

use chomp::Board;
use serde::{Deserialize, Serialize};

use super::row::{self, HEADERS, Rows, is_numbers, is_position, split, whole_line};
use super::table::{Header, uncommented};
use super::text::{Line, content, file_name, lines, parse_file};
use crate::error::{Error, Result};

const MOST_ERRORS: usize = 10;

/// A position of a list, in little more memory than its line: `1000000x1` has a million rows.
#[derive(Serialize, Deserialize)]
pub enum Compact {
    Parsed(Board),
    Text(String),
}

impl Compact {
    fn new(board: Board, text: String) -> Compact {
        match &board {
            Board::Diagram(shape) if shape.rows().len() <= text.len() => Compact::Parsed(board),
            _ => Compact::Text(text),
        }
    }

    pub fn board(&self) -> Board {
        match self {
            Compact::Parsed(board) => board.clone(),
            Compact::Text(text) => text.parse().expect("it has been parsed before"),
        }
    }
}

/// The positions with their lines, once `check` has passed them all. Bad lines are reported by
/// number.
pub fn read(path: &Path, check: impl Fn(&Board) -> Result<()>) -> Result<Vec<(usize, Compact)>> {
    let keep = |text: String| {
        let board = text.parse()?;
        check(&board).map(|()| Compact::new(board, text))
    };
    parse_file(path, |text| {
        let (name, mut found, mut errors) = (file_name(path), Vec::new(), Vec::new());
        for (line, position) in positions(text) {
            if errors.len() == MOST_ERRORS {
                errors.push(format!("the lines from {line} on were not checked"));
                break;
            }
            match position.map_err(Error::Input).and_then(keep) {
                Ok(position) => found.push((line, position)),
                Err(error) => errors.push(format!("{name}, line {line}: {error}")),
            }
        }
        if errors.is_empty() && found.is_empty() {
            errors.push(format!("{name} holds no positions"));
        }
        if errors.is_empty() { Ok(found) } else { Err(Error::Input(errors.join("\n       "))) }
    })
}

/// Each line that is no title, header or comment, and its position as it would be typed.
fn positions(text: &str) -> impl Iterator<Item = (usize, Result<String, String>)> {
    let header = |(number, line): Line<'_>| Some((number, row::header(line)?));
    let header = lines(text).filter_map(header).find(|(_, header)| !header.is_comment);
    let bare = lines(text).filter_map(|(number, line)| Some((number, content(uncommented(line))?)));
    let indent = |(_, line): Line<'_>| line.len() - line.trim_start_matches([',', ';']).len();
    let margin = bare.clone().map(indent).min().unwrap_or(0);
    let mut top = bare.map(|(number, line)| (number, &line[margin..]));
    let (first, second) = (top.next().unwrap_or_default(), top.next().map(|(_, line)| line));

    let mut rows = Rows { header: None, margin };
    // A line that may name the columns in some unknown way.
    let (mut unknown_header, mut previous) = (None, "");
    lines(text).filter_map(move |(number, line)| {
        let above = std::mem::replace(&mut previous, line);
        if let Some((_, header)) = header.filter(|&(at, _)| number < at) {
            return check_title(line, &header).err().map(|why| (number, Err(why)));
        }
        if rows.header.is_none() && number == first.0 && header.is_none() {
            if !is_numbers(first.1) && !whole_line(first.1).is_ok_and(|it| is_position(&it)) {
                unknown_header = Some(line);
                if !line.contains(char::is_numeric) {
                    return None;
                }
            } else if names_columns(above, first.1) {
                unknown_header = Some(above);
            } else if second.is_some_and(|second| is_from_pandas(first.1, second)) {
                let doubt = format!(
                    "`{:.40}` may be the names that pandas gives to columns, or start with its \
                     index; save with header=False and index=False, or put it in brackets",
                    first.1
                );
                return Some((number, Err(doubt)));
            }
        }
        let position = rows.read(line).transpose()?;
        match unknown_header.filter(|_| rows.header.is_none() && is_numbers(uncommented(line))) {
            Some(names) => Some((number, Err(format!(
                "`{line:.40}` may be a bar, row lengths or start with an index, as `{names:.40}` is \
                 no header; {HEADERS}"
            )))),
            None => Some((number, position)),
        }
    })
}

/// A line above the header is a title, unless it may be data.
fn check_title(line: &str, header: &Header) -> Result<(), String> {
    let may_be_data = content(uncommented(line)).is_some_and(|bare| {
        bare.contains(char::is_numeric)
            && (is_numbers(bare)
                || whole_line(bare).is_ok_and(|it| is_position(&it))
                || row::holds_position(header, line))
    });
    let doubt = "a position may stand above the header; move it below, or put # before a title";
    if may_be_data { Err(doubt.into()) } else { Ok(()) }
}

/// Whether a comment has a name for each of the numbers below it.
fn names_columns(comment: &str, line: &str) -> bool {
    let width = |line: &str| split(line).map_or(0, |cells| cells.len());
    let names = comment.trim_start().strip_prefix('#').map_or(0, width);
    names > 1 && names == width(line) && is_numbers(line)
}

/// Whether the first two lines have the numbers that pandas gives to columns or to rows.
fn is_from_pandas(first: &str, second: &str) -> bool {
    let delimiters = |line: &str| line.matches([',', ';', '\t']).count();
    let (Ok(names), Ok(below)) = (split(first), split(second)) else { return false };
    let numbered = names.strip_prefix(&[String::new()]).unwrap_or(&names);
    let counts_across = (0..).zip(numbered).all(|(n, name): (usize, _)| name.parse() == Ok(n));
    let counts_down =
        names.first().is_some_and(|it| it == "0") && below.first().is_some_and(|it| it == "1");
    match names.len() {
        1 => counts_across && !counts_down,
        _ => (counts_across || counts_down) && delimiters(first) == delimiters(second),
    }
}
