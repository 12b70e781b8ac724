//! `chomp resume`.

use std::path::PathBuf;

use chomp_batch::{Checkpoint, World};
use clap::Args;

use crate::answers::{self, Column, Selection, SequenceOptions};
use crate::error::{Error, Result};
use crate::job::{self, MachineOptions, Presentation, Runner, SavingOptions};
use crate::output::OutputOptions;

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
    presentation: Presentation,

    #[command(flatten)]
    sequence: SequenceOptions,

    /// Only this column of a census
    #[arg(long, help_heading = "Output")]
    column: Option<Column>,

    #[command(flatten)]
    saving: SavingOptions,

    #[command(flatten)]
    machine: MachineOptions,
}

impl Resume {
    pub fn run(self, world: &World) -> Result<()> {
        let label =
            world.broadcast(|| chomp_batch::stored_label(&self.dir).map_err(Error::from))?;
        let (question, recipe, stored) = job::stored_job(&label)?;
        let given = self.presentation;
        // What was selected for one format may not apply to another.
        let selection =
            if given.answer.format.is_some() { Selection::default() } else { stored.selection };
        let presentation = Presentation {
            answer: OutputOptions {
                format: given.answer.format.or(stored.answer.format),
                output: given.answer.output.or(stored.answer.output),
            },
            record: given.record.or(stored.record),
            selection: Selection {
                sequence: self.sequence.sequence.or(selection.sequence),
                offset: self.sequence.offset.or(selection.offset),
                column: self.column.or(selection.column),
            },
            verifies: stored.verifies,
            verified_checksum: stored.verified_checksum,
        };
        let checkpoint =
            Checkpoint { join_only: self.join_only, ..self.saving.checkpoint(&self.dir) };
        job::check_part(&question, Some(&checkpoint))?;
        answers::check(&question, presentation.format(), &presentation.selection)?;
        let paths = world.broadcast(|| presentation.check_paths(presentation.verifies.as_deref()));
        paths
            .map_err(|error| Error::Input(format!("{error}; give another --output or --record")))?;
        let runner = Runner::new(world, &self.machine, Some(checkpoint))?;
        let Some(path) = &presentation.verifies else {
            return runner.answer(&question, &recipe, &presentation);
        };
        presentation.format().among(super::verify::FORMATS)?;
        let record = super::verify::read(world, path)?;
        let record = match answers::diagram(&question) {
            Some((bar, true)) => record.within(bar).ok(),
            _ => Some(record),
        };
        let Some(record) = record.filter(|record| record.question == question) else {
            let (path, job) = (path.display(), &label.description);
            return Err(Error::Input(format!("{path} no longer holds the question of `{job}`")));
        };
        super::verify::recompute(&runner, &record, &recipe, &presentation)
    }
}
