//! What exact counts share: their primes, and the review of their passes.

use std::collections::BTreeSet;
use std::ops::Range;

use chomp_engine::exact::{self, Unproved};
use chomp_engine::{Finished, Review, layered, plain};

use crate::{Method, Recipe, Refusal, Tuning};

/// The largest modulus.
const LARGEST_MODULUS: u64 = 1 << 62;

/// The modulus, if a count can take it.
pub fn checked_modulus(modulus: u64) -> Result<u64, Refusal> {
    match modulus {
        2..=LARGEST_MODULUS => Ok(modulus),
        _ => Err(Refusal::Invalid(format!(
            "a modulus is a whole number from 2 to 2^62 = {LARGEST_MODULUS}"
        ))),
    }
}

/// The rings that one pass of `method` counts in.
pub(crate) fn rings_per_pass(method: Method) -> usize {
    if method == Method::Layered { 1 } else { plain::RINGS_PER_PASS }
}

fn prime_limit(method: Method) -> u64 {
    if method == Method::Layered { layered::NARROW_MODULUS } else { LARGEST_MODULUS }
}

/// About how many of the method's primes hold `bits`, or `None` if it has too few.
pub(crate) fn primes_needed(method: Method, bits: f64) -> Option<usize> {
    // The narrow primes above 2^13 hold 35,000 bits, enough for a second run with other ones.
    let enough = method != Method::Layered || bits < 15_000.0;
    enough.then(|| (bits / (prime_limit(method) as f64).log2()).ceil() as usize)
}

/// Enough primes to hold `bits`, and `reserve` more. A second run gets none that the first one
/// used.
pub(crate) fn primes(method: Method, bits: f64, reserve: usize, tuning: &Tuning) -> Vec<u64> {
    let used: BTreeSet<u64> = tuning.unlike.iter().flat_map(|first| first.moduli.clone()).collect();
    let offered = exact::primes_below(prime_limit(method)).skip(tuning.skipped_primes);
    let mut unused = offered.filter(|prime| !used.contains(prime));
    let (mut primes, mut held) = (Vec::new(), 0.0);
    while held < bits
        && let Some(prime) = unused.next()
    {
        held += (prime as f64).log2();
        primes.push(prime);
    }
    primes.extend(unused.take(reserve));
    primes
}

/// How many of `primes`, from the first, hold `bits`.
pub(crate) fn holding(primes: &[u64], bits: f64) -> usize {
    let mut held = 0.0;
    let short = |&&prime: &&u64| {
        held += (prime as f64).log2();
        held < bits
    };
    (primes.iter().take_while(short).count() + 1).min(primes.len())
}

/// Refuses a stored recipe unless its moduli are distinct primes above `least`.
pub(crate) fn check_primes(recipe: &Recipe, least: u64) -> Result<(), Refusal> {
    let fits = |&prime: &u64| {
        (least + 1..prime_limit(recipe.method)).contains(&prime) && exact::is_prime(prime)
    };
    let distinct: BTreeSet<u64> = recipe.moduli.iter().copied().filter(fits).collect();
    if distinct.is_empty() || distinct.len() < recipe.moduli.len() {
        return Err(Refusal::Invalid("its moduli are not distinct primes of its method".into()));
    }
    Ok(())
}

/// Proves an exact answer from the residues of its passes. The passes come in blocks, such as all
/// those of one prime. If the residues disagree, it leaves out one block at a time to find the
/// wrong one.
pub(crate) trait ResidueProof {
    /// What the blocks prove.
    type Exact;

    /// How many blocks are planned, and how many there are with the reserve.
    fn blocks(&self) -> (usize, usize);

    /// The passes of a block.
    fn passes(&self, block: usize) -> Range<usize>;

    /// How many readings a pass has.
    fn readings(&self, pass: usize) -> usize;

    /// The answer from these finished blocks alone.
    fn prove(&self, finished: &Finished, blocks: &[usize]) -> Result<Self::Exact, Unproved>;

    /// A pass of `block` that disagrees with what the other blocks prove.
    fn blame(&self, _finished: &Finished, block: usize, _exact: &Self::Exact) -> usize {
        self.passes(block).start
    }

    /// The proved answer, or else what must happen first.
    fn conclude(&self, finished: &Finished) -> Result<Self::Exact, Review> {
        let (planned, all) = self.blocks();
        let last = self.passes(all - 1).end;
        let misfit = |&(&pass, read): &(&usize, &Vec<u64>)| {
            pass >= last || read.len() != self.readings(pass)
        };
        if let Some((pass, _)) = finished.iter().find(misfit) {
            return Err(Review::Inconsistent(format!("pass {pass} does not belong to this job")));
        }
        let missing = |blocks: Range<usize>| -> Vec<usize> {
            let passes = blocks.flat_map(|block| self.passes(block));
            passes.filter(|pass| !finished.contains_key(pass)).collect()
        };
        let wanted = missing(0..planned);
        if !wanted.is_empty() {
            return Err(Review::Run(wanted));
        }
        let (whole, unfinished): (Vec<usize>, Vec<usize>) =
            (0..all).partition(|&block| missing(block..block + 1).is_empty());
        let mut short = match self.prove(finished, &whole) {
            Ok(exact) => return Ok(exact),
            Err(unproved) => unproved == Unproved::Short,
        };
        if !short {
            for &suspect in &whole {
                let others: Vec<usize> = whole.iter().copied().filter(|&b| b != suspect).collect();
                match self.prove(finished, &others) {
                    Ok(exact) => return Err(Review::Redo(self.blame(finished, suspect, &exact))),
                    Err(unproved) => short |= unproved == Unproved::Short,
                }
            }
        }
        Err(match unfinished.first() {
            Some(&next) if short => Review::Run(missing(next..next + 1)),
            _ => Review::Inconsistent(
                "the spare bits disagree, and leaving out one pass does not mend them".into(),
            ),
        })
    }

    /// [`ResidueProof::conclude`], for a caller that wants the answer now.
    fn exact(&self, finished: &Finished) -> Result<Self::Exact, String> {
        self.conclude(finished).map_err(|review| match review {
            Review::Redo(pass) => format!("pass {pass} disagrees with the others"),
            Review::Inconsistent(why) => why,
            _ => "its passes are too few to prove the answer".into(),
        })
    }
}
