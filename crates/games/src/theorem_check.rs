//! Checks a known result against a sweep, on every position up to a size.

use std::collections::{BTreeMap, BTreeSet};

use chomp_engine::plain::{Plain, Tally};
use chomp_engine::sieve::{Found, Sieve};
use chomp_engine::{Kernel, Values};
use chomp_lattice::Shape;

use crate::count::Count;
use crate::solve::Solve;
use crate::theorems::three_rows;
use crate::{
    Recipe, Refusal, Solver, SweepQuestion, Tuning, one_pass, route, single_method, theorems,
};

/// A result that can be checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    /// The winning bite of n×n.
    Squares,
    /// The Grundy values of a row with a column.
    Hooks,
    /// The Grundy values of two rows.
    TwoRows,
    /// The games on two rows.
    TwoRowGames,
    /// The games on bars of three rows.
    ThreeRows,
    /// The games on a row with a column.
    HookGames,
    /// Sun's formula for the P-positions with two squares in the second column.
    SunTwo,
    /// The same with three.
    SunThree,
    /// Of the P-positions (a, b, c) with one b, that with c = b has the greatest a.
    GaleBrouwer,
}

/// Does a statement hold on all positions up to a size?
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub statement: Statement,
    /// The longest first row; for Gale and Brouwer's theorem, the longest second row.
    pub up_to: u32,
}

/// How a statement fared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The positions on which it was held against the sweep.
    pub positions: u64,
    /// The first on which it fails.
    pub counterexample: Option<Shape>,
}

impl Checked {
    fn of(cases: impl Iterator<Item = (bool, impl FnOnce() -> Shape)>) -> Checked {
        let mut checked = Checked { positions: 0, counterexample: None };
        for (holds, position) in cases {
            checked.positions += 1;
            checked.counterexample = checked.counterexample.or_else(|| (!holds).then(position));
        }
        checked
    }
}

/// Three lengths share a word of the tally, at this many bits each.
const BITS: u32 = 20;
const LONGEST: u32 = 100_000;

/// The rows in all of a P-position (a, b, 1, …, 1), or of (a, b, 2, 1, …, 1) with `third_square`.
fn suns_height(a: u32, b: u32, third_square: bool) -> Option<u32> {
    match (third_square, a - b) {
        (true, 0) => Some(3 * a / 2 + 1),
        (true, 1) => None,
        (true, 2) => Some(3),
        (_, gap) if gap.is_multiple_of(2) != third_square => Some(a + b / 2),
        (_, gap) => Some((a + gap).div_ceil(2).min((3 * gap).div_ceil(2))),
    }
}

fn over_ones(top: &[u32], height: u32) -> Shape {
    Shape::new(top.iter().copied().chain(std::iter::repeat(1)).take(height as usize))
}

impl Check {
    /// The diagram that is swept. It holds every P-position that the statement speaks of.
    fn bound(&self) -> Result<Shape, Refusal> {
        let n = self.up_to;
        let most =
            if self.statement == Statement::ThreeRows { three_rows::LONGEST } else { LONGEST };
        if !(2..=most).contains(&n) {
            return Err(Refusal::Invalid(format!("a check goes up to a size from 2 to {most}")));
        }
        let bound = match self.statement {
            Statement::Squares => Shape::bar(n, n),
            Statement::Hooks | Statement::HookGames => over_ones(&[n], n),
            Statement::TwoRows | Statement::TwoRowGames => Shape::bar(2, n),
            Statement::ThreeRows => Shape::bar(3, n),
            Statement::SunTwo => over_ones(&[n, n], 2 * n),
            Statement::SunThree => over_ones(&[n, n, 2], 2 * n),
            // Each bite under the first row spoils one length of it, so a ≤ 3b.
            Statement::GaleBrouwer => Shape::new([3 * n, n, n]),
        };
        route::refuse_if_hopeless(&bound).map(|()| bound)
    }

    /// The check of a statement that another question settles.
    fn by_question(
        &self,
        bound: Shape,
    ) -> Result<Option<Box<dyn SweepQuestion<Checked>>>, Refusal> {
        let up_to = self.up_to;
        let shape: fn((u32, u32)) -> Shape = match self.statement {
            Statement::TwoRowGames => |(top, below)| Shape::new([top, below]),
            Statement::HookGames => |(top, height)| over_ones(&[top], height),
            Statement::Squares => {
                return Ok(Some(Solve::of_every_bar(bound).map(move |table| {
                    Checked::of((2..=up_to).map(|n| {
                        let stated = theorems::winning_bites(&Shape::bar(n, n)).map(|it| it.0);
                        (stated.as_ref() == table.get(n, n), move || Shape::bar(n, n))
                    }))
                })));
            }
            Statement::ThreeRows => {
                let bars = Vec::from_iter((1..=up_to).map(|n| Shape::bar(3, n)));
                return Ok(Some(Count::of_each(&bars, None).map(move |counts| {
                    let cases = bars.iter().zip(counts).zip(three_rows::games(up_to));
                    Checked::of(
                        cases
                            .map(|((bar, count), stated)| (stated == count.into(), || bar.clone())),
                    )
                })));
            }
            _ => return Ok(None),
        };
        one_pass::target_bytes(&bound, 2.0 * f64::from(up_to)).ok_or_else(|| {
            Refusal::PastLimit("a list of its positions would pass 1 GB; check fewer".into())
        })?;
        // Those whose two lines are equal, and those with the longest first row.
        let sizes = (1..up_to).map(|n| (n, n)).chain((1..=up_to).map(|n| (up_to, n)));
        let positions: Vec<Shape> = sizes.map(shape).collect();
        Ok(Some(Count::of_each(&positions, None).map(move |counts| {
            Checked::of(positions.iter().zip(counts).map(|(position, count)| {
                let stated = theorems::games(position).map(|(games, _)| games());
                (stated == Some(count), || position.clone())
            }))
        })))
    }

