//! The tables that the questions of a list share, whatever the type of their answers.

use chomp_engine::{Kernel, Needs, Shortage};
use chomp_games::Tuning;
use chomp_games::lookup::{self, SharedPlan, TableError};

use crate::error::exhausted;
use crate::runner::Watch;
use crate::{Board, Error, Result, Shape};

/// A question that a table of every position can answer.
pub struct Shareable<'q, A> {
    pub position: &'q Shape,
    tables: Box<ChooseTables<A>>,
}

/// The position of each question of a list, if a table may answer it.
pub type PositionAt<'p> = dyn Fn(usize) -> Option<Shape> + 'p;
type ChooseTables<A> = dyn Fn(usize, &PositionAt<'_>, &Tuning) -> Vec<SharedTable<A>>;

/// A table that is yet to be swept.
pub struct SharedTable<A> {
    pub needs: Needs,
    /// The questions that it answers.
    pub members: Vec<usize>,
    sweep: Box<SweepTable<A>>,
}

pub type LookUp<A> = Box<dyn Fn(&Shape) -> Option<A> + Send + Sync>;
type SweepTable<A> = dyn Fn(Kernel, &Watch<'_>) -> Result<LookUp<A>>;

impl<'q, A: 'static> Shareable<'q, A> {
    /// For a diagram that is not empty. `typed` makes an answer of what a table of `kind` holds.
    pub fn on<K: lookup::TableKind + 'static>(
        board: &'q Board,
        kind: K,
        typed: fn(K::Value) -> A,
    ) -> Option<Shareable<'q, A>> {
        let Board::Diagram(position) = board else { return None };
        let table = move |SharedPlan { plan, members }: SharedPlan<K>| SharedTable {
            needs: plan.needs(),
            members,
            sweep: Box::new(move |kernel, watch| sweep(&plan, typed, kernel, watch)),
        };
        let tables = move |len, positions: &PositionAt<'_>, tuning: &Tuning| {
            lookup::share(kind, len, positions, tuning).into_iter().map(table).collect()
        };
        (!position.is_empty()).then(|| Shareable { position, tables: Box::new(tables) })
    }

    /// The tables that are worth their sweeps, for a list of `len` questions like this one.
    pub fn tables(
        &self,
        len: usize,
        positions: &PositionAt<'_>,
        tuning: &Tuning,
    ) -> Vec<SharedTable<A>> {
        (self.tables)(len, positions, tuning)
    }

    pub fn map<B: 'static>(self, change: fn(A) -> B) -> Shareable<'q, B> {
        let Shareable { position, tables } = self;
        let tables = move |len, positions: &PositionAt<'_>, tuning: &Tuning| {
            tables(len, positions, tuning).into_iter().map(|table| table.map(change)).collect()
        };
        Shareable { position, tables: Box::new(tables) }
    }
}

impl<A: 'static> SharedTable<A> {
    pub fn sweep(&self, kernel: Kernel, watch: &Watch<'_>) -> Result<LookUp<A>> {
        (self.sweep)(kernel, watch)
    }

    fn map<B: 'static>(self, change: fn(A) -> B) -> SharedTable<B> {
        let SharedTable { needs, members, sweep } = self;
        let sweep = move |kernel, watch: &Watch<'_>| -> Result<LookUp<B>> {
            let get = sweep(kernel, watch)?;
            Ok(Box::new(move |position| get(position).map(change)))
        };
        SharedTable { needs, members, sweep: Box::new(sweep) }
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
