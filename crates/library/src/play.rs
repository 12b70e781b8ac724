//! A game in progress, and perfect play in it.
//!
//! A diagram is solved afresh for each reply, which keeps nothing and gets quicker as it shrinks.
//! A box is solved once, at the start.

mod rules;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;

use chomp_engine::{Bytes, on_threads};
use chomp_games::boxes::{self, Oracle};

use self::rules::{Cell, Rules};
use self::view::View;
use crate::error::{exhausted, refused};
use crate::{Board, Error, Move, Result, Runner, Shape, Solve};

/// The longest that a player is asked to wait for a reply, by the cost model.
const MOST_SECONDS: f64 = 120.0;

/// A game in progress, with a perfect player at hand.
///
/// ```
/// use chomp::{Play, Runner, Shape};
///
/// let runner = Runner::new();
/// let mut game = Play::new(Shape::bar(2, 3), &runner)?;
/// game.bite(game.read("1,3")?)?;
/// assert_eq!(game.best_bite(&runner)?.to_string(), "(2,2)");
/// assert!(game.bite(game.read("2,3")?).is_err());
/// # Ok::<(), chomp::Error>(())
/// ```
pub struct Play {
    rules: Rules,
    view: View,
    solver: Solver,
}

enum Solver {
    Afresh(Shape),
    Once(Box<Oracle>),
}

impl Play {
    /// Starts a game. It refuses the empty bar, and a board whose replies take too long or too much
    /// memory. Sides of 1 are dropped from a box, and what has at most two others is a bar.
    pub fn new(board: impl Into<Board>, runner: &Runner<'_>) -> Result<Play> {
        let board = without_unit_sides(board.into());
        let sides = match board.playable()? {
            Board::Diagram(shape) => return Play::on_diagram(shape, View::of(&board), runner),
            Board::Box(sides) => sides.clone(),
            &Board::Divisors(number) => boxes::Board::Divisors(number).sides().map_err(refused)?,
            Board::Infinite(_) => return Err(board.refusal_as_infinite()),
        };
        if let [rows, cols] = sides[..] {
            // Two primes make a bar, on which the main engine reaches much further.
            return Play::on_diagram(&Shape::bar(rows, cols), View::of(&board), runner);
        }
        let threads = runner.own_tuning().crew.threads;
        let oracle = on_threads(threads, || Oracle::new(&sides, threads)).map_err(exhausted)?;
        let solver = Solver::Once(Box::new(oracle.map_err(refused)?));
        Ok(Play { rules: Rules::on_box(sides), view: View::of(&board), solver })
    }

    fn on_diagram(shape: &Shape, view: View, runner: &Runner<'_>) -> Result<Play> {
        let plan = runner.rough_plan(&Solve::new(shape.clone()))?;
        if plan.seconds > MOST_SECONDS || !plan.fits {
            return Err(Error::past_limit(format!(
                "too large to play: a reply would take about {:.0} s and {} of memory, and the \
                 limits are {MOST_SECONDS} s and {}",
                plan.seconds,
                Bytes(plan.memory),
                Bytes(plan.memory_limit)
            )));
        }
        let (rules, solver) = (Rules::on_diagram(shape.clone()), Solver::Afresh(shape.clone()));
        Ok(Play { rules, view, solver })
    }

    /// How a bite is typed and what it does, in two lines.
    pub fn instructions(&self) -> String {
        self.view.instructions()
    }

    /// The bite that a player has typed, whether or not it is legal.
    pub fn read(&self, typed: &str) -> Result<Move> {
        self.view.read(typed).map_err(Error::invalid)
    }

    /// The bites so far.
    pub fn bites(&self) -> Vec<Move> {
        self.rules.bites().iter().map(|cell| self.view.name(cell)).collect()
    }

    /// Whether the poison is eaten.
    pub fn is_over(&self) -> bool {
        self.rules.is_over()
    }

    /// Takes a bite, or says why it is illegal and changes nothing.
    pub fn bite(&mut self, bite: impl Into<Move>) -> Result<()> {
        let bite = bite.into();
        let taken = self.view.cell(&bite).and_then(|cell| self.rules.bite(cell));
        taken.map_err(|why| {
            Error::invalid(format!("You cannot bite {bite}: {}", self.view.why(why)))
        })
    }

    /// Takes back the last bite, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.rules.undo().map(|cell| self.view.name(&cell))
    }

    /// Every bite that leaves a P-position, in order.
    pub fn winning_bites(&self, runner: &Runner<'_>) -> Result<Vec<Move>> {
        let cells = self.winning_cells(runner)?;
        let mut bites: Vec<Move> = cells.iter().map(|cell| self.view.name(cell)).collect();
        bites.sort();
        Ok(bites)
    }

    /// A winning bite. Failing that, a bite of one cell, which leaves the opponent the most room to
    /// go wrong.
    pub fn best_bite(&self, runner: &Runner<'_>) -> Result<Move> {
        if self.is_over() {
            return Err(Error::invalid("the game is over"));
        }
        let winning = self.winning_cells(runner)?.into_iter().next();
        Ok(self.view.name(&winning.unwrap_or_else(|| self.rules.last_cell())))
    }

    /// What is left, as lines of text, with the last bite starred and these bites marked.
    pub fn draw(&self, marked: &[Move]) -> String {
        let marked: Vec<Cell> = marked.iter().filter_map(|it| self.view.cell(it).ok()).collect();
        self.view.draw(&self.rules, &marked)
    }

    fn winning_cells(&self, runner: &Runner<'_>) -> Result<Vec<Cell>> {
        match &self.solver {
            _ if self.is_over() => Ok(Vec::new()),
            Solver::Once(oracle) => Ok(oracle.winning_bites(self.rules.bites())),
            Solver::Afresh(whole) => {
                let solved = runner.run(&Solve::new(self.rules.left_of(whole, &[])))?;
                Ok(solved.answer().squares().iter().map(|at| vec![at.row, at.col]).collect())
            }
        }
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Play").field("bites", &self.bites()).finish_non_exhaustive()
    }
}

fn without_unit_sides(board: Board) -> Board {
    let Board::Box(mut sides) = board else { return board };
    sides.retain(|&side| side != 1);
    match sides[..] {
        [] => Board::Diagram(Shape::bar(1, 1)),
        [cols] => Board::Diagram(Shape::bar(1, cols)),
        [rows, cols] => Board::Diagram(Shape::bar(rows, cols)),
        _ => Board::Box(sides),
    }
}
