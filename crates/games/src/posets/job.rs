//! A question about a poset as a job: one pass, or those of an exact count.

use std::ops::Range;
use std::sync::Arc;

use chomp_engine::plain::{Games, OneHot, Recurrence};
use chomp_engine::{Crew, Finished, Job, Kernel, Needs, Review, Sweep};
use chomp_lattice::poset::{Layout, Numbering};
use num_bigint::BigUint;

use super::games::Exact;
use super::reader::{PosetSweep, Reading};
use super::{NamedPoset, Quantity, layout, pass};
use crate::boxes::Residue;
use crate::residues::{self, ResidueProof, checked_modulus};
use crate::{Element, Recipe, Refusal, Tuning, single_method};

/// Interpolation takes time cubic in the elements, over all the primes.
const MOST_ELEMENTS_BY_BITES: usize = 2048;

pub(super) struct PosetJob {
    named: Arc<NamedPoset>,
    layout: Layout,
    wanted: Quantity,
    exact: Option<Exact>,
    kernel: Kernel,
}

/// The words of a one-hot value below `values`: up to three, or whole blocks of four.
pub(super) fn one_hot_words(values: u64) -> usize {
    if values <= 192 { values.div_ceil(64) as usize } else { values.div_ceil(256) as usize * 4 }
}

impl PosetJob {
    /// A `transposed` recipe takes the elements in another order, which changes every slot.
    pub fn choose(
        named: &Arc<NamedPoset>,
        wanted: Quantity,
        tuning: &Tuning,
    ) -> Result<Recipe, Refusal> {
        let plain = single_method::choose(tuning)?;
        let fits = |job: &PosetJob| job.needs(tuning.crew).memory <= tuning.memory;
        let prepare = |transposed| {
            let job = PosetJob::unchecked(named, wanted, transposed, Vec::new(), Kernel::best());
            job.map(|job| (job, transposed))
        };
        let differs = tuning.unlike.as_ref().is_some_and(|first| !first.transposed);
        let other = differs.then(|| prepare(true).ok().filter(|(job, _)| fits(job))).flatten();
        let (job, transposed) = other.map_or_else(|| prepare(false), Ok)?;
        let moduli = match (&job.exact, wanted) {
            (Some(exact), _) => exact.choose_primes(tuning),
            (_, Quantity::Games { modulus: Some(modulus) }) => vec![checked_modulus(modulus)?],
            _ => Vec::new(),
        };
        Ok(Recipe { transposed, moduli, ..plain })
    }

    pub fn new(
        named: &Arc<NamedPoset>,
        wanted: Quantity,
        recipe: &Recipe,
        kernel: Kernel,
    ) -> Result<PosetJob, Refusal> {
        single_method::check(recipe)?;
        let job =
            PosetJob::unchecked(named, wanted, recipe.transposed, recipe.moduli.clone(), kernel)?;
        let fits = match (&job.exact, wanted) {
            (Some(exact), _) => {
                residues::check_primes(recipe, 2 * MOST_ELEMENTS_BY_BITES as u64)?;
                exact.has_whole_blocks()
            }
            (_, Quantity::Games { modulus: Some(modulus) }) => {
                recipe.moduli == [checked_modulus(modulus)?]
            }
            _ => true,
        };
        fits.then_some(job).ok_or(Refusal::Invalid("its moduli do not fit its question".into()))
    }

    fn unchecked(
        named: &Arc<NamedPoset>,
        wanted: Quantity,
        transposed: bool,
        primes: Vec<u64>,
        kernel: Kernel,
    ) -> Result<PosetJob, Refusal> {
        let (order, by_bites) = (named.order(), wanted == Quantity::ByBites);
        if by_bites && order.len() > MOST_ELEMENTS_BY_BITES {
            return Err(Refusal::PastLimit(format!(
                "games are counted by bites on at most {MOST_ELEMENTS_BY_BITES} elements, and this has {}",
                order.len()
            )));
        }
        let layout = layout(order, if transposed { Numbering::Contrary } else { Numbering::Lean })?;
        let is_exact = by_bites || wanted == Quantity::Games { modulus: None };
        let exact = is_exact.then(|| Exact::new(&layout, by_bites, primes));
        Ok(PosetJob { named: named.clone(), layout, wanted, exact, kernel })
    }

    /// How many Grundy values are told apart. One is below the number of elements.
    fn values(&self) -> u64 {
        let elements = self.layout.order().len() as u64;
        match self.wanted {
            Quantity::Grundy => elements,
            Quantity::Positions { grundy } => elements.min(u64::from(grundy) + 1),
            _ => 1,
        }
    }

