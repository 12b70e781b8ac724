//! A box of three dimensions or more as a job: one pass, or one for each prime of a count.

use std::collections::BTreeMap;
use std::ops::Range;

use chomp_engine::exact::{Crt, SPARE_BITS, Unproved};
use chomp_engine::{Crew, Finished, Job, Link, Needs, Review, Sweep};
use num_bigint::BigUint;

use super::algebra::{Algebra, Games, Losing, OneHot};
use super::board::Axes;
use super::ranking::{Ranking, cells};
use super::sweep::BoxSweep;
use super::{BoxQuestion, Wanted, needs, size};
use crate::residues::{self, Blocks, checked_modulus};
use crate::{Answer, Method, Recipe, Refusal, Solver, Tuning, plain_only};

/// The widths that one-hot values come in. The widest holds any box that can be ranked.
const WORDS: [usize; 6] = [1, 2, 4, 7, 12, 20];

pub(super) struct BoxJob {
    question: BoxQuestion,
    axes: Axes,
    ranking: Ranking,
    /// The cells along the sweep's axes, in lexicographic order.
    cells: Vec<Vec<u32>>,
    moduli: Vec<u64>,
}

fn bits(sides: &[u32]) -> f64 {
    (size::games_at_most(sides).bits() + u64::from(SPARE_BITS) + 1) as f64
}

impl BoxJob {
    /// A `transposed` recipe cuts the lines at another place, which changes every index.
    pub fn choose(sides: &[u32], wanted: Wanted, tuning: &Tuning) -> Result<Recipe, Refusal> {
        let recipe = plain_only::choose(tuning)?;
        let sides = Axes::longest_first(sides).sides;
        Ranking::new(&sides, false)?;
        let moduli = match wanted {
            Wanted::Games { modulus: None } => {
                residues::primes(Method::Plain, bits(&sides), 2, tuning)
            }
            Wanted::Games { modulus: Some(modulus) } => vec![checked_modulus(modulus)?],
            Wanted::WinningBites | Wanted::Grundy => Vec::new(),
        };
        let transposed = tuning.unlike.as_ref().is_some_and(|first| !first.transposed);
        Ok(Recipe { transposed, moduli, ..recipe })
    }

    pub fn new(question: &BoxQuestion, sides: &[u32], recipe: &Recipe) -> Result<BoxJob, Refusal> {
        plain_only::check(recipe)?;
        let axes = Axes::longest_first(sides);
        let ranking = Ranking::new(&axes.sides, recipe.transposed)?;
        let cells = cells(&axes.sides);
        let invalid = |why: &str| Err(Refusal::Invalid(why.into()));
        match question.wanted {
            Wanted::Games { modulus: None } => residues::check_primes(recipe, 1)?,
            Wanted::Games { modulus: Some(modulus) }
                if recipe.moduli != [checked_modulus(modulus)?] =>
            {
                return invalid("its modulus is not the one asked");
            }
            Wanted::Grundy if cells.len() > 64 * WORDS[WORDS.len() - 1] => {
                return invalid("this box has too many cells for its Grundy value");
            }
            _ => {}
        }
        Ok(BoxJob {
            question: question.clone(),
            axes,
            ranking,
            cells,
            moduli: recipe.moduli.clone(),
        })
    }

    /// A Grundy value is below the number of cells.
    fn grundy_words(&self) -> usize {
        WORDS.into_iter().find(|words| 64 * words >= self.cells.len()).unwrap_or(0)
    }

    fn reader<'a, A: Algebra + 'a>(
        &'a self,
        threads: usize,
        algebra: impl Fn(usize) -> A + Send + 'a,
    ) -> Box<dyn Sweep + 'a> {
        let positions = match self.question.wanted {
            Wanted::WinningBites => {
                self.cells.iter().map(|cell| self.ranking.after([cell])).collect()
            }
            _ => vec![self.ranking.after([])],
        };
        let mut targets: BTreeMap<u32, Vec<(u16, usize)>> = BTreeMap::new();
        for (index, position) in positions.iter().enumerate() {
            let (head, tail) = self.ranking.locate(position);
            targets.entry(head).or_default().push((tail, index));
        }
        Box::new(Reader {
            sweep: BoxSweep::new(&self.ranking, algebra(0), threads),
            algebra: Box::new(algebra),
            pass: 0,
            targets,
            values: vec![0; positions.len()],
            lists_ones: self.question.wanted == Wanted::WinningBites,
        })
    }

    /// The cells with these indices, if they can be all the winning bites of the box.
    fn winning_cells(&self, indices: &[u64]) -> Option<Vec<Vec<u32>>> {
        let cell = |&index: &u64| self.cells.get(index as usize).filter(|_| index > 0);
        let cells: Vec<&Vec<u32>> = indices.iter().map(cell).collect::<Option<_>>()?;
        let sides = &self.axes.sides;
        let mirrors_win = |cell: &&Vec<u32>| {
            (1..sides.len()).filter(|&axis| sides[axis - 1] == sides[axis]).all(|axis| {
                let mut mirror = cell.to_vec();
                mirror.swap(axis - 1, axis);
                cells.contains(&&mirror)
            })
        };
        // Were one to eat another, it would be a move between two P-positions.
        let eats_only_itself = |bite: &&Vec<u32>| {
            cells.iter().filter(|cell| bite.iter().zip(**cell).all(|(a, b)| a <= b)).count() == 1
        };
        // By strategy stealing there is at least one.
        let sound =
            !cells.is_empty() && cells.iter().all(|c| eats_only_itself(c) && mirrors_win(c));
        sound.then(|| cells.iter().map(|cell| self.axes.to_typed(cell)).collect())
    }
}

