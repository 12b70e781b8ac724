//! Files of relations, as people type them, spreadsheets save them and Sage prints them.

mod syntax;
mod table;

use std::collections::HashMap;
use std::path::Path;

use chomp::{Poset, PosetBuilder};

use self::table::{Header, uncommented};
use super::cells::{cells, rows};
use super::text::{file_name, read_text};
use crate::error::{Error, Result};

/// The poset in a file, and notes on what may not have been meant.
pub fn read(path: &Path) -> Result<(Poset, Vec<String>)> {
    let (text, name) = (read_text(path)?, file_name(path));
    let mut reader = Reader::default();
    let is_comment =
        |line: &&str| line.trim().is_empty() || line.trim_start().starts_with(['#', '`']);
    let preamble: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let read = match syntax::pairs(text[preamble..].trim_end().trim_end_matches('`')) {
        Some(entries) => reader.list(entries),
        None => reader.lines(&text),
    };
    read.map_err(|(place, why)| Error::Input(format!("{name}, {place}: {why}")))?;
    let poset = reader.poset.build().map_err(|why| Error::Input(format!("{name}: {why}")))?;
    if let Some((a, b)) = lookalikes(poset.labels()) {
        reader.notes.push(format!("{a:?} and {b:?} look alike, and are read as two elements"));
    }
    Ok((poset, reader.notes.iter().map(|note| format!("note: {name}: {note}")).collect()))
}

/// Two labels that differ only in spaces, letter case or a last full stop. A single letter may well
/// be meant in both cases.
fn lookalikes(labels: &[String]) -> Option<(&String, &String)> {
    let mut seen = HashMap::new();
    labels.iter().filter(|label| label.chars().nth(1).is_some()).find_map(|label| {
        let key: String = label.trim_end_matches('.').to_lowercase().split_whitespace().collect();
        Some((seen.insert(key, label)?, label))
    })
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
