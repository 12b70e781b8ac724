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

use chomp_engine::plain::Numbering;
use serde::{Deserialize, Serialize};

use super::seen::{Marks, Relative, Seen};

/// The value of a family that has ended.
pub(super) const ENDED: u32 = u32::MAX;

/// Which recurrence runs. Family (λ, h) has the index λ·`grundies` + h, after all that it reads.
pub(super) struct Rules {
    /// The numbers of the diagrams λ.
    pub diagrams: Numbering,
    pub grundies: usize,
    pub second_row: bool,
}

impl Rules {
    /// Without a second row, time 0 is the empty position.
    pub fn first_moment(&self) -> u32 {
        u32::from(!self.second_row)
    }

    pub fn is_chain(&self) -> bool {
        self.diagrams.bound().len() <= 1
    }

    /// Whether several moments can be computed at once.
    pub fn can_tile(&self) -> bool {
        self.is_chain() && self.grundies == 1
    }

    /// The least value at a moment.
    fn floor(&self, time: u32) -> u32 {
        if self.second_row { time } else { 0 }
    }

    /// Whether this value is the last of its family.
    pub fn ends(&self, value: u32, time: u32) -> bool {
        self.second_row && value == time
    }

    fn rows(&self, diagram: usize) -> Vec<u32> {
        let mut rows = vec![0; self.diagrams.bound().len()];
        self.diagrams.tail(0, diagram as u64, &mut rows);
        rows
    }

    /// The diagram left by cutting the rows from `first` on to `length`.
    fn cut(&self, rows: &[u32], first: usize, length: u32) -> usize {
        let cut = |(row, &own): (usize, &u32)| {
            self.diagrams.shorter(row, if row < first { own } else { own.min(length) })
        };
        rows.iter().enumerate().map(cut).sum::<u64>() as usize
    }

    fn bites(&self, diagram: usize) -> Box<[u32]> {
        let rows = self.rows(diagram);
        let bites = rows.iter().enumerate().flat_map(|(row, &n)| (0..n).map(move |x| (row, x)));
        bites.map(|(row, length)| self.cut(&rows, row, length) as u32).collect()
    }
}

/// Every family that has begun, just before the moment `time`.
#[derive(Serialize, Deserialize)]
pub(super) struct Families {
    pub time: u32,
    /// What each has used so far; `None` once it has ended.
    seen: Vec<Option<Seen>>,
    /// The (λ, h) that have not ended, rising.
    live: Vec<(u32, u32)>,
    /// Each one's value at the last moment.
    pub values: Vec<u32>,
    /// Over one fixed row, the first value of each family. Every longer row has seen it, so
    /// marking it changes no value, but it closes gaps that searches would have to step through.
    firsts: Vec<u32>,
    /// For each λ, what its bites leave.
    #[serde(skip)]
    bites: Vec<Box<[u32]>>,
}

