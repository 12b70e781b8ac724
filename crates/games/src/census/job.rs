//! A census as a job: its passes, their cost, and the answer that their readings give.

use std::ops::RangeInclusive;

use chomp_engine::exact::Crt;
use chomp_engine::plain::RINGS_PER_PASS;
use chomp_engine::{Crew, Finished, Job, Kernel, Needs, Review, Ring, Sweep};
use num_bigint::BigUint;

use super::checks::{AreaFacts, Moduli};
use super::counts::DiagramCounts;
use super::passes::{self, CensusSweep, Pass};
use super::{Rows, Split, bounds};
use crate::{Recipe, Refusal, residues};

pub(super) struct CensusJob {
    split: Split,
    counts: DiagramCounts,
    /// The bounds on the games of 1, 2, 3, … squares, if games are counted.
    games: Vec<RangeInclusive<BigUint>>,
    primes: Vec<u64>,
    passes: Vec<Pass>,
    kernel: Kernel,
}

impl CensusJob {
    pub fn new(
        squares: usize,
        split: Split,
        recipe: &Recipe,
        kernel: Kernel,
    ) -> Result<Self, Refusal> {
        let (mut passes, points) = match split {
            Split::Totals => (vec![Pass::WinningBites], 1),
            Split::ByBites => (Vec::new(), squares as u64 + 1),
            Split::ByGrundy => (vec![Pass::GrundyValues], 0),
            Split::PPositions => (vec![Pass::PPositions], 0),
        };
        let (counts, mut games, mut primes) = (DiagramCounts::new(squares), Vec::new(), Vec::new());
        if split.counts_games() {
            residues::check_primes(recipe, points)?;
            (games, primes) = (bounds::games(&counts), recipe.moduli.clone());
            let crt = Crt::new(&primes);
            if !games.iter().all(|games| crt.holds(games.end())) {
                return Err(Refusal::Invalid("its moduli are too few to prove the answer".into()));
            }
        }
        let at_points = |&modulus| (1..=points).map(move |weight| Ring { modulus, weight });
        let rings: Vec<Ring> = primes.iter().flat_map(at_points).collect();
        passes.extend(rings.chunks(RINGS_PER_PASS).map(|rings| Pass::Games(rings.to_vec())));
        Ok(CensusJob { split, counts, games, primes, passes, kernel })
    }

    /// For 1, 2, 3, … squares, the readings of all the passes in turn.
    fn by_area(&self, finished: &Finished) -> Option<Vec<Vec<u64>>> {
        let mut rows = vec![Vec::new(); self.counts.squares()];
        for (index, pass) in self.passes.iter().enumerate() {
            let mut left = finished.get(&index)?.as_slice();
            for (area, row) in (1..).zip(&mut rows) {
                row.extend(left.split_off(..pass.readings(area))?);
            }
            left.is_empty().then_some(())?;
        }
        (finished.len() == self.passes.len()).then_some(rows)
    }

    pub fn answer(&self, finished: &Finished) -> Result<Rows, String> {
        let (primes, crt) = (&self.primes[..], &Crt::new(&self.primes));
        let rows = self.by_area(finished).ok_or("its passes are not those of this census")?;
        let checked = |(area, row): (usize, Vec<u64>)| {
            let known = AreaFacts { area, diagrams: self.counts.of_area(area) };
            let moduli = || Moduli { primes, crt, games: &self.games[area - 1] };
            let row = match self.split {
                Split::Totals => known.totals(&row, &moduli()),
                Split::ByBites => known.by_bites(&row, &moduli()),
                Split::ByGrundy => known.by_grundy(&row),
                Split::PPositions => known.p_positions(row[0]).map(|count| vec![count.into()]),
            };
            row.ok_or_else(|| format!("the readings for {area} squares cannot be"))
        };
        (1..).zip(rows).map(checked).collect()
    }
}

impl Job for CensusJob {
    fn needs(&self, _: Crew) -> Needs {
        let squares = self.counts.squares();
        let positions = (self.counts.all() - 1) as f64;
        let memory = 8.0 * passes::walk_for(&self.counts, &self.passes).1 as f64;
        let readings = (8 * squares * self.passes[0].readings(squares).max(RINGS_PER_PASS)) as f64;
        // A typical diagram has about 1.3·√N rows longer than 1, and a run about 0.8·√N diagrams.
        let nanoseconds = match self.split {
            Split::Totals | Split::ByBites => 8.0 * (squares as f64).sqrt(),
            Split::ByGrundy => 5.0 * (squares as f64).sqrt(),
            Split::PPositions => 13.0,
        };
        Needs {
            positions,
            memory,
            // A save holds one of each row's two places.
            state: Some(memory / 2.0 + 2.0 * readings + 128.0 * squares as f64),
            readings,
            seconds: 1e-9 * positions * nanoseconds,
            ..Needs::default()
        }
    }

    fn sweep(&self, _: usize) -> Box<dyn Sweep + '_> {
        Box::new(CensusSweep::new(&self.counts, &self.passes, self.kernel))
    }

    fn review(&self, finished: &Finished) -> Review {
        let missing = (0..self.passes.len()).filter(|pass| !finished.contains_key(pass));
        match missing.collect::<Vec<_>>() {
            missing if !missing.is_empty() => Review::Run(missing),
            _ => self.answer(finished).map_or_else(Review::Inconsistent, |_| Review::Complete),
        }
    }
}
