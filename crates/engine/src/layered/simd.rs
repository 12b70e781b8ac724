//! Vector arithmetic. It is written once, and compiled for every algebra and every kernel.

pub mod algebra;
pub mod arithmetic;
pub mod line;
pub mod tiles;
pub mod transpose;
pub mod vectors;
