//! The commands, one to a file.

mod bar;
mod census;
mod completions;
mod count;
mod eaten;
mod games;
mod grundy;
mod man;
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
mod verify;

use chomp_batch::World;
use clap::{Parser, Subcommand};

use crate::error::Result;
use crate::job::Request;

/// Counts and solves the game of Chomp, on a laptop or a cluster
#[derive(Debug, Parser)]
#[command(
    name = "chomp",
    version,
    max_term_width = 100,
    after_help = "Positions:
  7x9 is a bar of 7 rows and 9 columns. 5,2,2,1 and 42^4,35^6 are row lengths, \"(7)\" is one
  row, and 3x3x3 is a box. Squares are (row,column) from 1, with the poison at (1,1).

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
    Job(Job),
    Games(games::Games),
    Replay(replay::Replay),
    Bar(bar::Bar),
    Play(play::Play),
    Plan(plan::Plan),
    Resume(resume::Resume),
    Status(status::Status),
    Verify(verify::Verify),
    Show(show::Show),
    Completions(completions::Completions),
    Man(man::Man),
}

/// The commands that run on all the workers, and so can be planned.
#[derive(Debug, Subcommand)]
pub enum Job {
    Count(count::Count),
    Solve(solve::Solve),
    Grundy(grundy::Grundy),
    Positions(positions::Positions),
    Census(census::Census),
    Periods(periods::Periods),
    GrundyPeriods(periods::GrundyPeriods),
    Polynomial(polynomial::Polynomial),
}

impl Command {
    pub fn run(self, world: &World) -> Result<()> {
        match self {
            Command::Job(Job::Count(command)) if command.eaten => command.run_eaten(world),
            Command::Job(Job::Positions(command)) if command.is_list() => command.run_list(world),
            Command::Job(job) => job.request(world)?.run(world),
            Command::Plan(command) => command.run(world),
            Command::Resume(command) => command.run(world),
            Command::Verify(command) => command.run(world),
            // The rest are the first worker's alone.
            _ if !world.is_first() => Ok(()),
            Command::Games(command) => command.run(),
            Command::Replay(command) => command.run(),
            Command::Bar(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Status(command) => command.run(),
            Command::Show(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}

impl Job {
    fn request(self, world: &World) -> Result<Request> {
        match self {
            Job::Count(command) => command.request(world),
            Job::Solve(command) => command.request(world),
            Job::Grundy(command) => command.request(world),
            Job::Positions(command) => command.request(world),
            Job::Census(command) => Ok(command.request()),
            Job::Periods(command) => command.request(),
            Job::GrundyPeriods(command) => command.request(),
            Job::Polynomial(command) => Ok(command.request()),
        }
    }
}
