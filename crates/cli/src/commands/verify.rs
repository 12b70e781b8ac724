//! `chomp verify`.

use std::path::{Path, PathBuf};

use chomp::{Question, Record, SecondRun, Verdict, Workers};
use clap::Args;
use serde_json::json;

use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result, note};
use crate::input::diagram;
use crate::job::{Job, JobOptions, Presentation};
use crate::{facts, result_file};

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
#[command(mut_arg("format", offer(&[facts::FORMATS])))]
pub struct Verify {
    /// A file written by --record; - is standard input
    file: PathBuf,

    /// Run the job again, with other moduli and another route, cut or method
    #[arg(long)]
    recompute: bool,

    /// Of a table, recompute only the bars inside this one
    #[arg(long, value_name = "BAR", requires = "recompute")]
    within: Option<String>,

    #[command(flatten)]
    options: JobOptions,
}

impl Verify {
    pub fn run(self, workers: Workers<'_>) -> Result<()> {
        if !self.recompute {
            self.options.run.refuse_all("verify without --recompute")?;
            self.options.refuse_record("verify without --recompute")?;
        }
        let JobOptions { presentation, run: options } = self.options;
        let presentation = Presentation { verifies: Some(self.file.clone()), ..presentation };
        presentation.answer.format().among(facts::FORMATS)?;
        workers.broadcast(|| presentation.check_paths(Some(&self.file)))?;
        let record = read(workers, &self.file)?;
        if !self.recompute {
            let job = record.answered().question().describe();
            let consistent = || conclude(&presentation.answer, &job, None);
            return if workers.is_first() { consistent() } else { Ok(()) };
        }
        let mut run = record.second_run();
        if let Some(bar) = &self.within {
            let no_part = |error| Error::from(error).at("--within needs a bar of a table");
            run = run.within(&diagram(bar.parse()?, "--within")?).map_err(no_part)?;
        }
        let (checkpoint, runner) = (options.checkpoint()?, options.runner(workers)?);
        recompute(
            Job { workers, machine: &options.machine, runner, checkpoint, presentation },
            &run,
        )
    }
}

/// Reads a result file that agrees with itself, for every worker.
pub fn read(workers: Workers<'_>, path: &Path) -> Result<Record> {
    result_file::parse(&workers.broadcast(|| result_file::text(path))?, path)
}

pub fn recompute(job: Job<'_>, run: &SecondRun) -> Result<()> {
    let (presentation, words) = (job.presentation.clone(), run.question().describe());
    let found = job.compute(&format!("recompute {words}"), |_| None, |it| it.recompute(run))?;
    let Some((verdict, meter)) = found else { return Ok(()) };
    drop(meter);
    if verdict.is_same_sweep() {
        let how = match verdict.is_repeat() {
            true => "only repeated the first, in all or in part",
            false => "differed from the first only in its moduli",
        };
        note(format_args!(
            "warning: the second run {how}: the job has no other way, or --method, --route or \
             --cut ruled the others out"
        ));
    }
    let recorded = presentation.write_record(verdict.second());
    verdict.agreement().map_err(|error| Error::from(error).at(&words))?;
    recorded.and(conclude(&presentation.answer, &words, Some(&verdict)))
}

fn conclude(output: &OutputOptions, job: &str, second: Option<&Verdict>) -> Result<()> {
    let verdict = if second.is_some() { "recomputed" } else { "consistent" };
    let facts = [
        ("job", json!(job), None),
        ("verdict", json!(verdict), Some(verdict.into())),
        ("repeated", json!(second.is_some_and(Verdict::is_repeat)), None),
        ("same_sweep", json!(second.is_some_and(Verdict::is_same_sweep)), None),
    ];
    facts::write(output, "verify", &facts)
}
