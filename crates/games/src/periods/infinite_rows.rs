//! Questions about two infinite rows over fixed ones. They are answered by finding which families
//! end.
//!
//! A bite in the first row of (ω, ω, λ) reaches the value h exactly when the family (λ, h) ends. One
//! in the second row leaves an infinite value. Each pass follows more values than the last.

use chomp_engine::{Crew, Finished, Job, Kernel, Needs, Review, Sweep};
use chomp_lattice::Shape;

use super::search::{Goal, Search};
use super::sweep::SearchSweep;
pub(crate) use super::verdict::{RowsVerdict, Sought};
use crate::{Refusal, SingleMethod, Solver};

/// A question about the position (ω, ω, `below`).
pub(crate) struct InfiniteRows {
    pub below: Shape,
    pub sought: Sought,
    pub up_to: Option<u32>,
}

impl InfiniteRows {
    fn passes(&self) -> Result<InfiniteRowsJob, Refusal> {
        let area = self.below.area().min(1 << 24) as u32;
        // Values run near 2.3 times the area, or less.
        let more = |&highest: &u32| (highest < 4 * area + 8).then_some(highest + highest / 3 + 1);
        let highest: Vec<u32> = match self.sought {
            Sought::LostPosition => vec![0],
            // Start high, since a pass that is too low is wasted. Over a long row the values stay
            // below this.
            Sought::EveryValue => std::iter::successors(Some(area * 15 / 8 + 2), more).collect(),
            Sought::Value => std::iter::successors(Some(area), more).collect(),
        };
        let search = |highest| {
            let goal = Goal::InfiniteRows(self.sought);
            Search::new(self.below.clone(), goal, highest, self.up_to)
        };
        highest
            .into_iter()
            .map(search)
            .collect::<Result<_, _>>()
            .map(|searches| InfiniteRowsJob(searches, self.sought))
    }
}

/// Each verdict, with the finite rows that it is about. The last is about the whole of those rows.
pub(crate) type Verdicts = Vec<(Shape, RowsVerdict)>;

impl SingleMethod for InfiniteRows {
    type Answer = Verdicts;

    fn prepare(&self, _: Kernel) -> Result<Solver<Verdicts>, Refusal> {
        Ok(Solver::new(self.passes()?, |passes, finished| {
            passes.read(finished)?.map_err(|pass| format!("pass {pass} is missing"))
        }))
    }
}

struct InfiniteRowsJob(Vec<Search>, Sought);

impl InfiniteRowsJob {
    /// The verdicts of the first pass whose values reach high enough, or else the pass to run next.
    fn read(&self, finished: &Finished) -> Result<Result<Verdicts, usize>, String> {
        let mut last = Err(0);
        for (pass, search) in self.0.iter().enumerate() {
            let Some(readings) = finished.get(&pass) else { return Ok(Err(pass)) };
            let diagrams = self.1.diagrams(&search.rules);
            let is_whole = readings.len() == 3 * diagrams.clone().count();
            let read = |(diagram, words)| {
                Some((Shape::new(search.rules.rows(diagram)), decode(search, words)?))
            };
            let verdicts: Option<Verdicts> = diagrams.zip(readings.chunks(3)).map(read).collect();
            let verdicts =
                verdicts.filter(|_| is_whole).ok_or("its readings are not of this search")?;
            let beyond = Some(search.rules.grundies as u32);
            let too_low = verdicts
                .iter()
                .any(|(_, verdict)| verdict.may_be_higher || verdict.found == beyond);
            last = Ok(verdicts);
            if !too_low || !search.seeks_values() {
                break;
            }
        }
        Ok(last)
    }
}

fn decode(search: &Search, readings: &[u64]) -> Option<RowsVerdict> {
    let &[length, found, state @ 0..=2] = readings else { return None };
    let length = u32::try_from(length).ok().filter(|&length| length <= search.farthest)?;
    let found = u32::try_from(found).ok()?.checked_sub(1);
    let (settled, may_be_higher) = (state == 1, state == 2);
    let possible = match (search.seeks_values(), found) {
        // Only 2×ω has the value 0.
        (true, Some(value)) => (u32::from(settled)
            ..=search.rules.grundies as u32 - u32::from(settled))
            .contains(&value),
        (true, None) => false,
        (_, Some(a)) => settled && (1..=length).contains(&a),
        (_, None) => {
            if settled {
                length >= search.below.width()
            } else {
                length == search.up_to
            }
        }
    };
    possible.then_some(RowsVerdict { length, found, settled, may_be_higher })
}

impl Job for InfiniteRowsJob {
    fn needs(&self, crew: Crew) -> Needs {
        let each = self.0.iter().map(|search| search.needs(crew));
        let both = |earlier: Needs, later: Needs| Needs {
            seconds: earlier.seconds + later.seconds,
            ..later
        };
        each.reduce(both).unwrap_or_default()
    }

    fn sweep(&self, _: usize) -> Box<dyn Sweep + '_> {
        Box::new(SearchSweep::new(&self.0))
    }

    fn review(&self, finished: &Finished) -> Review {
        match self.read(finished) {
            Ok(Ok(_)) => Review::Complete,
            Ok(Err(pass)) => Review::Run(vec![pass]),
            Err(why) => Review::Inconsistent(why),
        }
    }
}
