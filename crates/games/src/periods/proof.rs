//! Watches the families until their state repeats, and reads off the periods.
//!
//! A family reads only earlier ones, and the recurrence commutes with a shift of time and values
//! together. So if the first k families have the same shifted state at two moments, they repeat
//! for ever from the first of those moments.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::families::{ENDED, Families};
use super::number_sets::Relative;
use super::rules::FamilyRules;

/// The fewest moments that the search waits for a noted state to recur.
const LEAST_PATIENCE: u32 = 64;
/// The moments that are computed at once, when there are too many families for the cache. States
/// are compared only between tiles, so this is a multiple of the common periods.
const TILE: u32 = 24;
const TILED_FAMILIES: usize = 256;

/// What is known of one family that was asked about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Finding {
    /// Its first value.
    pub first: Option<u32>,
    pub behaviour: Behaviour,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Behaviour {
    #[default]
    Unknown,
    /// It ended at this moment, or had no value at all.
    Ended(Option<u32>),
    /// Value less time, over the least period from the earliest start.
    Periodic { start: u32, pattern: Vec<i64> },
}

/// The values of the open findings at one moment.
#[derive(Serialize, Deserialize)]
struct Moment {
    first_finding: usize,
    values: Vec<u32>,
}

/// The history does not reach back to where a period starts.
pub(super) struct HistoryTooShort;

#[derive(Serialize, Deserialize)]
pub(super) struct PeriodProof {
    pub families: Families,
    /// The diagrams from this one on are asked about, at the highest Grundy value.
    first_asked: usize,
    pub findings: Vec<Finding>,
    /// The findings before this one are all known.
    known: usize,
    /// The state of this many families repeats with `period`.
    pub repeating: usize,
    period: u32,
    /// The states of the families from `repeating` on, at the moment `noted_at`.
    noted: VecDeque<Option<Relative>>,
    noted_at: u32,
    /// The moments to wait for those states to recur before noting new ones. It doubles while
    /// nothing repeats.
    patience: u32,
    progressed: bool,
    history: VecDeque<Moment>,
    has_forgotten: bool,
    /// The moments of history to keep, as a multiple of `patience`.
    pub history_factor: u32,
    /// For infinite rows: the length at which cutting both of them leaves a P-position. The search
    /// that looks for it stops there, so it is never in a save.
    #[serde(skip)]
    pub lost_at: Option<u32>,
}

impl PeriodProof {
    pub fn new(rules: &FamilyRules, first_asked: usize, history_factor: u32) -> PeriodProof {
        PeriodProof {
            families: Families::new(rules),
            first_asked,
            findings: Vec::new(),
            known: 0,
            repeating: 0,
            period: 1,
            noted: VecDeque::new(),
            noted_at: 0,
            patience: 0,
            progressed: true,
            history: VecDeque::new(),
            has_forgotten: false,
            history_factor,
            lost_at: None,
        }
    }

    /// Whether every finding is known.
    pub fn is_complete(&self, rules: &FamilyRules) -> bool {
        self.first_asked + self.known == rules.diagrams.total(0) as usize
    }

    /// Computes a few moments, none past `up_to`, or as much of one as `effort` allows.
    pub fn advance(
        &mut self,
        rules: &FamilyRules,
        up_to: u32,
        effort: &mut isize,
    ) -> Result<(), HistoryTooShort> {
        let start = self.families.time;
        let aligned = [self.period, start - self.noted_at].iter().all(|n| n.is_multiple_of(TILE));
        let rows = if rules.can_tile() && aligned && up_to - start >= TILE {
            self.families.advance_tile(rules, TILE, effort)
        } else if self.families.advance(rules, effort) {
            vec![self.families.values.clone()]
        } else {
            return Ok(());
        };
        for (values, now) in rows.iter().zip(start..) {
            self.record(rules, values, now);
        }
        let waited = self.families.time - self.noted_at;
        if waited.is_multiple_of(self.period) {
            self.compare(rules, waited)?;
        }
        if waited >= self.patience || (self.noted.is_empty() && waited >= self.period) {
            self.note(rules);
        }
        let is_known = |finding: &&Finding| finding.behaviour != Behaviour::Unknown;
        self.known += self.findings[self.known..].iter().take_while(is_known).count();
        Ok(())
    }

