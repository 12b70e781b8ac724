//! The games of B bites, modulo one narrow prime.
//!
//! The plain sweep carries the games of 1, 2, …, B bites in 16-bit lanes:
//! X(s) = t·(1 + Σ X(s after a bite)), with X(empty) = 0, cut off after t^B.

use chomp_engine::plain::{Readable, Recurrence};
use fearless_simd::{Simd, SimdBase, u16x16};

/// The lengths in one block.
const LANES: usize = 16;

pub(super) struct FewBites {
    pub modulus: u16,
    pub bites: u32,
}

impl Recurrence for FewBites {
    type Block = [u64; 4];

    #[inline(always)]
    fn width(&self) -> usize {
        (self.bites as usize).div_ceil(LANES)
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

impl Readable for FewBites {
    fn reading(&self, value: &[[u64; 4]], _: usize) -> u64 {
        let lane = self.bites as usize - 1;
        value.as_flattened()[lane / 4] >> (lane % 4 * 16) & 0xffff
    }
}

#[cfg(test)]
mod tests {
    use chomp_engine::plain::{Numbering, Walk};
    use chomp_engine::{Kernel, rules};
    use chomp_lattice::Shape;

    use super::*;

    #[test]
    fn lengths_carry_from_one_block_into_the_next() {
        let shape = Shape::bar(4, 5);
        let recurrence = FewBites { modulus: 32749, bites: 20 };
        let mut walk = Walk::new(Numbering::new(&shape).unwrap(), recurrence, Kernel::best());
        walk.advance(u64::MAX, |_, _| {});
        for (bites, games) in (1..).zip(&rules::games_by_bites(&shape)[&shape][1..]) {
            let found = FewBites { modulus: 32749, bites }.reading(walk.value(), 0);
            assert_eq!(games % 32749u32, found.into());
        }
    }
}
