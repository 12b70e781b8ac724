//! The number of games: X(s) = Σ over the squares of s of X(s after that bite), X(empty) = 1.
//!
//! Each pass counts modulo its own primes. An exact count is complete once they hold its upper
//! bound, which is above every smaller position that the sweep reads too.

use std::ops::Range;

use chomp_engine::exact::{self, BarBounds, Bounds, Crt, SPARE_BITS, Unproved};
use chomp_engine::{Finished, Kernel, Ring, SweepSpec, Values};
use chomp_lattice::Shape;
use num_bigint::BigUint;

use crate::bars::bar_sizes;
use crate::condensed::Condensed;
use crate::residues::{self, ResidueProof, checked_modulus};
use crate::targets::Targets;
use crate::{Bars, Method, Proof, Recipe, Refusal, Solver, SweepQuestion, Tuning};
use crate::{corners, every_bite, old_files, one_pass, route};

/// The most bytes of a list of targets; it is built before the memory is checked.
const MOST_TARGET_BYTES: f64 = 4.1e9;

/// More primes than this take a noticeable time to find, so the memory is checked first.
const MANY_PRIMES: usize = 20_000;

/// So does a list of targets that is larger than this.
const LONG_LIST_BYTES: f64 = 2e8;

/// The games on a diagram, or their residue.
pub struct Count<A> {
    position: Shape,
    targets: Targets,
    modulus: Option<u64>,
    /// Makes the answer of the position's count and, after it, those of the targets.
    read: fn(&Shape, Vec<BigUint>) -> A,
}

impl Count<BigUint> {
    pub fn of(position: Shape, modulus: Option<u64>) -> Self {
        let read = |_: &Shape, mut counts: Vec<BigUint>| counts.swap_remove(0);
        Count { position, targets: Targets::Nothing, modulus, read }
    }

    /// The [ways to have eaten](corners) a staircase.
    pub fn ways_to_eat(staircase: Shape) -> Self {
        if staircase.is_bar() {
            return Count::of(staircase, None);
        }
        let read = |_: &Shape, mut sums: Vec<BigUint>| sums.swap_remove(1);
        Count { position: staircase, targets: Targets::Corners, modulus: None, read }
    }
}

impl Count<Vec<BigUint>> {
    /// The games that each bite leaves, in the order of [`Shape::bites`].
    pub fn of_every_bite(position: Shape, modulus: Option<u64>) -> Self {
        let read = |_: &Shape, mut counts: Vec<BigUint>| counts.split_off(1);
        Count { position, targets: Targets::Bites, modulus, read }
    }

    /// The games on each of these positions.
    pub fn of_each(positions: &[Shape], modulus: Option<u64>) -> Self {
        let (position, targets) = Targets::listed(positions);
        Count { targets, ..Count::of_every_bite(position, modulus) }
    }
}

impl Count<Bars<BigUint>> {
    pub fn of_every_bar(largest: Shape, modulus: Option<u64>) -> Self {
        let read = |largest: &Shape, counts: Vec<BigUint>| {
            let mut counts = counts.into_iter().skip(1);
            let next = |_, _| counts.next().unwrap_or_default();
            Bars::from_fn(largest.height(), largest.width(), next)
        };
        Count { position: largest, targets: Targets::Bars, modulus, read }
    }
}

impl<A> Count<A> {
    fn check(&self) -> Result<(), Refusal> {
        self.modulus.map(checked_modulus).transpose()?;
        self.targets.check(&self.position)
    }

    /// The positions that a pass reads.
    fn read_positions(&self) -> f64 {
        1.0 + self.targets.count(&self.position)
    }

    /// The numbers that a pass leaves of them in each ring.
    fn numbers(&self) -> f64 {
        match self.targets {
            Targets::Corners => corners::SUMS as f64,
            _ => self.read_positions(),
        }
    }

    /// The list of targets, and every residue in the passes, the answer and its digits.
    fn answer_bytes(&self, oriented: &Shape, rings: usize) -> f64 {
        self.targets.bytes(oriented) + self.numbers() * (16.0 + 24.0 * rings as f64)
    }

    /// Refuses an exact count of very many `bits` or targets that does not fit, before its primes
    /// are sought and its targets are listed.
    fn refuse_early(&self, recipe: &Recipe, bits: f64, tuning: &Tuning) -> Result<(), Refusal> {
        let rings = residues::primes_needed(recipe.method, bits);
        let shape = route::oriented(&self.position, recipe);
        let is_long = self.targets.bytes(&shape) > LONG_LIST_BYTES;
        let Some(rings) = rings.filter(|&it| is_long || it > MANY_PRIMES) else { return Ok(()) };
        let sweep = route::cost(&shape, recipe, &unweighted(&[2]), self.read_positions());
        let sweep = sweep.map(|cost| (cost.needs)(tuning.crew));
        let memory = sweep.map_or(0.0, |it| it.memory) + self.answer_bytes(&shape, rings);
        if memory <= tuning.memory {
            return Ok(());
        }
        Err(Refusal::Memory { needed: memory, allowed: tuning.memory })
    }
}

