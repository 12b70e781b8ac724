//! Grundy values: G(s) is the least number that no position one bite from s has.
//!
//! The poison alone has the value 0. One sweep reads a whole table or list, or what every bite leaves.

use std::collections::BTreeSet;

use chomp_engine::{Kernel, SweepSpec, Values};
use chomp_lattice::Shape;

use crate::targets::Targets;
use crate::{Bars, Method, Recipe, Refusal, Solver, SweepQuestion, Tuning};
use crate::{every_bite, one_pass, plausible, route};

/// The Grundy value of a diagram.
pub struct Grundy<A> {
    position: Shape,
    targets: Targets,
    /// Checks the value of each target, and makes the answer.
    read: fn(&Shape, &Targets, &[u64]) -> Result<A, String>,
}

impl Grundy<u32> {
    pub fn of(position: Shape) -> Self {
        Grundy { position, targets: Targets::Nothing, read: |it, _, read| checked(it, read[0]) }
    }
}

impl Grundy<Vec<u32>> {
    /// The value that each bite but the poison's leaves, in the order of [`Shape::bites`].
    pub fn of_every_bite(position: Shape) -> Self {
        Grundy { position, targets: Targets::Bites, read: read_bites }
    }

    /// The value of each of these positions, none of which is empty.
    pub fn of_each(positions: &[Shape]) -> Self {
        let (position, targets) = Targets::listed(positions);
        Grundy { position, targets, read: read_each }
    }
}

impl Grundy<Bars<u32>> {
    pub fn of_every_bar(largest: Shape) -> Self {
        Grundy { position: largest, targets: Targets::Bars, read: read_table }
    }
}

impl<A> Grundy<A> {
    fn check(&self) -> Result<(), Refusal> {
        if self.position.is_empty() {
            return Err(Refusal::Invalid("the empty position has no Grundy value".into()));
        }
        self.targets.check(&self.position)
    }

    /// Whether it reads the whole position before its targets. A table ends with it, and a
    /// list has no use for it.
    fn reads_whole(&self) -> bool {
        !matches!(self.targets, Targets::Bars | Targets::Listed(_))
    }

    fn targets(&self) -> f64 {
        f64::from(self.reads_whole()) + self.targets.count(&self.position)
    }

    /// The bytes of the targets, if this recipe can do it.
    fn list_bytes(&self, oriented: &Shape, recipe: &Recipe) -> Option<f64> {
        one_pass::target_bytes(oriented, self.targets())
            .filter(|_| one_pass::in_reach(oriented, recipe))
    }
}

fn checked(position: &Shape, reading: u64) -> Result<u32, String> {
    let value = u32::try_from(reading).ok();
    value
        .filter(|&value| plausible::can_have_value(position, value.into()))
        .ok_or_else(|| format!("{} cannot have the value {reading}", position.compact()))
}

fn read_each(whole: &Shape, targets: &Targets, readings: &[u64]) -> Result<Vec<u32>, String> {
    targets.list(whole, false).iter().zip(readings).map(|(it, &read)| checked(it, read)).collect()
}

/// The readings are of the position, of the empty one that the poison leaves, and of the rest.
fn read_bites(position: &Shape, _: &Targets, readings: &[u64]) -> Result<Vec<u32>, String> {
    let values = every_bite::grundy_values(checked(position, readings[0])?, &readings[2..])?;
    let (mut by_rows, mut by_cols) = (BTreeSet::new(), BTreeSet::new());
    // A position with few rows is checked quickly.
    let turned = position.height() > position.width();
    let flat = if turned { position.conjugate() } else { position.clone() };
    for (bite, &value) in position.bites().skip(1).zip(&values) {
        let left = flat.bite(if turned { bite.transposed() } else { bite }).unwrap_or_default();
        // Of two bites in a line, one can follow the other.
        let new = by_rows.insert((bite.row, value)) && by_cols.insert((bite.col, value));
        if !new || !plausible::can_have_value(&left, value.into()) {
            return Err(format!("the bite {bite} cannot leave the value {value}"));
        }
    }
    if readings[1] == 0 { Ok(values) } else { Err("the empty position has no value".into()) }
}

fn read_table(largest: &Shape, _: &Targets, readings: &[u64]) -> Result<Bars<u32>, String> {
    let mut next = readings.iter().copied();
    let values = Bars::from_fn(largest.height(), largest.width(), |_, _| next.next().unwrap_or(0));
    // Of two bars with a side in common, one is a bite away from the other.
    let (mut by_rows, mut by_cols) = (BTreeSet::new(), BTreeSet::new());
    for (m, n, &value) in values.iter() {
        let possible = plausible::can_have_value(&Shape::bar(m.min(n), m.max(n)), value);
        let new = by_rows.insert((m, value)) && by_cols.insert((n, value));
        if !possible || !new || values.get(n, m).is_some_and(|&mirrored| mirrored != value) {
            return Err(format!("{m}x{n} cannot have the value {value} in this table"));
        }
    }
    values.try_map(|value| value.try_into().ok()).ok_or("a value is too large".into())
}

impl<A: 'static> SweepQuestion<A> for Grundy<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.check()?;
        let methods = [Method::Plain, Method::Layered];
        route::cheapest(&self.position, tuning, &methods, |shape, recipe| {
            let bytes = self.list_bytes(shape, recipe)?;
            Some(route::cost(shape, recipe, &Values::Grundy, self.targets())?.with_list(bytes))
        })
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        self.check()?;
        let shape = route::oriented(&self.position, recipe);
        let list_bytes = self.list_bytes(&shape, recipe).ok_or(one_pass::out_of_reach(recipe))?;
        let mut targets = Vec::from_iter(self.reads_whole().then(|| shape.clone()));
        targets.extend(self.targets.list(&self.position, recipe.transposed));
        let job = route::job(SweepSpec { shape, targets, values: Values::Grundy }, recipe, kernel)?;
        let Grundy { position, targets, read } = self;
        let (position, targets, read, count) =
            (position.clone(), targets.clone(), *read, self.targets());
        Ok(Solver::one_pass(job, list_bytes, move |readings| {
            if readings.len() as f64 != count {
                return Err(format!("it has {} readings, not {count}", readings.len()));
            }
            read(&position, &targets, readings)
        }))
    }
}

#[cfg(test)]
mod tests;
