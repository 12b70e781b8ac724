//! Tests of the library through its public surface alone.

mod errors;
mod running;
mod values;
