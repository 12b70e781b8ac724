//! A game on a diagram, a box or a number's divisors.
//!
//! A diagram is solved afresh for each reply, which keeps nothing and gets quicker as it shrinks.
//! A box is solved once, at the start.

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
    Once(Box<Oracle>),
}

impl OnGrid {
    pub fn on_box(solid: boxes::Board, view: View, runner: &Runner<'_>) -> Result<OnGrid> {
        let sides = solid.sides().map_err(refused)?;
        if let [rows, cols] = sides[..] {
            // Two primes make a bar, on which the main engine reaches much further.
            return OnGrid::on_diagram(Shape::bar(rows, cols), view, runner);
        }
        let threads = runner.own_tuning().crew.threads;
        let oracle = on_threads(threads, || Oracle::new(&sides, threads)).map_err(exhausted)?;
        let solver = Solver::Once(Box::new(oracle.map_err(refused)?));
        Ok(OnGrid { rules: Rules::on_box(sides), view, solver })
    }

    pub fn on_diagram(shape: Shape, view: View, runner: &Runner<'_>) -> Result<OnGrid> {
        check_wait(&Solve::new(Board::Diagram(shape.clone())), runner)?;
        Ok(OnGrid { rules: Rules::on_diagram(shape.clone()), view, solver: Solver::Afresh(shape) })
    }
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

    fn winning_bites(&self, runner: &Runner<'_>) -> Result<Vec<Move>> {
        let cells = match &self.solver {
            Solver::Once(oracle) => oracle.winning_bites(self.rules.bites()),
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
