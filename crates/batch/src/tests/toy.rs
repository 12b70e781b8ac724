//! A job whose readings depend on every saved byte.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use chomp_engine::{BadSave, Crew, Finished, Job, Link, Needs, Piece, Review, Sweep};

use crate::Ending;

pub const STEPS: usize = 4;
pub const CELLS: usize = 3;

#[derive(Clone)]
pub struct Toy {
    pub planned: usize,
    /// The passes that it asks for once the planned ones are finished.
    pub extra: usize,
    /// The needs of one worker with one thread.
    pub needs: Needs,
    /// How many more times its passes come out wrong.
    pub mistakes: Arc<AtomicUsize>,
    /// A pass that panics.
    pub fatal: Option<usize>,
    pub steps: Arc<AtomicUsize>,
    pub sweeps: Arc<AtomicUsize>,
}

fn mix(cells: &mut [u64]) {
    let sum = cells.iter().fold(1u64, |sum, &cell| sum.wrapping_mul(31).wrapping_add(cell));
    cells.iter_mut().for_each(|cell| *cell = cell.rotate_left(7) ^ sum);
}

fn first_cells(pass: usize) -> Vec<u64> {
    (0..CELLS).map(|cell| (pass * CELLS + cell) as u64).collect()
}

fn right_readings(pass: usize) -> Vec<u64> {
    let mut cells = first_cells(pass);
    (0..STEPS).for_each(|_| mix(&mut cells));
    cells
}

impl Toy {
    pub fn new(planned: usize) -> Toy {
        let needs = Needs {
            memory: 1e6,
            state: Some(1e5),
            readings: 24.0,
            seconds: 1.0,
            ..Needs::default()
        };
        let (mistakes, steps, sweeps) = Default::default();
        Toy { planned, extra: 0, needs, mistakes, fatal: None, steps, sweeps }
    }

    pub fn steps_taken(&self) -> usize {
        self.steps.load(Relaxed)
    }

    pub fn answer(&self) -> Ending {
        Ending::Answered(
            (0..self.planned + self.extra).map(|pass| (pass, right_readings(pass))).collect(),
        )
    }
}

impl Job for Toy {
    fn needs(&self, crew: Crew) -> Needs {
        let workers = if self.needs.shares_layers { crew.workers as f64 } else { 1.0 };
        let threads = if self.needs.threaded { crew.threads as f64 } else { 1.0 };
        let seconds = self.needs.seconds / workers / threads;
        Needs { memory: self.needs.memory / workers, seconds, ..self.needs }
    }

    fn sweep(&self, _: usize) -> Box<dyn Sweep + '_> {
        self.sweeps.fetch_add(1, Relaxed);
        Box::new(ToySweep { toy: self, pass: 0, step: 0, cells: Vec::new() })
    }

    fn review(&self, finished: &Finished) -> Review {
        for wanted in [self.planned, self.planned + self.extra] {
            let missing: Vec<usize> =
                (0..wanted).filter(|pass| !finished.contains_key(pass)).collect();
            if !missing.is_empty() {
                return Review::Run(missing);
            }
        }
        let wrong = finished.iter().filter(|(pass, readings)| **readings != right_readings(**pass));
        match wrong.collect::<Vec<_>>()[..] {
            [] => Review::Complete,
            [(&pass, _)] => Review::Redo(pass),
            _ => Review::Inconsistent("the toys disagree".into()),
        }
    }
}

struct ToySweep<'a> {
    toy: &'a Toy,
    pass: usize,
    step: usize,
    cells: Vec<u64>,
}

impl Sweep for ToySweep<'_> {
    fn begin(&mut self, pass: usize) {
        (self.pass, self.step, self.cells) = (pass, 0, first_cells(pass));
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        assert_ne!(self.toy.fatal, Some(self.pass), "this toy is broken on purpose");
        self.toy.steps.fetch_add(1, Relaxed);
        mix(&mut self.cells);
        self.step += 1;
        self.step == STEPS
    }

    fn done(&self) -> f64 {
        self.step as f64 / STEPS as f64
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        let is_wrong =
            self.toy.mistakes.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok();
        self.cells.iter().map(|cell| cell ^ u64::from(is_wrong)).collect()
    }

    fn cursor(&self) -> Vec<u64> {
        vec![self.step as u64]
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        let mut cells = (0..).zip(&self.cells);
        cells.try_for_each(|(index, cell)| {
            sink(Piece { key: [index, 0, 0, 0], bytes: &cell.to_le_bytes() })
        })
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        let &[step] = cursor else { return Err(BadSave("no toy has that cursor")) };
        (self.pass, self.step, self.cells) = (pass, step as usize, vec![0; CELLS]);
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        self.cells[piece.key[0] as usize] = u64::from_le_bytes(piece.bytes.try_into().unwrap());
        Ok(())
    }
}
