//! What a question is about: a typed position, a number's divisors, or a file of positions.

mod lines;
mod list;
mod poset;
mod row;
mod table;
mod text;

use std::cell::Cell;
use std::path::{Path, PathBuf};

use chomp::{AnyQuestion, Board, Format, List, Question, Selection, Shape, Workers};
use clap::{ArgGroup, Args};

use crate::error::{Error, Result};
pub use lines::Lines;
use poset::PosetFormat;
pub use text::read_text;

/// The diagram, which `what` needs.
pub fn diagram(board: Board, what: &str) -> Result<Shape> {
    match board {
        Board::Diagram(shape) => Ok(shape),
        Board::Infinite(_) => Err(Error::Input(format!("{what} needs a finite position"))),
        _ => Err(Error::Input(format!(
            "{what} needs a bar or row lengths, and does not apply to a box or any other poset"
        ))),
    }
}

fn parse_divisors(text: &str) -> chomp::Result<Board> {
    format!("divisors {text}").parse()
}

fn parse_heights(text: &str) -> chomp::Result<Board> {
    Ok(Board::Heights(text.parse()?))
}

/// Reads the rows under `--below`, where a lone number is one row.
pub fn parse_rows(text: &str) -> Result<Shape> {
    Ok(row::bracket_lone_number(text.trim()).parse()?)
}

#[derive(Debug, Args)]
#[command(mut_group("BoardOptions", one_board))]
pub struct BoardOptions {
    /// A bar (7x9), row lengths (5,2,2,1 or 42^4,35^6), a box (3x3x3) or a skew shape (5,4,3/2,1)
    // Words are joined, so that `7 x 9` reads and `7 9` gets its own message.
    #[arg(value_name = "POSITION")]
    words: Vec<String>,

    /// Play on the divisors of N, in place of a position
    #[arg(long, value_name = "N", value_parser = parse_divisors)]
    divisors: Option<Board>,

    /// Play on a partly eaten box: the heights of its stacks, row by row, as in "3,2;2,1"
    #[arg(long, value_name = "ROWS", value_parser = parse_heights)]
    heights: Option<Board>,

    /// Play on the poset in this file: lines such as `a < b`, rows under the header lower,upper, or
    /// a list of pairs; - is standard input
    #[arg(long, value_name = "FILE")]
    pub poset: Option<PathBuf>,

    /// With --poset: the file is a list of edges or a matrix
    #[arg(long, value_name = "FORM", requires = "poset", ignore_case = true)]
    poset_format: Option<PosetFormat>,

    /// Answer for each position in this file, one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,

    /// With --from: answer each line as soon as it is read, a bad one with its error
    #[arg(long, requires = "from")]
    pub line_by_line: bool,
}

/// The ways to give a board exclude each other.
fn one_board(all: ArgGroup) -> ArgGroup {
    ArgGroup::new(all.get_id())
        .args(all.get_args().filter(|&id| id != "line_by_line" && id != "poset_format"))
}

/// Makes the question about a board.
pub type MakeQuestion = Box<dyn Fn(Board) -> AnyQuestion>;

/// What a command line asks.
pub struct ParsedQuestion {
    pub question: AnyQuestion,
    /// The file of a list, and the line of each of its questions.
    list: Option<(PathBuf, Vec<usize>)>,
    /// The file of a poset.
    pub poset: Option<PathBuf>,
    /// Whether a board has no least element. Of a list, only the first worker knows.
    pub adds_poison: bool,
    /// For a file that is still to be read. The question is then only a sample of its kind.
    pub line_by_line: Option<MakeQuestion>,
}

impl<Q: Question> From<Q> for ParsedQuestion {
    fn from(question: Q) -> ParsedQuestion {
        let question = AnyQuestion::new(question);
        ParsedQuestion { question, list: None, poset: None, adds_poison: false, line_by_line: None }
    }
}

impl ParsedQuestion {
    /// The file that it was read from.
    pub fn file(&self) -> Option<&Path> {
        self.list.as_ref().map(|(path, _)| path.as_path())
    }

    /// The line of the file that an error concerns.
    pub fn place_of(&self, error: &chomp::Error) -> Option<String> {
        let ((path, lines), item) = self.list.as_ref().zip(error.item())?;
        Some(format!("{}, line {}", text::file_name(path), lines[item]))
    }

    /// An error of the question, saying where it arose.
    pub fn blame(&self, error: chomp::Error) -> Error {
        let place = self.place_of(&error).unwrap_or_else(|| self.question.describe());
        Error::from(error).at(place)
    }
}

impl BoardOptions {
    /// The board of the command line, for a command that takes no file.
    pub fn board(&self) -> Result<Board> {
        if self.line_by_line {
            return Err(Error::input("--line-by-line needs --from"));
        }
        if let Some(path) = &self.poset {
            return Ok(poset::read(path, self.poset_format)?.into());
        }
        self.refuse_poset_format()?;
        match self.divisors.as_ref().or(self.heights.as_ref()) {
            Some(board) => Ok(board.clone()),
            None if self.words.is_empty() => {
                Err(Error::input("give a position, such as 7x9 or 5,2,2,1"))
            }
            None => Ok(self.words.join(" ").parse()?),
        }
    }

    fn refuse_poset_format(&self) -> Result<()> {
        self.poset_format.map_or(Ok(()), |_| Err(Error::input("--poset-format needs --poset")))
    }

    /// Asks about each board. The first worker alone has standard input, so it reads for all.
    pub fn ask(
        &self,
        workers: Workers<'_>,
        ask: impl Fn(Board) -> AnyQuestion + Send + Sync + 'static,
    ) -> Result<ParsedQuestion> {
        let Some(path) = &self.from else {
            let read = || self.board();
            let board = if self.poset.is_some() { workers.broadcast(read) } else { read() }?;
            let (poset, adds_poison) = (self.poset.clone(), board.adds_poison());
            return Ok(ParsedQuestion { poset, adds_poison, ..ask(board).into() });
        };
        self.refuse_poset_format()?;
        if self.line_by_line {
            let sample = List::new([ask(Shape::bar(1, 1).into())]).into();
            let list = Some((path.clone(), Vec::new()));
            return Ok(ParsedQuestion { list, line_by_line: Some(Box::new(ask)), ..sample });
        }
        let adds_poison = Cell::new(false);
        let check = |board: &Board| {
            adds_poison.set(adds_poison.get() || board.adds_poison());
            Ok(ask(board.clone()).check(Format::Text, &Selection::new())?)
        };
        let read = workers.broadcast(|| list::read(path, check))?;
        let (lines, boards): (Vec<usize>, Vec<list::Compact>) = read.into_iter().unzip();
        let questions = List::from_fn(boards.len(), move |index| ask(boards[index].board()));
        let (list, adds_poison) = (Some((path.clone(), lines)), adds_poison.get());
        Ok(ParsedQuestion { list, adds_poison, ..questions.into() })
    }
}
