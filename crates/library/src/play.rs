//! A game in progress, and perfect play in it.

mod game;
mod grid;
mod poset;
mod rules;
#[cfg(test)]
mod tests;
mod unit_sides;
mod view;

use std::fmt;

use chomp_engine::Bytes;
use chomp_games::boxes;

pub(crate) use self::game::{Game, State, coordinates};
use self::grid::OnGrid;
use self::poset::OnPoset;
use self::unit_sides::without_unit_sides;
use self::view::View;
use crate::picture::{Mark, Scene, check_board};
use crate::{AnyQuestion, Board, Error, Move, Picture, Result, Runner, Shape, Solution};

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
    game: Box<dyn Game>,
    paint: Box<Paint>,
    /// Those of a box, with its sides of 1. Any other board has none.
    sides: Vec<u32>,
}

/// Draws the board after some bites, with a mark for each that is left.
type Paint = dyn Fn(&[Move], &dyn Fn(&Move) -> Mark) -> Result<Picture> + Send + Sync;

impl Play {
    /// Starts a game. It refuses the empty bar, and a board whose replies take too long or too much
    /// memory. Sides of 1 are dropped from a box, and what has at most two others is a bar.
    /// Bites are named on that board, but may also be given with all the box's coordinates.
    /// A chocolate bar [starts its own](crate::chocolate::Bar::play).
    pub fn new(board: impl Into<Board>, runner: &Runner<'_>) -> Result<Play> {
        let play = Play::between_people(board)?;
        play.next_question()?.map_or(Ok(()), |reply| check_wait(&reply, runner))?;
        Ok(play)
    }

    /// Starts a game without solving anything, however long a reply would take. It still has
    /// [winning bites](Play::winning_bites), at the cost of its [next question](Play::next_question).
    ///
    /// ```
    /// use chomp::{Play, Shape, Solve};
    ///
    /// let mut game = Play::between_people(Shape::bar(40, 40))?;
    /// game.bite(game.read("3,1")?)?;
    /// let question = game.next_question()?.expect("the game is open");
    /// assert_eq!(question.downcast(), Some(&Solve::new(Shape::bar(2, 40))));
    /// # Ok::<(), chomp::Error>(())
    /// ```
    pub fn between_people(board: impl Into<Board>) -> Result<Play> {
        let board = board.into();
        let sides = if let Board::Box(sides) = &board { sides.clone() } else { Vec::new() };
        let board = without_unit_sides(board).playable()?.clone();
        let on_grid = match board.clone() {
            Board::Diagram(whole) => {
                OnGrid::on_diagram(whole.clone(), View::Slices { whole, depth: Vec::new() })
            }
            Board::Box(sides) => {
                let view = View::Slices {
                    whole: Shape::bar(sides[0], sides[1]),
                    depth: sides[2..].to_vec(),
                };
                OnGrid::on_box(boxes::Board::Sides(sides), view)?
            }
            Board::Divisors(number) => {
                let view = View::Divisors { number, factors: boxes::factor(number) };
                OnGrid::on_box(boxes::Board::Divisors(number), view)?
            }
            _ => return OnPoset::new(&board).map(|game| Play::on(board, game)),
        };
        Ok(Play { sides, ..Play::on(board, on_grid) })
    }

    fn on(board: Board, game: impl Game + 'static) -> Play {
        Play::of(game, move |bites, mark| {
            check_board(&board, &[])?;
            Ok(Scene { bites, mark, ..Scene::of(&board) }
                .figure()
                .page(&format!("A game on {board}")))
        })
    }

    pub(crate) fn of(
        game: impl Game + 'static,
        paint: impl Fn(&[Move], &dyn Fn(&Move) -> Mark) -> Result<Picture> + Send + Sync + 'static,
    ) -> Play {
        Play { game: Box::new(game), paint: Box::new(paint), sides: Vec::new() }
    }

