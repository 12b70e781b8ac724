//! The readings of finished passes, a file for each.

use std::borrow::Cow;
use std::path::PathBuf;

use chomp_engine::Finished;
use serde::{Deserialize, Serialize};

use super::names::{Id, Name};
use super::{Contents, Head, Store, disk, now};
use crate::{Error, Label};

#[derive(Serialize, Deserialize)]
pub(super) struct PassRecord<'a> {
    pub time: f64,
    pub readings: Cow<'a, [u64]>,
}

impl Store {
    pub fn write_pass(&self, pass: usize, readings: &[u64]) -> Result<(), Error> {
        self.check_claim()?;
        self.write(Name::Pass(pass), &PassRecord { time: now(), readings: readings.into() })
    }

    /// Sets aside a pass that is whole but wrong.
    pub fn reject_pass(&self, pass: usize) -> Result<(), Error> {
        self.check_claim()?;
        self.set_aside(Name::Pass(pass), "rejected")
    }

    /// Removes what a finished job has no use for, unless some run may still be at work.
    pub fn keep_only_passes(&self, contents: &Contents) -> Result<(), Error> {
        if self.has_rivals()? {
            return Ok(());
        }
        for &(name, _) in &contents.damaged {
            self.set_aside(name, "damaged")?;
        }
        let is_spent = |name: &Name| match name {
            Name::Save(_) | Name::Shard(..) | Name::Claim(_) => true,
            _ => self.is_abandoned(*name),
        };
        self.names()?.into_iter().filter(is_spent).try_for_each(|name| self.remove(name))
    }
}

/// Keeps the readings of a run that had no checkpoint, in a new directory that it returns.
pub fn rescue(label: &Label, finished: &Finished) -> Result<PathBuf, Error> {
    let dir = std::env::temp_dir().join(format!("chomp-residues-{}", Id::random()));
    std::fs::create_dir(&dir).map_err(disk::failure("make", &dir))?;
    let store = Store::open(&dir, label);
    Head { label: label.clone(), planned: finished.len(), complete: false }.update(&store)?;
    for (&pass, readings) in finished {
        store.write(Name::Pass(pass), &PassRecord { time: now(), readings: readings.into() })?;
    }
    Ok(dir)
}
