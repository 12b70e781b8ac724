//! Why there is no answer.

use std::fmt::Display;
use std::io;

#[doc(inline)]
pub use chomp_engine::Stop;
use chomp_engine::{Bytes, Shortage};
use chomp_games::Refusal;
use chomp_lattice::NotationError;
use chomp_lattice::poset::PosetError;
use serde::{Deserialize, Serialize};

/// What the library's functions return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer. It displays as a sentence that names the cause.
///
/// ```
/// use chomp::{Count, ErrorKind, Runner, Setting, Shape};
///
/// let error = Runner::new().memory(1 << 20).run(&Count::new(Shape::bar(18, 18))).unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::Memory { .. }));
/// assert_eq!(error.setting(), Some(Setting::Memory));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    setting: Option<Setting>,
    item: Option<usize>,
}

/// The kinds of trouble that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input makes no sense. No work was done.
    Invalid,
    /// The question is past a stated limit, or no cluster holds it. No work was done.
    #[non_exhaustive]
    TooLarge {
        /// A lower bound on log₁₀ of its positions, if one is known.
        log10_positions: Option<f64>,
        /// A lower bound on log₁₀ of the bytes that it needs, if one is known.
        log10_bytes: Option<f64>,
    },
    /// The question needs more memory than is allowed. No work was done.
    #[non_exhaustive]
    Memory {
        /// The bytes that one worker needs.
        needed: f64,
        /// The bytes that it may use.
        allowed: f64,
    },
    /// The system refused memory or a thread during the work. A checkpoint stays whole.
    Exhausted,
    /// The work failed, or a check did not hold.
    Failed,
    /// The run ended before its answer. With a checkpoint, the same question goes on from there.
    Stopped(Stop),
    /// The answer could not be written.
    Write,
    /// Whoever read the answer has closed the pipe.
    Closed,
}

/// A choice of the caller's. A front end knows what its users call each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Setting {
    /// The memory of a worker.
    Memory,
    /// The vector instructions.
    Kernel,
    /// The checkpoint directory.
    Checkpoint,
    /// The share of the passes.
    Part,
    /// The modulus of a count.
    Modulus,
    /// Whether [every bar](crate::EveryBar) is asked about.
    EveryBar,
    /// The [`Format`](crate::Format).
    Format,
    /// The sequence of a [`Selection`](crate::Selection).
    Sequence,
    /// Its offset.
    Offset,
    /// Its column.
    Column,
}

impl Error {
    /// What kind of trouble it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The setting to look at, if one is to blame or would help.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }

    /// Which question of a [`List`](crate::List) it concerns, from 0.
    pub fn item(&self) -> Option<usize> {
        self.item
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Error {
        let setting = matches!(kind, ErrorKind::Memory { .. }).then_some(Setting::Memory);
        Error { kind, message: message.to_string(), setting, item: None }
    }

    pub(crate) fn invalid(message: impl Display) -> Error {
        Error::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn failed(message: impl Display) -> Error {
        Error::new(ErrorKind::Failed, message)
    }

    pub(crate) fn past_limit(message: impl Display) -> Error {
        Error::new(ErrorKind::TooLarge { log10_positions: None, log10_bytes: None }, message)
    }

    pub(crate) fn stopped(why: Stop) -> Error {
        Error::new(ErrorKind::Stopped(why), why)
    }

    /// Refuses work that needs more bytes than are allowed.
    pub(crate) fn unless_it_fits(needed: f64, allowed: f64) -> Result<()> {
        if needed <= allowed {
            return Ok(());
        }
        let message =
            format!("it needs {} of memory, and {} is allowed", Bytes(needed), Bytes(allowed));
        Err(Error::new(ErrorKind::Memory { needed, allowed }, message))
    }

    pub(crate) fn with_setting(self, setting: Setting) -> Error {
        Error { setting: Some(setting), ..self }
    }

    pub(crate) fn of_item(self, item: usize) -> Error {
        Error { item: Some(item), ..self }
    }
}

/// For writing an answer.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        let is_closed = error.kind() == io::ErrorKind::BrokenPipe;
        let kind = if is_closed { ErrorKind::Closed } else { ErrorKind::Write };
        Error::new(kind, format!("cannot write the answer: {error}"))
    }
}

impl From<PosetError> for Error {
    fn from(error: PosetError) -> Error {
        match error {
            PosetError::TooManyElements | PosetError::TooManyRelations => Error::past_limit(error),
            _ => Error::invalid(error),
        }
    }
}

impl From<NotationError> for Error {
    fn from(error: NotationError) -> Error {
        match error {
            NotationError::TooLarge { log10_positions, .. } => {
                let log10_positions = Some(log10_positions);
                Error::new(ErrorKind::TooLarge { log10_positions, log10_bytes: None }, error)
            }
            _ => Error::invalid(error),
        }
    }
}

// The conversions from the crates beneath are functions, which keeps their types out of the
// public surface.

pub(crate) fn refused(refusal: Refusal) -> Error {
    match refusal {
        Refusal::Invalid(message) => Error::invalid(message),
        Refusal::PastLimit(message) => Error::past_limit(message),
        Refusal::Memory { needed, allowed } => {
            Error::new(ErrorKind::Memory { needed, allowed }, refusal)
        }
        Refusal::TooLarge { log10_positions, log10_bytes } => Error::new(
            ErrorKind::TooLarge {
                log10_positions: Some(log10_positions),
                log10_bytes: Some(log10_bytes),
            },
            format!(
                "this job is too large for the memory of any cluster: {refusal}. Choose a smaller \
                 one"
            ),
        ),
    }
}

pub(crate) fn exhausted(shortage: Shortage) -> Error {
    Error::new(ErrorKind::Exhausted, shortage)
}
