//! The plain sweep: every position in lexicographic order, with moduli or Grundy bits in the lanes.
//!
//! X(s) = finish(⊕ᵢ Gᵢ(s)), with Gᵢ a running sum of the bites in row i. An m×n bar takes
//! 2m·C(m+n, m) additions and keeps about C(m+n−1, m−1) values, so it suits long, thin shapes.

mod numbering;
mod recurrence;
mod walk;
mod words;

use std::io;

use chomp_lattice::Shape;

use crate::{Crew, Job, Kernel, Link, Misfit, Needs, Piece, Survey, Sweep, Values};
pub use numbering::Numbering;
pub use recurrence::{Games, OneHot, Recurrence};
pub use walk::Walk;
pub(crate) use words::{Words, load_words, save_words};

/// The rings that one pass counts in.
pub const RINGS_PER_PASS: usize = 8;

/// The time that a step aims at.
const STEP_SECONDS: f64 = 0.03;

/// The plain sweep of a survey.
pub struct Plain {
    survey: Survey,
    kernel: Kernel,
    step_seconds: f64,
}

impl Plain {
    /// The job; it allocates nothing until it is swept.
    pub fn new(survey: Survey, kernel: Kernel) -> Plain {
        Plain { survey, kernel, step_seconds: STEP_SECONDS }
    }

    /// The cost of one pass that reads this many targets.
    pub fn needs_for(shape: &Shape, values: &Values, targets: f64, _crew: Crew) -> Needs {
        let (words, readings) = match values {
            Values::Games(rings) => (RINGS_PER_PASS as u64, rings.len().min(RINGS_PER_PASS)),
            Values::Losing => (1, 1),
            Values::Grundy => (one_hot_words(shape.area()), 1),
        };
        let mut needs = walk_needs(shape, words);
        if matches!(values, Values::Games(rings) if rings.iter().any(|ring| ring.weight != 1)) {
            needs.seconds += 9e-9 * needs.positions;
        }
        needs.readings = 8.0 * targets * readings as f64;
        needs.memory += 2.0 * needs.readings + 16.0 * targets;
        needs.state = needs.state.map(|state| state + needs.readings);
        needs
    }
}

/// The words of a one-hot value below `values`: one, or whole blocks of four.
pub fn one_hot_words(values: u64) -> u64 {
    if values <= 64 { 1 } else { values.div_ceil(256) * 4 }
}

/// The cost of a [`Walk`] inside `shape` with values of this many words.
pub fn walk_needs(shape: &Shape, words: u64) -> Needs {
    let (positions, cells, tables) = match Numbering::new(shape) {
        Some(numbering) => {
            (numbering.total(0) as f64, walk::cells(&numbering) as f64, numbering.bytes())
        }
        None => (Numbering::too_many(shape), Numbering::too_many(shape), 0.0),
    };
    // About how many rows of a typical position have two squares or more.
    let long_rows: f64 =
        shape.rows().iter().map(|&length| 1.0 - 2.0 / (f64::from(length) + 1.0)).sum();
    let state = 8.0 * words as f64 * cells;
    let nanoseconds = 2.0 + (long_rows + 1.0) * (0.6 + 0.1 * words as f64);
    Needs {
        positions,
        memory: state + tables + 20.0 * f64::from(shape.height()),
        state: Some(state),
        seconds: 1e-9 * (positions * nanoseconds + 0.3 * state),
        ..Needs::default()
    }
}

impl Job for Plain {
    fn needs(&self, crew: Crew) -> Needs {
        let Survey { shape, targets, values } = &self.survey;
        Plain::needs_for(shape, values, targets.len() as f64, crew)
    }

    fn sweep(&self, _threads: usize) -> Box<dyn Sweep + '_> {
        let area = self.survey.shape.area();
        match &self.survey.values {
            Values::Games(_) => Box::new(Reader::new(self, Games::new(&[]))),
            Values::Losing => Box::new(Reader::new(self, OneHot::<1>::below(1))),
            Values::Grundy if area <= 64 => Box::new(Reader::new(self, OneHot::<1>::below(area))),
            Values::Grundy => Box::new(Reader::new(self, OneHot::<4>::below(area))),
        }
    }
}

/// A recurrence as a survey uses it.
trait Surveyed: Recurrence + Send + Sized {
    /// The recurrence of a pass and the readings that it takes of a target, if there is that pass.
    fn of_pass(survey: &Survey, pass: usize) -> Option<(Self, usize)>;

    /// One of the readings of a value.
    fn reading(value: &[Self::Block], lane: usize) -> u64;
}

