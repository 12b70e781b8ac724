//! One question about what each bite of a board leaves.

use std::collections::HashMap;
use std::io::Write;

use chomp_games::boxes::BoxQuestion;
use chomp_games::{Element, SweepQuestion, count, grundy, simplify, theorems};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::board::posets::{Elements, SweptBoard};
use crate::picture::{Drawing, Mark, Scene};
use crate::question::{About, QuestionImpl, Stated, StoredForm, Task};
use crate::sheet::{big, plain};
use crate::{AnyQuestion, Bite, Board, Count, Error, Grundy, Move, Question, Result};
use crate::{Selection, Shape, Sheet};

const MOST_BITES: u64 = 10_000;
/// A diagram's answers are a grid if its lines are no longer than this, and else a list.
const WIDEST_GRID: usize = 160;

/// A question about what each bite of its board leaves, for at most 10,000 bites, in order. One
/// sweep answers it. The `every_bite` of [`Count`] and [`Grundy`] make it.
///
/// ```
/// use chomp::{Board, Grundy, Move, Question};
///
/// let left = Grundy::new(Board::Divisors(4)).every_bite().answer()?;
/// assert_eq!(left, [(Move::Divisor(2), 0), (Move::Divisor(4), 1)]);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EveryBite<Q>(Q);

/// The board as it is swept, unless it has no bites or too many.
fn swept(board: &Board) -> Result<SweptBoard> {
    let bites = match board.playable()? {
        Board::Diagram(shape) => shape.area(),
        _ => Elements::of(board)?.order().len() as u64,
    };
    if bites > MOST_BITES {
        let why = format!("it has {bites} bites to answer for, and the limit is {MOST_BITES}");
        return Err(Error::past_limit(why));
    }
    board.swept()
}

/// Names the values of the last squares of a diagram.
fn by_square<T>(shape: &Shape, values: Vec<T>) -> Vec<(Move, T)> {
    shape.bites().skip(shape.area() as usize - values.len()).map(Move::from).zip(values).collect()
}

fn by_element<T>(values: Vec<(Element, T)>) -> Vec<(Move, T)> {
    values.into_iter().map(|(element, value)| (Move::of(element), value)).collect()
}

/// How the answers of one kind are written.
struct Spelling<T> {
    column: &'static str,
    cell: fn(&T) -> Value,
    mark: fn(&T) -> Mark,
    caption: String,
}

impl<T> Spelling<T> {
    fn sheet<'a>(self, about: About, board: &'a Board, answers: &'a [(Move, T)]) -> Sheet<'a> {
        let Spelling { column, cell, mark, caption } = self;
        let row = move |(bite, answer): &(Move, T)| [bite.cells(), vec![cell(answer)]].concat();
        let by_bite =
            move || answers.iter().map(|(bite, it)| (bite, it)).collect::<HashMap<_, _>>();
        let sheet = Sheet::new(about, &[board.bite_columns(), vec![column.into()]].concat())
            .with_rows("bites", move || answers.iter().map(row))
            .with_picture(move || {
                let found = by_bite();
                let mark = &|bite: &Move| found.get(bite).map_or(Mark::default(), |it| mark(it));
                Scene { mark, ..Scene::of(board) }.figure().titled(&caption)
            });
        let Board::Diagram(shape) = board else { return sheet };
        let widest = answers.iter().map(|(_, answer)| plain(&cell(answer)).len() + 1).max();
        if widest.unwrap_or(0) * shape.width() as usize > WIDEST_GRID {
            return sheet;
        }
        sheet.with_text(move |out| {
            let found = by_bite();
            let label =
                |at: Bite| found.get(&Move::Square(at)).map_or("P".into(), |it| plain(&cell(it)));
            Ok(write!(out, "{}", Drawing { label: Some(&label), ..Drawing::of(shape) }.text())?)
        })
    }
}

impl Count {
    /// The games that begin with each bite. They add up to the count, but for the one game that
    /// begins with an [added poison](Board::adds_poison), which has no name.
    pub fn every_bite(self) -> EveryBite<Count> {
        EveryBite(self)
    }
}

impl Question for EveryBite<Count> {
    type Answer = Vec<(Move, BigUint)>;
}

