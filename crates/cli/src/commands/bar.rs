//! `chomp bar`: chocolate-bar games.

mod check;
mod grundy;
mod picture;

use chomp_games::chocolate::{self, BarError, Dimensions, Height, Point, SyntaxError};
use clap::{Args, Subcommand};
use serde_json::Value;

use crate::error::{Error, Result};

/// Chocolate-bar games, in which a move cuts along one whole groove
#[derive(Debug, Args)]
#[command(after_help = "Examples:
  chomp bar grundy --height z/4 3 13
  chomp bar check --height '(x+z)/3' --up-to 255
  chomp bar draw --heights 0,0,1,1,2,2 2 5")]
pub struct Bar {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, Subcommand)]
enum Action {
    Grundy(grundy::Grundy),
    Check(check::Check),
    Draw(picture::Draw),
}

impl Bar {
    pub fn run(self) -> Result<()> {
        match self.action {
            Action::Grundy(command) => command.run(),
            Action::Check(command) => command.run(),
            Action::Draw(command) => command.run(),
        }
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
        chocolate::MAX_LENGTH,
        chocolate::MAX_NESTING
    )
}

impl HeightOptions {
    /// The height as it was typed.
    fn text(&self) -> &str {
        self.height.as_deref().or(self.heights.as_deref()).unwrap_or_default()
    }

    fn read(&self) -> Result<Height> {
        let (option, height) = match self.height {
            Some(_) => ("--height", Height::expression(self.text())),
            None => ("--heights", Height::list(self.text())),
        };
        height.map_err(|error| {
            Error::Input(format!("{option}, {error}\n{}", pointer(self.text(), &error)))
        })
    }
}

/// The text around a mistake, with a caret under it.
fn pointer(text: &str, error: &SyntaxError) -> String {
    const CONTEXT: usize = 36;
    let skipped = (error.place - 1).saturating_sub(CONTEXT);
    let shown: String = text.chars().skip(skipped).take(2 * CONTEXT).collect();
    let lead = if skipped > 0 { '…' } else { ' ' };
    let caret = error.place - skipped;
    format!("  {lead}{}\n   {:>caret$}", shown.replace(char::is_control, " "), '^')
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
        let height = self.height.read()?;
        Ok(match self.coordinates[..] {
            [y, z] => height.bar(Dimensions::Two, Point { x: 0, y, z })?,
            [x, y, z] => height.bar(Dimensions::Three, Point { x, y, z })?,
            _ => return Err(Error::input("a bar has two coordinates, Y Z, or three, X Y Z")),
        })
    }
}

impl From<BarError> for Error {
    fn from(error: BarError) -> Error {
        Error::input(error)
    }
}

/// The coordinates of a position that its game has, each with its name.
fn named(dimensions: Dimensions, at: Point) -> impl Iterator<Item = (&'static str, Value)> {
    dimensions.of([("x", at.x), ("y", at.y), ("z", at.z)]).map(|(name, value)| (name, value.into()))
}

/// The coordinates of a position that its game has, with `separator` between them.
fn joined(dimensions: Dimensions, at: Point, separator: &str) -> String {
    named(dimensions, at).map(|(_, value)| value.to_string()).collect::<Vec<_>>().join(separator)
}