    /// How a bite is typed and what it does, in two lines.
    pub fn instructions(&self) -> String {
        self.game.instructions()
    }

    /// The bite that a player has typed, whether or not it is legal.
    pub fn read(&self, typed: &str) -> Result<Move> {
        let of_box = coordinates(typed).and_then(|cell| unit_sides::bite_of(&self.sides, &cell));
        of_box.map_or_else(|| self.game.read(typed).map_err(Error::invalid), Ok)
    }

    /// The bites so far.
    pub fn bites(&self) -> Vec<Move> {
        self.game.bites()
    }

    /// Whether the poison is eaten, or [is all that is left](Play::only_poison_is_left).
    pub fn is_over(&self) -> bool {
        self.game.state() != State::Open
    }

    /// Whether the player to move has lost without a bite. That is how a game ends if no bite names
    /// its poison: one that was [added](Board::adds_poison), or the bitter cube of a chocolate bar.
    pub fn only_poison_is_left(&self) -> bool {
        self.game.state() == State::PoisonLeft
    }

    /// Takes a bite, or says why it is illegal and changes nothing.
    pub fn bite(&mut self, bite: impl Into<Move>) -> Result<()> {
        let bite = match bite.into() {
            Move::Cell(cell) => unit_sides::bite_of(&self.sides, &cell).unwrap_or(Move::Cell(cell)),
            bite => bite,
        };
        self.game.bite(&bite).map_err(Error::invalid)
    }

    /// Takes back the last bite, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.bites().pop().inspect(|_| self.game.undo())
    }

    /// What must be solved to find the winning bites now, for a [plan](Runner::plan). It is `None`
    /// if they take no more work.
    pub fn next_question(&self) -> Result<Option<AnyQuestion>> {
        if self.is_over() { Ok(None) } else { self.game.next_question() }
    }

    /// Every bite that leaves a P-position, in order.
    pub fn winning_bites(&self, runner: &Runner<'_>) -> Result<Vec<Move>> {
        if self.is_over() {
            return Ok(Vec::new());
        }
        let answered = self.game.next_question()?.map(|it| runner.run(&it)).transpose()?;
        let solution = answered.as_ref().and_then(|it| it.answer().downcast::<Solution>());
        let mut bites = self.game.winning_bites(solution.map_or(&[], Solution::winning_bites));
        bites.sort();
        Ok(bites)
    }

    /// A winning bite. Failing that, a least one, which leaves the opponent the most room to go
    /// wrong.
    pub fn best_bite(&self, runner: &Runner<'_>) -> Result<Move> {
        if self.is_over() {
            return Err(Error::invalid("the game is over"));
        }
        let winning = self.winning_bites(runner)?.into_iter().next();
        Ok(winning.unwrap_or_else(|| self.game.least_bite()))
    }

    /// What is left, as lines of text, with the last bite starred and these bites marked.
    pub fn draw(&self, marked: &[Move]) -> String {
        self.game.draw(marked)
    }

    /// The same as a picture, if that is [not too large](Picture::of_board).
    pub fn picture(&self, marked: &[Move]) -> Result<Picture> {
        let mark =
            |bite: &Move| if marked.contains(bite) { Mark::outcome(true) } else { Mark::default() };
        (self.paint)(&self.bites(), &mark)
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Play").field("bites", &self.bites()).finish_non_exhaustive()
    }
}

/// Refuses a game in which each reply may have to ask this, if that takes too much.
fn check_wait(reply: &AnyQuestion, runner: &Runner<'_>) -> Result<()> {
    let plan = runner.rough_plan(reply)?;
    if plan.seconds <= MOST_SECONDS && plan.fits {
        return Ok(());
    }
    Err(Error::past_limit(format!(
        "too large to play: a reply would take about {:.0} s and {} of memory, and the limits are \
         {MOST_SECONDS} s and {}",
        plan.seconds,
        Bytes(plan.memory),
        Bytes(plan.memory_limit)
    )))
}
