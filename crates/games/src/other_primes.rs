//! A count modulo a few primes that its first run did not use, as one job.

use chomp_engine::{Kernel, layered};

use crate::{Recipe, Refusal, Solver, SweepQuestion, Tuning, in_turn, residues};

/// Far more than any test needs. The layered sweep has that many primes left after any first run.
const MOST_PRIMES: usize = 100;

/// Makes the question for one modulus.
pub type Modulo<A> = dyn Fn(u64) -> Result<Box<dyn SweepQuestion<A>>, Refusal> + Send + Sync;

/// Answered by each prime with the answer modulo that prime.
pub struct OtherPrimes<A> {
    pub primes: usize,
    pub modulo: Box<Modulo<A>>,
}

impl<A: 'static> SweepQuestion<Vec<(u64, A)>> for OtherPrimes<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        if !(1..=MOST_PRIMES).contains(&self.primes) {
            return Err(Refusal::Invalid(format!("a test takes 1 to {MOST_PRIMES} primes")));
        }
        let tuning = Tuning { share: tuning.share * self.primes as f64, ..tuning.clone() };
        let recipe = (self.modulo)(layered::NARROW_MODULUS)?.choose(&tuning)?;
        Ok(Recipe { moduli: residues::primes(recipe.method, 0.0, self.primes, &tuning), ..recipe })
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<Vec<(u64, A)>>, Refusal> {
        residues::check_primes(recipe, 1)?;
        let solver = |&prime: &u64| {
            let recipe = Recipe { moduli: vec![prime], ..recipe.clone() };
            Ok((self.modulo)(prime)?.solver(&recipe, kernel)?.map(move |answer| (prime, answer)))
        };
        Ok(in_turn::solver(recipe.moduli.iter().map(solver).collect::<Result<_, Refusal>>()?))
    }
}
