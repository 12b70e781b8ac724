//! Games as sequences of bites: all of them, random ones, and those that a user types.

mod list;
mod random;
mod replay;
#[cfg(test)]
mod tests;

pub use list::{games, has_more_games_than};
pub use random::Sampler;
pub use replay::{Illegal, Replay};
