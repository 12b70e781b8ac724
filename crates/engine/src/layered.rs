//! The layered sweep: each stage of a cut is a dense matrix of arms by legs, and
//!
//! ```text
//! X(a,b) = finish( S(a,b) ⊕ ⊕ᵢ Gᵢᵃʳᵐ(a,b) ⊕ ⊕ᵢ Gᵢˡᵉᵍ(a,b) )
//! ```
//!
//! where the G are running sums and S, the sum over the core, is handed over by the stage before.
//! A layer, the rows whose arms have one rank, reads only the layer before it, so threads and
//! workers share it out. A position costs about three operations a line, in vector lanes.

mod algebra;
mod arithmetic;
mod arms;
mod cost;
mod deal;
mod findings;
mod forecast;
mod format;
mod group;
mod holdings;
mod join;
mod key;
mod legs;
mod mirror;
mod panel;
mod pool;
mod post;
mod shift;
mod size;
mod slots;
mod stage;
mod store;
mod stream;
mod strip;
mod sweep;
#[cfg(test)]
mod tests;
mod threads;
mod ties;
mod tiles;
mod traffic;
mod transpose;
mod vectors;
mod wiring;

use std::sync::{Arc, OnceLock};

use chomp_lattice::Shape;
use chomp_lattice::cut::Cut;

use self::cost::Model;
use self::format::Format;
pub use self::join::joining_cut;
use self::stage::Stage;
use crate::{Crew, Forecast, Job, Kernel, Needs, Sweep, SweepSpec, Values};

/// The largest modulus that fits a 16-bit lane, and so the largest that may have a weight.
pub const NARROW_MODULUS: u64 = 1 << 15;

/// How the lattice is cut.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    /// The diagonal starts this many columns right of the poison.
    pub cut: u32,
    /// On a self-conjugate shape with cut 0: a row computes only the legs of its rank and above.
    pub symmetric: bool,
    /// To count a bar on its [`joining_cut`]: the sweep ends with the middle stage.
    pub join: bool,
}

impl Layout {
    /// How many of the cut's stages are swept.
    fn stages(self, shape: &Shape) -> u32 {
        if self.join { join::middle_stage(shape) + 1 } else { Cut::new(shape, self.cut).stages() }
    }
}

/// The layered sweep of a spec. It takes one ring a pass.
pub struct Layered {
    spec: SweepSpec,
    cut: Cut,
    layout: Layout,
    /// How many stages are swept.
    stages: u32,
    kernel: Kernel,
    format: Format,
    model: Model,
    /// The stages, once built, if they are small enough to keep from pass to pass.
    kept: Vec<OnceLock<Arc<Stage>>>,
}

impl Layered {
    /// The job, or why this layout cannot be swept. It allocates no rows.
    pub fn new(spec: SweepSpec, layout: Layout, kernel: Kernel) -> Result<Layered, &'static str> {
        let shape = &spec.shape;
        if layout.cut >= shape.width() {
            return Err("the cut misses the position");
        }
        if layout.symmetric && (layout.cut != 0 || *shape != shape.conjugate()) {
            return Err("symmetry needs a self-conjugate position and cut 0");
        }
        if let Values::Games(rings) = &spec.values
            && rings.iter().any(|ring| ring.weight != 1 && ring.modulus > NARROW_MODULUS)
        {
            return Err("only a narrow modulus may have a weight");
        }
        let counts_the_shape =
            matches!(spec.values, Values::Games(_)) && spec.targets == [shape.clone()];
        if layout.join && !(counts_the_shape && joining_cut(shape) == Some(layout.cut)) {
            return Err("the join counts one bar, on the cut through its centre");
        }
        let model = Model::new(shape, layout, &spec.values, spec.targets.len() as f64)
            .ok_or("a side of this cut is too large to list")?;
        let (cut, stages) = (Cut::new(shape, layout.cut), layout.stages(shape));
        let kept = if model.keeps_schedules() { stages } else { 0 };
        Ok(Layered {
            format: Format::of(&spec.values),
            kept: (0..kept).map(|_| OnceLock::new()).collect(),
            spec,
            cut,
            layout,
            stages,
            kernel,
            model,
        })
    }

    /// The cost of one pass that reads this many targets, or `None` if a side is too large.
    pub fn needs_for(
        shape: &Shape,
        layout: Layout,
        values: &Values,
        targets: f64,
        crew: Crew,
    ) -> Option<Needs> {
        Model::new(shape, layout, values, targets).map(|model| model.needs(crew))
    }

    fn stage(&self, index: u32) -> Arc<Stage> {
        let build = || Arc::new(Stage::new(self, index));
        self.kept.get(index as usize).map_or_else(build, |kept| kept.get_or_init(build).clone())
    }
}

impl Job for Layered {
    fn needs(&self, crew: Crew) -> Needs {
        self.model.needs(crew)
    }

    fn forecast(&self, crew: Crew) -> Forecast {
        forecast::forecast(self, crew)
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        Box::new(sweep::LayeredSweep::new(self, threads))
    }
}
