//! What one worker has read off the lattice so far.

use super::key::{PIECE_BYTES, kind};
use crate::{BadSave, Piece};

/// The findings of a pass. Those of several workers add up to the whole.
#[derive(Default)]
pub struct Findings {
    /// For each target its value, or one more than its Grundy value; zero until it is read here.
    pub values: Vec<u64>,
    /// The readings made in this window, those that were zero too, or the positions joined.
    pub made: u64,
    /// The sum of the join's products, which is reduced only at the end.
    pub joined: u128,
}

impl Findings {
    pub fn new(targets: usize) -> Findings {
        Findings { values: vec![0; targets], ..Findings::default() }
    }

    /// Each target whose value is not zero, and that value.
    pub fn found(&self) -> Vec<[u64; 2]> {
        let values = (0..).zip(&self.values);
        values.filter(|&(_, &value)| value != 0).map(|(i, &value)| [i, value]).collect()
    }

    /// All of it, as keys and bytes. This layout is a file format.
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
