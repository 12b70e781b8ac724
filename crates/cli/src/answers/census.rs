//! Totals over the diagrams of each size, and the triangles that split them.

use std::io::Write;

use chomp_games::Question;
use chomp_games::census::{Census, Split, Totals};
use clap::ValueEnum;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Sheet, describe, report};
use crate::error::Result;
use crate::output::{Format, Output};
use crate::report::{big, plain, write_bfile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Column {
    Positions,
    Games,
    PPositions,
    OneWinningBite,
    SeveralWinningBites,
    WinningBites,
}

impl Column {
    fn name(self) -> String {
        plain(&json!(self))
    }

    fn of(self, totals: &Totals) -> BigUint {
        match self {
            Column::Positions => totals.positions.into(),
            Column::Games => totals.games.clone(),
            Column::PPositions => totals.p_positions.into(),
            Column::OneWinningBite => totals.one_winning_bite.into(),
            Column::SeveralWinningBites => totals.several_winning_bites.into(),
            Column::WinningBites => totals.winning_bites.into(),
        }
    }
}

pub fn totals_sheet(question: &Question, totals: &[Totals], only: Option<Column>) -> Sheet {
    let columns = if only.is_some() { only.as_slice() } else { Column::value_variants() };
    let names = ["squares".into()].into_iter().chain(columns.iter().map(|column| column.name()));
    let row = |(squares, totals): (u32, &Totals)| {
        let cells = columns.iter().map(|column| big(column.of(totals)));
        [squares.into()].into_iter().chain(cells).collect()
    };
    let report = report(question, &names.collect::<Vec<String>>());
    Sheet { report, list: Some("census"), rows: (1..).zip(totals).map(row).collect() }
}

pub fn write_totals(
    out: &mut Output,
    question: &Question,
    totals: &[Totals],
    only: Option<Column>,
) -> Result<()> {
    if out.format != Format::Bfile {
        return totals_sheet(question, totals, only).write(out);
    }
    let column = only.unwrap_or(Column::Games);
    let comment = format!("chomp {} --column {}", describe(question), column.name());
    write_bfile(out, &comment, 1, totals.iter().map(|totals| column.of(totals)))
}

pub fn triangle_sheet(question: &Question, triangle: &[Vec<BigUint>]) -> Sheet {
    let (columns, first) = match question {
        Question::Census(Census { split: Split::ByGrundy, .. }) => {
            (["squares", "grundy", "positions"], 0)
        }
        _ => (["squares", "bites", "games"], 1),
    };
    let rows = (1u32..).zip(triangle).flat_map(|(squares, row)| {
        (first..)
            .zip(row)
            .map(move |(k, count): (u32, _)| vec![Value::from(squares), k.into(), big(count)])
    });
    Sheet { report: report(question, &columns), list: Some("census"), rows: rows.collect() }
}

/// As text, or as a b-file read by rows.
pub fn write_triangle(
    out: &mut Output,
    question: &Question,
    triangle: &[Vec<BigUint>],
) -> Result<()> {
    if out.format == Format::Bfile {
        let comment = format!("chomp {}, read by rows", describe(question));
        return write_bfile(out, &comment, 1, triangle.iter().flatten());
    }
    for (squares, row) in (1..).zip(triangle) {
        writeln!(out, "{squares}: {}", plain(&row.iter().map(big).collect()))?;
    }
    Ok(())
}
