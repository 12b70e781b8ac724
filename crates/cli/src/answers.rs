//! How each kind of answer is written.
//!
//! Every answer has a [`Sheet`], which is its CSV, its JSON and what a result file holds. The
//! submodules add the text, pictures, b-files and LaTeX that differ from it.

mod bites;
mod census;
mod numbers;
mod periods;
mod polynomial;
mod selection;

use std::io::Write;

use chomp_games::boxes::{Board, BoxQuestion, Wanted};
use chomp_games::census::{Census, Split};
use chomp_games::count::Count;
use chomp_games::grundy::Grundy;
use chomp_games::periods::Below;
use chomp_games::positions::CountPositions;
use chomp_games::solve::Solve;
use chomp_games::{Answer, Question};
use chomp_lattice::{Position, Shape};
use serde_json::Value;

use crate::drawing::check_svg_size;
use crate::error::{Error, Result};
use crate::output::{Format, Output};
use crate::report::{Report, big, plain};
pub use census::Column;
pub use selection::{Selection, SequenceOptions};

/// An answer as rows.
pub struct Sheet {
    pub report: Report,
    /// The JSON key of the rows; `None` if the answer is a single one.
    list: Option<&'static str>,
    pub rows: Vec<Vec<Value>>,
}

impl Sheet {
    fn write(mut self, out: &mut Output) -> Result<()> {
        match self.list {
            Some(list) => self.report.write(out, list, self.rows),
            None => self.report.write_one(out, self.rows.remove(0)),
        }
    }
}

fn command(question: &Question) -> &'static str {
    match question {
        Question::Count(_)
        | Question::ByBites(_)
        | Question::Box(BoxQuestion { wanted: Wanted::Games { .. }, .. }) => "count",
        Question::Solve(_) | Question::Box(BoxQuestion { wanted: Wanted::WinningBites, .. }) => {
            "solve"
        }
        Question::Grundy(_) | Question::Box(BoxQuestion { wanted: Wanted::Grundy, .. }) => "grundy",
        Question::CountPositions(_) => "positions",
        Question::Census(_) => "census",
        Question::Periods(_) => "periods",
        Question::GrundyPeriods(_) => "grundy-periods",
        Question::Polynomial(_) => "polynomial",
    }
}

/// The diagram that a question is about, and whether it asks for the table of all bars inside.
pub fn diagram(question: &Question) -> Option<(&Shape, bool)> {
    match question {
        Question::Count(Count { position, table, .. })
        | Question::Solve(Solve { position, table })
        | Question::Grundy(Grundy { position, table })
        | Question::CountPositions(CountPositions { position, table, .. }) => {
            Some((position, *table))
        }
        Question::ByBites(question) => Some((&question.position, false)),
        _ => None,
    }
}

fn modulus(question: &Question) -> Option<u64> {
    match question {
        Question::Count(Count { modulus, .. })
        | Question::Box(BoxQuestion { wanted: Wanted::Games { modulus }, .. }) => *modulus,
        _ => None,
    }
}

/// The position of a question, spelled so that it reads back; empty if it has none.
fn position(question: &Question) -> String {
    match (question, diagram(question)) {
        (_, Some((bar, true))) => format!("{}x{}", bar.height(), bar.width()),
        (_, Some((shape, false))) => shape.compact(),
        (Question::Box(question), _) => match &question.board {
            Board::Sides(sides) => Position::Box(sides.clone()).to_string(),
            Board::Divisors(number) => format!("divisors {number}"),
        },
        _ => String::new(),
    }
}

/// The question as the words of a command line, for messages and files.
pub fn describe(question: &Question) -> String {
    let option = |name: &str, value: Option<u64>| value.map(|value| format!(" --{name} {value}"));
    let grundy =
        |value: u32| option("grundy", (value > 0).then_some(value.into())).unwrap_or_default();
    let up_to = |bound: Option<u32>| option("up-to", bound.map(u64::from)).unwrap_or_default();
    let position = position(question).replace("divisors", "--divisors");
    let subject = match question {
        Question::ByBites(_) => position + " --by-bites",
        Question::CountPositions(asked) => format!("{position} --count{}", grundy(asked.grundy)),
        Question::Census(Census { squares, split }) => match split {
            Split::Totals => squares.to_string(),
            Split::ByBites => format!("{squares} --by-bites"),
            Split::ByGrundy => format!("{squares} --by-grundy"),
            Split::PPositions => format!("{squares} --p-positions"),
        },
        Question::Periods(asked) => {
            let below = match &asked.below {
                Below::Rows(rows) => format!("--below {}", rows.compact()),
                Below::ThirdRowUpTo(longest) => format!("--third-row-up-to {longest}"),
            };
            below + &grundy(asked.grundy) + &up_to(asked.up_to)
        }
        Question::GrundyPeriods(asked) => {
            format!("--below {}{}", asked.below.compact(), up_to(asked.up_to))
        }
        Question::Polynomial(asked) => asked.bites.to_string(),
        _ => position,
    };
    let table = if matches!(diagram(question), Some((_, true))) { " --table" } else { "" };
    let modulus = option("mod", modulus(question)).unwrap_or_default();
    format!("{} {subject}{table}{modulus}", command(question))
}