/// The bits that the primes of an exact count must hold, with a little for rounding.
fn bits_needed(shape: &Shape) -> f64 {
    exact::log2_games_at_most(shape) + f64::from(SPARE_BITS) + 0.01
}

fn unweighted(moduli: &[u64]) -> Values {
    Values::Games(moduli.iter().map(|&modulus| Ring { modulus, weight: 1 }).collect())
}

impl<A: 'static> SweepQuestion<A> for Count<A> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.check()?;
        let shape = route::swept(&self.position);
        let bits = bits_needed(&shape);
        let methods = [Method::Plain, Method::Layered];
        let may_join = matches!(self.targets, Targets::Nothing);
        let mut recipe =
            route::cheapest_route(&shape, tuning, &methods, may_join, |oriented, recipe| {
                let rings = match self.modulus {
                    Some(_) => 1,
                    None => residues::primes_needed(recipe.method, bits)?,
                };
                let values = unweighted(&vec![self.modulus.unwrap_or(2); rings.min(64)]);
                let cost = route::cost(oriented, recipe, &values, self.read_positions())?;
                let passes = rings.div_ceil(residues::rings_per_pass(recipe.method));
                let bytes = self.targets.bytes(oriented);
                (bytes <= MOST_TARGET_BYTES).then(|| cost.with_list(bytes).times(passes))
            })?;
        // With the reserve, the bound is held even if any one pass is left out.
        let reserve = 2 * residues::rings_per_pass(recipe.method);
        recipe.moduli = match self.modulus {
            Some(modulus) => vec![modulus],
            None => {
                self.refuse_early(&recipe, bits, tuning)?;
                residues::primes(recipe.method, bits, reserve, tuning)
            }
        };
        Ok(Recipe { proof: Proof::Bounds, ..recipe })
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        self.check()?;
        let shape = route::oriented(&route::swept(&self.position), recipe);
        match self.modulus {
            Some(modulus) if recipe.moduli == [modulus] => {}
            Some(_) => return Err(Refusal::Invalid("its modulus is not the one asked".into())),
            None => residues::check_primes(recipe, 1)?,
        }
        let (mut targets, bits) = match (self.modulus, recipe.proof) {
            (None, Proof::Chain) => {
                (old_files::chain(&shape), old_files::log2_chain_moduli(&shape))
            }
            _ => (vec![shape.clone()], bits_needed(&shape)),
        };
        let may_chain = matches!(self.targets, Targets::Nothing | Targets::Bars);
        if self.targets.bytes(&shape) > MOST_TARGET_BYTES || (targets.len() > 1 && !may_chain) {
            return Err(one_pass::out_of_reach(recipe));
        }
        let chain_areas: Vec<u64> = targets.iter().map(Shape::area).collect();
        targets.extend(self.targets.list(&self.position, recipe.transposed));
        let rings_per_pass = residues::rings_per_pass(recipe.method);
        let planned_rings = residues::holding(&recipe.moduli, bits);
        let answer_bytes = self.answer_bytes(&shape, planned_rings);
        let counter = CountProof {
            position: self.position.clone(),
            modulus: self.modulus,
            proof: recipe.proof,
            moduli: recipe.moduli.clone(),
            rings_per_pass,
            planned: planned_rings.div_ceil(rings_per_pass),
            numbers: chain_areas.len() - 1 + self.numbers() as usize,
            chain_areas,
            targets: self.targets.clone(),
        };
        let read_positions = targets.len();
        let spec = SweepSpec { shape, targets, values: unweighted(&recipe.moduli) };
        let mut job = route::job(spec, recipe, kernel)?;
        if let Targets::Corners = self.targets {
            let moduli = recipe.moduli.clone();
            let condense = Box::new(move |pass: usize, readings: &[u64]| {
                let rings = readings.chunks(read_positions).zip(&moduli[pass * rings_per_pass..]);
                rings.flat_map(|(games, &modulus)| corners::sums(games, modulus)).collect()
            });
            let share = self.numbers() / read_positions as f64;
            job = Box::new(Condensed { job, condense, share });
        }
        let solver = Solver::exact(job, answer_bytes, counter);
        let (position, read) = (self.position.clone(), self.read);
        Ok(solver.map(move |counts| read(&position, counts)))
    }
}

