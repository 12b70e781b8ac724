//! A job, with the function that turns its readings into an answer.

use std::ops::Deref;
use std::sync::Arc;

use chomp_engine::{Crew, Finished, Forecast, Job, Needs, Review, Sweep};

use crate::residues::ResidueProof;
use crate::{one_pass, single_method};

/// A question with its recipe fixed. It dereferences to its [`Job`].
pub struct Solver<A> {
    job: Arc<dyn Job>,
    read: Box<Read<A>>,
}

type Read<A> = dyn Fn(&Finished) -> Result<A, String>;

impl<A> Solver<A> {
    /// The answer, once the review is complete. Readings may come from a user's file, so this
    /// checks them and says what does not hold; it never panics.
    pub fn answer(&self, finished: &Finished) -> Result<A, String> {
        (self.read)(finished)
    }

    /// Its job, to keep.
    pub fn job(&self) -> Arc<dyn Job> {
        self.job.clone()
    }

    /// The time of its planned passes, one after another.
    pub fn seconds(&self, crew: Crew) -> f64 {
        self.needs(crew).seconds * self.planned_passes() as f64
    }

    pub(crate) fn planned_passes(&self) -> usize {
        match self.review(&Finished::new()) {
            Review::Run(passes) => passes.len(),
            _ => 0,
        }
    }
}

impl<A: 'static> Solver<A> {
    /// For a question that has a job of its own.
    pub(crate) fn new<J: Job + 'static>(
        job: J,
        read: impl Fn(&J, &Finished) -> Result<A, String> + 'static,
    ) -> Solver<A> {
        let job = Arc::new(job);
        Solver { job: job.clone(), read: Box::new(move |finished| read(&job, finished)) }
    }

    /// For one pass of a job of the engine. The targets and the answer take `list_bytes` more.
    pub(crate) fn one_pass(
        job: Box<dyn Job>,
        list_bytes: f64,
        read: impl Fn(&[u64]) -> Result<A, String> + 'static,
    ) -> Solver<A> {
        let job = EngineJob {
            job,
            extra: one_pass::with_list(Needs::default(), list_bytes),
            blocks: (),
            review: |it, finished| it.job.review(finished),
        };
        Solver::new(job, move |_, finished| read(single_method::only_pass(finished)?))
    }

    /// For a job of the engine whose passes give residues, from which `blocks` proves the answer.
    /// They and the answer take `bytes` more.
    pub(crate) fn exact(
        job: Box<dyn Job>,
        bytes: f64,
        blocks: impl ResidueProof<Exact = A> + Send + Sync + 'static,
    ) -> Solver<A> {
        let job = EngineJob {
            job,
            extra: Needs { memory: bytes, ..Needs::default() },
            blocks,
            review: |it, finished| it.blocks.conclude(finished).err().unwrap_or(Review::Complete),
        };
        Solver::new(job, |it, finished| it.blocks.exact(finished))
    }

    /// The same job, with what `change` makes of its answer.
    pub fn map<B>(self, change: impl Fn(A) -> B + 'static) -> Solver<B> {
        let Solver { job, read } = self;
        Solver { job, read: Box::new(move |finished| read(finished).map(&change)) }
    }
}

impl<A> Deref for Solver<A> {
    type Target = dyn Job;

    fn deref(&self) -> &Self::Target {
        &*self.job
    }
}

/// A job of the engine, with what a question adds to it. Clippy insists that it forwards
/// every method of [`Job`].
struct EngineJob<B> {
    job: Box<dyn Job>,
    /// The memory and the time that the question adds.
    extra: Needs,
    blocks: B,
    review: fn(&EngineJob<B>, &Finished) -> Review,
}

#[deny(clippy::missing_trait_methods)]
impl<B: Send + Sync> Job for EngineJob<B> {
    fn needs(&self, crew: Crew) -> Needs {
        let (needs, Needs { memory, seconds, .. }) = (self.job.needs(crew), self.extra);
        Needs { memory: needs.memory + memory, seconds: needs.seconds + seconds, ..needs }
    }

    fn forecast(&self, crew: Crew) -> Forecast {
        self.job.forecast(crew)
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        self.job.sweep(threads)
    }

    fn review(&self, finished: &Finished) -> Review {
        (self.review)(self, finished)
    }
}
