//! What each cut of a chocolate bar leaves.

use std::collections::HashMap;

use super::{Bar, Grundy};
use crate::picture::Mark;
use crate::question::{About, QuestionImpl, Task};
use crate::{Move, Question, Result, Selection, Sheet};

/// The [`Grundy`] value of what each [cut](Move::Cut) of a bar leaves, in order.
#[derive(Clone, Debug)]
pub struct EveryBite {
    bar: Bar,
}

impl Grundy {
    /// The same of what each cut leaves.
    pub fn every_bite(self) -> EveryBite {
        EveryBite { bar: self.bar }
    }
}

impl Question for EveryBite {
    type Answer = Vec<(Move, u32)>;
}

impl QuestionImpl<Vec<(Move, u32)>> for EveryBite {
    fn about(&self) -> About {
        self.bar.about("bar grundy").word("--every-bite").picture(self.bar.drawn_squares())
    }

    fn task(&self) -> Result<Task<Vec<(Move, u32)>>> {
        Ok(self.bar.values().map(|all| {
            let left = all.bar.cubes.moves(all.bar.cubes.corner());
            let mut cuts: Vec<_> = left.map(|at| (all.bar.cut(at), all.values.at(at))).collect();
            cuts.sort();
            cuts
        }))
    }

    fn sheet<'a>(&'a self, cuts: &'a Vec<(Move, u32)>, _: &Selection) -> Sheet<'a> {
        let row = |(cut, value): &(Move, u32)| [cut.cells(), vec![(*value).into()]].concat();
        Sheet::new(self.about(), &self.bar.columns())
            .with_fact("position", self.bar.corner(","))
            .with_rows("bites", move || cuts.iter().map(row))
            .with_picture(|| {
                let values: HashMap<_, _> = cuts.iter().cloned().collect();
                let figure = self.bar.with_cuts(&|cut| Mark::grundy(values[cut]));
                figure.titled(&(self.bar.title() + ": the Grundy value that each cut leaves"))
            })
    }
}