    fn by_grundy_values(&self, bound: Shape, kernel: Kernel) -> Solver<Checked> {
        let (is_hook, n) = (self.statement == Statement::Hooks, self.up_to);
        // The positions in lexicographic order, as the first row and the squares below it.
        let positions = move || {
            (1..=n)
                .flat_map(move |top| (0..if is_hook { n } else { top + 1 }).map(move |b| (top, b)))
        };
        let read = move |values: &[u64]| {
            let case = |((top, below), &value): ((u32, u32), &u64)| {
                let stated = match is_hook {
                    true => theorems::grundy_of_hook(top - 1, below),
                    false => theorems::grundy_of_two_rows(top, below),
                };
                let position = move || match is_hook {
                    true => over_ones(&[top], below + 1),
                    false => Shape::new([top, below]),
                };
                (u64::from(stated) == value, position)
            };
            // Damaged readings must not be reported as a counterexample. A single row is a heap of
            // Nim, so its value is known.
            let is_possible = |((top, below), &value): ((u32, u32), &u64)| match below {
                0 => value == u64::from(top) - 1,
                _ => value < u64::from(top + below),
            };
            if values.len() != positions().count() || !positions().zip(values).all(is_possible) {
                return Err("its readings are not the Grundy values of these positions".into());
            }
            Ok(Checked::of(positions().zip(values).map(case)))
        };
        Solver::one_pass(Box::new(Plain::everywhere(bound, Values::Grundy, kernel)), 0.0, read)
    }

    /// Sieves out the P-positions as (a, b, c), with the height for c where Sun's formulas need it.
    fn by_p_positions(&self, bound: Shape, kernel: Kernel) -> Solver<Checked> {
        let Check { statement, up_to } = *self;
        let collect = move |found: &Found<'_>, tally: &mut Tally| {
            found.each(|rows| {
                let row = |index: usize| u64::from(rows.get(index).copied().unwrap_or(0));
                let last = match statement {
                    Statement::GaleBrouwer => row(2),
                    Statement::SunTwo if row(1) >= 2 => rows.len() as u64,
                    Statement::SunThree if row(2) == 2 => rows.len() as u64,
                    _ => return,
                };
                tally.add((row(0) << BITS | row(1)) << BITS | last, 1);
            });
        };
        let keys = f64::from(up_to).powi(2) / 2.0;
        let read = move |readings: &[u64]| {
            let lengths = |&[key, _]: &[u64; 2]| {
                [2, 1, 0].map(|at| (key >> (at * BITS)) as u32 % (1 << BITS))
            };
            if readings.is_empty() {
                return Err("it has no readings, though each check meets a P-position".into());
            }
            let tally = one_pass::tallied(readings, 1 << (3 * BITS))?;
            if tally.iter().any(|&[_, times]| times != 1) {
                return Err("its readings count a position more than once".into());
            }
            let found = tally.iter().map(lengths);
            Ok(match statement {
                Statement::GaleBrouwer => gale_brouwer(found.collect()),
                _ => sun(found.collect(), up_to, statement == Statement::SunThree),
            })
        };
        let job = Box::new(Sieve::new(bound, Box::new(collect), keys, kernel));
        Solver::one_pass(job, 64.0 * keys, read)
    }
}

fn sun(found: BTreeSet<[u32; 3]>, up_to: u32, third_square: bool) -> Checked {
    let tops = (2..=up_to).flat_map(|a| (2..=a).map(move |b| (a, b)));
    let stated: BTreeSet<[u32; 3]> =
        tops.filter_map(|(a, b)| Some([a, b, suns_height(a, b, third_square)?])).collect();
    let shape =
        |&[a, b, height]: &[u32; 3]| over_ones(&[a, b, 1 + u32::from(third_square)], height);
    let counterexample = stated.symmetric_difference(&found).next().map(shape);
    Checked { positions: stated.union(&found).count() as u64, counterexample }
}

fn gale_brouwer(found: Vec<[u32; 3]>) -> Checked {
    let level = found.iter().filter(|[_, b, c]| b == c);
    let greatest: BTreeMap<u32, u32> = level.map(|&[a, b, _]| (b, a)).collect();
    let holds = |a: u32, b: u32| greatest.get(&b).is_some_and(|&greatest| a <= greatest);
    Checked::of(found.iter().map(|&[a, b, c]| (holds(a, b), move || Shape::new([a, b, c]))))
}

impl SweepQuestion<Checked> for Check {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        match self.by_question(self.bound()?)? {
            Some(question) => question.choose(tuning),
            None => single_method::choose(tuning),
        }
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<Checked>, Refusal> {
        let bound = self.bound()?;
        if let Some(question) = self.by_question(bound.clone())? {
            return question.solver(recipe, kernel);
        }
        single_method::check(recipe)?;
        match self.statement {
            Statement::Hooks | Statement::TwoRows => Ok(self.by_grundy_values(bound, kernel)),
            _ => Ok(self.by_p_positions(bound, kernel)),
        }
    }
}
