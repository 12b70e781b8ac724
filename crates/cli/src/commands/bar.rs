//! `chomp bar`: chocolate-bar games.

mod check;
mod draw;
mod grundy;
mod play;
mod solve;

use chomp::chocolate::{self, Height};
use chomp::{Selection, Workers};
use clap::{Args, Subcommand};

use crate::error::{Error, Result};
use crate::job::{JobOptions, Request};

/// Chocolate-bar games, in which a move cuts along one whole groove
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  chomp bar grundy --height z/4 3 13
  chomp bar solve --height z/2 4 9
  chomp bar check --height '(x+z)/3' --up-to 255
  chomp bar draw --heights 0,0,1,1,2,2 2 5")]
pub struct Bar {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, Subcommand)]
enum Action {
    #[command(flatten)]
    Job(BarJob),
    Draw(draw::Draw),
    Play(play::Play),
}

/// The questions about chocolate bars, which can be planned.
#[derive(Debug, Subcommand)]
pub enum BarJob {
    Grundy(grundy::Grundy),
    Solve(solve::Solve),
    Check(check::Check),
}

impl Bar {
    pub fn run(self, workers: Workers<'_>) -> Result<()> {
        match self.action {
            Action::Job(job) => job.request()?.run(workers),
            _ if !workers.is_first() => Ok(()),
            Action::Draw(command) => command.run(),
            Action::Play(command) => command.run(),
        }
    }
}

impl BarJob {
    pub fn request(self) -> Result<Request> {
        let question = match &self {
            BarJob::Grundy(command) => command.question()?,
            BarJob::Solve(command) => command.question()?,
            BarJob::Check(command) => command.question()?,
        };
        Ok(self.options().request(question, Selection::new()))
    }

    pub fn options(&self) -> JobOptions {
        let (BarJob::Grundy(grundy::Grundy { options, .. })
        | BarJob::Solve(solve::Solve { options, .. })
        | BarJob::Check(check::Check { options, .. })) = self;
        options.clone().into()
    }
}

#[derive(Debug, Args)]
#[group(required = true, multiple = false)]
struct HeightOptions {
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, help = height_help())]
    height: Option<String>,

    /// The height as a list: f(0),f(1),f(2),…
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    heights: Option<String>,
}

fn height_help() -> String {
    format!(
        "The height, as an integer expression in z, or in x and z: + - * / %, parentheses, \
         < <= > >= == !=, if(c,a,b), min, max, pow(a,b) and log2. / and log2 round down. At most \
         {} characters, nested {} deep",
        Height::MOST_CHARACTERS,
        Height::MOST_NESTING
    )
}

impl HeightOptions {
    fn read(&self) -> Result<Height> {
        let (option, height) = match (&self.height, &self.heights) {
            (Some(text), _) => ("--height", Height::expression(text)),
            (_, list) => ("--heights", Height::list(list.as_deref().unwrap_or_default())),
        };
        height.map_err(|error| Error::Input(format!("{option}, {error}")))
    }
}

/// One bar, as it is typed.
#[derive(Debug, Args)]
struct BarOptions {
    #[command(flatten)]
    height: HeightOptions,

    /// Y Z, or X Y Z: the grooves across each direction, from 0
    #[arg(required = true, value_name = "COORDINATE", allow_negative_numbers = true)]
    coordinates: Vec<u32>,
}

impl BarOptions {
    fn read(&self) -> Result<chocolate::Bar> {
        Ok(chocolate::Bar::new(&self.height.read()?, &self.coordinates)?)
    }
}
