//! Large zeroed arrays of words, and their place in a checkpoint.

use std::io;

use crate::{BadSave, Piece, Zeroed};

pub type Words = Zeroed<u64>;

/// Streams `words` as pieces keyed by `part` and their offset.
pub fn save_words(
    part: u64,
    words: &[u64],
    sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>,
) -> io::Result<()> {
    const WORDS: usize = Piece::MOST_BYTES / 8;
    let mut ordered = Vec::new();
    for (offset, chunk) in (0..).step_by(WORDS).zip(words.chunks(WORDS)) {
        ordered.clear();
        ordered.extend(chunk.iter().map(|word| word.to_le()));
        sink(Piece { key: [part, offset, 0, 0], bytes: bytemuck::cast_slice(&ordered) })?;
    }
    Ok(())
}

/// Puts a piece of [`save_words`] back in its place.
pub fn load_words(words: &mut [u64], piece: Piece<'_>) -> Result<(), BadSave> {
    let (saved, odd) = piece.bytes.as_chunks::<8>();
    let place = usize::try_from(piece.key[1]).ok().filter(|_| odd.is_empty());
    let place = place.and_then(|offset| words.get_mut(offset..)?.get_mut(..saved.len()));
    let place = place.ok_or(BadSave("a piece lies outside its array"))?;
    place.iter_mut().zip(saved).for_each(|(word, &bytes)| *word = u64::from_le_bytes(bytes));
    Ok(())
}
