//! The iterator over an answer that comes item by item. It is in Rust for the same reason as
//! `call.rs`: Ctrl-C cannot come between taking its lock and guarding it.

use std::sync::{Mutex, MutexGuard};
use std::vec;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::job::{Job, Message};
use crate::value::Value;

#[pyclass(frozen, module = "chomp._native")]
pub struct Listing(Mutex<Reading>);

#[derive(Default)]
struct Reading {
    /// `None` once it has sent its last batch.
    job: Option<Job>,
    /// What is left of the last batch.
    items: vec::IntoIter<Value>,
    /// A Python function that each item goes through.
    convert: Option<Py<PyAny>>,
    /// An exception came in place of an item.
    is_broken: bool,
}

impl Listing {
    pub fn of(job: Job) -> Listing {
        Listing(Mutex::new(Reading { job: Some(job), ..Reading::default() }))
    }

    fn reading(&self) -> PyResult<MutexGuard<'_, Reading>> {
        self.0
            .try_lock()
            .map_err(|_| PyValueError::new_err("another thread is reading this listing"))
    }
}

#[pymethods]
impl Listing {
    fn convert_by(&self, function: Py<PyAny>) -> PyResult<()> {
        self.reading().map(|mut reading| reading.convert = Some(function))
    }

    fn __iter__(listing: PyRef<'_, Self>) -> PyRef<'_, Self> {
        listing
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let mut reading = self.reading()?;
        if reading.is_broken {
            let message = "this listing was interrupted and may lack items: ask again";
            return Err(PyRuntimeError::new_err(message));
        }
        let item = reading.next(py);
        item.inspect_err(|_| *reading = Reading { is_broken: true, ..Reading::default() })
    }
}

impl Reading {
    fn next(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        while let Some(job) = &mut self.job {
            // A loop in C, such as that of `list`, would never look for signals itself.
            py.check_signals()?;
            if let Some(item) = self.items.next() {
                return match &self.convert {
                    Some(convert) => convert.call1(py, (item,)).map(Some),
                    None => item.into_py_any(py).map(Some),
                };
            }
            match job.poll(py)? {
                Some(Message::Items(items)) => self.items = items.into_iter(),
                Some(Message::End(_)) => self.job = None,
                _ => {}
            }
        }
        Ok(None)
    }
}