impl Surveyed for Games {
    fn of_pass(survey: &Survey, pass: usize) -> Option<(Games, usize)> {
        let Values::Games(rings) = &survey.values else { return None };
        let rings = rings.chunks(RINGS_PER_PASS).nth(pass)?;
        Some((Games::new(rings), rings.len()))
    }

    fn reading(value: &[Self::Block], lane: usize) -> u64 {
        value[0][lane]
    }
}

impl<const N: usize> Surveyed for OneHot<N>
where
    [u64; N]: bytemuck::Pod,
{
    fn of_pass(survey: &Survey, pass: usize) -> Option<(Self, usize)> {
        let values = if matches!(survey.values, Values::Losing) { 1 } else { survey.shape.area() };
        (pass == 0).then(|| (OneHot::below(values), 1))
    }

    fn reading(value: &[Self::Block], _lane: usize) -> u64 {
        OneHot::read(value).unwrap_or(NO_VALUE)
    }
}

/// The reading of a position that has no bit: the empty one, or a won one in a narrow value.
const NO_VALUE: u64 = u64::MAX;

/// The keys of saved pieces.
const SUMS: u64 = 0;
const READINGS: u64 = 1;

/// A walk that stops at each target to read it.
struct Reader<'a, R: Recurrence> {
    survey: &'a Survey,
    walk: Walk<R>,
    /// The number and the index of each target, rising.
    stops: Vec<(u64, usize)>,
    /// How many of them have been read.
    read: usize,
    readings: Vec<u64>,
    /// The positions of one step.
    stride: u64,
}

impl<'a, R: Surveyed> Reader<'a, R> {
    fn new(plain: &'a Plain, recurrence: R) -> Self {
        let survey = &plain.survey;
        let numbering = Numbering::new(&survey.shape).expect("a shape that was planned for");
        let numbers = survey.targets.iter().map(|target| numbering.number(0, target.rows()));
        let mut stops: Vec<_> = numbers.zip(0..).collect();
        stops.sort_unstable();
        let needs = plain.needs(Crew { workers: 1, threads: 1 });
        let stride = ((plain.step_seconds * needs.positions / needs.seconds) as u64).max(1);
        let walk = Walk::new(numbering, recurrence, plain.kernel);
        Reader { survey, walk, stops, read: 0, readings: Vec::new(), stride }
    }

    fn start(&mut self, pass: usize) -> Result<(), Misfit> {
        let (recurrence, lanes) = R::of_pass(self.survey, pass).ok_or(Misfit("no such pass"))?;
        self.walk.restart(recurrence);
        self.read = 0;
        self.readings = vec![0; lanes * self.stops.len()];
        Ok(())
    }
}

impl<R: Surveyed> Sweep for Reader<'_, R> {
    fn begin(&mut self, pass: usize) {
        self.start(pass).expect("a pass of this job");
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        let until = self.walk.number().saturating_add(self.stride);
        while let Some(&(number, target)) = self.stops.get(self.read) {
            self.walk.advance(number.min(until), |_, _| {});
            if number > until {
                return false;
            }
            let readings = self.readings[target..].iter_mut().step_by(self.stops.len());
            for (lane, reading) in readings.enumerate() {
                *reading = R::reading(self.walk.value(), lane);
            }
            self.read += 1;
        }
        true
    }

    fn done(&self) -> f64 {
        match self.stops.last() {
            Some(&(last, _)) if last > 0 => self.walk.number() as f64 / last as f64,
            _ => 1.0,
        }
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        let readings = self.readings.iter().copied();
        match self.survey.values {
            Values::Games(_) => readings.collect(),
            Values::Losing => {
                (0..).zip(readings).filter(|&(_, g)| g == 0).map(|(i, _)| i).collect()
            }
            Values::Grundy => readings.map(|g| if g == NO_VALUE { 0 } else { g }).collect(),
        }
    }

    fn cursor(&self) -> Vec<u64> {
        vec![self.walk.number()]
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        save_words(SUMS, self.walk.sums(), sink)?;
        save_words(READINGS, &self.readings, sink)
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), Misfit> {
        self.start(pass)?;
        self.walk.resume(cursor)?;
        self.read = self.stops.partition_point(|&(stop, _)| stop <= self.walk.number());
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), Misfit> {
        match piece.key[0] {
            SUMS => load_words(self.walk.sums_mut(), piece),
            READINGS => load_words(&mut self.readings, piece),
            _ => Err(Misfit("a piece of another kind of sweep")),
        }
    }
}

#[cfg(test)]
pub(crate) mod tests;
