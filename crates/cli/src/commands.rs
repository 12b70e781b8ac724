//! The commands, one to a file.

// A command that is in no list would never run.
#![deny(dead_code)]

mod bar;
mod census;
mod completions;
mod count;
mod estimate;
mod games;
mod grundy;
mod jobs;
mod man;
mod merge;
mod periods;
mod plan;
mod play;
mod polynomial;
mod positions;
mod replay;
mod resume;
mod show;
mod solve;
mod status;
mod theorem;
mod verify;

use chomp::Workers;
use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Result;

/// Counts and solves the game of Chomp, on a laptop or a cluster
#[derive(Debug, Parser)]
#[command(
    name = "chomp",
    version,
    max_term_width = 100,
    after_help = "Positions:
  7x9 is a bar of 7 rows and 9 columns. 5,2,2,1 and 42^4,35^6 are row lengths, \"(7)\" is one
  row, and 3x3x3 is a box. 2xinf and inf,inf,5 have infinite rows. Squares are (row,column) from 1,
  with the poison at (1,1).

Exit status:
  0 answered, 1 failed, 2 bad input or too large a job, 75 saved and stopped: run it again.

Examples:
  chomp count 7x7
  chomp solve 4x7
  chomp plan count 20x20 --workers 4
  mpirun -np 4 --bind-to none chomp count 18x18 --table --checkpoint run --format csv"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(flatten)]
    Job(jobs::JobCommand),
    Games(games::Games),
    Replay(replay::Replay),
    Bar(bar::Bar),
    Play(play::Play),
    Plan(plan::Plan),
    Resume(resume::Resume),
    Status(status::Status),
    Merge(merge::Merge),
    Verify(verify::Verify),
    Show(show::Show),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub fn run(self, workers: Workers<'_>) -> Result<()> {
        match self {
            Command::Job(job) => job.request(workers)?.run(workers),
            Command::Plan(command) => command.run(workers),
            Command::Resume(command) => command.run(workers),
            Command::Verify(command) => command.run(workers),
            Command::Bar(command) => command.run(workers),
            // The rest are the first worker's alone.
            _ if !workers.is_first() => Ok(()),
            Command::Games(command) => command.run(),
            Command::Replay(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Status(command) => command.run(),
            Command::Merge(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Completions(command) => command.run(Cli::command()),
            Command::Man(command) => command.run(Cli::command()),
        }
    }
}
