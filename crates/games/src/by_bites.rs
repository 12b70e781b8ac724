//! The games of each length: F(s) = t·Σ F(s after a bite), F(empty) = 1, a polynomial in t.
//!
//! For each prime the main engine evaluates F at t = 1, 2, …, and interpolation gives the
//! coefficients. The first primes need a point for each length up to the area. But short games are
//! few, and once the primes so far hold a length's bound, later ones need no point for it.

use std::cmp::Reverse;
use std::ops::Range;

use chomp_engine::exact::{self, Bounds, Crt, SPARE_BITS, Unproved};
use chomp_engine::{Finished, Kernel, Ring, SweepSpec, Values};
use chomp_lattice::Shape;
use num_bigint::BigUint;

use crate::residues::{self, ResidueProof};
use crate::{Method, Proof, Recipe, Refusal, Solver, SweepQuestion, Tuning, old_files, route};

/// Interpolation takes time cubic in the area, over all the primes.
const MOST_SQUARES: u64 = 2048;

/// The primes beyond those planned, with which any one can be left out.
const RESERVE: usize = 2;

/// Answered by the games of 0, 1, 2, … bites.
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
}

/// The lengths whose games primes of this `product` do not yet determine. Their bounds rise and
/// then fall, so they are a run.
fn open_lengths(most: &[BigUint], product: &BigUint) -> Range<usize> {
    let held = product >> SPARE_BITS;
    let open = |most: &BigUint| *most >= held;
    let first = most.iter().position(open).unwrap_or(0);
    first..most.iter().rposition(open).map_or(0, |last| last + 1)
}

/// The values of t for each of `primes`, in whole passes, and how many of the primes are planned.
/// A reserve prime gets every point, since it may replace the first prime. This is a file format.
fn points(most: &[BigUint], primes: &[u64], method: Method, proof: Proof) -> (Vec<usize>, usize) {
    let (mut points, mut product) = (Vec::new(), BigUint::from(1u32));
    for &prime in primes {
        let open = open_lengths(most, &product).len();
        if open == 0 || proof == Proof::Chain {
            break;
        }
        points.push(open);
        product *= prime;
    }
    let planned = match proof {
        Proof::Bounds => points.len(),
        Proof::Chain => old_files::planned_primes_by_bites(primes.len()),
    };
    points.resize(primes.len(), most.len());
    let per_pass = residues::rings_per_pass(method);
    (points.into_iter().map(|points| points.next_multiple_of(per_pass)).collect(), planned)
}

impl SweepQuestion<Vec<BigUint>> for ByBites {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.check()?;
        let most = Bounds::of(&self.position).most_by_bites();
        let largest = most.iter().map(BigUint::bits).max().unwrap_or(0);
        let bits = (largest + u64::from(SPARE_BITS)) as f64 + 0.01;
        let primes = |method| residues::primes(method, bits, RESERVE, tuning);
        let methods = [Method::Plain, Method::Layered];
        let passes = methods.map(|method| {
            residues::primes_needed(method, bits)?;
            let (points, planned) = points(&most, &primes(method), method, Proof::Bounds);
            Some(points[..planned].iter().sum::<usize>() / residues::rings_per_pass(method))
        });
        let values = Values::Games(vec![Ring { modulus: 3, weight: 2 }; 2]);
        let shape = route::swept(&self.position);
        let recipe = route::cheapest_route(&shape, tuning, &methods, true, |oriented, recipe| {
            let passes = passes[usize::from(recipe.method == Method::Layered)]?;
            Some(route::cost(oriented, recipe, &values, 1.0)?.times(passes))
        })?;
        Ok(Recipe { moduli: primes(recipe.method), proof: Proof::Bounds, ..recipe })
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<Vec<BigUint>>, Refusal> {
        self.check()?;
        let (bounds, primes) = (Bounds::of(&self.position), &recipe.moduli);
        let (most, rings_per_pass) =
            (bounds.most_by_bites(), residues::rings_per_pass(recipe.method));
        residues::check_primes(recipe, most.len().next_multiple_of(rings_per_pass) as u64)?;
        let (points, planned) = points(&most, primes, recipe.method, recipe.proof);
        let (mut rings, mut first_passes) = (Vec::new(), vec![0]);
        for (&modulus, points) in primes.iter().zip(points) {
            rings.extend((1..=points as u64).map(|weight| Ring { modulus, weight }));
            first_passes.push(rings.len() / rings_per_pass);
        }
        let spec = SweepSpec {
            shape: route::oriented(&route::swept(&self.position), recipe),
            targets: vec![route::oriented(&self.position, recipe)],
            values: Values::Games(rings),
        };
        let bytes = (first_passes[planned] * (64 + 40 * rings_per_pass)) as f64;
        let primes = primes.clone();
        let blocks = ByBitesProof { bounds, most, primes, planned, rings_per_pass, first_passes };
        Ok(Solver::exact(route::job(spec, recipe, kernel)?, bytes, blocks))
    }
}

