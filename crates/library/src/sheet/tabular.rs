//! Rows as JSON, CSV or aligned text. All but the last are streamed.

use std::io::{self, Write};

use serde_json::Value;

use super::{Out, Sheet, plain};
use crate::{Result, escape};

/// The columns that may hold the labels of a poset.
const LABELS: [&str; 2] = ["element", "winning_bites"];

impl Sheet<'_> {
    /// One key or row a line.
    pub(super) fn write_json(&self, out: &mut Out<'_>) -> Result<()> {
        let named = |row: Vec<Value>| self.columns.iter().cloned().zip(row);
        let facts: Vec<_> = self
            .fields()?
            .iter()
            .map(|(key, fact)| format!("  \"{key}\": {}", escape::json(fact)))
            .collect();
        write!(out, "{{\n{}", facts.join(",\n"))?;
        if let Some(list) = self.list {
            write!(out, ",\n  \"{list}\": [")?;
            let mut separator = "";
            (self.rows)(&mut |row| {
                let row = escape::json(&Value::Object(named(row).collect()));
                write!(out, "{separator}\n    {row}")?;
                separator = ",";
                Ok(())
            })?;
            write!(out, "{}]", if separator.is_empty() { "" } else { "\n  " })?;
        }
        Ok(writeln!(out, "\n}}")?)
    }

    /// Residues would pass for counts, so their modulus is a last column.
    pub(super) fn write_csv(&self, out: &mut Out<'_>) -> Result<()> {
        let (name, modulus) = match self.facts.get("modulus") {
            Some(modulus) => (",modulus", format!(",{}", plain(modulus))),
            None => ("", String::new()),
        };
        writeln!(out, "{}{name}", self.columns.join(","))?;
        (self.rows)(&mut |row| {
            for (index, (cell, column)) in row.iter().zip(&self.columns).enumerate() {
                let is_label = LABELS.contains(&column.as_str()) && is_text(cell);
                let comma = if index == 0 { "" } else { "," };
                write!(out, "{comma}{}", escape::csv(&plain(cell), is_label))?;
            }
            // A reader would skip an empty line.
            let is_empty = matches!(&row[..], [only] if plain(only).is_empty());
            Ok(writeln!(out, "{}{modulus}", if is_empty { "\"\"" } else { "" })?)
        })
    }

    pub(super) fn write_text(&self, out: &mut Out<'_>) -> Result<()> {
        let shown = |cell: &Value| escape::label(&plain(cell)).into_owned();
        let mut lines: Vec<Vec<String>> = self.collect(|row| row.iter().map(shown).collect())?;
        lines.insert(0, self.columns.clone());
        Ok(write_aligned(out, &lines)?)
    }
}

/// Whether a cell is a string, or a list that has some.
fn is_text(cell: &Value) -> bool {
    cell.is_string() || cell.get(0).is_some_and(Value::is_string)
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
