//! `chomp man`.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_mangen::Man as Page;

use crate::error::Result;
use crate::output;

/// Print the man page
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  chomp man | man -l -
  chomp man > ~/.local/share/man/man1/chomp.1")]
pub struct Man {}

impl Man {
    pub fn run(self, program: Command) -> Result<()> {
        let mut program = program.disable_help_subcommand(true);
        program.build();
        let (mut roff, page) = (Vec::new(), Page::new(program.clone()));
        page.render_title(&mut roff)?;
        page.render_name_section(&mut roff)?;
        page.render_synopsis_section(&mut roff)?;
        writeln!(roff, ".SH DESCRIPTION")?;
        verbatim(&mut roff, &program.render_long_help().to_string())?;
        commands(&mut roff, &mut program)?;
        page.render_version_section(&mut roff)?;
        output::print(roff)
    }
}

/// One page holds every command, so that there is one file to install.
fn commands(roff: &mut Vec<u8>, parent: &mut Command) -> io::Result<()> {
    for command in parent.get_subcommands_mut() {
        writeln!(roff, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
        *command = command.clone().term_width(72);
        verbatim(roff, &command.render_help().to_string())?;
        // The commands under `plan` have had their sections.
        if command.get_name() != "plan" {
            commands(roff, command)?;
        }
    }
    Ok(())
}

fn verbatim(roff: &mut Vec<u8>, text: &str) -> io::Result<()> {
    writeln!(roff, ".nf")?;
    for line in text.lines() {
        let line = line.replace('\\', "\\e").replace('-', "\\-");
        writeln!(
            roff,
            "\\&{}",
            line.replace('^', "\\(ha").replace('~', "\\(ti").replace('\'', "\\(aq")
        )?;
    }
    writeln!(roff, ".fi")
}
