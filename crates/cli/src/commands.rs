//! The commands, one to a file.

mod completions;

use clap::{Parser, Subcommand};

use crate::error::Result;

/// Counts and solves the game of Chomp, on a laptop or a cluster
#[derive(Debug, Parser)]
#[command(name = "chomp", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Command::Completions(command) => command.run(),
        }
    }
}
