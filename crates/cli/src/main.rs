//! The `chomp` program: arguments, input, output and messages. It knows no mathematics.
//!
//! A command turns its arguments into a question, [`job`] runs it, and [`answers`] writes it out.

mod answers;
mod commands;
mod drawing;
mod error;
mod input;
mod job;
mod output;
mod progress;
mod record;
mod report;
mod version;

use std::process::ExitCode;

use chomp_batch::World;
use clap::Parser;
use clap::error::ErrorKind;

fn main() -> ExitCode {
    ExitCode::from(chomp_batch::launch(run))
}

/// Every worker runs this. They fail together, so the first alone says why.
fn run(world: &World) -> u8 {
    let outcome = match commands::Cli::try_parse() {
        Ok(cli) => cli.command.run(world),
        Err(usage) if !world.is_first() => return usage.exit_code() as u8,
        Err(usage) if usage.kind() == ErrorKind::DisplayVersion => output::print(version::text()),
        Err(usage) => {
            // Help that nobody reads to its end is no failure.
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let Err(error) = outcome else { return 0 };
    if world.is_first() {
        error.report();
    }
    error.status()
}
