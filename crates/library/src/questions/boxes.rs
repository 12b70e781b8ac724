//! What the questions about a box or a number's divisors share.

use chomp_games::Answer;
use chomp_games::boxes::{self, BoxQuestion};

use crate::stored::{self, Wanted};
use crate::task::Task;
use crate::{Board, Error, Result};

/// The task of a question about a board that is a box.
pub fn task<A: Send + 'static>(
    board: &Board,
    wanted: Wanted,
    typed: fn(Answer) -> Option<A>,
) -> Result<Task<A>> {
    let (working, stored) = match board.clone() {
        Board::Box(sides) => (boxes::Board::Sides(sides.clone()), stored::Board::Sides(sides)),
        Board::Divisors(of) => (boxes::Board::Divisors(of), stored::Board::Divisors(of)),
        Board::Infinite(_) => return Err(board.refusal_as_infinite()),
        _ => return Err(Error::invalid(format!("{board} is no box"))),
    };
    let question = BoxQuestion {
        board: working,
        wanted: match wanted {
            Wanted::Games { modulus } => boxes::Wanted::Games { modulus },
            Wanted::WinningBites => boxes::Wanted::WinningBites,
            Wanted::Grundy => boxes::Wanted::Grundy,
        },
    };
    Ok(Task::sweeps(question, stored::Question::Box { board: stored, wanted }, typed))
}
