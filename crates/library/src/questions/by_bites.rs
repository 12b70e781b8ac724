//! The games of each length.

use chomp_games::by_bites::ByBites;
use chomp_games::{posets, simplify};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::question::{About, Entry, QuestionImpl, StoredForm, Task};
use crate::sheet::{Terms, big};
use crate::{AnyQuestion, Board, Question, Result, Selection, Shape, Sheet, picture};

/// How many games have 0, 1, 2, … bites, up to the number of elements. It costs about one count for
/// each square.
///
/// ```
/// use chomp::{CountByBites, Question, Shape};
///
/// let games = CountByBites::new(Shape::bar(2, 2)).answer()?;
/// assert_eq!(games, [0u32, 1, 3, 4, 2].map(Into::into));
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CountByBites {
    board: Board,
}

impl CountByBites {
    /// The games on this board, by their length.
    pub fn new(board: impl Into<Board>) -> CountByBites {
        CountByBites { board: board.into() }
    }
}

/// The first length that is written. Only the empty bar has a game of no bites.
fn shortest(games: &[BigUint]) -> usize {
    usize::from(games.len() > 1)
}

impl Question for CountByBites {
    type Answer = Vec<BigUint>;
}

impl QuestionImpl<Vec<BigUint>> for CountByBites {
    fn about(&self) -> About {
        let about = About::on("count", &self.board).word("--by-bites");
        about.terms().picture(0).listed(&["position", "games_by_bites"])
    }

    fn task(&self) -> Result<Task<Vec<BigUint>>> {
        let Board::Diagram(position) = self.board.clone() else {
            let order = self.board.as_poset()?;
            let ask = simplify::by_bites(order.clone());
            return Ok(Task::sweeps(ask, Stored::Poset { order, asked: Quantity::ByBites }));
        };
        Ok(Task::sweeps(ByBites { position: position.clone() }, Stored::ByBites { position }))
    }

    fn sheet<'a>(&'a self, games: &'a Vec<BigUint>, _: &Selection) -> Sheet<'a> {
        let first = shortest(games);
        let row = |(bites, games): (usize, _)| vec![bites.into(), big(games)];
        Sheet::new(self.about(), &["bites", "games"])
            .with_rows("by_bites", move || (first..).zip(&games[first..]).map(row))
            .with_terms(move || Terms::new(self.describe(), first as u64, games[first..].iter()))
            .with_picture(move || {
                picture::by_bites(first, &games[first..])
                    .titled(&format!("The games on {}, by length", self.board))
            })
    }

    fn entry(&self, games: &Vec<BigUint>) -> Entry {
        Entry::of(&self.board, games[shortest(games)..].iter().map(big).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    ByBites { position: Shape },
    Poset { order: posets::Board, asked: Quantity },
}

/// Names this question in a file. Other modules store a `Poset` too, with other quantities.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    ByBites,
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        AnyQuestion::new(match self {
            Stored::ByBites { position } => CountByBites::new(position),
            Stored::Poset { order, .. } => CountByBites::new(Board::of_poset(order)),
        })
    }

    fn can_be_split(&self) -> bool {
        true
    }
}
