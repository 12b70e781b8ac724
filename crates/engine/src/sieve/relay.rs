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
use crate::{Link, Misfit, Piece, Sweep};

/// The keys of saved pieces; slabs and descents add their index, shifted by two bits.
const TALLY: u64 = 0;
const SLAB: u64 = 1;
const DESCENT: u64 = 2;

/// A length of the first row that is under way.
struct Runner {
    top: u32,
    slab: usize,
    /// `None` while a thread has it.
    descent: Option<Descent>,
}

/// What the threads share.
#[derive(Default)]
struct Track {
    /// Consecutive lengths, the shortest first.
    runners: VecDeque<Runner>,
    /// The longest first row that was started.
    started: u32,
    spare: Vec<Descent>,
    tally: Tally,
    /// Whether a save would hold more than the state that this sweep began or resumed with.
    gained: bool,
    /// Whether a thread has ended this step, which the others then do too.
    resting: bool,
}

pub struct Relay<'a> {
    sieve: &'a Sieve,
    numbering: Numbering,
    threads: usize,
    most_runners: usize,
    slabs: Slabs,
    track: Mutex<Track>,
    moved: Condvar,
}

impl<'a> Relay<'a> {
    pub fn new(sieve: &'a Sieve, threads: usize) -> Relay<'a> {
        let numbering = Numbering::new(&sieve.shape).expect("a shape that was planned for");
        let most_runners = descents(&numbering, threads, sieve.pace.slab_bits);
        Relay {
            sieve,
            threads: threads.min(most_runners),
            most_runners,
            slabs: Slabs::new(&numbering, sieve.pace.slab_bits),
            numbering,
            track: Mutex::default(),
            moved: Condvar::new(),
        }
    }

    /// A thread that unwinds ends the step, and the sweep with it, so the others need not mind.
    fn track(&self) -> MutexGuard<'_, Track> {
        self.track.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_runner(&self, track: &mut Track, place: [u32; 2]) {
        // This comes first, so that a shortage leaves no gap among the runners.
        let mut descent = track.spare.pop().unwrap_or_else(|| Descent::new(&self.numbering));
        track.started += 1;
        let top = track.started;
        descent.start(top, place);
        let slab = self.slabs.holding(place[0].min(top));
        track.runners.push_back(Runner { top, slab, descent: Some(descent) });
    }

    /// One thread's part of a step: it takes whichever runner can move, until the deadline.
    fn work(&self, deadline: Instant) {
        let _rest = Rest(self);
        let mut tally = Tally::default();
        let mut track = self.track();
        while !track.resting {
            while track.runners.len() < self.most_runners
                && track.started < self.numbering.longest(0)
            {
                self.start_runner(&mut track, [0, 0]);
            }
            let runners = &mut track.runners;
            let can_move = |&i: &usize| {
                runners[i].descent.is_some() && (i == 0 || runners[i - 1].slab > runners[i].slab)
            };
            let Some(index) = (0..runners.len()).find(can_move) else {
                if runners.is_empty() {
                    break;
                }
                track = self.moved.wait(track).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let Runner { top, slab, .. } = runners[index];
            let mut descent = runners[index].descent.take().expect("it can move");
            drop(track);

            let before = descent.place()[0];
            let left = descent.run(
                (&self.numbering, self.sieve.kernel),
                &mut self.slabs.get(slab),
                self.sieve.pace.effort,
                &mut |found| (self.sieve.harvest)(found, &mut tally),
            );
            let finished = left && slab == self.slabs.holding(top);
            if finished {
                self.slabs.extend(&self.numbering, top);
            }

            track = self.track();
            track.gained |= finished || descent.place()[0] > before;
            if finished {
                track.runners.pop_front();
                track.spare.push(descent);
            } else {
                let index = (top - track.runners[0].top) as usize;
                let slab = slab + usize::from(left);
                track.runners[index] = Runner { top, slab, descent: Some(descent) };
            }
            track.resting |= track.gained && Instant::now() >= deadline;
            if left {
                self.moved.notify_all();
            }
        }
        track.tally.merge(&tally.pairs());
    }
}

/// Ends the step when a thread leaves it, even by a panic, so that none waits for ever.
struct Rest<'a>(&'a Relay<'a>);

impl Drop for Rest<'_> {
    fn drop(&mut self) {
        self.0.track().resting = true;
        self.0.moved.notify_all();
    }
}

/// Between steps no thread has a descent.
fn descent_of(runner: &Runner) -> &Descent {
    runner.descent.as_ref().expect("no step is running")
}

impl Sweep for Relay<'_> {
    fn begin(&mut self, _pass: usize) {
        if self.track().started > 0 {
            self.slabs = Slabs::new(&self.numbering, self.sieve.pace.slab_bits);
            *self.track() = Track::default();
        }
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        self.track().resting = false;
        let (relay, deadline) = (&*self, Instant::now() + self.sieve.pace.step);
        if relay.threads == 1 {
            relay.work(deadline);
        } else {
            rayon::scope(|scope| {
                (0..relay.threads).for_each(|_| scope.spawn(|_| relay.work(deadline)));
            });
        }
        let track = self.track();
        track.runners.is_empty() && track.started == self.numbering.longest(0)
    }

