//! Chocolate-bar games.
