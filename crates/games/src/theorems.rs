//! The positions that a theorem answers without a sweep.

mod counts;
mod known;
#[cfg(test)]
mod tests;
pub(crate) mod three_rows;

use chomp_lattice::{Bite, Shape};
use num_bigint::BigUint;

pub use self::known::Known;
pub(crate) use self::known::without_sweep;

/// A theorem that answers a position. `docs/theory.md` states each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theorem {
    /// A square bar is won by (2,2) alone.
    Squares,
    /// A row and a column are two heaps of Nim.
    Hooks,
    /// Two rows, or two columns, have a formula.
    TwoRows,
    /// One infinite row is worth ω more than the rest.
    InfiniteRow,
    /// The only infinite P-positions are 2×ω, ω×2, and a row with a column.
    InfiniteLosers,
    /// An infinite row and an infinite column cancel.
    InfiniteHook,
    /// The games on two rows, or two columns, have a recurrence.
    TwoRowGames,
    /// The games on a row and a column are one sum.
    HookGames,
}

impl Theorem {
    /// A short name, which does not change.
    pub fn name(self) -> &'static str {
        match self {
            Theorem::Squares => "squares",
            Theorem::Hooks => "hooks",
            Theorem::TwoRows => "two-rows",
            Theorem::InfiniteRow => "infinite-row",
            Theorem::InfiniteLosers => "infinite-p-positions",
            Theorem::InfiniteHook => "infinite-hook",
            Theorem::TwoRowGames => "two-row-games",
            Theorem::HookGames => "hook-games",
        }
    }
}

/// Its name in a sentence.
impl std::fmt::Display for Theorem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Theorem::Squares => "the theorem on square bars",
            Theorem::Hooks => "the theorem on hooks, which are Nim",
            Theorem::TwoRows => "the theorem on two rows or columns",
            Theorem::InfiniteRow => "the theorem on one infinite row or column",
            Theorem::InfiniteLosers => "the theorem on infinite P-positions",
            Theorem::InfiniteHook => "the theorem on an infinite row with an infinite column",
            Theorem::TwoRowGames => "the theorem on the games of two rows or columns",
            Theorem::HookGames => "the theorem on the games of a row and a column",
        })
    }
}

/// The squares beside the poison and under it, if there are no others.
fn hook(position: &Shape) -> Option<(u32, u32)> {
    let is_hook = !position.is_empty() && position.row(1) <= 1;
    is_hook.then(|| (position.width() - 1, position.height() - 1))
}

/// The lengths of two lines that make up the position, and whether they are columns.
fn two_lines(position: &Shape) -> Option<(u32, u32, bool)> {
    let second_column = || position.rows().partition_point(|&length| length == 2) as u32;
    match (position.height(), position.width()) {
        (2, long) => Some((long, position.row(1), false)),
        (long, 2) => Some((long, second_column(), true)),
        _ => None,
    }
}

pub(crate) fn grundy_of_hook(arm: u32, leg: u32) -> u32 {
    arm ^ leg
}

/// Huddleston and Shurman's formula for the rows `long` ≥ `short`.
pub(crate) fn grundy_of_two_rows(long: u32, short: u32) -> u32 {
    match long - short {
        even if even.is_multiple_of(2) => even + (3 * short).div_ceil(2) - 1,
        odd => (odd + short / 2).min((3 * odd - 1) / 2) - 1,
    }
}

/// Every winning bite, if a theorem gives them.
pub fn winning_bites(position: &Shape) -> Option<(Vec<Bite>, Theorem)> {
    let bite = |row, col| vec![Bite { row, col }];
    if let Some((arm, leg)) = hook(position) {
        let bites = match arm.cmp(&leg) {
            std::cmp::Ordering::Greater => bite(1, leg + 2),
            std::cmp::Ordering::Less => bite(arm + 2, 1),
            std::cmp::Ordering::Equal => Vec::new(),
        };
        return Some((bites, Theorem::Hooks));
    }
    if position.is_bar() && position.height() == position.width() && !position.is_empty() {
        return Some((bite(2, 2), Theorem::Squares));
    }
    let (long, short, columns) = two_lines(position)?;
    let bites = match long - short {
        0 => bite(2, short),
        1 => Vec::new(),
        _ => bite(1, short + 2),
    };
    let typed = |bite: Bite| if columns { bite.transposed() } else { bite };
    Some((bites.into_iter().map(typed).collect(), Theorem::TwoRows))
}

/// The Grundy value, if a theorem gives it.
pub fn grundy(position: &Shape) -> Option<(u32, Theorem)> {
    match hook(position) {
        Some((arm, leg)) => Some((grundy_of_hook(arm, leg), Theorem::Hooks)),
        None => two_lines(position)
            .map(|(long, short, _)| (grundy_of_two_rows(long, short), Theorem::TwoRows)),
    }
}

/// The way to count the games, if a theorem gives them. It is not taken until it is called.
pub fn games(position: &Shape) -> Option<(impl FnOnce() -> BigUint + use<>, Theorem)> {
    if position.width().max(position.height()) > counts::LONGEST {
        return None;
    }
    let (formula, (a, b), theorem): (fn(u32, u32) -> BigUint, _, _) = match two_lines(position) {
        Some((long, short, _)) => (counts::on_two_rows, (long, short), Theorem::TwoRowGames),
        None => (counts::on_hook, hook(position)?, Theorem::HookGames),
    };
    Some((move || formula(a, b), theorem))
}
