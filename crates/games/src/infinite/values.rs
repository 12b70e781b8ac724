//! The Grundy value of an infinite position, which may be an infinite ordinal.

use std::fmt;

use chomp_lattice::InfiniteShape;

use super::{Basis, Infinite, turned};
use crate::grundy::Grundy;
use crate::periods::infinite_rows::{InfiniteRows, RowsVerdict, Sought};
use crate::theorems::{self, Known, Theorem};
use crate::{Refusal, SweepQuestion};

/// An ordinal below ω + ω. It prints as `3`, `omega` or `omega+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ordinal {
    /// A whole number.
    Finite(u32),
    /// ω and this much more.
    OmegaPlus(u32),
}

impl fmt::Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ordinal::Finite(number) => write!(f, "{number}"),
            Ordinal::OmegaPlus(0) => f.write_str("omega"),
            Ordinal::OmegaPlus(number) => write!(f, "omega+{number}"),
        }
    }
}

/// What is proved of the Grundy value of an infinite position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InfiniteValue {
    /// A lower bound, which is the value if that is settled.
    pub at_least: Ordinal,
    /// What it rests on.
    pub basis: Basis,
}

impl InfiniteValue {
    /// The value, unless it is not settled.
    pub fn value(&self) -> Option<Ordinal> {
        self.basis.is_settled().then_some(self.at_least)
    }

    fn of(RowsVerdict { length, found, settled, .. }: RowsVerdict) -> InfiniteValue {
        InfiniteValue {
            at_least: Ordinal::Finite(found.unwrap_or(0).max(1)),
            basis: if settled { Basis::Period(length) } else { Basis::NotSettled(Some(length)) },
        }
    }
}

pub type Values = Vec<(InfiniteShape, InfiniteValue)>;

impl Infinite {
    pub fn value(&self) -> Box<dyn SweepQuestion<InfiniteValue>> {
        let (position, _) = turned(&self.position);
        let rest = position.rest().clone();
        let known = |at_least, basis| Box::new(Known(InfiniteValue { at_least, basis }));
        let (ordinal, theorem): (fn(u32) -> Ordinal, _) = match position.lines() {
            Some((1, 0)) => (Ordinal::OmegaPlus, Theorem::InfiniteRow),
            Some((1, 1)) => (Ordinal::Finite, Theorem::InfiniteHook),
            Some((2, 0)) if rest.is_empty() => (Ordinal::Finite, Theorem::InfiniteLosers),
            Some((2, 0)) => {
                let search = InfiniteRows { below: rest, sought: Sought::Value, up_to: self.up_to };
                return search.map(|verdicts| InfiniteValue::of(verdicts[0].1));
            }
            _ => return known(Ordinal::Finite(1), Basis::NotSettled(None)),
        };
        // The finite rest has no poison, so its corner may be bitten too. That adds 1 to its value.
        if rest.is_empty() {
            return known(ordinal(0), Basis::Theorem(theorem));
        }
        if let Some((value, _)) = theorems::grundy(&rest) {
            return known(ordinal(value + 1), Basis::Theorem(theorem));
        }
        let basis = Basis::Sweep(theorem);
        Grundy::of(rest).map(move |value| InfiniteValue { at_least: ordinal(value + 1), basis })
    }

    /// The values of two infinite rows over every diagram inside their finite ones, from one search.
    pub fn every_value(&self) -> Result<Box<dyn SweepQuestion<Values>>, Refusal> {
        let Infinite { position, up_to } = self.clone();
        if position.lines() != Some((2, 0)) || position.rest().is_empty() {
            return Err(Refusal::Invalid(format!(
                "a list of values needs two infinite rows over finite ones, such as inf,inf,9, \
                 not {position}"
            )));
        }
        let search =
            InfiniteRows { below: position.rest().clone(), sought: Sought::EveryValue, up_to };
        Ok(search.map(move |verdicts| {
            let value = |(rest, verdict)| (position.around(rest), InfiniteValue::of(verdict));
            verdicts.into_iter().map(value).collect()
        }))
    }
}
