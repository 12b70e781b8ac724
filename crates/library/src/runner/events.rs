//! What a run tells its caller, and how the caller stops it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[doc(inline)]
pub use chomp_engine::{Event, Progress, Reached};
use chomp_engine::{Finished, Job, run_watched};
use web_time::Instant;

use super::flag;
use crate::{Error, Result, Stop};

/// The least time between two reports of work that has no passes.
const TICK: Duration = Duration::from_millis(50);

/// Stops the runs that were given it, or a clone of it, within a second. A run with a checkpoint
/// first saves its work. It stays raised.
///
/// ```
/// use chomp::{Cancel, Count, ErrorKind, Runner, Shape, Stop};
///
/// let cancel = Cancel::new();
/// let runner = Runner::new().cancelled_by(&cancel).on_event(|_| cancel.raise());
/// let error = runner.run(&Count::new(Shape::bar(15, 15))).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Stopped(Stop::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(pub(crate) flag::Flag);

impl Cancel {
    /// One that is not raised.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Raises it, from any thread. Raising it on one worker stops them all.
    pub fn raise(&self) {
        self.0.raise();
    }

    /// Whether it was raised.
    pub fn is_raised(&self) -> bool {
        self.0.reason().is_some()
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.0.reason().map_or(Ok(()), |why| Err(Error::stopped(why)))
    }
}

type Observer<'a> = Box<dyn FnMut(&Event) + Send + 'a>;

/// Who follows a runner's work.
#[derive(Default)]
pub struct Audience<'a> {
    observer: Option<Mutex<Observer<'a>>>,
    pub cancel: Cancel,
}

impl<'a> Audience<'a> {
    pub fn listen(&mut self, observer: Observer<'a>) {
        self.observer = Some(Mutex::new(observer));
    }
}

/// Hears of events on any thread.
trait Hear: Sync {
    fn hear(&self, event: &Event);
}

impl Hear for Mutex<Observer<'_>> {
    fn hear(&self, event: &Event) {
        lock(self)(event);
    }
}

/// Follows one run, from any of its threads.
pub struct Watch<'a> {
    observer: Option<&'a dyn Hear>,
    pub cancel: &'a Cancel,
    started: Instant,
    /// Where the work under way starts and ends, if it is one stretch of the run.
    stretch: Option<(f64, f64)>,
    /// The last report, and when it was made.
    latest: Mutex<Option<(Progress, Instant)>>,
}

impl<'a> Watch<'a> {
    /// A worker that is not the first tells nobody.
    pub fn new(audience: &'a Audience<'_>, is_first: bool) -> Watch<'a> {
        let observer = audience.observer.as_ref().filter(|_| is_first);
        Watch {
            observer: observer.map(|observer| observer as &dyn Hear),
            cancel: &audience.cancel,
            started: Instant::now(),
            stretch: None,
            latest: Mutex::default(),
        }
    }

    /// Follows work that takes this run from one share done to another.
    pub fn stretch(&self, from: f64, to: f64) -> Watch<'a> {
        Watch { stretch: Some((from, to)), latest: Mutex::default(), ..*self }
    }

    pub fn tell(&self, event: Event) {
        self.observer.inspect(|observer| observer.hear(&event));
    }

    /// Reports the share done of work that has no passes, and says whether to go on.
    pub fn advance(&self, done: f64) -> bool {
        self.report_in_turn(self.paced(done));
        !self.cancel.is_raised()
    }

    /// Reports, unless the last report is very recent.
    pub fn report_in_turn(&self, progress: Progress) {
        if lock(&self.latest).is_none_or(|(_, when)| when.elapsed() >= TICK) {
            self.report(progress);
        }
    }

    pub fn report(&self, progress: Progress) {
        let progress = match self.stretch {
            Some((from, to)) => self.paced(from + (to - from) * progress.done),
            None => progress,
        };
        *lock(&self.latest) = Some((progress, Instant::now()));
        self.tell(Event::Progress(progress));
    }

    /// Reports that the work is done.
    pub fn complete(&self) {
        let latest = *lock(&self.latest);
        let (last, when) = latest.unwrap_or((Progress::default(), self.started));
        let done = Progress::paced(1.0, last.used + when.elapsed());
        self.report(done.of_passes(last.planned, last.planned, None));
    }

    /// The error of work that [`Watch::advance`] has told to stop.
    pub fn stopped(&self) -> Error {
        self.cancel.check().err().unwrap_or(Error::stopped(Stop::Cancelled))
    }

    /// The progress of work that has gone at an even pace since the start.
    pub fn paced(&self, done: f64) -> Progress {
        Progress::paced(done, self.started.elapsed())
    }

    /// The readings of a job that runs on this thread alone. `report` hears of every step.
    pub fn run(&self, job: &dyn Job, report: impl Fn(Progress)) -> Result<Finished> {
        let before_step = |progress| {
            report(progress);
            self.cancel.check()
        };
        run_watched(job, 1, before_step, Error::failed)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
