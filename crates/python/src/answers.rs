//! Each kind of answer in Python's types.

use std::ops::ControlFlow;

use chomp::{
    Answered, AnyQuestion, Bars, BigUint, Bite, Board, CensusTriangle, Checked, CountByBites,
    Estimated, EveryStaircase, Format, Games, GrundyPeriod, InfiniteBites, InfiniteShape,
    InfiniteValue, Move, Period, Plan, Positions, Question, Shape, Solution, Solve, Table, Term,
    Totals, chocolate,
};

use crate::error::{Result, invalid};
use crate::lookup::Lookup;
use crate::value::{Value, fields};

pub type Any = Answered<AnyQuestion>;

/// Returns from the function with the first arm whose type the answer has.
macro_rules! by_type {
    ($answered:expr, $($answer:ident: $type:ty => $value:expr,)+) => {
        $(if let Some($answer) = $answered.answer().downcast::<$type>() {
            return Ok($value);
        })+
    };
}

fn solution(bites: impl IntoIterator<Item: Into<Value>>, of: Option<Board>) -> Value {
    Value::Made("solution", vec![Value::list(bites), of.into(), true.into()])
}

fn bars<T: Clone + Into<Value>>(bars: &Bars<T>) -> Value {
    Value::dict(bars.iter().map(|(rows, cols, it)| ((rows, cols), it.clone())))
}

fn solved_bars(bars: &Bars<Vec<Bite>>) -> Value {
    Value::dict(bars.iter().map(|(rows, cols, bites)| {
        ((rows, cols), solution(bites.iter().copied(), Some(Shape::bar(rows, cols).into())))
    }))
}

fn by_squares(sizes: impl IntoIterator<Item: Into<Value>>) -> Value {
    Value::dict((1u32..).zip(sizes))
}

fn nonzero(first: u32, numbers: &[BigUint]) -> Value {
    Value::dict((first..).zip(numbers.iter().cloned()).filter(|(_, it)| *it != BigUint::ZERO))
}

type InfiniteValues = Vec<(InfiniteShape, InfiniteValue)>;

fn infinite_value(found: &InfiniteValue) -> Value {
    found.value().map_or_else(|| Value::Made("unsettled", vec![found.at_least.into()]), Value::from)
}

fn infinite_values(values: &InfiniteValues) -> impl Iterator<Item = (Board, Value)> {
    values
        .iter()
        .map(|(position, found)| (Board::Infinite(position.clone()), infinite_value(found)))
}

fn json(answered: &Any) -> Result<Value> {
    let text = answered.sheet().render(Format::Json)?;
    let mut json: serde_json::Map<_, _> = serde_json::from_str(&text).or_else(invalid)?;
    json.retain(|key, _| !["format_version", "command"].contains(&key.as_str()));
    Ok(Value::dict(json))
}

pub fn whole(answered: Any) -> Result<Value> {
    Lookup::of(answered).map(Value::Lookup).or_else(|answered| plain(&answered))
}

pub fn plain(answered: &Any) -> Result<Value> {
    let question = answered.question();
    if question.downcast::<CountByBites>().is_some() {
        by_type!(answered, games: Vec<BigUint> => nonzero(0, games),);
    }
    if let Some(triangle) = question.downcast::<CensusTriangle>() {
        let first = triangle.first_column();
        by_type!(answered,
            rows: Vec<Vec<BigUint>> => by_squares(rows.iter().map(|row| nonzero(first, row))),
        );
    }
    by_answer(answered)
}

fn board_of(answered: &Any) -> Option<Board> {
    answered.question().downcast::<Solve>().map(|solve| solve.board().clone())
}

/// The type of an answer that Python can be given.
#[diagnostic::on_unimplemented(note = "add an arm for it to `answers!` in python/src/answers.rs")]
pub trait InPython {}

// `plain` tells the first two by their question, and `each` lists the others.
impl InPython for Vec<BigUint> {}
impl InPython for Vec<Vec<BigUint>> {}
impl InPython for Positions {}
impl InPython for Games {}

/// Makes `by_answer`, and lets the questions with answers of these types be asked.
macro_rules! answers {
    ($answered:ident, $($answer:ident: $type:ty => $value:expr,)+) => {
        $(impl InPython for $type {})+

        fn by_answer($answered: &Any) -> Result<Value> {
            by_type!($answered, $($answer: $type => $value,)+);
            let question = $answered.question().describe();
            invalid(format!("the answer to `{question}` has no form in Python"))
        }
    };
}

