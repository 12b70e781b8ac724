//! Winning bites: of a diagram, a box, a number's divisors, or every bar.

use std::io::Write;

use chomp_games::boxes::{Board, BoxQuestion};
use chomp_games::{Answer, Question, Table};
use chomp_lattice::Bite;
use serde_json::Value;

use super::{Sheet, diagram, position, report};
use crate::drawing::{Drawing, svg, svg_document};
use crate::error::Result;
use crate::output::{Format, Output};
use crate::report::{big, plain};

/// Each winning bite as its coordinates, or as one divisor.
fn coordinates(answer: &Answer) -> Vec<Vec<Value>> {
    match answer {
        Answer::Bites(bites) => bites.iter().map(|at| vec![at.row.into(), at.col.into()]).collect(),
        Answer::BoxBites(bites) => {
            bites.iter().map(|at| at.iter().map(|&x| x.into()).collect()).collect()
        }
        Answer::Divisors(divisors) => divisors.iter().map(|divisor| vec![big(divisor)]).collect(),
        _ => Vec::new(),
    }
}

fn spelled(answer: &Answer) -> Vec<String> {
    coordinates(answer)
        .iter()
        .map(|at| at.iter().map(plain).collect::<Vec<_>>().join(","))
        .collect()
}

fn winner(answer: &Answer) -> &'static str {
    if coordinates(answer).is_empty() { "second" } else { "first" }
}

pub fn sheet(question: &Question, answer: &Answer) -> Sheet {
    let columns: Vec<String> = match question {
        Question::Box(BoxQuestion { board: Board::Sides(sides), .. }) => {
            (1..=sides.len()).map(|axis| format!("x{axis}")).collect()
        }
        Question::Box(_) => vec!["divisor".into()],
        _ => vec!["row".into(), "col".into()],
    };
    let report = report(question, &columns).fact("winner", winner(answer));
    Sheet { report, list: Some("winning_bites"), rows: coordinates(answer) }
}

/// The winner and the bites, for a line of `--from`.
pub fn list_cells(answer: &Answer) -> Vec<Value> {
    vec![winner(answer).into(), spelled(answer).into()]
}

/// Who wins and how, on one line.
pub fn verdict(question: &Question, answer: &Answer) -> String {
    let mut bites = spelled(answer);
    if !matches!(answer, Answer::Divisors(_)) {
        bites = bites.iter().map(|bite| format!("({bite})")).collect();
    }
    let how = match bites.len() {
        0 => "the second player wins; every bite loses".into(),
        _ => format!("the first player wins by biting {}", bites.join(" or ")),
    };
    format!("{}: {how}", position(question))
}

pub fn write(out: &mut Output, question: &Question, answer: &Answer) -> Result<()> {
    let caption = verdict(question, answer);
    let (Some((shape, _)), Answer::Bites(marked)) = (diagram(question), answer) else {
        return Ok(writeln!(out, "{caption}")?);
    };
    let drawing = Drawing { marked, caption: &caption, ..Drawing::of(shape) };
    match out.format {
        Format::Svg => out.write_all(svg(&caption, &[drawing], 1).as_bytes())?,
        _ if drawing.fits_terminal() => write!(out, "{caption}\n\n{}", drawing.text())?,
        _ => writeln!(out, "{caption}")?,
    }
    Ok(())
}

pub fn table_sheet(question: &Question, table: &Table<Vec<Bite>>) -> Sheet {
    let rows = table.iter().flat_map(|(m, n, bites)| {
        bites.iter().map(move |at| [m, n, at.row, at.col].map(Value::from).to_vec())
    });
    let report = report(question, &["rows", "cols", "row", "col"]);
    Sheet { report, list: Some("table"), rows: rows.collect() }
}

fn table_line(rows: u32, cols: u32, bites: &[Bite]) -> String {
    let bites: Vec<String> = bites.iter().map(Bite::to_string).collect();
    format!("{rows}x{cols}: {}", if bites.is_empty() { "none".into() } else { bites.join(" ") })
}

pub fn write_table(out: &mut Output, table: &Table<Vec<Bite>>) -> Result<()> {
    Ok(table.iter().try_for_each(|(m, n, bites)| writeln!(out, "{}", table_line(m, n, bites)))?)
}

/// Every bar in miniature. A bar is one patterned rectangle, which keeps the file small.
pub fn draw_table(out: &mut Output, question: &Question, table: &Table<Vec<Bite>>) -> Result<()> {
    const SQUARE: usize = 6;
    const GAP: usize = 2;
    // Where the k-th bar starts along an axis, on the pattern's grid.
    let start = |k: u32, margin: usize| {
        let before = k as usize - 1;
        SQUARE * (margin + before * (before + 1) / 2 + GAP * before)
    };
    let (left, top) = (|n| start(n, 6), |m| start(m, 9));
    let block = |class: &str, (x, y): (usize, usize), (m, n): (u32, u32)| {
        let (height, width) = (m as usize * SQUARE, n as usize * SQUARE);
        format!(r#"<path {class} d="M{x} {y}h{width}v{height}h-{width}z"/>"#)
    };
    let axis = |x: usize, y: usize, k: u32| {
        format!("<text class=\"axis\" x=\"{x}\" y=\"{y}\">{k}</text>\n")
    };
    let title =
        format!("Winning opening bites, in gold, of every bar up to {}", position(question));
    let mut body = format!(
        "<pattern id=\"squares\" width=\"{SQUARE}\" height=\"{SQUARE}\" \
         patternUnits=\"userSpaceOnUse\"><path class=\"chocolate\" d=\"M.25 .25h5.5v5.5h-5.5z\"/>\
         </pattern>\n<text class=\"caption\" x=\"12\" y=\"22\">{title}</text>\n"
    );
    body.extend((1..=table.cols()).map(|n| axis(left(n) + n as usize * SQUARE / 2, top(1) - 8, n)));
    body.extend((1..=table.rows()).map(|m| axis(18, top(m) + m as usize * SQUARE / 2 + 4, m)));
    for (m, n, bites) in table.iter() {
        let square = |at: Bite| {
            (left(n) + (at.col as usize - 1) * SQUARE, top(m) + (at.row as usize - 1) * SQUARE)
        };
        body += &format!("<g><title>{}</title>", table_line(m, n, bites));
        body += &block(r#"fill="url(#squares)""#, (left(n), top(m)), (m, n));
        body += &block(r#"class="poison""#, (left(n), top(m)), (1, 1));
        body.extend(bites.iter().map(|&at| block(r#"class="winning""#, square(at), (1, 1))));
        body += "</g>\n";
    }
    let width = left(table.cols() + 1).max(7 * title.len() + 24);
    Ok(out.write_all(svg_document(&title, width, top(table.rows() + 1), &body).as_bytes())?)
}
