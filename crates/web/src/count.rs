//! Counting: the exact numbers, the lattice and the estimate.

use chomp::{Board, Count, CountByBites, Estimate, Format, Question, Runner, Selection};
use serde::Serialize;
use tsify::Tsify;

use crate::refusal::{Refusal, Result};
use crate::sizing;

/// The first of these errors that takes at most so many seconds is aimed at, or else only the bounds.
const RELATIVE_ERRORS: [f64; 3] = [0.02, 0.05, 0.2];
const ESTIMATE_SECONDS: f64 = 20.0;

#[derive(Serialize, Tsify)]
pub struct About {
    /// One spelling for the board, however it was typed.
    name: String,
    /// What counts it in a shell.
    command: String,
}

#[derive(Serialize, Tsify)]
pub struct Lengths {
    svg: String,
    csv: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Estimated {
    log10_games: Option<f64>,
    relative_error: Option<f64>,
    samples: u64,
    log10_bounds: (f64, f64),
}

pub fn about(board: Board) -> About {
    if let Board::Diagram(shape) = &board
        && let [length] = shape.rows()
    {
        return About { name: format!("1x{length}"), command: format!("chomp count 1x{length}") };
    }
    let quote = |word: &str| match word.contains(['(', '^']) {
        true => format!("'{word}'"),
        false => word.into(),
    };
    let words: Vec<String> = Count::new(board.clone()).describe().split(' ').map(quote).collect();
    About { name: board.to_string(), command: format!("chomp {}", words.join(" ")) }
}

pub fn exactly(board: Board, runner: &Runner<'_>) -> Result<String> {
    Ok(runner.run(&Count::new(board))?.answer().to_string())
}

pub fn lengths(board: Board, runner: &Runner<'_>) -> Result<Lengths> {
    let answered = runner.run(&CountByBites::new(board))?;
    let sheet = answered.sheet();
    Ok(Lengths { svg: sheet.picture()?.svg().into(), csv: sheet.render(Format::Csv)? })
}

pub fn plan_lattice(board: Board) -> Result<f64> {
    let question = Count::new(board).every_position();
    question.check(Format::Svg, &Selection::new()).map_err(|_| Refusal::TooLargeToDraw)?;
    sizing::seconds(&question)
}

pub fn lattice(board: Board, runner: &Runner<'_>) -> Result<String> {
    Ok(runner.run(&Count::new(board).every_position())?.sheet().picture()?.svg().into())
}

/// The best estimate that is quick.
pub fn aim(board: Board) -> Result<Estimate> {
    if !matches!(board, Board::Diagram(_)) {
        return Err(Refusal::Unsupported);
    }
    let mut aims = RELATIVE_ERRORS.iter().map(|&error| Estimate::new(board.clone()).within(error));
    let quick = aims.find(|aim| sizing::seconds(aim).is_ok_and(|time| time <= ESTIMATE_SECONDS));
    Ok(quick.unwrap_or_else(|| Estimate::new(board).samples(0)))
}

pub fn estimate(board: Board, runner: &Runner<'_>) -> Result<Estimated> {
    let found = runner.run(&aim(board)?)?.into_answer();
    Ok(Estimated {
        log10_games: found.log10_games(),
        relative_error: found.relative_error(),
        samples: found.samples(),
        log10_bounds: found.log10_bounds().into_inner(),
    })
}
