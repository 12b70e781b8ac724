//! How a game's cells are named, typed and drawn.

use std::io::{self, Write};

use chomp_games::boxes::{Board, divisor, factor};
use chomp_games::play::{Cell, Play};
use chomp_lattice::{Bite, Shape};

use crate::drawing::Drawing;
use crate::report::write_aligned;

/// The most slices of a box that are drawn one under another.
const MOST_SLICES: usize = 64;
/// A table of divisors this wide leaves a terminal room for the brackets of a hint.
const LINE_WIDTH: u32 = 72;

pub enum View {
    /// A diagram; or a box, as a slice `whole` for each cell of its further sides, `depth`.
    Slices {
        whole: Shape,
        depth: Vec<u32>,
    },
    Divisors {
        number: u64,
        factors: Vec<(u64, u32)>,
    },
}

impl View {
    /// For the divisors of a number, or a box of at least two sides.
    pub fn of(board: Board) -> View {
        match board {
            Board::Divisors(number) => View::Divisors { number, factors: factor(number) },
            Board::Sides(sides) => {
                View::Slices { whole: Shape::bar(sides[0], sides[1]), depth: sides[2..].to_vec() }
            }
        }
    }

    pub fn rules(&self) -> String {
        match self {
            View::Slices { depth, .. } if depth.is_empty() => {
                "Type a square as row,column to eat it and all below it and to its right.\n\
                 Whoever eats the poison P loses."
                    .into()
            }
            View::Slices { depth, .. } => format!(
                "Type a cube as {} numbers, row and column first, to eat it and all beyond it.\n\
                 Whoever eats the poison P loses.",
                depth.len() + 2
            ),
            View::Divisors { number, .. } => format!(
                "Type a divisor of {number} to eat it and all its multiples.\n\
                 1 is the poison: whoever eats it loses."
            ),
        }
    }

    pub fn name(&self, cell: &[u32]) -> String {
        match self {
            View::Slices { .. } => format!("({})", with_commas(cell)),
            View::Divisors { factors, .. } => divisor(factors, cell).to_string(),
        }
    }

    /// The names of several cells, with divisors rising.
    pub fn names(&self, cells: &[Cell]) -> Vec<String> {
        let mut cells = cells.to_vec();
        if let View::Divisors { factors, .. } = self {
            cells.sort_by_key(|cell| divisor(factors, cell));
        }
        cells.iter().map(|cell| self.name(cell)).collect()
    }

    /// Plays the bite that was typed, or says what is wrong with it.
    pub fn bite(&self, game: &mut Play, typed: &str) -> Result<(), String> {
        let cell = self.read(typed)?;
        let name = self.name(&cell);
        game.bite(cell).map_err(|why| match self {
            View::Slices { .. } => format!("You cannot bite {name}: {why}"),
            View::Divisors { .. } => format!("You cannot bite {name}: it is already eaten"),
        })
    }

    fn read(&self, typed: &str) -> Result<Cell, String> {
        match self {
            View::Slices { depth, .. } => {
                let words = typed.split(|c: char| c.is_whitespace() || ",()[]".contains(c));
                let numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
                let cell = numbers.collect::<Option<Cell>>();
                let example = with_commas(&[&[1, 2], &depth[..]].concat());
                cell.filter(|cell| cell.len() == depth.len() + 2)
                    .ok_or(format!("That is not a bite such as {example}"))
            }
            View::Divisors { number, factors } => {
                let chosen = typed.parse().ok().filter(|&chosen| number.is_multiple_of(chosen));
                let chosen: u64 = chosen.ok_or(format!("That is not a divisor of {number}"))?;
                let place = |&(prime, most): &(u64, u32)| {
                    (0..=most).filter(|&power| chosen.is_multiple_of(prime.pow(power))).count()
                };
                Ok(factors.iter().map(|factor| place(factor) as u32).collect())
            }
        }
    }

    /// Draws what is left, with the last bite starred and the winning bites `marked`.
    pub fn draw(&self, out: &mut impl Write, game: &Play, marked: &[Cell]) -> io::Result<()> {
        match self {
            View::Slices { whole, depth } if depth.is_empty() => {
                out.write_all(slice(game, whole, &[], marked).as_bytes())
            }
            View::Slices { whole, depth } => {
                let slices: Vec<Cell> = cells(depth).take(MOST_SLICES + 1).collect();
                if slices.len() > MOST_SLICES {
                    return writeln!(out, "Bitten so far: {}", self.names(game.bites()).join(" "));
                }
                slices.iter().try_for_each(|depth| {
                    let drawn = slice(game, whole, depth, marked);
                    write!(out, "row,column,{}\n{drawn}", with_commas(depth))
                })
            }
            View::Divisors { number, factors } => {
                let symbol = |cell: Cell| match game.check(&cell) {
                    Ok(()) if marked.contains(&cell) => format!("[{}]", self.name(&cell)),
                    Ok(()) => self.name(&cell),
                    Err(_) if game.bites().last() == Some(&cell) => "*".into(),
                    Err(_) => ".".into(),
                };
                // A multiplication table: the smaller primes run across, and the others down.
                let sides: Vec<u32> = factors.iter().map(|&(_, power)| power + 1).collect();
                let most = LINE_WIDTH / (number.ilog10() + 3);
                let fits = |&axes: &usize| sides[..axes].iter().product::<u32>() <= most;
                let axes = (0..=sides.len().div_ceil(2)).rfind(fits).unwrap_or(0);
                let (across, down) = sides.split_at(axes.max(usize::from(sides.len() > 1)));
                let line = |row: Cell| {
                    cells(across).map(|col| symbol([col, row.clone()].concat())).collect()
                };
                write_aligned(out, &cells(down).map(line).collect::<Vec<_>>())
            }
        }
    }
}

/// The slice at `depth` as a drawing, or as row lengths if it is too large for one.
fn slice(game: &Play, whole: &Shape, depth: &[u32], marked: &[Cell]) -> String {
    let here = |cell: &Cell| (cell[2..] == *depth).then(|| Bite { row: cell[0], col: cell[1] });
    let left = &game.left_of(whole, depth);
    let marked: &Vec<Bite> = &marked.iter().filter_map(here).collect();
    let starred = game.bites().last().and_then(here);
    let drawing = Drawing { left, marked, starred, ..Drawing::of(whole) };
    if !drawing.fits_terminal() {
        return format!("Left: {}\n", left.compact());
    }
    let has_poison = depth.iter().all(|&x| x == 1);
    if has_poison { drawing.text() } else { drawing.text().replace('P', "#") }
}

/// The cells of a box, with the first coordinate running fastest.
fn cells(sides: &[u32]) -> impl Iterator<Item = Cell> + '_ {
    std::iter::successors(Some(vec![1; sides.len()]), move |cell: &Cell| {
        let axis = cell.iter().zip(sides).position(|(x, side)| x < side)?;
        Some([&vec![1; axis], &[cell[axis] + 1][..], &cell[axis + 1..]].concat())
    })
}

fn with_commas(numbers: &[u32]) -> String {
    numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}
