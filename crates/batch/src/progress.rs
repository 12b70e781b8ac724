//! The share done and the time left.

use std::collections::BTreeMap;
use std::time::Instant;

use chomp_engine::{Progress, Reached};

use crate::units::duration;

/// Follows the passes of the rounds so far.
#[derive(Default)]
pub struct ProgressTracker {
    /// The share done of each unfinished pass of this round.
    pub open: BTreeMap<usize, f64>,
    /// The last word of a search whose end is unknown.
    pub reached: Option<Reached>,
    /// The finished passes.
    pub finished: usize,
    /// The seconds of earlier runs.
    pub earlier: f64,
    /// When this run began to compute, and the passes' worth that was done then.
    origin: Option<(Instant, f64)>,
}

impl ProgressTracker {
    /// The progress of a run that was launched at `started`. The first call starts the clock.
    pub fn read(&mut self, started: Instant) -> Progress {
        let planned = self.finished + self.open.len();
        let passes = self.finished as f64 + self.open.values().sum::<f64>();
        let (since, before) = *self.origin.get_or_insert((Instant::now(), passes));
        let pace = (passes > before).then(|| since.elapsed().as_secs_f64() / (passes - before));
        let reached = self.reached.filter(|_| !self.open.is_empty());
        let used = duration(self.earlier) + started.elapsed();
        let mut progress = Progress::paced(passes / planned.max(1) as f64, used);
        progress.left = pace.map(|pace| duration(pace * (planned as f64 - passes)));
        progress.of_passes(self.finished, planned, reached)
    }
}
