//! A box of three dimensions or more as a job: one pass, or one for each prime of a count.

use std::ops::{Range, RangeInclusive};

use chomp_engine::exact::{Crt, SPARE_BITS, Unproved};
use chomp_engine::plain::OneHot;
use chomp_engine::{Crew, Finished, Job, Kernel, Needs, Review, Sweep};
use num_bigint::BigUint;

use super::board::{Axes, Board};
use super::ranking::{Ranking, cells, eats};
use super::reader::BoxReader;
use super::sweep::BoxSweep;
use super::values::{BoxRecurrence, Losing, Residue};
use super::{Quantity, needs, size};
use crate::residues::{self, ResidueProof, checked_modulus};
use crate::{Element, Method, Recipe, Refusal, Tuning, every_bite, old_files, single_method};

/// The widths that one-hot values come in. The widest holds any box that can be ranked.
const WORDS: [usize; 9] = [1, 2, 4, 7, 12, 20, 32, 64, 96];

pub(super) struct BoxJob {
    board: Board,
    wanted: Quantity,
    axes: Axes,
    ranking: Ranking,
    /// The cells that are left, along the sweep's axes, in lexicographic order.
    cells: Vec<Vec<u32>>,
    is_whole: bool,
    /// The bounds on its games.
    games: RangeInclusive<BigUint>,
    moduli: Vec<u64>,
    kernel: Kernel,
}

fn bits(games: &RangeInclusive<BigUint>) -> f64 {
    (games.end().bits() + u64::from(SPARE_BITS) + 1) as f64
}

/// The number of lines in the head.
fn cut_of(recipe: &Recipe, cuts: &[usize]) -> Option<usize> {
    match recipe.cut {
        0 => old_files::box_cut(recipe, cuts),
        cut => Some(cut as usize),
    }
}

impl BoxJob {
    /// A second run cuts the lines at another place, which changes every index.
    pub fn choose(
        sides: &[u32],
        bitten: &[Vec<u32>],
        wanted: Quantity,
        tuning: &Tuning,
    ) -> Result<Recipe, Refusal> {
        let mut recipe = single_method::choose(tuning)?;
        let axes = Axes::longest_first(sides);
        let (bitten, sides) =
            (Vec::from_iter(bitten.iter().map(|it| axes.to_swept(it))), axes.sides);
        Ranking::new(&sides, &bitten, |cuts| {
            let taken = tuning.unlike.as_ref().and_then(|first| cut_of(first, cuts));
            match (cuts.iter().find(|&&cut| Some(cut) != taken), &tuning.unlike) {
                (Some(&cut), _) => recipe.cut = cut as u32,
                // There is no other cut. Keep the first recipe, so that the repeat is noticed.
                (None, first) => recipe = first.clone()?,
            }
            cut_of(&recipe, cuts)
        })?;
        let moduli = match wanted {
            Quantity::Games { modulus: None, .. } => {
                residues::primes(Method::Plain, bits(&size::games(&sides)), 2, tuning)
            }
            Quantity::Games { modulus: Some(modulus), .. } => vec![checked_modulus(modulus)?],
            Quantity::WinningBites | Quantity::Grundy { .. } => Vec::new(),
        };
        Ok(Recipe { moduli, ..recipe })
    }

    pub fn new(
        board: &Board,
        bitten: &[Vec<u32>],
        wanted: Quantity,
        sides: &[u32],
        recipe: &Recipe,
        kernel: Kernel,
    ) -> Result<BoxJob, Refusal> {
        single_method::check(recipe)?;
        let axes = Axes::longest_first(sides);
        let bitten: Vec<_> = bitten.iter().map(|cell| axes.to_swept(cell)).collect();
        let ranking = Ranking::new(&axes.sides, &bitten, |cuts| cut_of(recipe, cuts))?;
        let mut cells = cells(&axes.sides);
        cells.retain(|cell| !bitten.iter().any(|bite| eats(bite, cell)));
        let invalid = |why: &str| Err(Refusal::Invalid(why.into()));
        match wanted {
            Quantity::Games { modulus: None, .. } => residues::check_primes(recipe, 1)?,
            Quantity::Games { modulus: Some(modulus), .. }
                if recipe.moduli != [checked_modulus(modulus)?] =>
            {
                return invalid("its modulus is not the one asked");
            }
            Quantity::Grundy { .. } if cells.len() > 64 * WORDS[WORDS.len() - 1] => {
                return invalid("this box has too many cells for its Grundy value");
            }
            _ => {}
        }
        let (board, moduli) = (board.clone(), recipe.moduli.clone());
        let games = size::games(&axes.sides);
        Ok(BoxJob {
            board,
            wanted,
            axes,
            ranking,
            cells,
            is_whole: bitten.is_empty(),
            games,
            moduli,
            kernel,
        })
    }

