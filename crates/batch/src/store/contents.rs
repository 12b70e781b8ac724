//! All that a directory holds, read without changing it.

use std::collections::BTreeMap;

use chomp_engine::Finished;

use super::names::{Id, Name};
use super::passes::PassRecord;
use super::rivals::ClaimRecord;
use super::runs::{self, RunRecord};
use super::{ReadError, Save, Store};
use crate::Error;

/// How often a look is repeated because a living run changed the directory under it.
const SECOND_LOOKS: usize = 5;

#[derive(Default)]
pub struct Contents {
    pub finished: Finished,
    /// The saves inside each unfinished pass, the oldest first.
    pub saves: BTreeMap<usize, Vec<Save>>,
    /// The files that cannot be used, and why.
    pub damaged: Vec<(Name, String)>,
    /// When the latest pass or save was written, in seconds since 1970.
    pub last_save: Option<f64>,
    pub(super) runs: BTreeMap<Id, RunRecord>,
    pub(super) names: Vec<Name>,
}

impl Contents {
    /// The seconds of all the runs, and their number.
    pub fn time_used(&self) -> (f64, usize) {
        runs::add_up(&self.runs, None)
    }

    /// The same without the run that `store` is for.
    pub fn time_used_apart_from(&self, store: &Store) -> (f64, usize) {
        runs::add_up(&self.runs, Some(store.run))
    }

    fn saved_at(&mut self, time: f64) {
        self.last_save = Some(self.last_save.map_or(time, |latest| latest.max(time)));
    }
}

impl Store {
    pub fn scan(&self) -> Result<Contents, Error> {
        let mut contents = Contents::default();
        for _ in 0..=SECOND_LOOKS {
            // A finished pass does not change, so it is read once.
            let Contents { finished, last_save, .. } = contents;
            contents = Contents { finished, last_save, ..Contents::default() };
            let names = self.names()?;
            let mut steady = true;
            for &name in &names {
                match self.take_in(name, &mut contents) {
                    Ok(found) => steady &= found.is_some(),
                    Err(ReadError::Damaged(_)) if !self.path(name).exists() => steady = false,
                    Err(ReadError::Damaged(why)) => contents.damaged.push((name, why)),
                    Err(ReadError::Fatal(error)) => return Err(error),
                }
            }
            contents.names = names;
            if steady {
                break;
            }
        }
        contents.saves.retain(|pass, _| !contents.finished.contains_key(pass));
        Ok(contents)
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

    /// Adds a file to `contents`, or returns `None` if it has gone.
    fn take_in(&self, name: Name, contents: &mut Contents) -> Result<Option<()>, ReadError> {
        match name {
            Name::Pass(pass) if !contents.finished.contains_key(&pass) => {
                let Some(record) = self.read::<PassRecord<'_>>(name)? else { return Ok(None) };
                contents.saved_at(record.time);
                contents.finished.insert(pass, record.readings.into_owned());
            }
            Name::Save(id) => {
                let Some(mut save) = self.read::<Save>(name)? else { return Ok(None) };
                if save.recipe.is_empty() {
                    save.recipe.clone_from(&self.recipe);
                }
                self.check_lengths(&save)?;
                contents.saved_at(save.time);
                contents.saves.entry(id.pass).or_default().push(save);
            }
            Name::Run(run) => {
                let Some(record) = self.read(name)? else { return Ok(None) };
                contents.runs.insert(run, record);
            }
            Name::Claim(_) => drop(self.read::<ClaimRecord>(name)?),
            _ => {}
        }
        Ok(Some(()))
    }
}
