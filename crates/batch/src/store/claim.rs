//! Keeps two runs from writing the same pass, with no file locks.
//!
//! A run writes its claim and then looks for others: of two that race, at least one sees the other
//! and steps back. A claim lapses when its process is gone or its heartbeat stops, which `rivals`
//! judges. A run checks for its own before every commit, so one that was only asleep ends.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use chomp_engine::{Shortage, Stop};

use super::holder::Holder;
use super::names::{Id, Name};
use super::rivals::{ClaimRecord, Sighting, Watch};
use super::runs::RunRecord;
use super::{Contents, Store, disk, now};
use crate::Error;

/// Heartbeats come a tenth of the run's age apart, within these bounds: a kill loses little time.
const BEATS: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(5));

/// The longest pause between two looks at a rival.
const RETRY_MILLIS: u64 = 100;

impl Store {
    /// Fails if this run has lost its claim.
    pub fn check_claim(&self) -> Result<(), Error> {
        self.check_for_claim("another run has taken it over, or it was moved or removed")
    }

    /// Fails if this worker does not see the directory that the first has claimed.
    pub fn check_shared(&self) -> Result<(), Error> {
        self.check_for_claim("it must be on a file system that all the workers share")
    }

    fn check_for_claim(&self, cause: &str) -> Result<(), Error> {
        // Opening, unlike a look at the attributes, makes NFS ask its server.
        disk::open(&self.path(Name::Claim(self.run))).map(drop).map_err(|error| {
            let dir = self.dir.display();
            Error::Failed(format!("this run's claim on {dir} is not there ({error}): {cause}"))
        })
    }
}

/// A run's record, which its heartbeat rewrites.
struct Pulse {
    store: Store,
    started: Instant,
    /// What it has taken over from earlier runs.
    inherited: RunRecord,
}

impl Pulse {
    fn beat(&self) -> Result<(), Error> {
        self.store.check_claim()?;
        let mut record = RunRecord { time: now(), ..self.inherited.clone() };
        record.seconds += self.started.elapsed().as_secs_f64();
        record.runs = record.runs.saturating_add(1);
        self.store.write(Name::Run(self.store.run), &record)
    }
}

/// The right to write some passes, until it is dropped.
pub struct Claim {
    store: Store,
    record: ClaimRecord,
    pulse: Arc<Mutex<Pulse>>,
    /// The thread that beats, however long a step takes, and the channel whose closing ends it.
    heart: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Claim {
    /// Claims `passes`, or all. While it is not clear whether a rival lives, it calls `wait` with
    /// the rival's name and whether the wait will be brief, and gives up if that returns a reason.
    /// A living rival is a refusal.
    pub fn take(
        store: &Store,
        passes: Option<Vec<usize>>,
        started: Instant,
        mut wait: impl FnMut(&str, bool) -> Option<Stop>,
    ) -> Result<Result<Claim, Stop>, Error> {
        let mut record = ClaimRecord { holder: Holder::here(&store.dir), passes, time: now() };
        let mut watch = Watch::default();
        loop {
            match watch.look(store, &record)? {
                Sighting::Living(holder) => {
                    return Err(Error::Refused(format!(
                        "{} is in use: {holder} is running the same passes. Wait for it or stop \
                         it; to share the work, give each run its own part",
                        store.dir.display(),
                    )));
                }
                Sighting::Silent { holder, brief } => {
                    if let Some(stop) = wait(&holder.to_string(), brief) {
                        return Ok(Err(stop));
                    }
                }
                Sighting::Clear => {
                    record.time = now();
                    store.write(Name::Claim(store.run), &record)?;
                    if matches!(watch.look(store, &record)?, Sighting::Clear) {
                        return Claim::hold(store, record, started).map(Ok);
                    }
                    store.remove(Name::Claim(store.run))?;
                }
            }
            thread::sleep(Duration::from_millis(Id::random().0 % RETRY_MILLIS));
        }
    }

    fn hold(store: &Store, record: ClaimRecord, started: Instant) -> Result<Claim, Error> {
        let inherited = RunRecord { seconds: 0.0, runs: 0, replaces: Vec::new(), time: 0.0 };
        let pulse = Arc::new(Mutex::new(Pulse { store: store.clone(), started, inherited }));
        let (alive, ended) = mpsc::channel();
        let beating = Arc::clone(&pulse);
        let heart = thread::Builder::new().spawn(move || {
            let pause = || (started.elapsed() / 10).clamp(BEATS.0, BEATS.1);
            while ended.recv_timeout(pause()) == Err(RecvTimeoutError::Timeout) {
                // Whatever stops a heartbeat stops the next commit too, which reports it.
                let _ = beating.lock().unwrap_or_else(PoisonError::into_inner).beat();
            }
        });
        // It is made first, so that a failure drops it.
        let mut claim = Claim { store: store.clone(), record, pulse, heart: None };
        claim.heart = Some((alive, heart.map_err(|error| Shortage::Thread(error.to_string()))?));
        Ok(claim)
    }

    /// Sets aside the damaged files of our passes, and removes what dead runs left of them.
    /// `contents` must have been read under this claim.
    pub fn clear_up(&self, contents: &Contents) -> Result<(), Error> {
        let store = &self.store;
        let is_ours = |name: Name| name.pass().is_none_or(|pass| self.record.covers(pass));
        for (name, _) in contents.damaged.iter().filter(|(name, _)| is_ours(*name)) {
            store.set_aside(*name, "damaged")?;
        }
        for &name in contents.names.iter().filter(|name| is_ours(**name)) {
            let is_spent = match name {
                Name::Save(id) | Name::Shard(id, _) => !contents
                    .saves
                    .get(&id.pass)
                    .is_some_and(|saves| saves.iter().any(|save| save.id == id)),
                _ => store.is_abandoned(name),
            };
            if is_spent {
                store.remove(name)?;
            }
        }
        // A run that has the directory to itself folds all records into its own, to bound them.
        let mut pulse = self.pulse.lock().unwrap_or_else(PoisonError::into_inner);
        if self.record.passes.is_none() {
            let (seconds, runs) = contents.time_used_apart_from(store);
            let replaces = contents.runs.keys().copied().filter(|&run| run != store.run).collect();
            pulse.inherited = RunRecord { seconds, runs, replaces, time: 0.0 };
        }
        pulse.beat()?;
        pulse.inherited.replaces.iter().try_for_each(|&run| store.remove(Name::Run(run)))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((alive, heart)) = self.heart.take() {
            drop(alive);
            let _ = heart.join();
        }
        // A claim that cannot be removed lapses.
        let _ = self.pulse.lock().unwrap_or_else(PoisonError::into_inner).beat();
        let _ = self.store.remove(Name::Claim(self.store.run));
    }
}
