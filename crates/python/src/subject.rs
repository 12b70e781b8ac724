//! What a question is about: a board, or a chocolate bar.

use chomp::chocolate::{Bar, Height};
use chomp::{Bite, Board, Move, Picture, PosetBuilder, Position, Shape};
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::error::{Result, invalid};
use crate::picture::for_notebook;
use crate::value::Value;

#[derive(Clone)]
pub enum Game {
    Board(Board),
    Chocolate(Bar),
}

#[pyclass(frozen, module = "chomp._native")]
pub struct Subject(pub Game);

/// A bite as Python holds it.
#[derive(FromPyObject)]
pub enum Place {
    Label(String),
    Divisor(u64),
    Coordinates(Vec<u32>),
}

impl From<Board> for Subject {
    fn from(board: Board) -> Subject {
        Subject(Game::Board(board))
    }
}

impl From<Board> for Value {
    fn from(board: Board) -> Value {
        match board {
            Board::Diagram(shape) => shape.into(),
            board => Value::Made("board", vec![Value::object(Subject::from(board))]),
        }
    }
}

/// Maximal elements are a plain tuple, to which Python adds their board.
impl From<Position> for Value {
    fn from(position: Position) -> Value {
        match position {
            Position::Diagram(shape) => shape.into(),
            Position::Infinite(shape) => Board::Infinite(shape).into(),
            Position::Skew(skew) => Board::Skew(skew).into(),
            Position::Heights(heights) => Board::Heights(heights).into(),
            Position::Below(maximal) => Value::tuple(maximal),
            other => other.to_string().into(),
        }
    }
}

pub fn height(text: &str, is_list: bool) -> Result<Height> {
    Ok(if is_list { Height::list(text) } else { Height::expression(text) }?)
}

impl Subject {
    pub fn board(&self) -> Result<Board> {
        match &self.0 {
            Game::Board(board) => Ok(board.clone()),
            Game::Chocolate(_) => {
                invalid("a chocolate bar has only its winning cuts and Grundy values to ask for")
            }
        }
    }

    pub fn shape(&self) -> Result<Shape> {
        match self.board()? {
            Board::Diagram(shape) => Ok(shape),
            other => invalid(format!("this needs a finite bar or row lengths, not {other}")),
        }
    }

    fn move_at(&self, place: Place) -> Move {
        match (place, &self.0) {
            (Place::Label(label), _) => Move::Element(label),
            (Place::Divisor(divisor), _) => Move::Divisor(divisor),
            (Place::Coordinates(at), Game::Chocolate(_)) => Move::Cut(at),
            (Place::Coordinates(at), Game::Board(board)) => match (board, &at[..]) {
                (Board::Diagram(_) | Board::Skew(_) | Board::Infinite(_), &[row, col]) => {
                    Bite { row, col }.into()
                }
                _ => Move::Cell(at),
            },
        }
    }
}

#[pymethods]
impl Subject {
    #[staticmethod]
    fn parse(text: &str) -> Result<Subject> {
        Ok(text.parse::<Board>()?.into())
    }

    /// Reads a few short rows in order without parsing text, to keep look-ups fast. For anything
    /// else it returns `None`, and `parse` decides.
    #[staticmethod]
    fn small(rows: &Bound<'_, PyAny>) -> Option<Subject> {
        const MOST: u32 = 1000;
        let mut above = MOST;
        let length = |row: PyResult<Bound<'_, PyAny>>| {
            let row = row.ok().filter(|row| !row.is_instance_of::<PyBool>())?;
            above = row.extract().ok().filter(|&length| length <= above)?;
            Some(above)
        };
        let few = rows.len().ok().filter(|&len| len <= MOST as usize)?;
        let mut lengths = Vec::with_capacity(few);
        for length in rows.try_iter().ok()?.take(few).map(length) {
            lengths.push(length?);
        }
        Some(Board::Diagram(Shape::new(lengths)).into())
    }

    #[staticmethod]
    fn poset(
        labels: Vec<String>,
        relations: Vec<(String, String)>,
        adds_poison: bool,
    ) -> Result<Subject> {
        let mut builder = PosetBuilder::default();
        if adds_poison {
            builder.add_poison();
        }
        for label in &labels {
            builder.element(label)?;
        }
        for (lower, upper) in &relations {
            builder.relation(lower, upper)?;
        }
        Ok(Board::Poset(builder.build()?).into())
    }

    #[staticmethod]
    fn chocolate(height: &str, is_list: bool, coordinates: Vec<u32>) -> Result<Subject> {
        Ok(Subject(Game::Chocolate(Bar::new(&self::height(height, is_list)?, &coordinates)?)))
    }

    fn text(&self) -> Result<String> {
        Ok(self.board()?.to_string())
    }

    /// The row lengths, if it is a finite diagram.
    fn rows(&self) -> Value {
        self.shape().ok().map(|shape| shape.rows().to_vec()).into()
    }

    fn is_poset(&self) -> bool {
        matches!(self.0, Game::Board(Board::Poset(_)))
    }

    fn adds_poison(&self) -> bool {
        matches!(&self.0, Game::Board(board) if board.adds_poison())
    }

    /// The relations of a poset, as pairs of labels.
    fn relations(&self) -> Value {
        let Game::Board(Board::Poset(poset)) = &self.0 else { return Value::list([0u32; 0]) };
        let pair = |pair: &[u32; 2]| Value::tuple(pair.map(|at| &*poset.labels()[at as usize]));
        Value::list(poset.relations().iter().map(pair))
    }

    fn bites(&self) -> Result<Value> {
        Ok(Value::list(match &self.0 {
            Game::Board(board) => board.bites()?,
            Game::Chocolate(bar) => bar.bites(),
        }))
    }

    /// What a bite leaves: of a chocolate bar, its coordinates.
    fn bite(&self, place: Place) -> Result<Value> {
        let bite = self.move_at(place);
        Ok(match &self.0 {
            Game::Board(board) => board.bite(&bite)?.into(),
            Game::Chocolate(bar) => bar.bite(&bite).map(|_| bite.into())?,
        })
    }

    /// The poset of these elements and all below them, and the bite that each label stands for.
    fn below(&self, maximal: Vec<Place>) -> Result<(Subject, Value)> {
        let board = self.board()?;
        let maximal = maximal.into_iter().map(|place| self.move_at(place)).collect();
        let bites = board.bites()?.into_iter().map(|bite| (bite.bare(), bite));
        Ok((board.part(Position::Below(maximal))?.into(), Value::dict(bites)))
    }

    /// Its picture with these bites marked as the winning ones, unless it is too large for one.
    fn svg(&self, py: Python<'_>, winning: Option<Vec<Place>>) -> Option<String> {
        let winning: Option<Vec<Move>> =
            winning.map(|places| places.into_iter().map(|place| self.move_at(place)).collect());
        let picture = py.detach(|| match (&self.0, winning) {
            (Game::Board(board), None) => Picture::of_board(board),
            (Game::Board(board), Some(winning)) => Picture::of_solution(board, &winning),
            (Game::Chocolate(bar), None) => bar.drawing()?.picture(),
            (Game::Chocolate(bar), Some(winning)) => bar.picture_of_solution(&winning),
        });
        for_notebook(picture)
    }
}
