//! Which positions of a list share a table.
//!
//! A table must hold the union of its positions, and that of 1x1000 and 10x10 is far larger than
//! both. So the positions are laid flat and sorted, which brings similar ones together, and the
//! list is halved again and again. Each part gets a table if that is cheaper than its two halves.

use chomp_lattice::Shape;

use super::{TableKind, TablePlan};
use crate::Tuning;

/// About the time to choose and set up the job of one position.
const SETUP_SECONDS: f64 = 1e-4;

/// About how much quicker than a table's sweep the best one for a single position is.
const ADVANTAGE_ALONE: f64 = 20.0;

/// Positions that one table answers.
#[derive(Debug)]
pub struct SharedPlan<K> {
    pub plan: TablePlan<K>,
    /// Their indices in the list.
    pub members: Vec<usize>,
}

/// The tables that are worth their sweeps, for a list of `length` entries. Each fits the memory by
/// itself. An entry that is in none, or has no `position`, is better answered alone.
///
/// Positions are asked for when they are needed, since a list of tall ones may not fit in memory.
pub fn share<K: TableKind>(
    kind: K,
    length: usize,
    position: impl Fn(usize) -> Option<Shape>,
    tuning: &Tuning,
) -> Vec<SharedPlan<K>> {
    if tuning.method.is_some() || tuning.cut.is_some() || tuning.route.is_some() {
        return Vec::new();
    }
    let flat = |index: usize| {
        let shape = position(index)?;
        Some(if shape.height() > shape.width() { shape.conjugate() } else { shape })
    };
    let (mut sizes, mut all) = (Vec::new(), Shape::default());
    for (index, shape) in (0..length).filter_map(|index| Some((index, flat(index)?))) {
        sizes.push((shape.height(), shape.width(), shape.area(), index));
        all = union(all, &shape);
    }
    sizes.sort_unstable();
    let members: Vec<usize> = sizes.into_iter().map(|(.., index)| index).collect();
    let halving = Halving { kind, flat: &flat, tuning };
    match halving.table(&all) {
        _ if members.is_empty() => Vec::new(),
        // The sweep is so quick that comparing it with smaller tables would take longer.
        Some(plan) if plan.needs.seconds < 0.1 * SETUP_SECONDS * members.len() as f64 => {
            vec![SharedPlan { plan, members }]
        }
        _ => halving.best(&members).groups,
    }
}

/// The least shape that holds both.
fn union(a: Shape, b: &Shape) -> Shape {
    if a.contains(b) {
        return a;
    }
    Shape::new((0..a.rows().len().max(b.rows().len())).map(|row| a.row(row).max(b.row(row))))
}

struct Halving<'a, K> {
    kind: K,
    flat: &'a dyn Fn(usize) -> Option<Shape>,
    tuning: &'a Tuning,
}

/// The cheapest way found to answer a part of the list.
struct Part<K> {
    union: Shape,
    seconds: f64,
    groups: Vec<SharedPlan<K>>,
}

impl<K: TableKind> Halving<'_, K> {
    fn table(&self, bound: &Shape) -> Option<TablePlan<K>> {
        TablePlan::if_numbered(bound, self.kind)
            .filter(|plan| plan.needs.memory <= self.tuning.memory)
    }

    fn best(&self, members: &[usize]) -> Part<K> {
        if let [index] = *members {
            let union = (self.flat)(index).unwrap_or_default();
            // A position too large for a table of its own is in none, so its time is unused.
            let table = self.table(&union).map_or(0.0, |plan| plan.needs.seconds);
            let threads = (self.tuning.crew.workers * self.tuning.crew.threads) as f64;
            let seconds = SETUP_SECONDS + table / (ADVANTAGE_ALONE * threads);
            return Part { union, seconds, groups: Vec::new() };
        }
        let (first, second) = members.split_at(members.len() / 2);
        let (first, second) = (self.best(first), self.best(second));
        let (union, apart) = (union(first.union, &second.union), first.seconds + second.seconds);
        match self.table(&union) {
            Some(plan) if plan.needs.seconds < apart => {
                let seconds = plan.needs.seconds;
                Part {
                    union,
                    seconds,
                    groups: vec![SharedPlan { plan, members: members.to_vec() }],
                }
            }
            _ => {
                let groups = first.groups.into_iter().chain(second.groups).collect();
                Part { union, seconds: apart, groups }
            }
        }
    }
}
