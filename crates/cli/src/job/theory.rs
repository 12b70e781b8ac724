//! The options by which commands use theorems and periods, and the status of a
//! theorem that fails.

use chomp::{AnyAnswer, Checked};
use clap::Args;

use super::{JobOptions, Request};
use crate::error::{Error, Result, refuse};
use crate::input::ParsedQuestion;

#[derive(Clone, Copy, Debug, Args)]
pub struct TheoryOptions {
    /// Sweep, even where a theorem gives the answer at once
    #[arg(long, help_heading = "Tuning")]
    compute: bool,

    /// Search the infinite rows of a position no further than this length
    #[arg(long, value_name = "N")]
    pub up_to: Option<u32>,
}

impl JobOptions {
    /// Makes the job sweep where a theorem would answer: on request, and for a result file, which
    /// holds the readings of a sweep.
    pub fn compute(&mut self, is_asked: bool) {
        self.run.compute = is_asked || self.presentation.record.is_some();
    }
}

impl TheoryOptions {
    pub fn request(
        self,
        asked: ParsedQuestion,
        mut options: JobOptions,
        selection: chomp::Selection,
    ) -> Result<Request> {
        if chomp::choice::is_infinite(&asked.question) {
            refuse(self.compute.then_some("--compute"), "an infinite position")?;
        } else if asked.file().is_none() {
            refuse(self.up_to.map(|_| "--up-to"), "a finite position")?;
        }
        options.compute(self.compute);
        Ok(options.request(asked, selection))
    }
}

/// Fails if the answer is a counterexample.
pub fn holds(answer: &AnyAnswer) -> Result<()> {
    match answer.downcast::<Checked>().and_then(|checked| checked.counterexample.as_ref()) {
        Some(_) => Err(Error::failed("the theorem and the sweep disagree")),
        None => Ok(()),
    }
}
