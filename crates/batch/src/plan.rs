//! What a job would take, without running it.

use chomp_engine::{Finished, Forecast, Job, Review};

use crate::budget::{Budget, unsaved_passes};
use crate::layout::fewest_workers;
use crate::{Error, Groups, Layout, Resources};

/// What a job would take.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The positions of one pass.
    pub positions: f64,
    /// The planned passes.
    pub passes: usize,
    /// How they are spread.
    pub layout: Layout,
    /// The peak bytes of one worker.
    pub memory: f64,
    /// The peak bytes of a checkpoint directory.
    pub disk: f64,
    /// The same if only finished passes are saved.
    pub least_disk: f64,
    /// The wall time.
    pub seconds: f64,
    /// Whether the end is unknown, so that `positions` and `seconds` are only the most.
    pub open_ended: bool,
    /// The bytes that all workers send in all passes.
    pub exchanged: f64,
    /// The mean worker's work over the busiest one's: 1 is perfect.
    pub balance: f64,
    /// The most cores that one pass keeps busy, if its layers are shared.
    pub widest_layer: Option<usize>,
    /// Whether `memory` is within a worker's cap.
    pub fits: bool,
    /// The fewest workers with that cap that hold one pass; `None` if no number does.
    pub fewest_workers: Option<usize>,
    /// A warning, if its passes are long and cannot be saved before their end.
    pub unsaved: Option<String>,
}

/// Plans a job without running it. If it fits, this takes the job's forecast, and so maybe seconds.
/// It refuses only more groups than workers.
pub fn plan(job: &dyn Job, resources: &Resources, groups: Groups) -> Result<Plan, Error> {
    let passes = planned(job).len();
    let layout = Layout::choose(job, resources, groups, passes)?;
    let needs = job.needs(layout.crew);
    let memory = layout.memory(job);
    let fits = memory <= resources.memory;
    let forecast = if fits { job.forecast(layout.crew) } else { Forecast::rough(needs.seconds) };
    let budget = Budget::new(&needs, passes, layout.lanes());
    Ok(Plan {
        positions: needs.positions,
        passes,
        layout,
        memory,
        disk: budget.most,
        least_disk: budget.least,
        seconds: forecast.seconds * layout.turns(passes),
        open_ended: needs.open_ended,
        exchanged: forecast.exchanged * passes as f64,
        balance: forecast.balance,
        widest_layer: forecast.widest_layer,
        fits,
        fewest_workers: fewest_workers(job, resources),
        unsaved: unsaved_passes(&needs),
    })
}

/// The passes that a job starts with.
pub(crate) fn planned(job: &dyn Job) -> Vec<usize> {
    match job.review(&Finished::new()) {
        Review::Run(passes) => passes,
        _ => Vec::new(),
    }
}
