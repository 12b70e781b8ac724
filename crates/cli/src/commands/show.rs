//! `chomp show`.

use std::path::PathBuf;

use chomp::Column;
use clap::Args;

use crate::choices::column;
use crate::delivery::OutputOptions;
use crate::error::Result;
use crate::job::{Presentation, SequenceOptions};
use crate::result_file;

/// Print the answer of a result file, in any format that its command has
#[derive(Debug, Args)]
#[command(after_help = "The file is first checked as by `chomp verify`.

Examples:
  chomp show 16x16.json --format csv
  chomp show 16x16.json --sequence diagonal --format bfile")]
pub struct Show {
    /// A file written by --record; - is standard input
    file: PathBuf,

    #[command(flatten)]
    answer: OutputOptions,

    #[command(flatten)]
    sequence: SequenceOptions,

    /// Only this column of a census
    #[arg(long, help_heading = "Output", value_parser = column())]
    column: Option<Column>,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let selection = self.sequence.selection().column(self.column);
        let presentation = Presentation { answer: self.answer, selection, ..Default::default() };
        presentation.check_paths(Some(&self.file))?;
        let record = result_file::parse(&result_file::text(&self.file)?, &self.file)?;
        presentation.check(record.answered().question())?;
        presentation.answer.write(record.answered().select(&presentation.selection)?)
    }
}
