//! A pass as the runner sees it: what it reads, and how it is saved.
//!
//! The first reading is the number of positions visited. The layout counted them by another
//! method, so it tests the walk, and tells a pass that was never made from a value of 0.

use std::io;

use chomp_engine::plain::{Recurrence, load_words, save_words};
use chomp_engine::{BadSave, Kernel, Link, MissingPieces, Piece, Sweep, UNREAD};
use chomp_lattice::poset::{Layout, Walk};

use super::pass::Pass;

/// What a pass takes from the values, which are flattened to words.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// Each word of the whole poset's, and then of each target's.
    Residues,
    /// The bit that is set in the whole poset's, and then in each target's.
    Grundy,
    /// The origins of the opening bites that leave a position with bit 0.
    WinningBites,
    /// How many positions have this bit.
    Tally(u32),
}

/// The keys of saved pieces.
const SUMS: u64 = 0;
const WALK: u64 = 1;
const FOUND: u64 = 2;

pub(super) struct PosetSweep<'a, R: Recurrence, F> {
    layout: &'a Layout,
    pub(super) pass: Pass<'a, R>,
    /// The recurrence of each pass that there is.
    recurrence: F,
    reading: Reading,
    /// The positions to read, as the [`Layout`] gives them, with their indices, in the order of the walk.
    targets: Vec<(&'a [u32], usize)>,
    /// The readings of the targets, by index.
    found: Vec<u64>,
    /// The positions that have been tallied, or the targets that have been read.
    tally: u64,
    winning: Vec<u64>,
    /// The state of a walk that is being loaded.
    saved_walk: Vec<u64>,
    missing: MissingPieces,
}

impl<'a, R: Recurrence, F: Fn(usize) -> Option<R>> PosetSweep<'a, R, F> {
    /// Only residues and Grundy values have `targets`.
    pub fn new(
        layout: &'a Layout,
        kernel: Kernel,
        reading: Reading,
        targets: impl Iterator<Item = &'a [u32]>,
        recurrence: F,
    ) -> Self {
        let pass = Pass::new(layout, recurrence(0).expect("a job has a pass"), kernel);
        let mut targets: Vec<_> = targets.zip(0..).collect();
        targets.sort_by(|a, b| layout.order_of_visits(a.0, b.0));
        let words =
            if let Reading::Residues = reading { size_of_val(&pass.value[..]) / 8 } else { 1 };
        let found = vec![0; words * targets.len()];
        let (tally, winning, saved_walk, missing) = Default::default();
        PosetSweep {
            layout,
            pass,
            recurrence,
            reading,
            targets,
            found,
            tally,
            winning,
            saved_walk,
            missing,
        }
    }
}

pub(super) fn has_bit(words: &[u64], bit: u32) -> bool {
    words.get(bit as usize / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
}

pub(super) fn first_bit(words: &[u64]) -> Option<u32> {
    let at = words.iter().position(|&word| word != 0)?;
    Some(64 * at as u32 + words[at].trailing_zeros())
}

impl<R: Recurrence + Send, F: Fn(usize) -> Option<R> + Send> Sweep for PosetSweep<'_, R, F> {
    fn begin(&mut self, pass: usize) {
        self.pass.restart((self.recurrence)(pass).expect("a pass of this job"));
        (self.tally, self.winning, self.missing) = Default::default();
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        self.pass.step(
            #[inline(always)]
            |walk, value| {
                let words = bytemuck::cast_slice(value);
                match self.reading {
                    Reading::Tally(bit) => self.tally += u64::from(has_bit(words, bit)),
                    Reading::WinningBites if has_bit(words, 0) => {
                        let bite = walk.opening_bite().and_then(|x| self.layout.order().origin(x));
                        self.winning.extend(bite.map(u64::from));
                    }
                    Reading::WinningBites => {}
                    Reading::Residues | Reading::Grundy => {
                        while let Some(&(target, index)) = self.targets.get(self.tally as usize)
                            && walk.is_at(target)
                        {
                            if let Reading::Grundy = self.reading {
                                self.found[index] = first_bit(words).map_or(UNREAD, u64::from);
                            } else {
                                self.found[index * words.len()..][..words.len()]
                                    .copy_from_slice(words);
                            }
                            self.tally += 1;
                        }
                    }
                }
                true
            },
        )
    }

    fn done(&self) -> f64 {
        self.pass.done()
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        let whole: &[u64] = bytemuck::cast_slice(&self.pass.value);
        self.winning.sort_unstable();
        let found = match self.reading {
            Reading::Residues => whole.to_vec(),
            Reading::Grundy => first_bit(whole).map(u64::from).into_iter().collect(),
            Reading::WinningBites => self.winning.clone(),
            Reading::Tally(_) => vec![self.tally],
        };
        let is_finished =
            self.pass.visited == self.layout.positions() && self.tally >= self.targets.len() as u64;
        self.missing
            .check_readings(is_finished, [&[self.pass.visited], &found[..], &self.found].concat())
    }

    fn cursor(&self) -> Vec<u64> {
        let walk = self.pass.walk.state().len() as u64;
        [&[self.layout.fingerprint(), walk, self.pass.visited, self.tally], &self.winning[..]]
            .concat()
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        let walk: Vec<u64> = self.pass.walk.state().into_iter().map(u64::from).collect();
        save_words(WALK, &walk, sink)?;
        save_words(FOUND, &self.found, sink)?;
        save_words(SUMS, bytemuck::cast_slice(&self.pass.sums), sink)
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        self.pass.restart((self.recurrence)(pass).ok_or(BadSave("no such pass"))?);
        match *cursor {
            [layout, walk, visited, tally, ref winning @ ..]
                if layout == self.layout.fingerprint()
                    && walk as f64 <= self.layout.bytes()
                    && visited < self.layout.positions() =>
            {
                (self.pass.visited, self.tally, self.winning) = (visited, tally, winning.to_vec());
                self.saved_walk = vec![0; walk as usize];
                let sums = size_of_val(&self.pass.sums[..]) + size_of_val(&self.found[..]);
                self.missing = MissingPieces::bytes(sums + size_of_val(&self.saved_walk[..]));
                Ok(())
            }
            _ => Err(BadSave("it is no place in this walk")),
        }
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        match piece.key[0] {
            SUMS => load_words(bytemuck::cast_slice_mut(&mut self.pass.sums), piece)?,
            FOUND => load_words(&mut self.found, piece)?,
            WALK => load_words(&mut self.saved_walk, piece)?,
            _ => return Err(BadSave("a piece of another kind of sweep")),
        }
        self.missing.take(piece);
        if self.missing.is_empty() {
            let state: Vec<u32> = self.saved_walk.drain(..).map(|x| x as u32).collect();
            let walk = Walk::restored(self.layout, &state);
            self.pass.walk = walk.ok_or(BadSave("it is no state of this walk"))?;
        }
        Ok(())
    }
}
