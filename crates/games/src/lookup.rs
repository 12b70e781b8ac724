//! Tables that are swept once, and then answer for any position inside their bound.
//!
//! The plain sweep meets the positions in the order of their numbers, so a table is an array.
//! A position and its mirror image have the same games and value, and mirrored winning bites, so
//! the bound is swept whichever way up is quicker.
//!
//! ```
//! use chomp_engine::Kernel;
//! use chomp_games::lookup::{GrundyValues, TablePlan};
//! use chomp_lattice::Shape;
//!
//! let plan = TablePlan::new(&Shape::bar(10, 11), GrundyValues).unwrap();
//! let table = plan.sweep(Kernel::best(), &mut |_done| true).unwrap();
//! assert_eq!(table.get(&Shape::bar(10, 11)), Some(68));
//! assert_eq!(table.get(&Shape::bar(11, 11)), None);
//! ```

mod counts;
mod sharing;
#[cfg(test)]
mod tests;
mod values;

use chomp_engine::plain::{Numbering, Recurrence, Walk, walk_needs};
use chomp_engine::{Bytes, Kernel, Needs};
use chomp_lattice::Shape;

use crate::{Refusal, SweepQuestion, route};
pub use counts::GameCounts;
pub use sharing::{SharedPlan, share};
pub use values::{GrundyValues, WinningBites};

/// About the time between two reports of progress.
const STEP_SECONDS: f64 = 0.03;

/// What a table answers.
pub trait TableKind: Copy + Send + Sync {
    /// The answer for one position.
    type Value: Send + 'static;

    /// What the sweep keeps of all the positions.
    type Kept: Send + Sync;

    /// The size of a position's value, inside this bound or its mirror image.
    fn width(self, bound: &Shape) -> ValueSize;

    /// Sweeps, and checks what it found against known results.
    fn fill(self, sweep: TableSweep<'_>) -> Result<Self::Kept, TableError>;

    /// The answer for a position inside the numbering's bound, if it has one.
    fn read(kept: &Self::Kept, numbering: &Numbering, position: &Shape) -> Option<Self::Value>;

    /// The answer for the mirror image.
    fn mirrored(value: Self::Value) -> Self::Value {
        value
    }

    /// The sweep that keeps no table, and reads just these positions. None of them is empty.
    fn of_each(self, positions: &[Shape]) -> Box<dyn SweepQuestion<Vec<Self::Value>>>;

    /// How many readings that takes for one of them.
    fn readings(_position: &Shape) -> f64 {
        1.0
    }
}

/// The size of one position's value.
#[derive(Clone, Copy, Debug)]
pub struct ValueSize {
    /// The words of 64 bits that the sweep adds up.
    swept_words: u64,
    /// The bits that the table keeps.
    kept_bits: u64,
}

/// Why a sweep gave no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error("the sweep was cancelled")]
    Cancelled,
    /// The memory was not to be had, or a check did not hold.
    #[error("{0}")]
    Failed(String),
}

/// A table that is yet to be swept. It has allocated next to nothing.
#[derive(Clone, Debug)]
pub struct TablePlan<K> {
    kind: K,
    /// The bound, or its mirror image.
    swept: Shape,
    width: ValueSize,
    needs: Needs,
}

impl<K: TableKind> TablePlan<K> {
    /// Refuses a bound with too many positions to number. The caller checks the memory.
    pub fn new(bound: &Shape, kind: K) -> Result<TablePlan<K>, Refusal> {
        if let Some(plan) = TablePlan::if_numbered(bound, kind) {
            return Ok(plan);
        }
        route::refuse_if_hopeless(bound)?;
        Err(Refusal::PastLimit(format!(
            "it has {:.1e} positions, and a table holds at most {:.1e}; choose a smaller bound",
            bound.positions(),
            Numbering::MOST as f64
        )))
    }

