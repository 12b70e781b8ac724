//! Periods over fixed lower rows.

use chomp_games::{Answer, periods};
use serde_json::json;

use crate::question::{About, Kind};
use crate::sheet::plain;
use crate::stored::{self, Below};
use crate::task::Task;
use crate::{Question, Result, Selection, Shape, Sheet};

/// Over the positions (a, b, lower rows) of one Grundy value, the period of a−b in b.
///
/// ```
/// use chomp::{Periods, Question, Shape};
///
/// let found = &Periods::below(Shape::new([120])).answer()?[0];
/// assert_eq!((found.period, found.proved), (Some(2), true));
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periods {
    below: Below,
    grundy: u32,
    up_to: Option<u32>,
}

/// Over the positions (a, lower rows), the period in a of the Grundy value less a.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GrundyPeriods {
    below: Shape,
    up_to: Option<u32>,
}

/// One family of positions. What does not apply, or was not found, is `None` or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The lower rows.
    pub below: Shape,
    /// The Grundy value.
    pub grundy: u32,
    /// The period; 0 means that the positions are finitely many.
    pub period: Option<u32>,
    /// The first b from which it holds.
    pub start: Option<u32>,
    /// a−b over one period, from `start`.
    pub pattern: Vec<i64>,
    /// The a of the first position.
    pub first_a: Option<u32>,
    /// The a of the last of finitely many.
    pub last_a: Option<u32>,
    /// Its b.
    pub last_b: Option<u32>,
    /// Whether all this is proved, and not only observed.
    pub proved: bool,
}

/// The answer to [`GrundyPeriods`]. What was not found is `None` or empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GrundyPeriod {
    /// The period.
    pub period: Option<u32>,
    /// The first a from which it holds.
    pub start: Option<u32>,
    /// The Grundy value less a over one period, from `start`.
    pub pattern: Vec<i64>,
    /// Whether all this is proved, and not only observed.
    pub proved: bool,
}

impl Periods {
    /// The P-positions over these rows.
    pub fn below(rows: Shape) -> Periods {
        Periods { below: Below::Rows(rows), grundy: 0, up_to: None }
    }

    /// The P-positions over each third row from 0 to `longest`, in turn.
    pub fn third_row_up_to(longest: u32) -> Periods {
        Periods { below: Below::ThirdRowUpTo(longest), grundy: 0, up_to: None }
    }

    /// The positions of this value instead.
    pub fn grundy(self, grundy: u32) -> Periods {
        Periods { grundy, ..self }
    }

    /// Searches no further than this b.
    pub fn up_to(self, b: impl Into<Option<u32>>) -> Periods {
        Periods { up_to: b.into(), ..self }
    }
}

impl GrundyPeriods {
    /// The positions over these rows.
    pub fn below(rows: Shape) -> GrundyPeriods {
        GrundyPeriods { below: rows, up_to: None }
    }

    /// Searches no further than this a.
    pub fn up_to(self, a: impl Into<Option<u32>>) -> GrundyPeriods {
        GrundyPeriods { up_to: a.into(), ..self }
    }
}

impl Period {
    fn of(found: periods::Period) -> Period {
        Period {
            below: found.below,
            grundy: found.grundy,
            period: found.period,
            start: found.start,
            pattern: found.pattern,
            first_a: found.first_a,
            last_a: found.last_a,
            last_b: found.last_b,
            proved: found.proved,
        }
    }

    fn line(&self) -> String {
        let finding = match (self.period, self.last_a.zip(self.last_b)) {
            (Some(0), Some((a, b))) => format!("finitely many, the last with a = {a}, b = {b}"),
            (Some(0), None) => "no positions".into(),
            _ => repetition("a-b", 'b', self.period, self.start, &self.pattern),
        };
        let (below, value) = (&self.below, self.grundy);
        format!("below {below}, value {value}: {finding} ({})", certainty(self.proved))
    }
}

