//! A count modulo a few primes that its first run did not use, as one job with a pass for each.

use std::io;
use std::sync::Arc;

use chomp_engine::{BadSave, Crew, Finished, Forecast, Job, Kernel, Link, Needs, Piece};
use chomp_engine::{Reached, Review, Sweep, layered};

use crate::{Recipe, Refusal, Solver, SweepQuestion, Tuning, residues};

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
            Ok((prime, (self.modulo)(prime)?.solver(&recipe, kernel)?))
        };
        let solvers: Vec<(u64, Solver<A>)> =
            recipe.moduli.iter().map(solver).collect::<Result<_, Refusal>>()?;
        let jobs = InTurn(solvers.iter().map(|(_, solver)| solver.job()).collect());
        Ok(Solver::new(jobs, move |_, finished| {
            let answer = |(pass, (prime, solver)): (usize, &(u64, Solver<A>))| {
                let readings = finished.get(&pass).ok_or("a pass is missing")?;
                Ok((*prime, solver.answer(&Finished::from([(0, readings.clone())]))?))
            };
            solvers.iter().enumerate().map(answer).collect()
        }))
    }
}

/// Jobs of one pass each and of equal cost, as the passes of one job.
struct InTurn(Vec<Arc<dyn Job>>);

#[deny(clippy::missing_trait_methods)]
impl Job for InTurn {
    fn needs(&self, crew: Crew) -> Needs {
        self.0[0].needs(crew)
    }

    fn forecast(&self, crew: Crew) -> Forecast {
        self.0[0].forecast(crew)
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        Box::new(TurnSweep { jobs: self, threads, sweep: None })
    }

    fn review(&self, finished: &Finished) -> Review {
        let missing = Vec::from_iter((0..self.0.len()).filter(|it| !finished.contains_key(it)));
        if missing.is_empty() { Review::Complete } else { Review::Run(missing) }
    }
}

struct TurnSweep<'a> {
    jobs: &'a InTurn,
    threads: usize,
    /// That of the job whose pass is under way.
    sweep: Option<Box<dyn Sweep + 'a>>,
}

impl<'a> TurnSweep<'a> {
    fn turn_to(&mut self, pass: usize) -> &mut (dyn Sweep + 'a) {
        // The last sweep gives back its memory first.
        self.sweep = None;
        &mut **self.sweep.insert(self.jobs.0[pass].sweep(self.threads))
    }

    fn current(&self) -> &(dyn Sweep + 'a) {
        self.sweep.as_deref().expect("a pass has begun")
    }

    fn current_mut(&mut self) -> &mut (dyn Sweep + 'a) {
        self.sweep.as_deref_mut().expect("a pass has begun")
    }
}

#[deny(clippy::missing_trait_methods)]
impl Sweep for TurnSweep<'_> {
    fn begin(&mut self, pass: usize) {
        self.turn_to(pass).begin(0);
    }

    fn step(&mut self, link: &mut dyn Link) -> bool {
        self.current_mut().step(link)
    }

    fn done(&self) -> f64 {
        self.current().done()
    }

    fn reached(&self) -> Option<Reached> {
        self.current().reached()
    }

    fn readings(&mut self, link: &mut dyn Link) -> Vec<u64> {
        self.current_mut().readings(link)
    }

    fn cursor(&self) -> Vec<u64> {
        self.current().cursor()
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        self.current().save(sink)
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        self.turn_to(pass).resume(0, cursor)
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        self.current_mut().load(piece)
    }
}