impl Blocks for BoxJob {
    type Exact = BigUint;

    fn blocks(&self) -> (usize, usize) {
        (residues::holding(&self.moduli, bits(&self.axes.sides)), self.moduli.len())
    }

    fn passes(&self, block: usize) -> Range<usize> {
        block..block + 1
    }

    fn readings(&self, _: usize) -> usize {
        1
    }

    fn prove(&self, finished: &Finished, passes: &[usize]) -> Result<BigUint, Unproved> {
        let crt = Crt::new(&passes.iter().map(|&pass| self.moduli[pass]).collect::<Vec<_>>());
        let bound = size::games_at_most(&self.axes.sides);
        if !crt.holds(&bound) {
            return Err(Unproved::Short);
        }
        let games = crt.join(passes.iter().map(|pass| finished[pass][0]));
        if games <= bound { Ok(games) } else { Err(Unproved::Mismatch) }
    }
}

impl Job for BoxJob {
    fn needs(&self, crew: Crew) -> Needs {
        let value_bytes = match self.question.wanted {
            Wanted::Games { .. } => 8,
            Wanted::WinningBites => 1,
            Wanted::Grundy => 8 * self.grundy_words(),
        };
        Needs { readings: 64.0, ..needs::needs(&self.ranking, value_bytes, crew.threads.max(1)) }
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        match (self.question.wanted, self.grundy_words()) {
            (Wanted::Games { .. }, _) => self.reader(threads, |pass| Games(self.moduli[pass])),
            (Wanted::WinningBites, _) => self.reader(threads, |_| Losing),
            (Wanted::Grundy, 1) => self.reader(threads, |_| OneHot::<1>),
            (Wanted::Grundy, 2) => self.reader(threads, |_| OneHot::<2>),
            (Wanted::Grundy, 4) => self.reader(threads, |_| OneHot::<4>),
            (Wanted::Grundy, 7) => self.reader(threads, |_| OneHot::<7>),
            (Wanted::Grundy, 12) => self.reader(threads, |_| OneHot::<12>),
            (Wanted::Grundy, _) => self.reader(threads, |_| OneHot::<20>),
        }
    }

    fn review(&self, finished: &Finished) -> Review {
        match self.question.wanted {
            Wanted::Games { modulus: None } => {
                self.conclude(finished).err().unwrap_or(Review::Complete)
            }
            _ if finished.contains_key(&0) => Review::Complete,
            _ => Review::Run(vec![0]),
        }
    }
}

impl Solver for BoxJob {
    fn answer(&self, finished: &Finished) -> Result<Answer, String> {
        let number_in = |possible: Range<u64>| match *plain_only::only_pass(finished)? {
            [number] if possible.contains(&number) => Ok(Answer::Number(number.into())),
            _ => Err("its reading is no possible value of this box".into()),
        };
        match self.question.wanted {
            Wanted::Games { modulus: None } => self.exact(finished).map(Answer::Number),
            Wanted::Games { modulus: Some(modulus) } => number_in(0..modulus),
            Wanted::Grundy => number_in(1..self.cells.len() as u64),
            Wanted::WinningBites => {
                let cells = self.winning_cells(plain_only::only_pass(finished)?);
                Ok(self.question.name_bites(cells.ok_or("those cannot be the winning bites")?))
            }
        }
    }
}

/// A sweep that reads some positions as it passes them.
struct Reader<'a, A: Algebra> {
    sweep: BoxSweep<'a, A>,
    algebra: Box<dyn Fn(usize) -> A + Send + 'a>,
    pass: usize,
    /// Under each head, the tail and the index of its targets.
    targets: BTreeMap<u32, Vec<(u16, usize)>>,
    values: Vec<u64>,
    /// Whether the readings are the indices of the values that are 1, rather than the values.
    lists_ones: bool,
}

impl<A: Algebra> Sweep for Reader<'_, A> {
    fn begin(&mut self, pass: usize) {
        self.pass = pass;
        self.sweep.restart((self.algebra)(pass));
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        let algebra = (self.algebra)(self.pass);
        self.sweep.step(|head, row| {
            for &(tail, index) in self.targets.get(&head).into_iter().flatten() {
                self.values[index] = algebra.read(row[tail as usize]);
            }
        })
    }

    fn done(&self) -> f64 {
        self.sweep.done()
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        let ones =
            (0..).zip(&self.values).filter(|&(_, &value)| value == 1).map(|(index, _)| index);
        if self.lists_ones { ones.collect() } else { self.values.clone() }
    }
}