    fn record(&mut self, rules: &FamilyRules, values: &[u32], now: u32) {
        if self.first_asked > rules.last_diagram()
            && rules.ends(values[rules.cut(rules.last_diagram(), now) * rules.grundies], now)
        {
            self.lost_at = Some(now);
        }
        let first = (self.first_asked + self.known + 1) * rules.grundies - 1;
        let values = values.get(first..).unwrap_or_default();
        let values: Vec<u32> = values.iter().step_by(rules.grundies).copied().collect();
        for &value in &values[self.findings.len() - self.known..] {
            self.findings.push(match value {
                ENDED => Finding { first: None, behaviour: Behaviour::Ended(None) },
                _ => Finding { first: Some(value), behaviour: Behaviour::Unknown },
            });
        }
        if rules.second_row {
            for (offset, _) in values.iter().enumerate().filter(|&(_, &value)| value == now) {
                self.findings[self.known + offset].behaviour = Behaviour::Ended(Some(now));
            }
        }
        self.history.push_back(Moment { first_finding: self.known, values });
        let kept = (self.history_factor as usize).saturating_mul(self.patience.max(1) as usize);
        if self.history.len() > kept {
            self.history.pop_front();
            self.has_forgotten = true;
        }
    }

    fn note(&mut self, rules: &FamilyRules) {
        if rules.can_tile() && self.families.values.len() >= TILED_FAMILIES {
            self.period = num_integer::lcm(self.period, TILE);
        }
        let least = LEAST_PATIENCE.next_multiple_of(self.period);
        self.patience = if self.progressed { least } else { self.patience.saturating_mul(2) };
        // Over one row the families settle in turn, so only the next few are worth a copy.
        let worth =
            if rules.is_chain() { 4 * self.patience as usize * rules.grundies } else { usize::MAX };
        let families = (self.repeating..self.families.values.len()).take(worth);
        self.noted = families.map(|family| self.families.state(rules, family)).collect();
        (self.noted_at, self.progressed) = (self.families.time, false);
    }

    fn compare(&mut self, rules: &FamilyRules, waited: u32) -> Result<(), HistoryTooShort> {
        while let Some(then) = self.noted.front()
            && *then == self.families.state(rules, self.repeating)
        {
            self.noted.pop_front();
            (self.repeating, self.period, self.progressed) = (self.repeating + 1, waited, true);
            if self.repeating.is_multiple_of(rules.grundies)
                && let Some(asked) =
                    (self.repeating / rules.grundies).checked_sub(self.first_asked + 1)
                && self.findings[asked].behaviour == Behaviour::Unknown
            {
                self.findings[asked].behaviour = self.read_period(asked)?;
            }
        }
        Ok(())
    }

    /// The behaviour of a finding whose last `self.period` values are known to repeat for ever.
    fn read_period(&self, finding: usize) -> Result<Behaviour, HistoryTooShort> {
        // Value less time, from the last moment backwards.
        let moments = self.history.iter().rev().zip((0..self.families.time).rev());
        let past: Vec<i64> = moments
            .map_while(|(moment, time)| {
                let value = moment.values.get(finding - moment.first_finding)?;
                Some(i64::from(*value) - i64::from(time))
            })
            .collect();
        let cycle = past.get(..self.period as usize).ok_or(HistoryTooShort)?;
        let repeats =
            |&p: &usize| cycle.len().is_multiple_of(p) && cycle[p..] == cycle[..cycle.len() - p];
        let period = (1..cycle.len()).find(repeats).unwrap_or(cycle.len());
        let held = period + past.iter().zip(&past[period..]).take_while(|(a, b)| a == b).count();
        // To be sure of the start, the history must hold the moment before it, if there was one.
        if held == self.history.len() && self.has_forgotten {
            return Err(HistoryTooShort);
        }
        let pattern = past[held - period..held].iter().rev().copied().collect();
        Ok(Behaviour::Periodic { start: self.families.time - held as u32, pattern })
    }
}
