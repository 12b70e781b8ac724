//! The readings of finished passes, a file for each.

use std::borrow::Cow;
use std::path::PathBuf;

use chomp_engine::Finished;
use serde::{Deserialize, Serialize};

use super::names::{Id, Name};
use super::{JobFile, Store, disk, now};
use crate::{Error, Family, Label};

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
}

/// Keeps the readings of a run that had no checkpoint, in a new directory that it returns.
pub fn rescue(label: &Label, family: Family, finished: &Finished) -> Result<PathBuf, Error> {
    let dir = std::env::temp_dir().join(format!("chomp-residues-{}", Id::random()));
    std::fs::create_dir(&dir).map_err(disk::failure("make", &dir))?;
    let store = Store::open(&dir, label, family);
    JobFile { label: label.clone(), planned: finished.len(), complete: false }.update(&store)?;
    for (&pass, readings) in finished {
        store.write(Name::Pass(pass), &PassRecord { time: now(), readings: readings.into() })?;
    }
    Ok(dir)
}