    /// A Grundy value is below the number of cells.
    fn grundy_words(&self) -> usize {
        WORDS.into_iter().find(|words| 64 * words >= self.cells.len()).unwrap_or(0)
    }

    /// The cells whose bites it reads. Games and Grundy values read the whole box before them.
    fn bites(&self) -> &[Vec<u32>] {
        match self.wanted {
            Quantity::Games { every_bite: true, .. } | Quantity::WinningBites => &self.cells,
            // Little is known of the value of a partly eaten box, so its bites are read to check it.
            Quantity::Grundy { every_bite } if every_bite || !self.is_whole => &self.cells[1..],
            _ => &[],
        }
    }

    /// Those bites by name, each with one of these values.
    fn named<T>(&self, values: Vec<T>) -> Vec<(Element, T)> {
        self.board.with_names(self.bites().iter().map(|cell| self.axes.to_typed(cell)).zip(values))
    }

    /// Whether the games on the whole box, and then after each bite, agree.
    fn add_up(&self, games: &[BigUint], modulus: Option<u64>) -> bool {
        self.bites().is_empty() || every_bite::games_add_up(&games[0], &games[1..], modulus)
    }

    /// The sweep that has one of these recurrences in each pass.
    fn reader<'a, R: BoxRecurrence + 'a>(
        &'a self,
        threads: usize,
        passes: Vec<R>,
    ) -> Box<dyn Sweep + 'a> {
        let sweep = BoxSweep::new(&self.ranking, passes[0], threads, self.kernel);
        let bitten = self.bites().iter().map(|cell| self.ranking.after([cell]));
        if self.wanted != Quantity::WinningBites {
            let targets: Vec<_> = [self.ranking.after([])].into_iter().chain(bitten).collect();
            return Box::new(BoxReader::new(sweep, passes, &targets, <[u64]>::to_vec));
        }
        let bitten: Vec<_> = bitten.collect();
        let lost = |values: &[u64]| {
            (0..).zip(values).filter(|&(_, &value)| value == 1).map(|(index, _)| index).collect()
        };
        Box::new(BoxReader::new(sweep, passes, &bitten, lost))
    }

    fn grundy_reader<const WORDS: usize>(&self, threads: usize) -> Box<dyn Sweep + '_>
    where
        [u64; WORDS]: bytemuck::Pod,
    {
        self.reader(threads, vec![OneHot::<WORDS>::below(64 * WORDS as u64)])
    }

    /// Whether the games can leave this residue: some number within their bounds does.
    fn can_leave(&self, residue: u64, modulus: u64) -> bool {
        let least = self.games.start();
        residue < modulus
            && self.games.contains(&(least + (residue + modulus - least % modulus) % modulus))
    }

    /// The cells with these indices, if they can be all the winning bites of the box.
    fn winning_cells(&self, indices: &[u64]) -> Option<Vec<Vec<u32>>> {
        let cell =
            |&index: &u64| self.cells.get(usize::try_from(index).ok()?).filter(|_| index > 0);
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
        let eats_only_itself =
            |bite: &&Vec<u32>| cells.iter().filter(|cell| eats(bite, cell)).count() == 1;
        // By strategy stealing a whole box has at least one.
        let sound = cells.iter().all(eats_only_itself)
            && (!self.is_whole || (!cells.is_empty() && cells.iter().all(mirrors_win)));
        sound.then(|| cells.iter().map(|cell| self.axes.to_typed(cell)).collect())
    }
}

impl ResidueProof for BoxJob {
    /// The games on the whole box, and then after each bite that is read.
    type Exact = Vec<BigUint>;

    fn blocks(&self) -> (usize, usize) {
        (residues::holding(&self.moduli, bits(&self.games)), self.moduli.len())
    }

    fn passes(&self, block: usize) -> Range<usize> {
        block..block + 1
    }

    fn readings(&self, _: usize) -> usize {
        1 + self.bites().len()
    }

    fn prove(&self, finished: &Finished, passes: &[usize]) -> Result<Vec<BigUint>, Unproved> {
        let crt = Crt::new(&passes.iter().map(|&pass| self.moduli[pass]).collect::<Vec<_>>());
        if !crt.holds(self.games.end()) {
            return Err(Unproved::Short);
        }
        let joined = |target| crt.join(passes.iter().map(|pass| finished[pass][target]));
        let games: Vec<BigUint> = (0..self.readings(0)).map(joined).collect();
        let reduced = |&pass: &usize| finished[&pass].iter().all(|&read| read < self.moduli[pass]);
        let sound = passes.iter().all(reduced) && self.games.contains(&games[0]);
        if sound && self.add_up(&games, None) { Ok(games) } else { Err(Unproved::Mismatch) }
    }
}

