//! The layered sweep.

use chomp_lattice::Shape;

use crate::plain::Plain;
use crate::{Crew, Kernel, Needs, Survey, Values};

/// The largest modulus that fits a 16-bit lane.
pub const NARROW_MODULUS: u64 = 1 << 15;

/// How the lattice is cut.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub cut: u32,
    pub symmetric: bool,
}

/// The layered sweep of a survey.
pub struct Layered;

impl Layered {
    pub fn new(_: Survey, _: Layout, _: Kernel) -> Result<Plain, &'static str> {
        Err("not built yet")
    }

    pub fn needs_for(_: &Shape, _: Layout, _: &Values, _: f64, _: Crew) -> Option<Needs> {
        None
    }
}
