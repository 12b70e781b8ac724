//! The recurrence, for every diagram λ inside the fixed rows at once.
//!
//! With a second row, a **family** is a pair (λ, h), and its value at time b is the a for which
//! (a, b, λ) has Grundy value h:
//!
//!   a(b, λ, h) = the least a ≥ b that is no a(b′, λ cut to b′, h) with b′ < b,
//!                no a(b, λ after a bite, h), and no a(b, λ, h′) with h′ < h.
//!
//! The family ends once a = b. Without a second row a family is a λ, its value at time a is
//!
//!   G(a, λ) = the least number that is no G(a′, λ cut to a′) with a′ < a, no G(a, λ after a bite).
//!
//! A moment costs a few words a family over one fixed row, and the area of λ over several.

use serde::{Deserialize, Serialize};

use super::number_sets::{Marks, Relative, UsedNumbers};
use super::rules::FamilyRules;

/// The value of a family that has ended.
pub(super) const ENDED: u32 = u32::MAX;

/// Every family that has begun, just before the moment `time`.
#[derive(Serialize, Deserialize)]
pub(super) struct Families {
    pub time: u32,
    /// What each has used so far; `None` once it has ended.
    seen: Vec<Option<UsedNumbers>>,
    /// The (λ, h) that have not ended, rising.
    live: Vec<(u32, u32)>,
    /// Each one's value at the last moment.
    pub values: Vec<u32>,
    /// Over one fixed row, the first value of each family. Every longer row has seen it, so
    /// marking it changes no value, but it closes gaps that searches would have to step through.
    firsts: Vec<u32>,
    /// For each λ of several rows, what its bites leave; empty until that is first needed.
    #[serde(skip)]
    bites: Vec<Box<[u32]>>,
    /// The moment `time`, if it is partly computed. A save holds it as a separate value.
    #[serde(skip)]
    pub partial: Option<PartialMoment>,
}

/// How far one moment has got. With many families, one moment is too long for a step.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PartialMoment {
    /// The next of the live families.
    next: usize,
    /// What is ruled out: over one row, for each Grundy value.
    marks: Vec<Marks>,
    /// The values of the present diagram at the lower Grundy values.
    lower: Marks,
    firsts_marked: usize,
}

impl Families {
    pub fn new(rules: &FamilyRules) -> Families {
        let mut seen = UsedNumbers::default();
        if rules.second_row {
            // The empty position has no Grundy value.
            seen.take_least(&mut Marks::new(0), None);
        }
        Families {
            time: rules.first_moment(),
            seen: vec![Some(seen); rules.grundies],
            live: (0..rules.grundies as u32).map(|grundy| (0, grundy)).collect(),
            values: vec![ENDED; rules.grundies],
            firsts: Vec::new(),
            bites: Vec::new(),
            partial: None,
        }
    }

    /// Whether saved families can belong to these rules.
    pub fn fit(&self, rules: &FamilyRules) -> bool {
        let begun = |time| rules.diagrams.at_most(0, time) as usize * rules.grundies;
        let last = self.time.saturating_sub(1);
        let most = begun(if self.partial.is_some() { self.time } else { last });
        (begun(last)..=most).contains(&self.seen.len()) && self.values.len() == self.seen.len()
    }

    /// The numbers that a family has used, less the present moment. They alone carry its past into
    /// its future values.
    pub fn state(&self, rules: &FamilyRules, family: usize) -> Option<Relative> {
        self.seen[family].as_ref().map(|seen| seen.relative(rules.floor(self.time), self.time))
    }

    /// Computes one moment, unless it runs out of `effort`: about how many words it may look at.
    /// Returns whether the moment is finished; if not, the next call goes on with it.
    pub fn advance(&mut self, rules: &FamilyRules, effort: &mut isize) -> bool {
        let mut partial = self.partial.take().unwrap_or_else(|| {
            let sets = if rules.is_chain() { rules.grundies } else { 1 };
            self.open(rules, 0, vec![Marks::new(rules.floor(self.time)); sets])
        });
        if !(self.begin(rules, effort) && self.advance_young(rules, &mut partial, effort)) {
            self.partial = Some(partial);
            return false;
        }
        self.time += 1;
        self.drop_ended(rules);
        true
    }

    /// Computes several moments, if [`FamilyRules::can_tile`], and returns all the values at each.
    pub fn advance_tile(
        &mut self,
        rules: &FamilyRules,
        moments: u32,
        effort: &mut isize,
    ) -> Vec<Vec<u32>> {
        let times = self.time..self.time + moments;
        let mut marks: Vec<Marks> = times.map(|time| Marks::new(rules.floor(time))).collect();
        // The newest family is copied when the next one begins, so it must not run ahead.
        let old = self.seen.len().min(self.time as usize - 1);
        let mut rows = self.advance_old(rules, old, &mut marks);
        for (row, marks) in rows.iter_mut().zip(marks) {
            let (mut partial, mut enough) = (self.open(rules, old, vec![marks]), isize::MAX);
            self.begin(rules, &mut enough);
            self.advance_young(rules, &mut partial, &mut enough);
            row.extend_from_slice(&self.values[old..]);
            self.time += 1;
        }
        self.values.copy_from_slice(&rows[rows.len() - 1]);
        self.drop_ended(rules);
        *effort -= (moments as usize * self.live.len()) as isize;
        rows
    }

