//! `chomp resume`.

use std::path::PathBuf;

use chomp::{Column, Plan, Runner, Saved, Selection, Workers};
use clap::Args;

use super::verify;
use crate::choices::column;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result};
use crate::facts;
use crate::job::{Job, MachineOptions, Notes, Presentation, SavingOptions, SequenceOptions};

/// Go on with a checkpointed job, on any number of workers
#[derive(Debug, Args)]
#[command(
    after_help = "The format and the output paths are those last given; `--output -` prints the answer.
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
        let presentation = self.presentation(saved.notes::<Notes>()?.presentation());
        let verifies = presentation.verifies.clone();
        presentation.check(&question)?;
        workers
            .broadcast(|| presentation.check_paths(verifies.as_deref()))
            .map_err(|error| Error::Input(format!("{error}; give another --output or --record")))?;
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
        let Some(path) = verifies else {
            return Err(Error::input(
                "this is a second run, begun elsewhere; go on with `chomp verify FILE --recompute \
                 --checkpoint DIR`",
            ));
        };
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

    /// What is given now, and for the rest what is stored.
    fn presentation(&self, stored: Presentation) -> Presentation {
        let given = self.presentation.clone();
        // What was selected for one format may not apply to another.
        let old = if given.answer.format.is_some() { Selection::new() } else { stored.selection };
        Presentation {
            answer: OutputOptions {
                format: given.answer.format.or(stored.answer.format),
                output: given.answer.output.or(stored.answer.output),
            },
            record: given.record.or(stored.record),
            selection: Selection::new()
                .sequence(self.sequence.sequence.or(old.sequence))
                .offset(self.sequence.offset.or(old.offset))
                .column(self.column.or(old.column)),
            verifies: stored.verifies,
        }
    }
}
