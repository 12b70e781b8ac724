//! The forms that answers take in Python. `questions.rs` says which question has which.

use std::ops::ControlFlow;

use chomp::{
    Bars, BigUint, Bite, Board, Estimated, InfiniteBites, InfiniteShape, InfiniteValue, Move,
    Period, Plan, Positions, Shape, Sheet, Solution, Status, Table, Term, Totals, Verification,
    chocolate,
};
use serde::Serialize;

use crate::error::Result;
use crate::value::{Value, fields};

/// Takes the items of a listing, until it breaks.
pub type Visit<'v> = dyn FnMut(Value) -> ControlFlow<()> + 'v;
type Items<'a> = dyn FnOnce(&mut Visit<'_>) -> Result<()> + 'a;

pub enum Form<'a> {
    Whole(Value),
    /// Python reads these through a lazy iterator.
    Listing(Box<Items<'a>>),
    /// A dict by bite, which a notebook shows as the answer's picture.
    ByBite(Value),
}

impl<T: Into<Value>> From<T> for Form<'_> {
    fn from(value: T) -> Self {
        Form::Whole(value.into())
    }
}

pub fn listing<'a>(items: impl Iterator<Item: Into<Value>> + 'a) -> Form<'a> {
    Form::Listing(Box::new(|visit| {
        let _ = items.map(Into::into).try_for_each(visit);
        Ok(())
    }))
}

pub fn by_bite<T: Clone + Into<Value>>(answers: &[(Move, T)]) -> Form<'static> {
    Form::ByBite(Value::dict(answers.iter().cloned()))
}

/// Pairs of a position and its Grundy value.
pub fn positions(positions: &Positions) -> Form<'_> {
    Form::Listing(Box::new(|visit| Ok(positions.each(|at, value| visit((at, value).into()))?)))
}

pub fn solution(found: &Solution, of: Option<Board>) -> Value {
    winning_bites(found.winning_bites().to_vec(), of, true)
}

pub fn infinite_solution(found: &InfiniteBites) -> Value {
    winning_bites(found.bites.clone(), None, found.basis.is_settled())
}

fn winning_bites(bites: Vec<impl Into<Value>>, of: Option<Board>, is_settled: bool) -> Value {
    Value::Made("solution", vec![bites.into(), of.into(), is_settled.into()])
}

pub fn solutions(table: &Table<Solution>) -> Form<'_> {
    listing(
        table.iter().map(|(shape, found)| (shape.clone(), solution(&found, Some(shape.into())))),
    )
}

pub fn bars<T: Clone + Into<Value>>(bars: &Bars<T>) -> Value {
    Value::dict(bars.iter().map(|(rows, cols, it)| ((rows, cols), it.clone())))
}

pub fn solved_bars(bars: &Bars<Vec<Bite>>) -> Value {
    Value::dict(bars.iter().map(|(rows, cols, bites)| {
        ((rows, cols), winning_bites(bites.clone(), Some(Shape::bar(rows, cols).into()), true))
    }))
}

/// A dict by the number of squares, from 1.
pub fn by_squares(sizes: impl IntoIterator<Item: Into<Value>>) -> Value {
    Value::dict((1u32..).zip(sizes))
}

/// A dict of the numbers that are not 0, whose keys count from `first`.
pub fn nonzero(first: u32, numbers: &[BigUint]) -> Value {
    Value::dict((first..).zip(numbers.iter().cloned()).filter(|(_, it)| *it != BigUint::ZERO))
}

pub fn infinite_value(found: &InfiniteValue) -> Value {
    found.value().map_or_else(|| Value::Made("unsettled", vec![found.at_least.into()]), Value::from)
}

pub fn infinite_values(values: &[(InfiniteShape, InfiniteValue)]) -> Value {
    Value::dict(values.iter().map(|(at, it)| (Board::Infinite(at.clone()), infinite_value(it))))
}

pub fn estimate(found: &Estimated) -> Value {
    fields!(
        log10_games: found.log10_games(),
        relative_error: found.relative_error(),
        samples: found.samples(),
        log10_lower: *found.log10_bounds().start(),
        log10_upper: *found.log10_bounds().end(),
    )
}

pub fn totals(size: &Totals) -> Value {
    fields!(size =>
        positions, games, p_positions, one_winning_bite, several_winning_bites, winning_bites
    )
}

pub fn period(found: &Period) -> Value {
    fields!(found => below, grundy, period, start, pattern, first_a, last_a, last_b, proved)
}

pub fn polynomial(terms: &[Term]) -> Value {
    Value::dict(terms.iter().map(|term| {
        let parts = vec![term.numerator.clone().into(), term.denominator.clone().into()];
        ((term.m_power, term.n_power), Value::Made("fraction", parts))
    }))
}

pub fn all_heights(found: &chocolate::AllHeights) -> Value {
    fields!(
        heights: found.heights().clone(),
        ns: found.ns().clone(),
        counterexample: found.counterexample().map(<[u32]>::to_vec),
    )
}

/// A dict with the keys that the command line's JSON has for an answer of one row.
pub fn like_json(sheet: &Sheet<'_>) -> Result<Value> {
    let mut fields = sheet.fields()?;
    fields.retain(|key, _| !["format_version", "command"].contains(&key.as_str()));
    Ok(Value::dict(fields))
}

/// A dict with the keys of the command line's JSON.
pub fn serialised(form: &impl Serialize) -> Value {
    serde_json::to_value(form).expect("its keys are text").into()
}

pub fn plan(plan: &Plan) -> Value {
    let sweep = plan.sweep.as_ref();
    serialised(plan).updated(fields!(
        positions: plan.positions,
        memory: plan.memory,
        memory_limit: plan.memory_limit,
        seconds: plan.seconds,
        method: sweep.map(|sweep| sweep.method.name()),
        passes: sweep.map(|sweep| sweep.passes),
        disk: sweep.map(|sweep| sweep.disk),
    ))
}

pub fn status(status: &Status) -> Value {
    serialised(status).updated(fields!(
        complete: status.complete,
        finished_passes: status.finished,
        planned_passes: status.planned,
        seconds: status.used,
        bytes: status.bytes,
    ))
}

pub fn verdict(shown: &Verification, is_recomputed: bool) -> Value {
    serialised(shown).updated(fields!(
        recomputed: is_recomputed,
        same_method: is_recomputed.then_some(shown.same_sweep),
        primes: shown.primes.clone(),
    ))
}
