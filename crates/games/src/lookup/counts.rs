//! A table of the numbers of games.
//!
//! Every count is kept whole, so the sweep adds whole numbers too, and needs no primes. A digit of
//! 32 bits has a word of 64 to itself. A sum has one term a square, so its digits do not overflow,
//! and the carries wait until it is finished.

use chomp_engine::plain::{Games, Numbering, RINGS_PER_PASS, Recurrence};
use chomp_engine::{Ring, exact};
use chomp_lattice::Shape;
use fearless_simd::Simd;
use num_bigint::BigUint;

use super::{TableError, TableKind, TableSweep, ValueSize};
use crate::SweepQuestion;
use crate::count::Count;

/// The digits that are added at once.
const BLOCK: usize = 4;

/// The games on each position, or their residues.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameCounts {
    /// One that [`crate::checked_modulus`] has passed.
    pub modulus: Option<u64>,
}

/// Numbers of equally many digits, the lowest first, one after another.
pub struct Digits {
    each: usize,
    digits: Vec<u32>,
}

impl Digits {
    fn get(&self, number: u64) -> BigUint {
        BigUint::from_slice(&self.digits[number as usize * self.each..][..self.each])
    }
}

impl TableKind for GameCounts {
    type Value = BigUint;
    type Kept = Digits;

    fn width(self, bound: &Shape) -> ValueSize {
        if self.modulus.is_some() {
            return ValueSize { swept_words: RINGS_PER_PASS as u64, kept_bits: 64 };
        }
        let digits = (exact::log2_games_at_most(bound) as u64 + 2).div_ceil(32);
        ValueSize { swept_words: digits.next_multiple_of(BLOCK as u64), kept_bits: 32 * digits }
    }

    fn fill(self, mut sweep: TableSweep<'_>) -> Result<Digits, TableError> {
        let (each, mut digits) = (sweep.width.kept_bits as usize / 32, sweep.room()?);
        if let Some(modulus) = self.modulus {
            sweep.walk(Games::new(&[Ring { modulus, weight: 1 }]), |value| {
                digits.extend([value[0][0] as u32, (value[0][0] >> 32) as u32]);
            })?;
            return Ok(Digits { each, digits });
        }
        sweep.walk(Whole { blocks: each.div_ceil(BLOCK) }, |value| {
            digits.extend(value.as_flattened()[..each].iter().map(|&digit| digit as u32));
        })?;
        let counts = Digits { each, digits };
        // Every other count is a term of this one.
        let largest = counts.get(sweep.numbering.total(0) - 1);
        let fewest = exact::standard_tableaux(sweep.shape);
        if largest < fewest || largest > fewest << (sweep.shape.area() - 1) {
            let bound = sweep.shape.compact();
            return Err(TableError::Failed(format!(
                "the games on {bound} are outside their bounds"
            )));
        }
        Ok(counts)
    }

    fn read(counts: &Digits, numbering: &Numbering, position: &Shape) -> Option<BigUint> {
        Some(counts.get(numbering.number(0, position.rows())))
    }

    fn of_each(self, positions: &[Shape]) -> Box<dyn SweepQuestion<Vec<BigUint>>> {
        Box::new(Count::of_each(positions, self.modulus))
    }
}

/// Whole numbers, wide enough for the largest.
struct Whole {
    blocks: usize,
}

impl Recurrence for Whole {
    type Block = [u64; BLOCK];

    #[inline(always)]
    fn width(&self) -> usize {
        self.blocks
    }

    fn empty(&self, value: &mut [Self::Block]) {
        value.fill([0; BLOCK]);
        value[0][0] = 1;
    }

    #[inline(always)]
    fn add<S: Simd>(&self, _: S, a: Self::Block, b: Self::Block) -> Self::Block {
        std::array::from_fn(|digit| a[digit] + b[digit])
    }

    #[inline(always)]
    fn finish(&self, value: &mut [Self::Block]) {
        let mut carry = 0;
        for digit in value.as_flattened_mut() {
            let sum = *digit + carry;
            (*digit, carry) = (sum & u64::from(u32::MAX), sum >> 32);
        }
    }
}
