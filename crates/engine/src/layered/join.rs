//! The join, which counts a bar from its stages up to the middle one:
//!
//! ```text
//! X(bar) = (1 + weight) · Σ Y′(a,b) · X′(b*,a*)
//! ```
//!
//! Y is a handover, and X the values of the positions that a half turn, *, pairs with it. A prime
//! marks the Möbius transform along the legs, Σ ±(the leg less some of its corners).
//!
//! Each group transforms its own rows of either factor into a *panel*, with a cell for each arm of
//! the other factor. When two panels both exist, the later one's worker multiplies the cells that
//! they have for each other. So a panel shrinks from the front as its partners arrive.
//!
//! With symmetry only the legs of a row's rank and above are swept. X counts those above twice, and
//! the rest not at all. Y′ then needs a few ranks below its own, which earlier rows leave as a *band*.

use std::ops::Range;

use chomp_lattice::Shape;
use chomp_lattice::cut::{Cut, Face, Layer, Part, Removal};

use super::key::{PanelKind, PanelName};
use super::packing::Packing;

/// The cut through the centre of a bar that is no taller than wide, or half a square from it.
pub fn joining_cut(shape: &Shape) -> Option<u32> {
    let surplus = shape.width().checked_sub(shape.height())?;
    (shape.is_bar() && shape.height() >= 2).then_some((surplus + shape.height() % 2) / 2)
}

/// The stage at which the sweep of such a bar stops.
pub fn middle_stage(bar: &Shape) -> u32 {
    bar.height() / 2
}

/// The arms and the legs of Y, and those of X, in the middle stage. The short ones of Y are the
/// handover that this stage reads, and the full ones are that which it writes.
pub fn factor_parts(bar: &Shape) -> [[Part; 2]; 2] {
    match (bar.height() % 2, bar.width() % 2) {
        (1, 1) => [[Part::Full; 2], [Part::Full; 2]],
        (0, 0) => [[Part::Short; 2], [Part::Full; 2]],
        (0, _) => [[Part::Full; 2], [Part::AlmostFull, Part::All]],
        _ => [[Part::Full; 2], [Part::All, Part::AlmostFull]],
    }
}

/// One of the two matrices that are joined.
pub struct Factor {
    pub kind: PanelKind,
    pub arms: Face,
    pub legs: Face,
    pub removals: Vec<Vec<Removal>>,
    /// For each arm of the other factor, the leg that it becomes here.
    pub turned: Vec<u32>,
}

/// The two factors, as they lie in the middle stage.
pub struct Join {
    pub symmetric: bool,
    pub factors: [Factor; 2],
}

impl Join {
    pub fn new(bar: &Shape, cut: u32, symmetric: bool) -> Join {
        let (cut, middle) = (Cut::new(bar, cut), middle_stage(bar));
        let [handover, arrivals] = factor_parts(bar);
        let factor = |kind, [arms, legs]: [Part; 2], [other_arms, _]: [Part; 2]| {
            let legs = Face::new(&cut.legs(middle), legs);
            Factor {
                kind,
                arms: Face::new(&cut.arms(middle), arms),
                removals: legs.removals(),
                turned: Face::new(&cut.arms(middle), other_arms).turned(&legs),
                legs,
            }
        };
        let first = factor(PanelKind::Handover, handover, arrivals);
        Join { symmetric, factors: [first, factor(PanelKind::Arrivals, arrivals, handover)] }
    }

    /// The factor whose arms are in the lanes of a kind's panels.
    pub fn factor(&self, kind: PanelKind) -> &Factor {
        &self.factors[usize::from(kind == PanelKind::Arrivals)]
    }

    /// The factor whose arms its cells are for.
    pub fn reader(&self, kind: PanelKind) -> &Factor {
        &self.factors[usize::from(kind == PanelKind::Handover)]
    }

    /// The cells that a panel is made with, if its arms have this rank.
    pub fn cells(&self, kind: PanelKind, rank: usize) -> Range<usize> {
        let readers = &self.reader(kind).arms;
        readers.of_ranks(match kind {
            PanelKind::Band => rank + 1..rank + 1 + readers.corners(),
            _ if self.symmetric => 0..readers.ranks() - rank,
            _ => 0..readers.ranks(),
        })
    }

    /// The cells that a panel of this name is made with.
    pub fn cells_of(&self, name: PanelName) -> Range<usize> {
        self.cells(name.kind, self.factor(name.kind).arms.rank_of(name.first_arm))
    }

    /// The band that is made together with a panel, if any.
    pub fn band_of(&self, name: PanelName) -> Option<PanelName> {
        let band = PanelName { kind: PanelKind::Band, ..name };
        let is_made = self.symmetric && name.kind == PanelKind::Handover;
        (is_made && !self.cells_of(band).is_empty()).then_some(band)
    }

    /// Whether some group could have made a panel of this name.
    pub fn has(&self, name: PanelName, packing: Packing) -> bool {
        let arms = &self.factor(name.kind).arms;
        let inside = name.arms().end <= arms.of_ranks(0..arms.ranks()).end;
        inside && name.count > 0 && name.lanes().end <= packing.lanes
    }

    /// How many products the sum has.
    pub fn positions(&self) -> u64 {
        let arms = &self.factors[0].arms;
        let of_rank = |rank: usize| {
            arms.of_ranks(rank..rank + 1).len() as u64
                * self.cells(PanelKind::Handover, rank).len() as u64
        };
        (0..arms.ranks()).map(of_rank).sum()
    }
}

impl Factor {
    /// The name of the panel that a group of these `arms` makes, if it has any of them.
    pub fn panel_of(&self, layer: Layer, arms: &Range<usize>) -> Option<PanelName> {
        let (lanes, own) = self.arms.among(layer, arms);
        let (first_lane, count) = (lanes.start as u8, lanes.len() as u8);
        let name = PanelName { kind: self.kind, first_arm: own.start, first_lane, count };
        (!own.is_empty()).then_some(name)
    }
}

/// The arms of either factor that one batch of groups sweeps.
pub struct Batch([Range<usize>; 2]);

impl Batch {
    pub fn new(join: &Join, layer: Layer, arms: &Range<usize>) -> Batch {
        Batch(join.factors.each_ref().map(|factor| factor.arms.among(layer, arms).1))
    }

    /// Those that make panels of a kind.
    fn makers(&self, kind: PanelKind) -> &Range<usize> {
        &self.0[usize::from(kind == PanelKind::Arrivals)]
    }

    /// Those that read them.
    pub fn readers(&self, kind: PanelKind) -> &Range<usize> {
        &self.0[usize::from(kind == PanelKind::Handover)]
    }

    /// Whether it makes this panel, and multiplies it.
    pub fn joins(&self, name: PanelName) -> bool {
        name.kind != PanelKind::Band && self.makers(name.kind).contains(&name.first_arm)
    }

    /// Whether it may read a panel. Two panels of the same batch meet where the handover's is.
    pub fn reads(&self, name: PanelName) -> bool {
        let makers = self.makers(name.kind);
        name.first_arm < if name.kind == PanelKind::Arrivals { makers.end } else { makers.start }
    }
}
