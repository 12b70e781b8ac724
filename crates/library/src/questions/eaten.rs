//! The ways to have eaten a staircase.

use std::io::Write;

use chomp_games::{count, eaten};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::error::refused;
use crate::question::sharing::unswept;
use crate::question::{About, QuestionImpl, StoredForm, Task};
use crate::sheet::big;
use crate::{AnyQuestion, Question, Result, Selection, Shape, Sheet};

/// In how many ways just this staircase can have been eaten from the far corner of a larger bar.
///
/// ```
/// use chomp::{Question, Shape, WaysToEat};
///
/// assert_eq!(WaysToEat::new(Shape::new([2])).answer()?, 2u32.into());
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WaysToEat {
    staircase: Shape,
}

/// [`WaysToEat`] for every staircase inside one, in the order of [`Shape::inside`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EveryStaircase {
    staircase: Shape,
}

impl WaysToEat {
    /// The staircase, as seen from that corner.
    pub fn new(staircase: Shape) -> WaysToEat {
        WaysToEat { staircase }
    }

    /// The same for every staircase inside this one.
    pub fn every_staircase(self) -> EveryStaircase {
        EveryStaircase { staircase: self.staircase }
    }
}

fn about(staircase: &Shape) -> About {
    About::new("count").word(staircase.compact()).word("--eaten")
}

const COLUMNS: [&str; 2] = ["position", "ways"];

impl EveryStaircase {
    /// The largest one.
    pub fn staircase(&self) -> &Shape {
        &self.staircase
    }
}

impl Question for WaysToEat {
    type Answer = BigUint;
}

impl QuestionImpl<BigUint> for WaysToEat {
    fn about(&self) -> About {
        about(&self.staircase)
    }

    fn task(&self) -> Result<Task<BigUint>> {
        let staircase = self.staircase.clone();
        Ok(Task::sweeps(count::Count::ways_to_eat(staircase.clone()), Stored::Eaten { staircase }))
    }

    fn sheet<'a>(&'a self, ways: &'a BigUint, _: &Selection) -> Sheet<'a> {
        Sheet::new(self.about(), &COLUMNS)
            .with_row(vec![self.staircase.to_string().into(), big(ways)])
            .with_text(move |out| Ok(writeln!(out, "{ways}")?))
    }
}

impl Question for EveryStaircase {
    type Answer = Vec<BigUint>;
}

impl QuestionImpl<Vec<BigUint>> for EveryStaircase {
    fn about(&self) -> About {
        about(&self.staircase).word("--values")
    }

    fn task(&self) -> Result<Task<Vec<BigUint>>> {
        fn planned(largest: &Shape) -> Result<eaten::EveryStaircase> {
            eaten::EveryStaircase::new(largest.clone()).map_err(refused)
        }
        Ok(Task::direct(
            &self.staircase,
            |largest, _| Ok(planned(largest)?.needs()),
            |largest, on| {
                let ways = planned(largest)?.ways(on.kernel, &|done| on.watch.advance(done));
                ways.map_err(|why| unswept(why, &on.watch))
            },
        ))
    }

    fn sheet<'a>(&'a self, ways: &'a Vec<BigUint>, _: &Selection) -> Sheet<'a> {
        let row = |(shape, ways): (Shape, _)| vec![shape.to_string().into(), big(ways)];
        Sheet::new(self.about(), &COLUMNS)
            .with_rows("values", move || self.staircase.inside().zip(ways).map(row))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Eaten { staircase: Shape },
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        let Stored::Eaten { staircase } = self;
        AnyQuestion::new(WaysToEat { staircase })
    }

    fn can_be_split(&self) -> bool {
        true
    }
}
