//! Every question about a poset starts here, and goes the cheapest way that gives its answer.
//!
//! A poset that is a diagram or a box goes to that engine. One that falls into parts above its
//! poison may be answered from the parts. Any other is swept whole. The recipe says which it was.

mod blocks;
mod by_length;
mod by_xor;
mod disguise;
#[cfg(test)]
mod tests;

use std::mem::discriminant;
use std::sync::{Arc, LazyLock};

use chomp_engine::Kernel;
use chomp_lattice::Position;
use chomp_lattice::poset::Parts;
use num_bigint::BigUint;

pub use self::disguise::Disguise;
use crate::boxes::{self, BoxQuestion};
use crate::by_bites::ByBites;
use crate::count::Count;
use crate::grundy::Grundy;
use crate::posets::{Board, NamedPoset, PosetQuestion};
use crate::positions::CountPositions;
use crate::recipe::TRIVIAL_SECONDS;
use crate::solve::Solve;
use crate::{Element, Recipe, Refusal, Simplified, Solver, SweepQuestion, Tuning};

type Way<A> = Box<dyn SweepQuestion<A>>;
type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// The ways to an answer other than a sweep of the whole poset.
struct Shortcuts<A> {
    on_grid: Option<Way<A>>,
    /// The sweep of a box has limits and costs that go by the whole box, so it may not be the best.
    is_eaten_box: bool,
    by_parts: Lazy<Option<Result<Way<A>, Refusal>>>,
}

/// A question about a poset.
pub struct Simplest<A> {
    whole: PosetQuestion<A>,
    shortcuts: Lazy<Result<Shortcuts<A>, Refusal>>,
    /// A block stays whole, even one that was too deeply nested to be split.
    is_block: bool,
}

/// The games, or their residue.
pub fn games(board: Board, modulus: Option<u64>) -> Simplest<BigUint> {
    let on_grid = move |it: Disguise| -> Option<Way<_>> {
        Some(match it.position().clone() {
            Position::Diagram(shape) => Box::new(Count::of(shape, modulus)),
            Position::Box(_) if it.is_eaten_box() => return None,
            Position::Box(sides) => {
                Box::new(BoxQuestion::games(boxes::Board::Sides(sides), modulus))
            }
        })
    };
    let by_parts = move |named: Arc<NamedPoset>, parts| {
        let total = move |games: Vec<BigUint>| residue(games.into_iter().sum(), modulus);
        Some(by_length::by_bites(&named, parts).map(|question| question.map(total)))
    };
    Simplest::new(PosetQuestion::games(board.clone(), modulus), board, on_grid, by_parts)
}

/// The games of 0, 1, 2, … bites.
pub fn by_bites(board: Board) -> Simplest<Vec<BigUint>> {
    let on_grid = |it: Disguise| Some(Box::new(ByBites { position: it.diagram()?.clone() }) as _);
    let by_parts = |named: Arc<NamedPoset>, parts| Some(by_length::by_bites(&named, parts));
    Simplest::new(PosetQuestion::by_bites(board.clone()), board, on_grid, by_parts)
}

pub fn grundy(board: Board) -> Simplest<u32> {
    let on_grid = |it: Disguise| -> Option<Way<_>> {
        Some(match it.position().clone() {
            Position::Diagram(shape) => Box::new(Grundy::of(shape)),
            Position::Box(sides) => {
                Box::new(BoxQuestion::grundy(boxes::Board::Sides(sides)).after(it.bitten()))
            }
        })
    };
    let by_parts = |_, parts| Some(Ok(by_xor::grundy(parts)));
    Simplest::new(PosetQuestion::grundy(board.clone()), board, on_grid, by_parts)
}

pub fn winning_bites(board: Board) -> Simplest<Vec<Element>> {
    let on_grid = |it: Disguise| {
        Some(match it.position().clone() {
            Position::Diagram(shape) => Solve::of(shape).map(move |bites| it.names_of(bites)),
            Position::Box(sides) => BoxQuestion::winning_bites(boxes::Board::Sides(sides))
                .after(it.bitten())
                .map(move |cells| it.names_of(cells)),
        })
    };
    let by_parts = |named: Arc<NamedPoset>, parts| {
        Some(Ok(by_xor::grundy_of_every_bite(parts).map(move |values| {
            named.names(values.into_iter().filter(|it| it.1 == 0).map(|(bite, _)| bite))
        })))
    };
    Simplest::new(PosetQuestion::winning_bites(board.clone()), board, on_grid, by_parts)
}

/// The Grundy value that each bite leaves, but for the poison's.
pub fn grundy_of_every_bite(board: Board) -> Simplest<Vec<(Element, u32)>> {
    let on_grid = |it: Disguise| {
        Some(match it.position().clone() {
            Position::Diagram(shape) => Grundy::of_every_bite(shape.clone())
                .map(move |values| it.with_names(shape.bites().skip(1).zip(values))),
            Position::Box(sides) => BoxQuestion::grundy_of_every_bite(boxes::Board::Sides(sides))
                .after(it.bitten())
                .map(move |values| it.with_names(values)),
        })
    };
    let by_parts = |named: Arc<NamedPoset>, parts| {
        Some(Ok(by_xor::grundy_of_every_bite(parts).map(move |values| named.with_names(values))))
    };
    Simplest::new(PosetQuestion::grundy_of_every_bite(board.clone()), board, on_grid, by_parts)
}

