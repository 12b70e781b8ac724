//! What a worker's pass loops share during a round: the passes still to run, and the report for the
//! other workers.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use chomp_engine::{Event, Finished, Reached};
use serde::{Deserialize, Serialize};

use crate::stop_flag::FAILED;
use crate::store::Save;
use crate::{Error, StopFlag};

/// A pass to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assignment {
    pub pass: usize,
    /// The saves to go on from, the oldest first.
    pub saves: Vec<Save>,
}

/// What has happened on a worker since its last report.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub finished: Finished,
    /// The share done of unfinished passes.
    pub partial: BTreeMap<usize, f64>,
    pub reached: Option<Reached>,
    pub events: Vec<Event>,
    pub failure: Option<Error>,
    /// Why a finished pass is not on the disk. That stops the run, but an answer that is already
    /// complete is still given.
    pub unwritten: Option<Error>,
    /// The alarms of [`crate::stop_flag`] that it has seen.
    pub alarms: u8,
    /// Whether any of its pass loops is still at work.
    pub busy: bool,
}

/// The state that a worker's threads share.
pub struct Mailbox {
    tasks: Mutex<VecDeque<Assignment>>,
    report: Mutex<Report>,
    alarms: AtomicU8,
    stop: StopFlag,
}

impl Mailbox {
    pub fn new(tasks: VecDeque<Assignment>, stop: StopFlag) -> Mailbox {
        Mailbox {
            tasks: Mutex::new(tasks),
            report: Mutex::default(),
            alarms: AtomicU8::new(0),
            stop,
        }
    }

    pub fn next_task(&self) -> Option<Assignment> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner).pop_front()
    }

    /// The next report, to add to.
    pub fn report(&self) -> MutexGuard<'_, Report> {
        self.report.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Empties the report. Find out `busy` before calling this, or the last entries of a pass loop
    /// could be missed.
    pub fn take_report(&self, busy: bool) -> Report {
        Report { alarms: self.alarms(), busy, ..std::mem::take(&mut *self.report()) }
    }

    pub fn alarms(&self) -> u8 {
        self.alarms.load(Ordering::Relaxed) | self.stop.alarms()
    }

    pub fn raise(&self, alarms: u8) {
        self.alarms.fetch_or(alarms, Ordering::Relaxed);
    }

    pub fn fail(&self, error: Error) {
        self.report().failure.get_or_insert(error);
        self.raise(FAILED);
    }
}