impl Job for BoxJob {
    fn needs(&self, crew: Crew) -> Needs {
        let value_bytes = match self.wanted {
            Quantity::Games { .. } => 8,
            Quantity::WinningBites => 1,
            Quantity::Grundy { .. } => 8 * self.grundy_words(),
        };
        let needs = needs::needs(&self.ranking, value_bytes, crew.threads.max(1));
        let targets = 1.0 + self.bites().len() as f64;
        let each = (160 + 2 * self.ranking.lines.len() + 24 * self.moduli.len()) as f64;
        Needs { readings: 8.0 * targets, memory: needs.memory + targets * each, ..needs }
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        match (self.wanted, self.grundy_words()) {
            (Quantity::Games { .. }, _) => {
                self.reader(threads, self.moduli.iter().copied().map(Residue).collect())
            }
            (Quantity::WinningBites, _) => self.reader(threads, vec![Losing]),
            (Quantity::Grundy { .. }, 1) => self.grundy_reader::<1>(threads),
            (Quantity::Grundy { .. }, 2) => self.grundy_reader::<2>(threads),
            (Quantity::Grundy { .. }, 4) => self.grundy_reader::<4>(threads),
            (Quantity::Grundy { .. }, 7) => self.grundy_reader::<7>(threads),
            (Quantity::Grundy { .. }, 12) => self.grundy_reader::<12>(threads),
            (Quantity::Grundy { .. }, 20) => self.grundy_reader::<20>(threads),
            (Quantity::Grundy { .. }, 32) => self.grundy_reader::<32>(threads),
            (Quantity::Grundy { .. }, 64) => self.grundy_reader::<64>(threads),
            (Quantity::Grundy { .. }, _) => self.grundy_reader::<96>(threads),
        }
    }

    fn review(&self, finished: &Finished) -> Review {
        match self.wanted {
            Quantity::Games { modulus: None, .. } => {
                self.conclude(finished).err().unwrap_or(Review::Complete)
            }
            _ if finished.contains_key(&0) => Review::Complete,
            _ => Review::Run(vec![0]),
        }
    }
}

/// The answers, one for each [`Quantity`].
impl BoxJob {
    /// The games on the whole box, and then after each bite that is read.
    pub fn games(&self, finished: &Finished) -> Result<Vec<BigUint>, String> {
        let Quantity::Games { modulus: Some(modulus), .. } = self.wanted else {
            return self.exact(finished);
        };
        let residues = self.readings_if(finished, |whole| self.can_leave(whole, modulus))?;
        let games: Vec<BigUint> = residues.iter().map(|&residue| residue.into()).collect();
        let sound = residues.iter().all(|&it| it < modulus) && self.add_up(&games, Some(modulus));
        sound.then_some(games).ok_or("the games after its bites do not add up".into())
    }

    pub fn games_of_every_bite(
        &self,
        finished: &Finished,
    ) -> Result<Vec<(Element, BigUint)>, String> {
        Ok(self.named(self.games(finished)?.split_off(1)))
    }

    /// The value of the box, and that after each bite that is read.
    pub fn grundy(&self, finished: &Finished) -> Result<(u32, Vec<u32>), String> {
        // By strategy stealing no whole box is lost.
        let possible = u64::from(self.is_whole)..self.cells.len() as u64;
        let values = self.readings_if(finished, |whole| possible.contains(&whole))?;
        let (whole, left) = (values[0] as u32, &values[1..]);
        Ok((
            whole,
            if left.is_empty() { Vec::new() } else { every_bite::grundy_values(whole, left)? },
        ))
    }

    pub fn grundy_of_every_bite(&self, finished: &Finished) -> Result<Vec<(Element, u32)>, String> {
        Ok(self.named(self.grundy(finished)?.1))
    }

    pub fn winning_bites(&self, finished: &Finished) -> Result<Vec<Element>, String> {
        let cells = self.winning_cells(single_method::only_pass(finished)?);
        Ok(self.board.elements(cells.ok_or("those cannot be the winning bites")?))
    }

    /// The readings of the only pass, if the first is possible for the whole box.
    fn readings_if<'a>(
        &self,
        finished: &'a Finished,
        is_possible: impl Fn(u64) -> bool,
    ) -> Result<&'a [u64], String> {
        match single_method::only_pass(finished)? {
            readings if readings.len() == self.readings(0) && is_possible(readings[0]) => {
                Ok(readings)
            }
            _ => Err("its reading is no possible value of this box".into()),
        }
    }
}
