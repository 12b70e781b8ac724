//! `chomp solve`.

use chomp_batch::World;
use chomp_games::boxes::{BoxQuestion, Wanted};
use chomp_games::{Question, solve};
use clap::Args;

use crate::answers::Selection;
use crate::error::Result;
use crate::input::{Board, Subject};
use crate::job::{JobOptions, Request};

/// Say who wins a position, and find every winning bite
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex; svg for a diagram or a table.
In the drawing, P is the poison and W a winning bite.

Examples:
  chomp solve 8x10
  chomp solve 12x12 --table --format svg --output bites.svg
  chomp solve 3x3x3
  chomp solve --divisors 720")]
pub struct Solve {
    #[command(flatten)]
    subject: Subject,

    /// Find the winning opening bites of every bar from 1x1 up to this one
    #[arg(long, conflicts_with_all = ["from", "divisors"])]
    table: bool,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Solve {
    pub fn request(self, world: &World) -> Result<Request> {
        let table = self.table;
        let asked = self.subject.ask(world, |board| {
            Ok(match board.playable()? {
                board if table => Question::Solve(solve::Solve { position: board.bar()?, table }),
                Board::Diagram(position) => Question::Solve(solve::Solve { position, table }),
                Board::Box(board) => {
                    Question::Box(BoxQuestion { board, wanted: Wanted::WinningBites })
                }
            })
        })?;
        Ok(self.options.request(asked, Selection::default()))
    }
}
