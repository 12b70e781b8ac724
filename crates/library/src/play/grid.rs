//! A game on a diagram, a box or a number's divisors.
//!
//! What is left is solved afresh for each reply, which keeps nothing and gets quicker as it shrinks.

use chomp_games::boxes;

use super::game::{Game, State};
use super::rules::{Cell, Rules};
use super::view::View;
use crate::error::refused;
use crate::questions::solve_after;
use crate::{AnyQuestion, Board, Move, Result, Shape, Solve};

pub struct OnGrid {
    rules: Rules,
    view: View,
    whole: Whole,
}

enum Whole {
    Diagram(Shape),
    Box(boxes::Board),
}

impl OnGrid {
    pub fn on_box(solid: boxes::Board, view: View) -> Result<OnGrid> {
        let sides = solid.sides().map_err(refused)?;
        if let [rows, cols] = sides[..] {
            // Two primes make a bar, which a theorem may answer.
            return Ok(OnGrid::on_diagram(Shape::bar(rows, cols), view));
        }
        Ok(OnGrid { rules: Rules::on_box(sides), view, whole: Whole::Box(solid) })
    }

    pub fn on_diagram(shape: Shape, view: View) -> OnGrid {
        OnGrid { rules: Rules::on_diagram(shape.clone()), view, whole: Whole::Diagram(shape) }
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

    fn next_question(&self) -> Result<Option<AnyQuestion>> {
        Ok(Some(match (&self.whole, self.rules.bites().to_vec()) {
            (Whole::Diagram(whole), _) => {
                AnyQuestion::new(Solve::new(self.rules.left_of(whole, &[])))
            }
            (Whole::Box(board), bitten) if bitten.is_empty() => {
                AnyQuestion::new(Solve::new(Board::of_box(board.clone())))
            }
            (Whole::Box(board), bitten) => {
                AnyQuestion::new(solve_after::Stored::SolveAfter { board: board.clone(), bitten })
            }
        }))
    }

    fn winning_bites(&self, solved: &[Move]) -> Vec<Move> {
        let named = |bite: &Move| match bite {
            Move::Square(at) => self.view.name(&[at.row, at.col]),
            _ => bite.clone(),
        };
        solved.iter().map(named).collect()
    }

    fn least_bite(&self) -> Move {
        self.view.name(&self.rules.last_cell())
    }

    fn draw(&self, marked: &[Move]) -> String {
        let marked: Vec<Cell> = marked.iter().filter_map(|it| self.view.cell(it).ok()).collect();
        self.view.draw(&self.rules, &marked)
    }
}
