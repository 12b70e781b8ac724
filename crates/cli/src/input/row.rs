//! One line of a file of positions: a header, a comment or a position.

use chomp::Board;

use super::table::{Header, cells, column, delimiter, uncommented, whole_number};
use super::text::{content, decoded};
use crate::error::Error;

pub const HEADERS: &str = "a header names the sides of bars as `rows,cols`, `m,n`, `nrows,ncols` \
                           or `height,width`, or has a column `position`";

/// The most row lengths of a diagram.
const MOST_ROWS: usize = 1_000_000;
/// The names of a bar's rows and of its columns.
const SIDES: [[&[&str]; 2]; 4] = [
    [&["rows"], &["cols", "columns"]],
    [&["nrows", "nrow", "n_rows", "num_rows"], &["ncols", "ncol", "n_cols", "num_cols"]],
    [&["height"], &["width"]],
    [&["m"], &["n"]],
];
/// Beside one of these, the sides may be those of a box.
const THIRD_SIDES: [&str; 6] = ["k", "l", "p", "depth", "length", "layers"];
/// The labels of a row that a spreadsheet has worked out from those above it.
const TOTALS: [&str; 7] = ["total", "totals", "grand total", "subtotal", "sum", "mean", "average"];

/// The header that a line is, if it names the columns of a position and holds none.
pub fn header(line: &str) -> Option<Header> {
    // Most lines are positions, and this spares them the search.
    line.contains(|c: char| c.is_ascii_alphabetic() && c != 'x').then_some(())?;
    Header::of(line, |names| {
        let sides = |[rows, cols]: [&[&str]; 2]| Some([column(names, rows)?, column(names, cols)?]);
        // Under `n,m`, some mean n rows and some m.
        let bar = SIDES.into_iter().find_map(sides).filter(|&[m, n]| names[m] != "m" || m < n);
        let is_box = names.iter().any(|name| THIRD_SIDES.contains(&name.as_str()));
        let bar = bar.filter(|_| !is_box);
        let position = column(names, &["position"]).map(|index| [index; 2]);
        let own = if names.first()? == "rows" { bar.or(position) } else { position.or(bar) };
        own.filter(|_| !names.iter().any(|name| is_position(name)))
    })
}

/// Reads lines from the top down.
#[derive(Default)]
pub struct Rows {
    pub header: Option<Header>,
    /// The empty columns left of a table with no header.
    pub margin: usize,
}

impl Rows {
    /// The position on a line, as it would be typed. A header or a comment has none.
    pub fn read(&mut self, line: &str) -> Result<Option<String>, String> {
        if let Some(next) = header(line).filter(|next| self.gives_way_to(next, line)) {
            self.header = Some(next);
            return Ok(None);
        }
        let table = self.header.filter(|header| header.width > 1);
        let is_quoted = table.is_some() && line.trim_start().starts_with('"');
        let Some(bare) = content(if is_quoted { line } else { uncommented(line) }) else {
            // Where the first column is ignored, `#2` may be a label in it.
            let is_label = table
                .is_some_and(|it| !it.columns.contains(&0) && holds_position(&it, line))
                && !line.trim_start().starts_with("# ");
            let doubt =
                "it may be a comment or a row; put a space after the #, or its cell in quotes";
            return if is_label { Err(doubt.into()) } else { Ok(None) };
        };
        let whole = || whole_line(bare.get(self.margin..).unwrap_or(bare));
        match table {
            // A comment may be no more than that, and `3x4` or `(3,2)` leaves no doubt.
            Some(header)
                if header.is_comment && !is_numbers(bare) && !holds_position(&header, line) =>
            {
                whole()
            }
            Some(header) => in_columns(&header, line),
            None => whole(),
        }
        .map(Some)
    }

    /// A row with a digit where the position goes is data, whatever its other cells are called.
    fn gives_way_to(&self, next: &Header, line: &str) -> bool {
        self.header.is_none_or(|old| {
            let cells = old.row(line).unwrap_or_default();
            let has_digit =
                |&own: &usize| cells.get(own).is_some_and(|it| it.contains(char::is_numeric));
            (old.is_comment || !next.is_comment) && !old.columns.iter().any(has_digit)
        })
    }
}

/// Whether a line has a position in the columns of a header.
pub fn holds_position(header: &Header, line: &str) -> bool {
    in_columns(header, line).is_ok_and(|position| is_position(&position))
}

fn in_columns(header: &Header, line: &str) -> Result<String, String> {
    let cells = header.row(line)?;
    if cells[header.width..].iter().any(|cell| cell.starts_with(char::is_numeric)) {
        return Err(header.overflow(&cells));
    }
    let [rows, cols] = header.columns.map(|own| tidied(uncommented(&cells[own])));
    let (rows, cols) = (rows?, cols?);
    if header.columns[0] == header.columns[1] {
        return Ok(rows);
    }
    let is_total = |cell: &&String| {
        let label = cell.split(['(', ':']).next().unwrap_or("").trim();
        TOTALS.iter().any(|total| label.eq_ignore_ascii_case(total))
    };
    match cells.iter().find(is_total) {
        Some(label) => {
            Err(format!("`{label:.40}` looks like a row of totals; remove it, or rename it"))
        }
        None if is_number(&rows) && is_number(&cols) => Ok(format!("{rows}x{cols}")),
        None => {
            Err(format!("rows and cols must be whole numbers, not `{rows:.40}` and `{cols:.40}`"))
        }
    }
}

/// The position of a line that holds nothing else, in one cell or with a row length in each.
pub fn whole_line(line: &str) -> Result<String, String> {
    // Its semicolons end rows of heights, and no cells.
    if line.trim_start().starts_with("heights ") {
        return tidied(line.trim());
    }
    let cells = split(line)?;
    let is_whole =
        |cell: &String| cell.trim_end_matches("+poison").contains([',', '+', 'x', 'X', '×', '*']);
    if cells.len() > 1 && cells.iter().any(is_whole) {
        return Err(format!("a position has other cells beside it; {HEADERS}"));
    }
    Ok(bracket_lone_number(&cells.join(",")))
}

/// The cells of a line that is under no header.
pub fn split(line: &str) -> Result<Vec<String>, String> {
    let (cells, _) = cells(line.trim_start(), delimiter(line).unwrap_or(','), MOST_ROWS)?;
    cells.iter().map(|cell| tidied(cell)).collect()
}

fn tidied(cell: &str) -> Result<String, String> {
    let cell = decoded(cell)?.trim();
    Ok(whole_number(cell).unwrap_or_else(|| cell.into()))
}

/// Whether a text is a position by itself, however large. A lone number is not.
pub fn is_position(text: &str) -> bool {
    !matches!(text.parse::<Board>().map_err(Error::from), Err(Error::Input(_)))
}

/// Whether a line has nothing but numbers in its cells.
pub fn is_numbers(line: &str) -> bool {
    split(line).is_ok_and(|cells| cells.iter().all(|cell| cell.is_empty() || is_number(cell)))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// In a file and under `--below`, a lone number is one row.
pub fn bracket_lone_number(text: &str) -> String {
    if is_number(text) { format!("({text})") } else { text.to_owned() }
}
