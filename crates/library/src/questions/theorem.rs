//! Checks of the known results.

use chomp_games::theorem_check::{self, Checked};
use serde::{Deserialize, Serialize};

use crate::names::spelled_by_name;
use crate::question::{About, QuestionImpl, StoredForm, Task};
use crate::{AnyQuestion, Question, Result, Selection, Shape, Sheet};

/// A known result that a sweep can check. It displays, parses and serialises as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Statement {
    /// A square bar is won by (2,2) alone.
    Squares,
    /// A row with a column is Nim.
    Hooks,
    /// The formula for the Grundy values of two rows.
    TwoRows,
    /// Sun's formula for the P-positions with two squares in the second column.
    SunTwo,
    /// The same with three.
    SunThree,
    /// Of the P-positions (a, b, c) with one b, that with c = b has the greatest a.
    GaleBrouwer,
    /// The recurrence for the games on two rows.
    TwoRowGames,
    /// The sum for the games on a row with a column.
    HookGames,
    /// The closed form for the games on bars of three rows.
    ThreeRows,
}

impl Statement {
    /// Every statement.
    pub const ALL: &[Statement] = {
        use Statement::*;
        &[Squares, Hooks, TwoRows, TwoRowGames, HookGames, ThreeRows, SunTwo, SunThree, GaleBrouwer]
    };

    /// Its name, such as `two-rows`.
    pub fn name(self) -> &'static str {
        self.working().0
    }

    fn working(self) -> (&'static str, theorem_check::Statement) {
        match self {
            Statement::Squares => ("squares", theorem_check::Statement::Squares),
            Statement::Hooks => ("hooks", theorem_check::Statement::Hooks),
            Statement::TwoRows => ("two-rows", theorem_check::Statement::TwoRows),
            Statement::TwoRowGames => ("two-row-games", theorem_check::Statement::TwoRowGames),
            Statement::HookGames => ("hook-games", theorem_check::Statement::HookGames),
            Statement::ThreeRows => ("three-rows", theorem_check::Statement::ThreeRows),
            Statement::SunTwo => ("sun-two", theorem_check::Statement::SunTwo),
            Statement::SunThree => ("sun-three", theorem_check::Statement::SunThree),
            Statement::GaleBrouwer => ("gale-brouwer", theorem_check::Statement::GaleBrouwer),
        }
    }
}

spelled_by_name!(Statement, "theorem");

/// Whether a known result holds on every position up to a size.
///
/// ```
/// use chomp::{CheckTheorem, Question, Statement};
///
/// assert_eq!(CheckTheorem::new(Statement::SunTwo, 20).answer()?.counterexample, None);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckTheorem {
    statement: Statement,
    up_to: u32,
}

impl CheckTheorem {
    /// The positions whose first row is at most `up_to` long; for Gale and Brouwer, the second.
    pub fn new(statement: Statement, up_to: u32) -> CheckTheorem {
        CheckTheorem { statement, up_to }
    }
}

impl Question for CheckTheorem {
    type Answer = Checked;
}

impl QuestionImpl<Checked> for CheckTheorem {
    fn about(&self) -> About {
        About::new("theorem").word(self.statement).option("up-to", Some(self.up_to))
    }

    fn task(&self) -> Result<Task<Checked>> {
        let CheckTheorem { statement, up_to } = *self;
        let ask = theorem_check::Check { statement: statement.working().1, up_to };
        Ok(Task::sweeps(ask, Stored::Theorem { statement, up_to }))
    }

    fn sheet<'a>(&'a self, found: &'a Checked, _: &Selection) -> Sheet<'a> {
        let (&CheckTheorem { statement, up_to }, positions) = (self, found.positions);
        let failure = found.counterexample.as_ref().map(Shape::compact);
        let line = match &failure {
            None => format!("{statement} up to {up_to}: holds on all {positions} positions"),
            Some(position) => format!("{statement} up to {up_to}: fails on {position}"),
        };
        let holds = failure.is_none();
        Sheet::new(self.about(), &["theorem", "up_to", "positions", "holds", "counterexample"])
            .with_row(vec![
                statement.name().into(),
                up_to.into(),
                positions.into(),
                holds.into(),
                failure.into(),
            ])
            .with_lines(move || [line.clone()].into_iter())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Theorem { statement: Statement, up_to: u32 },
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        let Stored::Theorem { statement, up_to } = self;
        AnyQuestion::new(CheckTheorem { statement, up_to })
    }
}