    fn if_numbered(bound: &Shape, kind: K) -> Option<TablePlan<K>> {
        let bound = route::swept(bound);
        Numbering::new(&bound)?;
        let width = kind.width(&bound);
        let plan = |swept: Shape| {
            let mut needs = walk_needs(&swept, width.swept_words);
            let kept_bytes = needs.positions * width.kept_bits as f64 / 8.0;
            needs.memory += kept_bytes;
            needs.seconds += 2e-9 * needs.positions + 1e-9 * kept_bytes;
            TablePlan { kind, swept, width, needs: Needs { state: None, ..needs } }
        };
        let plans = [plan(bound.conjugate()), plan(bound)];
        plans.into_iter().min_by(|a, b| a.needs.seconds.total_cmp(&b.needs.seconds))
    }

    /// The time of the sweep, which takes one thread, and its peak memory with the table.
    pub fn needs(&self) -> Needs {
        self.needs
    }

    /// The bytes of the finished table.
    pub fn kept_bytes(&self) -> f64 {
        self.needs.positions * self.width.kept_bits as f64 / 8.0
    }

    /// Makes the table. `go_on` is told the share done many times a second, and cancels with `false`.
    pub fn sweep(
        &self,
        kernel: Kernel,
        go_on: &mut dyn FnMut(f64) -> bool,
    ) -> Result<Lookup<K>, TableError> {
        let TablePlan { kind, ref swept, width, needs } = *self;
        let numbering = Numbering::new(swept).expect("a planned shape is numbered");
        let stride = ((STEP_SECONDS * needs.positions / needs.seconds) as u64).max(1);
        let sweep =
            TableSweep { shape: swept, numbering: &numbering, width, stride, kernel, go_on };
        Ok(Lookup { kept: kind.fill(sweep)?, swept: swept.clone(), numbering })
    }
}

/// One sweep of a planned shape.
pub struct TableSweep<'a> {
    shape: &'a Shape,
    numbering: &'a Numbering,
    width: ValueSize,
    /// The positions between two reports of progress.
    stride: u64,
    kernel: Kernel,
    go_on: &'a mut dyn FnMut(f64) -> bool,
}

impl TableSweep<'_> {
    /// An empty vector with room for all that the table keeps.
    fn room<T>(&self) -> Result<Vec<T>, TableError> {
        let bits = u128::from(self.numbering.total(0)) * u128::from(self.width.kept_bits);
        let items = usize::try_from(bits.div_ceil(8 * size_of::<T>() as u128));
        let mut room = Vec::new();
        room.try_reserve_exact(items.unwrap_or(usize::MAX)).map(|()| room).map_err(|_| {
            let bytes = Bytes(bits as f64 / 8.0);
            TableError::Failed(format!(
                "the system would not give the {bytes} that the table needs"
            ))
        })
    }

    /// Shows `keep` the value of every position in the order of their numbers, the empty one first.
    fn walk<R: Recurrence>(
        &mut self,
        recurrence: R,
        mut keep: impl FnMut(&[R::Block]),
    ) -> Result<(), TableError> {
        let mut walk = Walk::new(self.numbering.clone(), recurrence, self.kernel);
        keep(walk.value());
        while walk.number() < walk.last() {
            if !(self.go_on)(walk.number() as f64 / walk.last() as f64) {
                return Err(TableError::Cancelled);
            }
            walk.advance(walk.number().saturating_add(self.stride), |_, value| keep(value));
        }
        Ok(())
    }
}

/// The answers of one kind for every position inside a bound.
pub struct Lookup<K: TableKind> {
    swept: Shape,
    numbering: Numbering,
    kept: K::Kept,
}

impl<K: TableKind> Lookup<K> {
    /// The answer for a position that fits inside the bound, as it stands or mirrored. The empty
    /// position has one game, and neither a Grundy value nor bites.
    pub fn get(&self, position: &Shape) -> Option<K::Value> {
        let read = |position: &Shape| K::read(&self.kept, &self.numbering, position);
        if self.swept.contains(position) {
            return read(position);
        }
        let mirrored = Some(position.conjugate()).filter(|shape| self.swept.contains(shape))?;
        read(&mirrored).map(K::mirrored)
    }
}
