//! `chomp grundy`.

use chomp_batch::World;
use chomp_games::boxes::{BoxQuestion, Wanted};
use chomp_games::{Question, grundy};
use clap::Args;

use crate::answers::SequenceOptions;
use crate::error::Result;
use crate::input::{Board, Subject};
use crate::job::{JobOptions, Request};

/// Find the Grundy value of a position; the poison alone has 0
#[derive(Debug, Args)]
#[command(
    after_help = "Formats: text, csv, json, latex; svg for a diagram or a table; bfile for a table.

Examples:
  chomp grundy 10x11
  chomp grundy 8x8 --table
  chomp grundy 3x100 --table --sequence row:3 --format bfile"
)]
pub struct Grundy {
    #[command(flatten)]
    subject: Subject,

    /// Find the value of every bar from 1x1 up to this one
    #[arg(long, conflicts_with_all = ["from", "divisors"])]
    table: bool,

    #[command(flatten)]
    sequence: SequenceOptions,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Grundy {
    pub fn request(self, world: &World) -> Result<Request> {
        let table = self.table || self.sequence.sequence.is_some();
        let asked = self.subject.ask(world, |board| {
            Ok(match board.playable()? {
                board if table => {
                    Question::Grundy(grundy::Grundy { position: board.bar()?, table })
                }
                Board::Diagram(position) => Question::Grundy(grundy::Grundy { position, table }),
                Board::Box(board) => Question::Box(BoxQuestion { board, wanted: Wanted::Grundy }),
            })
        })?;
        Ok(self.options.request(asked, self.sequence.into()))
    }
}
