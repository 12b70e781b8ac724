//! Exactly uniform random games, from eight bytes a position.
//!
//! Exact counts would be hundreds of bits wide. Weights rounded *up* serve as well:
//!
//! ```text
//! W(empty) = 1        W(s) ≥ Σ over the squares of s of W(s after that bite)
//! ```
//!
//! Give each bite a run of as many of the tickets 0..W(s) as the position after it weighs, and so
//! on down. Every game then owns exactly one ticket. The few left over by rounding own nothing and
//! are drawn again, so rounding costs time and never fairness.
//!
//! The weights take two additions for each position and row, by running sums: the bites in a row
//! are that of its last square, and those in the same row of the position which that one leaves.

use chomp_engine::Needs;
use chomp_lattice::{Bite, Shape};
use num_bigint::BigUint;
use rand::rngs::StdRng;
use rand::{RngCore, SeedableRng};

use super::numbering::Numbering;
use crate::Refusal;

const MAX_SQUARES: u64 = 10_000;
/// The most positions times rows or columns, whichever are fewer.
const MAX_WORK: f64 = 3e9;
/// The positions between two reports of progress.
const STRIDE: usize = 1 << 16;

/// `mantissa` · 2^`exponent`. The exponent is as small as a mantissa of `BITS` ≤ 31 bits allows.
#[derive(Clone, Copy, Default)]
struct Weight<const BITS: u32> {
    mantissa: u32,
    exponent: u32,
}

impl<const BITS: u32> Weight<BITS> {
    const ONE: Self = Weight { mantissa: 1, exponent: 0 };

    /// The sum, rounded up.
    fn plus(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        let aligned = |part: Self| {
            let shift = (exponent - part.exponent).min(BITS);
            (part.mantissa + ((1 << shift) - 1)) >> shift
        };
        let sum = aligned(self) + aligned(other);
        let carry = sum >> BITS;
        Weight { mantissa: (sum + carry) >> carry, exponent: exponent + carry }
    }

    fn exact(self) -> BigUint {
        BigUint::from(self.mantissa) << self.exponent
    }
}

/// Draws games on one shape. Tests lower `BITS`, to make the rounding coarse.
pub struct Sampler<const BITS: u32 = 31> {
    /// Of the shape or its conjugate, whichever has fewer rows.
    numbering: Numbering,
    transposed: bool,
    weights: Vec<Weight<BITS>>,
}

impl Sampler {
    /// What a sampler takes, or why `shape` is too large for one.
    pub fn needs(shape: &Shape) -> Result<Needs, Refusal> {
        let lines = f64::from(shape.height().min(shape.width()));
        if shape.area() > MAX_SQUARES || shape.positions() * lines > MAX_WORK {
            return Err(Refusal::PastLimit(format!(
                "too large for random games: a position may have {MAX_SQUARES} squares, and the \
                 positions inside it times its shorter side may come to {MAX_WORK}, which allows \
                 15x15"
            )));
        }
        let numbering = flat_numbering(shape).0;
        let sums: usize = (1..=numbering.bound().len()).map(|row| numbering.choices(row)).sum();
        let memory = ((numbering.choices(0) + 2 * sums) * size_of::<Weight<31>>()) as f64;
        let positions = shape.positions();
        Ok(Needs { positions, memory, seconds: 5e-9 * positions * lines, ..Needs::default() })
    }

    /// `go_on` is told the share done, and cancels with `false`, which gives `None`.
    pub fn new(shape: &Shape, go_on: &dyn Fn(f64) -> bool) -> Result<Option<Sampler>, Refusal> {
        Sampler::needs(shape).map(|_| Sampler::weigh(shape, go_on))
    }
}

fn flat_numbering(shape: &Shape) -> (Numbering, bool) {
    let transposed = shape.height() > shape.width();
    (Numbering::new(&if transposed { shape.conjugate() } else { shape.clone() }), transposed)
}

