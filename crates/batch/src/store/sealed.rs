//! Small files: a line with the format's version, a line of JSON, and a line with their checksum.

use std::io::ErrorKind;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{ReadError, VERSION, disk};
use crate::Error;

const MAGIC: &str = "chomp checkpoint ";

/// The first line of every file, shards included.
pub fn first_line() -> String {
    format!("{MAGIC}{VERSION}\n")
}

fn last_line(before: &[u8]) -> String {
    format!("crc32 {:08x}\n", crc32fast::hash(before))
}

/// The bytes of a file that holds `record`.
pub fn seal<T: Serialize>(record: &T) -> Vec<u8> {
    let mut bytes = first_line().into_bytes();
    serde_json::to_writer(&mut bytes, record).expect("a record is JSON");
    bytes.push(b'\n');
    bytes.extend(last_line(&bytes).bytes());
    bytes
}

/// The version that a file's first line names, if that is later than ours.
pub fn newer_version(bytes: &[u8]) -> Option<u32> {
    let line = bytes.strip_prefix(MAGIC.as_bytes())?.split(|&byte| byte == b'\n').next()?;
    str::from_utf8(line).ok()?.parse().ok().filter(|&version| version > VERSION)
}

pub fn refuse_version(path: &Path, version: u32) -> Error {
    Error::Refused(format!(
        "{} has checkpoint format version {version}, and this chomp reads up to version {VERSION}: \
         use a newer chomp",
        path.display()
    ))
}

/// Reads a record, or `None` if there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, ReadError> {
    let bytes = match disk::read(path) {
        Ok(bytes) => bytes,
        Err(error)
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::StaleNetworkFileHandle) =>
        {
            return Ok(None);
        }
        Err(error) => return Err(ReadError::Fatal(disk::failure("read", path)(error))),
    };
    if bytes.is_empty() {
        return Err(ReadError::damaged(path, "it is empty"));
    }
    let (covered, seal) = bytes.split_at(bytes.len().saturating_sub(last_line(&[]).len()));
    if seal != last_line(covered).as_bytes() {
        return Err(ReadError::damaged(path, "its checksum does not match"));
    }
    if let Some(version) = newer_version(covered) {
        return Err(ReadError::Fatal(refuse_version(path, version)));
    }
    let Some(json) = covered.strip_prefix(first_line().as_bytes()) else {
        return Err(ReadError::damaged(path, "its first line names no format"));
    };
    serde_json::from_slice(json).map_err(|error| ReadError::damaged(path, error))
}
