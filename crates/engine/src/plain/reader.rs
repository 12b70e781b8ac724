//! A walk that stops at each of its targets to read it, and can be saved between steps.

use std::io;

use chomp_lattice::Shape;

use super::{Numbering, Readable, Walk, load_words, save_words};
use crate::{BadSave, Kernel, Link, MissingPieces, Piece, Sweep};

/// The keys of saved pieces.
const SUMS: u64 = 0;
const READINGS: u64 = 1;

/// Gives the recurrence of a pass and the number of lanes to read, or `None` past the last pass.
type Passes<'a, R> = Box<dyn Fn(usize) -> Option<(R, usize)> + Send + 'a>;

/// Its readings are every target in the first lane, then every target in the second, and so on.
pub struct TargetSweep<'a, R: Readable> {
    passes: Passes<'a, R>,
    walk: Walk<R>,
    /// The number and the index of each target, rising.
    stops: Vec<(u64, usize)>,
    /// How many of them have been read.
    read: usize,
    readings: Vec<u64>,
    report: fn(&[u64]) -> Vec<u64>,
    /// The positions of one step.
    stride: u64,
    missing: MissingPieces,
}

impl<'a, R: Readable> TargetSweep<'a, R> {
    /// For a shape that can be numbered, and at least one pass. With no list of targets, every
    /// position but the empty one is read, in lexicographic order.
    pub fn new(
        (shape, targets): (&Shape, Option<&[Shape]>),
        passes: impl Fn(usize) -> Option<(R, usize)> + Send + 'a,
        stride: u64,
        kernel: Kernel,
    ) -> Self {
        let numbering = Numbering::new(shape).expect("a shape that was planned for");
        let number = |target: &Shape| numbering.number(0, target.rows());
        let mut stops: Vec<_> = match targets {
            Some(targets) => targets.iter().map(number).zip(0..).collect(),
            None => (1..numbering.total(0)).zip(0..).collect(),
        };
        stops.sort_unstable();
        let walk = Walk::new(numbering, passes(0).expect("a job has a pass").0, kernel);
        let (passes, report) = (Box::new(passes), <[u64]>::to_vec);
        TargetSweep {
            passes,
            walk,
            stops,
            read: 0,
            readings: Vec::new(),
            report,
            stride,
            missing: MissingPieces::default(),
        }
    }

    /// Returns `report(readings)` in place of the raw readings.
    pub(super) fn reporting(self, report: fn(&[u64]) -> Vec<u64>) -> Self {
        TargetSweep { report, ..self }
    }

    fn start(&mut self, pass: usize) -> Result<(), BadSave> {
        let (recurrence, lanes) = (self.passes)(pass).ok_or(BadSave("no such pass"))?;
        self.walk.restart(recurrence);
        (self.read, self.missing) = Default::default();
        self.readings = vec![0; lanes * self.stops.len()];
        Ok(())
    }
}

impl<R: Readable + Send> Sweep for TargetSweep<'_, R> {
    fn begin(&mut self, pass: usize) {
        self.start(pass).expect("a pass of this job");
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        let until = self.walk.pace(self.stride);
        while let Some(&(number, target)) = self.stops.get(self.read) {
            self.walk.advance(number.min(until), |_, _| {});
            if number > until {
                return false;
            }
            let readings = self.readings[target..].iter_mut().step_by(self.stops.len());
            for (lane, reading) in readings.enumerate() {
                *reading = self.walk.recurrence().reading(self.walk.value(), lane);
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
        self.missing.check_readings(self.read == self.stops.len(), (self.report)(&self.readings))
    }

    fn cursor(&self) -> Vec<u64> {
        vec![self.walk.number()]
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        save_words(SUMS, self.walk.sums(), sink)?;
        save_words(READINGS, &self.readings, sink)
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        self.start(pass)?;
        self.walk.resume(cursor)?;
        self.read = self.stops.partition_point(|&(stop, _)| stop <= self.walk.number());
        self.missing = MissingPieces::words(self.walk.sums().len() + self.readings.len());
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        self.missing.take(piece);
        match piece.key[0] {
            SUMS => load_words(self.walk.sums_mut(), piece),
            READINGS => load_words(&mut self.readings, piece),
            _ => Err(BadSave("a piece of another kind of sweep")),
        }
    }
}
