//! Why a run gives no answer.

use serde::{Deserialize, Serialize};

/// A failure that all workers return together, whichever of them met it, so the first alone should
/// print it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    /// Bad input or too large a job, turned down before any work.
    #[error("{0}")]
    Refused(String),
    /// The run failed, or a check did not hold.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    /// The same cause as a refusal, for what goes wrong before any work.
    pub(crate) fn before_work(self) -> Error {
        Error::Refused(self.to_string())
    }
}
