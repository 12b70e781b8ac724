//! Tests of the library through its public surface alone.

mod errors;
mod labels;
mod running;
mod values;
