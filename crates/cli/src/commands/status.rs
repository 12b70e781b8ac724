//! `chomp status`.

use std::path::PathBuf;

use chomp_batch::{Bytes, Seconds};
use clap::Args;
use serde_json::{Value, json};

use crate::error::{Result, note};
use crate::output::{Format, OutputOptions};
use crate::report::{Fact, write_facts};

/// Say how far a checkpointed job is, even while it runs
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, json.

Examples:
  chomp status run
  chomp status run --format json")]
pub struct Status {
    /// The checkpoint directory
    dir: PathBuf,

    #[command(flatten)]
    output: OutputOptions,
}

impl Status {
    pub fn run(self) -> Result<()> {
        let mut out = self.output.open(&[Format::Text, Format::Json])?;
        let status = chomp_batch::status(&self.dir)?;
        status.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
        write_facts(&mut out, "status", facts(&status))?;
        out.finish()
    }
}

fn facts(status: &chomp_batch::Status) -> Vec<Fact> {
    let chomp_batch::Status { label, complete, done, finished, planned, runs, running, .. } =
        status;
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
    let stored = |text: &str| serde_json::from_str::<Value>(text).unwrap_or_default();
    let percent = (1000.0 * done).floor() / 10.0;
    vec![
        ("job", json!(label.description), Some(format!("job: {}", label.description))),
        ("method", stored(&label.recipe)["method"].take(), None),
        ("state", json!(state), Some(format!("state: {state}; {detail}"))),
        ("done", json!(done), Some(format!("done: {percent:.1}%"))),
        ("passes_finished", json!(finished), Some(format!("passes: {finished} of {planned}"))),
        ("passes", json!(planned), None),
        ("seconds_used", json!(used), Some(format!("time used: {}", Seconds(used)))),
        ("seconds_left", json!(left), (!complete).then(|| format!("time left: {left_text}"))),
        ("runs", json!(runs), Some(format!("runs: {runs}"))),
        ("running", json!(running), None),
        (
            "last_save",
            json!(saved),
            Some(format!("last save: {}{age}", saved.as_deref().unwrap_or("none"))),
        ),
        ("disk_bytes", json!(status.bytes), Some(format!("disk: {}", Bytes(status.bytes as f64)))),
        ("warnings", json!(status.warnings), None),
    ]
}
