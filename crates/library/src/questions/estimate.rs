//! About how many games a large diagram has.

mod digits;

use chomp_games::estimate::{self, Effort};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::digits::{log10_down, log10_up};
use crate::question::{About, Entry, QuestionImpl, StoredForm, Task};
use crate::{AnyQuestion, Board, Question, Result, Selection, Sheet};

const COLUMNS: [&str; 6] =
    ["position", "log10_games", "relative_error", "samples", "log10_lower", "log10_upper"];
const ONE_PERCENT: Effort = Effort::WithinBillionths(10_000_000);

/// About how many games a diagram has, between two proved bounds. By default the standard error is
/// at most 1 %. One seed gives one answer, however the work is shared.
///
/// ```
/// use chomp::{Estimate, Question, Shape};
///
/// let found = Estimate::new(Shape::bar(12, 12)).within(0.05).answer()?;
/// let (games, error) = (found.log10_games().unwrap(), found.relative_error().unwrap());
/// assert!((games - 110.263).abs() < 0.1 && error <= 0.05);
/// assert!(found.log10_bounds().contains(&games));
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Estimate {
    board: Board,
    effort: Effort,
    seed: u64,
}

/// The answer to [`Estimate`]. The numbers pass the range of floats, so these are their decimal
/// logarithms. It displays with only the digits that are known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimated(estimate::Estimated);

impl Estimate {
    /// The games on this diagram.
    pub fn new(board: impl Into<Board>) -> Estimate {
        Estimate { board: board.into(), effort: ONE_PERCENT, seed: 0 }
    }

    /// Samples until the standard error is at most this share of the estimate.
    pub fn within(self, relative_error: f64) -> Estimate {
        Estimate { effort: Effort::within(relative_error), ..self }
    }

    /// Takes just this many samples. With none, the answer is the bounds alone.
    pub fn samples(self, samples: u64) -> Estimate {
        Estimate { effort: Effort::Samples(samples), ..self }
    }

    /// Draws other samples than those of the seed 0.
    pub fn seed(self, seed: u64) -> Estimate {
        Estimate { seed, ..self }
    }

    fn cells(&self, Estimated(found): &Estimated) -> Vec<Value> {
        vec![
            self.board.to_string().into(),
            found.games.map(digits::log10).into(),
            found.games.map(|games| digits::significant(games.relative_error, 3)).into(),
            found.samples.into(),
            log10_down(found.log10_lower).into(),
            log10_up(found.log10_upper).into(),
        ]
    }
}

impl Estimated {
    /// The estimate, unless only the bounds were asked for.
    pub fn log10_games(&self) -> Option<f64> {
        self.0.games.map(|games| games.log10)
    }

    /// Its standard error, as a share of it. A small diagram is counted, and has 0.
    pub fn relative_error(&self) -> Option<f64> {
        self.0.games.map(|games| games.relative_error)
    }

    /// The random games that were played.
    pub fn samples(&self) -> u64 {
        self.0.samples
    }

    /// The proved bounds: the hook-length formula, and that times e^depth.
    pub fn log10_bounds(&self) -> std::ops::RangeInclusive<f64> {
        log10_down(self.0.log10_lower)..=log10_up(self.0.log10_upper)
    }
}

impl std::fmt::Display for Estimated {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let estimate::Estimated { games, counted, samples, log10_lower, log10_upper } = self.0;
        if let Some(games) = counted {
            write!(out, "exactly {games} game{}; ", if games == 1 { "" } else { "s" })?;
        } else if let Some(games) = games {
            let percent = digits::significant(100.0 * games.relative_error, 2);
            let (games, plural) = (digits::scientific(games), if samples == 1 { "" } else { "s" });
            write!(
                out,
                "about {games} games, standard error {percent}% from {samples} sample{plural}; "
            )?;
        }
        let (least, most) = (digits::at_least(log10_lower), digits::at_most(log10_upper));
        write!(out, "proved between {least} and {most}")
    }
}

impl Question for Estimate {
    type Answer = Estimated;
}

impl QuestionImpl<Estimated> for Estimate {
    fn about(&self) -> About {
        let about = About::on("estimate", &self.board);
        let about = match self.effort {
            ONE_PERCENT => about,
            Effort::Samples(samples) => about.option("samples", Some(samples)),
            Effort::WithinBillionths(error) => {
                about.option("within", Some(format!("{}%", error as f64 / 1e7)))
            }
        };
        let about = about.option("seed", Some(self.seed).filter(|&seed| seed > 0));
        about.parameter("seed", crate::sheet::big(self.seed)).listed(&COLUMNS)
    }

    fn task(&self) -> Result<Task<Estimated>> {
        let position = self.board.diagram("an estimate")?.clone();
        let asked = estimate::Estimate { position, effort: self.effort, seed: self.seed };
        Ok(Task::sweeps(asked.clone(), Stored::Estimate(asked)).map(Estimated))
    }

    fn sheet<'a>(&'a self, found: &'a Estimated, _: &Selection) -> Sheet<'a> {
        let line = move || self.entry(found).text.into_iter();
        Sheet::new(self.about(), &COLUMNS).with_row(self.cells(found)).with_lines(line)
    }

    fn entry(&self, found: &Estimated) -> Entry {
        Entry { cells: self.cells(found), text: Some(format!("{}: {found}", self.board)) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Estimate(estimate::Estimate),
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        let Stored::Estimate(estimate::Estimate { position, effort, seed }) = self;
        AnyQuestion::new(Estimate { board: position.into(), effort, seed })
    }
}