    fn done(&self) -> f64 {
        let (track, numbering) = (self.track(), &self.numbering);
        let left = |runner: &Runner| {
            numbering.at_most(1, runner.top) - numbering.shorter(1, descent_of(runner).place()[0])
        };
        let left: u64 = track.runners.iter().map(left).sum();
        (numbering.at_most(0, track.started) - left) as f64 / numbering.total(0) as f64
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        self.track().tally.pairs()
    }

    fn cursor(&self) -> Vec<u64> {
        let track = self.track();
        let finished = track.started - track.runners.len() as u32;
        let places = track.runners.iter().flat_map(|runner| descent_of(runner).place());
        [finished].into_iter().chain(places).map(u64::from).collect()
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        let track = self.track();
        track.tally.save(TALLY, sink)?;
        let longest = track.started - track.runners.len() as u32 + 1;
        for slab in 0..=self.slabs.holding(longest) {
            save_words(SLAB + 4 * slab as u64, &self.slabs.get(slab).bitten, sink)?;
        }
        for (index, runner) in (0..).zip(&track.runners) {
            save_words(DESCENT + 4 * index, descent_of(runner).saved(&self.numbering), sink)?;
        }
        Ok(())
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), Misfit> {
        const UNFIT: Misfit = Misfit("the cursor names no place of the sieve");
        let cursor: Result<Vec<u32>, _> = cursor.iter().map(|&word| word.try_into()).collect();
        let cursor = cursor.map_err(|_| UNFIT)?;
        let (&finished, places) = cursor.split_first().filter(|_| pass == 0).ok_or(UNFIT)?;
        let (places, odd) = places.as_chunks::<2>();
        let room = self.numbering.longest(0).checked_sub(finished).ok_or(UNFIT)?;
        if !odd.is_empty() || places.len() > room as usize {
            return Err(UNFIT);
        }
        self.begin(pass);
        let mut track = self.track();
        track.started = finished;
        for &[next, known] in places {
            let lengths = (track.started + 1).min(self.numbering.longest(1)) + 1;
            if next > lengths || known > lengths.min(next + 1) {
                return Err(UNFIT);
            }
            self.start_runner(&mut track, [next, known]);
        }
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), Misfit> {
        const UNFIT: Misfit = Misfit("a piece of another sweep");
        let mut track = self.track();
        let index = usize::try_from(piece.key[0] / 4).map_err(|_| UNFIT)?;
        match piece.key[0] % 4 {
            TALLY => track.tally.load(piece),
            SLAB if index <= self.slabs.holding(u32::MAX) => {
                load_words(&mut self.slabs.get(index).bitten, piece)
            }
            DESCENT => {
                let runner = track.runners.get_mut(index).ok_or(UNFIT)?;
                load_words(runner.descent.as_mut().ok_or(UNFIT)?.saved_mut(), piece)
            }
            _ => Err(UNFIT),
        }
    }
}
