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
    #[serde(skip)]
    ending: Vec<usize>,
    /// For each λ, what its bites leave.
    #[serde(skip)]
    bites: Vec<Box<[u32]>>,
}

impl Families {
    pub fn new(rules: &Rules) -> Families {
        let mut seen = Seen::default();
        if rules.second_row {
            // The empty position has no Grundy value.
            seen.take_least(0, 0, |_| 0);
        }
        Families {
            time: rules.first_moment(),
            seen: vec![Some(seen); rules.grundies],
            live: (0..rules.grundies as u32).map(|grundy| (0, grundy)).collect(),
            values: vec![ENDED; rules.grundies],
            ending: Vec::new(),
            bites: Vec::new(),
        }
    }

    /// Whether saved families can belong to these rules.
    pub fn fit(&self, rules: &Rules) -> bool {
        let begun = rules.diagrams.at_most(0, self.time.saturating_sub(1)) as usize;
        self.seen.len() == begun * rules.grundies && self.values.len() == self.seen.len()
    }

    fn floor(&self, rules: &Rules) -> u32 {
        if rules.second_row { self.time } else { 0 }
    }

    /// All that the future of a family takes from its past, as seen from the present moment.
    pub fn state(&self, rules: &Rules, family: usize) -> Option<Relative> {
        self.seen[family].as_ref().map(|seen| seen.relative(self.floor(rules), self.time))
    }

    /// Computes one moment, and returns about how many words that took.
    pub fn advance(&mut self, rules: &Rules) -> usize {
        self.begin(rules);
        let (floor, grundies) = (self.floor(rules), rules.grundies);
        let mut marks = vec![Marks::default(); if rules.is_chain() { grundies } else { 1 }];
        marks.iter_mut().for_each(|marks| marks.reset(floor));
        if rules.is_chain() && grundies == 1 {
            self.advance_chain(rules, &mut marks[0]);
        } else {
            self.advance_any(rules, &mut marks);
        }
        let work = self.live.len() * (1 + self.bites.last().map_or(0, |bites| bites.len()));
        if !self.ending.is_empty() {
            self.ending.iter().for_each(|&family| self.seen[family] = None);
            let index = |&(diagram, h): &(u32, u32)| diagram as usize * grundies + h as usize;
            let mut ending = self.ending.drain(..).peekable();
            self.live.retain(|family| ending.next_if_eq(&index(family)).is_none());
        }
        self.time += 1;
        work
    }

    /// Starts the diagrams as wide as the moment, each with the past of itself cut one shorter.
    fn begin(&mut self, rules: &Rules) {
        let (grundies, begun) = (rules.grundies, rules.diagrams.at_most(0, self.time) as usize);
        if rules.second_row {
            // A value equal to the last moment was its family's last.
            let last = self.time.wrapping_sub(1);
            self.values
                .iter_mut()
                .for_each(|value| *value = if *value == last { ENDED } else { *value });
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

    /// [`Families::advance_any`] for one fixed row and one Grundy value, where the reach is.
    fn advance_chain(&mut self, rules: &Rules, marks: &mut Marks) {
        let floor = self.floor(rules);
        for family in self.live.iter().map(|&(diagram, _)| diagram as usize) {
            let Some(seen) = &mut self.seen[family] else { continue };
            let value = seen.take_least(floor / 64, marks.open, |index| marks.word(index));
            marks.mark(value);
            self.values[family] = value;
            if value == floor && rules.second_row {
                self.ending.push(family);
            }
        }
    }

    fn advance_any(&mut self, rules: &Rules, marks: &mut [Marks]) {
        let (floor, grundies) = (self.floor(rules), rules.grundies);
        let mut lower = Marks::default();
        for same_diagram in self.live.chunk_by(|a, b| a.0 == b.0) {
            lower.reset(floor);
            for &(diagram, grundy) in same_diagram {
                let (diagram, grundy) = (diagram as usize, grundy as usize);
                // A single row's bites leave all the shorter rows, so their marks just add up.
                let marks = &mut marks[if rules.is_chain() { grundy } else { 0 }];
                if let Some(bites) = self.bites.get(diagram) {
                    marks.reset(floor);
                    let left = bites.iter().map(|&to| self.values[to as usize * grundies + grundy]);
                    left.filter(|&value| value != ENDED).for_each(|value| marks.mark(value));
                }
                let family = diagram * grundies + grundy;
                let Some(seen) = &mut self.seen[family] else { continue };
                let others = |index| marks.word(index) | lower.word(index);
                let value = seen.take_least(floor / 64, marks.open.max(lower.open), others);
                marks.mark(value);
                lower.mark(value);
                self.values[family] = value;
                if value == floor && rules.second_row {
                    self.ending.push(family);
                }
            }
        }
    }
}
