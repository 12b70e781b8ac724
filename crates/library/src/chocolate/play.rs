//! A game on a chocolate bar, which is solved once, at the start.

use chomp_games::chocolate::Point;

use super::{Bar, Grundy, Values, joined, picture};
use crate::picture::check_size;
use crate::play::{Game, State, coordinates};
use crate::{Error, Move, Play, Result, Runner};

/// The longest side of a bar that is drawn.
const MOST_DRAWN: u32 = 40;

struct OnBar {
    values: Values,
    /// What each cut so far has left.
    cuts: Vec<Point>,
}

impl Bar {
    /// Starts a game, whose bites are [cuts](Move::Cut).
    ///
    /// ```
    /// use chomp::chocolate::{Bar, Height};
    /// use chomp::{Move, Runner};
    ///
    /// let runner = Runner::new();
    /// let mut game = Bar::new(&Height::expression("z/2")?, &[4, 9])?.play(&runner)?;
    /// game.bite(game.read("z 5")?)?;
    /// assert_eq!(game.bites(), [Move::Cut(vec![2, 5])]);
    /// # Ok::<(), chomp::Error>(())
    /// ```
    pub fn play(&self, runner: &Runner<'_>) -> Result<Play> {
        let values = runner.run(&Grundy::new(self.clone()).every_position())?.into_answer();
        let whole = self.clone();
        Ok(Play::of(OnBar { values, cuts: Vec::new() }, move |cuts, mark| {
            let left = match cuts.last() {
                Some(Move::Cut(left)) => whole.part(left),
                _ => whole.clone(),
            };
            check_size(left.drawn_squares())?;
            Ok(left.with_cuts(mark).titled(&left.title()))
        }))
    }

    /// Every [cut](Move::Cut), in order.
    pub fn bites(&self) -> Vec<Move> {
        let mut cuts = Vec::from_iter(self.cubes.moves(self.cubes.corner()).map(|to| self.cut(to)));
        cuts.sort();
        cuts
    }

    /// What a cut leaves.
    pub fn bite(&self, cut: &Move) -> Result<Bar> {
        let left = self.after(self.cubes.corner(), cut).map_err(Error::invalid)?;
        Ok(Bar { height: self.height.clone(), cubes: self.cubes.part(left).into() })
    }

    fn after(&self, from: Point, cut: &Move) -> Result<Point, String> {
        let found = self.cubes.moves(from).find(|&to| self.cut(to) == *cut);
        found.ok_or_else(|| format!("No single cut of {} leaves {cut}", self.cut(from)))
    }

    /// What a cut leaves, by its coordinates.
    fn part(&self, left: &[u32]) -> Bar {
        let from_end = |index: usize| left.iter().rev().nth(index).copied().unwrap_or(0);
        let corner = Point { x: from_end(2), y: from_end(1), z: from_end(0) };
        Bar { height: self.height.clone(), cubes: self.cubes.part(corner).into() }
    }

    pub(super) fn cut(&self, left: Point) -> Move {
        Move::Cut(self.cubes.dimensions().of([left.x, left.y, left.z]).collect())
    }
}

impl OnBar {
    fn bar(&self) -> &Bar {
        &self.values.bar
    }

    fn left(&self) -> Point {
        self.cuts.last().copied().unwrap_or(self.bar().cubes.corner())
    }
}

impl Game for OnBar {
    fn instructions(&self) -> String {
        let axes: Vec<&str> = self.bar().cubes.dimensions().of(["x", "y", "z"]).collect();
        format!(
            "Type a cut as the {} that it leaves, or as the one that it lowers, such as z 0.\n\
             Whoever leaves only the bitter cube wins.",
            axes.join(",")
        )
    }

    fn read(&self, typed: &str) -> Result<Move, String> {
        let (bar, left) = (self.bar(), self.left());
        let axes: Vec<char> = bar.cubes.dimensions().of(['x', 'y', 'z']).collect();
        let typed = typed.trim().to_lowercase().replace('=', " ");
        let axis = typed.chars().next().filter(|axis| axes.contains(axis));
        match (axis, coordinates(&typed[usize::from(axis.is_some())..]).as_deref()) {
            (None, Some(all)) if all.len() == axes.len() => Ok(Move::Cut(all.to_vec())),
            (Some('x'), Some(&[x])) if x < left.x => {
                Ok(bar.cut(bar.cubes.capped(Point { x, ..left })))
            }
            (Some('y'), Some(&[y])) if y < left.y => Ok(bar.cut(Point { y, ..left })),
            (Some('z'), Some(&[z])) if z < left.z => {
                Ok(bar.cut(bar.cubes.capped(Point { z, ..left })))
            }
            (Some(axis), Some([_])) => {
                Err(format!("That does not lower {axis} in {}", bar.cut(left)))
            }
            _ => Err("That is not a cut such as z 0".into()),
        }
    }

    fn bites(&self) -> Vec<Move> {
        self.cuts.iter().map(|&left| self.bar().cut(left)).collect()
    }

    fn bite(&mut self, cut: &Move) -> Result<(), String> {
        self.cuts.push(self.bar().after(self.left(), cut)?);
        Ok(())
    }

    fn undo(&mut self) {
        self.cuts.pop();
    }

    fn state(&self) -> State {
        if self.left() == (Point { x: 0, y: 0, z: 0 }) { State::PoisonLeft } else { State::Open }
    }

    fn winning_bites(&self, _: &[Move]) -> Vec<Move> {
        self.values.winning_cuts(self.left())
    }

    fn least_bite(&self) -> Move {
        let most_left = self.bar().cubes.moves(self.left()).max_by_key(|to| to.x + to.y + to.z);
        self.bar().cut(most_left.expect("an open game has a cut"))
    }

    fn draw(&self, _: &[Move]) -> String {
        let (bar, left) = (&self.bar().cubes, self.left());
        let mut text = format!("Left: ({})\n", joined(bar.dimensions(), left, ",")).into_bytes();
        if left.x.max(left.y).max(left.z) <= MOST_DRAWN {
            picture::write_view(&mut text, &bar.part(left)).expect("a vector takes any bytes");
        }
        String::from_utf8_lossy(&text).into_owned()
    }
}
