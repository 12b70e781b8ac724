//! A [`Presentation`] as a checkpoint keeps it for `resume`. The JSON names here are part of the
//! checkpoint format.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use chomp::{Format, Selection};
use serde::{Deserialize, Serialize};

use super::presentation::Presentation;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    answer: Answer,
    record: Option<StoredPath>,
    selection: Selection,
    verifies: Option<StoredPath>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Answer {
    format: Option<Format>,
    output: Option<StoredPath>,
}

/// A path that holds in any working directory: its text, or its bytes if it is not UTF-8.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(String),
    Bytes(Vec<u8>),
}

impl Notes {
    pub fn of(presentation: &Presentation) -> Result<Notes> {
        let Presentation { answer, record, selection, verifies } = presentation;
        let stored = |path: &Option<PathBuf>| path.as_deref().map(StoredPath::of).transpose();
        Ok(Notes {
            answer: Answer { format: answer.format, output: stored(&answer.output)? },
            record: stored(record)?,
            selection: selection.clone(),
            verifies: stored(verifies)?,
        })
    }

    pub fn presentation(self) -> Presentation {
        let Notes { answer, record, selection, verifies } = self;
        let [output, record, verifies] =
            [answer.output, record, verifies].map(|path| path.map(StoredPath::path));
        let answer = OutputOptions { format: answer.format, output };
        Presentation { answer, record, selection, verifies }
    }
}

impl StoredPath {
    fn of(path: &Path) -> Result<StoredPath> {
        let absolute =
            if path == Path::new("-") { Ok(path.into()) } else { std::path::absolute(path) };
        let absolute = absolute.map_err(|error| Error::input(error).at(path.display()))?;
        Ok(match absolute.into_os_string().into_string() {
            Ok(text) => StoredPath::Text(text),
            Err(bytes) => StoredPath::Bytes(bytes.into_vec()),
        })
    }

    fn path(self) -> PathBuf {
        match self {
            StoredPath::Text(text) => text.into(),
            StoredPath::Bytes(bytes) => OsString::from_vec(bytes).into(),
        }
    }
}
