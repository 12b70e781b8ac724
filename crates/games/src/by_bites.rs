//! The games of each length: F(s) = t·Σ F(s after a bite), F(empty) = 1, a polynomial in t.
//!
//! For each prime the main engine evaluates F at t = 1, 2, …, N+1, where N is the area, and
//! interpolation gives the coefficients. That costs about N times as much as a count.

use std::ops::Range;

use chomp_engine::exact::{self, Crt, SPARE_BITS, Unproved};
use chomp_engine::{Crew, Finished, Forecast, Job, Kernel, Needs, Review, Ring};
use chomp_engine::{Survey, Sweep, Values};
use chomp_lattice::Shape;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::residues::{self, Blocks};
use crate::{Answer, Ask, Method, Recipe, Refusal, Solver, Tuning, route};

/// Interpolation takes time cubic in the area, over all the primes.
const MOST_SQUARES: u64 = 2048;

/// Answered by the games of 0, 1, 2, … bites.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByBites {
    pub position: Shape,
}

impl ByBites {
    fn check(&self) -> Result<(), Refusal> {
        route::refuse_if_hopeless(&self.position)?;
        match self.position.area() {
            ..=MOST_SQUARES => Ok(()),
            area => Err(Refusal::PastLimit(format!(
                "games are counted by bites on at most {MOST_SQUARES} squares, and this has {area}"
            ))),
        }
    }

    /// The values of t for each prime, filled up to whole passes.
    fn points(&self, method: Method) -> usize {
        (self.position.area() as usize + 1).next_multiple_of(residues::rings_per_pass(method))
    }

    fn bits(&self) -> f64 {
        exact::log2_games_at_most(&self.position) + f64::from(SPARE_BITS) + 1.0
    }
}

impl Ask for ByBites {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.check()?;
        let (bits, methods) = (self.bits(), [Method::Plain, Method::Layered]);
        let values = Values::Games(vec![Ring { modulus: 3, weight: 2 }]);
        let mut recipe = route::cheapest(
            &route::swept(&self.position),
            tuning,
            &methods,
            |oriented, recipe| {
                let rings =
                    residues::primes_needed(recipe.method, bits)? * self.points(recipe.method);
                let needs = route::needs(oriented, recipe, &values, 1.0, tuning.crew)?;
                Some((needs, rings / residues::rings_per_pass(recipe.method)))
            },
        )?;
        recipe.moduli = residues::primes(recipe.method, bits, 2, tuning);
        Ok(recipe)
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Box<dyn Solver>, Refusal> {
        self.check()?;
        let points = self.points(recipe.method);
        residues::check_primes(recipe, points as u64)?;
        let at_points = |&modulus| (1..=points as u64).map(move |weight| Ring { modulus, weight });
        let survey = Survey {
            shape: route::oriented(&route::swept(&self.position), recipe),
            targets: vec![route::oriented(&self.position, recipe)],
            values: Values::Games(recipe.moduli.iter().flat_map(at_points).collect()),
        };
        let rings_per_pass = residues::rings_per_pass(recipe.method);
        Ok(Box::new(Interpolator {
            area: self.position.area() as usize,
            longest: exact::standard_tableaux(&self.position),
            primes: recipe.moduli.clone(),
            planned: residues::holding(&recipe.moduli, self.bits()),
            rings_per_pass,
            passes_per_prime: points / rings_per_pass,
            job: route::job(survey, recipe, kernel)?,
        }))
    }
}

/// The passes of each prime make one block.
struct Interpolator {
    area: usize,
    /// The games of one square a bite, by the hook-length formula.
    longest: BigUint,
    primes: Vec<u64>,
    planned: usize,
    rings_per_pass: usize,
    passes_per_prime: usize,
    job: Box<dyn Job>,
}

impl Interpolator {
    fn values(&self, finished: &Finished, block: usize) -> Vec<u64> {
        self.passes(block).flat_map(|pass| finished[&pass].clone()).collect()
    }
}

impl Blocks for Interpolator {
    type Exact = Vec<BigUint>;

    fn blocks(&self) -> (usize, usize) {
        (self.planned, self.primes.len())
    }

    fn passes(&self, block: usize) -> Range<usize> {
        block * self.passes_per_prime..(block + 1) * self.passes_per_prime
    }

    fn readings(&self, _: usize) -> usize {
        self.rings_per_pass
    }

    fn prove(&self, finished: &Finished, blocks: &[usize]) -> Result<Vec<BigUint>, Unproved> {
        let crt = Crt::new(&blocks.iter().map(|&block| self.primes[block]).collect::<Vec<_>>());
        let bound = &self.longest << self.area;
        if !crt.holds(&bound) {
            return Err(Unproved::Short);
        }
        let interpolate =
            |&block: &usize| exact::interpolate(&self.values(finished, block), self.primes[block]);
        let residues: Vec<Vec<u64>> = blocks.iter().map(interpolate).collect();
        let of_length = |bites: usize| crt.join(residues.iter().map(|prime| prime[bites]));
        let games: Vec<BigUint> = (0..=self.area).map(of_length).collect();
        // The lengths add up to F(1) modulo the primes, so under the bound they add up to the count.
        let sound = games.iter().sum::<BigUint>() <= bound
            && games[self.area] == self.longest
            && residues.iter().all(|prime| prime[self.area + 1..].iter().all(|&past| past == 0));
        if sound { Ok(games) } else { Err(Unproved::Mismatch) }
    }

    fn blame(&self, finished: &Finished, block: usize, games: &Vec<BigUint>) -> usize {
        let prime = self.primes[block];
        let at =
            |t: u64| games.iter().rev().fold(BigUint::ZERO, |sum, next| (sum * t + next) % prime);
        let wrong = |(t, value): (u64, u64)| at(t) != (value % prime).into();
        let point = (1..).zip(self.values(finished, block)).position(wrong).unwrap_or(0);
        self.passes(block).start + point / self.rings_per_pass
    }
}

impl Job for Interpolator {
    fn needs(&self, crew: Crew) -> Needs {
        let needs = self.job.needs(crew);
        let passes = self.planned * self.passes_per_prime;
        Needs { memory: needs.memory + (passes * (64 + 40 * self.rings_per_pass)) as f64, ..needs }
    }

    fn forecast(&self, crew: Crew) -> Forecast {
        self.job.forecast(crew)
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        self.job.sweep(threads)
    }

    fn review(&self, finished: &Finished) -> Review {
        self.conclude(finished).err().unwrap_or(Review::Complete)
    }
}

impl Solver for Interpolator {
    fn answer(&self, finished: &Finished) -> Result<Answer, String> {
        self.exact(finished).map(Answer::ByBites)
    }
}
