//! The time that each run has used. Rewriting its record is a run's heartbeat.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Store;
use super::names::{Id, Name};
use crate::Error;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RunRecord {
    /// The time of this run and of those it has taken over.
    pub seconds: f64,
    /// How many runs that is.
    pub runs: usize,
    /// The records that it has taken over, which count no more if they are still there.
    pub replaces: Vec<Id>,
    /// When it was written.
    pub time: f64,
}

/// The seconds and the number of all runs, less one that is to be left out.
pub(super) fn add_up(records: &BTreeMap<Id, RunRecord>, without: Option<Id>) -> (f64, usize) {
    let replaced: Vec<Id> = records.values().flat_map(|record| record.replaces.clone()).collect();
    let counted =
        records.iter().filter(|(run, _)| !replaced.contains(run) && Some(**run) != without);
    counted.fold((0.0, 0), |(seconds, runs), (_, record)| {
        (seconds + record.seconds, record.runs.saturating_add(runs))
    })
}

impl Store {
    /// The seconds of all the runs, and their number.
    pub fn time_used(&self) -> Result<(f64, usize), Error> {
        let record = |name| match name {
            Name::Run(run) => Some((run, self.read(name).ok()??)),
            _ => None,
        };
        Ok(add_up(&self.names()?.into_iter().filter_map(record).collect(), None))
    }
}
