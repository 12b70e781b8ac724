//! What each bite of a position leaves, and what that makes of the position itself.

use chomp::chocolate::{self, Bar, Height};
use chomp::choice::{self, Scope};
use chomp::{AnyAnswer, AnyQuestion, BigUint, Board, ErrorKind, Move, Runner, Solution};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::game::spell;
use crate::refusal::{Refusal, Result, read_board};
use crate::sizing::{self, MOST_PIECES};

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Show {
    Outcome,
    Grundy,
    Games,
}

#[derive(Serialize, Tsify)]
pub struct Explored {
    svg: String,
    /// The row lengths, if it is a diagram.
    rows: Option<Vec<u32>>,
    value: OwnValue,
}

/// The value of the whole position.
#[derive(Serialize, Tsify)]
#[serde(tag = "show", rename_all = "snake_case")]
pub enum OwnValue {
    Outcome { winning: Vec<String> },
    Grundy { grundy: u32 },
    Games { games: String },
}

pub enum Subject {
    Board(Board),
    Chocolate(Bar),
}

fn chocolate_bar(height: &str, coordinates: &str) -> Result<Bar> {
    let refuse = |error: chomp::Error| match error.kind() {
        ErrorKind::Invalid => Refusal::BadHeight { why: error.to_string() },
        _ => error.into(),
    };
    let is_list = height.contains(',') && !height.contains('(');
    let height = if is_list { Height::list(height) } else { Height::expression(height) };
    let height = height.map_err(refuse)?;
    let numbers = coordinates.split([',', ';', ' ', '(', ')']).filter(|part| !part.is_empty());
    let numbers: Option<Vec<u32>> = numbers.map(|part| part.parse().ok()).collect();
    let numbers = numbers.filter(|it| matches!(it.len(), 2 | 3)).ok_or(Refusal::Unreadable)?;
    let sides: Vec<u64> = numbers.iter().map(|&last| u64::from(last) + 1).collect();
    let mut pairs = sides.iter().zip(sides.iter().cycle().skip(1));
    if pairs.any(|(one, next)| one.saturating_mul(*next) > MOST_PIECES) {
        return Err(Refusal::TooLargeToDraw);
    }
    Bar::new(&height, &numbers).map_err(refuse)
}

impl Subject {
    /// With a height, `board` is the coordinates of a chocolate bar.
    pub fn read(board: &str, height: Option<&str>) -> Result<Subject> {
        if let Some(height) = height {
            return chocolate_bar(height, board).map(Subject::Chocolate);
        }
        let board = read_board(board)?;
        sizing::check_drawable(&board)?;
        Ok(Subject::Board(board))
    }

    fn question(&self, show: Show, scope: Scope) -> Result<AnyQuestion> {
        Ok(match (self, show) {
            (Subject::Board(it), Show::Outcome) => choice::solve(it.clone(), None, false),
            (Subject::Board(it), Show::Grundy) => choice::grundy(it.clone(), None, scope),
            (Subject::Board(it), Show::Games) => choice::count(it.clone(), None, scope),
            (Subject::Chocolate(it), Show::Outcome) => {
                AnyQuestion::new(chocolate::Solve::new(it.clone()))
            }
            (Subject::Chocolate(it), Show::Grundy) => {
                AnyQuestion::new(chocolate::Grundy::new(it.clone()).every_bite())
            }
            (Subject::Chocolate(_), Show::Games) => return Err(Refusal::Unsupported),
        })
    }

    pub fn plan(&self, show: Show) -> Result<f64> {
        // A board that is too large as a whole is refused before each of its bites is sized.
        sizing::seconds(&self.question(show, Scope::Board)?)?;
        sizing::seconds(&self.question(show, Scope::EveryBite)?)
    }

    pub fn explore(&self, show: Show, runner: &Runner<'_>) -> Result<Explored> {
        let answered = runner.run(&self.question(show, Scope::EveryBite)?)?;
        let value = self.own_value(answered.answer(), show).expect("the answer fits its question");
        let rows = match self {
            Subject::Board(Board::Diagram(shape)) => Some(shape.rows().to_vec()),
            _ => None,
        };
        Ok(Explored { svg: answered.sheet().picture()?.svg().into(), rows, value })
    }

    /// It follows from the values of the bites, by its definition.
    fn own_value(&self, bites: &AnyAnswer, show: Show) -> Option<OwnValue> {
        Some(match show {
            Show::Outcome => {
                let winning = bites.downcast::<Solution>()?.winning_bites();
                OwnValue::Outcome { winning: winning.iter().map(spell).collect() }
            }
            Show::Grundy => {
                let left = bites.downcast::<Vec<(Move, u32)>>()?;
                let is_missing = |value: &u32| left.iter().all(|(_, it)| it != value);
                OwnValue::Grundy { grundy: (0..).find(is_missing)? }
            }
            Show::Games => {
                let left = bites.downcast::<Vec<(Move, BigUint)>>()?;
                // One more game begins with a poison that no bite names.
                let unnamed = matches!(self, Subject::Board(board) if board.adds_poison());
                let games = left.iter().map(|(_, games)| games).sum::<BigUint>();
                OwnValue::Games { games: (games + u32::from(unnamed)).to_string() }
            }
        })
    }
}
