//! Text files, as editors and spreadsheets save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;

use crate::error::{Error, Result};

/// The limit on a file that people write.
pub const MOST_BYTES: u64 = 256 << 20;

/// The padding of exports, and the marks that joining files leaves inside them.
pub const INVISIBLE: [char; 2] = ['\0', '\u{FEFF}'];

/// What messages call a file.
pub fn file_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`, with every line ending turned into `\n`.
///
/// It is UTF-8 unless a byte-order mark says otherwise. Any byte that is not becomes U+FFFD.
pub fn read_text(path: &Path) -> Result<String> {
    read_text_within(path, MOST_BYTES)
}

/// [`read_text`] with another limit on the size.
pub fn read_text_within(path: &Path, most_bytes: u64) -> Result<String> {
    let read = || {
        let source = open(path)?;
        let mut bytes = Vec::new();
        if source.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes)? as u64 > most_bytes {
            return Err(io::Error::other(format!(
                "it is over the limit of {} MiB",
                most_bytes >> 20
            )));
        }
        Ok(UTF_8.decode(&bytes).0.replace(INVISIBLE, ""))
    };
    let text = read().map_err(|why| unreadable(path, why))?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

pub fn unreadable(path: &Path, why: io::Error) -> Error {
    Error::Input(format!("cannot read {}: {why}", path.display()))
}
