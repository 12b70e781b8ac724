//! Files of relations, as people type them, spreadsheets save them and Sage prints them.

mod syntax;

use std::path::Path;

use chomp::{Poset, PosetBuilder};

use super::cells::{cells, delimiter, rows};
use super::text::{file_name, read_text};
use crate::error::{Error, Result};

/// The poset in a file, and notes on what may not have been meant.
pub fn read(path: &Path) -> Result<(Poset, Vec<String>)> {
    let (text, name) = (read_text(path)?, file_name(path));
    let mut reader = Reader::default();
    let is_comment = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let preamble: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let read = match syntax::pairs(&text[preamble..]) {
        Some(entries) => reader.list(entries),
        None => reader.lines(&text),
    };
    read.map_err(|(place, why)| Error::Input(format!("{name}, {place}: {why}")))?;
    let poset = reader.poset.build().map_err(|why| Error::Input(format!("{name}: {why}")))?;
    Ok((poset, reader.notes.iter().map(|note| format!("note: {name}: {note}")).collect()))
}

/// Where something is wrong, and what.
type Fault = (String, String);

#[derive(Default)]
struct Reader {
    poset: PosetBuilder,
    notes: Vec<String>,
    has_relations: bool,
    has_spaces: bool,
    has_equals: bool,
}

/// The header of a table: the columns `lower` and `upper` among this many.
#[derive(Clone, Copy)]
struct Header {
    delimiter: u8,
    columns: [usize; 2],
    width: usize,
}

impl Reader {
    fn relate(&mut self, lower: &str, upper: &str, may_be_equal: bool) -> Result<(), String> {
        let labels = [checked(lower)?, checked(upper)?];
        self.has_relations = true;
        self.has_spaces |= labels.iter().any(|label| has_words(label));
        if !may_be_equal || lower != upper {
            return self.poset.relation(lower, upper).map_err(|why| why.to_string());
        }
        if !std::mem::replace(&mut self.has_equals, true) {
            self.notes.push(format!("an element paired with itself, as {lower:?} is, is no cycle"));
        }
        self.add(lower)
    }

    fn add(&mut self, label: &str) -> Result<(), String> {
        self.poset.element(checked(label)?).map_err(|why| why.to_string())
    }

    fn list(&mut self, entries: impl Iterator<Item = Vec<String>>) -> Result<(), Fault> {
        const PAIRS: &str = "write a list of pairs, as in [[\"a\", \"b\"], [\"a\", \"c\"]]";
        for (number, entry) in (1..).zip(entries) {
            let added = match &entry[..] {
                [lower, upper] => self.relate(lower, upper, true),
                [alone] if !alone.starts_with('{') => self.add(alone),
                _ => Err(format!("it is no pair; {PAIRS}")),
            };
            added.map_err(|why| (format!("entry {number}"), why))?;
        }
        let no_pairs = format!("it has no pairs; {PAIRS}, or put one element on each line");
        if self.has_relations { Ok(()) } else { Err(("the list".into(), no_pairs)) }
    }

    fn lines(&mut self, text: &str) -> Result<(), Fault> {
        let at = |number: usize| move |why| (format!("line {number}"), why);
        let first = rows(text).find_map(|(number, row)| Some((number, Header::of(&row)?)));
        let floats = first.map_or([false; 2], |(number, header)| {
            header.float_columns(rows(text).filter(|row| row.0 > number).map(|row| row.1))
        });
        let (mut header, mut alone) = (None, Vec::new());
        for (number, row) in rows(text) {
            if let Some(next) = Header::of(&row) {
                header = Some(next);
                continue;
            }
            let row = uncommented(&row, header.is_some());
            let line = row.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
            let is_title = first.is_some() && header.is_none() && !line.contains(['<', '>']);
            let in_table = header.filter(|header| header.splits(row));
            match in_table {
                _ if line.is_empty() => {}
                _ if is_title => {
                    self.notes.push(format!("skipping line {number}, above the header"))
                }
                Some(header) => self.row(header, floats, row).map_err(at(number))?,
                None => {
                    let syntax::Chain { labels, signs } =
                        syntax::chain(line).map_err(at(number))?;
                    for (pair, (rises, may_be_equal)) in labels.windows(2).zip(signs) {
                        let (lower, upper) =
                            (&pair[usize::from(!rises)], &pair[usize::from(rises)]);
                        self.relate(lower, upper, may_be_equal).map_err(at(number))?;
                    }
                    if let [label] = &labels[..] {
                        alone.push((number, label.len() == line.len(), label.clone()));
                    }
                }
            }
            if alone.len() > 2 * Poset::MOST_ELEMENTS {
                return Err(at(number)(chomp::PosetError::TooManyElements.to_string()));
            }
        }
        alone.retain(|(.., label)| !self.poset.has(label));
        for (number, is_bare, label) in &alone {
            self.add_alone(label, *is_bare).map_err(at(*number))?;
        }
        if let [(number, _, label), others @ ..] = &alone[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" (and {} more)", others.len())
            };
            self.notes
                .push(format!("{label:?} on line {number}{more} is an element in no relation"));
        }
        Ok(())
    }

    /// Adds an element that is in no relation, unless its line may be a title or a relation.
    fn add_alone(&mut self, label: &str, is_bare: bool) -> Result<(), String> {
        let may_be_pair = !self.has_relations && label.contains([',', ':']);
        if label.contains(" < ")
            || (is_bare && (may_be_pair || (has_words(label) && !self.has_spaces)))
        {
            return Err(format!(
                "{:?} may not be meant as one element. Write a relation as a < b without quotes, \
                 put # before a title, or put the label in quotes",
                label.chars().take(60).collect::<String>()
            ));
        }
        self.add(label)
    }

    fn row(&mut self, header: Header, floats: [bool; 2], row: &str) -> Result<(), String> {
        let cells = cells(row, header.delimiter);
        if cells.len() > header.width {
            let (cells, width) = (cells.len(), header.width);
            return Err(format!(
                "there are {cells} cells under a header of {width}; put a label with commas in quotes"
            ));
        }
        if row.trim_start().starts_with('#') {
            return Err("put a space after the # of a comment, or a label with # in quotes".into());
        }
        let label = |end: usize| {
            let cell = cells.get(header.columns[end]).map_or("", String::as_str);
            cell.strip_suffix(".0").filter(|_| floats[end]).unwrap_or(cell)
        };
        match [label(0), label(1)] {
            ["", ""] => Err("it has neither a lower nor an upper element".into()),
            [alone, ""] | ["", alone] => self.add(alone),
            [lower, upper] => self.relate(lower, upper, true),
        }
    }
}

impl Header {
    /// NumPy writes a header as a comment.
    fn of(row: &str) -> Option<Header> {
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
    fn splits(self, row: &str) -> bool {
        match self.delimiter {
            b' ' => !row.contains(['<', '>']),
            mark => row.contains(char::from(mark)),
        }
    }

    /// Whether each column has only numbers like `7.0`, as a data frame writes whole numbers that
    /// have gaps among them.
    fn float_columns(self, rows: impl Iterator<Item: AsRef<str>>) -> [bool; 2] {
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
fn uncommented(row: &str, in_table: bool) -> &str {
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

fn has_words(label: &str) -> bool {
    syntax::split_outside(label, char::is_whitespace).is_none_or(|words| words.len() > 1)
}

/// Labels that differ only in bytes that are not UTF-8 would become one element.
fn checked(label: &str) -> Result<&str, String> {
    match label.contains(char::REPLACEMENT_CHARACTER) {
        true => Err("a label is not in UTF-8; save the file in that encoding".into()),
        false => Ok(label),
    }
}
