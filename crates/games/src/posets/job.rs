//! A question about a poset as a job: one pass, or those of an exact count.

use std::ops::Range;
use std::sync::Arc;

use chomp_engine::plain::{Games, OneHot, Recurrence};
use chomp_engine::{Crew, Finished, Job, Kernel, Needs, Review, Sweep};
use chomp_lattice::poset::{Layout, Numbering, Order};
use num_bigint::BigUint;

use super::games::Exact;
use super::reader::{PosetSweep, Reading};
use super::{NamedPoset, Quantity, layout, pass};
use crate::boxes::Residue;
use crate::residues::{self, ResidueProof, checked_modulus};
use crate::{Element, Recipe, Refusal, Tuning, every_bite, single_method};

/// Interpolation takes time cubic in the elements, over all the primes.
const MOST_ELEMENTS_BY_BITES: usize = 2048;

pub(crate) fn check_size_by_bites(order: &Order) -> Result<(), Refusal> {
    if order.len() <= MOST_ELEMENTS_BY_BITES {
        return Ok(());
    }
    Err(Refusal::PastLimit(format!(
        "games are counted by bites, or by parts, on at most {MOST_ELEMENTS_BY_BITES} elements, and this has {}",
        order.len()
    )))
}

/// A question whose board has its elements listed.
pub(super) struct Subject {
    pub named: Arc<NamedPoset>,
    pub wanted: Quantity,
    pub every_bite: bool,
}

pub(super) struct PosetJob {
    named: Arc<NamedPoset>,
    layout: Layout,
    wanted: Quantity,
    /// The elements whose bites are read after the whole poset, by rising origin.
    bites: Vec<u32>,
    exact: Option<Exact>,
    kernel: Kernel,
}

/// The words of a one-hot value below `values`: up to three, or whole blocks of four.
pub(super) fn one_hot_words(values: u64) -> usize {
    if values <= 192 { values.div_ceil(64) as usize } else { values.div_ceil(256) as usize * 4 }
}

impl PosetJob {
    /// A `transposed` recipe takes the elements in another order, which changes every slot.
    pub fn choose(subject: &Subject, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let plain = single_method::choose(tuning)?;
        let fits = |job: &PosetJob| job.needs(tuning.crew).memory <= tuning.memory;
        let prepare = |transposed| {
            let job = PosetJob::unchecked(subject, transposed, Vec::new(), Kernel::best());
            job.map(|job| (job, transposed))
        };
        let differs = tuning.unlike.as_ref().is_some_and(|first| !first.transposed);
        let other = differs.then(|| prepare(true).ok().filter(|(job, _)| fits(job))).flatten();
        let (job, transposed) = other.map_or_else(|| prepare(false), Ok)?;
        let moduli = match (&job.exact, job.wanted) {
            (Some(exact), _) => exact.choose_primes(tuning),
            (_, Quantity::Games { modulus: Some(modulus) }) => vec![checked_modulus(modulus)?],
            _ => Vec::new(),
        };
        Ok(Recipe { transposed, moduli, ..plain })
    }

