//! Runs a job to its answer, or until it is told to stop.

use std::time::{Duration, Instant};

use chomp_engine::{Finished, Job, Review};

use crate::{Bytes, Error, Label, Layout, Observer, Options, Resources, Stop, World};

/// How a run ended, the same on every worker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The review of these readings is complete.
    Answered(Finished),
    /// This `--part` is done.
    PartDone,
    /// All that could be saved is saved: run it again.
    Stopped(Stop),
}

impl Ending {
    /// The exit status: 75 for a stop, else 0.
    pub fn status(&self) -> u8 {
        if matches!(self, Ending::Stopped(_)) { 75 } else { 0 }
    }
}

/// What a run leaves.
pub struct Outcome<J: ?Sized> {
    /// How it ended.
    pub ending: Ending,
    /// The job that was run.
    pub job: Box<J>,
    /// The recipe that it was built from.
    pub recipe: String,
    /// How this run was spread.
    pub layout: Layout,
    /// The time used, over all restarts and parts.
    pub used: Duration,
    /// The runs that worked on it, this one included.
    pub runs: usize,
    /// The bytes that this run's workers sent each other inside passes.
    pub exchanged: u64,
}

/// Runs the job that `build` makes of a recipe: that of the checkpoint directory if it has one,
/// or else the label's. All workers call it together, and all get the same back.
///
/// It refuses a job that does not fit before it writes anything. An error of `build` is a refusal.
/// With a checkpoint it catches SIGUSR1, SIGTERM and SIGINT, saves and stops.
pub fn run<J: Job + ?Sized>(
    _world: &World,
    resources: &Resources,
    options: &Options,
    label: &Label,
    build: impl Fn(&str) -> Result<Box<J>, String>,
    _observer: &mut dyn Observer,
) -> Result<Outcome<J>, Error> {
    let start = Instant::now();
    if options.checkpoint.is_some() {
        return Err(Error::Refused("this build has no checkpoints".into()));
    }
    let job = build(&label.recipe).map_err(Error::Refused)?;
    let crew = resources.crew(options.groups);
    let memory = job.needs(crew).memory;
    if memory > resources.memory {
        return Err(Error::Refused(format!("it needs {} of memory", Bytes(memory))));
    }
    let mut finished = Finished::new();
    let mut sweep = job.sweep(crew.threads);
    loop {
        match job.review(&finished) {
            Review::Complete => break,
            Review::Run(passes) => finished.extend(
                passes.into_iter().map(|pass| (pass, chomp_engine::run_pass(&mut *sweep, pass))),
            ),
            Review::Redo(pass) => return Err(Error::Failed(format!("pass {pass} is wrong"))),
            Review::Inconsistent(why) => return Err(Error::Failed(why)),
        }
    }
    drop(sweep);
    Ok(Outcome {
        ending: Ending::Answered(finished),
        job,
        recipe: label.recipe.clone(),
        layout: Layout { groups: 1, side_by_side: 1, crew },
        used: start.elapsed(),
        runs: 1,
        exchanged: 0,
    })
}
