//! Perfect play.
