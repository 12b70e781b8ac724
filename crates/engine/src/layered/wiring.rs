//! Which rows a group adds up, and which it rewrites for the next layer.
//!
//! A running sum that passes on unchanged is not touched, one that grows is rewritten in place,
//! and one that does both is copied into a row that the group has finished with. So nearly every
//! write goes to memory that was just read.

use std::num::NonZeroU32;
use std::ops::Range;

use super::pool::{Pages, Row};
use super::stage::Stage;

/// One arm of a group. Rows are named by their index in [`Wiring::rows`].
pub struct Lane {
    /// The rows whose sum is that over all the arm's bites.
    pub summed: Range<usize>,
    /// The sums over the arm's first line and over the core, which go into the handover.
    pub rim: Option<u32>,
    pub core: Option<u32>,
    /// Those among them, as bits from the first, that the next row is merged into.
    pub merging: u32,
    /// Its part of [`Wiring::updates`].
    pub updates: Range<usize>,
    /// Where a short arm writes its core's sum, for the full arms that grow from it.
    pub new_core: Option<u32>,
}

/// Row `to` becomes the arm's values plus row `from`.
#[derive(Clone, Copy)]
pub struct Update {
    pub from: Option<u32>,
    pub to: u32,
}

/// A term of an arm of the next layer, which is never the empty arm.
#[derive(Clone, Copy)]
pub struct Destination {
    pub arm: NonZeroU32,
    pub term: u32,
}

impl Destination {
    fn new(arm: Option<usize>, term: usize) -> Option<Destination> {
        Some(Destination { arm: NonZeroU32::new(arm? as u32)?, term: term as u32 })
    }
}

pub struct Wiring {
    pub rows: Vec<Row>,
    /// What each row becomes; nothing if the group is the last to need it.
    pub destinations: Vec<Option<Destination>>,
    pub lanes: Vec<Lane>,
    pub updates: Vec<Update>,
}

impl Wiring {
    /// Wires `arms`, given the rows of their terms in order. New rows hold `bytes`.
    pub fn new(
        stage: &Stage,
        arms: Range<usize>,
        rows: Vec<Row>,
        bytes: Range<usize>,
        pages: &mut Pages,
    ) -> Wiring {
        let terms = stage.arms.terms();
        let mut wiring = Wiring {
            destinations: Vec::with_capacity(rows.capacity()),
            lanes: Vec::with_capacity(arms.len()),
            updates: Vec::with_capacity(rows.capacity()),
            rows,
        };
        for arm in arms.clone() {
            wiring.add_lane(stage, arm);
        }
        assert_eq!(wiring.rows.len(), wiring.destinations.len(), "a row has gone missing");

        let Wiring { rows, destinations, lanes, updates } = &mut wiring;
        let mut spare = 0;
        let mut place = |destination: Option<Destination>| {
            spare += destinations[spare..].iter().take_while(|used| used.is_some()).count();
            if spare == rows.len() {
                rows.push(pages.take(bytes.clone()));
                destinations.push(None);
            }
            destinations[spare] = destination;
            spare as u32
        };
        for (arm, lane) in arms.zip(lanes) {
            let steps = stage.arms.steps(arm);
            for update in &mut updates[lane.updates.clone()] {
                let (term, step) = (update.to as usize, steps[update.to as usize]);
                update.to = match update.from {
                    Some(row) if step.keep().is_none() => row,
                    _ => place(Destination::new(step.grow(), term)),
                };
            }
            if let (None, keeper @ Some(_)) = (lane.core, steps[terms.core].keep()) {
                lane.new_core = Some(place(Destination::new(keeper, terms.core)));
            }
        }
        wiring
    }

    /// Leaves each update's term in `to`, until the group's spare rows are known.
    fn add_lane(&mut self, stage: &Stage, arm: usize) {
        let (terms, steps) = (stage.arms.terms(), stage.arms.steps(arm));
        let (first, first_update) = (self.destinations.len(), self.updates.len());
        let (mut rim, mut core, mut summed, mut merging) = (None, None, first..first, 0);
        for (term, step) in steps.iter().enumerate() {
            let row = self.destinations.len();
            let from = stage.arms.has(arm, term).then_some(row as u32);
            if from.is_some() {
                self.destinations.push(Destination::new(step.keep().or(step.grow()), term));
                summed.end += usize::from(term < terms.summed);
                merging |= u32::from(stage.arms.merges(arm, term)) << (row - first);
            }
            if step.grow().is_some() {
                self.updates.push(Update { from, to: term as u32 });
            }
            if term == terms.rim {
                rim = from;
            } else if term == terms.core {
                core = from;
            }
        }
        let updates = first_update..self.updates.len();
        self.lanes.push(Lane { summed, rim, core, merging, updates, new_core: None });
    }

    /// Frees the rows that are finished with, and the others' bytes before `start`.
    pub fn release(&mut self, start: usize, pages: &mut Pages) {
        for (row, destination) in self.rows.iter_mut().zip(&self.destinations) {
            match destination {
                Some(_) => pages.trim(row, start),
                None => pages.give(std::mem::take(row)),
            }
        }
    }
}
