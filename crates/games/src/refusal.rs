//! Why a question is turned down.

use chomp_engine::Bytes;

/// Why a question is turned down before any work.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// The question, its tuning or a stored recipe makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// It is past a stated limit of size.
    #[error("{0}")]
    PastLimit(String),
    /// It needs more bytes than one worker is allowed.
    #[error("it needs {} of memory on one worker, and {} is allowed", Bytes(*needed), Bytes(*allowed))]
    Memory { needed: f64, allowed: f64 },
    /// No cluster holds it. Both figures are lower bounds.
    #[error(
        "it has at least 10^{log10_positions:.0} positions and needs 10^{log10_bytes:.0} bytes"
    )]
    TooLarge { log10_positions: f64, log10_bytes: f64 },
}
