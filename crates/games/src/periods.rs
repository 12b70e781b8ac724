//! Periods of the positions that share some fixed lower rows. A search follows many sequences of
//! positions, called families, one *moment* at a time: one length of the row that grows.
//! `families.rs` has their recurrence, and `proof.rs` shows that they repeat.

mod evidence;
mod families;
mod findings;
pub(crate) mod infinite_rows;
mod number_sets;
mod proof;
mod rules;
mod search;
mod sweep;
#[cfg(test)]
mod tests;
mod verdict;

use chomp_engine::{Finished, Kernel};
use chomp_lattice::Shape;
use serde::{Deserialize, Serialize};

use self::proof::{Behaviour, Finding};
use self::search::{Goal, Search};
use crate::single_method::only_pass;
use crate::{Refusal, SingleMethod, Solver};

/// Is a−b periodic in b over the positions (a, b, lower rows) of one Grundy value? Its JSON is a
/// file format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Periods {
    pub below: Below,
    pub grundy: u32,
    /// The greatest b searched; by default the program chooses.
    pub up_to: Option<u32>,
}

/// The lower rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Below {
    Rows(Shape),
    ThirdRowUpTo(u32),
}

/// Is the Grundy value less a periodic in a over the positions (a, lower rows)? Its JSON is a file
/// format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GrundyPeriods {
    pub below: Shape,
    pub up_to: Option<u32>,
}

/// One family of positions. What does not apply, or was not found, is `None` or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The lower rows.
    pub below: Shape,
    /// The Grundy value.
    pub grundy: u32,
    /// The period; 0 means that the positions are finitely many.
    pub period: Option<u32>,
    /// The first b from which it holds.
    pub start: Option<u32>,
    /// a−b over one period, from `start`.
    pub pattern: Vec<i64>,
    /// The a of the first position.
    pub first_a: Option<u32>,
    /// The a of the last of finitely many.
    pub last_a: Option<u32>,
    /// Its b.
    pub last_b: Option<u32>,
    /// Whether all this is proved, and not only observed.
    pub proved: bool,
}

/// The answer to `GrundyPeriods`. What was not found is `None` or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GrundyPeriod {
    /// The period.
    pub period: Option<u32>,
    /// The first a from which it holds.
    pub start: Option<u32>,
    /// The Grundy value less a over one period, from `start`.
    pub pattern: Vec<i64>,
    /// Whether all this is proved, and not only observed.
    pub proved: bool,
}

impl Periods {
    fn search(&self) -> Result<Search, Refusal> {
        let (below, goal) = match &self.below {
            Below::Rows(rows) => (rows.clone(), Goal::Positions),
            Below::ThirdRowUpTo(longest) => (Shape::new([*longest]), Goal::EveryThirdRow),
        };
        Search::new(below, goal, self.grundy, self.up_to)
    }
}

impl SingleMethod for Periods {
    type Answer = Vec<Period>;

    fn prepare(&self, _: Kernel) -> Result<Solver<Vec<Period>>, Refusal> {
        Ok(Solver::new(self.search()?, Search::periods))
    }
}

impl SingleMethod for GrundyPeriods {
    type Answer = GrundyPeriod;

    fn prepare(&self, _: Kernel) -> Result<Solver<GrundyPeriod>, Refusal> {
        let search = Search::new(self.below.clone(), Goal::GrundyValues, 0, self.up_to)?;
        Ok(Solver::new(search, Search::periods).map(|mut periods| {
            let Period { period, start, pattern, proved, .. } = periods.remove(0);
            GrundyPeriod { period, start, pattern, proved }
        }))
    }
}

impl Search {
    fn periods(&self, finished: &Finished) -> Result<Vec<Period>, String> {
        let findings = findings::decode(only_pass(finished)?);
        let begun = self.rules.diagrams.at_most(0, self.up_to) as usize;
        let begun = if self.up_to < self.rules.first_moment() { 0 } else { begun };
        let findings = findings.filter(|all| all.len() == begun.saturating_sub(self.first_asked));
        let mut findings = findings.ok_or("its readings are not those of these families")?;
        findings.resize(self.asked(), Finding::default());

        let below = |index: usize| match self.goal {
            Goal::EveryThirdRow => Shape::new([index as u32]),
            _ => self.below.clone(),
        };
        let mut periods = Vec::new();
        for (index, finding) in findings.into_iter().enumerate() {
            if !self.is_possible(&finding, below(index).width()) {
                return Err(format!("what it says of the rows {} cannot be", below(index)));
            }
            periods.push(Period::new(below(index), self.rules.grundies as u32 - 1, finding));
        }
        Ok(periods)
    }

    /// Whether the recurrence could give this finding for a family whose lower rows are this wide.
    fn is_possible(&self, finding: &Finding, width: u32) -> bool {
        let (second_row, born) = (self.rules.second_row, width.max(self.rules.first_moment()));
        let searched = born..=self.up_to;
        let behaviour_is_possible = match &finding.behaviour {
            Behaviour::Unknown => true,
            Behaviour::Ended(last) => {
                second_row && last.is_none_or(|last| searched.contains(&last))
            }
            Behaviour::Periodic { start, pattern } => {
                // No value comes twice, so those of one period differ modulo the period.
                let period = pattern.len() as i64;
                let mut classes: Vec<i64> =
                    pattern.iter().zip(0..).map(|(d, i)| (d + i).rem_euclid(period)).collect();
                classes.sort_unstable();
                let at_start = pattern[0] + i64::from(*start);
                searched.contains(start)
                    && classes.into_iter().eq(0..period)
                    && (!second_row || pattern.iter().all(|&d| d > 0))
                    && (*start > born || finding.first.map(i64::from) == Some(at_start))
            }
        };
        behaviour_is_possible && (!second_row || finding.first.is_none_or(|first| first >= width))
    }
}

impl Period {
    fn new(below: Shape, grundy: u32, finding: Finding) -> Period {
        let (period, start, pattern, last) = match finding.behaviour {
            Behaviour::Unknown => (None, None, Vec::new(), None),
            Behaviour::Ended(last) => (Some(0), None, Vec::new(), last),
            Behaviour::Periodic { start, pattern } => {
                (Some(pattern.len() as u32), Some(start), pattern, None)
            }
        };
        let (first_a, proved) = (finding.first, period.is_some());
        Period {
            below,
            grundy,
            period,
            start,
            pattern,
            first_a,
            last_a: last,
            last_b: last,
            proved,
        }
    }
}
