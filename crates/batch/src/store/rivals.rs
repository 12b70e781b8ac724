//! The claims of other runs, and whether those runs still live.
//!
//! A process on this machine can be looked up. For one elsewhere there is only its heartbeat. An
//! old time in that proves nothing, since clocks differ and a read can fail. So a claim is removed
//! only by a run that wants its passes, and has watched the heartbeat stand still by its own clock.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::holder::Holder;
use super::names::{Id, Name};
use super::runs::RunRecord;
use super::{ReadError, Store, now};
use crate::Error;

/// A claim lapses after this long without a heartbeat.
const LEASE: Duration = Duration::from_secs(60);

/// One that seems to have lapsed is watched for this long all the same: the time of three beats.
const BRIEF_WATCH: Duration = Duration::from_secs(if cfg!(test) { 4 } else { 15 });

/// The workers of a killed launcher live on for a moment, so only a later heartbeat shows a rival.
const LINGERING: Duration = Duration::from_secs(2);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ClaimRecord {
    pub holder: Holder,
    /// `None` claims them all.
    pub passes: Option<Vec<usize>>,
    pub time: f64,
}

impl ClaimRecord {
    pub fn covers(&self, pass: usize) -> bool {
        self.passes.as_ref().is_none_or(|passes| passes.contains(&pass))
    }

    fn overlaps(&self, other: &ClaimRecord) -> bool {
        self.passes.as_ref().is_none_or(|passes| passes.iter().any(|&pass| other.covers(pass)))
    }
}

/// Another run's claim, whose process is not known to be gone.
struct Rival {
    run: Id,
    claim: ClaimRecord,
    /// The time in its heartbeat, if that could be read.
    beat: Option<f64>,
}

impl Rival {
    fn seems_lapsed(&self) -> bool {
        now() - self.beat.unwrap_or(self.claim.time) > LEASE.as_secs_f64()
    }
}

/// What a look at the claims that overlap ours finds.
pub(super) enum RivalState {
    /// There are none.
    Clear,
    /// This one has given no sign yet. The watch will be `brief` if all of them seem to have lapsed.
    Silent { holder: Holder, brief: bool },
    /// This one's heartbeat has changed, so it is alive.
    Living(Holder),
}

/// For each rival: when it was first seen, and its heartbeat when it should have ended.
#[derive(Default)]
pub(super) struct RivalWatch(BTreeMap<Id, (Instant, Option<f64>)>);

impl RivalWatch {
    /// Looks at the claims that overlap `ours`, and removes those that have lapsed.
    pub fn look(&mut self, store: &Store, ours: &ClaimRecord) -> Result<RivalState, Error> {
        let (rivals, gone) = store.claims()?;
        gone.into_iter().try_for_each(|run| store.evict(run))?;
        let mut silent = Vec::new();
        for rival in rivals.into_iter().filter(|rival| rival.claim.overlaps(ours)) {
            let (since, last_beat) = self.0.entry(rival.run).or_insert((Instant::now(), None));
            let patience = if rival.seems_lapsed() { BRIEF_WATCH } else { LEASE };
            if since.elapsed() < LINGERING || last_beat.is_none() {
                *last_beat = rival.beat.or(*last_beat);
            }
            if rival.beat.is_some_and(|beat| Some(beat) != *last_beat) {
                return Ok(RivalState::Living(rival.claim.holder));
            } else if since.elapsed() > patience {
                store.evict(rival.run)?;
            } else {
                silent.push(rival);
            }
        }
        let brief = silent.iter().all(Rival::seems_lapsed);
        let waiting = |rival: Rival| RivalState::Silent { holder: rival.claim.holder, brief };
        Ok(silent.pop().map_or(RivalState::Clear, waiting))
    }
}

impl Store {
    /// The other runs that seem to be at work.
    pub fn running(&self) -> Result<Vec<String>, Error> {
        let living = self.claims()?.0.into_iter().filter(|rival| !rival.seems_lapsed());
        Ok(living.map(|rival| rival.claim.holder.to_string()).collect())
    }

    /// Whether another run may be at work, whatever the clocks say.
    pub(super) fn has_rivals(&self) -> Result<bool, Error> {
        Ok(!self.claims()?.0.is_empty())
    }

    /// The claims of other runs: those that may live, and those that surely do not.
    fn claims(&self) -> Result<(Vec<Rival>, Vec<Id>), Error> {
        let (mut rivals, mut gone) = (Vec::new(), Vec::new());
        for name in self.names()? {
            let Name::Claim(run) = name else { continue };
            match self.read::<ClaimRecord>(name) {
                Ok(Some(claim)) if run != self.run && claim.holder.has_left(&self.dir) => {
                    gone.push(run);
                }
                Ok(Some(claim)) if run != self.run => {
                    let record = self.read::<RunRecord>(Name::Run(run)).ok().flatten();
                    rivals.push(Rival { run, claim, beat: record.map(|record| record.time) });
                }
                Ok(_) => {}
                Err(ReadError::Damaged(_)) => gone.push(run),
                Err(ReadError::Fatal(error)) => return Err(error),
            }
        }
        Ok((rivals, gone))
    }

    fn evict(&self, run: Id) -> Result<(), Error> {
        self.remove(Name::Claim(run))?;
        let is_its = |name: &Name| matches!(name, Name::Temporary(owner, _) if *owner == run);
        self.names()?.into_iter().filter(is_its).try_for_each(|name| self.remove(name))
    }

    /// Whether this is a temporary file of a run with no claim, and older than a lease.
    pub(super) fn is_abandoned(&self, name: Name) -> bool {
        let Name::Temporary(owner, _) = name else { return false };
        let changed = self.path(name).metadata().and_then(|file| file.modified());
        changed.is_ok_and(|changed| changed.elapsed().is_ok_and(|age| age > LEASE))
            && matches!(self.read::<ClaimRecord>(Name::Claim(owner)), Ok(None))
    }
}
