//! The passes of a census, each a walk that adds up values by area.

use std::io;
use std::ops::Range;

use chomp_engine::plain::{Games, OneHot, RINGS_PER_PASS, Recurrence, load_words, save_words};
use chomp_engine::{BadSave, Kernel, Link, MissingPieces, Piece, Ring, Sweep, Zeroed};
use fearless_simd::Simd;

use super::counts::DiagramCounts;
use super::sieve::{self, SieveStep};
use super::values::ValueStep;
use super::walk::Walk;

/// The cells that one step copies or adds to, if they are words and if they are bits.
const STEP: u64 = 1 << 22;
const SIEVE_STEP: u64 = 1 << 26;

/// The key of the saved tallies. The ranges of [`Walk::in_use`] have the keys after it.
const TALLIES: u64 = 0;

/// What one pass adds up. Its readings are those of 1, 2, 3, … squares in turn.
#[derive(Clone)]
pub(super) enum Pass {
    /// The diagrams with no winning bite.
    PPositions,
    /// The diagrams with no winning bite, with one and with several, and the bites of them all.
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
            Pass::PPositions => 1,
            Pass::WinningBites => 4,
            Pass::GrundyValues => area,
            Pass::Games(rings) => rings.len(),
        }
    }

    pub fn cell_bits(&self) -> u64 {
        match self {
            Pass::PPositions => 1,
            Pass::WinningBites => 64,
            Pass::GrundyValues => 128,
            Pass::Games(_) => 64 * RINGS_PER_PASS as u64,
        }
    }
}

/// The walk that serves all these passes, and the words of its cells.
pub(super) fn walk_for<'a>(counts: &'a DiagramCounts, passes: &[Pass]) -> (Walk<'a>, u64) {
    let widest = passes.iter().map(Pass::cell_bits).max().unwrap_or(1);
    let walk = Walk::new(counts, |cells| if widest == 1 { sieve::place(cells) } else { cells });
    let words = walk.cells * widest / 64;
    (walk, words)
}

/// The low 32 bits of a value are 1 for a P-position and otherwise 0. So the low bits of the sum
/// over the bites count the winning bites. A finished value keeps that count in its high 32 bits,
/// whose sums are ignored.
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

pub(super) struct CensusSweep<'a> {
    counts: &'a DiagramCounts,
    passes: &'a [Pass],
    kernel: Kernel,
    walk: Walk<'a>,
    words: Zeroed<u64>,
    pass: &'a Pass,
    /// A row for each area from 0, as long as the readings of the largest.
    tallies: Vec<u64>,
    /// Whether no step has been taken since a save was loaded.
    resumed: bool,
    missing: MissingPieces,
}

impl<'a> CensusSweep<'a> {
    pub fn new(counts: &'a DiagramCounts, passes: &'a [Pass], kernel: Kernel) -> CensusSweep<'a> {
        let (walk, words) = walk_for(counts, passes);
        let words = Zeroed::new(words.try_into().unwrap_or(usize::MAX));
        let (pass, tallies) = (&passes[0], Vec::new());
        CensusSweep {
            counts,
            passes,
            kernel,
            walk,
            words,
            pass,
            tallies,
            resumed: false,
            missing: MissingPieces::default(),
        }
    }

    fn row_length(&self) -> usize {
        self.pass.readings(self.counts.squares())
    }

    /// The words of the cells in use.
    fn in_use(&self) -> Vec<Range<usize>> {
        let bits = self.pass.cell_bits();
        let words = |cells: Range<u64>| {
            (cells.start * bits / 64) as usize..(cells.end * bits).div_ceil(64) as usize
        };
        self.walk.in_use().into_iter().map(words).collect()
    }
}

impl Sweep for CensusSweep<'_> {
    fn begin(&mut self, pass: usize) {
        self.resume(pass, &[]).expect("a pass of this job");
        self.missing = MissingPieces::default();
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        let (row, must_advance) = (self.row_length(), std::mem::take(&mut self.resumed));
        let CensusSweep { counts, kernel, walk, words, tallies, .. } = self;
        // Even a small census takes several steps.
        let budget = STEP.min(counts.all());
        match self.pass {
            Pass::PPositions => {
                let budget = SIEVE_STEP.min(counts.all());
                kernel.run(SieveStep { walk, words, budget, resumed: must_advance, found: tallies })
            }
            Pass::WinningBites => {
                let visit = |area: usize, [value]: [u64; 1]| {
                    let bites = value >> 32;
                    tallies[area * row + bites.min(2) as usize] += 1;
                    tallies[area * row + 3] += bites;
                };
                let recurrence = WinningBites;
                kernel.run(ValueStep { walk, words, budget, must_advance, recurrence, visit })
            }
            Pass::GrundyValues => {
                let visit = |area: usize, value: [u64; 2]| {
                    // A value past the area is left out, and the diagrams then fail to add up.
                    if let Some(grundy) = OneHot::read(&[value]).filter(|&g| g < area as u64) {
                        tallies[area * row + grundy as usize] += 1;
                    }
                };
                let recurrence = OneHot::<2>::below(128);
                kernel.run(ValueStep { walk, words, budget, must_advance, recurrence, visit })
            }
            Pass::Games(rings) => {
                // Fewer than 2^64 values of 62 bits fit, so the sums are reduced once a step.
                let mut sums = vec![[0u128; RINGS_PER_PASS]; counts.squares() + 1];
                let visit = |area: usize, value: [u64; RINGS_PER_PASS]| {
                    sums[area].iter_mut().zip(value).for_each(|(sum, x)| *sum += u128::from(x));
                };
                let recurrence = Games::new(rings);
                let finished =
                    kernel.run(ValueStep { walk, words, budget, must_advance, recurrence, visit });
                for (tallies, sums) in tallies.chunks_mut(row).zip(sums) {
                    for ((tally, sum), ring) in tallies.iter_mut().zip(sums).zip(rings) {
                        *tally = ((u128::from(*tally) + sum) % u128::from(ring.modulus)) as u64;
                    }
                }
                finished
            }
        }
    }

    fn done(&self) -> f64 {
        self.walk.done()
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        let rows = self.tallies.chunks(self.row_length()).enumerate().skip(1);
        let readings = rows.flat_map(|(area, row)| &row[..self.pass.readings(area)]);
        self.missing
            .check_readings(self.walk.number == self.counts.all(), readings.copied().collect())
    }

    fn cursor(&self) -> Vec<u64> {
        self.walk.cursor()
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        save_words(TALLIES, &self.tallies, sink)?;
        let mut parts = (TALLIES + 1..).zip(self.in_use());
        parts.try_for_each(|(part, range)| save_words(part, &self.words[range], sink))
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        self.pass = self.passes.get(pass).ok_or(BadSave("no such pass"))?;
        self.walk.seek(cursor)?;
        self.tallies = vec![0; (self.counts.squares() + 1) * self.row_length()];
        self.resumed = true;
        let cells: usize = self.in_use().iter().map(Range::len).sum();
        self.missing = MissingPieces::words(self.tallies.len() + cells);
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        let range = (TALLIES + 1..).zip(self.in_use()).find(|(part, _)| *part == piece.key[0]);
        match (piece.key[0], range) {
            (TALLIES, _) => load_words(&mut self.tallies, piece)?,
            (_, Some((_, range))) => load_words(&mut self.words[range], piece)?,
            _ => return Err(BadSave("a piece of another kind of sweep")),
        }
        self.missing.take(piece);
        Ok(())
    }
}
