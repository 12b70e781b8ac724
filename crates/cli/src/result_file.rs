//! Reads result files.

use std::path::Path;

use chomp::Record;
use chomp_batch::Resources;

use crate::error::{Error, Result};
use crate::input::read_text;

pub fn text(path: &Path) -> Result<String> {
    read_text(path, most_bytes(path))
}

/// A file may be as large as `--record` made it. A stream may never end, so it is cut off at the
/// largest size that this machine could have written.
fn most_bytes(path: &Path) -> u64 {
    const COPIES: f64 = 4.0;
    if path != Path::new("-") && path.is_file() {
        return u64::MAX;
    }
    (Resources::imagine(1, 1, None, None).memory / COPIES) as u64
}

/// Checks that the text of the file at `path` agrees with itself.
pub fn parse(text: &str, path: &Path) -> Result<Record> {
    Record::parse(text).map_err(|error| Error::from(error).at(path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_stream_has_a_limit() {
        assert_eq!(most_bytes(tempfile::NamedTempFile::new().unwrap().path()), u64::MAX);
        assert!(["-", "/dev/zero"].iter().all(|stream| most_bytes(Path::new(stream)) < 1 << 50));
    }
}