/// A count's passes. They read the position, or a chain up to it, and then the targets.
struct CountProof {
    position: Shape,
    modulus: Option<u64>,
    proof: Proof,
    moduli: Vec<u64>,
    rings_per_pass: usize,
    planned: usize,
    chain_areas: Vec<u64>,
    targets: Targets,
    /// The readings of a pass in each of its rings.
    numbers: usize,
}

impl CountProof {
    fn moduli_of(&self, pass: usize) -> &[u64] {
        self.moduli.chunks(self.rings_per_pass).nth(pass).unwrap_or_default()
    }

    /// Whether the targets' `counts` agree with each other and with that of the `whole` position.
    fn are_sound(&self, whole: &BigUint, counts: &[BigUint]) -> bool {
        match &self.targets {
            Targets::Nothing => true,
            Targets::Bars => self.table_is_sound(whole, counts),
            Targets::Bites => {
                let poison_leaves_one = counts.first() == Some(&1u32.into());
                poison_leaves_one && every_bite::games_add_up(whole, counts, self.modulus)
            }
            Targets::Corners => corners::are_sound(&self.position, whole, counts),
            Targets::Listed(positions) => {
                // Any set of squares with the poison can be bitten.
                let sound = |(position, games): (&Shape, &BigUint)| {
                    games.bits() >= position.area() && games <= whole
                };
                self.modulus.is_some() || positions.iter().zip(counts).all(sound)
            }
        }
    }

    /// Whether a table's `counts` agree with what is known of its bars.
    fn table_is_sound(&self, whole: &BigUint, counts: &[BigUint]) -> bool {
        let CountProof { position, modulus, .. } = self;
        let (height, width) = (position.height(), position.width());
        let at = |m: u32, n: u32| &counts[(m as usize - 1) * width as usize + n as usize - 1];
        let bounds = modulus.is_none().then(|| BarBounds::new(position.area()));
        let doubled = |games: &BigUint| modulus.map_or(games * 2u32, |m| games * 2u32 % m);
        let sound = |(m, n): (u32, u32)| {
            let known = match (m, n) {
                (1, 1) => *at(1, 1) == BigUint::from(1u32),
                (1, _) => *at(1, n) == doubled(at(1, n - 1)),
                (_, 1) => *at(m, 1) == doubled(at(m - 1, 1)),
                _ => m > width || n > height || at(m, n) == at(n, m),
            };
            known && bounds.as_ref().is_none_or(|bounds| bounds.admit(m, n, at(m, n)))
        };
        counts.last() == Some(whole) && bar_sizes(height, width).all(sound)
    }
}

impl ResidueProof for CountProof {
    /// The count of the position, and then those of the targets.
    type Exact = Vec<BigUint>;

    fn blocks(&self) -> (usize, usize) {
        (self.planned, self.moduli.len().div_ceil(self.rings_per_pass))
    }

    fn passes(&self, block: usize) -> Range<usize> {
        block..block + 1
    }

    fn readings(&self, pass: usize) -> usize {
        self.moduli_of(pass).len() * self.numbers
    }

    fn prove(&self, finished: &Finished, passes: &[usize]) -> Result<Vec<BigUint>, Unproved> {
        let moduli: Vec<u64> =
            passes.iter().flat_map(|&pass| self.moduli_of(pass)).copied().collect();
        let rings: Vec<&[u64]> =
            passes.iter().flat_map(|pass| finished[pass].chunks(self.numbers)).collect();
        let crt = Crt::new(&moduli);
        let joined = |target: usize| crt.join(rings.iter().map(|ring| ring[target]));
        let bounds = || Bounds::of(&self.position);
        let bits_at_most = exact::log2_games_at_most(&self.position) + 0.01;
        let whole = match (self.modulus, self.proof) {
            // Under a modulus above the upper bound, the residue is the count.
            (Some(modulus), _) if bits_at_most < f64::from(modulus.ilog2()) => {
                bounds().check(joined(0))?
            }
            (Some(_), _) => joined(0),
            (None, Proof::Bounds) => bounds().prove(&crt, joined(0))?,
            (None, Proof::Chain) => {
                bounds().check(old_files::prove_chain(&self.chain_areas, &crt, joined)?)?
            }
        };
        let counts: Vec<BigUint> = (self.chain_areas.len()..self.numbers).map(joined).collect();
        let reduced = rings.iter().zip(&moduli).all(|(ring, m)| ring.iter().all(|read| read < m));
        if !reduced || !self.are_sound(&whole, &counts) {
            return Err(Unproved::Mismatch);
        }
        Ok([whole].into_iter().chain(counts).collect())
    }
}

#[cfg(test)]
mod tests;
