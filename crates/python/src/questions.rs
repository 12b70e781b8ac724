//! The list of the library's questions: how Python asks each, and what it gets back.

use chomp::chocolate::{self, Height};
use chomp::choice::{self, Scope};
use chomp::{
    Answered, AnyQuestion, Board, Census, CensusPPositions, CensusTriangle, CheckTheorem, Count,
    CountByBites, CountPositions, Estimate, EveryBar, EveryBite, EveryInfinitePosition,
    EveryPosition, EveryStaircase, Grundy, GrundyInfinite, GrundyPeriods, ListGames, ListPositions,
    Periods, Polynomial, Question, RandomGames, Shape, Solve, SolveInfinite, WaysToEat,
};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::answers::{self, Form, bars, by_bite, by_squares, listing, nonzero, solution};
use crate::argument::Argument;
use crate::error::{Result, invalid};
use crate::subject::Game;
use crate::value::{Value, fields};

/// A question that has a line in the list below. Python can ask no other.
#[diagnostic::on_unimplemented(note = "give it a line in `questions!` in python/src/questions.rs")]
trait Listed: Question {
    fn erased(self) -> AnyQuestion {
        AnyQuestion::new(self)
    }
}

/// A line reads `Type: |question, answer| form`. If Python asks that question by a name, the line
/// goes on with `, name(arguments) = question`.
macro_rules! questions {
    ($answered:ident; $(
        $type:ty: |$question:pat_param, $answer:pat_param| $form:expr
        $(, $name:ident($($argument:ident: $kind:ty),*) = $make:expr)*;
    )+) => {
        $(impl Listed for $type {})+

        /// The question that `Question(name, *arguments)` means.
        pub fn named(name: &str, arguments: &Bound<'_, PyTuple>) -> PyResult<AnyQuestion> {
            let mut places = 0..;
            let mut next = || arguments.get_item(places.next().unwrap_or_default());
            let question = match name {
                $($(stringify!($name) => {
                    $(let $argument = <$kind>::read(&next()?)?;)*
                    let make = move || -> Result<AnyQuestion> { Ok($make.erased()) };
                    make()
                })*)+
                _ => invalid(format!("no question is listed as {name}")),
            };
            Ok(question?)
        }

        /// The answer in Python's types.
        pub fn form($answered: &Answered<AnyQuestion>) -> Result<Form<'_>> {
            $(if let (Some($question), Some($answer)) = (
                $answered.question().downcast::<$type>(),
                $answered.answer().downcast::<<$type as Question>::Answer>(),
            ) {
                return Ok($form.into());
            })+
            invalid(format!("`{}` has no answer in Python", $answered.question().describe()))
        }
    };
}

