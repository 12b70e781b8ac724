//! The search for periods as a job of one pass, which can be saved between any two moments.

use std::io::{self, Write};

use chomp_engine::plain::Numbering;
use chomp_engine::{Crew, Job, Link, Misfit, Needs, Piece, Sweep};
use chomp_lattice::Shape;

use super::families::Rules;
use super::findings::encode;
use super::proof::{Forgotten, Proof};
use crate::Refusal;

/// The most squares in the fixed rows, and the greatest Grundy value.
const MOST_SQUARES: u32 = 1_000_000;
/// Families are numbered in 32 bits, and so are values.
const MOST_FAMILIES: f64 = 4e9;
const LAST_MOMENT: u32 = 1 << 30;
/// The history kept when many families are asked about, in units of the proof's patience.
const HISTORY: u32 = 6;
/// The words that one step looks at.
const STEP: usize = 4_000_000;

/// What is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// The positions (a, b, fixed rows) of one Grundy value.
    Positions,
    /// The same, over every row no longer than the fixed one.
    EveryThirdRow,
    /// The Grundy values of the positions (a, fixed rows).
    GrundyValues,
}

pub(super) struct Search {
    pub below: Shape,
    pub subject: Subject,
    pub rules: Rules,
    pub first_asked: usize,
    /// The last moment that is computed.
    pub up_to: u32,
    pub history: u32,
    pub step: usize,
}

impl Search {
    pub fn new(
        below: Shape,
        subject: Subject,
        highest: u32,
        up_to: Option<u32>,
    ) -> Result<Search, Refusal> {
        let all = subject == Subject::EveryThirdRow;
        if below.area().max(highest.into()) > MOST_SQUARES.into() {
            return Err(Refusal::PastLimit(format!(
                "the squares of the fixed rows, and the Grundy value, are limited to {MOST_SQUARES}"
            )));
        }
        let grundies = highest as usize + 1;
        let few =
            |diagrams: &Numbering| diagrams.total(0) as f64 * grundies as f64 <= MOST_FAMILIES;
        let Some(diagrams) = Numbering::new(&below).filter(few) else {
            let log10_positions = (below.log2_positions_at_least() * 2f64.log10()).floor().max(9.0);
            return Err(Refusal::TooLarge { log10_positions, log10_bytes: log10_positions + 2.0 });
        };
        let first_asked = if all { 0 } else { diagrams.total(0) as usize - 1 };
        let generous = 1_000_000 + 100 * (below.area() as u32 + highest);
        Ok(Search {
            rules: Rules { diagrams, grundies, second_row: subject != Subject::GrundyValues },
            below,
            subject,
            first_asked,
            up_to: up_to.unwrap_or(generous).min(LAST_MOMENT),
            history: if all { HISTORY } else { u32::MAX },
            step: STEP,
        })
    }

    /// How many families are asked about.
    pub fn asked(&self) -> usize {
        self.rules.diagrams.total(0) as usize - self.first_asked
    }

    fn area(&self) -> f64 {
        self.below.area() as f64
    }

    /// About when the last family settles. Over a third row c that is near √2·c.
    fn horizon(&self) -> f64 {
        let pace = if self.rules.second_row && self.rules.is_chain() { 1.42 } else { 2.5 };
        (pace * self.area() + self.rules.grundies as f64 + 130.0).min(f64::from(self.up_to) + 1.0)
    }
}

impl Job for Search {
    fn needs(&self, _: Crew) -> Needs {
        let Rules { diagrams, grundies, second_row } = &self.rules;
        let (horizon, grundies) = (self.horizon(), *grundies as f64);
        let begun = diagrams.at_most(0, self.up_to) as f64;
        let (families, spread) = (begun * grundies, self.area().min(horizon) + grundies);
        let (positions, seconds, memory);
        let asked = self.asked() as f64;
        if self.rules.is_chain() {
            positions = families * horizon * if *second_row { 0.36 } else { 0.8 };
            seconds = positions * if self.rules.can_tile() { 1.8e-8 } else { 5e-8 };
            let history = 0.3 * asked.min(begun) * 4.0 * f64::from(HISTORY * 72);
            memory = families * (300.0 + 0.034 * spread) + history;
        } else {
            positions = families * horizon * if *second_row { 0.4 } else { 0.8 };
            seconds = positions * (2e-8 + 0.9e-9 * self.area());
            memory = families * (150.0 + 0.15 * spread) + begun * 2.0 * self.area();
        }
        let readings = 28.0 * asked;
        let memory = memory + 100.0 * horizon + 4.0 * readings;
        Needs { positions, memory, state: Some(memory), readings, seconds, ..Needs::default() }
    }

