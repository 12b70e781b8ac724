//! What a run tells its caller on the way, and why it may stop.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Reached;

/// What a run tells its observer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// Where it stands, some ten times a second when steps are short. The last has `done` at 1.
    Progress(Progress),
    /// A routine line for a log: the workers, a resume, a save.
    Note(String),
    /// What the user should see in any case: a damaged file, a pass that is redone.
    Warning(String),
    /// The workers were told to share a lattice, though separate passes in this many groups would
    /// fit the memory and take less time.
    FasterInGroups(usize),
}

/// How far a run is. A run of one part covers that share alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the planned work that is done, from 0 to 1, earlier runs included. It falls
    /// when passes are added.
    pub done: f64,
    /// The finished passes.
    pub finished: usize,
    /// The passes planned so far, finished ones included; 0 for work that has none.
    pub planned: usize,
    /// The time used, over all restarts.
    pub used: Duration,
    /// The time left at this run's pace, once there is one.
    pub left: Option<Duration>,
    /// How far a search has got whose end is unknown. `done` is then the share of the way to its
    /// limit, and there is no time left to tell.
    pub reached: Option<Reached>,
}

#[doc(hidden)]
impl Progress {
    /// That of work which has gone at an even pace since its start.
    pub fn paced(done: f64, used: Duration) -> Progress {
        let done = done.clamp(0.0, 1.0);
        let left = Duration::try_from_secs_f64(used.as_secs_f64() * (1.0 - done) / done).ok();
        Progress { done, used, left, ..Progress::default() }
    }

    /// The same, with the figures of a job of passes.
    pub fn of_passes(self, finished: usize, planned: usize, reached: Option<Reached>) -> Progress {
        let left = self.left.filter(|_| reached.is_none());
        Progress { finished, planned, reached, left, ..self }
    }
}

/// Why a run ended before its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stop {
    /// Its `Cancel` was raised.
    Cancelled,
    /// A worker caught a signal.
    Signal,
    /// The time limit was near.
    TimeLimit,
    /// It was only to join finished passes, and this many are missing.
    PassesMissing(usize),
    /// It was to run one share of the passes, and has.
    PartDone,
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stop::Cancelled => write!(out, "cancelled"),
            Stop::Signal => write!(out, "stopped by a signal"),
            Stop::TimeLimit => write!(out, "stopped at the time limit"),
            Stop::PassesMissing(1) => write!(out, "1 pass is not finished"),
            Stop::PassesMissing(passes) => write!(out, "{passes} passes are not finished"),
            Stop::PartDone => write!(out, "this part is done"),
        }
    }
}
