//! An answer as rows under named columns, written as CSV, JSON, LaTeX or aligned text; and b-files.
//!
//! Cells are JSON values. Integers that may pass 2^53 go in as strings, through [`big`].

use std::fmt::Display;
use std::io::{self, Write};

use serde_json::{Map, Value};

use crate::error::{Result, note};
use crate::output::{Format, Output};

/// The `format_version` of every JSON answer.
const FORMAT_VERSION: u32 = 1;

/// A cell for an integer of any size.
pub fn big(number: impl Display) -> Value {
    Value::String(number.to_string())
}

/// The heading of an answer. Its rows are streamed, except in aligned text.
pub struct Report {
    facts: Map<String, Value>,
    columns: Vec<String>,
}

impl Report {
    pub fn new(command: &str, columns: &[impl AsRef<str>]) -> Report {
        let columns = columns.iter().map(|column| column.as_ref().to_owned()).collect();
        let report = Report { facts: Map::new(), columns };
        report.fact("format_version", FORMAT_VERSION).fact("command", command)
    }

    /// Adds a key that only JSON shows.
    pub fn fact(mut self, key: &str, value: impl Into<Value>) -> Report {
        self.facts.insert(key.to_owned(), value.into());
        self
    }

    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Writes an answer of one row. JSON has its columns as keys beside the facts.
    pub fn write_one(mut self, out: &mut Output, row: Vec<Value>) -> Result<()> {
        if out.format != Format::Json {
            return self.write(out, "", [row]);
        }
        self.facts.extend(self.columns.into_iter().zip(row));
        let facts = self.facts.iter().map(|(key, value)| format!("  \"{key}\": {value}"));
        Ok(writeln!(out, "{{\n{}\n}}", facts.collect::<Vec<_>>().join(",\n"))?)
    }

    /// Writes all the rows. JSON lists them as objects under the key `list`.
    pub fn write(
        self,
        out: &mut Output,
        list: &str,
        rows: impl IntoIterator<Item = Vec<Value>>,
    ) -> Result<()> {
        let mut writer = self.begin(out, list)?;
        rows.into_iter().try_for_each(|row| writer.row(row))?;
        writer.end()
    }

    /// Like [`Report::write`], for rows that come one at a time.
    pub fn begin<'a>(self, out: &'a mut Output, list: &str) -> Result<Rows<'a>> {
        let mut held = Vec::new();
        match out.format {
            Format::Json => {
                writeln!(out, "{{")?;
                for (key, value) in &self.facts {
                    writeln!(out, "  \"{key}\": {value},")?;
                }
                write!(out, "  \"{list}\": [")?;
            }
            Format::Latex => {
                writeln!(out, "\\begin{{tabular}}{{{}}}", "r".repeat(self.columns.len()))?;
                latex_line(out, &self.columns)?;
                writeln!(out, "\\hline")?;
            }
            Format::Csv => csv_line(out, &self.columns)?,
            _ => held.push(self.columns.clone()),
        }
        Ok(Rows { out, columns: self.columns, held, any: false })
    }
}

/// A report that is being written.
pub struct Rows<'a> {
    out: &'a mut Output,
    columns: Vec<String>,
    held: Vec<Vec<String>>,
    any: bool,
}

impl Rows<'_> {
    /// Writes a row, with a cell for each column.
    pub fn row(&mut self, row: Vec<Value>) -> Result<()> {
        debug_assert_eq!(row.len(), self.columns.len());
        let cells = || row.iter().map(plain).collect::<Vec<_>>();
        match self.out.format {
            Format::Json => {
                let object = Value::Object(self.columns.iter().cloned().zip(row).collect());
                write!(self.out, "{}\n    {object}", if self.any { "," } else { "" })?;
            }
            Format::Latex => latex_line(self.out, &cells())?,
            Format::Csv => csv_line(self.out, &cells())?,
            _ => self.held.push(cells()),
        }
        self.any = true;
        Ok(())
    }

    pub fn end(self) -> Result<()> {
        match self.out.format {
            Format::Json => writeln!(self.out, "{}]\n}}", if self.any { "\n  " } else { "" })?,
            Format::Latex => writeln!(self.out, "\\end{{tabular}}")?,
            Format::Csv => {}
            _ => write_aligned(self.out, &self.held)?,
        }
        Ok(())
    }
}

/// One fact of `plan` or `status`: its JSON key and value, and its line of text, if it has one.
pub type Fact = (&'static str, Value, Option<String>);

/// Writes facts as a JSON object, or as lines of `name: text`.
pub fn write_facts(out: &mut Output, command: &str, facts: Vec<Fact>) -> Result<()> {
    if out.format == Format::Json {
        let (keys, values): (Vec<_>, _) =
            facts.into_iter().map(|(key, value, _)| (key, value)).unzip();
        return Report::new(command, &keys).write_one(out, values);
    }
    for line in facts.iter().filter_map(|(.., lines)| lines.as_deref()).flat_map(str::lines) {
        let (name, text) = line.split_once(": ").unwrap_or(("", line));
        writeln!(out, "{:<16} {text}", format!("{name}:"))?;
    }
    Ok(())
}

/// A cell outside JSON: null is empty, and a list has spaces between its items.
pub fn plain(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// Writes cells right-aligned in columns. Lines may differ in length.
pub fn write_aligned(out: &mut impl Write, lines: &[Vec<String>]) -> io::Result<()> {
    let mut widths = Vec::new();
    for line in lines {
        widths.resize(widths.len().max(line.len()), 0);
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.chars().count().max(*width);
        }
    }
    for line in lines {
        // A width in a format string may not pass 65,535, and a count may have more digits.
        let padded =
            |(cell, width): (&String, &usize)| " ".repeat(width - cell.chars().count()) + cell;
        let cells: Vec<String> = line.iter().zip(&widths).map(padded).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}

fn csv_line(out: &mut Output, cells: &[String]) -> io::Result<()> {
    let quoted = |cell: &String| match cell.contains([',', '"', '\n', '\r']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.clone(),
    };
    writeln!(out, "{}", cells.iter().map(quoted).collect::<Vec<_>>().join(","))
}

fn latex_line(out: &mut Output, cells: &[String]) -> io::Result<()> {
    let cells: Vec<String> = cells.iter().map(|cell| latex_text(cell)).collect();
    writeln!(out, "{} \\\\", cells.join(" & "))
}

/// Text that LaTeX prints as it stands.
fn latex_text(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '^' | '~' => format!("\\{c}{{}}"),
        '\\' => "\\textbackslash{}".into(),
        '<' | '>' | '|' => format!("${c}$"),
        // Bare, these would be read as options of the line break before them.
        '[' | '*' => format!("{{{c}}}"),
        _ => c.into(),
    };
    text.chars().map(escaped).collect()
}

/// Writes an OEIS b-file under a comment, with indices rising from `first`.
pub fn write_bfile(
    out: &mut Output,
    comment: &str,
    first: u64,
    terms: impl IntoIterator<Item = impl Display>,
) -> Result<()> {
    const MOST_DIGITS: usize = 1000;
    writeln!(out, "# {comment}")?;
    let mut first_long = None;
    for (index, term) in (first..).zip(terms) {
        let term = term.to_string();
        first_long = first_long.or((term.len() > MOST_DIGITS).then_some(index));
        writeln!(out, "{index} {term}")?;
    }
    if let Some(index) = first_long {
        note(format_args!(
            "warning: term {index} is the first with over 1,000 digits, more than the OEIS takes"
        ));
    }
    Ok(())
}
