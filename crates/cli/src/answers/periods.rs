//! Periods over fixed lower rows.

use std::io::Write;

use chomp_games::Question;
use chomp_games::periods::{GrundyPeriod, Period};
use serde_json::json;

use super::{Sheet, report};
use crate::error::Result;
use crate::output::Output;
use crate::report::plain;

const COLUMNS: [&str; 9] =
    ["below", "grundy", "period", "start", "pattern", "first_a", "last_a", "last_b", "proved"];

pub fn sheet(question: &Question, periods: &[Period]) -> Sheet {
    let row = |found: &Period| {
        vec![
            json!(found.below.to_string()),
            json!(found.grundy),
            json!(found.period),
            json!(found.start),
            json!(found.pattern),
            json!(found.first_a),
            json!(found.last_a),
            json!(found.last_b),
            json!(found.proved),
        ]
    };
    let rows = periods.iter().map(row).collect();
    Sheet { report: report(question, &COLUMNS), list: Some("periods"), rows }
}

pub fn grundy_sheet(question: &Question, found: &GrundyPeriod) -> Sheet {
    let row = vec![
        json!(found.below.to_string()),
        json!(found.period),
        json!(found.start),
        json!(found.pattern),
        json!(found.proved),
    ];
    let columns = ["below", "period", "start", "pattern", "proved"];
    Sheet { report: report(question, &columns), list: None, rows: vec![row] }
}

/// What repeats, and from where.
fn repetition(
    what: &str,
    along: char,
    period: Option<u32>,
    start: Option<u32>,
    pattern: &[i64],
) -> String {
    let Some(period) = period else { return "no period found; raise --up-to".into() };
    let start = start.map(|start| format!(" from {along} = {start}")).unwrap_or_default();
    format!("{what} has period {period}{start}, pattern {}", plain(&json!(pattern)))
}

fn certainty(proved: bool) -> &'static str {
    if proved { "proved" } else { "not proved" }
}

pub fn write(out: &mut Output, periods: &[Period]) -> Result<()> {
    for found in periods {
        let finding = match (found.period, found.last_a.zip(found.last_b)) {
            (Some(0), Some((a, b))) => format!("finitely many, the last with a = {a}, b = {b}"),
            (Some(0), None) => "no positions".into(),
            _ => repetition("a-b", 'b', found.period, found.start, &found.pattern),
        };
        let (below, value) = (&found.below, found.grundy);
        writeln!(out, "below {below}, value {value}: {finding} ({})", certainty(found.proved))?;
    }
    Ok(())
}

pub fn write_grundy(out: &mut Output, found: &GrundyPeriod) -> Result<()> {
    let finding = repetition("Grundy - a", 'a', found.period, found.start, &found.pattern);
    Ok(writeln!(out, "below {}: {finding} ({})", found.below, certainty(found.proved))?)
}
