//! How many positions have one Grundy value.

use chomp_games::{Answer, positions};

use super::every_bar::{self, Numbers};
use super::posets;
use crate::question::{About, Entry, Kind};
use crate::sheet::big;
use crate::task::Task;
use crate::{Bars, Board, EveryBar, Question, Result, Selection, Shape, Sheet, stored};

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

    fn on_diagram<A: Send + 'static>(
        &self,
        position: &Shape,
        table: bool,
        typed: fn(Answer) -> Option<A>,
    ) -> Task<A> {
        let (position, grundy) = (position.clone(), self.grundy);
        let stored = stored::Question::CountPositions { position: position.clone(), grundy, table };
        Task::sweeps(positions::CountPositions { position, grundy, table }, stored, typed)
    }
}

impl Question for CountPositions {
    type Answer = u64;
}

impl Kind<u64> for CountPositions {
    fn about(&self) -> About {
        let about = self.with_value(About::on("positions", &self.board));
        every_bar::one_term(about).listed(&["position", "count"])
    }

    fn task(&self) -> Result<Task<u64>> {
        let asked = stored::Asked::Positions { grundy: self.grundy };
        match &self.board {
            Board::Diagram(position) => Ok(self.on_diagram(position, false, every_bar::number)),
            board => posets::task(board, asked, posets::number),
        }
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

impl Kind<Bars<u64>> for EveryBar<CountPositions> {
    fn about(&self) -> About {
        let about = self.0.with_value(About::on_table("positions", &self.0.board));
        every_bar::with_sequences(about, &self.0.board, true)
    }

    fn task(&self) -> Result<Task<Bars<u64>>> {
        Ok(self.0.on_diagram(self.0.board.bar()?, true, every_bar::numbers))
    }

    fn sheet<'a>(&'a self, table: &'a Bars<u64>, selection: &Selection) -> Sheet<'a> {
        let numbers = Numbers { table, column: "count", cell: |count| big(count), empty: 0 };
        numbers.sheet(self.about(), selection)
    }
}
