//! Runs a job to its answer, or until it is told to stop.

use std::ops::Deref;
use std::time::Duration;

use chomp_engine::{Crew, Finished, Job, Needs, Review, Sweep};
use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::ledger::{Ledger, Next};
use crate::round::Group;
use crate::{Bytes, Error, Event, Label, Layout, Observer, Options, Resources, Stop, World};
use crate::{Checkpoint, plan, store};

/// How a run ended, the same on every worker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The review of these readings is complete.
    Answered(Finished),
    /// This `--part` is done.
    PartDone,
    /// All that could be saved is saved: run it again.
    Stopped(Stop),
}

/// What a run leaves.
pub struct Outcome<J> {
    /// How it ended.
    pub ending: Ending,
    /// The job that was run.
    pub job: J,
    /// The recipe that it was built from.
    pub recipe: String,
    /// How this run was spread.
    pub layout: Layout,
    /// The time used, over all restarts and parts.
    pub used: Duration,
    /// The runs that worked on it, this one included.
    pub runs: usize,
    /// Whether a stop kept the work of unfinished passes.
    pub saves_inside: bool,
}

/// Runs the job that `build` makes of a recipe: that of the checkpoint directory if it has one,
/// or else the label's. All workers call it together, and all get the same back.
///
/// It refuses a job that does not fit before it writes anything. An error of `build` is a refusal.
/// It installs no signal handler, and on one worker it leaves no thread behind.
pub fn run<J: Deref<Target: Job>>(
    world: &World,
    resources: &Resources,
    options: &Options,
    label: &Label,
    build: impl Fn(&str) -> Result<J, String>,
    observer: &mut dyn Observer,
) -> Result<Outcome<J>, Error> {
    let build = |recipe: &str| build(recipe).map_err(Error::Refused);
    let mut label = label.clone();
    if let Some(checkpoint) = &options.checkpoint {
        let admit = || admit(&Borrowed(&*build(&label.recipe)?), resources, options, checkpoint);
        label.recipe =
            world.broadcast(|| store::enter(&checkpoint.dir, &label, admit, observer))?;
    }
    let job = build(&label.recipe);
    world.team.all_succeed(job.as_ref().map(drop).map_err(Error::clone))?;
    let job = job?;

    let borrowed = Borrowed(&*job);
    let mut ledger = world
        .is_first()
        .then(|| Ledger::new(&borrowed, world.started, resources, options, &label, observer));
    let (ending, layout, exchanged) = run_rounds(&borrowed, world, options, &mut ledger)?;
    let layout =
        layout.map_or_else(|| Layout::choose(&borrowed, resources, options.groups, 1), Ok)?;
    let (saves_inside, (used, runs)) = world.broadcast(|| {
        let mut ledger = ledger.expect("the first worker keeps the ledger");
        if world.workers() > 1 {
            ledger.tell(Event::Note(format!("the workers exchanged {}", Bytes(exchanged as f64))));
        }
        (ledger.saves_inside, ledger.close(&ending))
    });
    Ok(Outcome { ending, job, recipe: label.recipe, layout, used, runs, saves_inside })
}

/// Refuses a new job before its directory is made, or else returns how many passes it plans.
fn admit(
    job: &dyn Job,
    resources: &Resources,
    options: &Options,
    checkpoint: &Checkpoint,
) -> Result<usize, Error> {
    let passes = plan::planned(job).len();
    let layout = Layout::choose(job, resources, options.groups, passes)?;
    layout.check(job, resources)?;
    Budget::new(&job.needs(layout.crew), passes, 1).check(checkpoint.disk, None)?;
    Ok(passes)
}

/// Returns the ending, the layout of the first round if there was one, and the bytes exchanged.
fn run_rounds(
    job: &dyn Job,
    world: &World,
    options: &Options,
    ledger: &mut Option<Ledger<'_>>,
) -> Result<(Ending, Option<Layout>, u64), Error> {
    let (mut group, mut first_layout, mut sent, mut stop) = (None::<Group<'_>>, None, 0, None);
    let ending = loop {
        let next = || ledger.as_mut().expect("the first worker keeps the ledger").next(stop);
        let round = match world.broadcast(next)? {
            Next::Run(round) => round,
            Next::End(ending) => break ending,
        };
        sent += group.take_if(|old| old.layout != round.layout).map_or(0, |old| old.sent());
        let group = group.get_or_insert_with(|| Group::form(job, world, options, round.layout));
        first_layout.get_or_insert(round.layout);
        let mut hear = |reports| {
            if let Some(ledger) = ledger {
                ledger.hear(reports);
            }
        };
        stop = Some(group.run(round, stop.is_none(), &mut hear)?);
    };
    sent += group.map_or(0, |group| group.sent());
    Ok((ending, first_layout, world.team.gather(sent, None).into_iter().sum()))
}

/// Any job as a sized one, so that the runner is compiled once.
struct Borrowed<'a, J: ?Sized>(&'a J);

impl<J: Job + ?Sized> Job for Borrowed<'_, J> {
    fn needs(&self, crew: Crew) -> Needs {
        self.0.needs(crew)
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        self.0.sweep(threads)
    }

    fn review(&self, finished: &Finished) -> Review {
        self.0.review(finished)
    }
}
