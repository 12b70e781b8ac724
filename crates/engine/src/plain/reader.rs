//! The plain sweep of a survey: a walk that stops at each target.

use std::io;

use super::{Games, Numbering, OneHot, Plain, RINGS_PER_PASS, Recurrence, Walk};
use super::{load_words, save_words, stride};
use crate::{Crew, Job, Link, Misfit, Piece, Survey, Sweep, Values};

/// A recurrence as a survey uses it.
pub trait Surveyed: Recurrence + Send + Sized {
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
pub struct Reader<'a, R: Recurrence> {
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
    pub fn new(plain: &'a Plain, recurrence: R) -> Self {
        let survey = &plain.survey;
        let numbering = Numbering::new(&survey.shape).expect("a shape that was planned for");
        let numbers = survey.targets.iter().map(|target| numbering.number(0, target.rows()));
        let mut stops: Vec<_> = numbers.zip(0..).collect();
        stops.sort_unstable();
        let needs = plain.needs(Crew { workers: 1, threads: 1 });
        let stride = stride(needs, plain.step_seconds);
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
