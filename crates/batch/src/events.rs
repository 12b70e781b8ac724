//! What a run tells its caller on the way.

use std::fmt;
use std::time::Duration;

use chomp_engine::Reached;
use serde::{Deserialize, Serialize};

/// Hears of a run. Only the first worker's is called, and only on the main thread.
pub trait Observer {
    /// A line for the log.
    fn event(&mut self, event: &Event);

    /// Where the run stands, some ten times a second when steps are short.
    fn progress(&mut self, progress: &Progress);
}

/// One line for the log, with no prefix and no newline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// Routine: the workers and groups, a resume, a save, the bytes exchanged. A run on one worker
    /// with no checkpoints has none.
    Note(String),
    /// What the user should see even under `--quiet`: a damaged file, a redone pass, bad binding.
    Warning(String),
    /// Separate passes in this many groups would fit the memory, and take less time.
    FasterInGroups(usize),
}

/// How far a run is. Under `--part` it covers that share alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// The share of the planned work that is done, from 0 to 1, earlier runs included. It falls
    /// when passes are added.
    pub done: f64,
    /// The finished passes.
    pub finished: usize,
    /// The passes planned so far, finished ones included.
    pub planned: usize,
    /// The time used, over all restarts.
    pub used: Duration,
    /// The time left at this run's pace, once there is one.
    pub left: Option<Duration>,
    /// How far a search has got whose end is unknown. There is then no time left to tell.
    pub reached: Option<Reached>,
}

/// Why a run stopped short of its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// Some worker got a signal that it had asked to catch.
    Signal,
    /// Some worker's [`crate::StopFlag`] was raised.
    Cancelled,
    /// The time limit was near.
    TimeLimit,
    /// It was only to join, and this many passes are missing.
    PassesMissing(usize),
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stop::Signal => write!(out, "stopped by a signal"),
            Stop::Cancelled => write!(out, "cancelled"),
            Stop::TimeLimit => write!(out, "stopped at the time limit"),
            Stop::PassesMissing(1) => write!(out, "1 pass is not finished"),
            Stop::PassesMissing(passes) => write!(out, "{passes} passes are not finished"),
        }
    }
}
