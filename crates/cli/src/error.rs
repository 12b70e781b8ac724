//! What goes wrong, and the exit status that each kind of trouble gets.

use std::fmt::Display;
use std::io::{self, Write};

use chomp_games::Refusal;
use chomp_lattice::NotationError;
use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    /// Bad input, refused before any work.
    #[error("{0}")]
    Input(String),
    /// A job past a limit, or that no machine holds. It is refused like bad input, but `plan`
    /// answers for it.
    #[error("{message}")]
    TooLarge { message: String, log10_positions: Option<f64>, log10_bytes: Option<f64> },
    /// The work failed, or a check did not hold.
    #[error("{0}")]
    Failed(String),
    /// The run saved its work and should be run again.
    #[error("{0}")]
    Stopped(String),
    /// Whoever read the answer has seen enough.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Error {
    pub fn input(message: impl Display) -> Error {
        Error::Input(message.to_string())
    }

    pub fn failed(message: impl Display) -> Error {
        Error::Failed(message.to_string())
    }

    /// The same error, saying where it arose.
    pub fn at(mut self, place: impl Display) -> Error {
        if let Error::Input(message) | Error::Failed(message) | Error::TooLarge { message, .. } =
            &mut self
        {
            *message = format!("{place}: {message}");
        }
        self
    }

    pub fn status(&self) -> u8 {
        match self {
            Error::ClosedPipe => 0,
            Error::Failed(_) => 1,
            Error::Input(_) | Error::TooLarge { .. } => 2,
            Error::Stopped(_) => 75,
        }
    }

    pub fn report(&self) {
        match self {
            Error::ClosedPipe => {}
            Error::Stopped(message) => note(message),
            _ => note(format_args!("error: {self}")),
        }
    }
}

impl From<chomp_batch::Error> for Error {
    fn from(error: chomp_batch::Error) -> Error {
        match error {
            chomp_batch::Error::Refused(message) => Error::Input(message),
            chomp_batch::Error::Failed(message) | chomp_batch::Error::Exhausted(message) => {
                Error::Failed(message)
            }
        }
    }
}

/// For writing the answer. Errors in reading need the file's name, so they are mapped by hand.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Error::ClosedPipe,
            _ => Error::Failed(format!("cannot write the answer: {error}")),
        }
    }
}

impl From<NotationError> for Error {
    fn from(error: NotationError) -> Error {
        let message = error.to_string();
        match error {
            NotationError::Unreadable { .. } => Error::Input(message),
            NotationError::TooLarge { log10_positions, .. } => Error::TooLarge {
                message,
                log10_positions: Some(log10_positions),
                log10_bytes: None,
            },
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        match refusal {
            Refusal::Invalid(message) => Error::Input(message),
            Refusal::Memory { .. } => Error::TooLarge {
                message: refusal.to_string(),
                log10_positions: None,
                log10_bytes: None,
            },
            Refusal::PastLimit(message) => {
                Error::TooLarge { message, log10_positions: None, log10_bytes: None }
            }
            Refusal::TooLarge { log10_positions, log10_bytes } => {
                let message = format!(
                    "this job is too large for the memory of any cluster: {refusal}. Choose a \
                     smaller one; `chomp plan` tells what a job needs"
                );
                Error::TooLarge {
                    message,
                    log10_positions: Some(log10_positions),
                    log10_bytes: Some(log10_bytes),
                }
            }
        }
    }
}

/// Writes one whole line to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
