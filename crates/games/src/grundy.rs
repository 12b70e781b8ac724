//! Grundy values: G(s) is the least number that no position one bite from s has.
//!
//! The poison alone has the value 0. One sweep reads every bar of a table.

use std::collections::BTreeSet;

use chomp_engine::{Kernel, Survey, Values};
use chomp_lattice::Shape;
use serde::{Deserialize, Serialize};

use crate::one_pass::{self, OnePass};
use crate::table::bars;
use crate::{Answer, Ask, Method, Recipe, Refusal, Solver, Table, Tuning, known, route};

/// Answered by a number, or numbers for a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grundy {
    pub position: Shape,
    pub table: bool,
}

impl Grundy {
    fn check(&self) -> Result<(), Refusal> {
        if self.position.is_empty() {
            return Err(Refusal::Invalid("the empty position has no Grundy value".into()));
        }
        route::check(&self.position, self.table)
    }

    fn targets(&self) -> f64 {
        if self.table { self.position.area() as f64 } else { 1.0 }
    }

    /// The bytes of the targets, if this recipe can do it.
    fn list_bytes(&self, oriented: &Shape, recipe: &Recipe) -> Option<f64> {
        one_pass::target_bytes(oriented, self.targets())
            .filter(|_| one_pass::in_reach(oriented, recipe))
    }

    fn read(&self, readings: &[u64]) -> Result<Answer, String> {
        let position = &self.position;
        if readings.len() as f64 != self.targets() {
            return Err(format!("it has {} readings, not {}", readings.len(), self.targets()));
        }
        if !self.table {
            return match readings[0] {
                value if known::can_be_worth(position, value) => Ok(Answer::Number(value.into())),
                value => Err(format!("{} cannot have the value {value}", position.compact())),
            };
        }
        let mut next = readings.iter().copied();
        let (rows, cols) = (position.height(), position.width());
        let values = Table::from_fn(rows, cols, |_, _| next.next().unwrap_or(0));
        // Of two bars with a side in common, one is a bite away from the other.
        let (mut by_rows, mut by_cols) = (BTreeSet::new(), BTreeSet::new());
        for (m, n, &value) in values.iter() {
            let possible = known::can_be_worth(&Shape::bar(m.min(n), m.max(n)), value);
            let new = by_rows.insert((m, value)) && by_cols.insert((n, value));
            if !possible || !new || values.get(n, m).is_some_and(|&mirrored| mirrored != value) {
                return Err(format!("{m}x{n} cannot have the value {value} in this table"));
            }
        }
        let value = |m, n| values.get(m, n).copied().unwrap_or(0).into();
        Ok(Answer::Numbers(Table::from_fn(rows, cols, value)))
    }
}

impl Ask for Grundy {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.check()?;
        let methods = [Method::Plain, Method::Layered];
        route::cheapest(&self.position, tuning, &methods, |shape, recipe| {
            let bytes = self.list_bytes(shape, recipe)?;
            let needs = route::needs(shape, recipe, &Values::Grundy, self.targets(), tuning.crew)?;
            Some((one_pass::with_list(needs, bytes), 1))
        })
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        self.check()?;
        let shape = route::oriented(&self.position, recipe);
        let list_bytes = self.list_bytes(&shape, recipe).ok_or(one_pass::out_of_reach(recipe))?;
        let bar = |(m, n)| if recipe.transposed { Shape::bar(n, m) } else { Shape::bar(m, n) };
        let targets = match self.table {
            true => bars(self.position.height(), self.position.width()).map(bar).collect(),
            false => vec![shape.clone()],
        };
        let job = route::job(Survey { shape, targets, values: Values::Grundy }, recipe, kernel)?;
        let question = self.clone();
        Ok(Box::new(OnePass {
            job,
            list_bytes,
            read: move |readings: &[u64]| question.read(readings),
        }))
    }
}

#[cfg(test)]
mod tests;
