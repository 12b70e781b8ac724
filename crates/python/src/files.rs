//! Checkpoints and result files.

use std::path::PathBuf;

use chomp::{Record, Saved, SecondRun, Shape};
use pyo3::prelude::*;

use crate::error::{Result, invalid};
use crate::question::{Question, deliver};
use crate::settings::{Cluster, Settings};
use crate::subject::Subject;
use crate::value::Value;
use crate::{answers, call};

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
    Ok(Question { question: saved.question()?, saved: Some(saved) })
}

#[pyfunction]
pub fn status(py: Python<'_>, directory: PathBuf) -> Result<Value> {
    py.detach(|| Ok(answers::status(&Saved::open(directory)?.status()?)))
}

#[pyfunction]
pub fn merge(py: Python<'_>, directories: Vec<PathBuf>, target: PathBuf) -> Result<Value> {
    py.detach(|| Ok(answers::serialised(&Saved::merge(&directories, target)?)))
}

#[pyfunction]
pub fn show(file: Vec<u8>, settings: &Bound<'_, Settings>) -> PyResult<Value> {
    call::run(settings, move |_, outbox| deliver(record(&file)?, Record::answered, outbox))
}

/// The check of a result file. Like a question, it has an answer and a plan.
#[pyclass(frozen, module = "chomp._native")]
#[derive(Clone)]
pub struct Verify {
    file: Vec<u8>,
    computes: bool,
    within: Option<Shape>,
    primes: Option<usize>,
}

impl Verify {
    fn second_run(&self, record: &Record) -> Result<SecondRun> {
        let run = self.within.iter().try_fold(record.second_run(), SecondRun::within)?;
        Ok(self.primes.into_iter().try_fold(run, SecondRun::primes)?)
    }
}

#[pymethods]
impl Verify {
    #[new]
    fn new(
        file: Vec<u8>,
        computes: bool,
        within: Option<&Subject>,
        primes: Option<usize>,
    ) -> Result<Verify> {
        Ok(Verify { file, computes, within: within.map(Subject::shape).transpose()?, primes })
    }

    fn answer(&self, settings: &Bound<'_, Settings>) -> PyResult<Value> {
        let (check, output) = (self.clone(), settings.get().options.record.clone());
        call::run(settings, move |runner, outbox| {
            let record = record(&check.file)?;
            if !check.computes {
                return Ok(answers::verdict(&record.verification(), false));
            }
            let verdict = runner.recompute(&check.second_run(&record)?)?;
            if let Some(output) = &output {
                outbox.write_record(output, verdict.second().record()?);
            }
            Ok(answers::verdict(&verdict.verification()?, true))
        })
    }

    fn plan(&self, settings: &Bound<'_, Settings>, cluster: Cluster) -> PyResult<Value> {
        let check = self.clone();
        call::run(settings, move |runner, _| {
            if !check.computes {
                return invalid("verify runs no job without recompute=True or primes");
            }
            let run = check.second_run(&record(&check.file)?)?;
            Ok(answers::plan(&cluster.imagine(runner)?.plan_recompute(&run)?))
        })
    }
}
