//! The checkpoint directory, whose format `docs/checkpoints.md` describes. It knows no Chomp.
//!
//! Three rules make it safe. A file appears under its name whole or not at all. Every byte is under
//! a checksum that also names the job. And no name is touched that [`Name`] does not parse.

mod claim;
mod contents;
pub mod disk;
mod holder;
mod job_file;
mod merge;
mod names;
mod passes;
mod rivals;
mod runs;
mod saves;
pub mod sealed;
mod shard;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::claim::Claim;
pub use self::contents::Contents;
pub use self::job_file::{JobFile, enter};
pub use self::merge::{Merged, merge};
use self::names::{Id, Name};
pub use self::passes::rescue;
pub use self::saves::Save;
use crate::{Error, Family, Label};

/// The version of the format.
pub const VERSION: u32 = 1;

/// Why a file was not read.
#[derive(Debug)]
pub enum ReadError {
    /// It is not what was written, so the job goes on without it. The text names it.
    Damaged(String),
    /// It may be sound, so the run must not go on as if it were not there.
    Fatal(Error),
}

impl ReadError {
    fn damaged(path: &Path, why: impl std::fmt::Display) -> ReadError {
        ReadError::Damaged(format!("{} is damaged: {why}", path.display()))
    }
}

/// Which job a store is for, and which run writes to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Keys {
    recipe: String,
    /// Stands for the question and that recipe.
    job: Id,
    /// Stands for the question and the recipe's [`Family`].
    family: Id,
    run: Id,
}

/// One run's access to a directory.
#[derive(Clone, Debug)]
pub struct Store {
    dir: PathBuf,
    recipe: String,
    job: Id,
    family: Id,
    run: Id,
}

/// A record with the job and the name that it was written under, so that a file copied from
/// elsewhere is not accepted.
#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    job: Id,
    /// Older files lack it. They are accepted only by a job with the same recipe.
    family: Option<Id>,
    name: String,
    #[serde(flatten)]
    record: T,
}

/// The seconds since 1970.
fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

impl Store {
    /// Access for a new run.
    pub fn open(dir: &Path, label: &Label, family: Family) -> Store {
        let Label { question, recipe, .. } = label;
        let (job, family) = (Id::of_job(question, recipe), Id::of_job(question, &family(recipe)));
        Store { dir: dir.to_owned(), recipe: recipe.clone(), job, family, run: Id::random() }
    }

    /// Access for another worker of the same run.
    pub fn new(dir: &Path, Keys { recipe, job, family, run }: Keys) -> Store {
        Store { dir: dir.to_owned(), recipe, job, family, run }
    }

    /// The keys for computing passes by this recipe, which must be of the same family.
    pub fn keys(&self, label: &Label, recipe: &str) -> Keys {
        let job = Id::of_job(&label.question, recipe);
        Keys { recipe: recipe.into(), job, family: self.family, run: self.run }
    }

    fn owns<T>(&self, file: &Envelope<T>) -> bool {
        file.job == self.job || file.family == Some(self.family)
    }

    /// The bytes of our files.
    pub fn bytes(&self) -> Result<u64, Error> {
        let length = |name| self.path(name).metadata().map_or(0, |file| file.len());
        Ok(self.names()?.into_iter().map(length).sum())
    }

    /// The bytes that our files could grow to, if the file system tells.
    pub fn room(&self) -> Option<u64> {
        let system = rustix::fs::statvfs(&self.dir).ok().filter(|system| system.f_blocks > 0)?;
        Some(system.f_bavail.saturating_mul(system.f_frsize).saturating_add(self.bytes().ok()?))
    }

    fn path(&self, name: Name) -> PathBuf {
        self.dir.join(name.to_string())
    }

    fn names(&self) -> Result<Vec<Name>, Error> {
        names::list(&self.dir).map_err(disk::failure("list", &self.dir))
    }

    /// Reads a record; `None` if it is not there, as when a living run has just removed it.
    fn read<T: DeserializeOwned>(&self, name: Name) -> Result<Option<T>, ReadError> {
        let path = self.path(name);
        match sealed::read::<Envelope<T>>(&path)? {
            Some(found) if !self.owns(&found) => {
                Err(ReadError::damaged(&path, "it belongs to another job"))
            }
            Some(found) if found.name != name.to_string() => {
                Err(ReadError::damaged(&path, format!("it is a copy of {}", found.name)))
            }
            found => Ok(found.map(|found| found.record)),
        }
    }

    /// Writes a record whole and synced, in place of any other.
    fn write<T: Serialize>(&self, name: Name, record: &T) -> Result<(), Error> {
        self.publish(&self.path(name), &self.seal(name, record), disk::rename)
    }

    fn seal<T: Serialize>(&self, name: Name, record: &T) -> Vec<u8> {
        let (job, family) = (self.job, Some(self.family));
        sealed::seal(&Envelope { job, family, name: name.to_string(), record })
    }

    /// Writes a temporary file, and has `place` give it its name.
    fn publish(
        &self,
        path: &Path,
        bytes: &[u8],
        place: fn(&Path, &Path) -> std::io::Result<()>,
    ) -> Result<(), Error> {
        let temporary = self.path(Name::Temporary(self.run, Id::random()));
        let placed = disk::write(&temporary, bytes).and_then(|()| place(&temporary, path));
        if placed.is_err() {
            let _ = disk::remove(&temporary);
        }
        placed.and_then(|()| disk::sync_dir(&self.dir)).map_err(disk::failure("write", path))
    }

    fn remove(&self, name: Name) -> Result<(), Error> {
        let path = self.path(name);
        disk::remove(&path).map_err(disk::failure("remove", &path))
    }

    /// Renames a small file so that it is never read again, but can still be inspected.
    fn set_aside(&self, name: Name, ending: &str) -> Result<(), Error> {
        let path = self.path(name);
        match disk::rename(&path, &self.dir.join(format!("{name}.{ending}"))) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(()),
            moved => moved.map_err(disk::failure("set aside", &path)),
        }
    }
}
