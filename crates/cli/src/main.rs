//! The `chomp` program: arguments, input, output and messages. It knows no mathematics.

mod commands;
mod drawing;
mod error;
mod output;
mod report;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    ExitCode::from(error::exit_status(commands::Cli::parse().command.run()))
}
