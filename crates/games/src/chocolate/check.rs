//! Compares a game with Nim, and tests its height for the NS property. The two tests are
//! independent, so each checks the other.
//!
//! h is NS when ⌊z/2^i⌋ = ⌊z′/2^i⌋ implies ⌊h(z)/2^(i−1)⌋ = ⌊h(z′)/2^(i−1)⌋ for every i ≥ 1.
//! Equality is transitive, so neighbours z − 1 and z suffice. They share a block from i = 1 + (the
//! trailing zeros of z) on, and that least i gives the strictest test. So a column costs O(1).

use super::height::steps_to;
use super::{Axis, Bar, BarError, Point, Values};

/// The first counterexample to each claim, in lexicographic order; `None` where it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// How many positions were compared with Nim.
    pub positions: u64,
    /// The Grundy value is the xor of the coordinates.
    pub xor_law: Option<Mismatch>,
    /// The Grundy value is 0 exactly where that xor is.
    pub p_positions: Option<Mismatch>,
    /// The height is NS along every line of columns, however far it rises above the bar.
    pub ns: Option<NsViolation>,
}

/// A position whose Grundy value is not that of Nim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub point: Point,
    pub grundy: u32,
}

/// Two neighbouring columns that agree when divided by 2^i, whose heights differ when divided
/// by 2^(i−1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NsViolation {
    pub along: Axis,
    pub i: u32,
    /// (x, z) for each.
    pub columns: [(u32, u32); 2],
    pub heights: [u64; 2],
}

impl NsViolation {
    /// The least y that tells the two heights apart at this scale. Lower bars hide the step.
    pub fn least_y(&self) -> u64 {
        ((self.heights[0] >> (self.i - 1)) + 1) << (self.i - 1)
    }
}

/// Checks every position and every column of `bar`.
pub fn check(bar: &Bar) -> Result<Report, BarError> {
    Values::of(bar).map(|values| compare(bar, &values))
}

/// The same, with its values at hand.
pub fn compare(bar: &Bar, values: &Values) -> Report {
    let mut report = Report { positions: 0, xor_law: None, p_positions: None, ns: ns(bar) };
    bar.positions().for_each(|point| {
        let grundy = values.at(point);
        report.positions += 1;
        if grundy != point.xor() {
            report.xor_law.get_or_insert(Mismatch { point, grundy });
        }
        if (grundy == 0) != (point.xor() == 0) {
            report.p_positions.get_or_insert(Mismatch { point, grundy });
        }
    });
    report
}

fn ns(bar: &Bar) -> Option<NsViolation> {
    let corner = bar.corner();
    let mut columns = (0..=corner.x).flat_map(|x| (0..=corner.z).map(move |z| (x, z)));
    columns.find_map(|(x, z)| {
        steps_to(x, z).find_map(|(along, u, w)| {
            let scale = if along == Axis::X { x } else { z }.trailing_zeros();
            let heights = [bar.height(u, w), bar.height(x, z)];
            let violation = NsViolation { along, i: scale + 1, columns: [(u, w), (x, z)], heights };
            (heights[0] >> scale != heights[1] >> scale).then_some(violation)
        })
    })
}
