//! Periods over fixed lower rows.

use chomp_games::periods::{self, Below};
#[doc(inline)]
pub use chomp_games::periods::{GrundyPeriod, Period};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::question::{About, QuestionImpl, StoredForm, Task};
use crate::sheet::plain;
use crate::{AnyQuestion, Question, Result, Selection, Shape, Sheet};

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
pub struct Periods(periods::Periods);

/// Over the positions (a, lower rows), the period in a of the Grundy value less a.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GrundyPeriods(periods::GrundyPeriods);

impl Periods {
    /// The P-positions over these rows.
    pub fn below(rows: Shape) -> Periods {
        Periods(periods::Periods { below: Below::Rows(rows), grundy: 0, up_to: None })
    }

    /// The P-positions over each third row from 0 to `longest`, in turn.
    pub fn third_row_up_to(longest: u32) -> Periods {
        Periods(periods::Periods { below: Below::ThirdRowUpTo(longest), grundy: 0, up_to: None })
    }

    /// The positions of this value instead.
    pub fn grundy(self, grundy: u32) -> Periods {
        Periods(periods::Periods { grundy, ..self.0 })
    }

    /// Searches no further than this b.
    pub fn up_to(self, b: impl Into<Option<u32>>) -> Periods {
        Periods(periods::Periods { up_to: b.into(), ..self.0 })
    }
}

impl GrundyPeriods {
    /// The positions over these rows.
    pub fn below(rows: Shape) -> GrundyPeriods {
        GrundyPeriods(periods::GrundyPeriods { below: rows, up_to: None })
    }

    /// Searches no further than this a.
    pub fn up_to(self, a: impl Into<Option<u32>>) -> GrundyPeriods {
        GrundyPeriods(periods::GrundyPeriods { up_to: a.into(), ..self.0 })
    }
}

fn line(found: &Period) -> String {
    let finding = match (found.period, found.last_a.zip(found.last_b)) {
        (Some(0), Some((a, b))) => format!("finitely many, the last with a = {a}, b = {b}"),
        (Some(0), None) => "no positions".into(),
        _ => repetition("a-b", 'b', found.period, found.start, &found.pattern),
    };
    let (below, value) = (&found.below, found.grundy);
    format!("below {below}, value {value}: {finding} ({})", certainty(found.proved))
}

impl Question for Periods {
    type Answer = Vec<Period>;
}

impl QuestionImpl<Vec<Period>> for Periods {
    fn about(&self) -> About {
        let about = About::new("periods");
        let about = match &self.0.below {
            Below::Rows(rows) => about.option("below", Some(rows.compact())),
            Below::ThirdRowUpTo(longest) => about.option("third-row-up-to", Some(longest)),
        };
        let unusual = Some(self.0.grundy).filter(|&value| value > 0);
        about.option("grundy", unusual).option("up-to", self.0.up_to)
    }

    fn task(&self) -> Result<Task<Vec<Period>>> {
        Ok(Task::sweeps(self.0.clone(), Stored::Periods(self.0.clone())))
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
            .with_lines(|| periods.iter().map(line))
    }
}

impl Question for GrundyPeriods {
    type Answer = GrundyPeriod;
}

impl QuestionImpl<GrundyPeriod> for GrundyPeriods {
    fn about(&self) -> About {
        let about = About::new("grundy-periods").option("below", Some(self.0.below.compact()));
        about.option("up-to", self.0.up_to)
    }

    fn task(&self) -> Result<Task<GrundyPeriod>> {
        Ok(Task::sweeps(self.0.clone(), Stored::GrundyPeriods(self.0.clone())))
    }

    fn sheet<'a>(&'a self, found: &'a GrundyPeriod, _: &Selection) -> Sheet<'a> {
        let GrundyPeriod { period, start, ref pattern, proved, .. } = *found;
        let below = self.0.below.to_string();
        let finding = repetition("Grundy - a", 'a', period, start, pattern);
        let line = format!("below {below}: {finding} ({})", certainty(proved));
        let row = [json!(below), json!(period), json!(start), json!(pattern), json!(proved)];
        Sheet::new(self.about(), &["below", "period", "start", "pattern", "proved"])
            .with_row(row.into())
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Periods(periods::Periods),
    GrundyPeriods(periods::GrundyPeriods),
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        match self {
            Stored::Periods(asked) => AnyQuestion::new(Periods(asked)),
            Stored::GrundyPeriods(asked) => AnyQuestion::new(GrundyPeriods(asked)),
        }
    }
}
