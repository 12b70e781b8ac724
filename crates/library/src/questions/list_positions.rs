//! Lists of positions with their Grundy values, streamed in bounded memory.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use chomp_engine::{Kernel, Needs, Shortage};
use chomp_games::Tuning;
use chomp_games::positions::{self, ValueFilter};

use crate::error::{exhausted, refused};
use crate::question::{About, QuestionImpl, Task};
use crate::runner::host::Reservation;
use crate::{Board, Cancel, Error, Position, Question, Result, Selection, Shape, Sheet};

/// The non-empty positions inside a board that have one Grundy value; by default the P-positions.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use chomp::{ListPositions, Question, Shape};
///
/// let mut lost = Vec::new();
/// ListPositions::new(Shape::bar(2, 3)).answer()?.each(|position, _value| {
///     lost.push(position.to_string());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(lost, ["(1)", "2,1", "3,2"]);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListPositions {
    board: Board,
    wanted: ValueFilter,
}

/// Positions, which one thread finds as they are read. The run's [`Cancel`] stops that too.
#[derive(Debug)]
pub struct Positions {
    listing: Listing,
    kernel: Kernel,
    cancel: Cancel,
    _memory: Arc<Reservation>,
}

#[derive(Debug)]
enum Listing {
    Diagram(positions::Listing),
    Poset(Box<chomp_games::posets::Listing>),
}

impl Listing {
    fn new(asked: &ListPositions, tuning: &Tuning) -> Result<Listing> {
        let listing = match &asked.board {
            Board::Diagram(bound) => {
                positions::Listing::new(bound, asked.wanted, tuning).map(Listing::Diagram)
            }
            board => chomp_games::posets::Listing::new(&board.as_poset()?, asked.wanted, tuning)
                .map(|listing| Listing::Poset(listing.into())),
        };
        listing.map_err(refused)
    }

    fn needs(&self) -> Needs {
        match self {
            Listing::Diagram(listing) => listing.needs(),
            Listing::Poset(listing) => listing.needs(),
        }
    }
}

impl ListPositions {
    /// The P-positions inside this board.
    pub fn new(board: impl Into<Board>) -> ListPositions {
        ListPositions { board: board.into(), wanted: ValueFilter::Value(0) }
    }

    /// The positions of this value instead.
    pub fn grundy(self, value: u32) -> ListPositions {
        ListPositions { wanted: ValueFilter::Value(value), ..self }
    }

    /// The positions of every value instead.
    pub fn every_value(self) -> ListPositions {
        ListPositions { wanted: ValueFilter::All, ..self }
    }
}

impl Positions {
    /// Shows `visit` each position and its Grundy value, in lexicographic order, until it breaks.
    pub fn each(&self, mut visit: impl FnMut(Position, u32) -> ControlFlow<()>) -> Result<()> {
        let ended =
            self.try_each(|position, value| visit(position, value).continue_value().ok_or(None));
        ended.err().flatten().map_or(Ok(()), Err)
    }

    fn try_each<E: From<Error>>(
        &self,
        mut visit: impl FnMut(Position, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        let go_on = || Ok(self.cancel.check()?);
        let list = || match &self.listing {
            Listing::Diagram(listing) => listing.each(self.kernel, go_on, |rows, value| {
                visit(Position::Diagram(Shape::new(rows.iter().copied())), value)
            }),
            Listing::Poset(listing) => {
                listing.each(self.kernel, go_on, |part, value| visit(Position::of(part), value))
            }
        };
        Shortage::catch(list).map_err(exhausted)?
    }
}

impl Question for ListPositions {
    type Answer = Positions;
}

impl QuestionImpl<Positions> for ListPositions {
    fn about(&self) -> About {
        let about = About::on("positions", &self.board);
        match self.wanted {
            ValueFilter::All => about.word("--values"),
            ValueFilter::Value(value) => {
                about.option("grundy", (value > 0).then_some(value)).parameter("grundy", value)
            }
        }
    }

    fn task(&self) -> Result<Task<Positions>> {
        Ok(Task::direct(
            self,
            |asked, tuning| Ok(Listing::new(asked, tuning)?.needs()),
            |asked, on| {
                let (kernel, cancel) = (on.kernel, on.watch.cancel.clone());
                let listing = Listing::new(asked, &on.tuning)?;
                Ok(Positions { listing, kernel, cancel, _memory: on.reservation.clone() })
            },
        ))
    }

    fn sheet<'a>(&'a self, positions: &'a Positions, _: &Selection) -> Sheet<'a> {
        let has_values = self.wanted == ValueFilter::All;
        let columns = &["position", "grundy"][..1 + usize::from(has_values)];
        // In this JSON the key `grundy` comes before `position`, so the position is added last.
        let mut about = self.about();
        let position = about.position.take();
        Sheet::new(about, columns)
            .with_fact("position", position)
            .with_stream("positions", move |sink| {
                positions.try_each(|position, value| {
                    let value = has_values.then_some(value.into());
                    sink([position.to_string().into()].into_iter().chain(value).collect())
                })
            })
            .with_text(move |out| {
                positions.try_each(|position, value| match has_values {
                    true => Ok(writeln!(out, "{position} {value}")?),
                    false => Ok(writeln!(out, "{position}")?),
                })
            })
    }
}
