//! Finds the Grundy values of two infinite rows, by proving which families end and which never do.
//!
//! The value of (ω, ω, λ) is the least h for which the family (λ, h) never ends, and which no bite
//! in λ reaches. Taking every family that has not ended yet to be endless gives a **guess** for
//! each λ, and only the guessed families need a proof. A counting argument proves nearly all of
//! them early on. The rest need their periods, so the search then starts again on just the families
//! that they read.

use chomp_lattice::Shape;
use serde::{Deserialize, Serialize};

use super::families::Families;
use super::proof::PeriodProof;
use super::rules::FamilyRules;
use super::search::Search;
use super::verdict::{RowsVerdict, Sought};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum FamilyStatus {
    Open,
    Ended,
    Endless,
    /// If it has not ended by this moment, it never will.
    EndlessIfPast(u32),
}

/// What the searches of one pass have shown.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Evidence {
    /// For each family of the pass that has begun.
    statuses: Vec<FamilyStatus>,
    /// The last moment that any search reached.
    length: u32,
    next_look: u32,
    /// The fixed rows and the highest value of the present search, if they are not those of the pass.
    focus: Option<(Vec<u32>, u32)>,
    pub is_closed: bool,
}

struct Guess {
    /// `None` is any value above those that the pass follows.
    value: Option<usize>,
    proved: bool,
}

impl Evidence {
    /// The search under way, if it is not the `whole` pass.
    pub fn focus(&self, whole: &Search) -> Option<Search> {
        let (rows, highest) = self.focus.as_ref()?;
        whole.narrowed(Shape::new(rows.iter().copied()), *highest)
    }

    /// Whether it is time to examine the families again. That is done each time the search has
    /// grown by a sixteenth, so it costs little and delays the end by at most 6 %.
    pub fn is_due(&self, search: &Search, families: &Families) -> bool {
        families.partial.is_none() && families.time >= self.next_look.min(search.up_to + 1)
    }

    /// Records what `proof` has found so far in `search`. Returns whether the search should start
    /// again, on the narrower one that [`Evidence::focus`] gives.
    pub fn look(
        &mut self,
        sought: Sought,
        whole: &Search,
        search: &Search,
        proof: &PeriodProof,
    ) -> bool {
        let (rules, time) = (&whole.rules, proof.families.time);
        self.length = self.length.max(time.saturating_sub(1));
        self.next_look = time + 1 + time / 16;
        let guesses = self.take_in(rules, &search.rules, proof);
        let is_too_low = |diagram| guesses.get(diagram).is_some_and(|g: &Guess| g.value.is_none());
        self.is_closed = sought.diagrams(rules).any(is_too_low)
            || guesses.get(rules.last_diagram()).is_some_and(|guess| guess.proved);
        if self.is_closed || guesses.len() <= rules.last_diagram() {
            return false;
        }

        let (rows, highest) = self.unproved(rules, &guesses);
        let Some(needed) = whole.narrowed(Shape::new(rows.iter().copied()), highest) else {
            return false;
        };
        let is_inside = search.narrowed(needed.below.clone(), highest).is_some();
        let is_same =
            needed.below == search.below && needed.rules.grundies == search.rules.grundies;
        // The counting argument proves little more after the horizon, so narrow the search then.
        // Restarting much later would throw away too much work.
        let is_time = (1.0..2.0).contains(&(f64::from(time) / search.horizon()));
        let refocus = !is_inside || (!is_same && is_time && time <= needed.up_to);
        if refocus {
            (self.focus, self.next_look) = (Some((rows, highest)), 0);
        }
        refocus
    }

    fn take_in(
        &mut self,
        whole: &FamilyRules,
        rules: &FamilyRules,
        proof: &PeriodProof,
    ) -> Vec<Guess> {
        let families = &proof.families;
        let in_whole = |diagram| {
            let mut rows = rules.rows(diagram);
            rows.resize(whole.diagrams.bound().len(), 0);
            whole.diagrams.number(0, &rows) as usize
        };
        let begun: Vec<usize> = (0..families.values.len() / rules.grundies).map(in_whole).collect();
        let known = begun.last().map_or(0, |last| (last + 1) * whole.grundies);
        self.statuses.resize(self.statuses.len().max(known), FamilyStatus::Open);
        for (diagram, own) in begun.iter().enumerate() {
            let statuses = &mut self.statuses[own * whole.grundies..][..rules.grundies];
            for (status, family) in statuses.iter_mut().zip(diagram * rules.grundies..) {
                if families.has_ended(family) {
                    *status = FamilyStatus::Ended;
                } else if family < proof.repeating
                    || matches!(*status, FamilyStatus::EndlessIfPast(last) if last < families.time)
                {
                    *status = FamilyStatus::Endless;
                }
            }
        }
        let guesses = self.guesses(whole);
        for (diagram, &own) in begun.iter().enumerate() {
            if let Some(h) = guesses[own].value.filter(|&h| h < rules.grundies)
                && let status @ FamilyStatus::Open = &mut self.statuses[own * whole.grundies + h]
                && let Some(last) = last_chance(rules, families, diagram, h)
            {
                *status = FamilyStatus::EndlessIfPast(last);
            }
        }
        guesses
    }