impl Question for Periods {
    type Answer = Vec<Period>;
}

impl Kind<Vec<Period>> for Periods {
    fn about(&self) -> About {
        let about = About::new("periods");
        let about = match &self.below {
            Below::Rows(rows) => about.option("below", Some(rows.compact())),
            Below::ThirdRowUpTo(longest) => about.option("third-row-up-to", Some(longest)),
        };
        let unusual = Some(self.grundy).filter(|&value| value > 0);
        about.option("grundy", unusual).option("up-to", self.up_to)
    }

    fn task(&self) -> Result<Task<Vec<Period>>> {
        let Periods { below, grundy, up_to } = self.clone();
        let stored = stored::Question::Periods { below: below.clone(), grundy, up_to };
        let below = match below {
            Below::Rows(rows) => periods::Below::Rows(rows),
            Below::ThirdRowUpTo(longest) => periods::Below::ThirdRowUpTo(longest),
        };
        Ok(Task::sweeps(periods::Periods { below, grundy, up_to }, stored, |answer| match answer {
            Answer::Periods(found) => Some(found.into_iter().map(Period::of).collect()),
            _ => None,
        }))
    }

    fn sheet<'a>(&'a self, periods: &'a Vec<Period>, _: &Selection) -> Sheet<'a> {
        let columns = [
            "below", "grundy", "period", "start", "pattern", "first_a", "last_a", "last_b",
            "proved",
        ];
        let row = |found: &Period| {
            vec![
                json!(found.below.to_string()),
                json!(found.grundy),
                json!(found.period),
                json!(found.start),
                json!(found.pattern),
                json!(found.first_a),
                json!(found.last_a),
                json!(found.last_b),
                json!(found.proved),
            ]
        };
        Sheet::new(self.about(), &columns)
            .with_rows("periods", move || periods.iter().map(row))
            .with_lines(|| periods.iter().map(Period::line))
    }
}

impl Question for GrundyPeriods {
    type Answer = GrundyPeriod;
}

impl Kind<GrundyPeriod> for GrundyPeriods {
    fn about(&self) -> About {
        let about = About::new("grundy-periods").option("below", Some(self.below.compact()));
        about.option("up-to", self.up_to)
    }

    fn task(&self) -> Result<Task<GrundyPeriod>> {
        let GrundyPeriods { below, up_to } = self.clone();
        let stored = stored::Question::GrundyPeriods { below: below.clone(), up_to };
        Ok(Task::sweeps(periods::GrundyPeriods { below, up_to }, stored, |answer| {
            let Answer::GrundyPeriod(found) = answer else { return None };
            let periods::GrundyPeriod { period, start, pattern, proved, .. } = found;
            Some(GrundyPeriod { period, start, pattern, proved })
        }))
    }

    fn sheet<'a>(&'a self, found: &'a GrundyPeriod, _: &Selection) -> Sheet<'a> {
        let GrundyPeriod { period, start, ref pattern, proved } = *found;
        let below = self.below.to_string();
        let finding = repetition("Grundy - a", 'a', period, start, pattern);
        let line = format!("below {below}: {finding} ({})", certainty(proved));
        Sheet::new(self.about(), &["below", "period", "start", "pattern", "proved"])
            .with_row(vec![
                json!(below),
                json!(period),
                json!(start),
                json!(pattern),
                json!(proved),
            ])
            .with_lines(move || [line.clone()].into_iter())
    }
}

/// What repeats, and from where.
fn repetition(
    what: &str,
    along: char,
    period: Option<u32>,
    start: Option<u32>,
    pattern: &[i64],
) -> String {
    let Some(period) = period else { return "no period found; raise --up-to".into() };
    let start = start.map(|start| format!(" from {along} = {start}")).unwrap_or_default();
    format!("{what} has period {period}{start}, pattern {}", plain(&json!(pattern)))
}

fn certainty(proved: bool) -> &'static str {
    if proved { "proved" } else { "not proved" }
}
