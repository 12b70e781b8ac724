//! The winning bites of a position, in words and as a picture.

use std::collections::HashSet;
use std::fmt::Display;

use chomp_games::Element;

use crate::picture::{Mark, Scene, check_board};
use crate::{Bite, Board, Move, Picture, Result};

/// The answer to [`Solve`](crate::Solve).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    bites: Vec<Move>,
}

impl Solution {
    /// Every bite that leaves a P-position, in lexicographic order.
    pub fn winning_bites(&self) -> &[Move] {
        &self.bites
    }

    /// Whether the player to move wins.
    pub fn first_player_wins(&self) -> bool {
        !self.bites.is_empty()
    }

    pub(crate) fn new(bites: impl IntoIterator<Item: Into<Move>>) -> Solution {
        Solution { bites: bites.into_iter().map(Into::into).collect() }
    }

    pub(crate) fn of(elements: Vec<Element>) -> Solution {
        Solution::new(elements.into_iter().map(Move::of))
    }

    /// Who wins and how, on one line.
    pub(crate) fn verdict(&self, board: &impl Display) -> String {
        format!("{board}: {}", self.outcome("biting", "bite"))
    }

    /// The same with no board, in the words for a move of the game.
    pub(crate) fn outcome(&self, biting: &str, bite: &str) -> String {
        let bites: Vec<String> = self.bites.iter().map(Move::to_string).collect();
        match bites.len() {
            0 => format!("the second player wins; every {bite} loses"),
            _ => format!("the first player wins by {biting} {}", bites.join(" or ")),
        }
    }

    /// A `W` on each winning bite, and an `L` on the rest.
    pub(crate) fn marks(&self) -> impl Fn(&Move) -> Mark {
        let winning: HashSet<&Move> = self.bites.iter().collect();
        move |bite| Mark::outcome(winning.contains(bite))
    }

    pub(crate) fn picture(&self, board: &Board) -> Picture {
        let marks = self.marks();
        // On an infinite board, a bite that is not known to win may not be known to lose.
        let is_known = |mark: &Mark| mark.wins || !matches!(board, Board::Infinite(_));
        let mark = &|bite: &Move| Some(marks(bite)).filter(is_known).unwrap_or_default();
        Scene { mark, shown: &self.bites, ..Scene::of(board) }.figure().titled(&self.verdict(board))
    }

    pub(crate) fn winner(&self) -> &'static str {
        if self.first_player_wins() { "first" } else { "second" }
    }

    pub(crate) fn squares(&self) -> Vec<Bite> {
        let square = |bite: &Move| if let Move::Square(at) = bite { Some(*at) } else { None };
        self.bites.iter().filter_map(square).collect()
    }
}

impl Picture {
    /// A board with its winning bites, which are taken on trust.
    pub fn of_solution(board: &Board, winning: &[Move]) -> Result<Picture> {
        check_board(board, winning)?;
        Ok(Solution::new(winning.iter().cloned()).picture(board))
    }
}
