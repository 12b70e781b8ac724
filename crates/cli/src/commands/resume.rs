//! `chomp resume`.

use std::path::PathBuf;

use chomp::{Column, Plan, Runner, Saved, Workers};
use clap::Args;

use super::verify;
use crate::choices::column;
use crate::error::{Error, Result, note};
use crate::facts;
use crate::job::{Job, MachineOptions, Notes, Presentation, SavingOptions, SequenceOptions};

/// Go on with a checkpointed job, on any number of workers
#[derive(Debug, Args)]
#[command(
    after_help = "The format and the output paths are those last given; `--output -` prints the answer.
A job that was copied or moved writes new files beside its checkpoint, and replaces none.
The resources and the time limit are never reused.

Examples:
  chomp resume run --time-limit 11h30m
  chomp resume run --join-only --format csv --output table.csv"
)]
pub struct Resume {
    /// The checkpoint directory
    dir: PathBuf,

    /// Only join finished passes: exit with status 75 rather than compute
    #[arg(long, conflicts_with = "part")]
    join_only: bool,

    #[command(flatten)]
    pub presentation: Presentation,

    #[command(flatten)]
    sequence: SequenceOptions,

    /// Only this column of a census
    #[arg(long, help_heading = "Output", value_parser = column())]
    column: Option<Column>,

    #[command(flatten)]
    saving: SavingOptions,

    #[command(flatten)]
    pub machine: MachineOptions,
}

impl Resume {
    pub fn run(self, workers: Workers<'_>) -> Result<()> {
        let saved = Saved::open_on(workers, &self.dir)?;
        let question = saved.question()?;
        let notes = saved.notes::<Notes>()?;
        let selection = self.sequence.selection().column(self.column);
        let mut presentation = Presentation { selection, ..self.presentation.clone() };
        notes.add_format(&mut presentation);
        presentation.check(&question)?;
        // The first worker alone reads and writes files, so the others need no paths.
        let can_verify = workers.broadcast(|| {
            notes.add_paths(&mut presentation, &self.dir)?;
            self.check_and_name_files(&presentation).map(|()| presentation.verifies.is_some())
        })?;
        let path = presentation.verifies.clone().unwrap_or_default();
        let job = Job {
            workers,
            machine: &self.machine,
            runner: self.machine.runner(workers)?,
            checkpoint: Some(self.saving.checkpoint(&self.dir).join_only(self.join_only)),
            presentation,
        };
        if !saved.is_second_run() {
            return job.answer(&question.into());
        }
        if !can_verify {
            return Err(Error::input(
                "this is a second run, and the result file that it checks cannot be found; go on \
                 with the `chomp verify FILE … --checkpoint DIR` that began it",
            ));
        }
        job.presentation.answer.format().among(facts::FORMATS)?;
        let run = saved.second_run(&verify::read(workers, &path)?);
        verify::recompute(job, &run.map_err(|error| Error::from(error).at(path.display()))?)
    }

    /// Plans what is left on the first worker, with a runner that `imagine` has given its workers.
    pub fn plan<'a>(
        &self,
        workers: Workers<'a>,
        imagine: impl FnOnce(Runner<'a>) -> Runner<'a>,
    ) -> Result<Option<Plan>> {
        let runner = self.machine.runner(workers)?.checkpoint(self.saving.checkpoint(&self.dir));
        if !workers.is_first() {
            return Ok(None);
        }
        let _meter = self.machine.progress.meter(workers, "plan");
        Ok(Some(imagine(runner).plan_resume(&Saved::open(&self.dir)?)?))
    }

    /// Even a quiet run names the files that its command line does not.
    fn check_and_name_files(&self, files: &Presentation) -> Result<()> {
        let advice = |error| Error::Input(format!("{error}; give another --output or --record"));
        files.check_paths(files.verifies.as_deref()).map_err(advice)?;
        for (what, path, given) in [
            ("answer", &files.answer.output, &self.presentation.answer.output),
            ("result file", &files.record, &self.presentation.record),
        ] {
            if let Some(path) = path.as_deref().filter(|path| path.as_os_str() != "-")
                && (given.is_none() || !self.machine.progress.quiet)
            {
                note(format_args!("the {what} goes to {}", path.display()));
            }
        }
        Ok(())
    }
}
