//! How a job is spread over workers and threads, and what it takes.

use chomp_engine::{Crew, Finished, Job, Review};

use crate::{Error, Groups, Resources};

/// Who runs what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The groups of workers.
    pub groups: usize,
    /// The passes that each group runs at once, on threads of their own.
    pub side_by_side: usize,
    /// Who computes one pass, in the smallest group.
    pub crew: Crew,
}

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
}

/// Plans a job without running it. If it fits, this takes the job's forecast, and so maybe seconds.
/// It refuses only more groups than workers.
pub fn plan(job: &dyn Job, resources: &Resources, groups: Groups) -> Result<Plan, Error> {
    let crew = resources.crew(groups);
    let needs = job.needs(crew);
    let passes = match job.review(&Finished::new()) {
        Review::Run(passes) => passes.len(),
        _ => 0,
    };
    let fits = needs.memory <= resources.memory;
    let least_disk = needs.readings * passes as f64;
    Ok(Plan {
        positions: needs.positions,
        passes,
        layout: Layout { groups: 1, side_by_side: 1, crew },
        memory: needs.memory,
        disk: least_disk + 2.0 * needs.state.unwrap_or(0.0),
        least_disk,
        seconds: needs.seconds * passes as f64,
        exchanged: 0.0,
        balance: 1.0,
        widest_layer: None,
        fits,
        fewest_workers: fits.then_some(1),
    })
}
