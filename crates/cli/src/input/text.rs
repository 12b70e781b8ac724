//! Text files, in the encodings that editors and spreadsheets save.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};

const MOST_BYTES: u64 = 256 << 20;

/// Reads a file, or standard input for `-`, with every line ending turned into `\n`.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        if source.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(io::Error::other("it is over the limit of 256 MiB"));
        }
        decode(bytes).ok_or(io::Error::other("it is not text; from a spreadsheet, save it as CSV"))
    };
    read().map_err(|error| Error::Input(format!("cannot read {}: {error}", path.display())))
}

fn decode(bytes: Vec<u8>) -> Option<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty())
    };
    let text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes)?,
        // Windows code pages agree with Latin-1 on all that a position holds, × included.
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| error.into_bytes().into_iter().map(char::from).collect()),
    };
    let is_text = !text.contains('\0');
    is_text.then(|| text.replace('\u{FEFF}', "").replace("\r\n", "\n").replace('\r', "\n"))
}
