//! Positions with infinite rows or columns.

use chomp_games::infinite::{Basis, Infinite, InfiniteBites, InfiniteValue, Ordinal, Values};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::question::{About, Entry, QuestionImpl, StoredForm, Task};
use crate::{
    AnyQuestion, Bite, Board, Event, Format, InfiniteShape, Question, Result, Selection, Sheet,
    Solution, Theorem,
};

const NOT_SETTLED: &str = "not settled";

/// The winning bites of a position with infinite rows or columns. Who wins is always settled.
///
/// ```
/// use chomp::{Bite, Question, SolveInfinite};
///
/// let found = SolveInfinite::new("3xinf".parse()?).answer()?;
/// assert_eq!(found.bites, [Bite { row: 3, col: 1 }]);
/// assert!(found.basis.is_settled());
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolveInfinite(Infinite);

/// The Grundy value of a position with infinite rows or columns, where it can be proved.
///
/// ```
/// use chomp::{GrundyInfinite, Ordinal, Question};
///
/// assert_eq!(GrundyInfinite::new("inf,2".parse()?).answer()?.value(), Some(Ordinal::OmegaPlus(2)));
/// assert_eq!(GrundyInfinite::new("infxinf".parse()?).answer()?.value(), None);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GrundyInfinite(Infinite);

impl SolveInfinite {
    /// The winning bites of this position.
    pub fn new(position: InfiniteShape) -> SolveInfinite {
        SolveInfinite(Infinite { position, up_to: None })
    }

    /// Ends any search at this length of the infinite rows.
    pub fn up_to(self, length: impl Into<Option<u32>>) -> SolveInfinite {
        SolveInfinite(Infinite { up_to: length.into(), ..self.0 })
    }

    /// If the search did not settle whether a bite in the poison's infinite row or column wins,
    /// that bite, with `not settled` for its unknown coordinate.
    fn open_bite(&self, found: &InfiniteBites) -> Option<[Value; 2]> {
        let in_row = self.0.position.lines().is_some_and(|(rows, _)| rows > 0);
        let (line, open) = (1.into(), NOT_SETTLED.into());
        (!found.basis.is_settled()).then_some(if in_row { [line, open] } else { [open, line] })
    }

    fn verdict(&self, found: &InfiniteBites) -> String {
        let verdict = Solution::new(found.bites.iter().copied()).verdict(&self.0.position);
        match self.open_bite(found) {
            None => format!("{verdict} ({})", found.basis),
            Some([row, _]) => {
                let line = if row == 1 { "row" } else { "column" };
                format!("{verdict} (whether a bite in {line} 1 wins too is {})", found.basis)
            }
        }
    }
}

impl GrundyInfinite {
    /// The value of this position.
    pub fn new(position: InfiniteShape) -> GrundyInfinite {
        GrundyInfinite(Infinite { position, up_to: None })
    }

    /// Ends any search at this length of the infinite rows.
    pub fn up_to(self, length: impl Into<Option<u32>>) -> GrundyInfinite {
        GrundyInfinite(Infinite { up_to: length.into(), ..self.0 })
    }
}

fn about(command: &'static str, Infinite { position, up_to }: &Infinite) -> About {
    About::on(command, &Board::Infinite(position.clone())).option("up-to", *up_to)
}

fn with_basis(sheet: Sheet<'_>, basis: Basis) -> Sheet<'_> {
    sheet
        .with_fact("settled", basis.is_settled())
        .with_fact("theorem", basis.theorem().map(Theorem::name))
        .with_fact("searched_to", basis.searched_to())
}

fn winner(found: &InfiniteBites) -> &'static str {
    if found.bites.is_empty() { "second" } else { "first" }
}

impl Question for SolveInfinite {
    type Answer = InfiniteBites;
}

impl QuestionImpl<InfiniteBites> for SolveInfinite {
    fn about(&self) -> About {
        about("solve", &self.0).listed(&["position", "winner", "winning_bites"])
    }

    fn task(&self) -> Result<Task<InfiniteBites>> {
        Ok(Task::sweeps(self.0.winning_bites(), Stored::SolveInfinite(self.0.clone())))
    }

