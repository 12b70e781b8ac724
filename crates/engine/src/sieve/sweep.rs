//! The sieve on several threads: each length of the first row has its own descent, which enters
//! a slab once the descent of the length before has left it.

use std::collections::VecDeque;
use std::io;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use web_time::Instant;

use super::descent::Descent;
use super::slabs::Slabs;
use super::{Sieve, descents};
use crate::plain::{Numbering, Tally, load_words, save_words};
use crate::{BadSave, Link, MissingPieces, Piece, Sweep};

/// The keys of saved pieces; slabs and descents add their index, shifted by two bits.
const TALLY: u64 = 0;
const SLAB: u64 = 1;
const DESCENT: u64 = 2;

/// A length of the first row that is under way.
struct FirstRow {
    top: u32,
    slab: usize,
    /// `None` while a thread has it.
    descent: Option<Descent>,
}

/// What the threads share.
#[derive(Default)]
struct Shared {
    /// Consecutive lengths, the shortest first.
    first_rows: VecDeque<FirstRow>,
    /// The longest first row that was started.
    started: u32,
    spare: Vec<Descent>,
    tally: Tally,
    /// Whether the sweep has made progress that a save would keep, since it began or resumed.
    has_progressed: bool,
    /// Whether a thread has ended this step, which the others then do too.
    step_is_over: bool,
}

pub struct SieveSweep<'a> {
    sieve: &'a Sieve,
    numbering: Numbering,
    threads: usize,
    most_descents: usize,
    slabs: Slabs,
    shared: Mutex<Shared>,
    moved: Condvar,
    /// It counts only the bitsets, since the cursor does not tell the size of the tally.
    missing: MissingPieces,
}

