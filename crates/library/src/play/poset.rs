//! A game on a poset, a skew shape or a partly eaten box. What is left is solved for each reply.

use chomp_games::posets::Part;

use super::game::{Game, State, coordinates};
use crate::board::posets::Elements;
use crate::names::listed;
use crate::picture::Drawing;
use crate::sheet::aligned;
use crate::{AnyQuestion, Bite, Board, Move, Position, Result, Skew, Solve};

/// The most elements that are listed with their relations.
const MOST_LISTED: usize = 60;

pub struct OnPoset {
    board: Board,
    elements: Elements,
    bites: Vec<u32>,
}

impl OnPoset {
    pub fn new(board: &Board) -> Result<OnPoset> {
        Ok(OnPoset { board: board.clone(), elements: Elements::of(board)?, bites: Vec::new() })
    }

    fn left(&self) -> Vec<u32> {
        self.elements.left(&self.bites)
    }

    fn draw_skew(&self, whole: &Skew, left: &Skew, marked: &[Move]) -> Option<String> {
        let label = |at: Bite| match Move::Square(at) {
            _ if at.col <= whole.inner().row(at.row as usize - 1) => " ".to_owned(),
            square if marked.contains(&square) => "W".into(),
            square => if self.elements.name(0) == Some(square) { "P" } else { "#" }.into(),
        };
        let starred = if let Some(Move::Square(at)) = self.bites().pop() { Some(at) } else { None };
        let (left, label) = (left.outer(), Some(&label as &dyn Fn(Bite) -> String));
        let drawing = Drawing { left, starred, label, ..Drawing::of(whole.outer()) };
        drawing.fits_terminal().then(|| drawing.text())
    }

    /// Each element, before those that it was given below.
    fn draw_relations(&self, left: &[u32], marked: &[Move]) -> String {
        let show = |element: &u32| {
            let name = self.elements.name(*element)?;
            Some(if marked.contains(&name) { format!("[{name}]") } else { name.to_string() })
        };
        let line = |element: &u32| {
            let above = self.elements.order().upper(*element).iter().filter(|x| left.contains(x));
            let above: Vec<String> = above.filter_map(show).collect();
            let sign = if above.is_empty() { "" } else { " < " };
            Some(format!("{}{sign}{}\n", show(element)?, listed(&above)))
        };
        left.iter().filter_map(line).collect()
    }
}

impl Game for OnPoset {
    fn instructions(&self) -> String {
        let how = match self.board {
            Board::Skew(_) => "a square as row,column to eat it and all below it and to its right",
            Board::Heights(_) => "a cube as row,column,height to eat it and all beyond it",
            _ => "an element to eat it and all above it",
        };
        match self.elements.name(0) {
            Some(poison) => format!("Type {how}.\n{poison} is the poison: whoever eats it loses."),
            None => {
                format!("Type {how}.\nThe poison lies under them all: whoever eats the last wins.")
            }
        }
    }

    fn read(&self, typed: &str) -> Result<Move, String> {
        let typed = typed.trim();
        match (&self.board, coordinates(typed).as_deref()) {
            (Board::Skew(_), Some(&[row, col])) => Ok(Move::Square(Bite { row, col })),
            (Board::Skew(_), _) => Err("That is not a bite such as 1,2".into()),
            (Board::Heights(_), Some(cell @ [_, _, _])) => Ok(Move::Cell(cell.to_vec())),
            (Board::Heights(_), _) => Err("That is not a bite such as 1,2,1".into()),
            _ => {
                let labels = [Some(typed.to_owned()), serde_json::from_str(typed).ok()];
                let mut bites = labels.into_iter().flatten().map(Move::Element);
                bites
                    .find(|bite| self.elements.find(bite).is_some())
                    .ok_or("That is not an element".into())
            }
        }
    }

    fn bites(&self) -> Vec<Move> {
        self.bites.iter().filter_map(|&element| self.elements.name(element)).collect()
    }

    fn bite(&mut self, bite: &Move) -> Result<(), String> {
        let eaten = self.elements.order().eaten_by(&self.bites);
        let why = match self.elements.find(bite).map(|element| (element, eaten[element as usize])) {
            Some((element, None)) => {
                self.bites.push(element);
                return Ok(());
            }
            Some((_, Some(index))) => format!("it was eaten by bite {}", index + 1),
            None => "it is not on the board".into(),
        };
        Err(format!("You cannot bite {bite}: {why}"))
    }

    fn undo(&mut self) {
        self.bites.pop();
    }

    fn state(&self) -> State {
        match self.left()[..] {
            [] => State::PoisonEaten,
            [poison] if self.elements.name(poison).is_none() => State::PoisonLeft,
            _ => State::Open,
        }
    }

    fn next_question(&self) -> Result<Option<AnyQuestion>> {
        Ok(Some(AnyQuestion::new(Solve::new(self.elements.left_as_poset(&self.bites)?))))
    }

    fn winning_bites(&self, solved: &[Move]) -> Vec<Move> {
        let named = |number: &Move| self.elements.name(number.bare().parse().ok()?);
        solved.iter().filter_map(named).collect()
    }

    fn least_bite(&self) -> Move {
        self.left()
            .pop()
            .and_then(|last| self.elements.name(last))
            .expect("an open game has a bite")
    }

    fn draw(&self, marked: &[Move]) -> String {
        let left = self.left();
        if self.state() != State::Open {
            return format!(
                "{} is left.\n",
                if left.is_empty() { "Nothing" } else { "Only the poison" }
            );
        }
        let part = self.elements.part(&left);
        let drawn = match (&self.board, &part) {
            (Board::Skew(whole), Part::Skew(left)) => self.draw_skew(whole, left, marked),
            (_, Part::Heights(heights)) => {
                let cells = |row: &Vec<u32>| row.iter().map(u32::to_string).collect();
                Some(aligned(&heights.rows().iter().map(cells).collect::<Vec<_>>()).collect())
            }
            _ => (left.len() <= MOST_LISTED).then(|| self.draw_relations(&left, marked)),
        };
        let up_to = if matches!(part, Part::Below(_)) { "all up to " } else { "" };
        drawn.unwrap_or_else(|| format!("Left: {up_to}{}\n", Position::of(part)))
    }
}
