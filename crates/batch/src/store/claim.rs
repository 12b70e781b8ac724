//! Keeps two runs from writing the same pass, with no file locks.
//!
//! A run writes its claim and then looks for others: of two that race, at least one sees the other
//! and steps back. A claim lapses when its process is gone or its heartbeat stops, which `rivals`
//! judges. A run checks its own claim before every commit. So if it was only suspended, and has
//! lost its claim meanwhile, it ends without writing.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use chomp_engine::{Shortage, Stop};

use super::holder::Holder;
use super::names::{Id, Name};
use super::rivals::{ClaimRecord, RivalState, RivalWatch};
use super::runs::RunRecord;
use super::{Contents, Store, disk, now};
use crate::Error;

/// The time between heartbeats is a tenth of the run's age, within these bounds. Each records the
/// time used, so little of that is lost in a kill.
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
struct Heartbeat {
    store: Store,
    started: Instant,
    /// What it has taken over from earlier runs.
    inherited: RunRecord,
}

impl Heartbeat {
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
    heartbeat: Arc<Mutex<Heartbeat>>,
    /// The thread that beats, however long a step takes, and the channel whose closing ends it.
    beating_thread: Option<(Sender<()>, JoinHandle<()>)>,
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
        let mut watch = RivalWatch::default();
        loop {
            match watch.look(store, &record)? {
                RivalState::Living(holder) => {
                    return Err(Error::Refused(format!(
                        "{} is in use: {holder} is running the same passes. Wait for it or stop \
                         it; to share the work, give each run its own part",
                        store.dir.display(),
                    )));
                }
                RivalState::Silent { holder, brief } => {
                    if let Some(stop) = wait(&holder.to_string(), brief) {
                        return Ok(Err(stop));
                    }
                }
                RivalState::Clear => {
                    record.time = now();
                    store.write(Name::Claim(store.run), &record)?;
                    if matches!(watch.look(store, &record)?, RivalState::Clear) {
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
        let heartbeat =
            Arc::new(Mutex::new(Heartbeat { store: store.clone(), started, inherited }));
        let (alive, ended) = mpsc::channel();
        let beating = Arc::clone(&heartbeat);
        let beating_thread = thread::Builder::new().spawn(move || {
            let pause = || (started.elapsed() / 10).clamp(BEATS.0, BEATS.1);
            while ended.recv_timeout(pause()) == Err(RecvTimeoutError::Timeout) {
                // Whatever stops a heartbeat stops the next commit too, which reports it.
                let _ = beating.lock().unwrap_or_else(PoisonError::into_inner).beat();
            }
        });
        // Make the claim before checking that the thread started, so that a failure removes its
        // file.
        let mut claim = Claim { store: store.clone(), record, heartbeat, beating_thread: None };
        claim.beating_thread =
            Some((alive, beating_thread.map_err(|error| Shortage::Thread(error.to_string()))?));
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
        let mut heartbeat = self.heartbeat.lock().unwrap_or_else(PoisonError::into_inner);
        if self.record.passes.is_none() {
            let (seconds, runs) = contents.time_used_apart_from(store);
            let replaces = contents.runs.keys().copied().filter(|&run| run != store.run).collect();
            heartbeat.inherited = RunRecord { seconds, runs, replaces, time: 0.0 };
        }
        heartbeat.beat()?;
        heartbeat.inherited.replaces.iter().try_for_each(|&run| store.remove(Name::Run(run)))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((alive, beating_thread)) = self.beating_thread.take() {
            drop(alive);
            let _ = beating_thread.join();
        }
        // A claim that cannot be removed lapses.
        let _ = self.heartbeat.lock().unwrap_or_else(PoisonError::into_inner).beat();
        let _ = self.store.remove(Name::Claim(self.store.run));
    }
}
