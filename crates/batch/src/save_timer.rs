//! When a pass is saved, and when the time limit stops it. Times are seconds since the launch.

/// The speed of the disk, in bytes a second, to assume until a large save has been timed.
const CAUTIOUS_SPEED: f64 = 200e6;

/// The time of a smaller save is mostly latency, and does not tell the disk's speed.
const LARGE_SAVE: f64 = 32e6;

/// By default the time between saves is this many times the time of one, which keeps their cost
/// under 3 %.
const WORK_PER_SAVE: f64 = 40.0;

/// By default saves are at least this far apart.
const SHORTEST_INTERVAL: f64 = 10.0;

/// Kept back from the time limit for the last records and the exit.
const EXIT: f64 = 0.05;

/// The clock of one pass loop.
#[derive(Clone, Debug, Default)]
pub struct SaveTimer {
    /// `--checkpoint-every`.
    pub every: Option<f64>,
    /// `--time-limit`.
    pub limit: Option<f64>,
    /// The bytes of the largest save inside a pass; `None` if there are to be no such saves.
    pub state: Option<f64>,
    /// The pass loops that share the disk.
    pub loops: usize,
    /// The bytes and seconds of the largest save so far.
    pub timed: Option<(f64, f64)>,
    /// When the pass began or was last saved, and how much of it was done then.
    pub safe: (f64, f64),
}

impl SaveTimer {
    /// Learns from a save.
    pub fn learn(&mut self, bytes: f64, seconds: f64) {
        if self.timed.is_none_or(|(largest, _)| bytes >= largest) {
            self.timed = Some((bytes, seconds));
        }
    }

    /// How long the largest save may take.
    fn save_time(&self) -> f64 {
        let Some(state) = self.state else { return 0.0 };
        let (bytes, seconds) = self.timed.unwrap_or_default();
        let speed = match bytes >= LARGE_SAVE && seconds > 0.0 {
            true => bytes / seconds,
            false => CAUTIOUS_SPEED / self.loops as f64,
        };
        seconds + (state - bytes).max(0.0) / speed
    }

    /// Whether it is too late for another step like the last and then a save.
    pub fn is_late(&self, now: f64, step: f64) -> bool {
        // However slow saves seem, half of the time goes to work.
        let reserve = |limit: f64| (step + 1.5 * self.save_time() + EXIT).min(limit / 2.0);
        self.limit.is_some_and(|limit| now + reserve(limit) >= limit)
    }

    /// Whether to save now. A finished pass is saved anyway, so no save is made just before the
    /// end.
    pub fn is_due(&self, now: f64, done: impl FnOnce() -> f64) -> bool {
        let default = || (WORK_PER_SAVE * self.save_time()).max(SHORTEST_INTERVAL);
        let (every, unsaved) = (self.every.unwrap_or_else(default), now - self.safe.0);
        if self.state.is_none() || unsaved < every {
            return false;
        }
        let done = done();
        let whole = unsaved * (1.0 - self.safe.1) / (done - self.safe.1).max(f64::MIN_POSITIVE);
        whole >= 1.5 * every
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timer() -> SaveTimer {
        SaveTimer { state: Some(2e9), loops: 1, ..SaveTimer::default() }
    }

    #[test]
    fn a_save_waits_for_a_near_end_but_not_for_ever() {
        let timer = SaveTimer { every: Some(30.0), ..timer() };
        assert!(!timer.is_due(29.0, || 0.1));
        assert!(timer.is_due(30.0, || 0.1));
        assert!(!timer.is_due(30.0, || 0.8));
        assert!(timer.is_due(46.0, || 0.999));
    }

    #[test]
    fn by_default_saves_cost_under_three_percent() {
        let mut timer = timer();
        timer.learn(1e9, 2.0);
        assert!(!timer.is_due(4.0 / 0.03, || 0.0));
        assert!(timer.is_due(4.0 / 0.02, || 0.0));
    }

    #[test]
    fn the_limit_leaves_time_for_the_largest_save() {
        let mut timer = SaveTimer { limit: Some(1000.0), ..timer() };
        timer.learn(1e9, 50.0);
        assert!(timer.is_late(900.0, 0.0));
        assert!(!timer.is_late(800.0, 0.0));
        assert!(timer.is_late(800.0, 120.0));
    }
}
