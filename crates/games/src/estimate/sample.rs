//! One game played at random. The product of 1/p over its choices has the number of games as mean.
//!
//! A bite begins at a corner, climbs the end of its column, and then moves left a column at a time,
//! stopping anywhere. That reaches every square in one way, and looks only at the likely bites.

use chomp_engine::{Kernel, Vectorised};
use chomp_lattice::Shape;
use fearless_simd::Simd;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::corners::Corners;
use super::guess::Guess;
use super::small_counts::{COUNTED_SQUARES, SmallCounts};

/// A column's chance is never taken to be less than this, divided by the area. So at most this
/// share of the samples is spent on bites that are far less likely.
const WASTED: f32 = 0.01;

/// The time that a square takes in a position with this many corners.
#[inline(always)]
pub(super) fn nanoseconds_a_square(corners: f64) -> f64 {
    130.0 + (5.0 + 0.25 * corners) * corners
}

#[derive(Clone)]
pub(super) struct Sample {
    corners: Corners,
    guess: Guess,
    random: Random,
    /// The product so far is `weight`·e^`ln_weight`.
    weight: f64,
    ln_weight: f64,
    /// The least share that a column is given. Once a tall column's share falls below it, the rest
    /// need not be computed.
    least_share: f32,
}

impl Sample {
    /// What all the samples of a seed start from.
    pub fn opening(shape: &Shape, seed: u64, kernel: Kernel) -> Sample {
        struct Open<'a>(&'a Shape);
        impl Vectorised for Open<'_> {
            type Output = (Corners, Guess);

            #[inline(always)]
            fn run<S: Simd>(self, simd: S) -> (Corners, Guess) {
                let corners = Corners::new(simd, self.0);
                let guess = Guess::new(simd, &corners);
                (corners, guess)
            }
        }
        let (corners, guess) = kernel.run(Open(shape));
        let (random, least_share) = (Random::seed_from_u64(seed), WASTED / corners.area);
        Sample { corners, guess, random, weight: 1.0, ln_weight: 0.0, least_share }
    }

    /// The sample of this number, which has random numbers of its own.
    pub fn numbered(&self, number: u64) -> Sample {
        let mut sample = self.clone();
        sample.random = Random::seed_from_u64(sample.random.random::<u64>().wrapping_add(number));
        sample
    }

    pub fn squares_left(&self) -> f64 {
        self.corners.area.into()
    }

    /// Plays for about this many nanoseconds. Once the game is decided, gives the logarithm of its
    /// product.
    pub fn play(&mut self, effort: f64, small_counts: &SmallCounts, kernel: Kernel) -> Option<f64> {
        struct Play<'a>(&'a mut Sample, f64);
        impl Vectorised for Play<'_> {
            type Output = ();

            #[inline(always)]
            fn run<S: Simd>(self, simd: S) {
                let Play(sample, mut effort) = self;
                while effort > 0.0 && !sample.is_small() {
                    sample.bite(simd);
                    effort -= nanoseconds_a_square(sample.corners.count as f64);
                }
            }
        }
        kernel.run(Play(self, effort));
        let games = self.is_small().then(|| small_counts.games(self.corners.rows()))?;
        Some(self.ln_weight + (self.weight * games).ln())
    }

    #[inline(always)]
    fn is_small(&self) -> bool {
        self.corners.area <= COUNTED_SQUARES as f32
    }

    #[inline(always)]
    fn bite<S: Simd>(&mut self, simd: S) {
        let shares = &self.guess.share[1..=self.corners.count];
        let mut at = 1 + choose(shares, &mut self.random, &mut self.weight);
        let (mut row, mut col) = (self.corners.row[at], self.corners.col[at]);
        self.take(simd, at);
        // From here the corner `at` is the foot of the bite's column, or else of the one before.
        while self.corners.count > 0 {
            if self.weight > 1e200 {
                (self.ln_weight, self.weight) = (self.ln_weight + self.weight.ln(), 1.0);
            }
            self.guess.weigh(simd, &self.corners);
            let climbs = self.corners.col[at] == col;
            let foot = at + usize::from(climbs);
            let up = if climbs { self.guess.share[at] } else { 0.0 };
            let left = if col > 1.0 { self.share_of_column(simd, foot, row) } else { 0.0 };
            match choose(&[1.0, up, left], &mut self.random, &mut self.weight) {
                0 => return,
                1 => {
                    row -= 1.0;
                    self.take(simd, at);
                }
                _ => {
                    (col, at) = (col - 1.0, foot);
                    for _ in row as u32..=self.corners.row[foot] as u32 {
                        self.take(simd, foot);
                    }
                }
            }
        }
    }

    /// The share of the bites that go on to eat the column of the corner `foot`, up to `row`.
    #[inline(always)]
    fn share_of_column<S: Simd>(&self, simd: S, foot: usize, row: f32) -> f32 {
        let (corners, tilt) = (&self.corners, self.guess.tilt[foot]);
        let (mut share, mut eaten) = (self.guess.share[foot], 1.0);
        while eaten <= corners.row[foot] - row && share > self.least_share {
            let pull = match eaten == 1.0 {
                true => corners.pull_up[foot],
                false => corners.pull_at(simd, corners.content(foot) + eaten),
            };
            share *= tilt * pull * eaten / ((eaten + 1.0) * (corners.area - eaten));
            eaten += 1.0;
        }
        share.max(self.least_share)
    }

    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, at: usize) {
        self.guess.take(self.corners.content(at));
        self.corners.take(simd, at);
    }
}

/// Picks an index in proportion to `shares`, and divides `weight` by the chance of that.
#[inline(always)]
fn choose(shares: &[f32], random: &mut Random, weight: &mut f64) -> usize {
    let total: f64 = shares.iter().copied().map(f64::from).sum();
    let point = random.random::<f64>() * total;
    let (mut chosen, mut passed) = (0, 0.0);
    for &share in &shares[..shares.len() - 1] {
        passed += f64::from(share);
        chosen += usize::from(passed <= point);
    }
    *weight *= total / f64::from(shares[chosen]);
    chosen
}
