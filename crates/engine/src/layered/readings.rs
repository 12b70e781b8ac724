//! The readings: the values at a spec's targets, or the sum of the join's products.

use std::cmp::Reverse;
use std::ops::Range;

use super::key::{PIECE_BYTES, kind};
use super::packing::Packing;
use super::pool::{Pool, Row};
use super::simd::algebra::Algebra;
use super::simd::tiles::Tiles;
use super::window;
use crate::{BadSave, Piece};

/// A target's entry in the matrix of its stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Probe {
    pub arm: usize,
    pub leg: usize,
    pub target: usize,
}

/// The targets in one group's rows that it has not read yet, and the values of the others.
pub struct Probes<'a> {
    first_arm: usize,
    /// The last leg comes first.
    waiting: Vec<Probe>,
    values: &'a mut Vec<(usize, u64)>,
}

impl<'a> Probes<'a> {
    /// Those among a stage's sorted probes that lie in the rows of these arms.
    pub fn new(
        all: &[Probe],
        arms: &Range<usize>,
        values: &'a mut Vec<(usize, u64)>,
    ) -> Probes<'a> {
        let before = |end: usize| all.partition_point(|probe| probe.arm < end);
        let mut waiting = all[before(arms.start)..before(arms.end)].to_vec();
        waiting.sort_unstable_by_key(|probe| Reverse(probe.leg));
        Probes { first_arm: arms.start, waiting, values }
    }

    /// Reads those in a strip that ends at this leg.
    #[inline(always)]
    pub fn read<A: Algebra>(&mut self, strip: &mut Tiles<'_, A>, end: usize) {
        while let Some(Probe { arm, leg, target }) = self.waiting.pop_if(|probe| probe.leg < end) {
            self.values.push((target, strip.value(arm - self.first_arm, leg)));
        }
    }
}

/// What one worker has read so far. The readings of several workers add up to the whole.
#[derive(Default)]
pub struct Readings {
    /// For each target its value, or one more than its Grundy value; zero until it is read here.
    pub values: Vec<u64>,
    /// The readings made in this window, those that were zero too, or the positions joined.
    pub made: u64,
    /// The sum of the join's products, which is reduced only at the end.
    pub joined: u128,
}

impl Readings {
    pub fn new(targets: usize) -> Readings {
        Readings { values: vec![0; targets], ..Readings::default() }
    }

    /// Records values that a group has read.
    pub fn record(&mut self, values: Vec<(usize, u64)>, packing: Packing, window: u64) {
        self.made += values.len() as u64;
        for (target, value) in values.into_iter().filter(|&(_, value)| value != 0) {
            self.values[target] =
                if packing.windowed { window::grundy_value(window, value) + 1 } else { value };
        }
    }

    /// Records the sum of this many products of the join.
    pub fn add_products(&mut self, sum: u64, products: u64) {
        self.joined += u128::from(sum);
        self.made += products;
    }

    /// Each target whose value is not zero, and that value.
    pub fn found(&self) -> Vec<[u64; 2]> {
        let values = (0..).zip(&self.values);
        values.filter(|&(_, &value)| value != 0).map(|(i, &value)| [i, value]).collect()
    }

    /// Its [pieces](Readings::pieces) as rows for other workers, each with its key in front.
    pub fn to_rows(&self, pool: &Pool) -> impl Iterator<Item = Row> {
        self.pieces().into_iter().map(|(key, bytes)| {
            let bytes = [bytemuck::bytes_of(&key), &bytes].concat();
            let mut row = pool.lock().take(0..bytes.len());
            row.write(0, &bytes);
            row
        })
    }

    /// Adds such a row from another worker.
    pub fn absorb_row(&mut self, row: &Row) {
        let mut bytes = Vec::new();
        row.append_to(row.range(), &mut bytes);
        let (key, bytes) = bytes.split_at(size_of::<[u64; 4]>());
        let piece = Piece { key: bytemuck::pod_read_unaligned(key), bytes };
        self.absorb(piece).expect("all workers have the same targets");
    }

    /// All of it as the keys and bytes of a save. This layout is a file format.
    pub fn pieces(&self) -> Vec<([u64; 4], Vec<u8>)> {
        let totals = [kind::TOTALS, self.made, self.joined as u64, (self.joined >> 64) as u64];
        let found = self.found();
        let values = bytemuck::cast_slice(&found).chunks(PIECE_BYTES);
        let values = values.map(|bytes: &[u8]| ([kind::READINGS, 0, 0, 0], bytes.to_vec()));
        values.chain([(totals, Vec::new())]).collect()
    }

    /// Whether a piece is one of those.
    pub fn owns(piece: &Piece<'_>) -> bool {
        matches!(piece.key[0], kind::READINGS | kind::TOTALS)
    }

    pub fn absorb(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        const STRAY: BadSave = BadSave("a reading has no target");
        if let [kind::TOTALS, made, low, high] = piece.key {
            let joined = u128::from(high) << 64 | u128::from(low);
            self.made = self.made.checked_add(made).ok_or(STRAY)?;
            self.joined = self.joined.checked_add(joined).ok_or(STRAY)?;
        }
        for pair in piece.bytes.chunks(16) {
            let [target, value]: [u64; 2] =
                bytemuck::try_pod_read_unaligned(pair).or(Err(STRAY))?;
            let target = usize::try_from(target).or(Err(STRAY))?;
            *self.values.get_mut(target).ok_or(STRAY)? = value;
        }
        Ok(())
    }
}
