//! The layered sweep: each stage of a cut is a dense matrix of arms by legs, and
//!
//! ```text
//! X(a,b) = finish( S(a,b) ⊕ ⊕ᵢ Gᵢᵃʳᵐ(a,b) ⊕ ⊕ᵢ Gᵢˡᵉᵍ(a,b) )
//! ```
//!
//! where the G are running sums and S, the sum over the core, is handed over by the stage before.
//! A layer, the rows whose arms have one rank, reads only the layer before it, so threads and
//! workers share it out. A position costs about three operations a line, in vector lanes.
//!
//! Read `reference.rs` first: it is the same sweep, one position at a time. Here each of its loops
//! has a file. `pass.rs` goes over stages and layers, `layer.rs` over groups of arms, `group.rs`
//! over strips of legs, and `strip.rs` computes one strip, by `arms.rs` and `legs.rs`.

mod arms;
mod choice;
mod forecast;
mod group;
mod handover;
mod holdings;
mod job;
mod join;
mod key;
mod layer;
mod legs;
mod mirror;
mod model;
mod packing;
mod panel;
mod pass;
mod pool;
mod readings;
#[cfg(test)]
mod reference;
mod resume;
mod simd;
mod slots;
mod stage;
mod strip;
#[cfg(test)]
mod tests;
mod window;
mod wiring;
mod workers;

pub use self::choice::CutChoice;
pub use self::job::Layered;
pub use self::join::joining_cut;
pub use self::packing::NARROW_MODULUS;
use crate::{Crew, Forecast, Job, Needs, Sweep};

impl Job for Layered {
    fn needs(&self, crew: Crew) -> Needs {
        self.model.needs(crew)
    }

    fn forecast(&self, crew: Crew) -> Forecast {
        forecast::forecast(self, crew)
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        Box::new(pass::LayeredSweep::new(self, threads))
    }
}
