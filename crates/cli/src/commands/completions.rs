//! `chomp completions`.

use clap::{Args, Command};
use clap_complete::Shell;

use crate::error::Result;
use crate::output;

/// Print a script that completes commands and options in your shell
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  chomp completions bash > ~/.local/share/bash-completion/completions/chomp
  chomp completions fish > ~/.config/fish/completions/chomp.fish")]
pub struct Completions {
    /// The shell that will read it
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: Command) -> Result<()> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "chomp", &mut script);
        output::print(script)
    }
}
