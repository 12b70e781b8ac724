//! Runs a job to its answer, or until it is told to stop.

use std::time::Duration;

use chomp_engine::{Event, Job, Layout};

use crate::coordinator::{Coordinator, Ending, Next};
use crate::disk_budget::DiskBudget;
use crate::dispatch::Dispatcher;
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

    let mut coordinator = world.is_first().then(|| {
        let dispatcher = Dispatcher::new(recipes, &recipe, resources, options);
        let started = world.started;
        let mut coordinator =
            Coordinator::new(job.clone(), dispatcher, started, options, &label, family, observer);
        coordinator.advice.extend(resources.binding.clone().map(Event::Warning));
        if options.checkpoint.is_some() && world.is_launched() {
            coordinator.advice.extend(launcher::how_to_stop().map(Event::Note));
        }
        coordinator
    });
    let (ending, layout, exchanged) = run_rounds(recipes, world, options, &mut coordinator)?;
    let (saves_inside, (used, runs)) = world.broadcast(|| {
        let mut coordinator = coordinator.expect("the first worker is the coordinator");
        if world.workers() > 1 {
            coordinator
                .tell(Event::Note(format!("the workers exchanged {}", Bytes(exchanged as f64))));
        }
        (coordinator.saves_inside, coordinator.close(&ending))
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
    DiskBudget::new(&job.needs(chosen.layout.crew), passes, 1).check(disk, None)?;
    Ok(passes)
}

/// A recipe, and the layout of the first round by it.
type RecipeAndLayout = (String, Layout);

/// Returns the ending, the last recipe with its layout if there was a round, and the bytes
/// exchanged.
fn run_rounds(
    recipes: Recipes<'_>,
    world: &World,
    options: &Options,
    coordinator: &mut Option<Coordinator<'_>>,
) -> Result<(Ending, Option<RecipeAndLayout>, u64), Error> {
    let ask = |coordinator: &mut Option<Coordinator<'_>>, stop| {
        world.broadcast(|| {
            coordinator.as_mut().expect("the first worker is the coordinator").next(stop)
        })
    };
    let (mut last, mut sent, mut stop) = (None::<RecipeAndLayout>, 0, None);
    let mut next = ask(coordinator, None)?;
    let ending = loop {
        let way = match &next {
            Next::Run(round) => (round.recipe.clone(), round.layout),
            Next::End(ending) => break ending.clone(),
        };
        // A group keeps its sweeps, and so their memory, for as long as the recipe and the layout
        // stay the same.
        let job = world.team.all_have(recipes.build(&way.0))?;
        let mut group = Group::form(&*job, world, options, way.1);
        while let Next::Run(round) = &next
            && (&round.recipe, round.layout) == (&way.0, way.1)
        {
            let mut hear = |reports| {
                if let Some(coordinator) = coordinator {
                    coordinator.hear(reports);
                }
            };
            stop = Some(group.run(round, stop.is_none(), &mut hear)?);
            next = ask(coordinator, stop)?;
        }
        sent += group.sent();
        last = last.filter(|last| last.0 == way.0).or(Some(way));
    };
    Ok((ending, last, world.team.gather(sent, None).into_iter().sum()))
}