impl<'a> SieveSweep<'a> {
    pub fn new(sieve: &'a Sieve, threads: usize) -> SieveSweep<'a> {
        let numbering = Numbering::new(&sieve.shape).expect("a shape that was planned for");
        let most_descents = descents(&numbering, threads, sieve.pace.slab_bits);
        SieveSweep {
            sieve,
            threads: threads.min(most_descents),
            most_descents,
            slabs: Slabs::new(&numbering, sieve.pace.slab_bits),
            numbering,
            shared: Mutex::default(),
            moved: Condvar::new(),
            missing: MissingPieces::default(),
        }
    }

    /// Ignores a poisoned lock, because a thread that unwinds ends the whole sweep anyway.
    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Shows `visit` the key and the words of each bitset that a save holds.
    fn each_saved_bitset<E>(
        &self,
        shared: &Shared,
        mut visit: impl FnMut(u64, &[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let longest = shared.started - shared.first_rows.len() as u32 + 1;
        for slab in 0..=self.slabs.holding(longest) {
            visit(SLAB + 4 * slab as u64, &self.slabs.get(slab).bitten)?;
        }
        for (index, first_row) in (0..).zip(&shared.first_rows) {
            visit(DESCENT + 4 * index, descent_of(first_row).saved(&self.numbering))?;
        }
        Ok(())
    }

    fn start_first_row(&self, shared: &mut Shared, place: [u32; 2]) {
        // Allocate first: if memory runs out, `started` and `first_rows` still agree.
        let mut descent = shared.spare.pop().unwrap_or_else(|| Descent::new(&self.numbering));
        shared.started += 1;
        let top = shared.started;
        descent.start(top, place);
        let slab = self.slabs.holding(place[0].min(top));
        shared.first_rows.push_back(FirstRow { top, slab, descent: Some(descent) });
    }

    /// One thread's part of a step. It advances any descent that is not blocked, until the
    /// deadline.
    fn work(&self, deadline: Instant) {
        let _end = EndOfStep(self);
        let mut tally = Tally::default();
        let mut shared = self.shared();
        while !shared.step_is_over {
            while shared.first_rows.len() < self.most_descents
                && shared.started < self.numbering.longest(0)
            {
                self.start_first_row(&mut shared, [0, 0]);
            }
            let first_rows = &mut shared.first_rows;
            let can_move = |&i: &usize| {
                first_rows[i].descent.is_some()
                    && (i == 0 || first_rows[i - 1].slab > first_rows[i].slab)
            };
            let Some(index) = (0..first_rows.len()).find(can_move) else {
                if first_rows.is_empty() {
                    break;
                }
                shared = self.moved.wait(shared).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let FirstRow { top, slab, .. } = first_rows[index];
            let mut descent = first_rows[index].descent.take().expect("it can move");
            drop(shared);

            let before = descent.place()[0];
            let left = descent.run(
                (&self.numbering, self.sieve.kernel),
                &mut self.slabs.get(slab),
                self.sieve.pace.effort,
                &mut |found| (self.sieve.collect)(found, &mut tally),
            );
            let finished = left && slab == self.slabs.holding(top);
            if finished {
                self.slabs.extend(&self.numbering, top);
            }

            shared = self.shared();
            shared.has_progressed |= finished || descent.place()[0] > before;
            if finished {
                shared.first_rows.pop_front();
                shared.spare.push(descent);
            } else {
                let index = (top - shared.first_rows[0].top) as usize;
                let slab = slab + usize::from(left);
                shared.first_rows[index] = FirstRow { top, slab, descent: Some(descent) };
            }
            shared.step_is_over |= shared.has_progressed && Instant::now() >= deadline;
            if left {
                self.moved.notify_all();
            }
        }
        shared.tally.merge(&tally.pairs());
    }
}

/// Ends the step when a thread leaves it, even by a panic, so that none waits for ever.
struct EndOfStep<'a>(&'a SieveSweep<'a>);

impl Drop for EndOfStep<'_> {
    fn drop(&mut self) {
        self.0.shared().step_is_over = true;
        self.0.moved.notify_all();
    }
}

/// Between steps no thread has a descent.
fn descent_of(first_row: &FirstRow) -> &Descent {
    first_row.descent.as_ref().expect("no step is running")
}

impl Sweep for SieveSweep<'_> {
    fn begin(&mut self, _pass: usize) {
        self.missing = MissingPieces::default();
        if self.shared().started > 0 {
            self.slabs = Slabs::new(&self.numbering, self.sieve.pace.slab_bits);
            *self.shared() = Shared::default();
        }
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        self.shared().step_is_over = false;
        let (sweep, deadline) = (&*self, Instant::now() + self.sieve.pace.step);
        if sweep.threads == 1 {
            sweep.work(deadline);
        } else {
            rayon::scope(|scope| {
                (0..sweep.threads).for_each(|_| scope.spawn(|_| sweep.work(deadline)));
            });
        }
        let shared = self.shared();
        shared.first_rows.is_empty() && shared.started == self.numbering.longest(0)
    }

    fn done(&self) -> f64 {
        let (shared, numbering) = (self.shared(), &self.numbering);
        let left = |first_row: &FirstRow| {
            numbering.at_most(1, first_row.top)
                - numbering.shorter(1, descent_of(first_row).place()[0])
        };
        let left: u64 = shared.first_rows.iter().map(left).sum();
        (numbering.at_most(0, shared.started) - left) as f64 / numbering.total(0) as f64
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        self.missing.check_readings(true, self.shared().tally.pairs())
    }

    fn cursor(&self) -> Vec<u64> {
        let shared = self.shared();
        let finished = shared.started - shared.first_rows.len() as u32;
        let places = shared.first_rows.iter().flat_map(|first_row| descent_of(first_row).place());
        [finished].into_iter().chain(places).map(u64::from).collect()
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        let shared = self.shared();
        shared.tally.save(TALLY, sink)?;
        self.each_saved_bitset(&shared, |part, words| save_words(part, words, sink))
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        const UNFIT: BadSave = BadSave("the cursor names no place of the sieve");
        let cursor: Result<Vec<u32>, _> = cursor.iter().map(|&word| word.try_into()).collect();
        let cursor = cursor.map_err(|_| UNFIT)?;
        let (&finished, places) = cursor.split_first().filter(|_| pass == 0).ok_or(UNFIT)?;
        let (places, odd) = places.as_chunks::<2>();
        let room = self.numbering.longest(0).checked_sub(finished).ok_or(UNFIT)?;
        if !odd.is_empty() || places.len() > room as usize {
            return Err(UNFIT);
        }
        self.begin(pass);
        let mut shared = self.shared();
        shared.started = finished;
        for &[next, known] in places {
            let lengths = (shared.started + 1).min(self.numbering.longest(1)) + 1;
            if next > lengths || known > lengths.min(next + 1) {
                return Err(UNFIT);
            }
            self.start_first_row(&mut shared, [next, known]);
        }
        let mut words = 0;
        self.each_saved_bitset(&shared, |_, bitset| {
            words += bitset.len();
            Ok(())
        })?;
        drop(shared);
        self.missing = MissingPieces::words(words);
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        const UNFIT: BadSave = BadSave("a piece of another sweep");
        if piece.key[0] % 4 != TALLY {
            self.missing.take(piece);
        }
        let mut shared = self.shared();
        let index = usize::try_from(piece.key[0] / 4).map_err(|_| UNFIT)?;
        match piece.key[0] % 4 {
            TALLY => shared.tally.load(piece),
            SLAB if index <= self.slabs.holding(u32::MAX) => {
                load_words(&mut self.slabs.get(index).bitten, piece)
            }
            DESCENT => {
                let first_row = shared.first_rows.get_mut(index).ok_or(UNFIT)?;
                load_words(first_row.descent.as_mut().ok_or(UNFIT)?.saved_mut(), piece)
            }
            _ => Err(UNFIT),
        }
    }
}