    fn reader<'a, R: Recurrence + Send + 'a>(
        &'a self,
        recurrence: impl Fn(usize) -> Option<R> + Send + 'a,
    ) -> Box<dyn Sweep + 'a> {
        let reading = match self.wanted {
            Quantity::Games { .. } | Quantity::ByBites => Reading::Residues,
            Quantity::WinningBites => Reading::WinningBites,
            Quantity::Grundy => Reading::Grundy,
            Quantity::Positions { grundy } => Reading::Tally(grundy),
        };
        Box::new(PosetSweep::new(&self.layout, self.kernel, reading, recurrence))
    }

    /// Whether it has a greatest element above the poison. Then strategy stealing wins.
    fn is_surely_won(&self) -> bool {
        let order = self.layout.order();
        order.len() > 1 && order.elements().filter(|&x| order.upper(x).is_empty()).count() == 1
    }

    /// These origins, if they can be all the winning bites.
    fn winning_origins(&self, origins: &[u64]) -> Option<Vec<u32>> {
        let order = self.layout.order();
        let is_named = |&x: &u32| order.origin(x).is_some_and(|o| origins.contains(&o.into()));
        let bites: Vec<u32> = order.elements().skip(1).filter(is_named).collect();
        // Were one to eat another, it would be a move between two P-positions.
        let eaten = order.eaten_by(&bites);
        let sound = bites.len() == origins.len()
            && origins.is_sorted()
            && (!bites.is_empty() || !self.is_surely_won())
            && bites.iter().enumerate().all(|(index, &x)| eaten[x as usize] == Some(index));
        sound.then(|| origins.iter().map(|&origin| origin as u32).collect())
    }
}

impl Job for PosetJob {
    fn needs(&self, _: Crew) -> Needs {
        let rings = self.exact.as_ref().map(|exact| exact.rings_per_pass);
        pass::needs(&self.layout, rings.unwrap_or(one_hot_words(self.values())))
    }

    fn sweep(&self, _threads: usize) -> Box<dyn Sweep + '_> {
        let values = self.values();
        match (&self.exact, self.wanted) {
            (Some(exact), _) if exact.rings_per_pass == 1 => {
                self.reader(|pass| Some(Residue(exact.rings(pass)?[0].modulus)))
            }
            (Some(exact), _) => self.reader(|pass| Some(Games::new(&exact.rings(pass)?))),
            (_, Quantity::Games { modulus }) => self.reader(move |_| modulus.map(Residue)),
            _ if one_hot_words(values) < 4 => {
                self.reader(move |_| Some(OneHot::<1>::below(values)))
            }
            _ => self.reader(move |_| Some(OneHot::<4>::below(values))),
        }
    }

    fn review(&self, finished: &Finished) -> Review {
        match &self.exact {
            Some(exact) => exact.conclude(finished).err().unwrap_or(Review::Complete),
            None if finished.contains_key(&0) => Review::Complete,
            None => Review::Run(vec![0]),
        }
    }
}

/// The answers, one for each [`Quantity`].
impl PosetJob {
    pub fn games(&self, finished: &Finished) -> Result<BigUint, String> {
        match self.wanted {
            Quantity::Games { modulus: Some(modulus) } => {
                self.number_in(0..modulus, finished).map(BigUint::from)
            }
            _ => Ok(self.exact_games(finished)?.iter().sum()),
        }
    }

    /// The games of each length, or for a plain count just their total.
    pub fn exact_games(&self, finished: &Finished) -> Result<Vec<BigUint>, String> {
        self.exact.as_ref().ok_or("it is no exact count")?.exact(finished)
    }

    pub fn winning_bites(&self, finished: &Finished) -> Result<Vec<Element>, String> {
        let origins = self.winning_origins(self.readings(finished)?);
        Ok(self.named.elements(origins.ok_or("those cannot be the winning bites")?))
    }

    pub fn grundy(&self, finished: &Finished) -> Result<u32, String> {
        let possible = u64::from(self.is_surely_won())..self.values();
        self.number_in(possible, finished).map(|value| value as u32)
    }

    pub fn positions(&self, finished: &Finished) -> Result<u64, String> {
        // The poison alone is a P-position.
        let least = u64::from(self.wanted == Quantity::Positions { grundy: 0 });
        self.number_in(least..self.layout.positions(), finished)
    }

    /// The readings of the only pass, after the number of positions that it visited.
    fn readings<'a>(&self, finished: &'a Finished) -> Result<&'a [u64], String> {
        let positions = self.layout.positions();
        let readings = single_method::only_pass(finished)?.strip_prefix(&[positions]);
        readings.ok_or_else(|| {
            format!("its pass did not visit the {positions} positions of this poset")
        })
    }

    fn number_in(&self, possible: Range<u64>, finished: &Finished) -> Result<u64, String> {
        match *self.readings(finished)? {
            [number] if possible.contains(&number) => Ok(number),
            _ => Err("its reading is no possible value of this poset".into()),
        }
    }
}
