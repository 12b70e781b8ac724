//! Grundy values.

use chomp_games::boxes::{self, BoxQuestion};
use chomp_games::lookup::GrundyValues;
use chomp_games::{grundy, posets, simplify, theorems};
use serde::{Deserialize, Serialize};

use super::every_bar::{self, Numbers};
use crate::board::posets::SweptBoard;
use crate::picture::{Mark, Scene};
use crate::question::{About, Entry, QuestionImpl, Shareable, Stated, StoredForm, Task};
use crate::{
    AnyQuestion, Bars, Board, EveryBar, Move, Picture, Question, Result, Selection, Shape, Sheet,
};

/// The Grundy value of a board: the least number that no position one bite away has. The poison
/// alone has 0.
///
/// ```
/// use chomp::{Grundy, Question, Shape};
///
/// assert_eq!(Grundy::new(Shape::bar(3, 4)).answer()?, 9);
/// assert_eq!(Grundy::new(Shape::bar(3, 4)).every_bar().answer()?.get(2, 2), Some(&2));
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grundy {
    pub(crate) board: Board,
}

impl Grundy {
    /// The value of this board.
    pub fn new(board: impl Into<Board>) -> Grundy {
        Grundy { board: board.into() }
    }

    /// The same of every bar up to this one.
    pub fn every_bar(self) -> EveryBar<Grundy> {
        EveryBar(self)
    }
}

impl Question for Grundy {
    type Answer = u32;
}

impl QuestionImpl<u32> for Grundy {
    fn about(&self) -> About {
        let about = About::on("grundy", &self.board).listed(&["position", "grundy"]);
        every_bar::one_term(about).picture_of(&self.board)
    }

    fn task(&self) -> Result<Task<u32>> {
        let asked = Quantity::Grundy;
        Ok(match self.board.playable()?.swept()? {
            SweptBoard::Diagram(position) => Task::sweeps(
                grundy::Grundy::of(position.clone()),
                Stored::Grundy { position, table: false },
            ),
            SweptBoard::Box(board) => Task::sweeps(
                BoxQuestion::grundy(board.clone()),
                Stored::Box { board, wanted: asked },
            ),
            SweptBoard::Poset(order) => {
                Task::sweeps(simplify::grundy(order.clone()), Stored::Poset { order, asked })
            }
        })
    }

    fn by_theorem(&self) -> Option<Stated<u32>> {
        let position = &self.board.as_diagram()?.shape;
        theorems::grundy(position).map(|(value, theorem)| Stated::new(theorem, move || value))
    }

    fn shareable(&self) -> Option<Shareable<'_, u32>> {
        Shareable::on(&self.board, GrundyValues, |value| value)
    }

    fn sheet<'a>(&'a self, &value: &'a u32, _: &Selection) -> Sheet<'a> {
        Sheet::of_value(self.about(), "grundy", value.into()).with_picture(move || {
            Scene::of(&self.board)
                .figure()
                .titled(&format!("{} has Grundy value {value}", self.board))
        })
    }

    fn entry(&self, &value: &u32) -> Entry {
        Entry::of(&self.board, value.into())
    }
}

impl Question for EveryBar<Grundy> {
    type Answer = Bars<u32>;
}

impl QuestionImpl<Bars<u32>> for EveryBar<Grundy> {
    fn about(&self) -> About {
        let board = &self.0.board;
        every_bar::with_sequences(About::on_table("grundy", board), board, false).picture_of(board)
    }

    fn task(&self) -> Result<Task<Bars<u32>>> {
        let position = self.0.board.playable()?.bar()?.clone();
        let ask = grundy::Grundy::of_every_bar(position.clone());
        Ok(Task::sweeps(ask, Stored::Grundy { position, table: true }))
    }

    fn sheet<'a>(&'a self, table: &'a Bars<u32>, selection: &Selection) -> Sheet<'a> {
        let numbers = Numbers { table, column: "grundy", cell: |&value| value.into(), empty: 0 };
        numbers.sheet(self.about(), selection).with_picture(|| draw_table(table))
    }
}

/// The largest bar, with each square holding the value of the bar that ends there.
fn draw_table(table: &Bars<u32>) -> Picture {
    let bar = Shape::bar(table.rows(), table.cols()).into();
    let mark = &|bite: &Move| {
        let value = if let Move::Square(at) = bite { table.get(at.row, at.col) } else { None };
        Mark { label: value.map(u32::to_string).unwrap_or_default(), ..Mark::default() }
    };
    Scene { mark, ..Scene::of(&bar) }
        .figure()
        .titled("The Grundy value of each bar, in its far corner")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Grundy { position: Shape, table: bool },
    Box { board: boxes::Board, wanted: Quantity },
    Poset { order: posets::Board, asked: Quantity },
}

/// What tells it from the other questions about the same board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Grundy,
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        match self {
            Stored::Grundy { position, table: true } => {
                AnyQuestion::new(Grundy::new(position).every_bar())
            }
            Stored::Grundy { position, .. } => AnyQuestion::new(Grundy::new(position)),
            Stored::Box { board, .. } => AnyQuestion::new(Grundy::new(Board::of_box(board))),
            Stored::Poset { order, .. } => AnyQuestion::new(Grundy::new(Board::of_poset(order))),
        }
    }

    fn can_be_split(&self) -> bool {
        false
    }

    fn table(&mut self) -> Option<&mut Shape> {
        let Stored::Grundy { position, table: true } = self else { return None };
        Some(position)
    }
}
