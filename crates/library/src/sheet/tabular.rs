//! Rows as JSON, CSV, LaTeX or aligned text. All but the last are streamed.

use std::io::{self, Write};

use serde_json::Value;

use super::{Out, Sheet, plain};
use crate::Result;

impl Sheet<'_> {
    /// One key or row a line.
    pub(super) fn write_json(&self, out: &mut Out<'_>) -> Result<()> {
        let named = |row: Vec<Value>| self.columns.iter().cloned().zip(row);
        let mut facts = self.facts.clone();
        if self.list.is_none() {
            facts.extend(self.cells()?.into_iter().flat_map(named));
        }
        let facts: Vec<_> =
            facts.iter().map(|(key, fact)| format!("  \"{key}\": {fact}")).collect();
        write!(out, "{{\n{}", facts.join(",\n"))?;
        if let Some(list) = self.list {
            write!(out, ",\n  \"{list}\": [")?;
            let mut separator = "";
            (self.rows)(&mut |row| {
                write!(out, "{separator}\n    {}", Value::Object(named(row).collect()))?;
                separator = ",";
                Ok(())
            })?;
            write!(out, "{}]", if separator.is_empty() { "" } else { "\n  " })?;
        }
        Ok(writeln!(out, "\n}}")?)
    }

    pub(super) fn write_csv(&self, out: &mut Out<'_>) -> Result<()> {
        // The crate's own conversion would hide that a pipe was closed.
        let cause = |error: csv::Error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        };
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(&self.columns).map_err(cause)?;
        let has_labels = self.columns == ["element"];
        let cell = |cell: &Value| if has_labels { inert(plain(cell)) } else { plain(cell) };
        (self.rows)(&mut |row| Ok(csv.write_record(row.iter().map(cell)).map_err(cause)?))?;
        Ok(csv.flush()?)
    }

    pub(super) fn write_latex(&self, out: &mut Out<'_>) -> Result<()> {
        writeln!(out, "\\begin{{tabular}}{{{}}}", "r".repeat(self.columns.len()))?;
        latex_line(out, self.columns.iter().cloned())?;
        writeln!(out, "\\hline")?;
        (self.rows)(&mut |row| Ok(latex_line(out, row.iter().map(plain))?))?;
        Ok(writeln!(out, "\\end{{tabular}}")?)
    }

    pub(super) fn write_text(&self, out: &mut Out<'_>) -> Result<()> {
        let mut lines = self.rows()?;
        lines.insert(0, self.columns.clone());
        Ok(write_aligned(out, &lines)?)
    }
}

/// A label that a spreadsheet will not run as a formula.
fn inert(label: String) -> String {
    let is_formula = label.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && label.parse::<f64>().is_err() { format!("'{label}") } else { label }
}

pub fn write_aligned(out: &mut impl Write, lines: &[Vec<String>]) -> io::Result<()> {
    aligned(lines).try_for_each(|line| out.write_all(line.as_bytes()))
}

/// Cells right-aligned in columns, a line with its newline at a time. Lines may differ in length.
pub fn aligned(lines: &[Vec<String>]) -> impl Iterator<Item = String> {
    let mut widths = Vec::new();
    for line in lines {
        widths.resize(widths.len().max(line.len()), 0);
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.chars().count().max(*width);
        }
    }
    lines.iter().map(move |line| {
        // A width in a format string may not pass 65,535, and a count may have more digits.
        let padded =
            |(cell, width): (&String, &usize)| " ".repeat(width - cell.chars().count()) + cell;
        let cells: Vec<String> = line.iter().zip(&widths).map(padded).collect();
        format!("{}\n", cells.join("  ").trim_end())
    })
}

fn latex_line(out: &mut Out<'_>, cells: impl Iterator<Item = String>) -> io::Result<()> {
    let cells: Vec<String> = cells.map(|cell| latex_text(&cell)).collect();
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
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escaped).collect()
}
