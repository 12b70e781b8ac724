//! The sweeps that the questions of a list share, whatever the type of their answers.

use chomp_engine::{Kernel, Needs, Shortage};
use chomp_games::lookup::{self, GameCounts, GrundyValues, SharedPlan, TableError, WinningBites};
use chomp_games::{SweepQuestion, Tuning};
use serde::{Deserialize, Serialize};

use crate::error::exhausted;
use crate::runner::Watch;
use crate::{Board, Error, Result, Shape};

/// A question that the sweep of a larger diagram can answer.
pub struct Shareable<'q, A> {
    pub position: &'q Shape,
    pub quantity: Quantity,
    share: Box<Share<A>>,
    of_each: Box<OfEach<A>>,
}

/// What such a question asks for. Its JSON is a file format.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Games { modulus: Option<u64> },
    Grundy,
    WinningBites,
}

impl From<GameCounts> for Quantity {
    fn from(GameCounts { modulus }: GameCounts) -> Quantity {
        Quantity::Games { modulus }
    }
}

impl From<GrundyValues> for Quantity {
    fn from(_: GrundyValues) -> Quantity {
        Quantity::Grundy
    }
}

impl From<WinningBites> for Quantity {
    fn from(_: WinningBites) -> Quantity {
        Quantity::WinningBites
    }
}

/// The position of each question of a list, if it may share a sweep.
pub type PositionAt<'p> = dyn Fn(usize) -> Option<Shape> + 'p;
type Share<A> = dyn Fn(usize, &PositionAt<'_>, &Tuning) -> Vec<Group<A>>;
type OfEach<A> = dyn Fn(&[Shape]) -> Box<dyn SweepQuestion<Vec<A>>>;

/// Questions that share a sweep.
pub struct Group<A> {
    pub members: Vec<usize>,
    /// The table that answers them. Without one, the sweep is [`Shareable::of_each`].
    pub table: Option<SharedTable<A>>,
}

/// A table that is yet to be swept.
pub struct SharedTable<A> {
    pub needs: Needs,
    sweep: Box<SweepTable<A>>,
}

pub type LookUp<A> = Box<dyn Fn(&Shape) -> Option<A> + Send + Sync>;
type SweepTable<A> = dyn Fn(Kernel, &Watch<'_>) -> Result<LookUp<A>>;

impl<'q, A: 'static> Shareable<'q, A> {
    /// For a diagram that is not empty. `typed` makes an answer of what a table of `kind` holds.
    pub fn on<K: lookup::TableKind + Into<Quantity> + 'static>(
        board: &'q Board,
        kind: K,
        typed: fn(K::Value) -> A,
    ) -> Option<Shareable<'q, A>> {
        let Board::Diagram(position) = board else { return None };
        let table = move |plan: lookup::TablePlan<K>| SharedTable {
            needs: plan.needs(),
            sweep: Box::new(move |kernel, watch| sweep(&plan, typed, kernel, watch)),
        };
        let share = Box::new(move |len, positions: &PositionAt<'_>, tuning: &Tuning| {
            let group =
                |it: SharedPlan<K>| Group { members: it.members, table: it.table.map(table) };
            lookup::share(kind, len, positions, tuning).into_iter().map(group).collect()
        });
        let of_each = Box::new(move |positions: &[Shape]| {
            kind.of_each(positions).map(move |all| all.into_iter().map(typed).collect())
        });
        (!position.is_empty()).then(|| Shareable {
            position,
            quantity: kind.into(),
            share,
            of_each,
        })
    }

    /// The sweeps that are worth sharing, for a list of `len` questions like this one.
    pub fn share(&self, len: usize, positions: &PositionAt<'_>, tuning: &Tuning) -> Vec<Group<A>> {
        (self.share)(len, positions, tuning)
    }

    /// The one sweep that asks the same of each of these positions.
    pub fn of_each(&self, positions: &[Shape]) -> Box<dyn SweepQuestion<Vec<A>>> {
        (self.of_each)(positions)
    }

    pub fn map<B: 'static>(self, change: fn(A) -> B) -> Shareable<'q, B> {
        let Shareable { position, quantity, share, of_each } = self;
        let share = Box::new(move |len, positions: &PositionAt<'_>, tuning: &Tuning| {
            let group = |Group::<A> { members, table }| Group {
                members,
                table: table.map(|it| it.map(change)),
            };
            share(len, positions, tuning).into_iter().map(group).collect()
        });
        let of_each = Box::new(move |positions: &[Shape]| {
            of_each(positions).map(move |all| all.into_iter().map(change).collect())
        });
        Shareable { position, quantity, share, of_each }
    }
}

impl<A: 'static> SharedTable<A> {
    pub fn sweep(&self, kernel: Kernel, watch: &Watch<'_>) -> Result<LookUp<A>> {
        (self.sweep)(kernel, watch)
    }

    fn map<B: 'static>(self, change: fn(A) -> B) -> SharedTable<B> {
        let SharedTable { needs, sweep } = self;
        let sweep = move |kernel, watch: &Watch<'_>| -> Result<LookUp<B>> {
            let get = sweep(kernel, watch)?;
            Ok(Box::new(move |position| get(position).map(change)))
        };
        SharedTable { needs, sweep: Box::new(sweep) }
    }
}

/// Sweeps a table on this thread.
pub fn sweep<K: lookup::TableKind + 'static, A: 'static>(
    plan: &lookup::TablePlan<K>,
    typed: fn(K::Value) -> A,
    kernel: Kernel,
    watch: &Watch<'_>,
) -> Result<LookUp<A>> {
    let swept = Shortage::catch(|| plan.sweep(kernel, &mut |done| watch.advance(done)));
    let table = swept.map_err(exhausted)?.map_err(|why| unswept(why, watch))?;
    Ok(Box::new(move |position| table.get(position).map(typed)))
}

/// The error of a sweep that gave no table.
pub fn unswept(why: TableError, watch: &Watch<'_>) -> Error {
    if why == TableError::Cancelled { watch.stopped() } else { Error::failed(why) }
}
