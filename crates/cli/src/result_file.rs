//! Reads result files.

use std::path::Path;

use chomp::Record;
use chomp_batch::Resources;

use crate::error::{Error, Result};
use crate::input::read_text_within;

/// The text of a result file, which may be as large as `--record` made it. Only a stream, which
/// may never end, is cut off: at what the memory could not have held while it was written.
pub fn text(path: &Path) -> Result<String> {
    const COPIES: f64 = 4.0;
    let of_a_stream = || (Resources::imagine(1, 1, None, None).memory / COPIES) as u64;
    read_text_within(path, if path.is_file() { u64::MAX } else { of_a_stream() })
}

/// Checks that the text of the file at `path` agrees with itself.
pub fn parse(text: &str, path: &Path) -> Result<Record> {
    Record::parse(text).map_err(|error| Error::from(error).at(path.display()))
}
