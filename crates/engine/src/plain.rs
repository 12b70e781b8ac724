//! The plain sweep: every position in lexicographic order, with moduli or Grundy bits in the lanes.
//!
//! X(s) = finish(⊕ᵢ Gᵢ(s)), with Gᵢ a running sum of the bites in row i. An m×n bar takes
//! 2m·C(m+n, m) additions and keeps about C(m+n−1, m−1) values, so it suits long, thin shapes.

mod by_value;
mod numbering;
mod reader;
mod recurrence;
mod tally;
mod walk;
mod words;

use chomp_lattice::Shape;

use crate::{Crew, Job, Kernel, Needs, Sweep, SweepSpec, Values};
pub use by_value::{ValueTally, each_value};
pub use numbering::Numbering;
pub use reader::TargetSweep;
pub use recurrence::{Games, OneHot, Readable, Recurrence};
pub use tally::Tally;
pub use walk::Walk;
pub(crate) use words::Words;
pub use words::{load_words, save_words};

/// The rings that one pass counts in.
pub const RINGS_PER_PASS: usize = 8;

/// The time that a step aims at.
pub const STEP_SECONDS: f64 = 0.03;

/// About the size of the last-level cache.
const CACHE_BYTES: f64 = 3e7;

/// The plain sweep of a spec.
pub struct Plain {
    spec: SweepSpec,
    /// Whether every non-empty position is a target, though the spec lists none.
    reads_all: bool,
    kernel: Kernel,
    step_seconds: f64,
}

impl Plain {
    /// The job; it allocates nothing until it is swept.
    pub fn new(spec: SweepSpec, kernel: Kernel) -> Plain {
        Plain { spec, reads_all: false, kernel, step_seconds: STEP_SECONDS }
    }

    /// The job whose targets are all the non-empty positions inside a shape, in lexicographic order.
    pub fn everywhere(shape: Shape, values: Values, kernel: Kernel) -> Plain {
        let spec = SweepSpec { shape, targets: Vec::new(), values };
        Plain { reads_all: true, ..Plain::new(spec, kernel) }
    }

    fn reader<'a, R: Readable>(
        &self,
        passes: impl Fn(usize) -> Option<(R, usize)> + Send + 'a,
    ) -> TargetSweep<'a, R> {
        let stride = stride(self.needs(Crew::lone(1)), self.step_seconds);
        let targets = (!self.reads_all).then_some(&self.spec.targets[..]);
        TargetSweep::new((&self.spec.shape, targets), passes, stride, self.kernel)
    }

    /// The reader of a single pass that tells this many Grundy values.
    fn one_hot_reader<const N: usize>(&self, values: u64) -> TargetSweep<'_, OneHot<N>>
    where
        [u64; N]: bytemuck::Pod,
    {
        let reader = self.reader(move |pass| (pass == 0).then(|| (OneHot::below(values), 1)));
        reader.reporting(match self.spec.values {
            Values::Losing => |all| (0..).zip(all).filter(|(_, g)| **g == 0).map(|p| p.0).collect(),
            // Only the empty position has no value here.
            _ => |all| all.iter().map(|&g| if g == recurrence::NO_VALUE { 0 } else { g }).collect(),
        })
    }

    /// The cost of one pass that reads this many targets.
    pub fn needs_for(shape: &Shape, values: &Values, targets: f64, _crew: Crew) -> Needs {
        let (words, readings) = match values {
            Values::Games(rings) => (RINGS_PER_PASS as u64, rings.len().min(RINGS_PER_PASS)),
            Values::Losing => (1, 1),
            Values::Grundy => (one_hot_words(shape.area()), 1),
        };
        let mut needs = walk_needs(shape, words);
        if matches!(values, Values::Games(rings) if rings.iter().any(|ring| ring.weight != 1)) {
            needs.seconds += 15e-9 * needs.positions;
        }
        needs.readings = 8.0 * targets * readings as f64;
        needs.memory += 2.0 * needs.readings + 16.0 * targets;
        needs.state = needs.state.map(|state| state + needs.readings);
        needs
    }
}

/// The words of a one-hot value below `values`: one, or whole blocks of four.
fn one_hot_words(values: u64) -> u64 {
    if values <= 64 { 1 } else { values.div_ceil(256) * 4 }
}

/// The cost of a [`Walk`] inside `shape` with values of this many words.
pub fn walk_needs(shape: &Shape, words: u64) -> Needs {
    let (positions, cells, tables) = match Numbering::new(shape) {
        Some(numbering) => {
            (numbering.total(0) as f64, walk::cells(&numbering) as f64, numbering.bytes())
        }
        None => (Numbering::too_many(shape), Numbering::too_many(shape), 0.0),
    };
    let upper = &shape.rows()[..shape.rows().len().saturating_sub(1)];
    // About how many arrays a typical position reads, and what share of positions start a line.
    let arrays: f64 = upper.iter().map(|&length| 1.0 - 2.0 / (f64::from(length) + 1.0)).sum();
    let height = f64::from(shape.height());
    let lines = height / (height + f64::from(shape.row(upper.len())));
    let state = 8.0 * words as f64 * cells;
    let word = 0.25 + 0.3 * arrays + if state > CACHE_BYTES { 0.4 } else { 0.0 };
    let blocks = if words > 4 && words != RINGS_PER_PASS as u64 { 18.0 } else { 0.0 };
    let nanoseconds = 1.2 + blocks + word * words as f64 + lines * (12.0 + 5.0 * arrays);
    Needs {
        positions,
        memory: state + tables + 20.0 * height,
        state: Some(state),
        seconds: 1e-5 + 1e-9 * (positions * nanoseconds + 0.5 * state),
        ..Needs::default()
    }
}

/// The positions that take about this long.
pub fn stride(needs: Needs, seconds: f64) -> u64 {
    ((seconds * needs.positions / needs.seconds) as u64).max(1)
}

impl Job for Plain {
    fn needs(&self, crew: Crew) -> Needs {
        let SweepSpec { shape, targets, values } = &self.spec;
        let targets = if self.reads_all { shape.positions() } else { targets.len() as f64 };
        Plain::needs_for(shape, values, targets, crew)
    }

    fn sweep(&self, _threads: usize) -> Box<dyn Sweep + '_> {
        let area = self.spec.shape.area();
        match &self.spec.values {
            Values::Games(rings) => Box::new(self.reader(|pass| {
                let rings = rings.chunks(RINGS_PER_PASS).nth(pass)?;
                Some((Games::new(rings), rings.len()))
            })),
            Values::Losing => Box::new(self.one_hot_reader::<1>(1)),
            Values::Grundy if area <= 64 => Box::new(self.one_hot_reader::<1>(area)),
            Values::Grundy => Box::new(self.one_hot_reader::<4>(area)),
        }
    }
}

#[cfg(test)]
pub(crate) mod tests;
