//! `chomp merge`.

use std::path::PathBuf;

use chomp::Saved;
use clap::Args;

use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result, note};
use crate::facts::{self, Facts};

/// Gather the finished passes of one question from several checkpoint directories
#[derive(Debug, Args)]
#[command(
    after_help = "The directories are only read. If two disagree on a pass, both versions are kept, the pass is
left to be run again, and the status is 1. Formats: text, json.

Example:
  chomp merge laptop-run cluster-run --checkpoint all && chomp resume all"
)]
#[command(mut_args(offer(&[facts::FORMATS])))]
pub struct Merge {
    /// The checkpoint directories to read
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,

    /// The directory that gathers the passes; it may be new, or hold the same question
    #[arg(long, value_name = "TO")]
    checkpoint: PathBuf,

    #[command(flatten)]
    output: OutputOptions,
}

impl Merge {
    pub fn run(self) -> Result<()> {
        self.output.format().among(facts::FORMATS)?;
        self.output.open()?;
        let merged = Saved::merge(&self.dirs, &self.checkpoint)?;
        merged.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
        let mut facts = Facts::of(&merged);
        facts.line("job", &merged.job);
        facts.line("added", merged.added);
        facts.line("passes", format!("{} of {}", merged.finished, merged.planned));
        facts.write(&self.output, "merge")?;
        if merged.disputes.is_empty() {
            return Ok(());
        }
        let disputes = merged.disputes.join("\n");
        Err(Error::Failed(format!("{disputes}\n`chomp resume` runs each such pass again")))
    }
}
