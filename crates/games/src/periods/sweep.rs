//! A search under way, which can be saved after any step, even inside a moment.

use std::io::{self, Write};

use chomp_engine::{BadSave, Crew, Job, Link, MissingPieces, Needs, Piece, Reached, Sweep};
use serde::de::DeserializeOwned;

use super::evidence::Evidence;
use super::findings::encode;
use super::proof::{HistoryTooShort, PeriodProof};
use super::search::{Goal, Search};
use super::verdict::{RowsVerdict, Sought};

impl Job for Search {
    fn needs(&self, _: Crew) -> Needs {
        self.cost()
    }

    fn sweep(&self, _: usize) -> Box<dyn Sweep + '_> {
        Box::new(SearchSweep::new(std::slice::from_ref(self)))
    }
}

pub(super) struct SearchSweep<'a> {
    /// One for each pass.
    searches: &'a [Search],
    whole: &'a Search,
    /// The part of it that `proof` follows, if that is not all.
    focus: Option<Search>,
    proof: PeriodProof,
    /// Empty, unless the values of infinite rows are sought.
    evidence: Evidence,
    /// The saved proof, while it is being loaded.
    loading: Vec<u8>,
    missing: MissingPieces,
    version: u64,
}

const CODING: bincode::config::Configuration<
    bincode::config::LittleEndian,
    bincode::config::Fixint,
> = bincode::config::legacy();
/// The layout of a save: the [`PeriodProof`], from version 2 the moment that is partly computed, and from
/// version 3 the [`Evidence`].
const STATE_VERSION: u64 = 3;

impl<'a> SearchSweep<'a> {
    pub fn new(searches: &'a [Search]) -> SearchSweep<'a> {
        SearchSweep::of_pass(searches, 0)
    }

    fn of_pass(searches: &'a [Search], pass: usize) -> SearchSweep<'a> {
        let whole = &searches[pass];
        let (proof, evidence, loading) =
            (whole.proof(whole.history), Evidence::default(), Vec::new());
        SearchSweep {
            searches,
            whole,
            focus: None,
            proof,
            evidence,
            loading,
            missing: MissingPieces::default(),
            version: 0,
        }
    }

    fn search(&self) -> &Search {
        self.focus.as_ref().unwrap_or(self.whole)
    }

    fn is_settled(&self) -> bool {
        match self.whole.goal {
            Goal::InfiniteRows(Sought::LostPosition) => {
                RowsVerdict::on_lost_position(&self.whole.rules, &self.proof).settled
            }
            Goal::InfiniteRows(_) => self.evidence.is_closed,
            _ => self.proof.is_complete(&self.whole.rules),
        }
    }

    fn weigh_evidence(&mut self) {
        let search = self.focus.as_ref().unwrap_or(self.whole);
        if let Goal::InfiniteRows(sought @ (Sought::Value | Sought::EveryValue)) = search.goal
            && self.evidence.is_due(search, &self.proof.families)
            && self.evidence.look(sought, self.whole, search, &self.proof)
        {
            self.focus = self.evidence.focus(self.whole);
            self.proof = self.search().proof(self.whole.history);
        }
    }

    fn read(&mut self, mut bytes: &[u8]) -> Option<()> {
        fn next<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
            let (value, length) = bincode::serde::decode_from_slice(bytes, CODING).ok()?;
            *bytes = &bytes[length..];
            Some(value)
        }
        self.proof = next(&mut bytes)?;
        if self.version > 1 {
            self.proof.families.partial = next(&mut bytes)?;
        }
        self.evidence = if self.version > 2 { next(&mut bytes)? } else { Evidence::default() };
        self.focus = self.evidence.focus(self.whole);
        self.proof.families.fit(&self.search().rules).then_some(())
    }

    fn write(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<u64> {
        let mut pieces =
            io::BufWriter::with_capacity(Piece::MOST_BYTES, Pieces { sink, offset: 0 });
        let state = (&self.proof, &self.proof.families.partial, &self.evidence);
        bincode::serde::encode_into_std_write(state, &mut pieces, CODING).map_err(|error| {
            match error {
                bincode::error::EncodeError::Io { inner, .. } => inner,
                other => io::Error::other(other),
            }
        })?;
        pieces.flush()?;
        Ok(pieces.get_ref().offset)
    }
}

impl Sweep for SearchSweep<'_> {
    fn begin(&mut self, pass: usize) {
        *self = SearchSweep::of_pass(self.searches, pass);
    }

    fn step(&mut self, _: &mut dyn Link) -> bool {
        if !self.missing.is_empty() {
            return true;
        }
        let mut effort = self.whole.step;
        self.weigh_evidence();
        while !self.is_settled() && self.proof.families.time <= self.search().up_to {
            if effort < 0 {
                return false;
            }
            let search = self.focus.as_ref().unwrap_or(self.whole);
            if let Err(HistoryTooShort) =
                self.proof.advance(&search.rules, search.up_to, &mut effort)
            {
                self.proof = search.proof(self.proof.history_factor.saturating_mul(4).max(1));
            }
            self.weigh_evidence();
            effort -= 100;
        }
        true
    }

    fn done(&self) -> f64 {
        match self.reached() {
            Some(Reached { at, limit }) => at as f64 / (limit + 1) as f64,
            // The number of families grows with the moment.
            None => (f64::from(self.proof.families.time) / self.whole.horizon()).powi(2),
        }
    }

    fn reached(&self) -> Option<Reached> {
        let (time, search) = (self.proof.families.time, self.search());
        let unknown = search.is_open_ended() || f64::from(time) >= search.horizon();
        unknown.then_some(Reached { at: time.into(), limit: search.up_to.into() })
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        let rules = &self.whole.rules;
        let readings = match self.whole.goal {
            Goal::InfiniteRows(Sought::LostPosition) => {
                RowsVerdict::on_lost_position(rules, &self.proof).words()
            }
            Goal::InfiniteRows(sought) => self
                .evidence
                .verdicts(sought, rules)
                .into_iter()
                .flat_map(RowsVerdict::words)
                .collect(),
            _ => encode(&self.proof.findings),
        };
        self.missing.check_readings(true, readings)
    }

    fn cursor(&self) -> Vec<u64> {
        vec![STATE_VERSION, self.write(&mut |_| Ok(())).unwrap_or(0)]
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        self.write(sink).map(drop)
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        let (Some(search), &[version @ 1..=STATE_VERSION, bytes @ (1..)]) =
            (self.searches.get(pass), cursor)
        else {
            return Err(BadSave("the cursor is not that of a search for periods"));
        };
        (self.whole, self.version) = (search, version);
        self.loading = Vec::new();
        self.loading.try_reserve_exact(bytes as usize).map_err(|_| BadSave("it is too large"))?;
        self.loading.resize(bytes as usize, 0);
        self.missing = MissingPieces::bytes(bytes as usize);
        Ok(())
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        let place = self.loading.get_mut(piece.key[0] as usize..);
        let place = place.and_then(|rest| rest.get_mut(..piece.bytes.len()));
        place.ok_or(BadSave("a piece lies outside the state"))?.copy_from_slice(piece.bytes);
        self.missing.take(piece);
        if self.missing.is_empty() {
            let bytes = std::mem::take(&mut self.loading);
            self.read(&bytes).ok_or(BadSave("it is not a search over these rows"))?;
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
