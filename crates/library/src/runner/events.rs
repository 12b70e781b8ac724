//! What a run tells its caller, and how the caller stops it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use chomp_engine::Reached;
use web_time::Instant;

use super::flag;
use crate::{Error, Result, Stop};

/// The least time between two reports of work that has no passes.
const TICK: Duration = Duration::from_millis(50);

/// What a run tells its observer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Where it stands, some ten times a second when steps are short. The last has `done` at 1.
    Progress(Progress),
    /// A routine line for a log: the workers, a resume, a save.
    Note(String),
    /// What the user should see in any case: a damaged file, a pass that is redone.
    Warning(String),
    /// The workers share a lattice, though separate passes in this many groups would fit the memory
    /// and take less time.
    FasterInGroups(usize),
}

/// How far a run is. A run of one part covers that share alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
        flag::reason(&self.0).is_some()
    }

    pub(crate) fn check(&self) -> Result<()> {
        flag::reason(&self.0).map_or(Ok(()), |why| Err(Error::stopped(why)))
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
        let (used, left) = (last.used + when.elapsed(), Some(Duration::ZERO));
        self.report(Progress {
            done: 1.0,
            finished: last.planned,
            used,
            left,
            reached: None,
            ..last
        });
    }

    /// The error of work that [`Watch::advance`] has told to stop.
    pub fn stopped(&self) -> Error {
        self.cancel.check().err().unwrap_or(Error::stopped(Stop::Cancelled))
    }

    /// The progress of work that has gone at an even pace since the start.
    pub fn paced(&self, done: f64) -> Progress {
        let (done, used) = (done.clamp(0.0, 1.0), self.started.elapsed());
        let left = Duration::try_from_secs_f64(used.as_secs_f64() * (1.0 - done) / done).ok();
        Progress { done, used, left, ..Progress::default() }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
