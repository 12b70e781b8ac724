//! The library's errors as Python's exceptions.

use chomp::{ErrorKind, Setting};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, import_exception};

import_exception!(chomp._errors, TooLargeError);

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// An error that can be made without the interpreter.
pub enum Failure {
    Library(chomp::Error),
    Invalid(String),
}

pub fn invalid<T>(message: impl ToString) -> Result<T> {
    Err(Failure::Invalid(message.to_string()))
}

impl<E: Into<chomp::Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::Library(error.into())
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        let error = match failure {
            Failure::Invalid(message) => return PyValueError::new_err(message),
            Failure::Library(error) => error,
        };
        let message = match (error.kind(), error.setting()) {
            (ErrorKind::Invalid, Some(Setting::Modulus)) => format!("mod: {error}"),
            (ErrorKind::Invalid, Some(Setting::Checkpoint)) => format!("checkpoint: {error}"),
            (ErrorKind::Memory { .. }, _) => format!(
                "{error}. What this process holds, and what its other calls have reserved, counts \
                 against the limit"
            ),
            _ => error.to_string(),
        };
        match error.kind() {
            ErrorKind::Invalid => PyValueError::new_err(message),
            ErrorKind::TooLarge { .. } => TooLargeError::new_err(message),
            ErrorKind::Memory { .. } | ErrorKind::Exhausted => PyMemoryError::new_err(message),
            ErrorKind::Write | ErrorKind::Closed => PyOSError::new_err(message),
            _ => PyRuntimeError::new_err(message),
        }
    }
}
