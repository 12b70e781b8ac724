//! Saves inside a pass: a shard from each worker, and then the manifest that commits them.

use chomp_engine::Sweep;
use serde::{Deserialize, Serialize};

use super::names::{Name, SaveId};
use super::{ReadError, Store, disk, now, shard};
use crate::Error;

/// The manifest of a save.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    pub(super) id: SaveId,
    /// The recipe by which the pass was begun. A file that lacks it has that of the directory.
    #[serde(default)]
    pub recipe: String,
    cursor: Vec<u64>,
    /// The share of the pass that is done.
    pub done: f64,
    /// The length of each shard.
    pub shards: Vec<u64>,
    /// How long they took to write.
    pub seconds: f64,
    pub(super) time: f64,
}

impl Save {
    pub fn bytes(&self) -> u64 {
        self.shards.iter().fold(0, |sum, &length| sum.saturating_add(length))
    }

    pub(super) fn shard_names(&self) -> impl Iterator<Item = Name> {
        (0..self.shards.len()).map(|worker| Name::Shard(self.id, worker))
    }
}

impl Store {
    /// The save that follows `last`, with no shards yet.
    pub fn new_save(&self, pass: usize, last: Option<&Save>, cursor: Vec<u64>, done: f64) -> Save {
        let generation = last.map_or(1, |last| last.id.generation.saturating_add(1));
        let id = SaveId { pass, generation, run: self.run };
        let recipe = self.recipe.clone();
        Save { id, recipe, cursor, done, shards: Vec::new(), seconds: 0.0, time: now() }
    }

    /// Writes and syncs this worker's shard, and returns its length.
    pub fn write_shard(&self, save: &Save, worker: usize, sweep: &dyn Sweep) -> Result<u64, Error> {
        let name = Name::Shard(save.id, worker);
        let path = self.path(name);
        let written = shard::write(&path, self.seed(name), sweep);
        let synced = written.and_then(|length| disk::sync_dir(&self.dir).map(|()| length));
        synced.map_err(disk::failure("write", &path))
    }

    /// Writes the manifest, once every shard is safe.
    pub fn commit(&self, save: &Save) -> Result<(), Error> {
        self.check_claim()?;
        self.write(Name::Save(save.id), save)
    }

    /// Gives back the disk of a save that failed. What this leaves, the next run removes.
    pub fn abandon_shard(&self, save: &Save, worker: usize) {
        if !self.path(Name::Save(save.id)).exists() {
            let _ = self.remove(Name::Shard(save.id, worker));
        }
    }

    /// Removes a save, the manifest first so that none is ever seen without its shards.
    pub fn discard(&self, save: &Save) -> Result<(), Error> {
        self.remove(Name::Save(save.id))?;
        save.shard_names().try_for_each(|name| self.remove(name))
    }

    /// Keeps the manifest of a damaged save. Its shards go, or the disk would have no bound.
    pub fn set_save_aside(&self, save: &Save) -> Result<(), Error> {
        self.check_claim()?;
        self.set_aside(Name::Save(save.id), "damaged")?;
        self.discard(save)
    }

    /// Resumes a sweep with this worker's run of the saved pieces. Between them the workers check
    /// every byte, so none may use its sweep until all have succeeded.
    pub fn load(
        &self,
        save: &Save,
        sweep: &mut dyn Sweep,
        me: usize,
        workers: usize,
    ) -> Result<(), ReadError> {
        let manifest = self.path(Name::Save(save.id));
        sweep
            .resume(save.id.pass, &save.cursor)
            .map_err(|misfit| ReadError::damaged(&manifest, misfit))?;
        let bound =
            |worker: usize| (u128::from(save.bytes()) * worker as u128 / workers as u128) as u64;
        let (mut from, mut to) = (bound(me), bound(me + 1));
        for (name, &length) in save.shard_names().zip(&save.shards) {
            if from < to.min(length) {
                shard::read(
                    &self.path(name),
                    self.seed(name),
                    length,
                    from..to.min(length),
                    sweep,
                )?;
            }
            (from, to) = (from.saturating_sub(length), to.saturating_sub(length));
        }
        Ok(())
    }

    /// Finds a missing or cut shard without reading any.
    pub(super) fn check_lengths(&self, save: &Save) -> Result<(), ReadError> {
        let mut shards = save.shard_names().zip(&save.shards);
        shards.try_for_each(|(name, &length)| shard::open(&self.path(name), length).map(drop))
    }

    /// Where a shard's checksums start, which ties its frames to their job and file.
    fn seed(&self, name: Name) -> u32 {
        crc32fast::hash(format!("{} {name}", self.job).as_bytes())
    }
}