/// The passes of each prime make one block.
struct ByBitesProof {
    bounds: Bounds,
    /// The most games of each length.
    most: Vec<BigUint>,
    primes: Vec<u64>,
    planned: usize,
    rings_per_pass: usize,
    /// The first pass of each prime, and then the number of passes.
    first_passes: Vec<usize>,
}

/// The polynomial with these coefficients modulo a prime, at t = 1, 2, ….
fn evaluations(games: &[BigUint], prime: u64) -> impl Iterator<Item = u64> {
    let reduce = |games: &BigUint| (games % prime).iter_u64_digits().next().unwrap_or(0);
    let reduced: Vec<u64> = games.iter().rev().map(reduce).collect();
    (1..).map(move |t| reduced.iter().fold(0, |sum, c| (exact::mul_mod(sum, t, prime) + c) % prime))
}

impl ByBitesProof {
    fn values(&self, finished: &Finished, block: usize) -> Vec<u64> {
        self.passes(block).flat_map(|pass| finished[&pass].clone()).collect()
    }

    /// The `open` coefficients modulo a block's prime, given all the others in `games`.
    fn interpolate(
        &self,
        finished: &Finished,
        block: usize,
        games: &[BigUint],
        open: &Range<usize>,
    ) -> Result<Vec<u64>, Unproved> {
        let (prime, values) = (self.primes[block], self.values(finished, block));
        if values.len() < open.len() {
            return Err(Unproved::Short);
        }
        if values.iter().any(|&value| value >= prime) {
            return Err(Unproved::Mismatch);
        }
        let rest = |(t, (value, known)): (u64, (u64, u64))| {
            let power = (0..open.start).fold(1, |power, _| exact::mul_mod(power, t, prime));
            exact::mul_mod(value + prime - known, exact::inverse(power, prime), prime)
        };
        let values = (1..).zip(values.into_iter().zip(evaluations(games, prime)));
        let mut found = exact::interpolate(&values.map(rest).collect::<Vec<_>>(), prime);
        let spare = found.split_off(open.len());
        if spare.iter().all(|&past| past == 0) { Ok(found) } else { Err(Unproved::Mismatch) }
    }
}

impl ResidueProof for ByBitesProof {
    type Exact = Vec<BigUint>;

    fn blocks(&self) -> (usize, usize) {
        (self.planned, self.primes.len())
    }

    fn passes(&self, block: usize) -> Range<usize> {
        self.first_passes[block]..self.first_passes[block + 1]
    }

    fn readings(&self, _: usize) -> usize {
        self.rings_per_pass
    }

    fn prove(&self, finished: &Finished, blocks: &[usize]) -> Result<Vec<BigUint>, Unproved> {
        let mut blocks = blocks.to_vec();
        blocks.sort_by_key(|&block| Reverse(self.passes(block).len()));
        let mut games = vec![BigUint::ZERO; self.most.len()];
        let (mut primes, mut residues) = (Vec::new(), vec![Vec::new(); games.len()]);
        let mut open = 0..games.len();
        for block in blocks {
            let found = self.interpolate(finished, block, &games, &open)?;
            residues[open.clone()].iter_mut().zip(found).for_each(|(all, one)| all.push(one));
            primes.push(self.primes[block]);
            let crt = Crt::new(&primes);
            let still_open = open_lengths(&self.most, crt.product());
            for bites in open.filter(|bites| !still_open.contains(bites)) {
                games[bites] = crt.join(residues[bites].iter().copied());
                if games[bites] > self.most[bites] {
                    return Err(Unproved::Mismatch);
                }
            }
            open = still_open;
        }
        if !open.is_empty() {
            return Err(Unproved::Short);
        }
        self.bounds.check(games.iter().sum())?;
        if games.last() == Some(self.bounds.least()) { Ok(games) } else { Err(Unproved::Mismatch) }
    }

    fn blame(&self, finished: &Finished, block: usize, games: &Vec<BigUint>) -> usize {
        let mut values = evaluations(games, self.primes[block]).zip(self.values(finished, block));
        let point = values.position(|(right, value)| right != value).unwrap_or(0);
        self.passes(block).start + point / self.rings_per_pass
    }
}
