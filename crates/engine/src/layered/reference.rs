//! The layered sweep at its plainest: the same cut, schedules and handover, one position at a time.
//!
//! It has no vectors, groups, pages or workers, and keeps every value. Tests hold it against the
//! rules, and the real sweep against it.

use chomp_lattice::Shape;
use chomp_lattice::cut::{Cut, Schedule};

/// X(s) = `finish`(the values after each bite, `combine`d), in which 0 stands for no value.
pub struct Recurrence<'a> {
    pub combine: &'a dyn Fn(u64, u64) -> u64,
    pub finish: &'a dyn Fn(u64) -> u64,
    /// The value of the empty position.
    pub empty: u64,
}

/// A number for each arm and each leg.
type Matrix = Vec<Vec<u64>>;

impl Recurrence<'_> {
    /// Sweeps a shape, and gives the value of any position inside it.
    pub fn sweep(&self, shape: &Shape, offset: u32) -> impl Fn(&Shape) -> u64 + use<> {
        let (cut, mut stages, mut handover) = (Cut::new(shape, offset), Vec::new(), Matrix::new());
        for stage in 0..cut.stages() {
            let (arms, legs) = (Schedule::new(&cut.arms(stage)), Schedule::new(&cut.legs(stage)));
            let values;
            (values, handover) = self.sweep_stage(&arms, &legs, &handover, stage == 0);
            stages.push((arms, legs, values));
        }
        move |position| {
            let (arms, legs, values) = &stages[cut.stage_of(position) as usize];
            let (arm, leg) = cut.split(position);
            values[arms.index_of(&arm)][legs.index_of(&leg)]
        }
    }

    /// The values of one stage, and its handover for the next.
    fn sweep_stage(
        &self,
        arms: &Schedule,
        legs: &Schedule,
        handover_in: &Matrix,
        is_first: bool,
    ) -> (Matrix, Matrix) {
        let (of_arm, of_leg) = (arms.terms(), legs.terms());
        let mut values = vec![vec![0; legs.diagrams()]; arms.diagrams()];
        let mut handover_out = vec![vec![0; legs.full_diagrams()]; arms.full_diagrams()];
        // An arm's terms go down a column of the matrix, and a leg's along a row.
        let mut columns = vec![vec![vec![0; of_arm.count()]; arms.diagrams()]; legs.diagrams()];
        for (arm, arm_place) in places(arms) {
            let mut row = vec![vec![0; of_leg.count()]; legs.diagrams()];
            for (leg, leg_place) in places(legs) {
                let (arm_terms, leg_terms) = (&columns[leg][arm], &row[leg]);
                let core = match (arm_place, leg_place) {
                    (Place::Short(arm), Place::Short(leg)) => handover_in[arm][leg],
                    (Place::Short(_), Place::Full(_)) => leg_terms[of_leg.core],
                    (Place::Full(_), _) => arm_terms[of_arm.core],
                };
                let bites = [&[core], &arm_terms[..of_arm.summed], &leg_terms[..of_leg.summed]];
                let is_empty = is_first && (arm, leg) == (0, 0);
                let value =
                    if is_empty { self.empty } else { (self.finish)(self.sum(&bites.concat())) };
                values[arm][leg] = value;
                if let (Place::Full(arm), Place::Full(leg)) = (arm_place, leg_place) {
                    let rims = (self.combine)(arm_terms[of_arm.rim], leg_terms[of_leg.rim]);
                    handover_out[arm][leg] = self.sum(&[core, value, rims]);
                }
                self.pass_on(arms, arm, (core, value), &mut columns[leg]);
                self.pass_on(legs, leg, (core, value), &mut row);
            }
        }
        (values, handover_out)
    }

    /// Gives a diagram's terms to those with one more square. `terms` has those of every diagram.
    fn pass_on(
        &self,
        side: &Schedule,
        diagram: usize,
        (core, value): (u64, u64),
        terms: &mut Matrix,
    ) {
        let mut own = terms[diagram].clone();
        own[side.terms().core] = core;
        for (term, step) in side.steps(diagram).iter().enumerate() {
            if let Some(next) = step.keep() {
                terms[next][term] = own[term];
            }
            if let Some(next) = step.grow() {
                let joining = (term + 1..own.len()).find(|&later| side.has(diagram, later));
                let joining =
                    joining.filter(|_| side.merges(diagram, term)).map_or(0, |it| own[it]);
                terms[next][term] = self.sum(&[value, own[term], joining]);
            }
        }
    }

    fn sum(&self, values: &[u64]) -> u64 {
        values.iter().copied().fold(0, self.combine)
    }
}

/// A diagram's number among the short ones of its side, or among the full ones.
#[derive(Clone, Copy)]
enum Place {
    Short(usize),
    Full(usize),
}

/// The index and the place of each diagram, in order.
fn places(side: &Schedule) -> impl Iterator<Item = (usize, Place)> {
    let layers = side.layers().iter();
    layers
        .flat_map(|it| it.among_short().map(Place::Short).chain(it.among_full().map(Place::Full)))
        .enumerate()
}
