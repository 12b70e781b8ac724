//! Where and how a job's answer is written. A checkpoint keeps this for `resume`.

use std::io::Write;
use std::path::{Path, PathBuf};

use chomp_games::{Answer, Question};
use clap::Args;
use serde::{Deserialize, Serialize};

use crate::answers::{self, Selection};
use crate::error::{Error, Result, note};
use crate::output::{Format, Output, OutputOptions};
use crate::record::Record;

/// Its JSON names are part of the checkpoint format.
#[derive(Clone, Debug, Default, Args, Serialize, Deserialize)]
#[serde(default)]
pub struct Presentation {
    #[command(flatten)]
    pub answer: OutputOptions,

    /// Also write a result file, which `chomp verify` checks
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub record: Option<PathBuf>,

    #[arg(skip)]
    pub selection: Selection,

    /// The result file that this job recomputes. The answer is then compared, and not printed.
    #[arg(skip)]
    pub verifies: Option<PathBuf>,

    /// That file's fingerprint, so that a run is never taken as a check of its own result file.
    #[arg(skip)]
    pub verified_checksum: Option<String>,
}

impl Presentation {
    pub fn format(&self) -> Format {
        self.answer.format.unwrap_or(Format::Text)
    }

    /// Checks the paths before any work. No file may take the place of another, or of the `input`.
    pub fn check_paths(&self, input: Option<&Path>) -> Result<()> {
        let answer = Output::new(self.format(), self.answer.output.as_deref())?;
        let record = Output::new(Format::Json, self.record.as_deref())?;
        if self.record.as_deref() == Some(Path::new("-")) {
            return Err(Error::input(
                "--record needs a file, since the answer has standard output",
            ));
        }
        if answer.file().is_some() && answer.file() == record.file() {
            return Err(Error::input("--output and --record name the same file"));
        }
        match input.and_then(|path| path.canonicalize().ok()) {
            Some(input) if [answer.file(), record.file()].contains(&Some(&input)) => Err(
                Error::Input(format!("{} is the input, and would be overwritten", input.display())),
            ),
            _ => Ok(()),
        }
    }

    /// Refuses a file whose place the checkpoint directory would take.
    pub fn check_apart_from(&self, directory: &Path) -> Result<()> {
        let directory = std::path::absolute(directory).map_err(Error::input)?;
        let clashes =
            |path| std::path::absolute(path).is_ok_and(|path| directory.starts_with(path));
        for (option, path) in [("--output", &self.answer.output), ("--record", &self.record)] {
            if path.as_deref().is_some_and(clashes) {
                return Err(Error::Input(format!("{option} names the directory of --checkpoint")));
            }
        }
        Ok(())
    }

    /// The same, less the files in a directory that the run has yet to make.
    pub fn outside(&self, directory: Option<&Path>) -> Presentation {
        let absolute = |path: &Path| std::path::absolute(path).ok();
        let unmade = directory.filter(|directory| !directory.exists()).and_then(absolute);
        let mut rest = self.clone();
        if unmade.is_some() && self.answer.output != self.record {
            for path in [&mut rest.answer.output, &mut rest.record] {
                path.take_if(|path| path.parent().and_then(absolute) == unmade);
            }
        }
        rest
    }

    /// As a checkpoint stores it: with paths that hold in any working directory.
    pub fn to_json(&self) -> Result<String> {
        let mut stored = self.clone();
        let paths = [&mut stored.answer.output, &mut stored.record, &mut stored.verifies];
        for path in paths.into_iter().flatten().filter(|path| *path != Path::new("-")) {
            *path = std::path::absolute(&path).map_err(Error::input)?;
        }
        serde_json::to_string(&stored).map_err(Error::input)
    }

    /// Writes the result file, if one is wanted.
    pub fn write_record(&self, record: impl FnOnce() -> Record) -> Result<()> {
        let Some(path) = &self.record else { return Ok(()) };
        let write = || {
            let mut out = Output::new(Format::Json, Some(path))?;
            out.write_all(record().to_json().as_bytes())?;
            out.finish()
        };
        write().map_err(|error| Error::failed(error.at(path.display())))
    }

    pub fn write_answer(&self, question: &Question, answer: &Answer) -> Result<()> {
        self.deliver(|out| answers::write(out, question, answer, &self.selection))
    }

    /// Writes an answer. If its file fails after all that work, standard output gets it.
    pub fn deliver(&self, write: impl Fn(&mut Output) -> Result<()>) -> Result<()> {
        let write_to = |path| {
            let mut out = Output::new(self.format(), path)?;
            write(&mut out)?;
            out.finish()
        };
        let path = self.answer.output.as_deref().filter(|&path| path != Path::new("-"));
        match (write_to(path), path) {
            (Err(error @ (Error::Input(_) | Error::Failed(_))), Some(path)) => {
                note(format_args!("warning: the answer goes to standard output instead"));
                let _ = write_to(None);
                Err(Error::failed(error.at(path.display())))
            }
            (outcome, _) => outcome,
        }
    }
}