    fn status(&self, rules: &FamilyRules, diagram: usize, h: usize) -> FamilyStatus {
        self.statuses.get(diagram * rules.grundies + h).copied().unwrap_or(FamilyStatus::Open)
    }

    /// The least h that is none of `reached`, and whose family has not ended.
    fn least_free(
        &self,
        rules: &FamilyRules,
        diagram: usize,
        reached: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        let mut free = vec![true; rules.grundies];
        reached.for_each(|h| free[h] = false);
        (0..rules.grundies)
            .find(|&h| free[h] && self.status(rules, diagram, h) != FamilyStatus::Ended)
    }

    /// For each diagram that has begun.
    fn guesses(&self, rules: &FamilyRules) -> Vec<Guess> {
        let mut guesses: Vec<Guess> = Vec::new();
        for diagram in 0..self.statuses.len() / rules.grundies {
            let bites = rules.bites(diagram);
            let options = || bites.iter().map(|&to| &guesses[to as usize]);
            let value = self.least_free(rules, diagram, options().filter_map(|to| to.value));
            let proved = options().all(|option| option.proved)
                && value.is_none_or(|h| self.status(rules, diagram, h) == FamilyStatus::Endless);
            guesses.push(Guess { value, proved });
        }
        guesses
    }

    /// The least rows and highest value that hold every guessed family not yet known to be endless.
    fn unproved(&self, rules: &FamilyRules, guesses: &[Guess]) -> (Vec<u32>, u32) {
        let (mut rows, mut highest) = (vec![0; rules.diagrams.bound().len()], 0);
        for (diagram, guess) in guesses.iter().enumerate() {
            if let Some(h) = guess.value
                && self.status(rules, diagram, h) != FamilyStatus::Endless
            {
                rows.iter_mut()
                    .zip(rules.rows(diagram))
                    .for_each(|(row, own)| *row = own.max(*row));
                highest = highest.max(h as u32);
            }
        }
        (rows, highest)
    }

    pub fn verdicts(&self, sought: Sought, rules: &FamilyRules) -> Vec<RowsVerdict> {
        let guesses = self.guesses(rules);
        let proved = |diagram: usize| guesses.get(diagram).filter(|guess| guess.proved)?.value;
        let verdict = |diagram| {
            let bites = rules.bites(diagram);
            let reached = bites.iter().filter_map(|&to| proved(to as usize));
            let least = self.least_free(rules, diagram, reached).unwrap_or(rules.grundies);
            RowsVerdict {
                length: self.length,
                found: Some(least as u32),
                settled: proved(diagram).is_some(),
                may_be_higher: guesses.get(diagram).is_some_and(|guess| guess.value.is_none()),
            }
        };
        sought.diagrams(rules).map(verdict).collect()
    }
}

/// The last moment at which a live family can end, if counting gives one.
///
/// To end at a later moment B, it must skip the value B once for each number that it has used ahead
/// of time. It skips B only when a family that it reads has that value, and each of those has it at
/// most once. `docs/theory.md` has the proof.
pub(super) fn last_chance(
    rules: &FamilyRules,
    families: &Families,
    diagram: usize,
    h: usize,
) -> Option<u32> {
    let family = diagram * rules.grundies + h;
    let (before_gap, after_gap) = families.state(rules, family)?;
    let ahead = before_gap as u32 + after_gap.iter().map(|word| word.count_ones()).sum::<u32>();
    let bites = rules.bites(diagram);
    let read = bites.iter().map(|&to| to as usize * rules.grundies + h).chain(family - h..family);
    let rivals = read.filter(|&rival| !families.has_ended(rival)).count();
    let span = before_gap as u32 + 64 * after_gap.len() as u32
        - after_gap.last().map_or(0, |word| word.leading_zeros());
    (ahead as usize > rivals).then(|| families.time + span - 1)
}
