//! `chomp status`.

use std::path::PathBuf;
use std::time::Duration;

use chomp::Saved;
use chomp_batch::{Bytes, Seconds};
use clap::Args;

use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Result, note};
use crate::facts::{self, Facts};

/// Say how far a checkpointed job is, even while it runs
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, json.

Examples:
  chomp status run
  chomp status run --format json")]
#[command(mut_args(offer(&[facts::FORMATS])))]
pub struct Status {
    /// The checkpoint directory
    dir: PathBuf,

    #[command(flatten)]
    output: OutputOptions,
}

impl Status {
    pub fn run(self) -> Result<()> {
        self.output.format().among(facts::FORMATS)?;
        self.output.open()?;
        let status = Saved::open(&self.dir)?.status()?;
        status.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
        facts(&status).write(&self.output, "status")
    }
}

fn facts(status: &chomp::Status) -> Facts {
    let mut facts = Facts::of(status);
    let state = match (status.complete, status.running.is_empty()) {
        (true, _) => "finished; `chomp resume` prints the answer".into(),
        (_, true) => "stopped; `chomp resume` goes on".into(),
        _ => format!("running; {}", status.running.join(", ")),
    };
    let time = |time: Duration| Seconds(time.as_secs_f64()).to_string();
    facts.line("job", &status.job);
    facts.line("state", state);
    facts.line("done", format!("{:.1}%", (1000.0 * status.done).floor() / 10.0));
    facts.line("passes", format!("{} of {}", status.finished, status.planned));
    facts.line("time used", time(status.used));
    if !status.complete {
        facts.line("time left", status.left.map_or("unknown".into(), time));
    }
    facts.line("runs", status.runs);
    let last_save = status.last_save.map_or("none".into(), |when| {
        let age = when.elapsed().map(|age| format!(", {} ago", time(age)));
        format!("{}{}", humantime::format_rfc3339_seconds(when), age.unwrap_or_default())
    });
    facts.line("last save", last_save);
    facts.line("disk", Bytes(status.bytes as f64));
    facts
}
