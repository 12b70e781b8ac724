//! Winning bites: those that leave a P-position, where P(s) = not (or over the bites of P(rest)).
//!
//! Whatever one bite leaves of a smaller bar lies inside the largest, so one sweep fills a table.

mod candidates;

use std::collections::BTreeMap;

use chomp_engine::sieve::{Found, Sieve};
use chomp_engine::{Job, Kernel, SweepSpec, Values};
use chomp_lattice::{Bite, Shape};

use crate::targets::Targets;
use crate::{
    Bars, Method, Recipe, Refusal, Solver, SweepQuestion, Tuning, one_pass, plausible, route,
};
use candidates::{Candidates, Listed, Openings, Options};

/// The memory of one bar's answer in a table.
const BYTES_A_BAR: f64 = 150.0;

/// The winning bites of a diagram, in lexicographic order. A P-position has none.
pub struct Solve<A> {
    position: Shape,
    /// The positions whose winning bites are wanted, if it is not the whole one.
    targets: Targets,
    prepare: Prepare<A>,
}

/// Makes the solver for the shape as it is swept.
type Prepare<A> = fn(&Solve<A>, Shape, &Recipe, Kernel) -> Result<Solver<A>, Refusal>;

impl Solve<Vec<Bite>> {
    pub fn of(position: Shape) -> Self {
        let prepare: Prepare<Vec<Bite>> = |question, shape, recipe, kernel| {
            let (position, transposed) = (question.position.clone(), recipe.transposed);
            let options = Options::new(shape.clone());
            question.solver_of((shape, recipe, kernel), options.clone(), move |lost| {
                let bites = lost.iter().filter_map(|&index| options.bite(index));
                let bites = bites.map(|bite| if transposed { bite.transposed() } else { bite });
                checked(&position, bites.collect())
                    .map_err(|fault| format!("{} {fault}", position.compact()))
            })
        };
        Solve { position, targets: Targets::Nothing, prepare }
    }
}

impl Solve<Vec<Vec<Bite>>> {
    /// The winning bites of each of these positions, none of which is empty.
    pub fn of_each(positions: &[Shape]) -> Box<dyn SweepQuestion<Vec<Vec<Bite>>>> {
        let prepare: Prepare<Vec<Vec<Bite>>> = |question, shape, recipe, kernel| {
            let transposed = recipe.transposed;
            let positions = question.targets.list(&question.position, transposed);
            question.list_bytes(&shape, recipe).ok_or(one_pass::out_of_reach(recipe))?;
            let listed = Listed::new(&positions);
            question.solver_of((shape, recipe, kernel), listed.clone(), move |lost| {
                let solved = |(position, bites): (&Shape, Vec<Bite>)| match checked(position, bites)
                {
                    Ok(bites) => Ok(if transposed { mirrored(bites) } else { bites }),
                    Err(fault) => Err(format!("{} {fault}", position.compact())),
                };
                positions.iter().zip(listed.winning_bites(&positions, lost)).map(solved).collect()
            })
        };
        let (position, targets) = Targets::listed(positions);
        let tall: Vec<bool> = positions.iter().map(|it| it.height() > it.width()).collect();
        Solve { position, targets, prepare }.map(move |all| {
            let as_asked = |(bites, &tall)| if tall { mirrored(bites) } else { bites };
            all.into_iter().zip(&tall).map(as_asked).collect()
        })
    }
}

impl Solve<Bars<Vec<Bite>>> {
    pub fn of_every_bar(largest: Shape) -> Self {
        let prepare: Prepare<Bars<Vec<Bite>>> = |question, shape, recipe, kernel| {
            let (largest, transposed) = (question.position.clone(), recipe.transposed);
            let openings = Openings::new(&shape);
            question.solver_of((shape, recipe, kernel), openings, move |lost| {
                let bites = lost.iter().flat_map(|&index| openings.bites(index));
                let as_asked = |(m, n, bite): (u32, u32, Bite)| match transposed {
                    true => (n, m, bite.transposed()),
                    false => (m, n, bite),
                };
                table(&largest, bites.map(as_asked))
            })
        };
        Solve { position: largest, targets: Targets::Bars, prepare }
    }
}

