//! `chomp verify`.

use std::path::{Path, PathBuf};

use chomp::{Question, Record, SecondRun, Verification, Workers};
use clap::{ArgGroup, Args};

use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result, note, refuse};
use crate::facts::{self, Facts};
use crate::input::diagram;
use crate::job::{Job, JobOptions, Presentation};
use crate::result_file;

/// Check a result file, and on request compute it again in another way
#[derive(Debug, Args)]
#[command(
    after_help = "Prints `consistent` or `recomputed`, or else fails with status 1. Formats: text, json.
The options of a job apply to --recompute and --primes.

Examples:
  chomp verify 16x16.json
  chomp verify 16x16.json --primes 2
  chomp verify 16x16.json --recompute --checkpoint again --record 16x16-again.json
  chomp verify table-19x19.json --recompute --within 12x12"
)]
#[command(mut_args(offer(&[facts::FORMATS])))]
#[command(group = ArgGroup::new("second_run").multiple(true))]
pub struct Verify {
    /// A file written by --record; - is standard input
    file: PathBuf,

    /// Run the job again, with other moduli and another route, cut or method
    #[arg(long, group = "second_run")]
    recompute: bool,

    /// Test an exact count modulo K fresh primes, by another route, at the cost of K passes
    #[arg(long, value_name = "K", group = "second_run")]
    primes: Option<usize>,

    /// Of a table, recompute only the bars inside this one
    #[arg(long, value_name = "BAR", requires = "second_run")]
    within: Option<String>,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Verify {
    pub fn run(self, workers: Workers<'_>) -> Result<()> {
        let JobOptions { presentation, run: options } = self.options.clone();
        let computes = self.recompute || self.primes.is_some();
        if !computes {
            options.refuse_all("verify without --recompute or --primes")?;
            self.options.refuse_record("verify without --recompute")?;
        }
        let presentation = Presentation { verifies: Some(self.file.clone()), ..presentation };
        presentation.answer.format().among(facts::FORMATS)?;
        workers.broadcast(|| presentation.check_paths(Some(&self.file)))?;
        if !computes {
            let verification = read(workers, &self.file)?.verification();
            let consistent = || conclude(&presentation.answer, &verification);
            return if workers.is_first() { consistent() } else { Ok(()) };
        }
        let run = self.second_run(workers)?;
        let (checkpoint, runner) = (options.checkpoint()?, options.runner(workers)?);
        recompute(
            Job { workers, machine: &options.machine, runner, checkpoint, presentation },
            &run,
        )
    }

    /// The work that the command line asks for. All workers call it together.
    pub fn second_run(&self, workers: Workers<'_>) -> Result<SecondRun> {
        if !self.recompute && self.primes.is_none() {
            return Err(Error::input("verify runs no job without --recompute or --primes"));
        }
        let mut run = read(workers, &self.file)?.second_run();
        if let Some(bar) = &self.within {
            let no_part = |error| Error::from(error).at("--within needs a bar of a table");
            run = run.within(&diagram(bar.parse()?, "--within")?).map_err(no_part)?;
        }
        let Some(primes) = self.primes else { return Ok(run) };
        run.primes(primes).map_err(|error| Error::from(error).at("--primes"))
    }
}

/// Reads a result file that agrees with itself, for every worker.
pub fn read(workers: Workers<'_>, path: &Path) -> Result<Record> {
    result_file::parse(&workers.broadcast(|| result_file::text(path))?, path)
}

pub fn recompute(job: Job<'_>, run: &SecondRun) -> Result<()> {
    let (presentation, words) = (job.presentation.clone(), run.question().describe());
    let record = presentation.record.as_ref().filter(|_| run.is_by_primes());
    refuse(record.map(|_| "--record"), "--primes, which computes no whole answer")?;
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
    let verification = verdict.verification().map_err(|error| Error::from(error).at(&words))?;
    recorded.and(conclude(&presentation.answer, &verification))
}

fn conclude(output: &OutputOptions, verification: &Verification) -> Result<()> {
    let mut facts = Facts::of(verification);
    facts.lines.push(verification.verdict.into());
    if let Some(log10) = verification.log10_chance {
        let primes = Vec::from_iter(verification.primes.iter().map(u64::to_string)).join(", ");
        let (digit, power) = (10f64.powf((-log10).fract()).floor(), (-log10).floor());
        facts.lines.push(format!(
            "It agrees modulo {primes}. A count that is wrong by accident does so with a chance of \
             about 1 in {digit}e{power}."
        ));
    }
    facts.write(output, "verify")
}