impl<const BITS: u32> Sampler<BITS> {
    pub(super) fn weigh(shape: &Shape, go_on: &dyn Fn(f64) -> bool) -> Option<Self> {
        let (numbering, transposed) = flat_numbering(shape);
        let height = numbering.bound().len();
        // A row's running sums, by the number of the rows below it and the parity of its length.
        let buffer = |row| vec![[Weight::default(); 2]; numbering.choices(row + 1)];
        let mut sums: Vec<_> = (0..height).map(buffer).collect();
        let mut weights = Vec::with_capacity(numbering.choices(0));
        let mut rows = vec![0u32; height];
        // For each row, the number of the rows below it, and the sum over its bites.
        let mut in_row = vec![(0, Weight::default()); height];
        loop {
            let mut weight = if weights.is_empty() { Weight::ONE } else { Weight::default() };
            // The number of the rows below, and how far it falls if this row loses a square.
            let (mut below, mut fall) = (0, 0);
            for (row, &length) in rows.iter().enumerate().rev() {
                in_row[row] = (below, Weight::default());
                let Some(shorter) = length.checked_sub(1) else { continue };
                if rows.get(row + 1) != Some(&length) {
                    fall = 0;
                }
                in_row[row].1 = sums[row][below - fall][shorter as usize % 2];
                weight = weight.plus(in_row[row].1);
                below += numbering.term(row, length);
                fall += numbering.term(row, length) - numbering.term(row, shorter);
            }
            for (row, &(below, bites)) in in_row.iter().enumerate() {
                if numbering.can_grow(&rows, row) {
                    sums[row][below][rows[row] as usize % 2] = weight.plus(bites);
                }
            }
            weights.push(weight);
            if !numbering.advance(&mut rows) {
                return Some(Sampler { numbering, transposed, weights });
            }
            if weights.len() % STRIDE == 0
                && !go_on(weights.len() as f64 / numbering.choices(0) as f64)
            {
                return None;
            }
        }
    }

    /// Independent games without end, each game as likely as any other.
    pub fn games(&self, seed: u64) -> impl Iterator<Item = Vec<Bite>> + '_ {
        let mut random = StdRng::seed_from_u64(seed);
        let bits = self.tickets().bits();
        let mut bytes = vec![0; bits.div_ceil(8) as usize];
        let ticket = move || {
            random.fill_bytes(&mut bytes);
            BigUint::from_bytes_le(&bytes) >> (8 * bytes.len() as u64 - bits)
        };
        std::iter::repeat_with(ticket).filter_map(|ticket| self.owner(ticket))
    }

    /// No game owns a ticket from here on.
    pub(super) fn tickets(&self) -> BigUint {
        self.weights[self.weights.len() - 1].exact()
    }

    /// The game that owns a ticket, if any does.
    pub(super) fn owner(&self, mut ticket: BigUint) -> Option<Vec<Bite>> {
        let mut rows = self.numbering.bound().to_vec();
        let mut game = Vec::new();
        while let Some(&width) = rows.first().filter(|&&width| width > 0) {
            // Small bites hold nearly all the tickets, so they go first.
            let lengths = &rows;
            let mut bites = (1..=width).flat_map(|squares| {
                let kept = lengths.iter().map_while(move |length| length.checked_sub(squares));
                kept.enumerate()
            });
            let (first, keep) = bites.find(|&(first, keep)| {
                let left = |row, length: u32| if row < first { length } else { length.min(keep) };
                let term = |(row, &length)| self.numbering.term(row, left(row, length));
                let run = self.weights[rows.iter().enumerate().map(term).sum::<usize>()].exact();
                let holds_it = ticket < run;
                if !holds_it {
                    ticket -= run;
                }
                holds_it
            })?;
            rows[first..].iter_mut().for_each(|length| *length = keep.min(*length));
            let bite = Bite { row: first as u32 + 1, col: keep + 1 };
            game.push(if self.transposed { bite.transposed() } else { bite });
        }
        (ticket == BigUint::ZERO).then_some(game)
    }
}
