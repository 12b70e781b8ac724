//! One strip of a group: 512 bytes of each of its rows.
//!
//! 1. Add up each arm's running sums, with vectors along the legs.
//! 2. Sweep the legs in order, with one arm in each lane. That gives the values.
//! 3. Update the arms' running sums for the next layer.
//!
//! Grundy's window, the readings and the mirror are steps between these.

use std::ops::Range;

use super::arms::ArmStrips;
use super::legs::{ArmTiles, LegSweep};
use super::mirror::Reflection;
use super::pool::{Abreast, Row};
use super::readings::Probes;
use super::simd::algebra::Algebra;
use super::simd::line::Lookahead;
use super::simd::tiles::Tiles;
use super::simd::vectors::Vectors;
use super::window;
use super::wiring::Wiring;

/// What a group carries from one strip to the next.
pub struct StripSweep<'a, A: Algebra, V> {
    pub wiring: &'a Wiring,
    /// The arms' running sums.
    pub rows: Abreast<'a>,
    /// The buffers of [`ArmTiles`], and whether the cores are wanted.
    pub values: Tiles<'a, A>,
    pub rims: Option<Tiles<'a, A>>,
    pub cores: Tiles<'a, A>,
    pub passes_cores: bool,
    pub legs: LegSweep<'a, A, V>,
    pub has_the_empty_position: bool,
    /// With symmetry, the next layer has no use for the sums at the legs before this one.
    pub first_leg_passed_on: usize,
    pub settled: Option<&'a mut Row>,
    pub probes: Probes<'a>,
    pub reflection: Option<Reflection>,
}

impl<A: Algebra, V: Vectors> StripSweep<'_, A, V> {
    /// Computes the next strip, which has these legs. The strip after it is fetched meanwhile.
    #[inline(always)]
    pub fn sweep(&mut self, legs: Range<usize>) {
        let (algebra, vectors, wiring) = (self.legs.algebra, self.legs.vectors, self.wiring);
        self.rows.advance();
        let mut ahead = Lookahead(&self.rows.next);
        let mut arms = ArmStrips { algebra, vectors, wiring, strips: &mut self.rows.current };

        arms.add_up(self.values.reborrow(), self.rims.as_mut().map(Tiles::reborrow), &mut ahead);
        if self.has_the_empty_position && legs.start == 0 {
            self.values.line(0, 0).0[0] = algebra.seed();
        }

        if let Some(row) = &self.settled {
            window::read_settled(row, &legs, self.legs.settled);
        }
        let tiles = ArmTiles {
            values: self.values.reborrow(),
            rims: self.rims.as_mut().map(Tiles::reborrow),
            cores: self.passes_cores.then(|| self.cores.reborrow()),
        };
        self.legs.sweep(legs.clone(), tiles, &mut ahead);
        if let Some(row) = &mut self.settled {
            window::write_settled(row, &legs, self.legs.settled);
        }
        self.probes.read(&mut self.values, legs.end);

        if legs.end > self.first_leg_passed_on {
            arms.update(self.values.reborrow(), self.cores.reborrow(), &mut ahead);
        }
        ahead.fetch_the_rest();

        let (strip, strips) = (legs.start / A::STRIP_LEGS, &self.rows.current);
        if let Some(reflection) = self.reflection.as_mut().filter(|it| it.strips().contains(&strip))
        {
            reflection
                .reflect_with(vectors, strip, |output| strips[wiring.outputs[output] as usize]);
        }
    }
}
