//! A look into a checkpoint directory, which changes nothing and is safe during a run.

use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::store::{JobFile, Store};
use crate::units::duration;
use crate::{Error, Family, Label};

/// How far a checkpointed job is.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    /// Whether a run has proved the answer.
    pub complete: bool,
    /// The share of the planned work that is saved, from 0 to 1.
    pub done: f64,
    /// The finished passes.
    pub finished: usize,
    /// The passes planned so far, finished ones included.
    pub planned: usize,
    /// The recipe of each unfinished pass that has a save.
    pub begun: Vec<String>,
    /// The time of all its runs, added up.
    pub used: Duration,
    /// The time left at the pace so far, once there is one.
    pub left: Option<Duration>,
    /// When a pass, or a part of one, was last saved.
    pub last_save: Option<SystemTime>,
    /// How many runs have worked on it, the living ones included.
    pub runs: usize,
    /// The runs that are alive, each as `process 123 on node7`.
    pub running: Vec<String>,
    /// The bytes of its files.
    pub bytes: u64,
    /// Damaged files, a line for each.
    pub warnings: Vec<String>,
}

/// Reads the state of a directory. Of shards it checks only the lengths.
pub fn status(dir: &Path, family: Family) -> Result<Status, Error> {
    let (job_file, mut warnings) = JobFile::expect(dir)?;
    let store = Store::open(dir, &job_file.label, family);
    let contents = store.scan()?;
    let running = store.running()?;
    warnings.extend(contents.damaged.iter().map(|(_, why)| why.clone()));

    let finished = contents.finished.len();
    let newest = contents.saves.values().filter_map(|saves| saves.last());
    let begun = newest.clone().map(|save| save.recipe.clone()).collect();
    let planned = job_file.planned.max(finished + contents.saves.len());
    let complete = job_file.complete && finished >= job_file.planned;
    let passes_done = finished as f64 + newest.map(|save| save.done).sum::<f64>();
    let done = if complete { 1.0 } else { passes_done / planned.max(1) as f64 };
    let (seconds, runs) = contents.time_used();
    Ok(Status {
        complete,
        done,
        finished,
        planned,
        begun,
        used: duration(seconds),
        left: (done > 0.0).then(|| duration(seconds * (1.0 - done) / done)),
        last_save: contents
            .last_save
            .and_then(|at| SystemTime::UNIX_EPOCH.checked_add(duration(at))),
        runs,
        running,
        bytes: store.bytes()?,
        warnings,
    })
}

/// Reads which job a directory holds, for `resume`.
pub fn stored_label(dir: &Path) -> Result<Label, Error> {
    Ok(JobFile::expect(dir)?.0.label)
}