impl<A: 'static> Solve<A> {
    fn check(&self) -> Result<(), Refusal> {
        if self.position.is_empty() {
            return Err(Refusal::Invalid("the empty position has no bite to take".into()));
        }
        self.targets.check(&self.position)
    }

    /// About how many bites win: few in a bar, and in any shape at most one a row.
    fn winners(&self) -> f64 {
        let lines = f64::from(self.position.height().min(self.position.width()));
        match &self.targets {
            Targets::Bars => 1.2 * self.position.area() as f64,
            Targets::Listed(positions) => lines * positions.len() as f64,
            _ => lines,
        }
    }

    fn candidates(&self, oriented: &Shape) -> f64 {
        match &self.targets {
            Targets::Bars => Openings::new(oriented).count() as f64,
            Targets::Listed(positions) => positions.iter().map(|it| it.area() as f64).sum(),
            _ => oriented.area() as f64,
        }
    }

    /// The bytes of the targets and the answer, if this recipe can do it.
    fn list_bytes(&self, oriented: &Shape, recipe: &Recipe) -> Option<f64> {
        let targets = match recipe.method {
            Method::Sieve if !matches!(self.targets, Targets::Listed(_)) => 0.0,
            _ => one_pass::target_bytes(oriented, self.candidates(oriented))?,
        };
        one_pass::in_reach(oriented, recipe).then(|| targets + BYTES_A_BAR * self.winners())
    }

    /// The solver that finds which `candidates` are lost, and hands their indices to `read`.
    fn solver_of(
        &self,
        (shape, recipe, kernel): (Shape, &Recipe, Kernel),
        candidates: impl Candidates,
        read: impl Fn(&[u64]) -> Result<A, String> + 'static,
    ) -> Result<Solver<A>, Refusal> {
        let list_bytes = self.list_bytes(&shape, recipe).ok_or(one_pass::out_of_reach(recipe))?;
        let (count, sieved) = (candidates.count(), recipe.method == Method::Sieve);
        let job: Box<dyn Job> = if sieved {
            let collect =
                Box::new(move |found: &Found<'_>, tally: &mut _| candidates.collect(found, tally));
            Box::new(Sieve::new(shape, collect, self.winners(), kernel))
        } else {
            let spec = SweepSpec { shape, targets: candidates.list(), values: Values::Losing };
            route::job(spec, recipe, kernel)?
        };
        let read = move |readings: &[u64]| {
            if sieved {
                let pairs = one_pass::tallied(readings, count)?;
                if pairs.iter().all(|&[_, times]| times == 1) {
                    return read(&pairs.iter().map(|&[index, _]| index).collect::<Vec<_>>());
                }
            } else if readings.is_sorted_by(|a, b| a < b) && readings.iter().all(|&i| i < count) {
                return read(readings);
            }
            Err("its readings are not a set of this question's positions".into())
        };
        Ok(Solver::one_pass(job, list_bytes, read))
    }
}

impl<A: 'static> SweepQuestion<A> for Solve<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.check()?;
        let methods = [Method::Plain, Method::Sieve, Method::Layered];
        route::cheapest(&self.position, tuning, &methods, |shape, recipe| {
            let bytes = self.list_bytes(shape, recipe)?;
            let cost = match recipe.method {
                Method::Sieve => {
                    let (shape, winners) = (shape.clone(), self.winners());
                    route::Cost::new(move |crew| Sieve::needs_for(&shape, winners, crew))
                }
                _ => route::cost(shape, recipe, &Values::Losing, self.candidates(shape))?,
            };
            Some(cost.with_list(bytes))
        })
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        self.check()?;
        (self.prepare)(self, route::oriented(&self.position, recipe), recipe, kernel)
    }
}

/// The winning bites of one position in order, or what the theory says against them.
fn checked(position: &Shape, mut bites: Vec<Bite>) -> Result<Vec<Bite>, &'static str> {
    bites.sort_unstable();
    plausible::against_bites(position, &bites).map_or(Ok(bites), Err)
}

/// The same for a bar, which is turned to have few rows so that the check takes little time.
fn checked_bar(rows: u32, cols: u32, bites: Vec<Bite>) -> Result<Vec<Bite>, &'static str> {
    if rows <= cols {
        return checked(&Shape::bar(rows, cols), bites);
    }
    checked(&Shape::bar(cols, rows), mirrored(bites)).map(mirrored)
}

/// The winning bites of the mirror image. No one of them eats another, so their order is reversed.
pub(crate) fn mirrored(bites: Vec<Bite>) -> Vec<Bite> {
    bites.into_iter().rev().map(Bite::transposed).collect()
}

/// Sorts the winning bites of all the bars inside `largest` into a table, and checks them.
fn table(
    largest: &Shape,
    bites: impl Iterator<Item = (u32, u32, Bite)>,
) -> Result<Bars<Vec<Bite>>, String> {
    let mut by_bar = BTreeMap::<_, Vec<Bite>>::new();
    bites.for_each(|(m, n, bite)| by_bar.entry((m, n)).or_default().push(bite));
    let mut fault = None;
    let table = Bars::from_fn(largest.height(), largest.width(), |m, n| {
        checked_bar(m, n, by_bar.remove(&(m, n)).unwrap_or_default()).unwrap_or_else(|why| {
            fault.get_or_insert_with(|| format!("{m}x{n} {why}"));
            Vec::new()
        })
    });
    let mirror_agrees = |&(m, n, bites): &(u32, u32, &Vec<Bite>)| {
        let has = |other: &Vec<Bite>| bites.iter().all(|bite| other.contains(&bite.transposed()));
        table.get(n, m).is_none_or(has)
    };
    let unlike = table.iter().find(|bar| !mirror_agrees(bar));
    let fault = fault.or(unlike.map(|(m, n, _)| format!("{m}x{n} and {n}x{m} are said to differ")));
    fault.map_or(Ok(table), Err)
}

#[cfg(test)]
mod tests;
