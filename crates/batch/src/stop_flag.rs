//! How a run is asked to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use chomp_engine::Stop;

/// Some worker has caught a signal: save and stop.
pub const SIGNALLED: u8 = 1;
/// Some worker has failed: stop at once.
pub const FAILED: u8 = 2;
/// Some worker's caller has cancelled the run: save and stop.
pub const CANCELLED: u8 = 16;
/// Either request to stop.
pub const ASKED: u8 = SIGNALLED | CANCELLED;

/// Asks the runs that were given it, or a clone of it, to save what they can and stop. It stays
/// raised. Raising it on one worker stops them all.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(pub(crate) Arc<AtomicUsize>);

impl StopFlag {
    /// Raises it, from any thread. A run ends with [`Stop::Cancelled`] after the step under way.
    pub fn raise(&self) {
        self.0.store(CANCELLED.into(), Ordering::Relaxed);
    }

    /// Why it was raised, if it was.
    pub fn reason(&self) -> Option<Stop> {
        reason(self.alarms())
    }

    pub(crate) fn alarms(&self) -> u8 {
        self.0.load(Ordering::Relaxed) as u8
    }
}

/// The request to stop among these alarms.
pub(crate) fn reason(alarms: u8) -> Option<Stop> {
    let reasons = [(SIGNALLED, Stop::Signal), (CANCELLED, Stop::Cancelled)];
    reasons.into_iter().find(|(alarm, _)| alarms & alarm != 0).map(|(_, stop)| stop)
}
