//! The number of games: X(s) = Σ over the squares of s of X(s after that bite), X(empty) = 1.
//!
//! Each pass counts modulo its own primes. An exact count is complete once they hold its upper
//! bound, which is above every smaller bar of a table too.

use std::ops::Range;

use chomp_engine::exact::{self, BarBounds, Bounds, Crt, SPARE_BITS, Unproved};
use chomp_engine::{Finished, Kernel, Ring, SweepSpec, Values};
use chomp_lattice::Shape;
use num_bigint::BigUint;

use crate::bars::bar_sizes;
use crate::residues::{self, ResidueProof, checked_modulus};
use crate::{
    Bars, Method, Proof, Recipe, Refusal, Solver, SweepQuestion, Tuning, old_files, route,
};

/// The most rows of all the bars in a table together, which keeps its targets within 4 GB.
const MOST_TABLE_ROWS: f64 = 1e9;

/// More primes than this take a noticeable time to find, so the memory is checked first.
const MANY_PRIMES: usize = 20_000;

/// The games on a diagram, or their residue.
pub struct Count<A> {
    position: Shape,
    table: bool,
    modulus: Option<u64>,
    /// Makes the answer of the position's count and, after it, those of a table's bars.
    read: fn(&Shape, Vec<BigUint>) -> A,
}

impl Count<BigUint> {
    pub fn of(position: Shape, modulus: Option<u64>) -> Self {
        Count { position, table: false, modulus, read: |_, mut counts| counts.swap_remove(0) }
    }
}

impl Count<Bars<BigUint>> {
    pub fn of_every_bar(largest: Shape, modulus: Option<u64>) -> Self {
        let read = |largest: &Shape, counts: Vec<BigUint>| {
            let mut counts = counts.into_iter().skip(1);
            let next = |_, _| counts.next().unwrap_or_default();
            Bars::from_fn(largest.height(), largest.width(), next)
        };
        Count { position: largest, table: true, modulus, read }
    }
}

impl<A> Count<A> {
    fn check(&self) -> Result<(), Refusal> {
        self.modulus.map(checked_modulus).transpose()?;
        route::check(&self.position, self.table)
    }

    fn bars(&self) -> f64 {
        if self.table { self.position.area() as f64 } else { 0.0 }
    }

    /// The rows of all the table's bars, as the sweep over `oriented` lists them.
    fn table_rows(&self, oriented: &Shape) -> f64 {
        self.bars() * f64::from(oriented.height()) / 2.0
    }

    /// The list of targets, and every residue in the passes, the answer and its digits.
    fn answer_bytes(&self, oriented: &Shape, targets: f64, rings: usize) -> f64 {
        4.0 * self.table_rows(oriented) + targets * (64.0 + 24.0 * rings as f64)
    }

    /// Refuses an exact count of very many `bits` that does not fit, before its primes are sought.
    fn refuse_early(&self, recipe: &Recipe, bits: f64, tuning: &Tuning) -> Result<(), Refusal> {
        let rings = residues::primes_needed(recipe.method, bits);
        let Some(rings) = rings.filter(|&rings| rings > MANY_PRIMES) else { return Ok(()) };
        let shape = route::oriented(&self.position, recipe);
        let targets = 1.0 + self.bars();
        let sweep = route::cost(&shape, recipe, &unweighted(&[2]), targets);
        let sweep = sweep.map(|cost| (cost.needs)(tuning.crew));
        let memory = sweep.map_or(0.0, |it| it.memory) + self.answer_bytes(&shape, targets, rings);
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
        let mut recipe =
            route::cheapest_route(&shape, tuning, &methods, !self.table, |oriented, recipe| {
                let rings = match self.modulus {
                    Some(_) => 1,
                    None => residues::primes_needed(recipe.method, bits)?,
                };
                let values = unweighted(&vec![self.modulus.unwrap_or(2); rings.min(64)]);
                let cost = route::cost(oriented, recipe, &values, self.bars() + 1.0)?;
                let passes = rings.div_ceil(residues::rings_per_pass(recipe.method));
                (self.table_rows(oriented) <= MOST_TABLE_ROWS).then_some(cost.times(passes))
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
        if self.table_rows(&shape) > MOST_TABLE_ROWS {
            return Err(Refusal::Invalid("the table is too large in that orientation".into()));
        }
        let chain_areas: Vec<u64> = targets.iter().map(Shape::area).collect();
        if self.table {
            let bar = |(m, n)| if recipe.transposed { Shape::bar(n, m) } else { Shape::bar(m, n) };
            targets.extend(bar_sizes(self.position.height(), self.position.width()).map(bar));
        }
        let rings_per_pass = residues::rings_per_pass(recipe.method);
        let planned_rings = residues::holding(&recipe.moduli, bits);
        let answer_bytes = self.answer_bytes(&shape, targets.len() as f64, planned_rings);
        let counter = CountProof {
            position: self.position.clone(),
            modulus: self.modulus,
            proof: recipe.proof,
            moduli: recipe.moduli.clone(),
            rings_per_pass,
            planned: planned_rings.div_ceil(rings_per_pass),
            chain_areas,
            targets: targets.len(),
        };
        let spec = SweepSpec { shape, targets, values: unweighted(&recipe.moduli) };
        let solver = Solver::exact(route::job(spec, recipe, kernel)?, answer_bytes, counter);
        let (position, read) = (self.position.clone(), self.read);
        Ok(solver.map(move |counts| read(&position, counts)))
    }
}

/// A count's passes. Their targets are the position, or a chain up to it, and then a table's bars.
struct CountProof {
    position: Shape,
    modulus: Option<u64>,
    proof: Proof,
    moduli: Vec<u64>,
    rings_per_pass: usize,
    planned: usize,
    chain_areas: Vec<u64>,
    targets: usize,
}

impl CountProof {
    fn moduli_of(&self, pass: usize) -> &[u64] {
        self.moduli.chunks(self.rings_per_pass).nth(pass).unwrap_or_default()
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
    /// The count of the position, and then those of a table's bars.
    type Exact = Vec<BigUint>;

    fn blocks(&self) -> (usize, usize) {
        (self.planned, self.moduli.len().div_ceil(self.rings_per_pass))
    }

    fn passes(&self, block: usize) -> Range<usize> {
        block..block + 1
    }

    fn readings(&self, pass: usize) -> usize {
        self.moduli_of(pass).len() * self.targets
    }

    fn prove(&self, finished: &Finished, passes: &[usize]) -> Result<Vec<BigUint>, Unproved> {
        let moduli: Vec<u64> =
            passes.iter().flat_map(|&pass| self.moduli_of(pass)).copied().collect();
        let rings: Vec<&[u64]> =
            passes.iter().flat_map(|pass| finished[pass].chunks(self.targets)).collect();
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
        let table: Vec<BigUint> = (self.chain_areas.len()..self.targets).map(joined).collect();
        let reduced = rings.iter().zip(&moduli).all(|(ring, m)| ring.iter().all(|read| read < m));
        if !reduced || !(table.is_empty() || self.table_is_sound(&whole, &table)) {
            return Err(Unproved::Mismatch);
        }
        Ok([whole].into_iter().chain(table).collect())
    }
}

#[cfg(test)]
mod tests;
