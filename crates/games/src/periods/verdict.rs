//! What a search along two infinite rows looks for, and what it finds.

use std::ops::RangeInclusive;

use super::proof::PeriodProof;
use super::rules::FamilyRules;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sought {
    /// The length a to which both rows can be cut to leave a P-position.
    LostPosition,
    /// The Grundy value, or a lower bound on it.
    Value,
    /// The same over every diagram inside the fixed rows, but the empty one.
    EveryValue,
}

#[derive(Clone, Copy)]
pub(crate) struct RowsVerdict {
    /// The length of the second row that the search reached.
    pub length: u32,
    pub found: Option<u32>,
    pub settled: bool,
    /// Whether the value seems to be above all that its pass follows.
    pub may_be_higher: bool,
}

impl Sought {
    /// The numbers of the diagrams that get a verdict.
    pub(super) fn diagrams(self, rules: &FamilyRules) -> RangeInclusive<usize> {
        let last = rules.last_diagram();
        (if self == Sought::EveryValue { 1 } else { last })..=last
    }
}

impl RowsVerdict {
    pub(super) fn on_lost_position(rules: &FamilyRules, proof: &PeriodProof) -> RowsVerdict {
        RowsVerdict {
            length: proof.families.time.saturating_sub(1),
            found: proof.lost_at,
            settled: proof.lost_at.is_some() || proof.repeating > rules.last_diagram(),
            may_be_higher: false,
        }
    }

    pub(super) fn words(self) -> Vec<u64> {
        vec![
            self.length.into(),
            self.found.map_or(0, |found| u64::from(found) + 1),
            u64::from(self.settled) + 2 * u64::from(self.may_be_higher),
        ]
    }
}
