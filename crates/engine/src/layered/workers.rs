//! How threads and workers share a layer: who computes each group, and how its rows travel.

pub mod deal;
pub mod exchange;
pub mod flow;
pub mod grouping;
pub mod records;
pub mod threads;
mod ties;
