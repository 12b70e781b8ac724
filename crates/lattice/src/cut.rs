//! The cut, which makes every position a pair of small positions.
//!
//! ```text
//! C C C a a a     core: the largest d×(d+offset) rectangle, here d = 3 and offset 0
//! C C C a a       arm, read by columns: (3, 2, 1)
//! C C C a         leg, read by rows: (3, 1)
//! l l l
//! l
//! ```
//!
//! The positions of one d, a stage, are all pairs of an arm and a leg.

mod face;
mod numbering;
mod schedule;
mod side;
mod slots;

pub use face::{Face, Removal};
pub use schedule::{Layer, Schedule, Step};
pub use side::{Part, Profile, Side, Terms};
pub use slots::{Merge, SlotId, Slots, Write, ZERO_SLOT};

use crate::Shape;

/// A bounding diagram with a diagonal through it.
#[derive(Clone, Debug)]
pub struct Cut {
    rows: Shape,
    columns: Shape,
    offset: u32,
}

impl Cut {
    /// The cut whose diagonal starts `offset` columns right of the poison.
    pub fn new(shape: &Shape, offset: u32) -> Cut {
        Cut { rows: shape.clone(), columns: shape.conjugate(), offset }
    }

    /// The number of stages, that of the empty core included.
    pub fn stages(&self) -> u32 {
        self.stage_of(&self.rows) + 1
    }

    /// The rows of the core of a position.
    pub fn stage_of(&self, position: &Shape) -> u32 {
        let crosses = |&(i, &length): &(u32, &u32)| length.saturating_sub(self.offset) > i;
        (0..).zip(position.rows()).take_while(crosses).count() as u32
    }

    /// The arms of a stage.
    pub fn arms(&self, stage: u32) -> Side {
        self.side(&self.columns, stage + self.offset, stage, stage)
    }

    /// The legs of a stage.
    pub fn legs(&self, stage: u32) -> Side {
        self.side(&self.rows, stage, stage + self.offset, stage)
    }

    fn side(&self, lines: &Shape, in_core: u32, width: u32, stage: u32) -> Side {
        let outside = lines.rows().iter().skip(in_core as usize);
        let bound = Shape::new(outside.map(|&length| length.min(width)));
        Side::new(bound, width, stage + 1 < self.stages())
    }

    /// The arm and the leg of a position.
    pub fn split(&self, position: &Shape) -> (Shape, Shape) {
        let stage = self.stage_of(position);
        let (beside, below) = position.rows().split_at(stage as usize);
        let arm = Shape::new(beside.iter().map(|length| length - stage - self.offset));
        (arm.conjugate(), Shape::new(below.iter().copied()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_position_is_one_pair_of_one_stage() {
        let shape = Shape::new([7, 7, 5, 4, 4, 1]);
        for offset in 0..7 {
            let cut = Cut::new(&shape, offset);
            let schedules = |d| (Schedule::new(&cut.arms(d)), Schedule::new(&cut.legs(d)));
            let stages: Vec<_> = (0..cut.stages()).map(schedules).collect();
            let place = |position: Shape| {
                let (stage, (arm, leg)) = (cut.stage_of(&position), cut.split(&position));
                let (arms, legs) = &stages[stage as usize];
                (stage, arms.index_of(&arm), legs.index_of(&leg))
            };
            let places: BTreeSet<_> = shape.inside().map(place).collect();
            let pairs = stages.iter().map(|(arms, legs)| arms.diagrams() * legs.diagrams());
            assert_eq!(places.len(), shape.inside().count());
            assert_eq!(places.len(), pairs.sum());
        }
    }

    #[test]
    fn profiles_count_what_schedules_list() {
        let cut = Cut::new(&Shape::new([9, 9, 8, 6, 6, 3, 3, 1]), 1);
        for side in (0..cut.stages()).flat_map(|d| [cut.arms(d), cut.legs(d)]) {
            let (profile, schedule) = (side.profile(), Schedule::new(&side));
            for (rank, layer) in schedule.layers().iter().enumerate() {
                assert_eq!(profile.diagrams[rank], layer.all().len() as f64);
                assert_eq!(profile.full[rank], layer.full().len() as f64);
                assert_eq!(
                    profile.inputs[rank],
                    layer.all().map(|i| schedule.inputs(i) as f64).sum()
                );
            }
        }
    }
}
