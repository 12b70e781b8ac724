//! `chomp count`.

use chomp_batch::World;
use chomp_games::boxes::{BoxQuestion, Wanted};
use chomp_games::by_bites::ByBites;
use chomp_games::{Question, Refusal, checked_modulus, count};
use clap::Args;

use crate::answers::SequenceOptions;
use crate::error::Result;
use crate::input::{Board, Subject};
use crate::job::{JobOptions, Request, refuse};

/// Count the games on a position, exactly
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex; bfile for a table or --by-bites.

Examples:
  chomp count 7x7
  chomp count 5,2,2,1 --by-bites
  chomp count 12x12 --table --sequence diagonal --format bfile
  chomp count --from positions.csv --format csv
  chomp count 18x18 --checkpoint run --time-limit 11h30m --record 18x18.json")]
pub struct Count {
    #[command(flatten)]
    subject: Subject,

    /// Count every bar from 1x1 up to this one
    #[arg(long, conflicts_with_all = ["from", "divisors"])]
    table: bool,

    /// Count modulo M, from 2 to 2^62
    #[arg(long = "mod", value_name = "M", value_parser = parse_modulus)]
    modulus: Option<u64>,

    /// Count the games of each length
    #[arg(long, conflicts_with_all = ["table", "modulus", "sequence"])]
    by_bites: bool,

    /// Count the ways to have eaten just this staircase from a bar's far corner
    #[arg(long, conflicts_with_all = ["table", "modulus", "by_bites", "from", "sequence", "offset"])]
    pub eaten: bool,

    /// With --eaten: do so for every staircase inside it
    #[arg(long, requires = "eaten")]
    values: bool,

    #[command(flatten)]
    sequence: SequenceOptions,

    #[command(flatten)]
    pub options: JobOptions,
}

fn parse_modulus(text: &str) -> Result<u64, Refusal> {
    // What is no number gets the message of one out of range.
    checked_modulus(text.parse().unwrap_or(0))
}

impl Count {
    pub fn request(self, world: &World) -> Result<Request> {
        refuse(self.eaten.then_some("plan"), "count --eaten, which is no batch job")?;
        refuse(self.values.then_some("--values"), "count without --eaten")?;
        let (table, modulus) = (self.table || self.sequence.sequence.is_some(), self.modulus);
        let asked = self.subject.ask(world, |board| {
            Ok(match board {
                _ if table => {
                    Question::Count(count::Count { position: board.bar()?, table, modulus })
                }
                _ if self.by_bites => {
                    Question::ByBites(ByBites { position: board.diagram("--by-bites")? })
                }
                Board::Diagram(position) => {
                    Question::Count(count::Count { position, table, modulus })
                }
                Board::Box(board) => {
                    Question::Box(BoxQuestion { board, wanted: Wanted::Games { modulus } })
                }
            })
        })?;
        Ok(self.options.request(asked, self.sequence.into()))
    }

    pub fn run_eaten(self, world: &World) -> Result<()> {
        self.options.run.refuse_all("--eaten")?;
        self.options.refuse_record("--eaten")?;
        let staircase = self.subject.board()?.diagram("--eaten")?;
        if !world.is_first() {
            return Ok(());
        }
        super::eaten::run(&staircase, self.values, &self.options.presentation.answer)
    }
}
