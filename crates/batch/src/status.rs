//! A look into a checkpoint directory, which changes nothing and is safe during a run.

use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::{Error, Label};

/// How far a checkpointed job is.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    /// The job.
    pub label: Label,
    /// Whether a run has proved the answer.
    pub complete: bool,
    /// The share of the planned work that is saved, from 0 to 1.
    pub done: f64,
    /// The finished passes.
    pub finished: usize,
    /// The passes planned so far, finished ones included.
    pub planned: usize,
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

/// Reads the state of a directory.
pub fn status(dir: &Path) -> Result<Status, Error> {
    Err(Error::Refused(format!("{} holds no checkpoint", dir.display())))
}

/// Reads which job a directory holds, for `resume`.
pub fn stored_label(dir: &Path) -> Result<Label, Error> {
    status(dir).map(|status| status.label)
}
