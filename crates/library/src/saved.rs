//! What a checkpoint directory holds. Looking changes nothing, and is safe during a run.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use chomp_batch::Label;
#[doc(inline)]
pub use chomp_batch::Merged;
use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::question::QuestionImpl;
use crate::runner::native::failure;
use crate::runner::native::label::{Contents, RECOMPUTE, family, read_recipe};
use crate::second_run::by_primes;
use crate::sweeps::Sweeps;
use crate::{AnyQuestion, Error, Method, Plan, Record, Result, Runner, SecondRun, Workers, stored};

/// The job in a checkpoint directory. To go on with it, run its question with that
/// [`Checkpoint`](crate::Checkpoint).
#[derive(Clone, Debug)]
pub struct Saved {
    dir: PathBuf,
    label: Label,
}

/// How far a checkpointed job is. It serialises with the keys of `chomp status --format json`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// The job in a few words.
    pub job: String,
    /// Its kind of sweep, if this version knows it.
    pub method: Option<Method>,
    /// Whether a run has proved the answer.
    pub complete: bool,
    /// The share of the planned work that is saved, from 0 to 1.
    pub done: f64,
    /// The finished passes.
    pub finished: usize,
    /// The passes planned so far, finished ones included.
    pub planned: usize,
    /// The time of all its runs, added up.
    pub used: Duration,
    /// The time left at the pace so far, once there is one.
    pub left: Option<Duration>,
    /// When a pass, or a part of one, was last saved.
    pub last_save: Option<SystemTime>,
    /// How many runs have worked on it, the living ones included.
    pub runs: usize,
    /// The runs that are alive, each as `process 123 on node7`.
    pub running: Vec<String>,
    /// The bytes of its files.
    pub bytes: u64,
    /// Damaged files, a line for each.
    pub warnings: Vec<String>,
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let state = match (self.complete, self.running.is_empty()) {
            (true, _) => "finished",
            (false, true) => "stopped",
            (false, false) => "running",
        };
        let form = json!({
            "job": self.job,
            "method": self.method,
            "state": state,
            "done": self.done,
            "passes_finished": self.finished,
            "passes": self.planned,
            "seconds_used": self.used.as_secs_f64(),
            "seconds_left": self.left.map(|left| left.as_secs_f64()),
            "runs": self.runs,
            "running": self.running,
            "last_save": self.last_save.map(|at| humantime::format_rfc3339_seconds(at).to_string()),
            "disk_bytes": self.bytes,
            "warnings": self.warnings,
        });
        form.serialize(out)
    }
}

impl Saved {
    /// Reads which job a directory holds.
    pub fn open(dir: impl AsRef<Path>) -> Result<Saved> {
        let dir = dir.as_ref();
        Ok(Saved::new(dir, chomp_batch::stored_label(dir).map_err(failure)?))
    }

    /// The same, read by the first worker for all.
    pub fn open_on(workers: Workers<'_>, dir: impl AsRef<Path>) -> Result<Saved> {
        let dir = dir.as_ref();
        Ok(Saved::new(dir, workers.broadcast(|| Saved::open(dir).map(|saved| saved.label))?))
    }

    /// Adds the finished passes of other directories to the job in `target`, which is made if it is
    /// missing. They must hold one question, and are only read.
    pub fn merge(dirs: &[impl AsRef<Path>], target: impl AsRef<Path>) -> Result<Merged> {
        let dirs = Vec::from_iter(dirs.iter().map(AsRef::as_ref));
        chomp_batch::merge(&dirs, target.as_ref(), family).map_err(failure)
    }

    fn new(dir: &Path, label: Label) -> Saved {
        Saved { dir: dir.into(), label }
    }

    /// The job in a few words.
    pub fn description(&self) -> &str {
        &self.label.description
    }

    /// Its question. That of a later release may be unknown to this one.
    pub fn question(&self) -> Result<AnyQuestion> {
        Ok(self.job()?.0.into_question())
    }

    /// Whether it is a [`SecondRun`], which goes on through [`Saved::second_run`].
    pub fn is_second_run(&self) -> bool {
        self.label.question.starts_with(RECOMPUTE)
    }

    /// The second run that it is, if that checks this record.
    pub fn second_run(&self, record: &Record) -> Result<SecondRun> {
        let ((mut question, job), whole) = (self.job()?, record.second_run());
        let run = match question.table() {
            Some(bar) => whole.within(bar).ok(),
            None => Some(whole),
        };
        let run = run.and_then(|run| job.primes.into_iter().try_fold(run, SecondRun::primes).ok());
        run.filter(|run| self.is_second_run() && run.file.question == question).ok_or_else(|| {
            Error::invalid("the result file no longer holds the question of the checkpoint")
        })
    }

    /// The [notes](crate::Checkpoint::notes) that it keeps; an empty object if none. Another front
    /// end may have left them, so `T` should take missing and unknown keys.
    pub fn notes<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_value(self.job()?.1.notes.into()).map_err(|error| self.unreadable(error))
    }

    /// How far it is now.
    pub fn status(&self) -> Result<Status> {
        let status = chomp_batch::status(&self.dir, family).map_err(failure)?;
        Ok(Status {
            job: self.description().into(),
            method: self.job().ok().map(|(_, job)| Method::of(job.recipe.method)),
            complete: status.complete,
            done: status.done,
            finished: status.finished,
            planned: status.planned,
            used: status.used,
            left: status.left,
            last_save: status.last_save,
            runs: status.runs,
            running: status.running,
            bytes: status.bytes,
            warnings: status.warnings,
        })
    }

    fn job(&self) -> Result<(stored::Question, Contents)> {
        let read = |job: Contents| Ok((serde_json::from_str(&job.question)?, job));
        Contents::of(&self.label).and_then(read).map_err(|error| self.unreadable(error))
    }

    fn unreadable(&self, error: serde_json::Error) -> Error {
        Error::invalid(format!(
            "this version cannot read the job `{}`: {error}",
            self.description()
        ))
    }
}

impl Runner<'_> {
    /// Says what is left of the job in a checkpoint directory.
    pub fn plan_resume(&self, saved: &Saved) -> Result<Plan> {
        let (question, job) = saved.job()?;
        let plan = match job.primes {
            None => {
                self.plan_rest(&question.into_question().task()?.into_sweeps()?, &saved.dir, &job)
            }
            Some(primes) => self.plan_rest(&by_primes(&question, primes)?, &saved.dir, &job),
        };
        Ok(Plan { job: saved.description().into(), ..plan? })
    }

    /// The plan is that of the passes that are not begun, if there are any.
    fn plan_rest<A>(&self, sweeps: &Sweeps<A>, dir: &Path, job: &Contents) -> Result<Plan> {
        let status = chomp_batch::status(dir, family).map_err(failure)?;
        let are_all_begun = status.finished + status.begun.len() >= status.planned;
        let choose = |tuning| match status.begun.first().filter(|_| are_all_begun) {
            Some(recipe) => read_recipe(recipe).map_err(Error::failed),
            None => Ok(self.next_recipe(sweeps, dir, job, tuning)),
        };
        self.plan_by(sweeps, choose, Some(dir))
    }
}
