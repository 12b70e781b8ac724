//! Any board, with what has been eaten of it and what is known of each bite.

use chomp_games::boxes::{divisor, factor};

use super::tile::{Mark, State, Tile, panel};
use super::{Figure, check_limit, check_size, hasse};
use crate::board::posets;
use crate::cells::{cells, multiplication_table, with_commas};
use crate::{Bite, Board, Error, InfiniteShape, Move, Result};

const MOST_ELEMENTS: u64 = 1_000;
/// About how many squares of slices stand side by side.
const SQUARES_ACROSS: u32 = 20;
/// The same for divisors, whose names make them wider.
const DIVISORS_ACROSS: u32 = 10;

/// Set the fields that differ from [`Scene::of`]. The board has passed [`check_board`].
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub board: &'a Board,
    /// The legal bites so far.
    pub bites: &'a [Move],
    pub mark: &'a dyn Fn(&Move) -> Mark,
    /// Squares that the picture of an infinite board must reach.
    pub shown: &'a [Move],
}

/// Refuses a board that is too large to draw. It takes no time to speak of.
pub fn check_board(board: &Board, shown: &[Move]) -> Result<()> {
    match board {
        Board::Divisors(0) => Err(Error::invalid("0 has no last divisor")),
        Board::Poset(_) => check_limit(tiles(board, shown), "elements", MOST_ELEMENTS),
        _ => check_size(tiles(board, shown)),
    }
}

/// The tiles in the picture of a board.
pub fn tiles(board: &Board, shown: &[Move]) -> u64 {
    match board {
        Board::Diagram(shape) => shape.area(),
        Board::Skew(skew) => skew.outer().area(),
        Board::Box(sides) => {
            sides.iter().fold(1, |all: u64, &side| all.saturating_mul(side.into()))
        }
        Board::Heights(heights) => heights.rows().iter().flatten().map(|&it| u64::from(it)).sum(),
        Board::Infinite(shape) => {
            let (rows, cols) = window(shape, shown);
            rows.saturating_mul(cols)
        }
        Board::Divisors(0) => 0,
        Board::Divisors(number) => {
            factor(*number).iter().map(|&(_, power)| u64::from(power) + 1).product()
        }
        Board::Poset(poset) => poset.labels().len() as u64,
    }
}

/// The rows and columns that are drawn of an infinite board: all that is finite, and three more.
fn window(shape: &InfiniteShape, shown: &[Move]) -> (u64, u64) {
    let (rows, cols) = shape.lines().unwrap_or((2, 2));
    let finite = (
        u64::from(rows) + u64::from(shape.rest().height()),
        u64::from(cols) + u64::from(shape.rest().width()),
    );
    let (height, width) = shown.iter().fold(finite, |(height, width), bite| match bite {
        Move::Square(at) => (height.max(at.row.into()), width.max(at.col.into())),
        _ => (height, width),
    });
    (height + if cols > 0 { 3 } else { 0 }, width + if rows > 0 { 3 } else { 0 })
}

impl<'a> Scene<'a> {
    pub fn of(board: &'a Board) -> Scene<'a> {
        Scene { board, bites: &[], mark: &|_| Mark::default(), shown: &[] }
    }

    pub fn figure(&self) -> Figure<'static> {
        let cube = |cell: Vec<u32>| self.tile(Move::Cell(cell.clone()), cell);
        match self.board {
            Board::Diagram(shape) => slices(shape.bites().map(|at| self.square(at)).collect()),
            Board::Box(sides) => slices(cells(sides).map(cube).collect()),
            Board::Heights(heights) => {
                slices(heights.cells().map(|cell| cube(cell.into())).collect())
            }
            Board::Skew(skew) => {
                let mut tiles: Vec<Tile> = skew.squares().map(|at| self.square(at)).collect();
                if let Some(first) = tiles.first().map(|tile| tile.cell.clone()) {
                    tiles[0].is_poison =
                        !skew.keeps_poison() && tiles.iter().all(|tile| eats(&first, &tile.cell));
                }
                slices(tiles)
            }
            Board::Infinite(shape) => slices(self.infinite(shape)),
            Board::Divisors(number) => self.divisors(*number),
            Board::Poset(_) => self.poset(),
        }
    }

