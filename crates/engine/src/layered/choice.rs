//! The choices that fix a layered sweep's stages.

use chomp_lattice::Shape;
use chomp_lattice::cut::Cut;

use super::join;

/// How the lattice is cut.
#[derive(Clone, Copy, Debug, Default)]
pub struct CutChoice {
    /// The diagonal starts this many columns right of the poison.
    pub cut: u32,
    /// On a self-conjugate shape with cut 0: a row computes only the legs of its rank and above.
    pub symmetric: bool,
    /// To count a bar on its [`joining_cut`](join::joining_cut): the sweep ends with the middle stage.
    pub join: bool,
}

impl CutChoice {
    /// How many of the cut's stages are swept.
    pub(super) fn stages(self, shape: &Shape) -> u32 {
        if self.join { join::middle_stage(shape) + 1 } else { Cut::new(shape, self.cut).stages() }
    }
}
