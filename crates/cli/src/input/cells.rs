//! The rows and cells of a table that was typed, or saved as CSV.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

/// A semicolon or a tab outranks a comma, which may then be in a cell.
pub const DELIMITERS: [u8; 3] = [b';', b'\t', b','];

/// A quote that is not closed within this many lines is a slip, and ends with its own line.
const MOST_LINES_OF_A_CELL: usize = 100;

/// The first of [`DELIMITERS`] that a row has outside its quotes, or else a comma.
pub fn delimiter(row: &str) -> u8 {
    DELIMITERS.into_iter().find(|&mark| is_outside_quotes(mark, row.trim())).unwrap_or(b',')
}

fn is_outside_quotes(mark: u8, row: &str) -> bool {
    row.split('"').step_by(2).any(|bare| bare.contains(char::from(mark)))
}

/// The trimmed cells of a row, less the empty ones at its end. A space as the delimiter means any
/// run of them.
pub fn cells(row: &str, delimiter: u8) -> Vec<String> {
    let mut cells: Vec<String> = match delimiter {
        b' ' => row.split_whitespace().map(Into::into).collect(),
        _ => record(row, delimiter).iter().map(|cell| cell.trim().into()).collect(),
    };
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Whether a row has nothing but delimiters, quotes and spaces.
pub fn is_blank(row: &str) -> bool {
    row.chars().all(|c| c.is_whitespace() || ",;\"\u{FFFD}".contains(c))
}

/// The rows that are not blank, with the numbers of their lines. A quoted cell may run over
/// several lines, unless it opens in a comment.
pub fn rows(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> + Clone {
    let has_odd_quotes = |line: &str| line.matches('"').count() % 2 == 1;
    let mut lines = (1..).zip(text.lines());
    let rows = std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let is_comment = || is_outside_quotes(b'#', line);
        if !has_odd_quotes(line) || !leaves_a_cell_open(line) || is_comment() {
            return Some((number, line.into()));
        }
        let mut ahead = lines.clone().map(|(_, next)| next).take(MOST_LINES_OF_A_CELL).enumerate();
        let last = ahead.find(|(_, next)| has_odd_quotes(next));
        let more = last.filter(|(_, next)| closes_a_cell(next)).map_or(0, |(last, _)| last + 1);
        let rest = lines.by_ref().take(more).flat_map(|(_, next)| ["\n", next]);
        Some((number, [line].into_iter().chain(rest).collect::<String>().into()))
    });
    rows.filter(|(_, row): &(usize, Cow<'_, str>)| !is_blank(row) && !is_fence(row))
}

/// What a table that is copied from a Markdown page has above and below it.
fn is_fence(row: &str) -> bool {
    row.trim().strip_prefix("```").is_some_and(|kind| kind.chars().all(char::is_alphabetic))
}

fn leaves_a_cell_open(line: &str) -> bool {
    let takes_the_line_end = |mark| record(line, mark).as_slice().ends_with('\n');
    DELIMITERS.into_iter().any(takes_the_line_end)
}

/// Whether the first lone quote is at the end of a cell, as the inches of `5" wide` are not.
fn closes_a_cell(line: &str) -> bool {
    let line = line.replace("\"\"", "");
    let after = line.split_once('"').map_or("", |(_, after)| after).trim_start_matches(' ');
    after.bytes().next().is_none_or(|next| next == b'#' || DELIMITERS.contains(&next))
}

fn record(row: &str, delimiter: u8) -> StringRecord {
    thread_local! {
        /// Building a reader takes as long as reading a hundred rows.
        static READERS: RefCell<BTreeMap<u8, Reader<Cursor<String>>>> = RefCell::default();
    }
    let build = || {
        let mut builder = ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(Cursor::default())
    };
    // People type a space before a quoted cell, where CSV has none.
    let row = row.trim_start_matches(' ').replace(", \"", ",\"").replace("; \"", ";\"");
    let row = row.replace('\n', " ") + "\n";
    let mut record = StringRecord::with_capacity(row.len(), 16);
    READERS.with_borrow_mut(|readers| {
        let reader = readers.entry(delimiter).or_insert_with(build);
        *reader.get_mut() = Cursor::new(row);
        let rewound = reader.seek_raw(SeekFrom::Start(0), Position::new());
        rewound.and_then(|()| reader.read_record(&mut record)).expect("a string is readable text");
    });
    record
}
