//! Checkpoints and result files.

use std::path::PathBuf;

use chomp::{Record, Saved};
use pyo3::prelude::*;

use crate::call;
use crate::error::{Result, invalid};
use crate::question::{Question, deliver};
use crate::settings::Settings;
use crate::subject::Subject;
use crate::value::{Value, fields};

fn record(file: &[u8]) -> Result<Record> {
    Ok(Record::parse(&encoding_rs::UTF_8.decode(file).0)?)
}

/// The question of a checkpoint.
#[pyfunction]
pub fn resume(directory: PathBuf) -> Result<Question> {
    let saved = Saved::open(directory)?;
    if saved.is_second_run() {
        return invalid("this is a second run: give the checkpoint to verify, with its file");
    }
    Ok(Question(saved.question()?))
}

#[pyfunction]
pub fn status(py: Python<'_>, directory: PathBuf) -> Result<Value> {
    py.detach(|| {
        let saved = Saved::open(directory)?;
        let status = saved.status()?;
        Ok(fields!(
            job: saved.description(),
            complete: status.complete,
            done: status.done,
            finished_passes: status.finished,
            planned_passes: status.planned,
            seconds: status.used,
            seconds_left: status.left,
            running: status.running,
            bytes: status.bytes,
            warnings: status.warnings,
        ))
    })
}

#[pyfunction]
pub fn show(file: Vec<u8>, settings: &Bound<'_, Settings>) -> PyResult<Value> {
    call::run(settings, move |_, outbox| deliver(record(&file)?, Record::answered, outbox))
}

#[pyfunction]
pub fn verify(
    file: Vec<u8>,
    recompute: bool,
    within: Option<&Subject>,
    settings: &Bound<'_, Settings>,
) -> PyResult<Value> {
    let (within, output) =
        (within.map(Subject::shape).transpose()?, settings.get().options.record.clone());
    call::run(settings, move |runner, outbox| {
        let record = record(&file)?;
        let job = record.answered().question();
        let job = chomp::Question::describe(job);
        if !recompute {
            return Ok(fields!(job: job, recomputed: false, same_method: Value::None));
        }
        let run = within.iter().try_fold(record.second_run(), |run, bar| run.within(bar))?;
        let verdict = runner.recompute(&run)?;
        if let Some(output) = &output {
            outbox.write_record(output, verdict.second().record()?);
        }
        verdict.agreement()?;
        Ok(fields!(job: job, recomputed: true, same_method: verdict.is_same_sweep()))
    })
}