    /// A tile in the row and column that its cell starts with.
    fn tile(&self, bite: Move, cell: Vec<u32>) -> Tile {
        let is_eaten = self.bites.iter().rev().any(|taken| match (taken, &bite) {
            (Move::Square(at), _) => eats(&[at.row, at.col], &cell),
            (Move::Cell(taken), _) => eats(taken, &cell),
            (Move::Divisor(taken), Move::Divisor(own)) => own.is_multiple_of(*taken),
            _ => false,
        });
        let index = |axis: usize| cell.get(axis).map_or(0, |&x| x as usize - 1);
        let (place, is_poison) = ((index(0), index(1)), cell.iter().all(|&x| x == 1));
        Tile { place, is_poison, cell, ..self.marked(Some(bite), is_eaten) }
    }

    fn marked(&self, bite: Option<Move>, is_eaten: bool) -> Tile {
        let (state, mark) = match &bite {
            _ if is_eaten && self.bites.last() == bite.as_ref() => (State::Chosen, None),
            _ if is_eaten => (State::Eaten, None),
            bite => (State::Whole, bite.as_ref().map(self.mark)),
        };
        Tile { bite, state, mark: mark.unwrap_or_default(), ..Tile::default() }
    }

    fn square(&self, at: Bite) -> Tile {
        self.tile(at.into(), vec![at.row, at.col])
    }

    fn infinite(&self, shape: &InfiniteShape) -> Vec<Tile> {
        let (height, width) = window(shape, self.shown);
        let (height, width) = (height as u32, width as u32);
        let (rows, cols) = shape.lines().unwrap_or((height, width));
        let length = |row: u32| {
            if row <= rows { width } else { cols + shape.rest().row((row - rows - 1) as usize) }
        };
        let tile = |at: Bite| {
            let name = match (at.row <= rows && at.col == width, at.col <= cols && at.row == height)
            {
                (true, true) => "⋱",
                (true, false) => "⋯",
                (false, true) => "⋮",
                (false, false) => "",
            };
            Tile { name: name.into(), ..self.square(at) }
        };
        (1..=height)
            .flat_map(|row| (1..=length(row)).map(move |col| Bite { row, col }))
            .map(tile)
            .collect()
    }

    fn divisors(&self, number: u64) -> Figure<'static> {
        let factors = factor(number);
        let mut tiles = Vec::new();
        for (row, line) in multiplication_table(&factors, DIVISORS_ACROSS).into_iter().enumerate() {
            tiles.extend(line.into_iter().enumerate().map(|(col, cell)| {
                let divisor = divisor(&factors, &cell);
                Tile {
                    place: (row, col),
                    name: divisor.to_string(),
                    ..self.tile(Move::Divisor(divisor), cell)
                }
            }));
        }
        let size = Tile::size_for(&tiles);
        panel(tiles, size, false)
    }

    fn poset(&self) -> Figure<'static> {
        let Ok(elements) = posets::Elements::of(self.board) else { return slices(Vec::new()) };
        let taken: Vec<u32> = self.bites.iter().filter_map(|bite| elements.find(bite)).collect();
        let eaten = elements.order().eaten_by(&taken);
        let tile = |element: u32| {
            let tile = self.marked(elements.name(element), eaten[element as usize].is_some());
            let name = tile.bite.as_ref().map_or(String::new(), |it| hasse::shortened(&it.bare()));
            Tile { name, is_poison: element == 0, ..tile }
        };
        hasse::diagram(elements.order(), elements.order().elements().map(tile).collect())
    }
}

fn eats(bite: &[u32], cell: &[u32]) -> bool {
    bite.iter().zip(cell).all(|(least, x)| least <= x)
}

/// A numbered panel for each value of the coordinates after the row and the column.
fn slices(mut tiles: Vec<Tile>) -> Figure<'static> {
    let size = Tile::size_for(&tiles);
    if tiles.iter().all(|tile| tile.cell.len() <= 2) {
        return panel(tiles, size, true);
    }
    let cols = tiles.iter().map(|tile| tile.cell[1]).max().unwrap_or(1);
    tiles.sort_by(|one, other| one.cell[2..].iter().rev().cmp(other.cell[2..].iter().rev()));
    let (mut tiles, mut panels) = (tiles.into_iter().peekable(), Vec::new());
    while let Some(depth) = tiles.peek().map(|tile| tile.cell[2..].to_vec()) {
        let slice = std::iter::from_fn(|| tiles.next_if(|tile| tile.cell[2..] == depth));
        panels.push(
            panel(slice.collect(), size, true).captioned(&format!("slice {}", with_commas(&depth))),
        );
    }
    Figure::grid(panels, (SQUARES_ACROSS / (cols + 1)) as usize)
}
