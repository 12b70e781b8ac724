//! Totals over all diagrams of n squares, for each n up to N.
//!
//! Those diagrams have I(n) games of one square a bite, I(n) being the number of involutions, and
//! any game is one of these with neighbouring bites merged. So primes that hold I(N)·2^N make every
//! count exact. The games by bites are interpolated from their polynomial at 1, 2, …, N+1.

mod passes;
#[cfg(test)]
mod tests;
mod walk;

use chomp_engine::exact::{self, Crt, SPARE_BITS};
use chomp_engine::plain::RINGS_PER_PASS;
use chomp_engine::{Crew, Finished, Job, Kernel, Needs, Review, Ring, Sweep};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use self::passes::{Pass, Tallier};
use self::walk::{Counts, Walk};
use crate::{Answer, Ask, Method, Recipe, Refusal, Solver, Tuning, plain_only, residues};

/// Grundy values fit two words up to here, where the totals take 350 GB.
const MOST_SQUARES: u32 = 128;

/// Answered by a census for the totals, else by a triangle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub squares: u32,
    pub split: Split,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    Totals,
    ByBites,
    ByGrundy,
}

/// The totals over all diagrams of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    pub positions: u64,
    pub games: BigUint,
    pub p_positions: u64,
    pub one_winning_bite: u64,
    pub several_winning_bites: u64,
    pub winning_bites: u64,
}

impl Census {
    fn checked_squares(&self) -> Result<usize, Refusal> {
        match self.squares {
            1..=MOST_SQUARES => Ok(self.squares as usize),
            _ => {
                Err(Refusal::PastLimit(format!("a census takes from 1 to {MOST_SQUARES} squares")))
            }
        }
    }
}

/// I(0), I(1), …, I(`squares`).
fn involutions(squares: usize) -> Vec<BigUint> {
    let mut counts = vec![BigUint::from(1u32); 2];
    for n in 2..=squares {
        counts.push(&counts[n - 1] + &counts[n - 2] * (n - 1));
    }
    counts
}

impl Ask for Census {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let squares = self.checked_squares()?;
        let mut recipe = plain_only::choose(tuning)?;
        if self.split != Split::ByGrundy {
            let bits = involutions(squares)[squares].bits() + u64::from(self.squares + SPARE_BITS);
            recipe.moduli = residues::primes(Method::Plain, bits as f64 + 1.0, 0, tuning);
        }
        Ok(recipe)
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        let squares = self.checked_squares()?;
        plain_only::check(recipe)?;
        let (mut passes, points) = match self.split {
            Split::Totals => (vec![Pass::WinningBites], 1),
            Split::ByBites => (Vec::new(), squares as u64 + 1),
            Split::ByGrundy => (vec![Pass::GrundyValues], 0),
        };
        let involutions = involutions(squares);
        if points > 0 {
            residues::check_primes(recipe, points)?;
            if !Crt::new(&recipe.moduli).holds(&(&involutions[squares] << squares)) {
                return Err(Refusal::Invalid("its moduli are too few to prove the answer".into()));
            }
        }
        let at_points = |&modulus| (1..=points).map(move |weight| Ring { modulus, weight });
        let rings: Vec<Ring> = recipe.moduli.iter().flat_map(at_points).collect();
        passes.extend(rings.chunks(RINGS_PER_PASS).map(|rings| Pass::Games(rings.to_vec())));
        let (split, counts, primes) = (self.split, Counts::new(squares), recipe.moduli.clone());
        Ok(Box::new(Taker { split, counts, involutions, primes, passes, kernel }))
    }
}

/// The job of a census.
struct Taker {
    split: Split,
    counts: Counts,
    involutions: Vec<BigUint>,
    primes: Vec<u64>,
    passes: Vec<Pass>,
    kernel: Kernel,
}

impl Taker {
    fn block_words(&self) -> usize {
        if self.split == Split::ByGrundy { 2 } else { RINGS_PER_PASS }
    }

    /// The non-empty diagrams of at most `area` squares.
    fn diagrams_up_to(&self, area: usize) -> u64 {
        self.counts.within(area, area) as u64 - 1
    }