answers! {
    answered,
    number: BigUint => number.clone().into(),
    number: u32 => (*number).into(),
    number: u64 => (*number).into(),
    found: Solution => solution(found.winning_bites().to_vec(), board_of(answered)),
    table: Bars<BigUint> => bars(table),
    table: Bars<u32> => bars(table),
    table: Bars<u64> => bars(table),
    table: Bars<Vec<Bite>> => solved_bars(table),
    bites: Vec<(Move, BigUint)> => Value::dict(bites.clone()),
    bites: Vec<(Move, u32)> => Value::dict(bites.clone()),
    found: InfiniteBites => Value::Made(
        "solution",
        vec![found.bites.clone().into(), Value::None, found.basis.is_settled().into()],
    ),
    found: InfiniteValue => infinite_value(found),
    values: InfiniteValues => Value::dict(infinite_values(values)),
    found: Estimated => fields!(
        log10_games: found.log10_games(),
        relative_error: found.relative_error(),
        samples: found.samples(),
        log10_lower: *found.log10_bounds().start(),
        log10_upper: *found.log10_bounds().end(),
    ),
    sizes: Vec<u64> => by_squares(sizes.iter().copied()),
    sizes: Vec<Totals> => by_squares(sizes.iter().map(|it| fields!(it =>
        positions, games, p_positions, one_winning_bite, several_winning_bites, winning_bites
    ))),
    periods: Vec<Period> => Value::list(periods.iter().map(|it| fields!(it =>
        below, grundy, period, start, pattern, first_a, last_a, last_b, proved
    ))),
    found: GrundyPeriod => fields!(found => period, start, pattern, proved),
    terms: Vec<Term> => Value::dict(terms.iter().map(|term| {
        let parts = vec![term.numerator.clone().into(), term.denominator.clone().into()];
        ((term.m_power, term.n_power), Value::Made("fraction", parts))
    })),
    found: Checked => fields!(found => positions, counterexample),
    _findings: chocolate::Findings => json(answered)?,
    found: chocolate::AllHeights => fields!(
        heights: found.heights().clone(),
        ns: found.ns().clone(),
        counterexample: found.counterexample().map(<[u32]>::to_vec),
    ),
}

/// Visits the items of a listing. Positions come alone, or in pairs `with_values`.
pub fn each(
    answered: &Any,
    with_values: bool,
    visit: &mut dyn FnMut(Value) -> ControlFlow<()>,
) -> Result<()> {
    if let Some(positions) = answered.answer().downcast::<Positions>() {
        return Ok(positions.each(|position, value| {
            visit(if with_values { (position, value).into() } else { position.into() })
        })?);
    }
    let _ = items(answered)?.try_for_each(visit);
    Ok(())
}

fn items(answered: &Any) -> Result<Box<dyn Iterator<Item = Value> + '_>> {
    if let Some(question) = answered.question().downcast::<EveryStaircase>() {
        let staircases = question.staircase().inside();
        by_type!(answered,
            ways: Vec<BigUint> => Box::new(staircases.zip(ways.iter().cloned()).map(Value::from)),
        );
    }
    by_type!(answered,
        values: InfiniteValues => Box::new(infinite_values(values).map(Value::from)),
        games: Games => Box::new(games.iter().map(Value::from)),
        table: Table<BigUint> => Box::new(table.iter().map(Value::from)),
        table: Table<Solution> => Box::new(table.iter().map(|(shape, found)| {
            (shape.clone(), solution(found.winning_bites().to_vec(), Some(shape.into()))).into()
        })),
        values: chocolate::Values => Box::new(values.iter().map(|(place, value)| {
            (Value::tuple(place), value).into()
        })),
    );
    invalid(format!("`{}` is not a listing", answered.question().describe()))
}

pub fn plan(plan: Plan) -> Value {
    let sweep = plan.sweep.as_ref();
    fields!(
        job: plan.job.as_str(),
        positions: plan.positions,
        memory: plan.memory,
        memory_limit: plan.memory_limit,
        fits: plan.fits,
        fewest_workers: plan.fewest_workers,
        seconds: plan.seconds,
        open_ended: plan.open_ended,
        theorem: plan.theorem.map(|theorem| theorem.name()),
        method: sweep.map(|sweep| sweep.method.name()),
        passes: sweep.map(|sweep| sweep.passes),
        disk: sweep.map(|sweep| sweep.disk),
        warnings: plan.warnings.clone(),
    )
}
