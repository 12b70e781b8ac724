//! `chomp verify`.

use std::io::Write;
use std::path::{Path, PathBuf};

use chomp_batch::World;
use chomp_games::{Recipe, Tuning};
use clap::Args;

use crate::answers::describe;
use crate::error::{Error, Result, note};
use crate::input::{Board, read_text};
use crate::job::{self, JobOptions, Presentation, Runner};
use crate::output::Format;
use crate::record::Record;
use crate::report::Report;

pub const FORMATS: &[Format] = &[Format::Text, Format::Json];

/// Check a result file, and on request compute it again in another way
#[derive(Debug, Args)]
#[command(
    after_help = "Prints `consistent` or `recomputed`, or else fails with status 1. Formats: text, json.
The options of a job apply to --recompute.

Examples:
  chomp verify 16x16.json
  chomp verify 16x16.json --recompute --checkpoint again --record 16x16-again.json
  chomp verify table-19x19.json --recompute --within 12x12"
)]
pub struct Verify {
    /// A file written by --record; - is standard input
    file: PathBuf,

    /// Run the job again, with other moduli and another cut or method
    #[arg(long)]
    recompute: bool,

    /// Of a table, recompute only the bars inside this one
    #[arg(long, value_name = "BAR", requires = "recompute")]
    within: Option<String>,

    #[command(flatten)]
    options: JobOptions,
}

impl Verify {
    pub fn run(self, world: &World) -> Result<()> {
        if !self.recompute {
            self.options.run.refuse_all("verify without --recompute")?;
            self.options.refuse_record("verify without --recompute")?;
        }
        let JobOptions { presentation, run: options } = self.options;
        let presentation = Presentation { verifies: Some(self.file.clone()), ..presentation };
        presentation.format().among(FORMATS)?;
        world.broadcast(|| presentation.check_paths(Some(&self.file)))?;
        let mut record = read(world, &self.file)?;
        if let Some(bar) = &self.within {
            record = record.within(&bar.parse::<Board>()?.diagram("--within")?)?;
        }
        if !self.recompute {
            return if world.is_first() {
                conclude(&record, "consistent", false, &presentation)
            } else {
                Ok(())
            };
        }
        let checkpoint = options.checkpoint()?;
        job::check_part(&record.question, checkpoint.as_ref())?;
        let runner = Runner::new(world, &options.machine, checkpoint)?;
        let tuning =
            Tuning { unlike: Some(record.recipe.clone()), ..options.tuning(&runner.resources) };
        recompute(&runner, &record, &runner.choose(&record.question, &tuning)?, &presentation)
    }
}

/// Reads a result file that agrees with itself, for every worker.
pub fn read(world: &World, path: &Path) -> Result<Record> {
    let text = world.broadcast(|| read_text(path))?;
    Ok(Record::open(&text, path)?.0)
}

pub fn recompute(
    runner: &Runner,
    record: &Record,
    recipe: &Recipe,
    presentation: &Presentation,
) -> Result<()> {
    let verified_checksum = Some(record.fingerprint());
    if let Some((question, recipe, stored)) = runner.stored_second_run()
        && question == record.question
        && recipe == record.recipe
        && stored.verified_checksum != verified_checksum
    {
        return Err(Error::input(
            "the checkpoint holds the run that made this file, or one just like it, and so \
             checks nothing; choose another directory",
        ));
    }
    let presentation = &Presentation { verified_checksum, ..presentation.clone() };
    let Some((answer, effort)) = runner.compute(&record.question, recipe, presentation)? else {
        return Ok(());
    };
    let repeated = effort.recipe == record.recipe;
    if repeated {
        note(
            "warning: the second run only repeated the first: the job has no other way, or \
             --method or --cut ruled the others out",
        );
    }
    let recorded = presentation.write_record(|| Record::new(&record.question, &answer, effort));
    let compared = record.compare(&answer, "the second run gives");
    compared.map_err(|error| error.at(describe(&record.question)))?;
    recorded.and(conclude(record, "recomputed", repeated, presentation))
}

fn conclude(
    record: &Record,
    verdict: &str,
    repeated: bool,
    presentation: &Presentation,
) -> Result<()> {
    presentation.deliver(|out| match out.format {
        Format::Text => Ok(writeln!(out, "{verdict}")?),
        _ => Report::new("verify", &["job", "verdict", "repeated"]).write_one(
            out,
            vec![describe(&record.question).into(), verdict.into(), repeated.into()],
        ),
    })
}
