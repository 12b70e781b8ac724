//! The number of games.

use chomp_games::boxes::{self, BoxQuestion};
use chomp_games::lookup::GameCounts;
use chomp_games::{checked_modulus, count, posets, simplify, theorems};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::every_bar::{self, Numbers};
use crate::board::posets::SweptBoard;
use crate::error::refused;
use crate::question::{About, Entry, QuestionImpl, Shareable, Stated, StoredForm, Task};
use crate::sheet::big;
use crate::{
    AnyQuestion, Bars, Board, EveryBar, Question, Result, Selection, Setting, Shape, Sheet,
};

/// How many games can be played on a board, exactly. A game includes the bite of the poison.
///
/// ```
/// use chomp::{Board, Count, Question, Shape};
///
/// assert_eq!(Count::new(Shape::bar(3, 3)).answer()?, 1232u32.into());
/// assert_eq!(Count::new(Shape::bar(3, 3)).modulo(1000).answer()?, 232u32.into());
/// assert_eq!(Count::new(Board::Divisors(12)).answer()?, 58u32.into());
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub(super) board: Board,
    pub(super) modulus: Option<u64>,
}

impl Count {
    /// The games on this board.
    pub fn new(board: impl Into<Board>) -> Count {
        Count { board: board.into(), modulus: None }
    }

    /// Only their residue, modulo a number from 2 to 2^62. That takes a single pass.
    pub fn modulo(self, modulus: impl Into<Option<u64>>) -> Count {
        Count { modulus: modulus.into(), ..self }
    }

    /// The same of every bar up to this one.
    pub fn every_bar(self) -> EveryBar<Count> {
        EveryBar(self)
    }

    pub(super) fn with_modulus(&self, about: About) -> About {
        let Some(modulus) = self.modulus else { return about };
        about
            .option("mod", Some(modulus))
            .parameter("modulus", big(modulus))
            .no_terms("a residue is never a term of a sequence", Setting::Modulus)
    }

    /// The end of a caption.
    pub(super) fn modulo_in_words(&self) -> String {
        self.modulus.map_or(String::new(), |modulus| format!(", modulo {modulus}"))
    }

    pub(super) fn checked_modulus(&self) -> Result<Option<u64>> {
        let checked = self.modulus.map(checked_modulus).transpose();
        checked.map_err(|refusal| refused(refusal).with_setting(Setting::Modulus))
    }
}

impl Question for Count {
    type Answer = BigUint;
}

impl QuestionImpl<BigUint> for Count {
    fn about(&self) -> About {
        let about = About::on("count", &self.board).listed(&["position", "games"]);
        self.with_modulus(every_bar::one_term(about))
    }

    fn task(&self) -> Result<Task<BigUint>> {
        let modulus = self.checked_modulus()?;
        let asked = Quantity::Games { modulus };
        Ok(match self.board.swept()? {
            SweptBoard::Diagram(position) => Task::sweeps(
                count::Count::of(position.clone(), modulus),
                Stored::Count { position, table: false, modulus },
            ),
            SweptBoard::Box(board) => Task::sweeps(
                BoxQuestion::games(board.clone(), modulus),
                Stored::Box { board, wanted: asked },
            ),
            SweptBoard::Poset(order) => Task::sweeps(
                simplify::games(order.clone(), modulus),
                Stored::Poset { order, asked },
            ),
        })
    }

    fn by_theorem(&self) -> Option<Stated<BigUint>> {
        let position = &self.board.as_diagram()?.shape;
        let (modulus, (games, theorem)) =
            (self.checked_modulus().ok()?, theorems::games(position)?);
        Some(Stated::new(theorem, move || modulus.into_iter().fold(games(), |games, m| games % m)))
    }

    fn shareable(&self) -> Option<Shareable<'_, BigUint>> {
        Shareable::on(&self.board, GameCounts { modulus: self.checked_modulus().ok()? }, |games| {
            games
        })
    }

    fn sheet<'a>(&'a self, games: &'a BigUint, _: &Selection) -> Sheet<'a> {
        Sheet::of_value(self.about(), "games", big(games))
    }

    fn entry(&self, games: &BigUint) -> Entry {
        Entry::of(&self.board, big(games))
    }
}

impl Question for EveryBar<Count> {
    type Answer = Bars<BigUint>;
}

impl QuestionImpl<Bars<BigUint>> for EveryBar<Count> {
    fn about(&self) -> About {
        let board = &self.0.board;
        self.0.with_modulus(every_bar::with_sequences(About::on_table("count", board), board, true))
    }

    fn task(&self) -> Result<Task<Bars<BigUint>>> {
        let (position, modulus) = (self.0.board.bar()?.clone(), self.0.checked_modulus()?);
        let ask = count::Count::of_every_bar(position.clone(), modulus);
        Ok(Task::sweeps(ask, Stored::Count { position, table: true, modulus }))
    }

    fn sheet<'a>(&'a self, table: &'a Bars<BigUint>, selection: &Selection) -> Sheet<'a> {
        let numbers = Numbers { table, column: "games", cell: |it| big(it), empty: 1u32.into() };
        numbers.sheet(self.about(), selection)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Count { position: Shape, table: bool, modulus: Option<u64> },
    Box { board: boxes::Board, wanted: Quantity },
    Poset { order: posets::Board, asked: Quantity },
}

/// What tells it from the other questions about the same board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Games { modulus: Option<u64> },
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        let (board, modulus) = match self {
            Stored::Count { position, table: true, modulus } => {
                return AnyQuestion::new(Count::new(position).modulo(modulus).every_bar());
            }
            Stored::Count { position, modulus, .. } => (position.into(), modulus),
            Stored::Box { board, wanted: Quantity::Games { modulus } } => {
                (Board::of_box(board), modulus)
            }
            Stored::Poset { order, asked: Quantity::Games { modulus } } => {
                (Board::of_poset(order), modulus)
            }
        };
        AnyQuestion::new(Count { board, modulus })
    }

    fn can_be_split(&self) -> bool {
        true
    }

    fn modulus(&mut self) -> Option<&mut Option<u64>> {
        let (Stored::Count { modulus, .. }
        | Stored::Box { wanted: Quantity::Games { modulus }, .. }
        | Stored::Poset { asked: Quantity::Games { modulus }, .. }) = self;
        Some(modulus)
    }

    fn table(&mut self) -> Option<&mut Shape> {
        let Stored::Count { position, table: true, .. } = self else { return None };
        Some(position)
    }
}
