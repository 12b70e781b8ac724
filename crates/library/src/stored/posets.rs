//! Questions about posets as files hold them.

use chomp_lattice::poset::{Heights, Poset, Skew};
use serde::{Deserialize, Serialize};

use crate::{AnyQuestion, Board, Count, CountByBites, CountPositions, Grundy, Solve};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Labelled(Poset),
    Skew(Skew),
    Heights(Heights),
    Sides(Vec<u32>),
    Divisors(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Asked {
    Games { modulus: Option<u64> },
    ByBites,
    WinningBites,
    Grundy,
    Positions { grundy: u32 },
}

/// The working question.
pub fn revive(order: Order, asked: Asked) -> AnyQuestion {
    let board = match order {
        Order::Labelled(poset) => Board::Poset(poset),
        Order::Skew(skew) => Board::Skew(skew),
        Order::Heights(heights) => Board::Heights(heights),
        Order::Sides(sides) => Board::Box(sides),
        Order::Divisors(number) => Board::Divisors(number),
    };
    match asked {
        Asked::Games { modulus } => AnyQuestion::new(Count::new(board).modulo(modulus)),
        Asked::ByBites => AnyQuestion::new(CountByBites::new(board)),
        Asked::WinningBites => AnyQuestion::new(Solve::new(board)),
        Asked::Grundy => AnyQuestion::new(Grundy::new(board)),
        Asked::Positions { grundy } => AnyQuestion::new(CountPositions::new(board).grundy(grundy)),
    }
}
