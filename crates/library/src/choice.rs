//! Chooses the question that a front end's arguments ask: about a finite board or an infinite one,
//! and about that board alone or many positions. It serves this project's own front ends, and may
//! change in any release.

use crate::{AnyQuestion, Board, Count, CountPositions, EveryInfinitePosition, Grundy};
use crate::{GrundyInfinite, ListPositions, Solve, SolveInfinite, WaysToEat, chocolate};

/// Which positions a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Its board alone.
    Board,
    /// Every bar up to its own.
    EveryBar,
    /// What each bite leaves.
    EveryBite,
    /// Every position inside its board, to be listed.
    EveryPosition,
    /// The same, kept in a [`Table`](crate::Table) to be looked up.
    Lookup,
}

/// The games on a board.
pub fn count(board: Board, modulus: Option<u64>, scope: Scope) -> AnyQuestion {
    widen(&AnyQuestion::new(Count::new(board).modulo(modulus)), scope).expect("it has every scope")
}

/// The winning bites of a board, or of every bar up to it. `up_to` bounds a search of infinite rows.
pub fn solve(board: Board, up_to: Option<u32>, every_bar: bool) -> AnyQuestion {
    match board {
        _ if every_bar => AnyQuestion::new(Solve::new(board).every_bar()),
        Board::Infinite(position) => AnyQuestion::new(SolveInfinite::new(position).up_to(up_to)),
        _ => AnyQuestion::new(Solve::new(board)),
    }
}

/// The Grundy value of a board. `up_to` bounds a search of infinite rows.
pub fn grundy(board: Board, up_to: Option<u32>, scope: Scope) -> AnyQuestion {
    let question = match (board, scope) {
        (Board::Infinite(position), Scope::Board | Scope::EveryPosition) => {
            AnyQuestion::new(GrundyInfinite::new(position).up_to(up_to))
        }
        // This refuses an infinite board when it is checked or run.
        (board, _) => AnyQuestion::new(Grundy::new(board)),
    };
    widen(&question, scope).expect("it has every scope")
}

/// Whether a question is one of those about an infinite board.
pub fn is_infinite(question: &AnyQuestion) -> bool {
    question.downcast::<SolveInfinite>().is_some()
        || question.downcast::<GrundyInfinite>().is_some()
        || question.downcast::<EveryInfinitePosition>().is_some()
}

/// The same question about more positions, if there is one.
pub fn widen(question: &AnyQuestion, scope: Scope) -> Option<AnyQuestion> {
    macro_rules! by {
        ($($narrow:ty => $wider:ident),+) => {
            None$(.or_else(|| Some(AnyQuestion::new(question.downcast::<$narrow>()?.clone().$wider()))))+
        };
    }
    match scope {
        Scope::Board => Some(question.clone()),
        Scope::EveryBar => by!(
            Count => every_bar, Solve => every_bar, Grundy => every_bar, CountPositions => every_bar
        ),
        Scope::EveryBite => {
            by!(Count => every_bite, Grundy => every_bite, chocolate::Grundy => every_bite)
        }
        // Grundy values can be listed without a table, in far less memory.
        Scope::EveryPosition if let Some(grundy) = question.downcast::<Grundy>() => {
            Some(AnyQuestion::new(ListPositions::new(grundy.board.clone()).every_value()))
        }
        Scope::EveryPosition | Scope::Lookup => by!(
            Count => every_position, Solve => every_position, Grundy => every_position,
            GrundyInfinite => every_position, chocolate::Grundy => every_position,
            WaysToEat => every_staircase
        ),
    }
}