questions! { answered;
    Count: |_, games| games.clone(),
        count(board: Board, modulus: Option<u64>) = Count::new(board).modulo(modulus);
    CountByBites: |_, games| nonzero(0, games),
        count_by_bites(board: Board) = CountByBites::new(board);
    WaysToEat: |_, ways| ways.clone(),
        ways_to_eat(staircase: Shape) = WaysToEat::new(staircase);
    Estimate: |_, found| answers::estimate(found),
        estimate(board: Board, within: Option<f64>, samples: Option<u64>, seed: Option<u64>) =
            estimate(board, within, samples, seed);
    Polynomial: |_, terms| answers::polynomial(terms),
        polynomial(bites: u32) = Polynomial::new(bites);
    ListGames: |_, games| listing(games.iter()),
        games(shape: Shape) = ListGames::new(shape);
    RandomGames: |_, games| listing(games.iter()),
        random_games(shape: Shape, count: usize, seed: u64) = RandomGames::new(shape, count, seed);

    Solve: |asked, found| solution(found, Some(asked.board().clone())),
        solve(game: Game, up_to: Option<u32>) = solve(game, up_to)?;
    SolveInfinite: |_, found| answers::infinite_solution(found);
    chocolate::Solve: |_, found| solution(found, None);
    Grundy: |_, &value| value,
        grundy(game: Game, up_to: Option<u32>) = grundy(game, up_to)?;
    GrundyInfinite: |_, found| answers::infinite_value(found);
    chocolate::Grundy: |_, &value| value;
    ListPositions: |_, found| answers::positions(found),
        positions(board: Board, grundy: u32) = ListPositions::new(board).grundy(grundy);
    CountPositions: |_, &count| count,
        count_positions(board: Board, grundy: u32) = CountPositions::new(board).grundy(grundy);
    CheckTheorem: |_, found| fields!(found => positions, counterexample),
        theorem(name: String, up_to: u32) = CheckTheorem::new(name.parse()?, up_to);

    Census: |_, sizes| by_squares(sizes.iter().map(answers::totals)),
        census(squares: u32) = Census::new(squares);
    CensusTriangle: |asked, rows| by_squares(rows.iter().map(|it| nonzero(asked.first_column(), it))),
        census_by_bites(squares: u32) = Census::new(squares).by_bites(),
        census_by_grundy(squares: u32) = Census::new(squares).by_grundy();
    CensusPPositions: |_, sizes| by_squares(sizes.iter().copied()),
        census_p_positions(squares: u32) = Census::new(squares).p_positions();
    Periods: |_, found| Value::list(found.iter().map(answers::period)),
        periods(below: Shape, grundy: u32, up_to: Option<u32>) =
            Periods::below(below).grundy(grundy).up_to(up_to),
        third_row_periods(longest: u32, grundy: u32, up_to: Option<u32>) =
            Periods::third_row_up_to(longest).grundy(grundy).up_to(up_to);
    GrundyPeriods: |_, found| fields!(found => period, start, pattern, proved),
        grundy_periods(below: Shape, up_to: Option<u32>) = GrundyPeriods::below(below).up_to(up_to);

    chocolate::Check: |_, _| answers::like_json(&answered.sheet())?,
        check_height(height: Height, up_to: u32, y_up_to: Option<u32>, dimensions: Option<u8>) =
            chocolate::Check::new(height, up_to).y_up_to(y_up_to).dimensions(dimensions);
    chocolate::CheckAllHeights: |_, found| answers::all_heights(found),
        check_all_heights(up_to: u32) = chocolate::CheckAllHeights::new(up_to);

    EveryBar<Count>: |_, table| bars(table);
    EveryBar<Solve>: |_, table| answers::solved_bars(table);
    EveryBar<Grundy>: |_, table| bars(table);
    EveryBar<CountPositions>: |_, table| bars(table);
    EveryBite<Count>: |_, bites| by_bite(bites);
    EveryBite<Grundy>: |_, bites| by_bite(bites);
    chocolate::EveryBite: |_, cuts| by_bite(cuts);
    EveryPosition<Count>: |_, table| listing(table.iter());
    EveryPosition<Solve>: |_, table| answers::solutions(table);
    EveryPosition<Grundy>: |_, table| listing(table.iter());
    EveryInfinitePosition: |_, values| answers::infinite_values(values);
    EveryStaircase: |asked, ways| listing(asked.staircase().inside().zip(ways.iter().cloned()));
    chocolate::EveryPosition: |_, values| listing(values.iter().map(|(at, it)| (at.to_vec(), it)));
}

/// What [`solve`] and [`grundy`] choose among listed questions.
impl Listed for AnyQuestion {}

fn solve(game: Game, up_to: Option<u32>) -> Result<AnyQuestion> {
    Ok(match searched(game, up_to)? {
        Game::Board(board) => choice::solve(board, up_to, false),
        Game::Chocolate(bar) => chocolate::Solve::new(bar).erased(),
    })
}

fn grundy(game: Game, up_to: Option<u32>) -> Result<AnyQuestion> {
    Ok(match searched(game, up_to)? {
        Game::Board(board) => choice::grundy(board, up_to, Scope::Board),
        Game::Chocolate(bar) => chocolate::Grundy::new(bar).erased(),
    })
}

/// Only an infinite game takes `up_to`.
fn searched(game: Game, up_to: Option<u32>) -> Result<Game> {
    if up_to.is_some() && !matches!(game, Game::Board(Board::Infinite(_))) {
        return invalid("up_to bounds the search in an infinite position, and this one is finite");
    }
    Ok(game)
}

fn estimate(
    board: Board,
    within: Option<f64>,
    samples: Option<u64>,
    seed: Option<u64>,
) -> Estimate {
    let estimate = within.into_iter().fold(Estimate::new(board), Estimate::within);
    seed.into_iter().fold(samples.into_iter().fold(estimate, Estimate::samples), Estimate::seed)
}
