//! The positions of one Grundy value: how many they are, or a list of them.
//!
//! The sieve finds those of value 0, and the plain sweep those of any value. A table counts the
//! positions of each height and width, and a bar holds those that are no taller and no wider.

mod listing;

use chomp_engine::plain::{Numbering, Tally, ValueTally};
use chomp_engine::sieve::{Found, Sieve};
use chomp_engine::{Crew, Job, Kernel, Needs};
use chomp_lattice::Shape;

use crate::route::swept;
use crate::{
    Bars, Method, Recipe, Refusal, Solver, SweepQuestion, Tuning, one_pass, plausible, route,
};
pub use listing::{Listing, ValueFilter};

/// The memory of one bar's count in a table.
const BYTES_A_BAR: f64 = 72.0;

/// How many non-empty positions inside a diagram have one Grundy value.
#[derive(Clone)]
pub struct CountPositions<A> {
    position: Shape,
    grundy: u32,
    table: bool,
    /// Makes the answer of the tally: a count for each [key](Sizes::key).
    read: fn(&Self, &Pairs) -> Result<A, String>,
}

type Pairs = [[u64; 2]];

/// Refuses what makes no sense, or has more positions than the sweeps that see each can number.
fn check(position: &Shape, table: bool) -> Result<(), Refusal> {
    route::check(position, table)?;
    if Numbering::new(position).is_some() {
        return Ok(());
    }
    Err(Refusal::PastLimit(format!(
        "it has {:.1e} positions, and at most {:.1e} can be listed or counted; choose a smaller bound",
        position.positions(),
        Numbering::MOST as f64
    )))
}

/// The methods that find the positions of one value.
fn methods(grundy: u32) -> &'static [Method] {
    if grundy == 0 { &[Method::Plain, Method::Sieve] } else { &[Method::Plain] }
}

/// The needs of a sweep that sees each position up to this value.
fn needs(shape: &Shape, recipe: &Recipe, grundy: u32, keys: f64, crew: Crew) -> Needs {
    match recipe.method {
        Method::Sieve => Sieve::needs_for(shape, keys, crew),
        _ => ValueTally::needs_for(shape, grundy, keys),
    }
}

/// The key of a position's size in the tally: its bar's place in the table, row by row.
#[derive(Clone, Copy)]
struct Sizes {
    /// What one more row, and one more column, of the swept shape add to a key.
    steps: [u64; 2],
}

impl Sizes {
    fn key(self, height: usize, width: u32) -> u64 {
        (height as u64 - 1) * self.steps[0] + u64::from(width - 1) * self.steps[1]
    }

    fn collect(self, found: &Found<'_>, tally: &mut Tally) {
        if self.steps == [0, 0] {
            return tally.add(0, found.count());
        }
        let mut by_height = Vec::new();
        found.each(|rows| {
            by_height.resize(by_height.len().max(rows.len()), 0);
            by_height[rows.len() - 1] += 1;
        });
        for (height, count) in (1..).zip(by_height) {
            tally.add(self.key(height, found.top()[0]), count);
        }
    }
}

impl<A> CountPositions<A> {
    fn keys(&self) -> u64 {
        if self.table { self.position.area().max(1) } else { 1 }
    }

    fn total(&self, pairs: &Pairs) -> Result<u64, String> {
        let total = pairs.iter().fold(0, |sum: u64, &[_, count]| sum.saturating_add(count));
        if total as f64 >= swept(&self.position).positions() {
            return Err("it counts more positions than there are".into());
        }
        if total < plausible::hooks_inside(&self.position, self.grundy) {
            return Err("it counts fewer positions than the hooks alone".into());
        }
        Ok(if self.position.is_empty() { 0 } else { total })
    }
}

impl CountPositions<u64> {
    pub fn of(position: Shape, grundy: u32) -> Self {
        CountPositions { position, grundy, table: false, read: Self::total }
    }
}

impl CountPositions<Bars<u64>> {
    pub fn of_every_bar(largest: Shape, grundy: u32) -> Self {
        CountPositions { position: largest, grundy, table: true, read: Self::by_bar }
    }

    fn by_bar(&self, pairs: &Pairs) -> Result<Bars<u64>, String> {
        self.total(pairs)?;
        let (rows, cols) = (self.position.height(), self.position.width() as usize);
        let mut pairs = pairs.iter().peekable();
        let by_size = Bars::from_fn(rows, cols as u32, |m, n| {
            let key = u64::from(m - 1) * cols as u64 + u64::from(n - 1);
            pairs.next_if(|pair| pair[0] == key).map_or(0, |pair| pair[1])
        });
        let sound = |&(m, n, &count): &(u32, u32, &u64)| {
            plausible::can_count(m, n, self.grundy, count)
                && by_size.get(n, m).is_none_or(|&mirrored| mirrored == count)
        };
        if let Some((m, n, count)) = by_size.iter().find(|size| !sound(size)) {
            return Err(format!(
                "there cannot be {count} such positions of {m} rows and {n} columns"
            ));
        }
        let (mut no_taller, mut no_wider) = (vec![0; cols], 0);
        Ok(Bars::from_fn(rows, cols as u32, |m, n| {
            let col = n as usize - 1;
            no_taller[col] += by_size.get(m, n).unwrap_or(&0);
            no_wider = no_taller[col] + if col == 0 { 0 } else { no_wider };
            no_wider
        }))
    }
}

impl<A: Clone + 'static> SweepQuestion<A> for CountPositions<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        check(&self.position, self.table)?;
        route::cheapest(&swept(&self.position), tuning, methods(self.grundy), |shape, recipe| {
            let (shape, recipe) = (shape.clone(), recipe.clone());
            let (grundy, keys) = (self.grundy, self.keys() as f64);
            Some(route::Cost::new(move |crew| needs(&shape, &recipe, grundy, keys, crew)))
        })
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        check(&self.position, self.table)?;
        let (shape, keys) = (route::oriented(&swept(&self.position), recipe), self.keys() as f64);
        if !methods(self.grundy).contains(&recipe.method) {
            return Err(one_pass::out_of_reach(recipe));
        }
        let sizes = Sizes {
            steps: match (self.table, recipe.transposed) {
                (false, _) => [0, 0],
                (true, false) => [self.position.width().into(), 1],
                (true, true) => [1, self.position.width().into()],
            },
        };
        let job: Box<dyn Job> = if recipe.method == Method::Sieve {
            let collect = move |found: &Found<'_>, tally: &mut Tally| sizes.collect(found, tally);
            Box::new(Sieve::new(shape, Box::new(collect), keys, kernel))
        } else {
            let key = move |rows: &[u32]| sizes.key(rows.len(), rows[0]);
            Box::new(ValueTally::new(shape, self.grundy, Box::new(key), keys, kernel))
        };
        let question = self.clone();
        Ok(Solver::one_pass(job, BYTES_A_BAR * keys, move |readings| {
            (question.read)(&question, one_pass::tallied(readings, question.keys())?)
        }))
    }
}

#[cfg(test)]
mod tests;
