//! The library's questions, and the ways to put them.

use chomp::choice::{self, Scope};
use chomp::{
    AnyQuestion, Board, Census, CheckTheorem, Count, CountByBites, CountPositions, Estimate,
    Format, GrundyPeriods, ListGames, ListPositions, Periods, Polynomial, Question as _,
    RandomGames, Selection, WaysToEat, chocolate,
};
use pyo3::prelude::*;

use crate::answers;
use crate::error::{Result, invalid};
use crate::job::{Job, Outbox};
use crate::settings::Settings;
use crate::subject::{self, Game, Subject};
use crate::value::Value;

#[pyclass(frozen, module = "chomp._native")]
pub struct Question(pub AnyQuestion);

fn ask(question: impl chomp::Question<Answer: answers::InPython>) -> Result<Question> {
    Ok(Question(AnyQuestion::new(question)))
}

/// The game of a subject. Only an infinite one takes `up_to`.
fn searched(subject: &Subject, up_to: Option<u32>) -> Result<Game> {
    if up_to.is_some() && !matches!(subject.0, Game::Board(Board::Infinite(_))) {
        return invalid("up_to bounds the search in an infinite position, and this one is finite");
    }
    Ok(subject.0.clone())
}

#[pymethods]
impl Question {
    #[staticmethod]
    fn count(subject: &Subject, modulus: Option<u64>) -> Result<Question> {
        ask(Count::new(subject.board()?).modulo(modulus))
    }

    #[staticmethod]
    fn count_by_bites(subject: &Subject) -> Result<Question> {
        ask(CountByBites::new(subject.board()?))
    }

    #[staticmethod]
    fn ways_to_eat(subject: &Subject) -> Result<Question> {
        ask(WaysToEat::new(subject.shape()?))
    }

    #[staticmethod]
    fn estimate(
        subject: &Subject,
        within: Option<f64>,
        samples: Option<u64>,
        seed: Option<u64>,
    ) -> Result<Question> {
        let estimate = within.into_iter().fold(Estimate::new(subject.board()?), Estimate::within);
        ask(seed
            .into_iter()
            .fold(samples.into_iter().fold(estimate, Estimate::samples), Estimate::seed))
    }

    #[staticmethod]
    fn solve(subject: &Subject, up_to: Option<u32>) -> Result<Question> {
        match searched(subject, up_to)? {
            Game::Board(board) => Ok(Question(choice::solve(board, up_to, false))),
            Game::Chocolate(bar) => ask(chocolate::Solve::new(bar)),
        }
    }

    #[staticmethod]
    fn grundy(subject: &Subject, up_to: Option<u32>) -> Result<Question> {
        match searched(subject, up_to)? {
            Game::Board(board) => Ok(Question(choice::grundy(board, up_to, Scope::Board))),
            Game::Chocolate(bar) => ask(chocolate::Grundy::new(bar)),
        }
    }

    #[staticmethod]
    fn positions(subject: &Subject, grundy: u32) -> Result<Question> {
        ask(ListPositions::new(subject.board()?).grundy(grundy))
    }

    #[staticmethod]
    fn count_positions(subject: &Subject, grundy: u32) -> Result<Question> {
        ask(CountPositions::new(subject.board()?).grundy(grundy))
    }

    #[staticmethod]
    fn games(subject: &Subject) -> Result<Question> {
        ask(ListGames::new(subject.shape()?))
    }

    #[staticmethod]
    fn random_games(subject: &Subject, count: usize, seed: u64) -> Result<Question> {
        ask(RandomGames::new(subject.shape()?, count, seed))
    }

    #[staticmethod]
    fn census(squares: u32, of: &str) -> Result<Question> {
        let census = Census::new(squares);
        match of {
            "bites" => ask(census.by_bites()),
            "grundy" => ask(census.by_grundy()),
            "p_positions" => ask(census.p_positions()),
            _ => ask(census),
        }
    }

    #[staticmethod]
    fn periods(below: &Subject, grundy: u32, up_to: Option<u32>) -> Result<Question> {
        ask(Periods::below(below.shape()?).grundy(grundy).up_to(up_to))
    }