/// Refuses, before any work, a format or a selection that this question's answer lacks.
pub fn check(question: &Question, format: Format, selection: &Selection) -> Result<()> {
    selection.check(question, format)?;
    let has_bfile = numbers::is_table(question)
        || matches!(question, Question::ByBites(_) | Question::Census(_));
    let has_svg = matches!(question, Question::Solve(_) | Question::Grundy(_))
        && selection.sequence.is_none();
    match format {
        Format::Bfile if modulus(question).is_some() => {
            Err(Error::input("a residue is never a term of a b-file; leave out --mod"))
        }
        Format::Bfile if !has_bfile && numbers::has_table(question) => Err(Error::input(
            "--format bfile needs a sequence; add --table and, say, --sequence diagonal",
        )),
        Format::Svg if has_svg => {
            check_svg_size(diagram(question).map_or(0, |(shape, _)| shape.area()))
        }
        _ => {
            let others = [has_bfile.then_some(Format::Bfile), has_svg.then_some(Format::Svg)];
            let all = Format::TABULAR.iter().copied().chain(others.into_iter().flatten());
            format.among(&all.collect::<Vec<_>>()).map(drop)
        }
    }
}

/// A report with the facts that JSON gives of any question.
fn report(question: &Question, columns: &[impl AsRef<str>]) -> Report {
    let report = Report::new(command(question), columns);
    let report = match position(question) {
        position if position.is_empty() => report,
        position => report.fact("position", position),
    };
    with_parameters(report, question)
}

fn with_parameters(report: Report, question: &Question) -> Report {
    match (question, modulus(question)) {
        (_, Some(modulus)) => report.fact("modulus", big(modulus)),
        (Question::CountPositions(asked), _) => report.fact("grundy", asked.grundy),
        (Question::Polynomial(asked), _) => report.fact("bites", asked.bites),
        _ => report,
    }
}

/// The whole answer as rows.
pub fn sheet(question: &Question, answer: &Answer) -> Sheet {
    match answer {
        Answer::Number(number) => numbers::one_sheet(question, number),
        Answer::Numbers(table) => numbers::table_sheet(question, table.iter()),
        Answer::ByBites(games) => numbers::by_bites_sheet(question, games),
        Answer::Bites(_) | Answer::BoxBites(_) | Answer::Divisors(_) => {
            bites::sheet(question, answer)
        }
        Answer::OpeningBites(table) => bites::table_sheet(question, table),
        Answer::Census(totals) => census::totals_sheet(question, totals, None),
        Answer::Triangle(rows) => census::triangle_sheet(question, rows),
        Answer::Periods(periods) => periods::sheet(question, periods),
        Answer::GrundyPeriod(period) => periods::grundy_sheet(question, period),
        Answer::Polynomial(terms) => polynomial::sheet(question, terms),
    }
}

/// Writes an answer in a format that [`check`] has allowed.
pub fn write(
    out: &mut Output,
    question: &Question,
    answer: &Answer,
    selection: &Selection,
) -> Result<()> {
    match (answer, out.format) {
        (Answer::Numbers(table), _) => numbers::write_table(out, question, table, selection),
        (Answer::Census(totals), _) => {
            census::write_totals(out, question, totals, selection.column)
        }
        (Answer::Number(number), Format::Text) => Ok(writeln!(out, "{number}")?),
        (Answer::Number(number), Format::Svg) => numbers::draw_one(out, question, number),
        (Answer::ByBites(games), Format::Bfile) => numbers::by_bites_bfile(out, question, games),
        (
            Answer::Bites(_) | Answer::BoxBites(_) | Answer::Divisors(_),
            Format::Text | Format::Svg,
        ) => bites::write(out, question, answer),
        (Answer::OpeningBites(table), Format::Text) => bites::write_table(out, table),
        (Answer::OpeningBites(table), Format::Svg) => bites::draw_table(out, question, table),
        (Answer::Triangle(rows), Format::Text | Format::Bfile) => {
            census::write_triangle(out, question, rows)
        }
        (Answer::Periods(periods), Format::Text) => periods::write(out, periods),
        (Answer::GrundyPeriod(period), Format::Text) => periods::write_grundy(out, period),
        (Answer::Polynomial(terms), Format::Text | Format::Latex) => polynomial::write(out, terms),
        _ => sheet(question, answer).write(out),
    }
}

/// Writes the answers of `--from`, one a line. They are all of one command.
pub fn write_list(out: &mut Output, answered: &[(&Question, &Answer)]) -> Result<()> {
    let Some(&(first, _)) = answered.first() else { return Ok(()) };
    let cells = |question: &Question, answer: &Answer| match answer {
        Answer::Number(number) => vec![numbers::cell(question, number)],
        Answer::ByBites(games) => {
            vec![numbers::by_bites(games).map(|(_, games)| big(games)).collect()]
        }
        _ => bites::list_cells(answer),
    };
    if out.format == Format::Text {
        for &(question, answer) in answered {
            match answer {
                Answer::Number(_) | Answer::ByBites(_) => {
                    writeln!(out, "{}", plain(&cells(question, answer)[0]))?
                }
                _ => writeln!(out, "{}", bites::verdict(question, answer))?,
            }
        }
        return Ok(());
    }
    let columns = match first {
        Question::ByBites(_) => vec!["position", "games_by_bites"],
        _ if command(first) == "solve" => vec!["position", "winner", "winning_bites"],
        _ => vec!["position", numbers::column(first)],
    };
    let row = |&(question, answer): &(&Question, &Answer)| {
        [position(question).into()].into_iter().chain(cells(question, answer)).collect()
    };
    let report = with_parameters(Report::new(command(first), &columns), first);
    report.write(out, "answers", answered.iter().map(row))
}
