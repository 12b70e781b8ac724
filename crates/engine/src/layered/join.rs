//! The join, which counts a bar from its stages up to the middle one:
//!
//! ```text
//! X(bar) = (1 + weight) · Σ Y′(a,b) · X′(b*,a*)
//! ```
//!
//! Y is a handover, and X the values where arm and leg are both full; * is the half turn. A prime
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
use chomp_lattice::cut::{Face, Layer, Removal};

use super::key::{PanelKind, PanelName};
use super::packing::Packing;

/// The cut whose stages a half turn of this bar maps onto each other, if it has one.
pub fn joining_cut(shape: &Shape) -> Option<u32> {
    let surplus = shape.width().checked_sub(shape.height())?;
    (shape.is_bar() && shape.height() >= 2 && surplus % 2 == 0).then_some(surplus / 2)
}

/// The stage at which the sweep of such a bar stops.
pub fn middle_stage(bar: &Shape) -> u32 {
    bar.height() / 2
}

/// The stages whose handover and whose values are the factors.
pub fn factor_stages(bar: &Shape) -> [u32; 2] {
    [bar.height() - 1 - middle_stage(bar), middle_stage(bar)]
}

/// One of the two matrices that are joined.
pub struct Factor {
    pub kind: PanelKind,
    /// Whether its rows are those of the middle stage's full arms, and not of its short ones.
    pub of_full_arms: bool,
    /// The layer in which the rows of rank 0 are swept.
    first_layer: usize,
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
        let (middle, stages) = (middle_stage(bar), factor_stages(bar));
        let arms = |stage: u32| Face::new(bar.width() - stage - cut - 1, stage);
        let factor = |(kind, stage, other): (PanelKind, u32, u32)| {
            let legs = Face::new(bar.height() - stage - 1, stage + cut);
            Factor {
                kind,
                of_full_arms: stage == middle,
                first_layer: if stage == middle { middle as usize } else { 0 },
                arms: arms(stage),
                removals: legs.removals(),
                turned: arms(other).turned(&legs),
                legs,
            }
        };
        let both = [
            (PanelKind::Handover, stages[0], stages[1]),
            (PanelKind::Arrivals, stages[1], stages[0]),
        ];
        Join { symmetric, factors: both.map(factor) }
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
    /// The layer that sweeps one of its arms.
    pub fn layer_of(&self, arm: usize) -> usize {
        self.first_layer + self.arms.rank_of(arm)
    }

    /// Its own numbers for those among a layer's `arms` that it has.
    pub fn among(&self, layer: Layer, arms: &Range<usize>) -> Range<usize> {
        if self.of_full_arms { layer.full_among(arms) } else { layer.short_among(arms) }
    }

    /// The stage's index for one of its arms, which lies in this layer.
    pub fn in_stage(&self, layer: Layer, arm: usize) -> usize {
        match self.of_full_arms {
            true => layer.full().start + arm - layer.among_full().start,
            false => layer.all().start + arm - layer.among_short().start,
        }
    }

    /// The name of the panel that a group of these `arms` makes, if it has any of them.
    pub fn panel_of(&self, layer: Layer, arms: &Range<usize>) -> Option<PanelName> {
        let own = self.among(layer, arms);
        let first_lane = if self.of_full_arms { arms.len() - own.len() } else { 0 } as u8;
        let name =
            PanelName { kind: self.kind, first_arm: own.start, first_lane, count: own.len() as u8 };
        (!own.is_empty()).then_some(name)
    }
}

/// The arms of either factor that one batch of groups sweeps.
pub struct Batch([Range<usize>; 2]);

impl Batch {
    pub fn new(join: &Join, layer: Layer, arms: &Range<usize>) -> Batch {
        Batch(join.factors.each_ref().map(|factor| factor.among(layer, arms)))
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
