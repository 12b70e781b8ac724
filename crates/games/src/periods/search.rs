//! A search for periods: its limits, and what it will take.

use chomp_engine::Needs;
use chomp_engine::plain::Numbering;
use chomp_lattice::Shape;

use super::proof::PeriodProof;
use super::rules::FamilyRules;
use super::verdict::Sought;
use crate::Refusal;

/// The most squares in the fixed rows, and the greatest Grundy value.
const MOST_SQUARES: u32 = 1_000_000;
/// Families are numbered in 32 bits, and so are values.
const MOST_FAMILIES: f64 = 4e9;
const LAST_MOMENT: u32 = 1 << 30;
/// The history kept when many families are asked about, as a multiple of the time that the proof
/// waits for a state to recur.
const HISTORY: u32 = 6;
/// The words that one step looks at.
const STEP: isize = 4_000_000;
/// Unless it is told how far to go, a search over infinite rows gives up after about this long.
const PATIENT_SECONDS: f64 = 120.0;

/// What is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The positions (a, b, fixed rows) of one Grundy value.
    Positions,
    /// The same, over every row no longer than the fixed one.
    EveryThirdRow,
    /// The Grundy values of the positions (a, fixed rows).
    GrundyValues,
    /// The position (ω, ω, fixed rows), for which it matters only which families end.
    InfiniteRows(Sought),
}

pub(super) struct Search {
    pub below: Shape,
    pub goal: Goal,
    pub rules: FamilyRules,
    pub first_asked: usize,
    /// The last moment that is computed.
    pub up_to: u32,
    /// The last moment of any search that it may be [narrowed](Search::narrowed) to.
    pub farthest: u32,
    /// `up_to`, as it was asked.
    limit: Option<u32>,
    pub history: u32,
    pub step: isize,
}

impl Search {
    pub fn new(
        below: Shape,
        goal: Goal,
        highest: u32,
        up_to: Option<u32>,
    ) -> Result<Search, Refusal> {
        if below.area().max(highest.into()) > MOST_SQUARES.into() {
            return Err(Refusal::PastLimit(format!(
                "the squares of the fixed rows, and the Grundy value, are limited to {MOST_SQUARES}"
            )));
        }
        let grundies = highest as usize + 1;
        let few =
            |diagrams: &Numbering| diagrams.total(0) as f64 * grundies as f64 <= MOST_FAMILIES;
        let Some(diagrams) = Numbering::new(&below).filter(few) else {
            let log10_positions = (below.log2_positions_at_least() * 2f64.log10()).floor().max(9.0);
            return Err(Refusal::TooLarge { log10_positions, log10_bytes: log10_positions + 2.0 });
        };
        let (first_asked, history) = match goal {
            Goal::EveryThirdRow => (0, HISTORY),
            Goal::InfiniteRows(_) => (diagrams.total(0) as usize, 0),
            _ => (diagrams.total(0) as usize - 1, u32::MAX),
        };
        let generous = 1_000_000 + 100 * (below.area() as u32 + highest);
        let farthest = up_to.unwrap_or(generous).min(LAST_MOMENT);
        let mut search = Search {
            rules: FamilyRules { diagrams, grundies, second_row: goal != Goal::GrundyValues },
            below,
            goal,
            first_asked,
            up_to: farthest,
            farthest,
            limit: up_to,
            history,
            step: STEP,
        };
        if up_to.is_none() && matches!(goal, Goal::InfiniteRows(_)) && search.is_open_ended() {
            let (families, seconds_each) = search.families();
            let affordable = (PATIENT_SECONDS / (families * seconds_each)) as u32;
            search.up_to = farthest.min(affordable.max(search.horizon() as u32));
        }
        Ok(search)
    }

    /// The same search over fewer families, or `None` if these are not among its own.
    pub fn narrowed(&self, below: Shape, highest: u32) -> Option<Search> {
        let is_inside = self.below.contains(&below) && (highest as usize) < self.rules.grundies;
        let search = Search::new(below, self.goal, highest, self.limit).ok()?;
        is_inside.then_some(Search { step: self.step, ..search })
    }

    /// How many families are asked about.
    pub fn asked(&self) -> usize {
        self.rules.diagrams.total(0) as usize - self.first_asked
    }

    /// A proof at its first moment. It keeps `memory` times as many moments as it waits for a state
    /// to recur.
    pub fn proof(&self, memory: u32) -> PeriodProof {
        PeriodProof::new(&self.rules, self.first_asked, memory)
    }

    fn area(&self) -> f64 {
        self.below.area() as f64
    }

    /// About when the last family settles. Over a third row c that is near √2·c.
    pub fn horizon(&self) -> f64 {
        let pace = if self.rules.second_row && self.rules.is_chain() { 1.42 } else { 2.5 };
        (pace * self.area() + self.rules.grundies as f64 + 130.0).min(f64::from(self.up_to) + 1.0)
    }

    /// Whether the time to finish is unknown, because a period can be of any length. Over one fixed
    /// row all known periods are short, except at the high Grundy values that infinite rows need.
    pub fn is_open_ended(&self) -> bool {
        !self.rules.is_chain() || self.seeks_values()
    }

    pub fn seeks_values(&self) -> bool {
        matches!(self.goal, Goal::InfiniteRows(Sought::Value | Sought::EveryValue))
    }

    /// The families that begin, and the seconds that one of them takes for a moment.
    pub fn families(&self) -> (f64, f64) {
        let seconds = match (self.rules.is_chain(), self.rules.can_tile()) {
            (true, true) => 1.8e-8,
            (true, false) => 5e-8,
            (false, _) => 2e-8 + 0.9e-9 * self.area(),
        };
        (self.rules.diagrams.at_most(0, self.up_to) as f64 * self.rules.grundies as f64, seconds)
    }

    pub fn cost(&self) -> Needs {
        let FamilyRules { grundies, second_row, .. } = self.rules;
        let ((families, seconds_each), open_ended) = (self.families(), self.is_open_ended());
        let (horizon, grundies, asked) = (self.horizon(), grundies as f64, self.asked() as f64);
        let (begun, spread) = (families / grundies, self.area().min(horizon) + grundies);
        let moments = match (open_ended, second_row) {
            (true, _) => f64::from(self.up_to) + 1.0,
            (false, true) => 0.36 * horizon,
            (false, false) => 0.8 * horizon,
        };
        let memory = if self.rules.is_chain() {
            let history = 0.3 * asked.min(begun) * 4.0 * f64::from(HISTORY * 72);
            families * (300.0 + 0.034 * spread) + grundies * 0.2 * spread + history
        } else {
            families * (150.0 + 0.15 * spread) + begun * 2.0 * self.area()
        };
        let (positions, readings) = (families * moments, 28.0 * asked.max(1.0));
        let memory = memory + 100.0 * horizon + 4.0 * readings;
        let (seconds, state) = (positions * seconds_each, Some(memory));
        Needs { positions, memory, state, readings, seconds, open_ended, ..Needs::default() }
    }
}
