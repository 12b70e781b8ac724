//! One walk over the positions, with a value for each, and what it costs.

use chomp_engine::plain::Recurrence;
use chomp_engine::{Kernel, Needs, Vectorised, Zeroed};
use chomp_lattice::poset::{Layout, Walk};
use fearless_simd::Simd;

/// The time that a step aims at.
const STEP_SECONDS: f64 = 0.02;

/// The needs of a pass whose values have this many words.
pub(super) fn needs(layout: &Layout, words: usize) -> Needs {
    let positions = layout.positions() as f64;
    let (chains, words) = (layout.chain_lengths().len() as f64, words as f64);
    let sums = 8.0 * words * layout.slots() as f64;
    let nanoseconds = 25.0 + 3.0 * chains + 0.4 * words * (chains + 1.0);
    Needs {
        positions,
        memory: sums + layout.bytes(),
        state: Some(sums + 8.0 * chains * layout.order().len() as f64),
        readings: 8.0 * (words + 1.0),
        seconds: 1e-5 + 1e-9 * (positions * nanoseconds + 0.3 * sums),
        ..Needs::default()
    }
}

pub(super) struct Pass<'a, R: Recurrence> {
    pub walk: Walk<'a>,
    pub recurrence: R,
    pub sums: Zeroed<R::Block>,
    /// The value of the last position that was visited.
    pub value: Vec<R::Block>,
    pub visited: u64,
    layout: &'a Layout,
    kernel: Kernel,
    /// The positions of one step.
    pub stride: u64,
}

impl<'a, R: Recurrence> Pass<'a, R> {
    pub fn new(layout: &'a Layout, recurrence: R, kernel: Kernel) -> Pass<'a, R> {
        let width = recurrence.width();
        let needs = needs(layout, width * size_of::<R::Block>() / 8);
        Pass {
            walk: Walk::new(layout),
            recurrence,
            sums: Zeroed::new(layout.slots().saturating_mul(width)),
            value: vec![bytemuck::Zeroable::zeroed(); width],
            visited: 0,
            layout,
            kernel,
            stride: (STEP_SECONDS * needs.positions / needs.seconds).max(1.0) as u64,
        }
    }

    /// Starts again. Every sum is written before it is read, so the old ones may stay.
    pub fn restart(&mut self, recurrence: R) {
        (self.walk, self.recurrence, self.visited) = (Walk::new(self.layout), recurrence, 0);
    }

    /// Shows `visit` the next positions and their values, until it returns false or a step's time
    /// is up. Returns whether the last of all, which is the whole poset, has been visited.
    pub fn step(&mut self, visit: impl FnMut(&Walk<'a>, &[R::Block]) -> bool) -> bool {
        self.kernel.run(Step { pass: self, visit })
    }

    pub fn done(&self) -> f64 {
        self.visited as f64 / self.layout.positions() as f64
    }
}

struct Step<'p, 'a, R: Recurrence, V> {
    pass: &'p mut Pass<'a, R>,
    visit: V,
}

impl<'a, R: Recurrence, V> Vectorised for Step<'_, 'a, R, V>
where
    V: FnMut(&Walk<'a>, &[R::Block]) -> bool,
{
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> bool {
        let Pass { walk, recurrence, sums, value, visited, stride, .. } = self.pass;
        let (sums, width) = (&mut sums[..], recurrence.width());
        let value = &mut value[..width];
        for _ in 0..*stride {
            if *visited == 0 {
                recurrence.empty(value);
            } else {
                for (block, value) in value.iter_mut().enumerate() {
                    let mut sum = bytemuck::Zeroable::zeroed();
                    for &slot in walk.reads() {
                        sum = recurrence.add(simd, sum, sums[slot as usize * width + block]);
                    }
                    *value = sum;
                }
                recurrence.finish(value);
            }
            for (from, to) in walk.writes() {
                let (from, to) = (from as usize * width, to as usize * width);
                for (block, &value) in value.iter().enumerate() {
                    sums[to + block] = recurrence.add(simd, sums[from + block], value);
                }
            }
            *visited += 1;
            let go_on = (self.visit)(walk, value);
            if !walk.advance() {
                return true;
            }
            if !go_on {
                break;
            }
        }
        false
    }
}
