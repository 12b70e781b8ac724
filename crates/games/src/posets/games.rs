//! Exact counts of games, whole or by length, from their residues.
//!
//! A poset of N elements and depth h with e linear extensions has at most e·exp(h) games, and at
//! most e·2^(N−1); see `docs/closed-form.md`. And e is at most the ways to interleave its chains. The
//! primes hold that bound with bits to spare. By length, the games are the coefficients of a
//! polynomial of degree N, which each prime evaluates at 1, 2, 3, ….

use std::ops::Range;

use chomp_engine::exact::{self, Crt, SPARE_BITS, Unproved};
use chomp_engine::plain::RINGS_PER_PASS;
use chomp_engine::{Finished, Ring};
use chomp_lattice::poset::Layout;
use num_bigint::BigUint;

use crate::residues::{self, ResidueProof};
use crate::{Method, Tuning, every_bite};

/// A poset with this few elements takes one prime a pass, which needs an eighth of the memory. It
/// has few passes in any case, and if it has many positions then it is wide, so memory is what
/// limits it. This number is part of the file formats.
const FEW_ELEMENTS: usize = 256;

/// The passes of an exact count. They take the rings in order: every point of each prime.
pub(super) struct Exact {
    elements: usize,
    depth: u32,
    positions: u64,
    /// The count has no more bits.
    bits: u64,
    pub rings_per_pass: usize,
    /// The weights of each prime: 1 alone, unless the count is by length.
    points: usize,
    /// The bites whose games are read after the whole poset's: all, or none.
    bites: usize,
    primes: Vec<u64>,
}

impl Exact {
    pub fn new(layout: &Layout, by_bites: bool, bites: usize, primes: Vec<u64>) -> Exact {
        let (elements, depth) = (layout.order().len(), layout.order().depth());
        let log2_factorial = |n: usize| (1..=n).map(|k| (k as f64).log2()).sum::<f64>();
        let chains: f64 = layout.chain_lengths().map(log2_factorial).sum();
        let merges = exact::doublings(depth.into(), elements as u64) as f64;
        Exact {
            elements,
            depth,
            positions: layout.positions(),
            // One bit is for the logarithm's floor, and one for rounding.
            bits: (log2_factorial(elements) - chains + merges) as u64 + 2,
            rings_per_pass: if by_bites || elements > FEW_ELEMENTS { RINGS_PER_PASS } else { 1 },
            points: if by_bites { (elements + 1).next_multiple_of(RINGS_PER_PASS) } else { 1 },
            bites,
            primes,
        }
    }

    /// The primes that hold the bound, in whole blocks, and two blocks in reserve.
    pub fn choose_primes(&self, tuning: &Tuning) -> Vec<u64> {
        let block = self.primes_per_block();
        let mut primes = residues::primes(Method::Plain, self.bits_held(), 3 * block - 1, tuning);
        primes.truncate(primes.len() / block * block);
        primes
    }

    pub fn has_whole_blocks(&self) -> bool {
        self.primes.len().is_multiple_of(self.primes_per_block())
    }

    /// The bytes of one count, with its residues and its digits.
    pub fn bytes_of_a_count(&self) -> f64 {
        self.bits_held() / 2.0
    }

    fn bits_held(&self) -> f64 {
        (self.bits + u64::from(SPARE_BITS) + 1) as f64
    }

    fn primes_per_block(&self) -> usize {
        self.rings_per_pass.div_ceil(self.points)
    }

    /// The rings of a pass, if there is that pass.
    pub fn rings(&self, pass: usize) -> Option<Vec<Ring>> {
        let first = pass.checked_mul(self.rings_per_pass)?;
        let ring = |index: usize| {
            let modulus = *self.primes.get(index / self.points)?;
            Some(Ring { modulus, weight: (index % self.points) as u64 + 1 })
        };
        (first..first.checked_add(self.rings_per_pass)?).map(ring).collect()
    }

    /// Whether these can be the games of 0, 1, 2, … bites, up to the points.
    fn is_sound_by_length(&self, games: &[BigUint]) -> bool {
        let (games, past) = games.split_at(self.elements + 1);
        // The bound itself, a length at a time: k·X(N−k) ≤ h·X(N−k+1).
        let falls = |(k, pair): (u32, &[BigUint])| &pair[0] * k <= &pair[1] * self.depth;
        let shortest = [0, 1, self.elements - 1].map(BigUint::from);
        games.iter().zip(&shortest).all(|(found, known)| found == known)
            && (1..).zip(games.windows(2).rev()).all(falls)
            && past.iter().all(|games| *games == BigUint::ZERO)
    }
}

impl ResidueProof for Exact {
    /// The count and then those after each bite that is read, or the games of 0, 1, 2, … bites.
    type Exact = Vec<BigUint>;

    fn blocks(&self) -> (usize, usize) {
        let (planned, block) =
            (residues::holding(&self.primes, self.bits_held()), self.primes_per_block());
        (planned.div_ceil(block), self.primes.len() / block)
    }

    fn passes(&self, block: usize) -> Range<usize> {
        let passes = self.points.div_ceil(self.rings_per_pass);
        block * passes..(block + 1) * passes
    }

    fn readings(&self, _: usize) -> usize {
        1 + self.rings_per_pass * (1 + self.bites)
    }

    fn prove(&self, finished: &Finished, blocks: &[usize]) -> Result<Vec<BigUint>, Unproved> {
        let size = self.primes_per_block();
        let primes = blocks.iter().flat_map(|block| &self.primes[block * size..][..size]);
        let primes: Vec<u64> = primes.copied().collect();
        let crt = Crt::new(&primes);
        if !crt.holds(&(BigUint::from(1u32) << self.bits)) {
            return Err(Unproved::Short);
        }
        let passes = || blocks.iter().flat_map(|&block| self.passes(block)).map(|p| &finished[&p]);
        let rings = self.rings_per_pass;
        let of_target = |target: usize| {
            passes().flat_map(move |readings| &readings[1 + target * rings..][..rings]).copied()
        };
        let values: Vec<u64> = of_target(0).collect();
        let residues = values.chunks(self.points).zip(&primes);
        let residues: Vec<_> = residues.map(|(values, &p)| exact::interpolate(values, p)).collect();
        let join = |power: usize| crt.join(residues.iter().map(|prime| prime[power]));
        let mut games: Vec<BigUint> = (0..self.points).map(join).collect();
        // Any set of elements with the poison can be bitten, so there are at least 2^(N−1) games.
        let sound = (self.elements as u64..=self.bits)
            .contains(&games.iter().sum::<BigUint>().bits())
            && passes().all(|readings| readings[0] == self.positions)
            && (self.points == 1 || self.is_sound_by_length(&games));
        games.truncate(self.elements + 1);
        games.extend((1..=self.bites).map(|target| crt.join(of_target(target))));
        let adds_up = self.bites == 0 || every_bite::games_add_up(&games[0], &games[1..], None);
        if sound && adds_up { Ok(games) } else { Err(Unproved::Mismatch) }
    }

    fn blame(&self, finished: &Finished, block: usize, games: &Vec<BigUint>) -> usize {
        let value = |Ring { modulus, weight }: Ring| {
            games.iter().rev().fold(BigUint::ZERO, |sum, next| (sum * weight + next) % modulus)
        };
        let is_wrong = |pass: &usize| {
            let values = self.rings(*pass).into_iter().flatten().map(value);
            let expected = [self.positions.into()].into_iter().chain(values);
            expected.ne(finished[pass].iter().map(|&reading| BigUint::from(reading)))
        };
        self.passes(block).find(is_wrong).unwrap_or(self.passes(block).start)
    }
}