    /// Whether a family that has begun has also ended.
    pub fn has_ended(&self, family: usize) -> bool {
        self.seen.get(family).is_some_and(Option::is_none)
    }

    fn drop_ended(&mut self, rules: &FamilyRules) {
        let index = |&(diagram, h): &(u32, u32)| diagram as usize * rules.grundies + h as usize;
        self.live.retain(|family| self.seen[index(family)].is_some());
    }

    /// Takes each of the first `old` families through all the moments, while it is in the cache.
    fn advance_old(
        &mut self,
        rules: &FamilyRules,
        old: usize,
        marks: &mut [Marks],
    ) -> Vec<Vec<u32>> {
        let mut rows = vec![vec![ENDED; old]; marks.len()];
        let start = self.time;
        for family in 0..old {
            let (first, seen) = (self.firsts[family], &mut self.seen[family]);
            for ((marks, row), time) in marks.iter_mut().zip(&mut rows).zip(start..) {
                let Some(past) = seen else { break };
                let value = past.take_least(marks, None);
                marks.mark(value);
                row[family] = value;
                if rules.ends(value, time) {
                    *seen = None;
                }
            }
            if family > 0 && first >= rules.floor(start) {
                marks.iter_mut().for_each(|marks| marks.mark_if_above_floor(first));
            }
        }
        rows
    }

    /// Opens a moment for the diagrams from `old` on.
    fn open(&mut self, rules: &FamilyRules, old: usize, marks: Vec<Marks>) -> PartialMoment {
        if rules.is_chain() && self.time > rules.first_moment() {
            self.firsts.extend_from_slice(&self.values[self.firsts.len()..]);
        }
        let last = self.time.wrapping_sub(1);
        for value in &mut self.values[old..] {
            *value = if rules.ends(*value, last) { ENDED } else { *value };
        }
        PartialMoment {
            next: self.live.partition_point(|family| (family.0 as usize) < old),
            marks,
            lower: Marks::new(rules.floor(self.time)),
            firsts_marked: old.max(1) * rules.grundies,
        }
    }

    /// Starts the families of the diagrams whose width is the present moment. Each inherits the
    /// used numbers of its diagram without the last column.
    fn begin(&mut self, rules: &FamilyRules, effort: &mut isize) -> bool {
        let (grundies, begun) = (rules.grundies, rules.diagrams.at_most(0, self.time) as usize);
        for diagram in self.seen.len() / grundies..begun {
            let shorter = rules.cut(diagram, self.time - 1);
            *effort -= 2 * rules.diagrams.bound().len() as isize;
            for grundy in self.seen.len() % grundies..grundies {
                let past = self.seen[shorter * grundies + grundy].clone();
                *effort -= 8 + past.as_ref().map_or(0, UsedNumbers::words) as isize;
                self.live.extend(past.is_some().then_some((diagram as u32, grundy as u32)));
                self.seen.push(past);
                self.values.push(ENDED);
                if *effort < 0 {
                    return false;
                }
            }
        }
        if !rules.is_chain() {
            self.bites.resize(begun, Box::default());
        }
        true
    }

    /// Goes on with the live families at this moment, and returns whether that was all of them.
    fn advance_young(
        &mut self,
        rules: &FamilyRules,
        partial: &mut PartialMoment,
        effort: &mut isize,
    ) -> bool {
        let (floor, grundies) = (rules.floor(self.time), rules.grundies);
        let PartialMoment { next, marks, lower, firsts_marked } = partial;
        while let Some(&(diagram, grundy)) = self.live.get(*next) {
            if *effort < 0 {
                return false;
            }
            let opens = *next == 0 || self.live[*next - 1].0 != diagram;
            let (diagram, grundy) = (diagram as usize, grundy as usize);
            *next += 1;
            if opens {
                lower.reset(floor);
            }
            while *firsts_marked < self.firsts.len().min(diagram * grundies) {
                let first = self.firsts[*firsts_marked];
                if first != ENDED {
                    marks[*firsts_marked % grundies].mark_if_above_floor(first);
                }
                *firsts_marked += 1;
            }
            // A single row's bites leave all the shorter rows, so their marks just add up.
            let marks = &mut marks[if rules.is_chain() { grundy } else { 0 }];
            if let Some(bites) = self.bites.get_mut(diagram) {
                if bites.is_empty() && diagram > 0 {
                    *bites = rules.bites(diagram);
                    *effort -= 2 * (bites.len() + rules.diagrams.bound().len()) as isize;
                }
                marks.reset(floor);
                let left = bites.iter().map(|&to| self.values[to as usize * grundies + grundy]);
                left.filter(|&value| value != ENDED).for_each(|value| marks.mark(value));
                *effort -= bites.len() as isize;
            }
            let family = diagram * grundies + grundy;
            let Some(seen) = &mut self.seen[family] else { continue };
            let value = seen.take_least(marks, Some(lower));
            marks.mark(value);
            lower.mark(value);
            self.values[family] = value;
            *effort -= 2 + ((value - floor) / 64) as isize;
            if rules.ends(value, self.time) {
                self.seen[family] = None;
            }
        }
        true
    }
}
