//! Exactly uniform random games, from eight bytes a position.
//!
//! Exact counts would be hundreds of bits wide. Weights rounded *up* serve as well:
//!
//! ```text
//! W(empty) = 1        W(s) ≥ Σ over the squares of s of W(s after that bite)
//! ```
//!
//! Think of the numbers 0..W(s) as lottery tickets. Give each bite as many of them as the position
//! after it weighs, and share those out among the next bites in the same way. Every game then owns
//! exactly one ticket. The few left over by rounding own nothing and are drawn again, so rounding
//! costs time and never fairness.
//!
//! Sums that are rounded up may be taken in any order, so the plain sweep computes the weights.

use bytemuck::{Pod, Zeroable, cast};
use chomp_engine::plain::{Numbering, Recurrence, Walk, walk_needs};
use chomp_engine::{Kernel, Needs, Zeroed};
use chomp_lattice::{Bite, Shape};
use fearless_simd::Simd;
use num_bigint::BigUint;
use rand::rngs::StdRng;
use rand::{RngCore, SeedableRng};

use crate::{Refusal, route};

const MAX_SQUARES: u64 = 10_000;
/// The most positions times rows or columns, whichever are fewer.
const MAX_WORK: f64 = 3e9;
/// The positions between two reports of progress.
const STRIDE: u64 = 1 << 18;

/// `mantissa` · 2^`exponent`. The exponent is as small as the bits of the mantissa allow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Weight {
    mantissa: u32,
    exponent: u32,
}

impl Weight {
    const ONE: Weight = Weight { mantissa: 1, exponent: 0 };

    fn exact(self) -> BigUint {
        BigUint::from(self.mantissa) << self.exponent
    }
}

/// Weights with mantissas of `BITS` ≤ 31 bits, and sums that are rounded up.
struct RoundedUp<const BITS: u32>;

impl<const BITS: u32> Recurrence for RoundedUp<BITS> {
    type Block = [u64; 1];

    #[inline(always)]
    fn width(&self) -> usize {
        1
    }

    fn empty(&self, value: &mut [[u64; 1]]) {
        value[0] = cast(Weight::ONE);
    }

    #[inline(always)]
    fn add<S: Simd>(&self, _: S, a: [u64; 1], b: [u64; 1]) -> [u64; 1] {
        let (a, b): (Weight, Weight) = (cast(a), cast(b));
        let exponent = a.exponent.max(b.exponent);
        let aligned = |part: Weight| {
            let shift = (exponent - part.exponent).min(BITS);
            (part.mantissa + ((1 << shift) - 1)) >> shift
        };
        let sum = aligned(a) + aligned(b);
        let carry = sum >> BITS;
        cast(Weight { mantissa: (sum + carry) >> carry, exponent: exponent + carry })
    }

    #[inline(always)]
    fn finish(&self, _: &mut [[u64; 1]]) {}
}

/// Draws games on one shape.
pub struct Sampler {
    /// Of the shape or its conjugate, whichever has fewer rows.
    numbering: Numbering,
    transposed: bool,
    weights: Zeroed<Weight>,
}

/// The shape or its conjugate, whichever has fewer rows.
fn flat(shape: &Shape) -> Shape {
    if shape.height() > shape.width() { shape.conjugate() } else { shape.clone() }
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
        let walk = walk_needs(&flat(&route::swept(shape)), 1);
        let memory = walk.memory + walk.positions * size_of::<Weight>() as f64;
        Ok(Needs { memory, state: None, ..walk })
    }

    /// `go_on` is told the share done, and cancels with `false`, which gives `None`.
    pub fn new(shape: &Shape, go_on: &dyn Fn(f64) -> bool) -> Result<Option<Sampler>, Refusal> {
        Sampler::needs(shape).map(|_| Sampler::weigh::<31>(shape, go_on))
    }

    /// Tests lower `BITS`, to make the rounding coarse.
    pub(super) fn weigh<const BITS: u32>(
        shape: &Shape,
        go_on: &dyn Fn(f64) -> bool,
    ) -> Option<Sampler> {
        let numbering = Numbering::new(&flat(shape)).expect("its positions are few");
        let mut weights = Zeroed::new(numbering.total(0) as usize);
        weights[0] = Weight::ONE;
        if !shape.is_empty() {
            let mut walk = Walk::new(numbering.clone(), RoundedUp::<BITS>, Kernel::best());
            let mut number = 0;
            while walk.number() < walk.last() {
                go_on(walk.number() as f64 / walk.last() as f64).then_some(())?;
                walk.advance(walk.number() + STRIDE, |_, value| {
                    number += 1;
                    weights[number] = cast(value[0]);
                });
            }
        }
        Some(Sampler { numbering, transposed: shape.height() > shape.width(), weights })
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
                let term = |(row, &length)| self.numbering.shorter(row, left(row, length));
                let number: u64 = rows.iter().enumerate().map(term).sum();
                let run = self.weights[number as usize].exact();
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