/// The games that each bite with a name leaves.
pub fn games_of_every_bite(
    board: Board,
    modulus: Option<u64>,
) -> Simplest<Vec<(Element, BigUint)>> {
    let on_grid = move |it: Disguise| {
        Some(match it.position().clone() {
            Position::Diagram(shape) => Count::of_every_bite(shape.clone(), modulus)
                .map(move |games| it.with_names(shape.bites().zip(games))),
            Position::Box(_) if it.is_eaten_box() => return None,
            Position::Box(sides) => {
                BoxQuestion::games_of_every_bite(boxes::Board::Sides(sides), modulus)
                    .map(move |games| it.with_names(games))
            }
        })
    };
    let by_parts = move |named: Arc<NamedPoset>, parts| {
        let question = by_length::games_of_every_bite(&named, parts)?;
        let name = move |games: Vec<(u32, BigUint)>| {
            named.with_names(games.into_iter().map(|(bite, games)| (bite, residue(games, modulus))))
        };
        Some(question.map(|question| question.map(name)))
    };
    let whole = PosetQuestion::games_of_every_bite(board.clone(), modulus);
    Simplest::new(whole, board, on_grid, by_parts)
}

/// How many non-empty positions have this value.
pub fn positions(board: Board, grundy: u32) -> Simplest<u64> {
    let on_grid =
        move |it: Disguise| Some(Box::new(CountPositions::of(it.diagram()?.clone(), grundy)) as _);
    Simplest::new(PosetQuestion::positions(board.clone(), grundy), board, on_grid, |_, _| None)
}

fn residue(games: BigUint, modulus: Option<u64>) -> BigUint {
    modulus.into_iter().fold(games, |games, modulus| games % modulus)
}

impl<A: 'static> Simplest<A> {
    fn new(
        whole: PosetQuestion<A>,
        board: Board,
        on_grid: impl FnOnce(Disguise) -> Option<Way<A>> + Send + 'static,
        by_parts: impl FnOnce(Arc<NamedPoset>, Parts) -> Option<Result<Way<A>, Refusal>>
        + Send
        + 'static,
    ) -> Simplest<A> {
        let find = move || {
            let named = Arc::new(board.named()?);
            let disguise = Disguise::of(named.clone());
            let is_eaten_box = disguise.as_ref().is_some_and(Disguise::is_eaten_box);
            let on_grid = disguise.and_then(on_grid);
            let split = move || Parts::of(named.order()).and_then(|parts| by_parts(named, parts));
            Ok(Shortcuts { on_grid, is_eaten_box, by_parts: LazyLock::new(Box::new(split)) })
        };
        Simplest { whole, shortcuts: LazyLock::new(Box::new(find)), is_block: false }
    }

    /// The question by that way, if there is one.
    fn way(&self, way: &Simplified) -> Result<Option<&dyn SweepQuestion<A>>, Refusal> {
        let shortcuts = || self.shortcuts.as_ref().map_err(Refusal::clone);
        match way {
            Simplified::No => Ok(Some(&self.whole)),
            Simplified::Grid => Ok(shortcuts()?.on_grid.as_deref()),
            Simplified::Parts(_) if self.is_block => Ok(None),
            Simplified::Parts(_) => {
                let by_parts = shortcuts()?.by_parts.as_ref();
                by_parts.map(|it| it.as_deref().map_err(Refusal::clone)).transpose()
            }
        }
    }

    /// The memory that a recipe takes beyond what is allowed, and its seconds.
    fn cost(&self, recipe: &Recipe, tuning: &Tuning) -> Result<(f64, f64), Refusal> {
        let job = self.solver(recipe, Kernel::best())?;
        let cost = tuning.cluster().lay_out(&|crew| job.needs(crew), job.planned_passes());
        let same_way =
            |first: &Recipe| discriminant(&first.simplified) == discriminant(&recipe.simplified);
        Ok((tuning.excess_memory(cost.memory), tuning.weighed_seconds(cost.seconds, same_way)))
    }
}

impl<A: 'static> SweepQuestion<A> for Simplest<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let weighed = |recipe: Recipe| Ok((self.cost(&recipe, tuning)?, recipe));
        let whole = || {
            let Some(on_grid) = self.way(&Simplified::Grid)? else {
                return self.whole.choose(tuning);
            };
            let on_grid =
                on_grid.choose(tuning).map(|it| Recipe { simplified: Simplified::Grid, ..it });
            if !self.shortcuts.as_ref().is_ok_and(|it| it.is_eaten_box) {
                return on_grid;
            }
            match (on_grid.and_then(weighed), self.whole.choose(tuning).and_then(weighed)) {
                (Ok(on_grid), Ok(whole)) if whole.0 < on_grid.0 => Ok(whole.1),
                (on_grid, whole) => on_grid.or(whole).map(|(_, recipe)| recipe),
            }
        };
        let Some(by_parts) = self.way(&Simplified::Parts(Vec::new())).transpose() else {
            return whole();
        };
        match by_parts.and_then(|it| it.choose(tuning)).and_then(weighed) {
            Ok((cost, recipe)) if cost < (0.0, TRIVIAL_SECONDS) => Ok(recipe),
            Ok((cost, recipe)) => {
                let cheaper = whole().and_then(weighed).ok().filter(|other| other.0 < cost);
                Ok(cheaper.map_or(recipe, |(_, other)| other))
            }
            Err(refusal) => whole().map_err(|_| refusal),
        }
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        let unfit =
            || Refusal::Invalid("this poset cannot be simplified as its recipe says".into());
        self.way(&recipe.simplified)?.ok_or_else(unfit)?.solver(recipe, kernel)
    }
}
