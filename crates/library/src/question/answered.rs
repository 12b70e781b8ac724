//! A question with its answer.

use super::Question;
use crate::sweeps::RunLog;
use crate::{Result, Selection, Sheet, Theorem};

/// A question with its answer, ready to be written or recorded.
///
/// ```
/// use chomp::{Count, Format, Runner, Selection, Sequence, Shape};
///
/// let table = Runner::new().run(&Count::new(Shape::bar(3, 3)).every_bar())?;
/// assert_eq!(table.answer().get(2, 3), Some(&58u32.into()));
///
/// let diagonal = Selection::new().sequence(Sequence::Diagonal);
/// assert_eq!(table.select(&diagonal)?.render(Format::Text)?, "1 1\n2 10\n3 1232\n");
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Debug)]
pub struct Answered<Q: Question> {
    pub(crate) question: Q,
    pub(crate) answer: Q::Answer,
    pub(crate) log: Option<RunLog>,
    pub(crate) theorem: Option<Theorem>,
}

impl<Q: Question> Answered<Q> {
    /// The question.
    pub fn question(&self) -> &Q {
        &self.question
    }

    /// The answer.
    pub fn answer(&self) -> &Q::Answer {
        &self.answer
    }

    /// The answer alone.
    pub fn into_answer(self) -> Q::Answer {
        self.answer
    }

    /// The theorem that gave the answer, if no sweep did.
    pub fn theorem(&self) -> Option<Theorem> {
        self.theorem
    }

    /// The whole answer, as a table, a text or a picture.
    pub fn sheet(&self) -> Sheet<'_> {
        self.sheet_of(&Selection::new())
    }

    fn sheet_of(&self, selection: &Selection) -> Sheet<'_> {
        let sheet = self.question.sheet(&self.answer, selection);
        self.theorem.into_iter().fold(sheet, |sheet, it| sheet.with_fact("theorem", it.name()))
    }

    /// One sequence or column of the answer.
    pub fn select(&self, selection: &Selection) -> Result<Sheet<'_>> {
        self.question.about().check_selection(selection)?;
        Ok(self.sheet_of(selection).selected(selection))
    }
}
