//! The samples as a job of one pass, shared by threads and workers.
//!
//! A sample depends only on the seed and its number. They are tallied in that order, up to the first
//! that is enough, so one seed gives one result however they are shared out. A save is the tally.

use std::collections::BTreeMap;
use std::io;

use chomp_engine::{BadSave, Crew, Job, Kernel, Link, Needs, Piece, Sweep};
use rayon::prelude::*;

use super::corners::Corners;
use super::sample::{Sample, nanoseconds_a_square};
use super::small_counts::SmallCounts;
use super::tally::{SampleStats, TRUSTED_SAMPLES, samples_for};
use super::{Effort, Estimate};

/// The nanoseconds of one step.
const STEP: f64 = 3e7;
/// The most samples that one thread plays in a step.
const MOST_BATCH: f64 = 1024.0;
/// The variance of one sample that a plan expects, over the squared mean.
const USUAL_SPREAD: f64 = 0.4;

pub(super) struct Sampling {
    pub question: Estimate,
    pub kernel: Kernel,
}

impl Sampling {
    /// The positions on the way have some 0.45·√N corners, or nearly as many as there is room for.
    fn nanoseconds_a_sample(&self) -> f64 {
        let shape = &self.question.position;
        let area = shape.area() as f64;
        area * nanoseconds_a_square((Corners::most_inside(shape) as f64).min(0.45 * area.sqrt()))
    }

    /// The samples that one thread takes on in a step.
    fn batch(&self) -> u64 {
        (STEP / self.nanoseconds_a_sample()).clamp(1.0, MOST_BATCH) as u64
    }
}

impl Job for Sampling {
    fn needs(&self, crew: Crew) -> Needs {
        let shape = &self.question.position;
        let samples = match self.question.sampled() {
            Effort::Samples(samples) => samples,
            Effort::WithinBillionths(error) => samples_for(USUAL_SPREAD, error),
        } as f64;
        let (area, cores) = (shape.area() as f64, (crew.workers * crew.threads) as f64);
        let sample = 1000.0 + 28.0 * Corners::most_inside(shape) as f64;
        let thread = 2.0 * sample + 100.0 * (self.batch() as usize * crew.workers) as f64;
        Needs {
            positions: samples * area,
            memory: 5e5 + 4.0 * f64::from(shape.width()) + crew.threads as f64 * thread,
            state: Some(32.0),
            readings: 32.0,
            seconds: 1e-9 * ((samples / cores).ceil() * self.nanoseconds_a_sample() + 20.0 * area),
            shares_layers: true,
            threaded: true,
            ..Needs::default()
        }
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        let Estimate { position, seed, .. } = &self.question;
        let effort = self.question.sampled();
        let start = (effort != Effort::Samples(0))
            .then(|| (Sample::opening(position, *seed, self.kernel), SmallCounts::new(position)));
        Box::new(SamplingSweep { job: self, threads, effort, start, state: State::default() })
    }
}

struct SamplingSweep<'a> {
    job: &'a Sampling,
    threads: usize,
    effort: Effort,
    /// None where no sample is needed.
    start: Option<(Sample, SmallCounts)>,
    state: State,
}

#[derive(Default)]
struct State {
    tally: SampleStats,
    /// The logarithms of the finished samples that wait for an earlier one.
    early: BTreeMap<u64, f64>,
    /// This worker has begun all of its samples below this number.
    begun: u64,
    playing: Vec<SampleInPlay>,
}

/// A sample that is being played.
struct SampleInPlay {
    number: u64,
    sample: Option<Box<Sample>>,
    result: Option<f64>,
}

impl SamplingSweep<'_> {
    fn is_enough(&self) -> bool {
        self.state.tally.samples >= self.state.tally.wanted(self.effort)
    }

    /// Starts this worker's next samples. It takes one in every `workers`, and stays near the last
    /// that was tallied.
    fn deal(&mut self, me: u64, workers: u64) {
        let State { tally, begun, playing, .. } = &mut self.state;
        let room = self.job.batch() * self.threads as u64;
        let wanted = match tally.samples < TRUSTED_SAMPLES {
            true => {
                tally.wanted(self.effort).min(TRUSTED_SAMPLES.max(workers * self.threads as u64))
            }
            false => tally.wanted(self.effort),
        };
        while (playing.len() as u64) < room
            && *begun < wanted.min(tally.samples + 4 * room * workers)
        {
            if *begun % workers == me {
                playing.push(SampleInPlay { number: *begun, sample: None, result: None });
            }
            *begun += 1;
        }
    }

    /// Plays on, and returns the numbers and the bits of the samples that have ended.
    fn play(&mut self) -> Vec<[u64; 2]> {
        let Some((opening, small_counts)) = &self.start else { return Vec::new() };
        let kernel = self.job.kernel;
        let play = |turn: &mut SampleInPlay| {
            let mut sample =
                turn.sample.take().unwrap_or_else(|| opening.numbered(turn.number).into());
            turn.result = sample.play(2.0 * STEP, small_counts, kernel);
            turn.sample = turn.result.is_none().then_some(sample);
        };
        let playing = &mut self.state.playing;
        match self.threads {
            1 => playing.iter_mut().for_each(play),
            _ => playing.par_iter_mut().for_each(play),
        }
        let ended = playing.extract_if(.., |turn| turn.result.is_some());
        ended.filter_map(|turn| Some([turn.number, turn.result?.to_bits()])).collect()
    }
}

impl Sweep for SamplingSweep<'_> {
    fn begin(&mut self, _: usize) {
        self.state = State::default();
    }

    fn step(&mut self, link: &mut dyn Link) -> bool {
        let (me, workers) = (link.me(), link.workers());
        self.deal(me as u64, workers as u64);
        let ended: Vec<u8> =
            self.play().as_flattened().iter().flat_map(|w| w.to_le_bytes()).collect();
        for [number, bits] in link.gather_unordered(ended).concat().as_chunks::<8>().0.as_chunks().0
        {
            self.state.early.insert(u64::from_le_bytes(*number), f64::from_le_bytes(*bits));
        }
        while !self.is_enough()
            && let Some(ln_sample) = self.state.early.remove(&self.state.tally.samples)
        {
            self.state.tally.add(ln_sample);
        }
        self.is_enough()
    }

    fn done(&self) -> f64 {
        let State { tally, early, playing, .. } = &self.state;
        let area = self.job.question.position.area() as f64;
        let eaten = |turn: &SampleInPlay| Some(1.0 - turn.sample.as_ref()?.squares_left() / area);
        let under_way: f64 = playing.iter().filter_map(eaten).sum();
        let played = (tally.samples + early.len() as u64) as f64 + under_way;
        (played / tally.wanted(self.effort).max(1) as f64).min(1.0)
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        self.cursor()
    }

    fn cursor(&self) -> Vec<u64> {
        self.state.tally.to_words()
    }

    fn save(&self, _: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        Ok(())
    }

    fn resume(&mut self, _: usize, cursor: &[u64]) -> Result<(), BadSave> {
        let tally =
            SampleStats::from_words(cursor).ok_or(BadSave("the cursor is no tally of samples"))?;
        self.state = State { tally, begun: tally.samples, ..State::default() };
        Ok(())
    }
}
