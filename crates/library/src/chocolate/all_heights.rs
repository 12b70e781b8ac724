//! The theorem on the xor law, tested on every height in a range.

use std::io::Write;

use chomp_games::chocolate::{self as games, Counterexample};
use num_bigint::BigUint;
use serde_json::Value;

use super::no_such_bar;
use crate::question::{About, QuestionImpl, Task};
use crate::sheet::big;
use crate::{Question, Result, Selection, Sheet};

/// Tests that the xor law holds exactly when the height is NS, for every height from 0…N to 0…N.
///
/// ```
/// use chomp::Question;
/// use chomp::chocolate::CheckAllHeights;
///
/// let found = CheckAllHeights::new(7).answer()?;
/// assert_eq!((found.heights(), found.ns()), (&6435u32.into(), &38u32.into()));
/// assert_eq!(found.counterexample(), None);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CheckAllHeights {
    up_to: u32,
}

/// The answer to [`CheckAllHeights`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AllHeights(games::AllHeights);

impl CheckAllHeights {
    /// The heights with z and f(z) up to this number, which is at most 511.
    pub fn new(up_to: u32) -> CheckAllHeights {
        CheckAllHeights { up_to }
    }
}

impl AllHeights {
    /// How many heights there are.
    pub fn heights(&self) -> &BigUint {
        &self.0.heights
    }

    /// How many of them are NS.
    pub fn ns(&self) -> &BigUint {
        &self.0.ns
    }

    /// The values of a shortest height that has only one of the law and the property.
    pub fn counterexample(&self) -> Option<&[u32]> {
        self.0.counterexample.as_ref().map(|found| &found.heights[..])
    }
}

impl Question for CheckAllHeights {
    type Answer = AllHeights;
}

impl QuestionImpl<AllHeights> for CheckAllHeights {
    fn about(&self) -> About {
        About::new("bar check").option("all-heights", Some(self.up_to))
    }

    fn task(&self) -> Result<Task<AllHeights>> {
        Ok(Task::direct(
            &self.up_to,
            |&up_to, _| games::AllHeights::needs(up_to).map_err(no_such_bar),
            |&up_to, on| {
                let found = games::AllHeights::check(up_to, &|done| on.watch.advance(done));
                found.map_err(no_such_bar)?.map(AllHeights).ok_or_else(|| on.watch.stopped())
            },
        ))
    }

    fn sheet<'a>(&'a self, found: &'a AllHeights, _: &Selection) -> Sheet<'a> {
        let (up_to, counterexample) = (self.up_to, found.counterexample());
        let columns = ["up_to", "heights", "ns_heights", "xor_exactly_when_ns", "counterexample"];
        let (holds, listed) =
            (counterexample.is_none().into(), counterexample.map(Value::from).into());
        Sheet::new(self.about(), &columns)
            .with_row(vec![up_to.into(), big(found.heights()), big(found.ns()), holds, listed])
            .with_text(move |out| {
                let range = format!("z <= {up_to}, f(z) <= {up_to}");
                writeln!(out, "Heights checked: {}, all those with {range}", found.heights())?;
                writeln!(out, "With the NS property: {}", found.ns())?;
                let claim = "Xor law exactly when NS";
                let Some(Counterexample { heights, xor_law }) = &found.0.counterexample else {
                    return Ok(writeln!(out, "{claim}: holds")?);
                };
                let has = if *xor_law { "the xor law" } else { "the NS property" };
                Ok(writeln!(out, "{claim}: fails\n  counterexample: {heights:?} has only {has}")?)
            })
    }
}
