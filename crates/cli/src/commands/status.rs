//! `chomp status`.

use std::path::PathBuf;

use chomp::Saved;
use chomp_batch::{Bytes, Seconds};
use clap::Args;
use serde_json::json;

use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Result, note};
use crate::facts::{self, Fact, line};

/// Say how far a checkpointed job is, even while it runs
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, json.

Examples:
  chomp status run
  chomp status run --format json")]
#[command(mut_arg("format", offer(&[facts::FORMATS])))]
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
        let saved = Saved::open(&self.dir)?;
        let status = saved.status()?;
        status.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
        facts::write(&self.output, "status", &facts(saved.description(), &status))
    }
}

fn facts(job: &str, status: &chomp::Status) -> Vec<Fact> {
    let chomp::Status { method, complete, done, finished, planned, runs, running, .. } = status;
    let (state, detail) = match (complete, running.is_empty()) {
        (true, _) => ("finished", "`chomp resume` prints the answer".into()),
        (_, true) => ("stopped", "`chomp resume` goes on".into()),
        _ => ("running", running.join(", ")),
    };
    let (used, left) = (status.used.as_secs_f64(), status.left.map(|left| left.as_secs_f64()));
    let left_text = left.map_or("unknown".into(), |left| Seconds(left).to_string());
    let saved = status.last_save.map(|when| humantime::format_rfc3339_seconds(when).to_string());
    let age = status.last_save.and_then(|when| when.elapsed().ok());
    let age = age.map(|age| format!(", {} ago", Seconds(age.as_secs_f64()))).unwrap_or_default();
    let percent = (1000.0 * done).floor() / 10.0;
    let last_save = format!("{}{age}", saved.as_deref().unwrap_or("none"));
    vec![
        ("job", json!(job), line("job", job)),
        ("method", json!(method), None),
        ("state", json!(state), line("state", format!("{state}; {detail}"))),
        ("done", json!(done), line("done", format!("{percent:.1}%"))),
        ("passes_finished", json!(finished), line("passes", format!("{finished} of {planned}"))),
        ("passes", json!(planned), None),
        ("seconds_used", json!(used), line("time used", Seconds(used))),
        ("seconds_left", json!(left), line("time left", left_text).filter(|_| !complete)),
        ("runs", json!(runs), line("runs", runs)),
        ("running", json!(running), None),
        ("last_save", json!(saved), line("last save", last_save)),
        ("disk_bytes", json!(status.bytes), line("disk", Bytes(status.bytes as f64))),
        ("warnings", json!(status.warnings), None),
    ]
}
