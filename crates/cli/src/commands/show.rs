//! `chomp show`.

use std::path::PathBuf;

use clap::Args;

use crate::answers::{self, Column, Selection, SequenceOptions};
use crate::error::Result;
use crate::input::read_text;
use crate::job::Presentation;
use crate::output::OutputOptions;
use crate::record::Record;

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
    #[arg(long, help_heading = "Output")]
    column: Option<Column>,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let selection = Selection { column: self.column, ..self.sequence.into() };
        let presentation = Presentation { answer: self.answer, selection, ..Default::default() };
        presentation.check_paths(Some(&self.file))?;
        let (record, answer) = Record::open(&read_text(&self.file)?, &self.file)?;
        answers::check(&record.question, presentation.format(), &presentation.selection)?;
        presentation.write_answer(&record.question, &answer)
    }
}
