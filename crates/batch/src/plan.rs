//! What a job would take, without running it.

use std::path::Path;

use chomp_engine::{Cluster, Costed, Finished, Forecast, Job, Layout, Review};

use crate::disk_budget::{DiskBudget, unsaved_passes};
use crate::fit::{fewest_workers, lay_out};
use crate::store::{Contents, JobFile, Store};
use crate::{Error, Family, Part};

/// What a job would take.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The positions of one pass.
    pub positions: f64,
    /// The passes to run.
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
    /// The same if the network took no time.
    pub computing_seconds: f64,
    /// The same if only the network did.
    pub network_seconds: f64,
    /// Whether the end is unknown, so that `positions` and `seconds` are only the most.
    pub open_ended: bool,
    /// The bytes that all workers send in all passes.
    pub exchanged: f64,
    /// Those of them that go to another node.
    pub between_nodes: f64,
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

/// Which of a job's passes a plan is for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope<'a> {
    /// The share of the passes to plan, if not all.
    pub part: Option<Part>,
    /// The job's checkpoint directory, if only what it lacks is to be planned.
    pub saved_in: Option<(&'a Path, Family)>,
}

/// Plans a job without running it. If it fits, this takes the job's forecast, and so maybe seconds.
/// It refuses only more groups than workers, and a directory that it cannot read.
pub fn plan(job: &dyn Job, cluster: &Cluster, scope: Scope<'_>) -> Result<Plan, Error> {
    let left = left_to_do(job, scope)?;
    let (passes, work) = (left.len(), left.iter().sum::<f64>());
    let Costed { layout, memory, .. } = lay_out(job, cluster, passes)?;
    let needs = job.needs(layout.crew);
    let fits = memory <= cluster.memory;
    let forecast = match fits && passes > 0 {
        true => job.forecast(layout.crew),
        false => Forecast::rough(needs.seconds),
    };
    let budget = DiskBudget::new(&needs, planned(job).len(), layout.passes_at_once());
    let turns = layout.turns(passes) * work / passes.max(1) as f64;
    let network_seconds = turns * cluster.network_seconds(layout.crew, forecast.busiest_link);
    let computing_seconds = turns * forecast.seconds;
    Ok(Plan {
        positions: needs.positions,
        passes,
        layout,
        memory,
        disk: budget.most,
        least_disk: budget.least,
        // Rows travel while others are computed.
        seconds: computing_seconds.max(network_seconds),
        computing_seconds,
        network_seconds,
        open_ended: needs.open_ended,
        exchanged: forecast.exchanged * work,
        between_nodes: forecast.between_nodes * work,
        balance: forecast.balance,
        widest_layer: forecast.widest_layer,
        fits,
        fewest_workers: fewest_workers(job, cluster),
        unsaved: unsaved_passes(&needs),
    })
}

/// For each pass that a run would take up, the share of it that is not saved.
fn left_to_do(job: &dyn Job, scope: Scope<'_>) -> Result<Vec<f64>, Error> {
    let contents = match scope.saved_in {
        Some((dir, family)) => Store::open(dir, &JobFile::expect(dir)?.0.label, family).scan()?,
        None => Contents::default(),
    };
    let passes = match (scope.part, job.review(&contents.finished)) {
        (_, Review::Complete) => Vec::new(),
        (_, Review::Inconsistent(why)) => return Err(Error::Failed(why)),
        (Some(part), _) => part.of(&planned(job)),
        (None, Review::Run(passes)) => passes,
        (None, Review::Redo(_)) => return Ok(vec![1.0]),
    };
    let unfinished = passes.into_iter().filter(|pass| !contents.finished.contains_key(pass));
    let saved = |pass| Some(contents.saves.get(&pass)?.last()?.done);
    Ok(unfinished.map(|pass| 1.0 - saved(pass).unwrap_or(0.0)).collect())
}

/// The passes that a job starts with.
pub fn planned(job: &dyn Job) -> Vec<usize> {
    match job.review(&Finished::new()) {
        Review::Run(passes) => passes,
        _ => Vec::new(),
    }
}
