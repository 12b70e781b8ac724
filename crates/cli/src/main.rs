//! The `chomp` program: arguments, input, output and messages. It knows no mathematics.
//!
//! A command turns its arguments into a question of the library, [`job`] has that run it, and
//! [`delivery`] writes the answer.

mod allocator;
mod choices;
mod commands;
mod delivery;
mod error;
mod facts;
mod input;
mod job;
mod output;
mod progress;
mod result_file;
mod version;

use std::process::ExitCode;

use chomp::{Cancel, Workers};
use clap::Parser;
use clap::error::ErrorKind;

fn main() -> ExitCode {
    chomp_batch::survive_file_limit();
    // A scheduler's warning may come while MPI starts, which is before the arguments are read.
    if will_save() {
        Cancel::on_signals();
    }
    ExitCode::from(Workers::launch(run))
}

/// Whether the command line looks like that of a run with a checkpoint.
fn will_save() -> bool {
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    match words.next().as_deref() {
        Some("resume") => true,
        Some("plan") => false,
        _ => words.any(|word| word.split('=').next() == Some("--checkpoint")),
    }
}

/// Every worker runs this. They fail together, so the first alone says why.
fn run(workers: Workers<'_>) -> u8 {
    let outcome = match commands::Cli::try_parse() {
        Ok(cli) => cli.command.run(workers),
        Err(usage) if !workers.is_first() => return usage.exit_code() as u8,
        Err(usage) if usage.kind() == ErrorKind::DisplayVersion => output::print(version::text()),
        Err(usage) => {
            // A closed pipe while printing help is not a failure.
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let Err(error) = outcome else { return 0 };
    if workers.is_first() {
        error.report();
    }
    error.status()
}
