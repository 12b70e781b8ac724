//! Text files, as editors and spreadsheets save them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;

use crate::error::{Error, Result};

/// The limit on a file of positions or of a poset.
pub const MOST_BYTES: u64 = 256 << 20;

/// A line, with its number from 1.
pub type Line<'a> = (usize, &'a str);

/// What messages call a file.
pub fn file_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`. It is UTF-8 unless a byte-order mark says otherwise,
/// and a byte that does not decode becomes U+FFFD.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        if open(path)?.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes)? as u64
            > most_bytes
        {
            return Err(io::Error::other(format!(
                "it is over the limit of {} MiB",
                most_bytes >> 20
            )));
        }
        match UTF_8.decode(&bytes).0 {
            // A large file is not copied.
            Cow::Borrowed(text) if text.len() == bytes.len() => {
                String::from_utf8(bytes).map_err(io::Error::other)
            }
            text => Ok(text.into_owned()),
        }
    };
    read().map_err(|why| unreadable(path, why))
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

pub fn unreadable(path: &Path, why: io::Error) -> Error {
    Error::Input(format!("cannot read {}: {why}", path.display()))
}

/// Reads a file, and has `parse` make sense of its text.
pub fn parse_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let text = read_text(path, MOST_BYTES)?;
    // Some exports pad their end.
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    parse(text).map_err(|error| match text.contains('\0') {
        true => Error::Input(format!(
            "{} is not text, or is UTF-16 with no byte-order mark; save it as CSV in UTF-8",
            file_name(path)
        )),
        false => error,
    })
}

/// The lines that have any content. They may end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let all = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(all).filter_map(|(number, line)| Some((number, content(line)?)))
}

/// A line without the byte-order mark that joining files leaves. An empty row of a spreadsheet has
/// no content, and neither has the fence of a Markdown block.
pub fn content(line: &str) -> Option<&str> {
    let line = line.trim_start_matches('\u{feff}');
    let is_empty = line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let fence = line.trim().strip_prefix("```");
    (!is_empty && !fence.is_some_and(|kind| kind.chars().all(char::is_alphabetic))).then_some(line)
}

/// Refuses a text in which some byte did not decode.
pub fn decoded(text: &str) -> Result<&str, String> {
    match text.contains(char::REPLACEMENT_CHARACTER) {
        true => Err(format!("`{text:.40}` is not in UTF-8; save the file in that encoding")),
        false => Ok(text),
    }
}
