//! How many positions have one Grundy value.

use chomp_games::{posets, positions, simplify};
use serde::{Deserialize, Serialize};

use super::every_bar::{self, Numbers};
use crate::question::{About, Entry, QuestionImpl, StoredForm, Task};
use crate::sheet::big;
use crate::{AnyQuestion, Bars, Board, EveryBar, Question, Result, Selection, Shape, Sheet};

/// How many non-empty positions inside a board have one Grundy value; by default the P-positions.
///
/// ```
/// use chomp::{CountPositions, Question, Shape};
///
/// assert_eq!(CountPositions::new(Shape::bar(3, 100)).answer()?, 1831);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountPositions {
    board: Board,
    grundy: u32,
}

impl CountPositions {
    /// The P-positions inside this board.
    pub fn new(board: impl Into<Board>) -> CountPositions {
        CountPositions { board: board.into(), grundy: 0 }
    }

    /// The positions of this value instead.
    pub fn grundy(self, grundy: u32) -> CountPositions {
        CountPositions { grundy, ..self }
    }

    /// The same inside every bar up to this one.
    pub fn every_bar(self) -> EveryBar<CountPositions> {
        EveryBar(self)
    }

    fn with_value(&self, about: About) -> About {
        let unusual = Some(self.grundy).filter(|&value| value > 0);
        about.word("--count").option("grundy", unusual).parameter("grundy", self.grundy)
    }
}

impl Question for CountPositions {
    type Answer = u64;
}

impl QuestionImpl<u64> for CountPositions {
    fn about(&self) -> About {
        let about = self.with_value(About::on("positions", &self.board));
        every_bar::one_term(about).listed(&["position", "count"])
    }

    fn task(&self) -> Result<Task<u64>> {
        let grundy = self.grundy;
        let Board::Diagram(position) = self.board.clone() else {
            let order = self.board.as_poset()?;
            let ask = simplify::positions(order.clone(), grundy);
            return Ok(Task::sweeps(
                ask,
                Stored::Poset { order, asked: Quantity::Positions { grundy } },
            ));
        };
        let ask = positions::CountPositions::of(position.clone(), grundy);
        Ok(Task::sweeps(ask, Stored::CountPositions { position, grundy, table: false }))
    }

    fn sheet<'a>(&'a self, count: &'a u64, _: &Selection) -> Sheet<'a> {
        Sheet::of_value(self.about(), "count", big(count))
    }

    fn entry(&self, count: &u64) -> Entry {
        Entry::of(&self.board, big(count))
    }
}

impl Question for EveryBar<CountPositions> {
    type Answer = Bars<u64>;
}

impl QuestionImpl<Bars<u64>> for EveryBar<CountPositions> {
    fn about(&self) -> About {
        let about = self.0.with_value(About::on_table("positions", &self.0.board));
        every_bar::with_sequences(about, &self.0.board, true)
    }

    fn task(&self) -> Result<Task<Bars<u64>>> {
        let (position, grundy) = (self.0.board.bar()?.clone(), self.0.grundy);
        let ask = positions::CountPositions::of_every_bar(position.clone(), grundy);
        Ok(Task::sweeps(ask, Stored::CountPositions { position, grundy, table: true }))
    }

    fn sheet<'a>(&'a self, table: &'a Bars<u64>, selection: &Selection) -> Sheet<'a> {
        let numbers = Numbers { table, column: "count", cell: |count| big(count), empty: 0 };
        numbers.sheet(self.about(), selection)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    CountPositions { position: Shape, grundy: u32, table: bool },
    Poset { order: posets::Board, asked: Quantity },
}

/// Names this question in a file. Other modules store a `Poset` too, with other quantities.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Positions { grundy: u32 },
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        match self {
            Stored::CountPositions { position, grundy, table } => {
                let count = CountPositions::new(position).grundy(grundy);
                if table { AnyQuestion::new(count.every_bar()) } else { AnyQuestion::new(count) }
            }
            Stored::Poset { order, asked: Quantity::Positions { grundy } } => {
                AnyQuestion::new(CountPositions::new(Board::of_poset(order)).grundy(grundy))
            }
        }
    }

    fn table(&mut self) -> Option<&mut Shape> {
        let Stored::CountPositions { position, table: true, .. } = self else { return None };
        Some(position)
    }
}
