//! The games of B bites on every bar of a square table, modulo one narrow prime a pass.
//!
//! The plain sweep carries the games of 1, 2, …, B bites in 16-bit lanes:
//! X(s) = t·(1 + Σ X(s after a bite)), with X(empty) = 0, cut off after t^B.

use chomp_engine::plain::{Numbering, Recurrence, Walk};
use chomp_engine::{Link, Sweep};
use chomp_lattice::Shape;
use fearless_simd::{Simd, SimdBase, u16x16};

use super::Fitter;
use crate::table::bars;

/// The lengths in one block.
pub(super) const LANES: usize = 16;
/// The positions of one step.
const STEP: u64 = 1 << 22;

struct FewBites {
    modulus: u16,
    blocks: usize,
}

impl Recurrence for FewBites {
    type Block = [u64; 4];

    #[inline(always)]
    fn width(&self) -> usize {
        self.blocks
    }

    fn empty(&self, value: &mut [[u64; 4]]) {
        value.fill([0; 4]);
    }

    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        let sum = u16x16::load_array(simd, bytemuck::cast(a))
            + u16x16::load_array(simd, bytemuck::cast(b));
        bytemuck::cast(sum.min(sum - u16x16::splat(simd, self.modulus)).to_array())
    }

    #[inline(always)]
    fn finish(&self, value: &mut [[u64; 4]]) {
        let mut carry = 1;
        for block in value {
            let [a, b, c, d] = *block;
            *block = [a << 16 | carry, b << 16 | a >> 48, c << 16 | b >> 48, d << 16 | c >> 48];
            carry = d >> 48;
        }
    }
}

/// A walk that stops at each bar. Its readings are the bars row by row.
pub(super) struct BarReader<'a> {
    fitter: &'a Fitter,
    walk: Walk<FewBites>,
    /// The number and the index of each bar, rising.
    stops: Vec<(u64, usize)>,
    read: usize,
    readings: Vec<u64>,
}

impl<'a> BarReader<'a> {
    pub fn new(fitter: &'a Fitter) -> BarReader<'a> {
        let side = fitter.side;
        let numbering = Numbering::new(&Shape::bar(side, side)).expect("the side is limited");
        let numbers = bars(side, side).map(|(m, n)| numbering.number(0, Shape::bar(m, n).rows()));
        let mut stops: Vec<_> = numbers.zip(0..).collect();
        stops.sort_unstable();
        let idle = FewBites { modulus: 2, blocks: fitter.blocks_a_value() };
        let (readings, walk) = (vec![0; stops.len()], Walk::new(numbering, idle, fitter.kernel));
        BarReader { fitter, walk, stops, read: 0, readings }
    }
}

impl Sweep for BarReader<'_> {
    fn begin(&mut self, pass: usize) {
        let (modulus, blocks) = (self.fitter.primes[pass] as u16, self.fitter.blocks_a_value());
        self.walk.restart(FewBites { modulus, blocks });
        self.read = 0;
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        let (until, lane) = (self.walk.number() + STEP, self.fitter.bites as usize - 1);
        while let Some(&(number, bar)) = self.stops.get(self.read) {
            self.walk.advance(number.min(until), |_, _| {});
            if number > until {
                return false;
            }
            self.readings[bar] =
                self.walk.value().as_flattened()[lane / 4] >> (lane % 4 * 16) & 0xffff;
            self.read += 1;
        }
        true
    }

    fn done(&self) -> f64 {
        self.walk.number() as f64 / self.walk.last() as f64
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        self.readings.clone()
    }
}

#[cfg(test)]
mod tests {
    use chomp_engine::{Kernel, rules};

    use super::*;

    #[test]
    fn lengths_carry_from_one_block_into_the_next() {
        let shape = Shape::bar(4, 5);
        let recurrence = FewBites { modulus: 32749, blocks: 2 };
        let mut walk = Walk::new(Numbering::new(&shape).unwrap(), recurrence, Kernel::best());
        walk.advance(u64::MAX, |_, _| {});
        for (lane, games) in rules::games_by_bites(&shape)[&shape][1..].iter().enumerate() {
            let found = walk.value().as_flattened()[lane / 4] >> (lane % 4 * 16) & 0xffff;
            assert_eq!(games % 32749u32, found.into());
        }
    }
}
