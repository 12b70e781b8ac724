//! A [`Presentation`] as a checkpoint keeps it for `resume`. The JSON names here are part of the
//! checkpoint format.

use std::path::{Path, PathBuf};

use chomp::{Format, Selection, Style};
use serde::{Deserialize, Serialize};

use super::presentation::Presentation;
use super::stored_path::{CheckpointDirectory, NewDirectories, StoredPath, is_stream};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    style: Option<Style>,
    output: Option<StoredPath>,
}

impl Notes {
    /// The notes for a checkpoint. If they have paths, its directory is made at once.
    pub fn of(
        presentation: &Presentation,
        directory: &Path,
    ) -> Result<(Notes, Option<NewDirectories>)> {
        let Presentation { answer, record, selection, verifies } = presentation;
        let paths = [&answer.output, record, verifies];
        let unusable = |why| {
            Error::failed(format!(
                "cannot make the checkpoint directory {}: {why}",
                directory.display()
            ))
        };
        let has_files = paths.into_iter().flatten().any(|path| !is_stream(path));
        let made =
            has_files.then(|| NewDirectories::make(directory)).transpose().map_err(unusable)?;
        let store = |path: &PathBuf| {
            StoredPath::of(path, directory).map_err(|why| Error::input(why).at(path.display()))
        };
        let [output, record, verifies] = paths.map(|path| path.as_ref().map(store).transpose());
        let answer = Answer { format: answer.format, style: answer.style, output: output? };
        Ok((
            Notes { answer, record: record?, selection: selection.clone(), verifies: verifies? },
            made,
        ))
    }

    /// Adds the stored format and selection to what is given now.
    pub fn add_format(&self, given: &mut Presentation) {
        // What was selected for one format may not apply to another.
        if given.answer.format.is_none() {
            let (selection, stored) = (&mut given.selection, &self.selection);
            given.answer.format = self.answer.format;
            given.answer.style = given.answer.style.or(self.answer.style);
            selection.sequence = selection.sequence.or(stored.sequence);
            selection.offset = selection.offset.or(stored.offset);
            selection.column = selection.column.or(stored.column);
        }
    }

    /// Adds the paths that the checkpoint in `directory` has stored to those that are given now.
    pub fn add_paths(&self, given: &mut Presentation, directory: &Path) -> Result<()> {
        let home = CheckpointDirectory::of(directory)
            .map_err(|why| Error::input(why).at(directory.display()))?;
        for (flag, path, stored) in [
            ("--output", &mut given.answer.output, &self.answer.output),
            ("--record", &mut given.record, &self.record),
        ] {
            if let (None, Some(stored)) = (&path, stored) {
                let refusal =
                    |why| Error::Input(format!("{why}; say where to write with {flag} FILE"));
                *path = Some(home.to_write(stored).map_err(refusal)?);
            }
        }
        given.verifies = self.verifies.as_ref().and_then(|stored| home.to_read(stored));
        Ok(())
    }
}
