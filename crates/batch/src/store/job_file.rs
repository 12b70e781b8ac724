//! The file that says which job a directory holds. It is kept twice, since no other file can be
//! read without it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::names::{self, Name};
use super::{Envelope, ReadError, Store, disk, sealed};
use chomp_engine::Event;

use crate::{Error, Family, Label};

const COPIES: [Name; 2] = [Name::Job, Name::JobCopy];

/// A directory's job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobFile {
    #[serde(flatten)]
    pub label: Label,
    /// The passes planned so far.
    pub planned: usize,
    /// Whether a run has found that they prove the answer.
    pub complete: bool,
}

impl JobFile {
    /// Reads the first copy that is whole, and says what is wrong with either.
    fn find(dir: &Path) -> Result<(Option<JobFile>, Vec<String>), Error> {
        let (mut job_file, mut damage) = (None, Vec::new());
        let paths = COPIES.map(|name| dir.join(name.to_string()));
        for path in &paths {
            match sealed::read(path) {
                Ok(found) => job_file = job_file.or(found),
                Err(ReadError::Damaged(why)) => damage.push(why),
                Err(ReadError::Fatal(error)) => return Err(error.before_work()),
            }
        }
        // A later format may seal its files in another way.
        for path in paths.iter().filter(|_| job_file.is_none()) {
            if let Some(version) = sealed::newer_version(&std::fs::read(path).unwrap_or_default()) {
                return Err(sealed::refuse_version(path, version));
            }
        }
        Ok((job_file, damage))
    }

    /// The job of a directory that should have one, and what is wrong with either copy.
    pub fn expect(dir: &Path) -> Result<(JobFile, Vec<String>), Error> {
        names::list(dir)
            .map_err(disk::failure("read the checkpoint directory", dir))
            .map_err(Error::before_work)?;
        match JobFile::find(dir)? {
            (Some(job_file), damage) => Ok((job_file, damage)),
            (None, damage) if damage.is_empty() => {
                Err(Error::Refused(format!("{} holds no checkpoint", dir.display())))
            }
            (None, damage) => Err(Error::Failed(format!(
                "{}. Run the original command with this checkpoint again, which mends it",
                damage.join("; ")
            ))),
        }
    }

    /// Rewrites each copy that differs.
    pub fn update(&self, store: &Store) -> Result<(), Error> {
        let bytes = sealed::seal(self);
        let differs = |name: &Name| std::fs::read(store.path(*name)).ok().as_ref() != Some(&bytes);
        COPIES
            .into_iter()
            .filter(differs)
            .try_for_each(|name| store.publish(&store.path(name), &bytes, disk::rename))
    }
}

/// Makes `dir` the directory of this job, unless it is another's, and returns its first recipe.
/// A new job must first pass `admit`, which returns how many passes it plans.
pub fn enter(
    dir: &Path,
    label: &Label,
    family: Family,
    admit: impl FnOnce() -> Result<usize, Error>,
    observer: &mut dyn FnMut(Event),
) -> Result<String, Error> {
    if dir.exists() && !dir.is_dir() {
        return Err(Error::Refused(format!("the checkpoint {} is not a directory", dir.display())));
    }
    let (found, damage) = JobFile::find(dir)?;
    let stored = match found {
        Some(job_file) => job_file,
        None => {
            let job_file = JobFile { label: label.clone(), planned: admit()?, complete: false };
            create(&Store::open(dir, label, family), &job_file, !damage.is_empty())
                .map_err(Error::before_work)?
        }
    };
    if stored.label.question != label.question {
        return Err(Error::Refused(format!(
            "{} holds the checkpoint of {}; choose another directory",
            dir.display(),
            stored.label.contrast(label)
        )));
    }
    let store = Store::open(dir, &stored.label, family);
    for why in damage {
        observer(Event::Warning(format!("{why}; it is written again")));
    }
    // A directory that cannot be written may still hold the answer; if not, the claim will fail.
    let _ = stored.update(&store);
    Ok(stored.label.recipe)
}

/// Writes the first copy. Of several runs that start at once one wins, and all return its job.
fn create(store: &Store, job_file: &JobFile, over_damage: bool) -> Result<JobFile, Error> {
    let dir = &store.dir;
    std::fs::create_dir_all(dir).map_err(disk::failure("make the checkpoint directory", dir))?;
    // Sync the new directory's entry too. That may fail, if we may not open the parent.
    let _ = disk::sync_dir(&dir.join(".."));
    let is_ours =
        |name| Some(store.owns(&sealed::read::<Envelope<Anything>>(&store.path(name)).ok()??));
    let ours: Vec<bool> = store
        .names()?
        .into_iter()
        .filter(|name| matches!(name, Name::Pass(_) | Name::Save(_)))
        .filter_map(is_ours)
        .collect();
    if let (Some(winner), _) = JobFile::find(dir)? {
        return Ok(winner);
    }
    if !ours.is_empty() && !ours.contains(&true) {
        return Err(Error::Refused(format!(
            "{} has lost its {}, and its passes are not those of `{}` with this tuning; give the \
             original command, or choose another directory",
            dir.display(),
            Name::Job,
            job_file.label.description
        )));
    }
    if over_damage {
        COPIES.into_iter().try_for_each(|name| store.set_aside(name, "damaged"))?;
    }
    store.publish(&store.path(Name::Job), &sealed::seal(job_file), disk::rename_if_free)?;
    Ok(JobFile::expect(dir)?.0)
}

/// A record of any kind, unread.
#[derive(Deserialize)]
struct Anything {}
