//! `chomp positions`.

use chomp_batch::World;
use chomp_games::Question;
use chomp_games::positions::CountPositions;
use clap::Args;

use super::plan::Planner;
use crate::answers::SequenceOptions;
use crate::error::{Error, Result};
use crate::input::Subject;
use crate::job::{JobOptions, Request};
use crate::report::Fact;

/// List or count the positions of one Grundy value inside a position
#[derive(Debug, Args)]
#[command(mut_arg("divisors", |divisors| divisors.hide(true)))]
#[command(mut_arg("words", |words| words.help("A bar (4x9) or row lengths (40^3,1^60)")))]
#[command(
    after_help = "Formats: text, csv, json, latex; bfile for a table. --table, --from, --record and the
options of checkpoints need --count.

Examples:
  chomp positions 4x9
  chomp positions 40^3,1^60 --grundy 2
  chomp positions 3x100 --count --table --sequence row:3 --format bfile
  chomp positions 2x250 --values --format csv"
)]
pub struct Positions {
    #[command(flatten)]
    subject: Subject,

    /// The Grundy value; 0 gives the P-positions
    #[arg(long, value_name = "G", default_value_t = 0)]
    grundy: u32,

    /// Only say how many there are
    #[arg(long)]
    count: bool,

    /// With --count: do so in every bar from 1x1 up to this one
    #[arg(long, conflicts_with = "from")]
    table: bool,

    /// List every position, with its Grundy value
    #[arg(long, conflicts_with_all = ["grundy", "count"])]
    values: bool,

    #[command(flatten)]
    sequence: SequenceOptions,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Positions {
    /// A list is streamed by the first worker, and is no batch job.
    pub fn is_list(&self) -> bool {
        !self.count
    }

    pub fn request(self, world: &World) -> Result<Request> {
        let (grundy, table) = (self.grundy, self.table || self.sequence.sequence.is_some());
        let asked = self.subject.ask(world, |board| {
            let position = if table { board.bar()? } else { board.diagram("positions")? };
            Ok(Question::CountPositions(CountPositions { position, grundy, table }))
        })?;
        Ok(self.options.request(asked, self.sequence.into()))
    }

    pub fn run_list(self, _: &World) -> Result<()> {
        Err(Error::input("lists of positions are not built yet"))
    }

    pub fn plan_list(self, _: &Planner) -> Result<Vec<Fact>> {
        Err(Error::input("lists of positions are not built yet"))
    }
}
