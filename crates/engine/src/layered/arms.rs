//! The arms' side of one strip of a group, with vectors along the legs.

use fearless_simd::Simd;

use super::algebra::Algebra;
use super::pool::{Line, Lookahead, STRIP_LINES, Strip};
use super::tiles::Tiles;
use super::wiring::{Update, Wiring};
use crate::kernel::apart;

/// The strips fetched ahead with the updates of each lane.
const FETCHED_A_LANE: usize = 2;

/// A group's lanes and updates, with the current strip of each of its rows.
pub struct ArmStrips<'a, 'b, A> {
    pub algebra: A,
    pub wiring: &'a Wiring,
    pub strips: &'a mut [&'b mut Strip],
}

impl<A: Algebra> ArmStrips<'_, '_, A> {
    /// Adds up each arm's running sums, and its sum over the core if it is full. `rims` gets what
    /// the arm adds to the handover. Then it merges the sums of lines that join a run.
    pub fn add_up<S: Simd>(
        &mut self,
        simd: S,
        mut sums: Tiles<'_, A>,
        mut rims: Option<Tiles<'_, A>>,
    ) {
        apart(
            simd,
            #[inline(always)]
            move || {
                let (algebra, strips) = (self.algebra, &mut *self.strips);
                for (index, lane) in self.wiring.lanes.iter().enumerate() {
                    let core = lane.core.map_or(&ZEROS, |row| strips[row as usize]);
                    let mut sum = *core;
                    for strip in &strips[lane.summed.clone()] {
                        add(algebra, simd, &mut sum, strip);
                    }
                    sums.put(index, &sum);
                    if let Some(rims) = &mut rims {
                        let mut sum = *core;
                        add(
                            algebra,
                            simd,
                            &mut sum,
                            lane.rim.map_or(&ZEROS, |row| strips[row as usize]),
                        );
                        rims.put(index, &sum);
                    }
                    let mut merging = lane.merging;
                    while merging != 0 {
                        let row = lane.summed.start + merging.trailing_zeros() as usize;
                        let mut sum = *strips[row];
                        add(algebra, simd, &mut sum, strips[row + 1]);
                        (*strips[row], merging) = (sum, merging & (merging - 1));
                    }
                }
            },
        );
    }

    /// Writes the running sums of the next layer, and passes on the short arms' `cores`.
    pub fn update<S: Simd>(
        &mut self,
        simd: S,
        values: Tiles<'_, A>,
        cores: Tiles<'_, A>,
        ahead: &mut Lookahead<'_>,
    ) {
        apart(
            simd,
            #[inline(always)]
            move || {
                let (algebra, strips) = (self.algebra, &mut *self.strips);
                for (index, lane) in self.wiring.lanes.iter().enumerate() {
                    let values = values.get(index);
                    ahead.fetch(FETCHED_A_LANE);
                    for &Update { from, to } in &self.wiring.updates[lane.updates.clone()] {
                        let mut sum = values;
                        add(
                            algebra,
                            simd,
                            &mut sum,
                            from.map_or(&ZEROS, |row| strips[row as usize]),
                        );
                        *strips[to as usize] = sum;
                    }
                    if let Some(row) = lane.new_core {
                        *strips[row as usize] = cores.get(index);
                    }
                }
            },
        );
    }
}

static ZEROS: Strip = [Line([0; 8]); STRIP_LINES];

#[inline(always)]
fn add<A: Algebra, S: Simd>(algebra: A, simd: S, sum: &mut Strip, strip: &Strip) {
    for (sum, &line) in sum.iter_mut().zip(strip) {
        *sum = algebra.combine_lines(simd, *sum, line);
    }
}
