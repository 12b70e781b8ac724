//! Files of positions, as people type them and spreadsheets save them.

use std::path::Path;

use super::{Board, bracket_lone_number, is_number, read_text};
use crate::error::{Error, Result, note};

const MOST_ERRORS_SHOWN: usize = 10;

/// Reads every line through `ask`, or reports the bad ones by number.
pub fn read<T>(path: &Path, ask: impl Fn(Board) -> Result<T>) -> Result<Vec<(usize, T)>> {
    let text = read_text(path)?;
    let name =
        if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() };
    let lines = filled_lines(&text);
    let first_header = lines.iter().position(|(_, line)| Header::of(line).is_some());
    // A sheet may start in a later column. An empty cell beyond that margin is a missing number.
    let margins =
        lines.iter().map(|(_, line)| line.len() - line.trim_start_matches([',', ';']).len());
    let margin = margins.min().unwrap_or(0);

    let (mut header, mut found, mut errors) = (None, Vec::new(), Vec::new());
    for (index, (number, line)) in lines.iter().enumerate() {
        if let Some(next) = Header::of(line) {
            header = Some(next);
            continue;
        }
        let board = match &header {
            Some(header) => header.board(line),
            None if first_header.is_some() => match spelling(line).and_then(|s| s.parse::<Board>())
            {
                Ok(_) => Err(Error::input("a position stands above the header; move it below")),
                Err(_) if line.chars().all(|c| c.is_ascii_digit() || ",; \t".contains(c)) => Err(
                    Error::input("numbers stand above the header; move them below, or put # first"),
                ),
                Err(_) => continue,
            },
            None if index == 0 && !line.contains(|c: char| c.is_numeric()) => {
                note(format_args!(
                    "note: skipping line {number} of {name}: it has no digit and is not the header \
                     `rows,cols` or `position`, so lists of numbers are read as row lengths"
                ));
                continue;
            }
            None => spelling(&line[margin..]).and_then(|text| bracket_lone_number(&text).parse()),
        };
        match board.and_then(&ask) {
            Ok(asked) => found.push((*number, asked)),
            Err(error) => errors.push(format!("{name}, line {number}: {error}")),
        }
    }

    if errors.len() > MOST_ERRORS_SHOWN {
        let more = errors.split_off(MOST_ERRORS_SHOWN).len();
        errors.push(format!("and {more} more bad lines"));
    }
    if errors.is_empty() && found.is_empty() {
        errors.push(format!("{name} holds no positions"));
    }
    if errors.is_empty() { Ok(found) } else { Err(Error::Input(errors.join("\n       "))) }
}

/// The lines that hold anything, with their numbers. A quoted cell may run over several.
fn filled_lines(text: &str) -> Vec<(usize, String)> {
    const MOST_LINES_OF_A_CELL: usize = 100;
    let has_open_quote = |line: &str| line.matches('"').count() % 2 == 1;
    let opens_a_cell = |line: &str| {
        let before = line.rsplit_once('"').map_or("", |(before, _)| before).trim_end_matches(' ');
        has_open_quote(line) && (before.is_empty() || before.ends_with([',', ';', '\t']))
    };
    let (mut lines, mut filled) = ((1..).zip(text.lines()), Vec::new());
    while let Some((number, line)) = lines.next() {
        let mut line = uncommented(line).to_owned();
        if opens_a_cell(&line) {
            let mut ahead = lines.clone().take(MOST_LINES_OF_A_CELL);
            let more = ahead.position(|(_, next)| has_open_quote(next)).map_or(0, |last| last + 1);
            line.extend(lines.by_ref().take(more).flat_map(|(_, next)| [" ", next]));
        }
        if !line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c)) {
            filled.push((number, line));
        }
    }
    filled
}

/// The line before its comment. A quoted `#` opens one only at the start, and a spreadsheet's
/// `#N/A` is a bad cell that must not pass for one.
fn uncommented(line: &str) -> &str {
    if line.trim_start().starts_with("\"#") {
        return "";
    }
    let opens_comment = |&(at, _): &(usize, &str)| {
        let is_bad_cell = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"]
            .iter()
            .any(|bad| line[at..].starts_with(bad));
        line[..at].matches('"').count().is_multiple_of(2) && !is_bad_cell
    };
    line.match_indices('#').find(opens_comment).map_or(line, |(at, _)| &line[..at])
}

