//! The sieve: the P-positions of long shapes, at a cost that follows their number.
//!
//! A position is lost when no bite reaches a lost one. Each row keeps a bitset of the tails below
//! it that a bite in that row wins, and the first tail outside their union is a P-position. An m×n
//! bar keeps C(m+n−1, m−1) bits, reads its C(m+n, m) positions 512 at a time, once for each upper
//! row, and otherwise works only on the planes of two rows that hold a P-position.

pub mod bits;
mod descent;
mod found;
mod plane;
mod slabs;
mod sweep;

use std::time::Duration;

use chomp_lattice::Shape;

use crate::plain::{Numbering, Tally};
use crate::{Crew, Job, Kernel, Needs, Sweep};
use descent::Descent;
pub use found::Found;
use slabs::Slabs;

/// Adds what the caller wants to know about some P-positions to a tally. They come in any order, on
/// any thread.
pub type Collector = Box<dyn Fn(&Found<'_>, &mut Tally) + Send + Sync>;

/// How finely the work is divided.
#[derive(Clone, Copy)]
struct Pace {
    /// The least size of a slab. Saves depend on it.
    slab_bits: u64,
    /// The words that a descent reads before it checks the time again.
    effort: u64,
    step: Duration,
}

const PACE: Pace = Pace { slab_bits: 1 << 20, effort: 1 << 17, step: Duration::from_millis(50) };

/// The sieve of one shape. It has a single pass, whose readings are the [`Tally::pairs`] that its
/// collector makes.
pub struct Sieve {
    shape: Shape,
    collect: Collector,
    keys: f64,
    kernel: Kernel,
    pace: Pace,
}

impl Sieve {
    /// The job for a shape that is not empty, and a collector that uses about this many keys. It
    /// allocates nothing until it is swept.
    pub fn new(shape: Shape, collect: Collector, keys: f64, kernel: Kernel) -> Sieve {
        Sieve { shape, collect, keys, kernel, pace: PACE }
    }

    /// The cost of sieving `shape`, with a tally of this many keys.
    pub fn needs_for(shape: &Shape, keys: f64, crew: Crew) -> Needs {
        let Some(numbering) = Numbering::new(shape) else {
            let positions = Numbering::too_many(shape);
            return Needs { positions, memory: positions, seconds: positions, ..Needs::default() };
        };
        let descents = descents(&numbering, crew.threads, PACE.slab_bits);
        let [positions, lines, planes] = [0, 1, 2].map(|row| numbering.total(row) as f64);
        let rows = shape.rows().partition_point(|&length| length >= 2) as f64;
        let (height, width) = (f64::from(shape.height()), f64::from(shape.width()));
        // Near the square, fewer lines hold a P-position.
        let line = (0.4 + 2.0 * width / height).clamp(2.4, 4.8);
        let nanoseconds = line * lines + 0.0045 * rows.max(4.0) * positions + 300.0 * width;
        let threads = crew.threads.min(descents) as f64;
        let descent = descent::bytes(&numbering) + 0.05 * planes;
        let readings = 16.0 * keys;
        Needs {
            positions,
            memory: lines / 8.0 + descents as f64 * descent + numbering.bytes() + 3.0 * readings,
            state: Some((lines + descents as f64 * planes) / 8.0 + readings + 4096.0),
            readings,
            seconds: 1e-5 * (3.0 + rows) + 1e-9 * nanoseconds / threads.powf(0.9),
            shares_layers: false,
            threaded: true,
            ..Needs::default()
        }
    }
}

/// How many descents run side by side. There is one more than there are threads, so that a thread
/// whose descent is blocked can take another. The last two slabs of each descent must wait for the
/// descent before it, which limits the speed-up.
fn descents(numbering: &Numbering, threads: usize, slab_bits: u64) -> usize {
    let slabs = numbering.total(1) / numbering.total(2).max(slab_bits);
    if threads == 1 || slabs < 2 { 1 } else { (threads + 1).min(2 + slabs as usize / 2) }
}

impl Job for Sieve {
    fn needs(&self, crew: Crew) -> Needs {
        Sieve::needs_for(&self.shape, self.keys, crew)
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        Box::new(sweep::SieveSweep::new(self, threads))
    }
}

/// Shows `visit` the rows of every P-position inside a bound that is not empty, in lexicographic
/// order and on this thread, until it fails.
pub fn each_p_position<E>(
    shape: &Shape,
    kernel: Kernel,
    mut visit: impl FnMut(&[u32]) -> Result<(), E>,
) -> Result<(), E> {
    let numbering = &Numbering::new(shape).expect("a shape that was planned for");
    let slabs = Slabs::new(numbering, PACE.slab_bits);
    let mut descent = Descent::new(numbering);
    for top in 1..=numbering.longest(0) {
        descent.start(top, [0, 0]);
        let mut slab = 0;
        while slab <= slabs.holding(top) {
            let mut outcome = Ok(());
            let left =
                descent.run((numbering, kernel), &mut slabs.get(slab), PACE.effort, &mut |found| {
                    found.each(|rows| {
                        if outcome.is_ok() {
                            outcome = visit(rows);
                        }
                    });
                });
            outcome?;
            slab += usize::from(left);
        }
        slabs.extend(numbering, top);
    }
    Ok(())
}

#[cfg(test)]
mod tests;
