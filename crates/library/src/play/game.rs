//! What each kind of game gives a [`Play`](super::Play).

use crate::{AnyQuestion, Move, Result};

/// A game in progress.
pub trait Game: Send + Sync {
    /// How a bite is typed and what it does, in two lines.
    fn instructions(&self) -> String;

    /// The bite that was typed, whether or not it is legal.
    fn read(&self, typed: &str) -> Result<Move, String>;

    /// The bites so far.
    fn bites(&self) -> Vec<Move>;

    /// Takes a bite, or says why it is illegal and changes nothing.
    fn bite(&mut self, bite: &Move) -> Result<(), String>;

    /// Takes back the last bite, if there is one.
    fn undo(&mut self);

    fn state(&self) -> State;

    /// What must be solved for the winning bites, in a game that is open. Its answer is a
    /// [`Solution`](crate::Solution).
    fn next_question(&self) -> Result<Option<AnyQuestion>> {
        Ok(None)
    }

    /// Every bite that leaves a P-position, from the winning bites of that question.
    fn winning_bites(&self, solved: &[Move]) -> Vec<Move>;

    /// A bite that eats as little as any, in a game that is open.
    fn least_bite(&self) -> Move;

    /// What is left, as lines of text, with these bites marked.
    fn draw(&self, marked: &[Move]) -> String;
}

/// Whether a game has ended, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// There are bites to take.
    Open,
    /// The last bite ate the poison, and lost.
    PoisonEaten,
    /// Only a poison that no bite names is left, so the player to move has lost.
    PoisonLeft,
}

/// The numbers that were typed, with commas, spaces or brackets around them.
pub fn coordinates(typed: &str) -> Option<Vec<u32>> {
    let words = typed.split(|c: char| c.is_whitespace() || ",()[]".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}