    fn diagrams_of(&self, area: usize) -> u64 {
        self.diagrams_up_to(area) - self.diagrams_up_to(area - 1)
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

    fn totals(&self, area: usize, readings: &[u64], crt: &Crt) -> Option<Totals> {
        let (&[none, one, several, bites], residues) = readings.split_first_chunk()?;
        let (positions, games) = (self.diagrams_of(area), crt.join(residues.iter().copied()));
        let longest = &self.involutions[area];
        let sound = none.checked_add(one)?.checked_add(several)? == positions
            && (one + 2 * several..=one + area as u64 * several).contains(&bites)
            && *longest <= games
            && games <= longest << area;
        sound.then_some(Totals {
            positions,
            games,
            p_positions: none,
            one_winning_bite: one,
            several_winning_bites: several,
            winning_bites: bites,
        })
    }

    fn by_bites(&self, area: usize, readings: &[u64], crt: &Crt) -> Option<Vec<BigUint>> {
        let by_prime = readings.chunks(self.counts.squares() + 1).zip(&self.primes);
        let residues: Vec<Vec<u64>> =
            by_prime.map(|(values, &prime)| exact::interpolate(values, prime)).collect();
        let of_length = |bites: usize| crt.join(residues.iter().map(|prime| prime[bites]));
        let games: Vec<BigUint> = (1..=area).map(of_length).collect();
        let no_others =
            |prime: &Vec<u64>| prime[0] == 0 && prime[area + 1..].iter().all(|&x| x == 0);
        let sound = residues.iter().all(no_others)
            && games[0] == self.diagrams_of(area).into()
            && games[area - 1] == self.involutions[area]
            && games.iter().sum::<BigUint>() <= &self.involutions[area] << area;
        sound.then_some(games)
    }

    fn by_grundy(&self, area: usize, readings: &[u64]) -> Option<Vec<BigUint>> {
        let counts: Vec<BigUint> = readings.iter().map(|&count| count.into()).collect();
        (counts.iter().sum::<BigUint>() == self.diagrams_of(area).into()).then_some(counts)
    }
}

impl Job for Taker {
    fn needs(&self, _: Crew) -> Needs {
        let squares = self.counts.squares();
        let positions = self.diagrams_up_to(squares) as f64;
        let memory = 8.0 * (self.block_words() * self.counts.cells()) as f64;
        // A typical diagram has about 1.3·√N rows longer than 1.
        let nanoseconds =
            (squares as f64).sqrt() * if self.split == Split::ByGrundy { 5.0 } else { 8.0 };
        Needs {
            positions,
            memory,
            readings: (8 * squares * self.passes[0].readings(squares).max(RINGS_PER_PASS)) as f64,
            seconds: 1e-9 * positions * nanoseconds,
            ..Needs::default()
        }
    }

    fn sweep(&self, _: usize) -> Box<dyn Sweep + '_> {
        let squares = self.counts.squares();
        Box::new(Tallier {
            passes: &self.passes,
            walk: Walk::new(&self.counts, self.block_words(), self.kernel),
            squares,
            diagrams: self.diagrams_up_to(squares) as f64 + 1.0,
            pass: 0,
            tallies: Vec::new(),
        })
    }

    fn review(&self, finished: &Finished) -> Review {
        let missing = (0..self.passes.len()).filter(|pass| !finished.contains_key(pass));
        match missing.collect::<Vec<_>>() {
            missing if !missing.is_empty() => Review::Run(missing),
            _ => self.answer(finished).map_or_else(Review::Inconsistent, |_| Review::Complete),
        }
    }
}

impl Solver for Taker {
    fn answer(&self, finished: &Finished) -> Result<Answer, String> {
        fn each<T>(
            rows: &[Vec<u64>],
            read: impl Fn(usize, &[u64]) -> Option<T>,
        ) -> Result<Vec<T>, String> {
            let unsound = |area| format!("the readings for {area} squares contradict each other");
            (1..)
                .zip(rows)
                .map(|(area, row)| read(area, row).ok_or_else(|| unsound(area)))
                .collect()
        }
        let rows = self.by_area(finished).ok_or("its passes are not those of this census")?;
        let crt = || Crt::new(&self.primes);
        Ok(match self.split {
            Split::Totals => Answer::Census(each(&rows, |n, row| self.totals(n, row, &crt()))?),
            Split::ByBites => {
                Answer::Triangle(each(&rows, |n, row| self.by_bites(n, row, &crt()))?)
            }
            Split::ByGrundy => Answer::Triangle(each(&rows, |n, row| self.by_grundy(n, row))?),
        })
    }
}
