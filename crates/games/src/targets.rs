//! The positions inside a diagram that one sweep reads.

use std::sync::Arc;

use chomp_lattice::Shape;

use crate::bars::bar_sizes;
use crate::{Refusal, corners, route};

/// What a question reads beside the whole diagram. The order of each list is a file format.
#[derive(Clone, Debug)]
pub(crate) enum Targets {
    Nothing,
    /// Every bar inside a bar, row by row.
    Bars,
    /// What each bite leaves, in the order of [`Shape::bites`].
    Bites,
    /// The diagram without each non-empty set of its corners.
    Corners,
    /// Any positions inside the diagram.
    Listed(Arc<[Shape]>),
}

/// The position, or its mirror image if that has fewer rows.
pub(crate) fn flat(position: Shape) -> Shape {
    if position.height() > position.width() { position.conjugate() } else { position }
}

/// The least diagram that holds both.
pub(crate) fn union(a: Shape, b: &Shape) -> Shape {
    if a.contains(b) {
        return a;
    }
    Shape::new((0..a.rows().len().max(b.rows().len())).map(|row| a.row(row).max(b.row(row))))
}

impl Targets {
    /// These positions laid [`flat`], after the least diagram that holds them all.
    pub fn listed(positions: &[Shape]) -> (Shape, Targets) {
        let positions: Arc<[Shape]> = positions.iter().cloned().map(flat).collect();
        (positions.iter().fold(Shape::default(), union), Targets::Listed(positions))
    }

    /// Refuses what makes no sense on this diagram, and what no cluster holds.
    pub fn check(&self, whole: &Shape) -> Result<(), Refusal> {
        route::check(whole, matches!(self, Targets::Bars))
    }

    pub fn count(&self, whole: &Shape) -> f64 {
        match self {
            Targets::Nothing => 0.0,
            Targets::Bars | Targets::Bites => whole.area() as f64,
            Targets::Corners => (corners::rows(whole).len() as f64).exp2() - 1.0,
            Targets::Listed(positions) => positions.len() as f64,
        }
    }

    /// About the bytes of their list, in a sweep over the `oriented` diagram.
    pub fn bytes(&self, oriented: &Shape) -> f64 {
        let share_of_rows = if matches!(self, Targets::Bars) { 0.5 } else { 1.0 };
        self.count(oriented) * (48.0 + 4.0 * share_of_rows * f64::from(oriented.height()))
    }

    /// Their list, with each position mirrored if the sweep is `transposed`.
    pub fn list(&self, whole: &Shape, transposed: bool) -> Vec<Shape> {
        let oriented = if transposed { whole.conjugate() } else { whole.clone() };
        match self {
            Targets::Nothing => Vec::new(),
            Targets::Bars => {
                let bar = |(m, n)| if transposed { Shape::bar(n, m) } else { Shape::bar(m, n) };
                bar_sizes(whole.height(), whole.width()).map(bar).collect()
            }
            Targets::Bites => {
                let bites = whole.bites().map(|at| if transposed { at.transposed() } else { at });
                bites.filter_map(|bite| oriented.bite(bite)).collect()
            }
            // Their values are only added up, so any order of the corners gives the same readings.
            Targets::Corners => corners::removed(&oriented),
            Targets::Listed(all) if transposed => all.iter().map(Shape::conjugate).collect(),
            Targets::Listed(all) => all.to_vec(),
        }
    }
}
