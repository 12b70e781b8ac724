//! Keeps two runs from writing the same pass, with no file locks.
//!
//! A run writes its claim and then looks for others: of two that race, at least one sees the other
//! and steps back. A claim lapses when its process is gone or its heartbeat stops, and whoever finds
//! that removes it. A run checks for its own before every commit, so one that was only asleep ends.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::holder::Holder;
use super::names::{Id, Name};
use super::runs::RunRecord;
use super::{Contents, Fault, Store, now};
use crate::{Error, Stop};

/// A claim lapses after this long without a heartbeat.
const LEASE: Duration = Duration::from_secs(60);

/// Heartbeats come a tenth of the run's age apart, within these bounds: a kill loses little time.
const BEATS: (Duration, Duration) = (Duration::from_millis(250), Duration::from_secs(5));

/// The workers of a killed launcher live on for a moment, so only a later heartbeat shows a rival.
const LINGERING: Duration = Duration::from_secs(2);

/// The longest pause between two looks at a rival.
const RETRY_MILLIS: u64 = 100;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ClaimRecord {
    holder: Holder,
    /// `None` claims them all.
    passes: Option<Vec<usize>>,
    time: f64,
}

impl ClaimRecord {
    fn covers(&self, pass: usize) -> bool {
        self.passes.as_ref().is_none_or(|passes| passes.contains(&pass))
    }

    fn overlaps(&self, other: &ClaimRecord) -> bool {
        self.passes.as_ref().is_none_or(|passes| passes.iter().any(|&pass| other.covers(pass)))
    }
}

/// Another run's claim that has not lapsed.
struct Living {
    run: Id,
    claim: ClaimRecord,
    beat: f64,
}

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
        std::fs::File::open(self.path(Name::Claim(self.run))).map(drop).map_err(|error| {
            let dir = self.dir.display();
            Error::Failed(format!("this run's claim on {dir} is not there ({error}): {cause}"))
        })
    }

    /// The other runs that are at work.
    pub fn running(&self) -> Result<Vec<String>, Error> {
        Ok(self.claims()?.0.iter().map(|living| living.claim.holder.to_string()).collect())
    }

    /// The claims of other runs: those that live, and those that have lapsed.
    fn claims(&self) -> Result<(Vec<Living>, Vec<Id>), Error> {
        let (mut living, mut lapsed) = (Vec::new(), Vec::new());
        for name in self.names()? {
            let Name::Claim(run) = name else { continue };
            match self.read::<ClaimRecord>(name) {
                Ok(Some(claim)) if run != self.run => {
                    let record = self.read::<RunRecord>(Name::Run(run)).ok().flatten();
                    let beat = record.map_or(claim.time, |record| record.time);
                    if claim.holder.has_left(&self.dir) || now() - beat > LEASE.as_secs_f64() {
                        lapsed.push(run);
                    } else {
                        living.push(Living { run, claim, beat });
                    }
                }
                Ok(_) => {}
                Err(Fault::Damaged(_)) => lapsed.push(run),
                Err(Fault::Fatal(error)) => return Err(error),
            }
        }
        Ok((living, lapsed))
    }

    /// Removes the lapsed claims, and returns a living one that overlaps ours.
    fn rival(&self, ours: &ClaimRecord) -> Result<Option<Living>, Error> {
        let (living, lapsed) = self.claims()?;
        lapsed.into_iter().try_for_each(|run| self.evict(run))?;
        Ok(living.into_iter().find(|other| other.claim.overlaps(ours)))
    }

    fn evict(&self, run: Id) -> Result<(), Error> {
        self.remove(Name::Claim(run))?;
        let is_its = |name: &Name| matches!(name, Name::Temporary(owner, _) if *owner == run);
        self.names()?.into_iter().filter(is_its).try_for_each(|name| self.remove(name))
    }

    /// Whether a file has lain untouched for longer than a lease.
    pub(super) fn is_stale(&self, name: Name) -> bool {
        let changed = self.path(name).metadata().and_then(|file| file.modified());
        changed.is_ok_and(|changed| changed.elapsed().is_ok_and(|age| age > LEASE))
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
    /// the rival's name, and gives up if that returns a reason. A living rival is a refusal.
    pub fn take(
        store: &Store,
        passes: Option<Vec<usize>>,
        started: Instant,
        mut wait: impl FnMut(&str) -> Option<Stop>,
    ) -> Result<Result<Claim, Stop>, Error> {
        let mut record = ClaimRecord { holder: Holder::here(&store.dir), passes, time: now() };
        // For each rival: when it was first seen, and its heartbeat when it should have ended.
        let mut watched = BTreeMap::new();
        loop {
            if let Some(Living { run, claim, beat }) = store.rival(&record)? {
                let (since, last_beat) = watched.entry(run).or_insert((Instant::now(), beat));
                if since.elapsed() < LINGERING {
                    *last_beat = beat;
                } else if beat != *last_beat {
                    return Err(Error::Refused(format!(
                        "{} is in use: {} is running the same passes. Wait for it or stop it; to \
                         share the work, give each run its own --part",
                        store.dir.display(),
                        claim.holder
                    )));
                } else if since.elapsed() > LEASE {
                    // Its clock was ahead of ours.
                    store.evict(run)?;
                }
                if let Some(stop) = wait(&claim.holder.to_string()) {
                    return Ok(Err(stop));
                }
            } else {
                record.time = now();
                store.write(Name::Claim(store.run), &record)?;
                if store.rival(&record)?.is_none() {
                    return Ok(Ok(Claim::hold(store, record, started)));
                }
                store.remove(Name::Claim(store.run))?;
            }
            thread::sleep(Duration::from_millis(Id::random().0 % RETRY_MILLIS));
        }
    }

    fn hold(store: &Store, record: ClaimRecord, started: Instant) -> Claim {
        let inherited = RunRecord { seconds: 0.0, runs: 0, replaces: Vec::new(), time: 0.0 };
        let pulse = Arc::new(Mutex::new(Pulse { store: store.clone(), started, inherited }));
        let (alive, ended) = mpsc::channel();
        let beating = Arc::clone(&pulse);
        let heart = thread::spawn(move || {
            let pause = || (started.elapsed() / 10).clamp(BEATS.0, BEATS.1);
            while ended.recv_timeout(pause()) == Err(RecvTimeoutError::Timeout) {
                // Whatever stops a heartbeat stops the next commit too, which reports it.
                let _ = beating.lock().unwrap_or_else(PoisonError::into_inner).beat();
            }
        });
        Claim { store: store.clone(), record, pulse, heart: Some((alive, heart)) }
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
                Name::Temporary(..) => store.is_stale(name),
                _ => false,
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
