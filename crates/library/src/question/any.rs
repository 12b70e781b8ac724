//! A question whose type is known only at run time.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::{About, Entry, Question, QuestionImpl, Shareable, Stated, Task};
use crate::{Event, Result, Selection, Sheet};

/// Any question: one from a file, or one that a user has chosen.
///
/// ```
/// use chomp::{AnyQuestion, BigUint, Count, Question, Shape};
///
/// let question = AnyQuestion::new(Count::new(Shape::bar(2, 2)));
/// assert!(question.downcast::<Count>().is_some());
/// assert_eq!(question.answer()?.downcast::<BigUint>(), Some(&10u32.into()));
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyQuestion(Arc<dyn Erased>);

/// The answer to an [`AnyQuestion`].
#[derive(Debug)]
pub struct AnyAnswer(Box<dyn ErasedAnswer>);

trait Erased: QuestionImpl<AnyAnswer> + Any + Debug + Send + Sync {}

trait ErasedAnswer: Any + Debug + Send + Sync {}

impl<A: Any + Debug + Send + Sync> ErasedAnswer for A {}

#[derive(Debug)]
struct Typed<Q>(Q);

impl AnyQuestion {
    /// Forgets the type of a question.
    pub fn new(question: impl Question) -> AnyQuestion {
        let already = (&question as &dyn Any).downcast_ref::<AnyQuestion>().cloned();
        already.unwrap_or_else(|| AnyQuestion(Arc::new(Typed(question))))
    }

    /// The question, if it is of this type.
    pub fn downcast<Q: Question>(&self) -> Option<&Q> {
        (&*self.0 as &dyn Any).downcast_ref::<Typed<Q>>().map(|typed| &typed.0)
    }
}

impl AnyAnswer {
    pub(crate) fn new<A: Any + Debug + Send + Sync>(answer: A) -> AnyAnswer {
        AnyAnswer(Box::new(answer))
    }

    /// The answer, if it is of this type.
    pub fn downcast<A: Any>(&self) -> Option<&A> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    fn of<Q: Question>(&self) -> &Q::Answer {
        self.downcast().expect("an answer stays with its question")
    }
}

impl<Q: Question> Erased for Typed<Q> {}

impl<Q: Question> QuestionImpl<AnyAnswer> for Typed<Q> {
    fn about(&self) -> About {
        self.0.about()
    }

    fn task(&self) -> Result<Task<AnyAnswer>> {
        Ok(self.0.task()?.map(AnyAnswer::new))
    }

    fn shareable(&self) -> Option<Shareable<'_, AnyAnswer>> {
        Some(self.0.shareable()?.map(AnyAnswer::new))
    }

    fn sheet<'a>(&'a self, answer: &'a AnyAnswer, selection: &Selection) -> Sheet<'a> {
        self.0.sheet(answer.of::<Q>(), selection)
    }

    fn entry(&self, answer: &AnyAnswer) -> Entry {
        self.0.entry(answer.of::<Q>())
    }

    fn by_theorem(&self) -> Option<Stated<AnyAnswer>> {
        let Stated { theorem, answer } = self.0.by_theorem()?;
        Some(Stated::new(theorem, || AnyAnswer::new(answer())))
    }

    fn remark(&self, answer: &AnyAnswer) -> Option<Event> {
        self.0.remark(answer.of::<Q>())
    }
}

impl Question for AnyQuestion {
    type Answer = AnyAnswer;
}

impl QuestionImpl<AnyAnswer> for AnyQuestion {
    fn about(&self) -> About {
        self.0.about()
    }

    fn task(&self) -> Result<Task<AnyAnswer>> {
        self.0.task()
    }

    fn shareable(&self) -> Option<Shareable<'_, AnyAnswer>> {
        self.0.shareable()
    }

    fn sheet<'a>(&'a self, answer: &'a AnyAnswer, selection: &Selection) -> Sheet<'a> {
        self.0.sheet(answer, selection)
    }

    fn entry(&self, answer: &AnyAnswer) -> Entry {
        self.0.entry(answer)
    }

    fn by_theorem(&self) -> Option<Stated<AnyAnswer>> {
        self.0.by_theorem()
    }

    fn remark(&self, answer: &AnyAnswer) -> Option<Event> {
        self.0.remark(answer)
    }
}