    fn sheet<'a>(&'a self, found: &'a InfiniteBites, _: &Selection) -> Sheet<'a> {
        let proved = || found.bites.iter().map(|at| [at.row.into(), at.col.into()]);
        let sheet = Sheet::new(self.about(), &["row", "col"]).with_fact("winner", winner(found));
        with_basis(sheet, found.basis)
            .with_rows("winning_bites", move || {
                proved().chain(self.open_bite(found)).map(Vec::from)
            })
            .with_lines(|| [self.verdict(found)].into_iter())
    }

    fn entry(&self, found: &InfiniteBites) -> Entry {
        let bites = found.bites.iter().map(|Bite { row, col }| format!("{row},{col}"));
        let bites = bites.chain(self.open_bite(found).map(|_| "not-settled".into())).collect();
        let cells = vec![self.0.position.to_string().into(), winner(found).into(), bites];
        Entry { cells, text: Some(self.verdict(found)) }
    }

    fn remark(&self, found: &InfiniteBites) -> Option<Event> {
        let warning = format!("the winning bites of {} are {}", self.0.position, found.basis);
        (!found.basis.is_settled()).then_some(Event::Warning(warning))
    }
}

/// A number where it is finite, as for finite positions.
fn ordinal(value: Ordinal) -> Value {
    match value {
        Ordinal::Finite(number) => number.into(),
        infinite => infinite.to_string().into(),
    }
}

fn value(found: &InfiniteValue) -> Value {
    found.value().map_or(NOT_SETTLED.into(), ordinal)
}

impl Question for GrundyInfinite {
    type Answer = InfiniteValue;
}

impl QuestionImpl<InfiniteValue> for GrundyInfinite {
    fn about(&self) -> About {
        about("grundy", &self.0).listed(&["position", "grundy"])
    }

    fn task(&self) -> Result<Task<InfiniteValue>> {
        Ok(Task::sweeps(self.0.value(), Stored::GrundyInfinite(self.0.clone())))
    }

    fn sheet<'a>(&'a self, found: &'a InfiniteValue, _: &Selection) -> Sheet<'a> {
        let sheet = Sheet::of_value(self.about(), "grundy", value(found));
        with_basis(sheet, found.basis).with_fact("at_least", ordinal(found.at_least))
    }

    fn entry(&self, found: &InfiniteValue) -> Entry {
        Entry::of(&self.0.position, value(found))
    }

    fn remark(&self, found: &InfiniteValue) -> Option<Event> {
        let (position, InfiniteValue { at_least, basis, .. }) = (&self.0.position, found);
        Some(match basis.is_settled() {
            true => Event::Note(format!("{position}: {basis}")),
            false => Event::Warning(format!(
                "the value of {position} is at least {at_least}, and {basis}"
            )),
        })
    }
}

/// The values of many infinite positions, as [`GrundyInfinite::every_position`] asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EveryInfinitePosition(Infinite);

impl GrundyInfinite {
    /// For two infinite rows over finite ones: their value over every diagram inside those but the
    /// empty one, from one search.
    pub fn every_position(self) -> EveryInfinitePosition {
        EveryInfinitePosition(self.0)
    }
}

impl Question for EveryInfinitePosition {
    type Answer = Values;
}

impl QuestionImpl<Values> for EveryInfinitePosition {
    fn about(&self) -> About {
        about("grundy", &self.0).word("--values").only(Format::TABULAR)
    }

    fn task(&self) -> Result<Task<Values>> {
        Ok(Task::sweeps(self.0.every_value(), Stored::EveryInfinitePosition(self.0.clone())))
    }

    fn sheet<'a>(&'a self, values: &'a Values, _: &Selection) -> Sheet<'a> {
        let row = |(position, found): &(InfiniteShape, _)| {
            vec![position.to_string().into(), value(found)]
        };
        Sheet::new(self.about(), &["position", "grundy"])
            .with_rows("values", move || values.iter().map(row))
    }

    fn remark(&self, values: &Values) -> Option<Event> {
        let (position, first) = values.iter().find(|(_, found)| found.value().is_none())?;
        Some(Event::Warning(format!("some values, first that of {position}, are {}", first.basis)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    SolveInfinite(Infinite),
    GrundyInfinite(Infinite),
    EveryInfinitePosition(Infinite),
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        match self {
            Stored::SolveInfinite(asked) => AnyQuestion::new(SolveInfinite(asked)),
            Stored::GrundyInfinite(asked) => AnyQuestion::new(GrundyInfinite(asked)),
            Stored::EveryInfinitePosition(asked) => AnyQuestion::new(EveryInfinitePosition(asked)),
        }
    }
}
