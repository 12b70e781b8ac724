//! Walks that look at the Grundy value of every position, to count or to list some of them.

use std::io;

use chomp_lattice::Shape;

use super::{Numbering, OneHot, STEP_SECONDS, Tally, Walk};
use super::{load_words, one_hot_words, save_words, stride, walk_needs};
use crate::{BadSave, Crew, Job, Kernel, Link, MissingPieces, Needs, Piece, Sweep};

/// The key under which a position with these rows is tallied.
type Key = Box<dyn Fn(&[u32]) -> u64 + Send + Sync>;

/// The count of the positions of one Grundy value: a single pass, read as [`Tally::pairs`].
pub struct ValueTally {
    shape: Shape,
    grundy: u32,
    key: Key,
    keys: f64,
    kernel: Kernel,
    pub(super) step_seconds: f64,
}

/// How many one-hot bits tell apart the Grundy values up to `greatest`. A value is always below the
/// area.
fn values(shape: &Shape, greatest: u32) -> u64 {
    shape.area().min(u64::from(greatest) + 1)
}

impl ValueTally {
    /// The job for a shape that is not empty, and a `key` that takes about `keys` values.
    pub fn new(shape: Shape, grundy: u32, key: Key, keys: f64, kernel: Kernel) -> ValueTally {
        ValueTally { shape, grundy, key, keys, kernel, step_seconds: STEP_SECONDS }
    }

    /// The cost of this job, and with no keys that of [`each_value`].
    pub fn needs_for(shape: &Shape, grundy: u32, keys: f64) -> Needs {
        let needs = walk_needs(shape, one_hot_words(values(shape, grundy)));
        let readings = 16.0 * keys;
        let state = needs.state.map(|state| state + readings);
        Needs { memory: needs.memory + 4.0 * readings, state, readings, ..needs }
    }

    fn counter<const N: usize>(&self) -> Box<dyn Sweep + '_>
    where
        [u64; N]: bytemuck::Pod,
    {
        let numbering = Numbering::new(&self.shape).expect("a shape that was planned for");
        let recurrence = OneHot::<N>::below(values(&self.shape, self.grundy));
        Box::new(ValueTallySweep {
            job: self,
            recurrence,
            walk: Walk::new(numbering, recurrence, self.kernel),
            tally: Tally::default(),
            stride: stride(ValueTally::needs_for(&self.shape, self.grundy, 0.0), self.step_seconds),
            missing: MissingPieces::default(),
        })
    }
}

impl Job for ValueTally {
    fn needs(&self, _: Crew) -> Needs {
        ValueTally::needs_for(&self.shape, self.grundy, self.keys)
    }

    fn sweep(&self, _threads: usize) -> Box<dyn Sweep + '_> {
        match one_hot_words(values(&self.shape, self.grundy)) {
            1 => self.counter::<1>(),
            _ => self.counter::<4>(),
        }
    }
}

/// The keys of saved pieces.
const SUMS: u64 = 0;
const TALLY: u64 = 1;

struct ValueTallySweep<'a, const N: usize>
where
    [u64; N]: bytemuck::Pod,
{
    job: &'a ValueTally,
    recurrence: OneHot<N>,
    walk: Walk<OneHot<N>>,
    tally: Tally,
    /// Of the sums alone: the cursor does not tell the size of the tally.
    missing: MissingPieces,
    stride: u64,
}

impl<const N: usize> Sweep for ValueTallySweep<'_, N>
where
    [u64; N]: bytemuck::Pod,
{
    fn begin(&mut self, _pass: usize) {
        self.walk.restart(self.recurrence);
        (self.tally, self.missing) = Default::default();
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        let ValueTallySweep { job, walk, tally, stride, .. } = self;
        let until = walk.pace(*stride);
        walk.advance(until, |rows, value| {
            if OneHot::read(value) == Some(job.grundy.into()) {
                tally.add((job.key)(rows), 1);
            }
        });
        walk.number() == walk.last()
    }

    fn done(&self) -> f64 {
        self.walk.number() as f64 / self.walk.last() as f64
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        self.missing.check_readings(true, self.tally.pairs())
    }

    fn cursor(&self) -> Vec<u64> {
        vec![self.walk.number()]
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        save_words(SUMS, self.walk.sums(), sink)?;
        self.tally.save(TALLY, sink)
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        self.begin(pass);
        self.walk.resume(cursor)?;
        self.missing = MissingPieces::words(self.walk.sums().len());
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        match piece.key[0] {
            SUMS => {
                self.missing.take(piece);
                load_words(self.walk.sums_mut(), piece)
            }
            TALLY => self.tally.load(piece),
            _ => Err(BadSave("a piece of another kind of sweep")),
        }
    }
}

/// Shows `visit` the rows and the Grundy value of every position inside `shape` whose value is at
/// most `greatest`, in lexicographic order, until it fails. The shape is not empty, and is numbered.
pub fn each_value<E>(
    shape: &Shape,
    greatest: u32,
    kernel: Kernel,
    mut visit: impl FnMut(&[u32], u32) -> Result<(), E>,
) -> Result<(), E> {
    fn walk<const N: usize>(
        shape: &Shape,
        greatest: u32,
        kernel: Kernel,
        visit: &mut dyn FnMut(&[u32], u32) -> bool,
    ) where
        [u64; N]: bytemuck::Pod,
    {
        let numbering = Numbering::new(shape).expect("a shape that was planned for");
        let stride = stride(ValueTally::needs_for(shape, greatest, 0.0), STEP_SECONDS);
        let mut walk = Walk::new(numbering, OneHot::<N>::below(values(shape, greatest)), kernel);
        let mut wanted = true;
        while wanted && walk.number() < walk.last() {
            walk.advance(walk.number().saturating_add(stride), |rows, value| {
                if let Some(value) = OneHot::read(value).filter(|&value| value <= greatest.into()) {
                    wanted = wanted && visit(rows, value as u32);
                }
            });
        }
    }

    let mut outcome = Ok(());
    let mut visit = |rows: &[u32], value| {
        outcome = visit(rows, value);
        outcome.is_ok()
    };
    match one_hot_words(values(shape, greatest)) {
        1 => walk::<1>(shape, greatest, kernel, &mut visit),
        _ => walk::<4>(shape, greatest, kernel, &mut visit),
    }
    outcome
}
