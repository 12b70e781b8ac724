//! A game on a diagram, a box or a number's divisors.
//!
//! A diagram is solved afresh for each reply, which keeps nothing and gets quicker as it shrinks.
//! A box is solved just once.

use std::sync::OnceLock;

use chomp_engine::on_threads;
use chomp_games::boxes::{self, Oracle};

use super::check_wait;
use super::game::{Game, State};
use super::rules::{Cell, Rules};
use super::view::View;
use crate::error::{exhausted, refused};
use crate::{Board, Move, Result, Runner, Shape, Solve};

pub struct OnGrid {
    pub(super) rules: Rules,
    pub(super) view: View,
    pub(super) solver: Solver,
}

pub(super) enum Solver {
    Afresh(Shape),
    /// The sides of a box, and its solution once that has been needed.
    Once(Vec<u32>, OnceLock<Box<Oracle>>),
}

impl OnGrid {
    pub fn on_box(solid: boxes::Board, view: View) -> Result<OnGrid> {
        let sides = solid.sides().map_err(refused)?;
        if let [rows, cols] = sides[..] {
            // Two primes make a bar, on which the main engine reaches much further.
            return Ok(OnGrid::on_diagram(Shape::bar(rows, cols), view));
        }
        let solver = Solver::Once(sides.clone(), OnceLock::new());
        Ok(OnGrid { rules: Rules::on_box(sides), view, solver })
    }

    pub fn on_diagram(shape: Shape, view: View) -> OnGrid {
        OnGrid { rules: Rules::on_diagram(shape.clone()), view, solver: Solver::Afresh(shape) }
    }
}

/// The solution of a box, which only the first call computes.
fn solved<'a>(
    sides: &[u32],
    kept: &'a OnceLock<Box<Oracle>>,
    runner: &Runner<'_>,
) -> Result<&'a Oracle> {
    if let Some(oracle) = kept.get() {
        return Ok(oracle);
    }
    let tuning = runner.own_tuning();
    let threads = tuning.crew.threads;
    let memory = runner.reserve(Oracle::memory(sides, threads).map_err(refused)?, &tuning)?;
    let oracle = on_threads(threads, || Oracle::new(sides, threads)).map_err(exhausted)?;
    memory.keep_what_is_held();
    let oracle = Box::new(oracle.map_err(refused)?);
    Ok(kept.get_or_init(|| oracle))
}

impl Game for OnGrid {
    fn instructions(&self) -> String {
        self.view.instructions()
    }

    fn read(&self, typed: &str) -> Result<Move, String> {
        self.view.read(typed)
    }

    fn bites(&self) -> Vec<Move> {
        self.rules.bites().iter().map(|cell| self.view.name(cell)).collect()
    }

    fn bite(&mut self, bite: &Move) -> Result<(), String> {
        let taken = self.view.cell(bite).and_then(|cell| self.rules.bite(cell));
        taken.map_err(|why| format!("You cannot bite {bite}: {}", self.view.why(why)))
    }

    fn undo(&mut self) {
        self.rules.undo();
    }

    fn state(&self) -> State {
        if self.rules.is_over() { State::PoisonEaten } else { State::Open }
    }

    fn prepare(&self, runner: &Runner<'_>) -> Result<()> {
        match &self.solver {
            Solver::Afresh(whole) => check_wait(&Solve::new(whole.clone()), runner),
            Solver::Once(sides, kept) => solved(sides, kept, runner).map(drop),
        }
    }

    fn next_question(&self) -> Result<Option<Solve>> {
        Ok(match &self.solver {
            Solver::Afresh(whole) => Some(Solve::new(self.rules.left_of(whole, &[]))),
            Solver::Once(sides, kept) if kept.get().is_none() && sides.len() > 1 => {
                Some(Solve::new(Board::Box(sides.clone())))
            }
            Solver::Once(..) => None,
        })
    }

    fn winning_bites(&self, runner: &Runner<'_>) -> Result<Vec<Move>> {
        let cells = match &self.solver {
            Solver::Once(sides, kept) => {
                solved(sides, kept, runner)?.winning_bites(self.rules.bites())
            }
            Solver::Afresh(whole) => {
                let solved = runner.run(&Solve::new(self.rules.left_of(whole, &[])))?;
                solved.answer().squares().iter().map(|at| vec![at.row, at.col]).collect()
            }
        };
        Ok(cells.iter().map(|cell| self.view.name(cell)).collect())
    }

    fn least_bite(&self) -> Move {
        self.view.name(&self.rules.last_cell())
    }

    fn draw(&self, marked: &[Move]) -> String {
        let marked: Vec<Cell> = marked.iter().filter_map(|it| self.view.cell(it).ok()).collect();
        self.view.draw(&self.rules, &marked)
    }
}