    pub fn new(subject: &Subject, recipe: &Recipe, kernel: Kernel) -> Result<PosetJob, Refusal> {
        single_method::check(recipe)?;
        let job = PosetJob::unchecked(subject, recipe.transposed, recipe.moduli.clone(), kernel)?;
        let fits = match (&job.exact, job.wanted) {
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
        &Subject { ref named, wanted, every_bite }: &Subject,
        transposed: bool,
        primes: Vec<u64>,
        kernel: Kernel,
    ) -> Result<PosetJob, Refusal> {
        let (order, by_bites) = (named.order(), wanted == Quantity::ByBites);
        if by_bites {
            check_size_by_bites(order)?;
        }
        let layout = layout(order, if transposed { Numbering::Contrary } else { Numbering::Lean })?;
        let is_exact = by_bites || wanted == Quantity::Games { modulus: None };
        let first_bite = usize::from(wanted == Quantity::Grundy);
        let bites = layout.order().elements().skip(first_bite).filter(|_| every_bite);
        let mut bites: Vec<u32> = bites.collect();
        bites.sort_by_key(|&bite| layout.order().origin(bite));
        let exact = is_exact.then(|| Exact::new(&layout, by_bites, bites.len(), primes));
        Ok(PosetJob { named: named.clone(), layout, wanted, bites, exact, kernel })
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
        let targets = self.bites.iter().map(|&bite| self.layout.after(bite));
        Box::new(PosetSweep::new(&self.layout, self.kernel, reading, targets, recurrence))
    }

    /// The bites that are read and have a name, each with its one of these values.
    fn named<T>(&self, values: Vec<T>) -> Vec<(Element, T)> {
        let name = |&bite: &u32| self.named.elements(self.layout.order().origin(bite)).pop();
        let named = self.bites.iter().map(name).zip(values);
        let mut named: Vec<_> = named.filter_map(|(name, value)| Some((name?, value))).collect();
        named.sort_by(|a, b| a.0.cmp(&b.0));
        named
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
        let needs = pass::needs(&self.layout, rings.unwrap_or(one_hot_words(self.values())));
        let bites = self.bites.len() as f64;
        let read = 8.0 * bites * rings.unwrap_or(1) as f64;
        let answer = bites * (100.0 + self.exact.as_ref().map_or(0.0, Exact::bytes_of_a_count));
        Needs {
            memory: needs.memory + answer,
            state: needs.state.map(|state| state + read),
            readings: needs.readings + read,
            ..needs
        }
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
    /// The games on the whole poset, and then after each bite that is read.
    pub fn games(&self, finished: &Finished) -> Result<Vec<BigUint>, String> {
        let Quantity::Games { modulus: Some(modulus) } = self.wanted else {
            return self.exact_games(finished);
        };
        let residues = self.numbers(0..modulus, finished)?;
        let games: Vec<BigUint> = residues.iter().map(|&residue| residue.into()).collect();
        let (whole, left) = (&games[0], &games[1..]);
        let sound = residues.iter().all(|&residue| residue < modulus)
            && (left.is_empty() || every_bite::games_add_up(whole, left, Some(modulus)));
        sound.then_some(games).ok_or("the games after its bites do not add up".into())
    }

    pub fn games_of_every_bite(
        &self,
        finished: &Finished,
    ) -> Result<Vec<(Element, BigUint)>, String> {
        Ok(self.named(self.games(finished)?.split_off(1)))
    }

    /// The games of each length, or else as [`PosetJob::games`].
    pub fn exact_games(&self, finished: &Finished) -> Result<Vec<BigUint>, String> {
        self.exact.as_ref().ok_or("it is no exact count")?.exact(finished)
    }

    pub fn winning_bites(&self, finished: &Finished) -> Result<Vec<Element>, String> {
        let origins = self.winning_origins(self.readings(finished)?);
        Ok(self.named.elements(origins.ok_or("those cannot be the winning bites")?))
    }

    /// The value of the whole poset, and the other readings.
    pub fn grundy<'a>(&self, finished: &'a Finished) -> Result<(u32, &'a [u64]), String> {
        let values = self.numbers(u64::from(self.is_surely_won())..self.values(), finished)?;
        Ok((values[0] as u32, &values[1..]))
    }

    pub fn grundy_of_every_bite(&self, finished: &Finished) -> Result<Vec<(Element, u32)>, String> {
        let (whole, left) = self.grundy(finished)?;
        Ok(self.named(every_bite::grundy_values(whole, left)?))
    }

    pub fn positions(&self, finished: &Finished) -> Result<u64, String> {
        // The poison alone is a P-position.
        let least = u64::from(self.wanted == Quantity::Positions { grundy: 0 });
        Ok(self.numbers(least..self.layout.positions(), finished)?[0])
    }

    /// The readings of the only pass, after the number of positions that it visited.
    fn readings<'a>(&self, finished: &'a Finished) -> Result<&'a [u64], String> {
        let positions = self.layout.positions();
        let readings = single_method::only_pass(finished)?.strip_prefix(&[positions]);
        readings.ok_or_else(|| {
            format!("its pass did not visit the {positions} positions of this poset")
        })
    }

    /// The number of the whole poset, if it is `possible`, and then one for each bite that is read.
    fn numbers<'a>(
        &self,
        possible: Range<u64>,
        finished: &'a Finished,
    ) -> Result<&'a [u64], String> {
        match self.readings(finished)? {
            all @ [whole, left @ ..]
                if possible.contains(whole) && left.len() == self.bites.len() =>
            {
                Ok(all)
            }
            _ => Err("its reading is no possible value of this poset".into()),
        }
    }
}
