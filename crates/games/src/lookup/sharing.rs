//! Which positions of a list share a sweep.
//!
//! A sweep must cover the union of its positions, and that of 1x1000 and 10x10 is far larger than
//! both. So the positions are laid flat and sorted, which brings similar ones together, and the
//! list is halved again and again. Each part gets one sweep if that is cheaper than its two halves.
//! The sweep reads just the positions of the part, unless they are so many that a table is quicker.

use chomp_engine::Kernel;
use chomp_lattice::Shape;

use super::{TableKind, TablePlan};
use crate::Tuning;
use crate::targets::{flat, union};

/// About the time to choose and set up the job of one position.
const SETUP_SECONDS: f64 = 1e-4;

/// The same for a job that reads several, which all the workers run together.
const JOB_SECONDS: f64 = 3e-3;

/// About the time to make and check one reading, for each word of its value.
const READING_SECONDS: f64 = 1e-6;

/// About how much quicker than a table's sweep the best one that keeps no table is.
const ADVANTAGE: f64 = 20.0;

/// How much longer that takes if it reads several positions, and so cannot join or stop early.
const SHARING: f64 = 1.5;

/// A sweep that takes longer is worth a close look at its memory while parts are compared.
const LONG_SECONDS: f64 = 0.5;

/// Positions that one sweep answers.
#[derive(Debug)]
pub struct SharedPlan<K> {
    /// The table that holds them. Without one, the sweep is [`TableKind::of_each`].
    pub table: Option<TablePlan<K>>,
    /// Their indices in the list.
    pub members: Vec<usize>,
}

/// The sweeps that are worth sharing, for a list of `length` entries. Each fits the memory by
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
    let flat = |index: usize| position(index).map(flat);
    let (mut sizes, mut all) = (Vec::new(), Shape::default());
    for (index, shape) in (0..length).filter_map(|index| Some((index, flat(index)?))) {
        sizes.push(Entry {
            height: shape.height(),
            width: shape.width(),
            area: shape.area(),
            index,
        });
        all = union(all, &shape);
    }
    sizes.sort_unstable();
    let halving = Halving { kind, flat: &flat, tuning };
    let mut groups = match TablePlan::if_numbered(&all, kind).filter(|it| halving.holds(it)) {
        _ if sizes.is_empty() => Vec::new(),
        // The sweep is so quick that comparing it with smaller ones would take longer.
        Some(plan) if plan.needs.seconds < 0.1 * SETUP_SECONDS * sizes.len() as f64 => {
            vec![SharedPlan { table: Some(plan), members: indices(&sizes) }]
        }
        _ => halving.best(&sizes).groups,
    };
    groups.retain(|group| group.table.is_some() || halving.can_read(&group.members));
    groups
}

/// A position of the list, laid flat.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    height: u32,
    width: u32,
    area: u64,
    index: usize,
}

fn indices(entries: &[Entry]) -> Vec<usize> {
    entries.iter().map(|entry| entry.index).collect()
}

/// Splits two or more sorted entries near their middle. Equal heights stay together if they can,
/// and then equal widths, so that one odd position does not break up its neighbours.
fn halves(entries: &[Entry]) -> (&[Entry], &[Entry]) {
    let middle = entries.len() / 2;
    let nearest_change = |side: fn(&Entry) -> u32| {
        let changes = (1..entries.len()).filter(|&at| side(&entries[at - 1]) != side(&entries[at]));
        changes.min_by_key(|at| at.abs_diff(middle))
    };
    let change = nearest_change(|it| it.height).or_else(|| nearest_change(|it| it.width));
    entries.split_at(change.unwrap_or(middle))
}

struct Halving<'a, K> {
    kind: K,
    flat: &'a dyn Fn(usize) -> Option<Shape>,
    tuning: &'a Tuning,
}

/// The cheapest way found to answer a part of the list.
struct Part<K> {
    union: Shape,
    /// The readings that its positions would take.
    readings: f64,
    seconds: f64,
    groups: Vec<SharedPlan<K>>,
}

impl<K: TableKind> Halving<'_, K> {
    fn holds(&self, table: &TablePlan<K>) -> bool {
        table.needs.memory <= self.tuning.memory
    }

    /// Whether a sweep that reads these positions is within every limit.
    fn can_read(&self, members: &[usize]) -> bool {
        let positions: Vec<Shape> = members.iter().filter_map(|&it| (self.flat)(it)).collect();
        let question = self.kind.of_each(&positions);
        let job = question.choose(self.tuning).and_then(|it| question.solver(&it, Kernel::best()));
        job.is_ok_and(|job| job.needs(self.tuning.crew).memory <= self.tuning.memory)
    }

    /// About the time of the best sweep over the bound of this table.
    fn sweep_seconds(&self, table: &TablePlan<K>) -> f64 {
        let threads = self.tuning.crew.workers * self.tuning.crew.threads;
        table.needs.seconds / (ADVANTAGE * threads as f64)
    }

    fn best(&self, entries: &[Entry]) -> Part<K> {
        if let [Entry { index, .. }] = *entries {
            let union = (self.flat)(index).unwrap_or_default();
            // A position that cannot be numbered shares no sweep, so its time is unused.
            let table = TablePlan::if_numbered(&union, self.kind);
            let seconds = SETUP_SECONDS + table.map_or(0.0, |table| self.sweep_seconds(&table));
            return Part { readings: K::readings(&union), union, seconds, groups: Vec::new() };
        }
        let (first, second) = halves(entries);
        let (first, second) = (self.best(first), self.best(second));
        let mut part = Part {
            union: union(first.union, &second.union),
            readings: first.readings + second.readings,
            seconds: first.seconds + second.seconds,
            groups: first.groups.into_iter().chain(second.groups).collect(),
        };
        let Some(table) = TablePlan::if_numbered(&part.union, self.kind) else { return part };
        let to_read = READING_SECONDS * part.readings * table.width.swept_words as f64;
        let by_readings = JOB_SECONDS + SHARING * self.sweep_seconds(&table) + to_read;
        let by_table = if self.holds(&table) { table.needs.seconds } else { f64::INFINITY };
        let is_small = by_readings < LONG_SECONDS && self.holds(&table);
        let reads = by_readings < part.seconds.min(by_table)
            && (is_small || self.can_read(&indices(entries)));
        if reads || by_table < part.seconds {
            part.seconds = if reads { by_readings } else { by_table };
            let table = (!reads).then_some(table);
            part.groups = vec![SharedPlan { table, members: indices(entries) }];
        }
        part
    }
}
