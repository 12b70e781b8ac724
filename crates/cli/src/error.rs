//! What goes wrong, and the exit status that each kind of trouble gets.

use std::fmt::Display;
use std::io::{self, Write};

use chomp::{ErrorKind, NotationError, Setting};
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
    /// The reader closed the pipe, as `head` does.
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
        if let Error::Input(message)
        | Error::Failed(message)
        | Error::Stopped(message)
        | Error::TooLarge { message, .. } = &mut self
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
            Error::TooLarge { log10_positions: Some(_), .. } => {
                note(format_args!("error: {self}; `chomp plan` tells what a job needs"));
            }
            _ => note(format_args!("error: {self}")),
        }
    }
}

/// What users call a setting of the library.
fn flag(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::Memory => "--memory",
        Setting::Kernel => "--kernel",
        Setting::Checkpoint => "--checkpoint",
        Setting::Part => "--part",
        Setting::Modulus => "--mod",
        Setting::EveryBar => "--table",
        Setting::Format => "--format",
        Setting::Sequence => "--sequence",
        Setting::Offset => "--offset",
        Setting::Column => "--column",
        _ => return None,
    })
}

impl From<chomp::Error> for Error {
    fn from(error: chomp::Error) -> Error {
        let mut message = match error.setting().and_then(flag) {
            Some(flag) => format!("{error} (see {flag})"),
            None => error.to_string(),
        };
        if matches!(error.kind(), ErrorKind::Memory { .. } | ErrorKind::Exhausted)
            && let Some(limit) = chomp_batch::address_limit()
        {
            message += &format!(
                ". ulimit holds the process to {limit}, the program and the stacks of its \
                 --threads included"
            );
        }
        match error.kind() {
            ErrorKind::Invalid => Error::Input(message),
            ErrorKind::TooLarge { log10_positions, log10_bytes, .. } => {
                Error::TooLarge { message, log10_positions, log10_bytes }
            }
            ErrorKind::Memory { .. } => {
                Error::TooLarge { message, log10_positions: None, log10_bytes: None }
            }
            ErrorKind::Stopped(_) => Error::Stopped(message),
            ErrorKind::Closed => Error::ClosedPipe,
            _ => Error::Failed(message),
        }
    }
}

/// For writing the answer. Errors in reading need the file's name, so they are mapped by hand.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        chomp::Error::from(error).into()
    }
}

impl From<NotationError> for Error {
    fn from(error: NotationError) -> Error {
        chomp::Error::from(error).into()
    }
}

/// Refuses an option, if one was given, that does not apply to `what`.
pub fn refuse(option: Option<&str>, what: &str) -> Result<()> {
    option.map_or(Ok(()), |option| Err(Error::Input(format!("{option} does not apply to {what}"))))
}

/// Writes one whole line to standard error. Unlike `eprintln!`, it survives a closed pipe, and
/// passes no control character from a file on to the terminal.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(chomp::printable(&format!("{message}\n")).as_bytes());
}
