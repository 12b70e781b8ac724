//! A sweep of a box that reads some positions as it passes them, and can be saved between steps.

use std::collections::BTreeMap;
use std::io;

use chomp_engine::plain::{load_words, save_words};
use chomp_engine::{BadSave, Link, MissingPieces, Piece, Sweep, UNREAD};

use super::sweep::BoxSweep;
use super::values::BoxRecurrence;

/// The kinds of saved pieces.
const SUMS: u64 = 0;
const VALUES: u64 = 1;

pub(super) struct BoxReader<'a, R: BoxRecurrence> {
    sweep: BoxSweep<'a, R>,
    /// The recurrence of each pass.
    passes: Vec<R>,
    /// Under each head, the tail and the index of its targets.
    targets: BTreeMap<u32, Vec<(u16, usize)>>,
    values: Vec<u64>,
    /// Turns the values of all the targets into the readings.
    report: fn(&[u64]) -> Vec<u64>,
    missing: MissingPieces,
}

impl<'a, R: BoxRecurrence> BoxReader<'a, R> {
    pub fn new(
        sweep: BoxSweep<'a, R>,
        passes: Vec<R>,
        positions: &[Vec<u16>],
        report: fn(&[u64]) -> Vec<u64>,
    ) -> Self {
        let mut targets: BTreeMap<u32, Vec<(u16, usize)>> = BTreeMap::new();
        for (index, position) in positions.iter().enumerate() {
            let (head, tail) = sweep.ranking.locate(position);
            targets.entry(head).or_default().push((tail, index));
        }
        let values = vec![UNREAD; positions.len()];
        BoxReader { sweep, passes, targets, values, report, missing: MissingPieces::default() }
    }
}

impl<R: BoxRecurrence> Sweep for BoxReader<'_, R> {
    fn begin(&mut self, pass: usize) {
        self.sweep.restart(self.passes[pass]);
        self.values.fill(UNREAD);
        self.missing = MissingPieces::default();
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        let recurrence = self.sweep.recurrence;
        self.sweep.step(|head, row| {
            for &(tail, index) in self.targets.get(&head).into_iter().flatten() {
                self.values[index] = recurrence.reading(&row[tail as usize..][..1], 0);
            }
        })
    }

    fn done(&self) -> f64 {
        self.sweep.done()
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        self.missing.check_readings(!self.values.contains(&UNREAD), (self.report)(&self.values))
    }

    fn cursor(&self) -> Vec<u64> {
        self.sweep.cursor()
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        self.sweep.sums.save((SUMS, self.sweep.layer), sink)?;
        save_words(VALUES, &self.values, sink)
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        self.passes.get(pass).ok_or(BadSave("no such pass"))?;
        self.begin(pass);
        self.missing =
            MissingPieces::bytes(self.sweep.seek(cursor)? + size_of_val(&self.values[..]));
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        match piece.key[0] {
            SUMS => self.sweep.sums.load(piece)?,
            VALUES => load_words(&mut self.values, piece)?,
            _ => return Err(BadSave("a piece of another kind of sweep")),
        }
        self.missing.take(piece);
        Ok(())
    }
}
