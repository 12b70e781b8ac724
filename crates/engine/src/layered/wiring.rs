//! Which rows a group adds up, and which it rewrites for the next layer.
//!
//! A running sum that passes on unchanged is not touched, one that grows is rewritten in place,
//! and one that does both is copied into a row that the group has finished with. So nearly every
//! write goes to memory that was just read.

use std::ops::Range;

use super::pool::{Pages, Row};
use super::stage::Stage;

/// One arm of a group. Rows are named by their index in [`Wiring::rows`].
pub struct Lane {
    /// The rows whose sum is that over the arm's bites, and over the core's for a full arm.
    pub summed: Range<usize>,
    /// The sums over the arm's first line and over the core, which go into the handover.
    pub rim: Option<usize>,
    pub core: Option<usize>,
    /// Its part of [`Wiring::updates`].
    pub updates: Range<usize>,
    /// Where a short arm writes its core's sum, for the full arms that grow from it.
    pub new_core: Option<usize>,
}

/// Row `to` becomes the arm's values plus row `from`.
pub struct Update {
    pub from: Option<usize>,
    pub to: usize,
}

/// A row for the next layer, as one term of one arm.
pub struct Output {
    pub arm: usize,
    pub term: usize,
    pub row: Row,
}

pub struct Wiring {
    pub rows: Vec<Row>,
    pub lanes: Vec<Lane>,
    pub updates: Vec<Update>,
    /// The arm and the term that each row becomes.
    destinations: Vec<Option<(usize, usize)>>,
}

impl Wiring {
    /// Wires `arms`, given each one's terms in order. New rows hold `bytes`.
    pub fn new(
        stage: &Stage,
        arms: Range<usize>,
        mut inputs: Vec<Option<Row>>,
        bytes: Range<usize>,
        pages: &mut Pages,
    ) -> Wiring {
        let terms = stage.arms.terms();
        let mut wiring = Wiring {
            rows: Vec::with_capacity(inputs.len()),
            lanes: Vec::with_capacity(arms.len()),
            updates: Vec::with_capacity(inputs.len()),
            destinations: Vec::with_capacity(inputs.len()),
        };
        // What still needs a row: its destination, and the update that writes it or else the lane.
        let mut unplaced = Vec::with_capacity(inputs.len());
        for (arm, inputs) in arms.zip(inputs.chunks_exact_mut(terms.count())) {
            let (first, first_update) = (wiring.rows.len(), wiring.updates.len());
            let (mut summed, mut rim, mut core) = (first..first, None, None);
            // An extra rim goes last, so that the summed rows lie together.
            for term in (0..terms.summed).chain((terms.summed..terms.count()).rev()) {
                let step = stage.arms.steps(arm)[term];
                let from = inputs[term].take().map(|row| {
                    wiring.rows.push(row);
                    wiring.destinations.push(step.keep().or(step.grow()).map(|arm| (arm, term)));
                    wiring.rows.len() - 1
                });
                if term < terms.summed || term == terms.core {
                    summed.end = wiring.rows.len();
                }
                if term == terms.core {
                    core = from;
                    if let (None, Some(keeper)) = (from, step.keep()) {
                        unplaced.push(((keeper, term), Err(wiring.lanes.len())));
                    }
                } else if term == terms.rim {
                    rim = from;
                }
                if let Some(grower) = step.grow() {
                    if from.is_none() || step.keep().is_some() {
                        unplaced.push(((grower, term), Ok(wiring.updates.len())));
                    }
                    wiring.updates.push(Update { from, to: from.unwrap_or(0) });
                }
            }
            assert_eq!(wiring.rows.len() - first, stage.arms.inputs(arm), "a row has gone missing");
            let updates = first_update..wiring.updates.len();
            wiring.lanes.push(Lane { summed, rim, core, updates, new_core: None });
        }
        let mut spare = 0;
        for (destination, writer) in unplaced {
            spare += wiring.destinations[spare..].iter().take_while(|used| used.is_some()).count();
            if spare == wiring.rows.len() {
                wiring.rows.push(pages.take(bytes.clone()));
                wiring.destinations.push(None);
            }
            wiring.destinations[spare] = Some(destination);
            match writer {
                Ok(update) => wiring.updates[update].to = spare,
                Err(lane) => wiring.lanes[lane].new_core = Some(spare),
            }
        }
        wiring
    }

    /// The rows of the next layer, which needs their bytes from `start` on; the rest is freed.
    pub fn outputs(self, start: usize, pages: &mut Pages) -> Vec<Output> {
        let mut outputs = Vec::with_capacity(self.rows.len());
        for (mut row, destination) in self.rows.into_iter().zip(self.destinations) {
            match destination {
                Some((arm, term)) => {
                    pages.trim(&mut row, start);
                    outputs.push(Output { arm, term, row });
                }
                None => pages.give(row),
            }
        }
        outputs
    }
}