impl QuestionImpl<Vec<(Move, BigUint)>> for EveryBite<Count> {
    fn about(&self) -> About {
        let board = &self.0.board;
        self.0.with_modulus(About::on("count", board).word("--every-bite").picture_of(board))
    }

    fn task(&self) -> Result<Task<Vec<(Move, BigUint)>>> {
        let (board, modulus) = (self.0.board.clone(), self.0.checked_modulus()?);
        let ask = match swept(&board)? {
            SweptBoard::Diagram(shape) => count::Count::of_every_bite(shape.clone(), modulus)
                .map(move |games| by_square(&shape, games)),
            SweptBoard::Box(board) => {
                BoxQuestion::games_of_every_bite(board, modulus).map(by_element)
            }
            SweptBoard::Poset(order) => {
                simplify::games_of_every_bite(order, modulus).map(by_element)
            }
        };
        Ok(Task::sweeps(ask, Stored::CountEveryBite { board, modulus }))
    }

    fn sheet<'a>(&'a self, games: &'a Vec<(Move, BigUint)>, _: &Selection) -> Sheet<'a> {
        let caption = format!(
            "The games that each bite of {} leaves{}",
            self.0.board,
            self.0.modulo_in_words()
        );
        let spelling = Spelling {
            column: "games",
            cell: |it| big(it),
            mark: |it: &BigUint| Mark::games(it),
            caption,
        };
        spelling.sheet(self.about(), &self.0.board, games)
    }
}

impl Grundy {
    /// The value of what each bite leaves, but for the poison's, which leaves nothing.
    pub fn every_bite(self) -> EveryBite<Grundy> {
        EveryBite(self)
    }
}

impl Question for EveryBite<Grundy> {
    type Answer = Vec<(Move, u32)>;
}

impl QuestionImpl<Vec<(Move, u32)>> for EveryBite<Grundy> {
    fn about(&self) -> About {
        About::on("grundy", &self.0.board).word("--every-bite").picture_of(&self.0.board)
    }

    fn task(&self) -> Result<Task<Vec<(Move, u32)>>> {
        let board = self.0.board.clone();
        let ask = match swept(&board)? {
            SweptBoard::Diagram(shape) => grundy::Grundy::of_every_bite(shape.clone())
                .map(move |values| by_square(&shape, values)),
            SweptBoard::Box(board) => BoxQuestion::grundy_of_every_bite(board).map(by_element),
            SweptBoard::Poset(order) => simplify::grundy_of_every_bite(order).map(by_element),
        };
        Ok(Task::sweeps(ask, Stored::GrundyEveryBite { board }))
    }

    /// A bite leaves a hook of a hook, and two lines or one of two lines.
    fn by_theorem(&self) -> Option<Stated<Vec<(Move, u32)>>> {
        let diagram = swept(&self.0.board).ok().and_then(|_| self.0.board.as_diagram())?;
        let (shape, (_, theorem)) = (&diagram.shape, theorems::grundy(&diagram.shape)?);
        let value = |bite: Bite| Some((bite, theorems::grundy(&shape.bite(bite)?)?.0));
        let values = shape.bites().skip(1).map(value).collect::<Option<_>>()?;
        Some(Stated::new(theorem, move || diagram.with_names(values)))
    }

    fn sheet<'a>(&'a self, values: &'a Vec<(Move, u32)>, _: &Selection) -> Sheet<'a> {
        let caption = format!("The Grundy value that each bite of {} leaves", self.0.board);
        let spelling = Spelling {
            column: "grundy",
            cell: |&it: &u32| it.into(),
            mark: |&it| Mark::grundy(it),
            caption,
        };
        spelling.sheet(self.about(), &self.0.board, values)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    CountEveryBite { board: Board, modulus: Option<u64> },
    GrundyEveryBite { board: Board },
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        match self {
            Stored::CountEveryBite { board, modulus } => {
                AnyQuestion::new(Count::new(board).modulo(modulus).every_bite())
            }
            Stored::GrundyEveryBite { board } => AnyQuestion::new(Grundy::new(board).every_bite()),
        }
    }

    fn can_be_split(&self) -> bool {
        matches!(self, Stored::CountEveryBite { .. })
    }

    fn modulus(&mut self) -> Option<&mut Option<u64>> {
        let Stored::CountEveryBite { modulus, .. } = self else { return None };
        Some(modulus)
    }
}
