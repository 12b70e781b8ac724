//! Where and how a job's answer is written.

use std::io::Write;
use std::path::{Path, PathBuf};

use chomp::{Answered, AnyQuestion, Question, Selection};
use clap::Args;

use crate::delivery::{OutputOptions, write_to};
use crate::error::{Error, Result};
use crate::output::Output;

#[derive(Clone, Debug, Default, Args)]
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
}

impl Presentation {
    /// Refuses a question that makes no sense, or lacks the format or the selection.
    pub fn check(&self, question: &AnyQuestion) -> Result<()> {
        Ok(question.check(self.answer.format(), &self.selection)?)
    }

    /// Checks the paths before any work. No file may take the place of another, or of the `input`.
    pub fn check_paths(&self, input: Option<&Path>) -> Result<()> {
        let answer = self.answer.open()?;
        let record = Output::new(self.record.as_deref())?;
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

    /// Refuses an output path that is the checkpoint directory, or one of its parents.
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

    /// A copy without the paths that lie in a checkpoint directory which does not exist yet. Those
    /// cannot be checked now.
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

    /// Writes the result file, if one is wanted.
    pub fn write_record(&self, answered: &Answered<AnyQuestion>) -> Result<()> {
        let Some(path) = &self.record else { return Ok(()) };
        let text = answered.record().map_err(|error| Error::failed(error).at(path.display()))?;
        write_to(Some(path), &|out| Ok(out.write_all(text.as_bytes())?))
    }
}