impl Families {
    pub fn new(rules: &Rules) -> Families {
        let mut seen = Seen::default();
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
        }
    }

    /// Whether saved families can belong to these rules.
    pub fn fit(&self, rules: &Rules) -> bool {
        let begun = rules.diagrams.at_most(0, self.time.saturating_sub(1)) as usize;
        self.seen.len() == begun * rules.grundies && self.values.len() == self.seen.len()
    }

    /// All that the future of a family takes from its past, as seen from the present moment.
    pub fn state(&self, rules: &Rules, family: usize) -> Option<Relative> {
        self.seen[family].as_ref().map(|seen| seen.relative(rules.floor(self.time), self.time))
    }

    /// Computes some moments, and returns the values of all the families at each. It takes more
    /// than one only if [`Rules::can_tile`].
    pub fn advance(&mut self, rules: &Rules, moments: u32) -> Vec<Vec<u32>> {
        let marks_at = |time| {
            let sets = if rules.is_chain() { rules.grundies } else { 1 };
            vec![Marks::new(rules.floor(time)); sets]
        };
        let mut marks: Vec<_> = (self.time..self.time + moments).map(marks_at).collect();
        // The newest family is copied as the next begins, so it must keep in step.
        let old = if moments > 1 { self.seen.len().min(self.time as usize - 1) } else { 0 };
        let mut rows = self.advance_old(rules, old, &mut marks);
        for (row, marks) in rows.iter_mut().zip(&mut marks) {
            self.begin(rules, old);
            self.advance_young(rules, old, marks);
            row.extend_from_slice(&self.values[old..]);
            self.time += 1;
        }
        self.values.copy_from_slice(&rows[rows.len() - 1]);
        let index = |&(diagram, h): &(u32, u32)| diagram as usize * rules.grundies + h as usize;
        self.live.retain(|family| self.seen[index(family)].is_some());
        rows
    }

    /// About how many words a moment looks at.
    pub fn work(&self) -> usize {
        self.live.len() * (1 + self.bites.last().map_or(0, |bites| bites.len()))
    }

    /// Takes each of the first `old` families through all the moments, while it is in the cache.
    fn advance_old(
        &mut self,
        rules: &Rules,
        old: usize,
        marks: &mut [Vec<Marks>],
    ) -> Vec<Vec<u32>> {
        let mut rows = vec![vec![ENDED; old]; marks.len()];
        let start = self.time;
        for family in 0..old {
            let (first, seen) = (self.firsts[family], &mut self.seen[family]);
            for ((marks, row), time) in marks.iter_mut().zip(&mut rows).zip(start..) {
                let Some(past) = seen else { break };
                let value = past.take_least(&mut marks[0], None);
                marks[0].mark(value);
                row[family] = value;
                if rules.ends(value, time) {
                    *seen = None;
                }
            }
            if family > 0 && first >= rules.floor(start) {
                marks.iter_mut().for_each(|marks| marks[0].mark_if_above_floor(first));
            }
        }
        rows
    }

    /// One moment of the diagrams from `old` on.
    fn advance_young(&mut self, rules: &Rules, old: usize, marks: &mut [Marks]) {
        let (floor, grundies) = (rules.floor(self.time), rules.grundies);
        let (mut lower, mut firsts_marked) = (Marks::new(floor), old.max(1) * grundies);
        let young = &self.live[self.live.partition_point(|family| (family.0 as usize) < old)..];
        for same_diagram in young.chunk_by(|a, b| a.0 == b.0) {
            let diagram = same_diagram[0].0 as usize;
            while firsts_marked < self.firsts.len().min(diagram * grundies) {
                let first = self.firsts[firsts_marked];
                if first != ENDED {
                    marks[firsts_marked % grundies].mark_if_above_floor(first);
                }
                firsts_marked += 1;
            }
            lower.reset(floor);
            for grundy in same_diagram.iter().map(|&(_, grundy)| grundy as usize) {
                // A single row's bites leave all the shorter rows, so their marks just add up.
                let marks = &mut marks[if rules.is_chain() { grundy } else { 0 }];
                if let Some(bites) = self.bites.get(diagram) {
                    marks.reset(floor);
                    let left = bites.iter().map(|&to| self.values[to as usize * grundies + grundy]);
                    left.filter(|&value| value != ENDED).for_each(|value| marks.mark(value));
                }
                let family = diagram * grundies + grundy;
                let Some(seen) = &mut self.seen[family] else { continue };
                let value = seen.take_least(marks, Some(&lower));
                marks.mark(value);
                lower.mark(value);
                self.values[family] = value;
                if rules.ends(value, self.time) {
                    self.seen[family] = None;
                }
            }
        }
    }

    /// Starts the diagrams as wide as the moment, each with the past of itself cut one shorter.
    fn begin(&mut self, rules: &Rules, old: usize) {
        let (grundies, begun) = (rules.grundies, rules.diagrams.at_most(0, self.time) as usize);
        if rules.is_chain() && self.time > rules.first_moment() {
            self.firsts.extend_from_slice(&self.values[self.firsts.len()..]);
        }
        let last = self.time.wrapping_sub(1);
        for value in &mut self.values[old..] {
            *value = if rules.ends(*value, last) { ENDED } else { *value };
        }
        for diagram in self.seen.len() / grundies..begun {
            let shorter = rules.cut(&rules.rows(diagram), 0, self.time - 1);
            for grundy in 0..grundies {
                let past = self.seen[shorter * grundies + grundy].clone();
                self.live.extend(past.is_some().then_some((diagram as u32, grundy as u32)));
                self.seen.push(past);
                self.values.push(ENDED);
            }
        }
        if !rules.is_chain() {
            self.bites.extend((self.bites.len()..begun).map(|diagram| rules.bites(diagram)));
        }
    }
}
