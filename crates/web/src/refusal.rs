//! Why a request has no answer, by kind. The library's messages are for the command line, so
//! `site/wording.ts` words these afresh.

use chomp::{Board, Error, ErrorKind};
use serde::Serialize;
use tsify::Tsify;

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Refusal {
    /// The board, or the coordinates of a chocolate bar, cannot be read.
    Unreadable,
    /// A height makes no chocolate bar. Two more lines of `why` may point at the mistake.
    BadHeight {
        why: String,
    },
    Empty,
    Infinite,
    /// The question is not one for this kind of board.
    Unsupported,
    TooLargeToDraw,
    TooLargeToCompute,
    /// The browser gave less memory than a page may count on.
    OutOfMemory,
    Failed {
        why: String,
    },
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error.kind() {
            ErrorKind::TooLarge { .. } | ErrorKind::Memory { .. } => Refusal::TooLargeToCompute,
            ErrorKind::Exhausted => Refusal::OutOfMemory,
            ErrorKind::Invalid => Refusal::Unsupported,
            _ => Refusal::Failed { why: error.to_string() },
        }
    }
}

/// The finite board that was typed.
pub fn read_board(typed: &str) -> Result<Board> {
    match typed.parse::<Board>() {
        Ok(Board::Infinite(_)) => Err(Refusal::Infinite),
        Ok(board) => Ok(board),
        Err(error) if error.kind() == ErrorKind::Invalid => Err(Refusal::Unreadable),
        Err(error) => Err(error.into()),
    }
}
