//! What all questions have in common.

mod answered;
mod any;
mod running;
pub mod sharing;
mod stored_form;
mod task;

use std::fmt::Debug;

use serde_json::Value;

pub use self::answered::Answered;
pub use self::any::{AnyAnswer, AnyQuestion};
pub use self::sharing::Shareable;
pub use self::stored_form::{Registered, StoredForm};
pub use self::task::{CustomWork, Task};
pub use crate::sheet::{About, Selectable};
use crate::{Event, Format, Result, Runner, Selection, Sheet, Theorem};

/// Something that the library answers. Only the library's own types implement it.
pub trait Question:
    QuestionImpl<<Self as Question>::Answer> + Clone + Debug + Send + Sync + 'static
{
    /// The type of its answer.
    type Answer: Debug + Send + Sync + 'static;

    /// Answers it on this machine, with the defaults of a [`Runner`].
    fn answer(&self) -> Result<Self::Answer> {
        Runner::new().run(self).map(Answered::into_answer)
    }

    /// The words that ask it of the `chomp` program, such as `count 7x7 --mod 10`. Result files,
    /// b-files and checkpoints name it by these, so they never change.
    fn describe(&self) -> String {
        self.about().description()
    }

    /// Refuses, with no work, a question that makes no sense, or a format or a selection that its
    /// answer lacks. Whether it is too large is for [`Runner::plan`] to say.
    fn check(&self, format: Format, selection: &Selection) -> Result<()> {
        self.task()?;
        self.about().check(format, selection)
    }

    /// Whether it takes a checkpoint, and its answer can be [recorded](Answered::record).
    fn can_be_saved(&self) -> bool {
        matches!(self.task(), Ok(Task::Sweeps(_)))
    }

    /// Whether workers share its work. If not, one of them may ask it alone.
    fn uses_workers(&self) -> bool {
        self.task().is_ok_and(|task| task.uses_workers())
    }
}

/// What the module of a question provides, for answers of type `A`. It cannot be named from
/// outside, so it may change.
pub trait QuestionImpl<A> {
    /// What is known of the answer before any work.
    fn about(&self) -> About;

    /// How it is answered. This must be quick: sizes are judged later.
    fn task(&self) -> Result<Task<A>>;

    /// How a table of every position answers it, if one can.
    fn shareable(&self) -> Option<Shareable<'_, A>> {
        None
    }

    /// The answer in every format. [`About::check`] has allowed the selection.
    fn sheet<'a>(&'a self, answer: &'a A, selection: &Selection) -> Sheet<'a>;

    /// The answer as one line of a list, for a question that is [`About::listed`].
    fn entry(&self, _answer: &A) -> Entry {
        Entry::default()
    }

    /// The answer, if a theorem gives it with no sweep.
    fn by_theorem(&self) -> Option<Stated<A>> {
        None
    }

    /// What the user should be told beside an answer that has just been found.
    fn remark(&self, _answer: &A) -> Option<Event> {
        None
    }
}

/// A theorem, with the way to the answer that it gives. A plan does not take that way.
pub struct Stated<A> {
    pub theorem: Theorem,
    pub answer: Box<dyn FnOnce() -> A>,
}

impl<A: 'static> Stated<A> {
    pub fn new(theorem: Theorem, answer: impl FnOnce() -> A + 'static) -> Stated<A> {
        Stated { theorem, answer: Box::new(answer) }
    }
}

/// One line of a list of answers.
#[derive(Default)]
pub struct Entry {
    /// A cell for each of the columns that [`About::listed`] names.
    pub cells: Vec<Value>,
    /// The line as text, if that is not just its last cell.
    pub text: Option<String>,
}

impl Entry {
    /// A position and its value.
    pub fn of(position: impl ToString, value: Value) -> Entry {
        Entry { cells: vec![position.to_string().into(), value], text: None }
    }
}
