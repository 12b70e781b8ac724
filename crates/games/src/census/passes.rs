//! The passes of a census, each a walk that adds up values by area.

use chomp_engine::plain::{Games, OneHot, RINGS_PER_PASS, Recurrence};
use chomp_engine::{Link, Ring, Sweep};
use fearless_simd::Simd;

use super::walk::Walk;

/// The diagrams of one step.
const STEP: usize = 1 << 20;

/// The readings of [`Pass::WinningBites`] for each area: the diagrams with none, with one and with
/// several, and the bites of them all.
const TALLIES: usize = 4;

/// What one pass adds up. Its readings are those of 1, 2, 3, … squares in turn.
#[derive(Clone)]
pub(super) enum Pass {
    WinningBites,
    /// The diagrams of each Grundy value below their area.
    GrundyValues,
    /// The games in each of these rings.
    Games(Vec<Ring>),
}

impl Pass {
    /// How many readings the diagrams of this area have.
    pub fn readings(&self, area: usize) -> usize {
        match self {
            Pass::WinningBites => TALLIES,
            Pass::GrundyValues => area,
            Pass::Games(rings) => rings.len(),
        }
    }
}

/// The low half of a value says whether it is a P-position, so that of a sum counts the winning
/// bites. The high half keeps that count, and means nothing in a sum.
struct WinningBites;

impl Recurrence for WinningBites {
    type Block = [u64; 1];

    fn width(&self) -> usize {
        1
    }

    fn empty(&self, value: &mut [[u64; 1]]) {
        value[0] = [0];
    }

    #[inline(always)]
    fn add<S: Simd>(&self, _: S, [a]: [u64; 1], [b]: [u64; 1]) -> [u64; 1] {
        [a.wrapping_add(b)]
    }

    #[inline(always)]
    fn finish(&self, value: &mut [[u64; 1]]) {
        let bites = value[0][0] << 32;
        value[0] = [bites | u64::from(bites == 0)];
    }
}

pub(super) struct Tallier<'a> {
    pub passes: &'a [Pass],
    pub walk: Walk<'a>,
    pub squares: usize,
    pub diagrams: f64,
    pub pass: usize,
    /// The readings of each area from 0.
    pub tallies: Vec<Vec<u64>>,
}

impl Sweep for Tallier<'_> {
    fn begin(&mut self, pass: usize) {
        self.pass = pass;
        self.walk.restart();
        let zeros = |area| vec![0; self.passes[pass].readings(area)];
        self.tallies = (0..=self.squares).map(zeros).collect();
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        let tallies = &mut self.tallies;
        match &self.passes[self.pass] {
            Pass::WinningBites => self.walk.advance(&WinningBites, STEP, |area, [value]| {
                let bites = value >> 32;
                tallies[area][bites.min(2) as usize] += 1;
                tallies[area][3] += bites;
            }),
            Pass::GrundyValues => {
                self.walk.advance(&OneHot::<2>::below(128), STEP, |area, value| {
                    let grundy = OneHot::read(&[value]).expect("a Grundy value is below the area");
                    tallies[area][grundy as usize] += 1;
                })
            }
            Pass::Games(rings) => {
                // Fewer than 2^64 values of 62 bits fit, so the sums are reduced once a step.
                let mut sums = vec![[0u128; RINGS_PER_PASS]; self.squares + 1];
                let finished = self.walk.advance(&Games::new(rings), STEP, |area, value| {
                    sums[area].iter_mut().zip(value).for_each(|(sum, x)| *sum += u128::from(x));
                });
                for (tallies, sums) in tallies.iter_mut().zip(sums) {
                    for ((tally, sum), ring) in tallies.iter_mut().zip(sums).zip(rings) {
                        *tally = ((u128::from(*tally) + sum) % u128::from(ring.modulus)) as u64;
                    }
                }
                finished
            }
        }
    }

    fn done(&self) -> f64 {
        self.walk.visited as f64 / self.diagrams
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        self.tallies[1..].concat()
    }
}
