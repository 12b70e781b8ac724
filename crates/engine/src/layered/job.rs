//! What all the passes of a layered sweep have in common.

use std::sync::{Arc, OnceLock};

use chomp_lattice::Shape;

use super::choice::CutChoice;
use super::join::joining_cut;
use super::model::Model;
use super::packing::{NARROW_MODULUS, Packing};
use super::stage::Stage;
use crate::{Crew, Kernel, Needs, SweepSpec, Values};

/// The layered sweep of a spec. It takes one ring a pass.
pub struct Layered {
    pub(super) spec: SweepSpec,
    pub(super) choice: CutChoice,
    /// How many stages are swept.
    pub(super) stages: u32,
    pub(super) kernel: Kernel,
    pub(super) packing: Packing,
    pub(super) model: Model,
    /// The stages, once built, if they are small enough to keep from pass to pass.
    kept: Vec<OnceLock<Arc<Stage>>>,
}

impl Layered {
    /// The job, or why this choice cannot be swept. It allocates no rows.
    pub fn new(
        spec: SweepSpec,
        choice: CutChoice,
        kernel: Kernel,
    ) -> Result<Layered, &'static str> {
        let shape = &spec.shape;
        if choice.cut >= shape.width() {
            return Err("the cut misses the position");
        }
        if choice.symmetric && (choice.cut != 0 || *shape != shape.conjugate()) {
            return Err("symmetry needs a self-conjugate position and cut 0");
        }
        if let Values::Games(rings) = &spec.values
            && rings.iter().any(|ring| ring.weight != 1 && ring.modulus > NARROW_MODULUS)
        {
            return Err("only a narrow modulus may have a weight");
        }
        let counts_the_shape =
            matches!(spec.values, Values::Games(_)) && spec.targets == [shape.clone()];
        if choice.join && !(counts_the_shape && joining_cut(shape) == Some(choice.cut)) {
            return Err("the join counts one bar, on the cut through its centre");
        }
        let model = Model::new(shape, choice, &spec.values, spec.targets.len() as f64)
            .ok_or("a side of this cut is too large to list")?;
        let stages = choice.stages(shape);
        let kept = if model.keeps_schedules() { stages } else { 0 };
        Ok(Layered {
            packing: Packing::of(&spec.values),
            kept: (0..kept).map(|_| OnceLock::new()).collect(),
            spec,
            choice,
            stages,
            kernel,
            model,
        })
    }

    /// The cost on any crew of one pass that reads this many targets, or `None` if a side is too large.
    pub fn needs_for(
        shape: &Shape,
        choice: CutChoice,
        values: &Values,
        targets: f64,
    ) -> Option<impl Fn(Crew) -> Needs + use<>> {
        let model = Model::new(shape, choice, values, targets)?;
        Some(move |crew| model.needs(crew))
    }

    pub(super) fn stage(&self, index: u32) -> Arc<Stage> {
        let build = || Arc::new(Stage::new(&self.spec, self.choice, index));
        self.kept.get(index as usize).map_or_else(build, |kept| kept.get_or_init(build).clone())
    }
}
