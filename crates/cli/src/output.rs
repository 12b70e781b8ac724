//! Where an answer goes: standard output, or a file that appears whole or not at all.

mod draft;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use draft::Draft;
pub use draft::abandon_drafts;

/// A buffered writer for an answer. A file is untouched until [`Output::finish`].
pub struct Output {
    path: Option<PathBuf>,
    /// Opened by the first write, so that a long job that is killed leaves no empty file.
    writer: Option<BufWriter<Box<dyn Write + Send>>>,
    draft: Option<Draft>,
}

impl Output {
    /// Standard output if there is no path, or it is `-`.
    pub fn new(path: Option<&Path>) -> Result<Output> {
        let path = path.filter(|&path| path != Path::new("-"));
        let checked = |path: &Path| {
            writable(path).map_err(|error| {
                Error::Input(format!("cannot write to {}: {error}", path.display()))
            })
        };
        Ok(Output { path: path.map(checked).transpose()?, writer: None, draft: None })
    }

    /// The file that will be replaced, if there is one, with links resolved.
    pub fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| !is_stream(path))
    }

    /// Flushes the answer, and puts a file in its place.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        Ok(self.draft.map_or(Ok(()), Draft::publish)?)
    }

    fn writer(&mut self) -> io::Result<&mut impl Write> {
        if let Some(ref mut writer) = self.writer {
            return Ok(writer);
        }
        let sink: Box<dyn Write + Send> = match &self.path {
            None => Box::new(io::stdout()),
            Some(path) if is_stream(path) => Box::new(File::options().append(true).open(path)?),
            Some(path) => Box::new(self.draft.insert(Draft::new(path)?).writer()?),
        };
        Ok(self.writer.insert(BufWriter::with_capacity(1 << 16, sink)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer()?.flush()
    }
}

/// Writes a whole answer to standard output.
pub fn print(answer: impl AsRef<[u8]>) -> Result<()> {
    let mut out = Output::new(None)?;
    out.write_all(answer.as_ref())?;
    out.finish()
}

/// Devices, pipes and `/dev/stdout` are written in place: renaming would replace them.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|p| path.starts_with(p));
    is_descriptor || fs::metadata(path).is_ok_and(|found| !found.is_file())
}

fn writable(path: &Path) -> io::Result<PathBuf> {
    if path.is_dir() {
        return Err(io::Error::other("it names a directory"));
    }
    if is_stream(path) { Ok(path.to_owned()) } else { Draft::target(path) }
}