    #[staticmethod]
    fn third_row_periods(longest: u32, grundy: u32, up_to: Option<u32>) -> Result<Question> {
        ask(Periods::third_row_up_to(longest).grundy(grundy).up_to(up_to))
    }

    #[staticmethod]
    fn grundy_periods(below: &Subject, up_to: Option<u32>) -> Result<Question> {
        ask(GrundyPeriods::below(below.shape()?).up_to(up_to))
    }

    #[staticmethod]
    fn polynomial(bites: u32) -> Result<Question> {
        ask(Polynomial::new(bites))
    }

    #[staticmethod]
    fn theorem(name: &str, up_to: u32) -> Result<Question> {
        ask(CheckTheorem::new(name.parse()?, up_to))
    }

    #[staticmethod]
    fn check_height(
        height: &str,
        is_list: bool,
        up_to: u32,
        y_up_to: Option<u32>,
        dimensions: Option<u8>,
    ) -> Result<Question> {
        let check = chocolate::Check::new(subject::height(height, is_list)?, up_to);
        ask(check.y_up_to(y_up_to).dimensions(dimensions))
    }

    #[staticmethod]
    fn check_all_heights(up_to: u32) -> Result<Question> {
        ask(chocolate::CheckAllHeights::new(up_to))
    }

    fn every_bar(&self) -> Result<Question> {
        self.widen(
            Scope::EveryBar,
            "every_bar takes count, solve, grundy or count_positions, and a finite bar",
        )
    }

    fn every_bite(&self) -> Result<Question> {
        self.widen(Scope::EveryBite, "every_bite takes count or grundy, and a finite position")
    }

    /// The values of a board's positions are listed, unless they are wanted `as_table`.
    fn every_position(&self, as_table: bool) -> Result<Question> {
        self.widen(if as_table { Scope::Lookup } else { Scope::EveryPosition },
            "every_position takes count, solve, grundy or ways_to_eat; of an infinite position, grundy",
        )
    }

    fn answer(&self, settings: &Settings) -> PyResult<Job> {
        self.put(settings, |answered, _| answers::whole(answered))
    }

    fn listing(&self, settings: &Settings, with_values: bool) -> PyResult<Job> {
        self.put(settings, move |answered, outbox| {
            outbox.stream(|visit| answers::each(&answered, with_values, visit))
        })
    }

    fn render(
        &self,
        settings: &Settings,
        format: &str,
        sequence: Option<&str>,
        column: Option<&str>,
        offset: Option<u32>,
    ) -> PyResult<Job> {
        let choose = || -> Result<(Format, Selection)> {
            let selection = Selection::new()
                .sequence(sequence.map(str::parse).transpose()?)
                .column(column.map(str::parse).transpose()?)
                .offset(offset);
            let format = format.parse()?;
            self.0.check(format, &selection)?;
            Ok((format, selection))
        };
        let (format, selection) = choose()?;
        self.put(settings, move |answered, _| {
            Ok(answered.select(&selection)?.render(format)?.into())
        })
    }

    fn plan(&self, settings: &Settings, workers: usize) -> PyResult<Job> {
        let question = self.0.clone();
        Job::start(settings, move |runner, _| {
            Ok(answers::plan(runner.planning_for(workers, None).plan(&question)?))
        })
    }
}

impl Question {
    fn widen(&self, scope: Scope, refusal: &str) -> Result<Question> {
        choice::widen(&self.0, scope).map(Question).map_or_else(|| invalid(refusal), Ok)
    }

    /// Runs it, sends its result file if one is wanted, and ends with what `present` makes of it.
    pub fn put(
        &self,
        settings: &Settings,
        present: impl FnOnce(answers::Any, &Outbox) -> Result<Value> + Send + 'static,
    ) -> PyResult<Job> {
        let (question, wants_record) = (self.0.clone(), settings.record);
        Job::start(settings, move |runner, outbox| {
            if wants_record {
                question.check(Format::Json, &Selection::new())?;
                if !question.can_be_saved() {
                    return invalid(format!("`{}` has no result file", question.describe()));
                }
            }
            let answered = runner.run(&question)?;
            if wants_record {
                let _ = outbox.send("record", answered.record()?);
            }
            present(answered, outbox)
        })
    }
}
