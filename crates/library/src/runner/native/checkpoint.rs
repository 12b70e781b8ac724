//! Where and when a run saves.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value};

use super::Part;
use crate::{Error, Result};

/// Where and when a run saves. The same question goes on from the directory, on any number of
/// workers and from any front end.
///
/// ```
/// use chomp::{Cancel, Checkpoint, Count, Runner, Saved, Shape};
///
/// # let scratch = tempfile::tempdir().unwrap();
/// # let dir = scratch.path().join("run");
/// let question = Count::new(Shape::bar(11, 11));
/// let saving = || Runner::new().checkpoint(Checkpoint::new(&dir));
///
/// let cancel = Cancel::new();
/// cancel.raise();
/// assert!(saving().cancelled_by(&cancel).run(&question).is_err());
/// assert!(!Saved::open(&dir)?.status()?.complete);
///
/// assert!(saving().run(&question).is_ok());
/// assert!(Saved::open(&dir)?.status()?.complete);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub(super) saving: chomp_batch::Checkpoint,
    pub(super) notes: Option<Map<String, Value>>,
}

impl Checkpoint {
    /// Saves in this directory, which is made if it is missing.
    pub fn new(dir: impl Into<PathBuf>) -> Checkpoint {
        let saving = chomp_batch::Checkpoint { dir: dir.into(), ..Default::default() };
        Checkpoint { saving, notes: None }
    }

    /// The directory.
    pub fn dir(&self) -> &Path {
        &self.saving.dir
    }

    /// How often to save inside a pass; by default as often as costs under 3 %.
    pub fn every(mut self, time: impl Into<Option<Duration>>) -> Checkpoint {
        self.saving.every = time.into();
        self
    }

    /// The most bytes of the directory. To fit, only finished passes are saved.
    pub fn disk(mut self, bytes: impl Into<Option<u64>>) -> Checkpoint {
        self.saving.disk = bytes.into();
        self
    }

    /// Saves and stops by this time, counted from the launch of the [`Workers`](crate::Workers), or
    /// without any from the start of the run.
    pub fn time_limit(mut self, time: impl Into<Option<Duration>>) -> Checkpoint {
        self.saving.time_limit = time.into();
        self
    }

    /// Runs one share of a count's passes, and ends with [`Stop::PartDone`](crate::Stop::PartDone).
    /// A run with no part joins them.
    pub fn part(mut self, part: impl Into<Option<Part>>) -> Checkpoint {
        self.saving.part = part.into();
        self
    }

    /// Only joins finished passes, and stops rather than compute.
    pub fn join_only(mut self, join_only: bool) -> Checkpoint {
        self.saving.join_only = join_only;
        self
    }

    /// What the caller wants back from [`Saved::notes`](crate::Saved::notes), such as where the
    /// answer is to go. It must serialise as a JSON object. A run with work to do stores its notes,
    /// and one with no notes leaves those that are there.
    pub fn notes(self, notes: &impl Serialize) -> Result<Checkpoint> {
        let notes = serde_json::to_value(notes).and_then(serde_json::from_value);
        let unfit = |error| Error::invalid(format!("a checkpoint cannot keep the notes: {error}"));
        Ok(Checkpoint { notes: Some(notes.map_err(unfit)?), ..self })
    }
}
