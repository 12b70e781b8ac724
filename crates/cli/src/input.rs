//! What a question is about: a typed position, a number's divisors, or a file of positions.

pub mod cells;
mod header;
mod list;
mod preamble;
mod reader;
mod spelling;
mod text;

use std::path::PathBuf;
use std::str::FromStr;

use chomp_batch::World;
use chomp_games::{Question, boxes};
use chomp_lattice::{Position, Shape};
use clap::Args;

use crate::error::{Error, Result};
pub use text::read_text;

/// Anything that can be played on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Board {
    Diagram(Shape),
    Box(boxes::Board),
}

impl Board {
    /// The diagram, which `what` needs.
    pub fn diagram(self, what: &str) -> Result<Shape> {
        match self {
            Board::Diagram(shape) => Ok(shape),
            Board::Box(_) => Err(Error::Input(format!(
                "{what} needs a bar or row lengths, and does not apply to a box or to divisors"
            ))),
        }
    }

    /// The largest bar of a table.
    pub fn bar(self) -> Result<Shape> {
        let shape = self.diagram("--table")?;
        if shape.is_empty() || !shape.is_bar() {
            let position = shape.compact();
            return Err(Error::Input(format!("--table needs a bar such as 7x9, not {position}")));
        }
        Ok(shape)
    }

    /// Refuses the empty bar, on which nobody has a move.
    pub fn playable(self) -> Result<Board> {
        if self == Board::Diagram(Shape::default()) {
            return Err(Error::input("the bar is empty: the game is over, and nobody has a move"));
        }
        Ok(self)
    }
}

/// Any spelling of a position, or `divisors 720` as answers name that game.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board> {
        if let Some(number) = text.strip_prefix("divisors ") {
            let number = parse_divisors(number.trim()).map_err(Error::input)?;
            return Ok(Board::Box(boxes::Board::Divisors(number)));
        }
        Ok(match text.parse()? {
            Position::Diagram(shape) => Board::Diagram(shape),
            Position::Box(sides) => Board::Box(boxes::Board::Sides(sides)),
        })
    }
}

fn parse_divisors(text: &str) -> Result<u64, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or("the divisor game needs a whole number from 1 to 2^64 - 1")
}

/// Reads the rows under `--below`, where a lone number is one row.
pub fn parse_rows(text: &str) -> Result<Shape> {
    Ok(bracket_lone_number(text.trim()).parse()?)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn bracket_lone_number(text: &str) -> String {
    if is_number(text) { format!("({text})") } else { text.to_owned() }
}

#[derive(Debug, Args)]
#[group(multiple = false)]
pub struct Subject {
    /// A bar (7x9), row lengths (5,2,2,1 or 42^4,35^6) or a box (3x3x3)
    // Words are joined, so that `7 x 9` reads and `7 9` gets its own message.
    #[arg(value_name = "POSITION")]
    words: Vec<String>,

    /// Play on the divisors of N, in place of a position
    #[arg(long, value_name = "N", value_parser = parse_divisors)]
    divisors: Option<u64>,

    /// Answer for each position in this file, one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
}

/// What a command line asks.
pub enum Asked {
    One(Question),
    /// The questions of a file, with their line numbers.
    List(PathBuf, Vec<(usize, Question)>),
}

impl Subject {
    /// The board of the command line, for a command that takes no file.
    pub fn board(&self) -> Result<Board> {
        match self.divisors {
            Some(number) => Ok(Board::Box(boxes::Board::Divisors(number))),
            None if self.words.is_empty() => {
                Err(Error::input("give a position, such as 7x9 or 5,2,2,1"))
            }
            None => self.words.join(" ").parse(),
        }
    }

    /// Asks about each board. The first worker alone has standard input, so it reads for all.
    pub fn ask(&self, world: &World, ask: impl Fn(Board) -> Result<Question>) -> Result<Asked> {
        let Some(path) = &self.from else { return Ok(Asked::One(ask(self.board()?)?)) };
        Ok(Asked::List(path.clone(), world.broadcast(|| list::read(path, ask))?))
    }
}
