//! Why a run gives no answer.

use chomp_engine::Shortage;
use serde::{Deserialize, Serialize};

/// A failure that all workers return together, whichever of them met it, so the first alone should
/// print it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    /// Bad input, turned down before any work.
    #[error("{0}")]
    Refused(String),
    /// The job does not fit the memory, and is turned down before any work.
    #[error("{message}")]
    Memory {
        /// The bytes that one worker needs.
        needed: f64,
        /// The bytes that it may use.
        allowed: f64,
        /// Both, and what would help.
        message: String,
    },
    /// The run failed, or a check did not hold.
    #[error("{0}")]
    Failed(String),
    /// The system refused memory or a thread during the work. A checkpoint is whole.
    #[error("{0}")]
    Exhausted(String),
}

impl From<Shortage> for Error {
    fn from(shortage: Shortage) -> Error {
        Error::Exhausted(shortage.to_string())
    }
}

impl Error {
    /// The same cause as a refusal, for what goes wrong before any work.
    pub(crate) fn before_work(self) -> Error {
        match self {
            Error::Failed(cause) => Error::Refused(cause),
            other => other,
        }
    }
}
