//! Runs a job to its answer, or until it is told to stop.

use std::time::Duration;

use chomp_engine::{Event, Job, Layout};

use crate::budget::Budget;
use crate::dispatch::Dispatcher;
use crate::ledger::{Ending, Ledger, Next};
use crate::round::Group;
use crate::{Bytes, Error, Label, Options, Recipes, Resources, World, fit, launcher, plan, store};

/// What a run leaves.
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// The recipe of this run's new passes, or the directory's if it computed nothing.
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

/// Runs a job. All workers call it together, and all get the same back. Only the first worker's
/// observer is called, and only on the main thread.
///
/// It refuses a job that does not fit before it writes anything. It installs no signal handler,
/// and on one worker it leaves no thread behind.
pub fn run(
    world: &World,
    resources: &Resources,
    options: &Options,
    label: &Label,
    recipes: Recipes<'_>,
    observer: &mut dyn FnMut(Event),
) -> Result<Outcome, Error> {
    let (mut recipe, mut label, family) = (label.recipe.clone(), label.clone(), recipes.family);
    if let Some(checkpoint) = &options.checkpoint {
        let admit = || admit(&*recipes.build(&recipe)?, resources, options);
        label.recipe =
            world.broadcast(|| store::enter(&checkpoint.dir, &label, family, admit, observer))?;
        if family(&recipe) != family(&label.recipe) {
            recipe.clone_from(&label.recipe);
        }
    }
    let job = world.team.all_have(recipes.build(&recipe))?;

    let mut ledger = world.is_first().then(|| {
        let dispatcher = Dispatcher::new(recipes, &recipe, resources, options);
        let started = world.started;
        let mut ledger =
            Ledger::new(job.clone(), dispatcher, started, options, &label, family, observer);
        ledger.advice.extend(resources.binding.clone().map(Event::Warning));
        if options.checkpoint.is_some() && world.is_launched() {
            ledger.advice.extend(launcher::how_to_stop().map(Event::Note));
        }
        ledger
    });
    let (ending, layout, exchanged) = run_rounds(recipes, world, options, &mut ledger)?;
    let (saves_inside, (used, runs)) = world.broadcast(|| {
        let mut ledger = ledger.expect("the first worker keeps the ledger");
        if world.workers() > 1 {
            ledger.tell(Event::Note(format!("the workers exchanged {}", Bytes(exchanged as f64))));
        }
        (ledger.saves_inside, ledger.close(&ending))
    });
    let cluster = resources.cluster(options.groups, options.network);
    let (recipe, layout) = match layout {
        Some(last) => last,
        None => (label.recipe, fit::lay_out(&*job, &cluster, 1)?.layout),
    };
    Ok(Outcome { ending, recipe, layout, used, runs, saves_inside })
}

/// Refuses a new job before its directory is made, or else returns how many passes it plans.
fn admit(job: &dyn Job, resources: &Resources, options: &Options) -> Result<usize, Error> {
    let passes = plan::planned(job).len();
    let chosen = fit::fit(job, &resources.cluster(options.groups, options.network), passes)?;
    let disk = options.checkpoint.as_ref().and_then(|checkpoint| checkpoint.disk);
    Budget::new(&job.needs(chosen.layout.crew), passes, 1).check(disk, None)?;
    Ok(passes)
}

/// A recipe, and the layout of the first round by it.
type Way = (String, Layout);

/// Returns the ending, the way of the last recipe if there was a round, and the bytes exchanged.
fn run_rounds(
    recipes: Recipes<'_>,
    world: &World,
    options: &Options,
    ledger: &mut Option<Ledger<'_>>,
) -> Result<(Ending, Option<Way>, u64), Error> {
    let ask = |ledger: &mut Option<Ledger<'_>>, stop| {
        world.broadcast(|| ledger.as_mut().expect("the first worker keeps the ledger").next(stop))
    };
    let (mut last, mut sent, mut stop) = (None::<Way>, 0, None);
    let mut next = ask(ledger, None)?;
    let ending = loop {
        let way = match &next {
            Next::Run(round) => (round.recipe.clone(), round.layout),
            Next::End(ending) => break ending.clone(),
        };
        // A group keeps its sweeps, and so their memory, for as long as the way stays the same.
        let job = world.team.all_have(recipes.build(&way.0))?;
        let mut group = Group::form(&*job, world, options, way.1);
        while let Next::Run(round) = &next
            && (&round.recipe, round.layout) == (&way.0, way.1)
        {
            let mut hear = |reports| {
                if let Some(ledger) = ledger {
                    ledger.hear(reports);
                }
            };
            stop = Some(group.run(round, stop.is_none(), &mut hear)?);
            next = ask(ledger, stop)?;
        }
        sent += group.sent();
        last = last.filter(|last| last.0 == way.0).or(Some(way));
    };
    Ok((ending, last, world.team.gather(sent, None).into_iter().sum()))
}
