//! The cells and the header of a table that was typed, or saved as CSV.

use super::text::{Line, lines};

/// A semicolon or a tab outranks a comma, which may then be in a cell.
const DELIMITERS: [char; 3] = [';', '\t', ','];

/// More than any spreadsheet has. The limit bounds the memory that a line takes.
const MOST_COLUMNS: usize = 20_000;

/// The first of [`DELIMITERS`] that a line has outside its quotes.
pub fn delimiter(line: &str) -> Option<char> {
    let has = |&mark: &char| line.trim().split('"').step_by(2).any(|bare| bare.contains(mark));
    DELIMITERS.into_iter().find(has)
}

/// Whether `text` starts with a `#` that stands alone. After a space, that opens a comment.
fn opens_comment(text: &str) -> bool {
    text == "#" || text.starts_with("# ")
}

/// The text before its comment. A spreadsheet's `#N/A` is a bad cell, and must not pass for one.
pub fn uncommented(text: &str) -> &str {
    const BAD_CELLS: [&str; 9] =
        ["N/A", "REF!", "VALUE!", "DIV/0!", "NUM!", "NAME?", "NULL!", "SPILL!", "ERROR!"];
    match text.split_once('#') {
        Some((before, after)) if !BAD_CELLS.iter().any(|bad| after.starts_with(bad)) => before,
        _ => text,
    }
}

/// The lines that have content, and are no comments.
pub fn data_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|(_, line)| !uncommented(line).trim().is_empty())
}

/// Whether no more than a comment, or the empty cells of a spreadsheet, is left of a line.
pub fn is_end(rest: &str) -> bool {
    let more = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    more.is_empty() || (opens_comment(more) && more.len() < rest.len())
}

/// The trimmed cells of a line, less the empty ones at its end, and its comment. A space as the
/// delimiter means any run of white space.
pub fn cells(line: &str, delimiter: char, most: usize) -> Result<(Vec<String>, &str), String> {
    let is_delimiter = |c: char| c == delimiter || (delimiter == ' ' && c.is_whitespace());
    let is_padding = |c: char| c.is_whitespace() && (c != delimiter || delimiter == ' ');
    let line = line.trim_end_matches([delimiter, ' ']);
    let (mut cells, mut rest) = (Vec::new(), line);
    while cells.len() < most {
        let mut cell = String::new();
        rest = rest.trim_start_matches(is_padding);
        while let Some(inside) = rest.strip_prefix('"') {
            let (quoted, after) = inside.split_once('"').ok_or(
                "a quote is not closed on its line; close it, or take the line break out of the cell",
            )?;
            cell += quoted;
            cell.extend(after.starts_with('"').then_some('"'));
            rest = after;
        }
        let end = rest.find(is_delimiter).unwrap_or(rest.len());
        let comment = rest[..end].match_indices('#').map(|(at, _)| at).find(|&at| {
            line[..line.len() - rest.len() + at].ends_with(' ') && opens_comment(&rest[at..])
        });
        cell += &rest[..comment.unwrap_or(end)];
        cells.push(cell.trim().to_owned());
        if comment.is_some() || end == rest.len() {
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            return Ok((cells, &rest[comment.unwrap_or(end)..]));
        }
        rest = rest[end..].strip_prefix(is_delimiter).expect("it was found there");
    }
    Err(format!("it has over {most} cells"))
}

/// The whole number that a data frame has saved as `7.0`, `1e+05` or `1.2E+01`. What may be a
/// thousand (`1.000`) or rounded (`1.2E+03`) is none.
pub fn whole_number(cell: &str) -> Option<String> {
    let value: f64 = cell.parse().ok()?;
    let Some((mantissa, power)) = cell.split_once(['e', 'E']) else {
        return cell
            .strip_suffix(".0")
            .or(cell.strip_suffix(".00"))
            .filter(|it| !it.is_empty())
            .map(Into::into);
    };
    let decimals = mantissa.split_once('.').map(|(_, decimals)| decimals.len());
    let is_exact =
        decimals.is_none_or(|decimals| power.parse().is_ok_and(|power| decimals >= power));
    let is_small = value.abs() < 1e15 && power.starts_with('+');
    (is_exact && is_small && value.fract() == 0.0).then(|| value.to_string())
}

/// The line that names the columns.
#[derive(Clone, Copy)]
pub struct Header {
    pub delimiter: char,
    /// The two columns that are read, or the only one twice. All others are ignored.
    pub columns: [usize; 2],
    pub width: usize,
    /// Whether it stands behind a `#`, as NumPy writes it.
    pub is_comment: bool,
}

impl Header {
    /// The header that a line is, if `pick` finds its columns among the names, in lower case.
    pub fn of(line: &str, pick: fn(&[String]) -> Option<[usize; 2]>) -> Option<Header> {
        // A `#` by itself names a column of serial numbers.
        let comment = line.trim_start().strip_prefix('#').filter(|it| !it.starts_with(DELIMITERS));
        let with = |delimiter: char| {
            let (cells, _) = cells(comment.unwrap_or(line), delimiter, MOST_COLUMNS).ok()?;
            // A name may have a remark after it, as in `rows (m)`.
            let name = |cell: &String| cell.split('(').next().unwrap_or("").trim().to_lowercase();
            let names: Vec<String> = cells.iter().map(name).collect();
            let columns @ [first, second] = pick(&names)?;
            let is_prose = match delimiter {
                ' ' => first + second != 1,
                _ => comment.is_some() && first == second && names.concat().contains(' '),
            };
            let is_comment = comment.is_some();
            (!is_prose).then_some(Header { delimiter, columns, width: names.len(), is_comment })
        };
        [' ', ',', '\t', ';'].into_iter().filter_map(with).max_by_key(|header| header.width)
    }

    /// The cells of a row, with an empty one for each column that it does not reach.
    pub fn row(&self, line: &str) -> Result<Vec<String>, String> {
        // NumPy writes the header as it is given, whatever it puts between the numbers.
        let is_unlike = self.is_comment && !line.contains(self.delimiter);
        let mark = if is_unlike && self.columns[0] != self.columns[1] {
            delimiter(line).unwrap_or(' ')
        } else {
            self.delimiter
        };
        let (mut cells, comment) = cells(line, mark, MOST_COLUMNS)?;
        if self.columns.iter().any(|&own| own >= cells.len())
            && mark != ' '
            && comment.contains(mark)
        {
            return Err("its # may open a comment or be in a cell; put that cell in quotes".into());
        }
        cells.resize(cells.len().max(self.width), String::new());
        Ok(cells)
    }

    /// The refusal of a row that has too many cells.
    pub fn overflow(&self, cells: &[String]) -> String {
        let (cells, width) = (cells.len(), self.width);
        format!("there are {cells} cells under a header of {width}; put quotes around what is one")
    }
}

/// The column that has one of the `wanted` names, if just one has.
pub fn column(names: &[String], wanted: &[&str]) -> Option<usize> {
    let mut found = (0..names.len()).filter(|&index| wanted.contains(&names[index].as_str()));
    found.next().filter(|_| found.next().is_none())
}
