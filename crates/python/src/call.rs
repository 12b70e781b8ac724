//! A long call: it starts a job, and waits for the answer or the start of a listing.
//!
//! Ctrl-C can arrive between any two steps of Python code, such as starting a job and entering the
//! `try` that would stop it. In Rust it arrives only where the code calls Python.

use chomp::Runner;
use pyo3::prelude::*;

use crate::error::Result;
use crate::job::{Job, Message, Outbox};
use crate::listing::Listing;
use crate::settings::Settings;
use crate::value::Value;

/// Any exception stops the work before it leaves this function.
pub fn run(
    settings: &Bound<'_, Settings>,
    work: impl FnOnce(Runner<'_>, &Outbox) -> Result<Value> + Send + 'static,
) -> PyResult<Value> {
    let (py, settings) = (settings.py(), settings.get());
    let mut job = Job::start(settings.options.clone(), work)?;
    match wait(py, &mut job, settings) {
        Ok(answer) => Ok(answer.unwrap_or_else(|| Value::object(Listing::of(job)))),
        Err(error) => job.stop(py).and(Err(error)),
    }
}

/// `None` if a listing begins.
fn wait(py: Python<'_>, job: &mut Job, settings: &Settings) -> PyResult<Option<Value>> {
    loop {
        match job.poll(py)? {
            Some(Message::End(answer)) => return Ok(Some(answer)),
            Some(Message::Listing) => return Ok(None),
            Some(Message::Progress(at)) => drop(settings.on_progress.call1(py, (at,))?),
            Some(Message::Warning(text)) => drop(settings.on_warning.call1(py, (text,))?),
            Some(Message::Items(_)) | None => py.check_signals()?,
        }
    }
}