/// A tab or a semicolon between filled cells outranks commas, which may then be in a cell.
fn delimiter(line: &str) -> u8 {
    let unquoted: String = line.split('"').step_by(2).collect::<Vec<_>>().join("q");
    [b';', b'\t']
        .into_iter()
        .find(|&mark| unquoted.trim().contains(char::from(mark)))
        .unwrap_or(b',')
}

/// The cells of a line, less the empty ones at its end. A space as delimiter means any run of them.
fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut cells: Vec<String> = if delimiter == b' ' {
        line.split_whitespace().map(tidy).collect()
    } else if line.contains('"') {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).delimiter(delimiter).buffer_capacity(256);
        let line = line.trim_start_matches(' ').replace(", \"", ",\"").replace("; \"", ";\"");
        let record = builder.from_reader(line.as_bytes()).into_records().next();
        record.and_then(|record| record.ok()).unwrap_or_default().iter().map(tidy).collect()
    } else {
        line.split(char::from(delimiter)).map(tidy).collect()
    };
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Data frames may save a whole number as `7.0`, `1e+05` or `1.2E+01`. What may be a thousand
/// (`1.000`) or rounded (`1.2E+03`) stays as it is, and is refused.
fn tidy(cell: &str) -> String {
    let cell = cell.trim();
    let is_exact = match cell.split_once(['e', 'E']) {
        None => cell.ends_with(".0") || cell.ends_with(".00"),
        Some((mantissa, power)) => {
            let decimals = mantissa.split_once('.').map(|(_, decimals)| decimals.len());
            decimals.is_none_or(|decimals| power.parse().is_ok_and(|power| decimals >= power))
        }
    };
    let whole = cell.parse::<f64>().ok().filter(|value| is_exact && value.fract() == 0.0);
    whole.map_or(cell.to_owned(), |value| value.to_string())
}

/// The position of a line that holds nothing else, in one cell or with a row length in each.
fn spelling(line: &str) -> Result<String> {
    let cells = cells(line.trim_start(), delimiter(line));
    if cells.len() > 1 && cells.iter().any(|cell| cell.contains([',', '+', 'x', 'X', '×', '*'])) {
        return Err(Error::input(
            "a position has other cells beside it; put a header above that names its column \
             `position`",
        ));
    }
    Ok(cells.join(","))
}

struct Header {
    delimiter: u8,
    /// How many columns it names.
    width: usize,
    columns: Columns,
}

enum Columns {
    Bar { rows: usize, cols: usize },
    Position(usize),
}

impl Header {
    fn of(line: &str) -> Option<Header> {
        let line = line.to_lowercase();
        if !line.contains("rows") && !line.contains("position") {
            return None;
        }
        let by_spaces = Header::with(&line, b' ');
        let starts_a_bar = |h: &Header| matches!(h.columns, Columns::Bar { rows: 0, cols: 1 });
        Header::with(&line, delimiter(&line)).or(by_spaces.filter(starts_a_bar))
    }

    fn with(line: &str, delimiter: u8) -> Option<Header> {
        let names = cells(line, delimiter);
        let find = |wanted: &[&str]| {
            // A remark in brackets may follow a name, as in `rows (m)`.
            names.iter().position(|n| wanted.contains(&n.split('(').next().unwrap_or(n).trim()))
        };
        let columns = match (find(&["rows"]), find(&["cols", "columns"]), find(&["position"])) {
            (Some(rows @ 0), Some(cols), _) | (Some(rows), Some(cols), None) => {
                Columns::Bar { rows, cols }
            }
            (.., position) => Columns::Position(position?),
        };
        Some(Header { delimiter, width: names.len(), columns })
    }

    fn board(&self, line: &str) -> Result<Board> {
        if self.width == 1 {
            return spelling(line)?.parse();
        }
        let cells = cells(line, self.delimiter);
        if cells.iter().skip(self.width).any(|cell| cell.starts_with(char::is_numeric)) {
            return Err(Error::Input(format!(
                "there are {} cells under a header of {}; put quotes around a position with commas",
                cells.len(),
                self.width
            )));
        }
        let cell = |index: usize| cells.get(index).map_or("", String::as_str);
        match self.columns {
            Columns::Position(index) => cell(index).parse(),
            Columns::Bar { rows, cols } if is_number(cell(rows)) && is_number(cell(cols)) => {
                format!("{}x{}", cell(rows), cell(cols)).parse()
            }
            Columns::Bar { rows, cols } => Err(Error::Input(format!(
                "rows and cols must be whole numbers, not `{:.40}` and `{:.40}`",
                cell(rows),
                cell(cols)
            ))),
        }
    }
}