    fn sweep(&self, _: usize) -> Box<dyn Sweep + '_> {
        let proof = Proof::new(&self.rules, self.first_asked, self.history);
        Box::new(Searching { search: self, proof, loading: Vec::new(), missing: 0 })
    }
}

struct Searching<'a> {
    search: &'a Search,
    proof: Proof,
    /// The saved proof, while `missing` of its bytes are yet to be loaded.
    loading: Vec<u8>,
    missing: usize,
}

const CODING: bincode::config::Configuration<
    bincode::config::LittleEndian,
    bincode::config::Fixint,
> = bincode::config::legacy();
/// The layout of [`Proof`] in a checkpoint.
const STATE_VERSION: u64 = 1;

impl Searching<'_> {
    fn write(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<u64> {
        let mut pieces =
            io::BufWriter::with_capacity(Piece::MOST_BYTES, Pieces { sink, offset: 0 });
        bincode::serde::encode_into_std_write(&self.proof, &mut pieces, CODING).map_err(
            |error| match error {
                bincode::error::EncodeError::Io { inner, .. } => inner,
                other => io::Error::other(other),
            },
        )?;
        pieces.flush()?;
        Ok(pieces.get_ref().offset)
    }
}

impl Sweep for Searching<'_> {
    fn begin(&mut self, _: usize) {
        self.proof = Proof::new(&self.search.rules, self.search.first_asked, self.search.history);
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        let Search { rules, first_asked, up_to, step, .. } = self.search;
        let mut work = 0;
        while !self.proof.is_complete(rules) && self.proof.families.time <= *up_to {
            if work >= *step {
                return false;
            }
            match self.proof.advance(rules, *up_to) {
                Ok(words) => work += words + 100,
                Err(Forgotten) => {
                    let longer = self.proof.memory.saturating_mul(4).max(1);
                    self.proof = Proof::new(rules, *first_asked, longer);
                }
            }
        }
        true
    }

    fn done(&self) -> f64 {
        // The number of families grows with the moment.
        (f64::from(self.proof.families.time) / self.search.horizon()).powi(2).min(0.99)
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        encode(&self.proof.findings)
    }

    fn cursor(&self) -> Vec<u64> {
        vec![STATE_VERSION, self.write(&mut |_| Ok(())).unwrap_or(0)]
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        self.write(sink).map(drop)
    }

    fn resume(&mut self, _: usize, cursor: &[u64]) -> Result<(), Misfit> {
        let &[STATE_VERSION, bytes @ (1..)] = cursor else {
            return Err(Misfit("the cursor is not that of a search for periods"));
        };
        self.missing = bytes as usize;
        self.loading = Vec::new();
        self.loading.try_reserve_exact(self.missing).map_err(|_| Misfit("it is too large"))?;
        self.loading.resize(self.missing, 0);
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), Misfit> {
        let place = self.loading.get_mut(piece.key[0] as usize..);
        let place = place.and_then(|rest| rest.get_mut(..piece.bytes.len()));
        place.ok_or(Misfit("a piece lies outside the state"))?.copy_from_slice(piece.bytes);
        self.missing = self.missing.saturating_sub(piece.bytes.len());
        if self.missing == 0 {
            let bytes = std::mem::take(&mut self.loading);
            let proof = bincode::serde::decode_from_slice::<Proof, _>(&bytes, CODING).ok();
            let proof = proof.filter(|(proof, _)| proof.families.fit(&self.search.rules));
            self.proof = proof.ok_or(Misfit("it is not a search over these rows"))?.0;
        }
        Ok(())
    }
}

/// Cuts a stream of bytes into pieces keyed by their offset.
struct Pieces<'a> {
    sink: &'a mut dyn FnMut(Piece<'_>) -> io::Result<()>,
    offset: u64,
}

impl Write for Pieces<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = &bytes[..bytes.len().min(Piece::MOST_BYTES)];
        (self.sink)(Piece { key: [self.offset, 0, 0, 0], bytes })?;
        self.offset += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
