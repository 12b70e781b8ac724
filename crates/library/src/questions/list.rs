//! Many questions of one kind.

mod running;

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::question::sharing::Quantity;
use crate::question::{About, CustomWork, Entry, QuestionImpl, StoredForm, Task};
use crate::sheet::plain;
use crate::sweeps::Sweeps;
use crate::{AnyQuestion, Count, Error, Grundy, Question, Result, Selection, Shape, Sheet, Solve};

/// One question about many positions, answered in order. All are sized before any is started, and
/// an error names its [item](Error::item). Counts, solutions and Grundy values of similar diagrams
/// share their sweeps.
///
/// ```
/// use chomp::{Grundy, List, Question, Shape};
///
/// let squares = List::new((1..=4).map(|side| Grundy::new(Shape::bar(side, side))));
/// assert_eq!(squares.answer()?, [0, 2, 5, 6]);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone)]
pub struct List<Q> {
    len: usize,
    question: Arc<dyn Fn(usize) -> Q + Send + Sync>,
    is_one_sweep: bool,
}

impl<Q: Question> List<Q> {
    /// These questions, which may differ only in their boards.
    pub fn new(questions: impl IntoIterator<Item = Q>) -> List<Q> {
        let questions: Vec<Q> = questions.into_iter().collect();
        List::from_fn(questions.len(), move |index| questions[index].clone())
    }

    /// The same, for questions that are too large to hold at once. Each is made several times.
    pub fn from_fn(len: usize, question: impl Fn(usize) -> Q + Send + Sync + 'static) -> List<Q> {
        List { len, question: Arc::new(question), is_one_sweep: false }
    }

    /// The same list as a single job, which [can be saved](Question::can_be_saved). It takes
    /// counts, solutions or Grundy values of diagrams, and sweeps the least diagram that holds them
    /// all, each turned to lie flat.
    ///
    /// ```
    /// use chomp::{Count, List, Record, Runner, Shape};
    ///
    /// let list = List::new([Shape::bar(3, 3), Shape::new([5, 1])].map(Count::new));
    /// let text = Runner::new().run(&list.in_one_sweep())?.record()?;
    /// assert!(text.contains("1232") && Record::parse(&text).is_ok());
    /// # Ok::<(), chomp::Error>(())
    /// ```
    pub fn in_one_sweep(self) -> List<Q> {
        List { is_one_sweep: true, ..self }
    }

    fn position(&self, index: usize) -> Option<Shape> {
        Some(self.get(index).shareable()?.position.clone())
    }

    /// The sweep that answers these questions together.
    fn sweep_of(&self, members: &[usize]) -> Result<Sweeps<Vec<Q::Answer>>> {
        let refusal = || {
            Error::invalid(
                "a list can be saved or recorded only if it asks for the total games, the solutions \
                 or the Grundy values of diagrams that are not empty",
            )
        };
        let position =
            |&index: &usize| self.position(index).ok_or_else(|| refusal().of_item(index));
        let positions: Vec<Shape> = members.iter().map(position).collect::<Result<_>>()?;
        let first = self.get(*members.first().ok_or_else(refusal)?);
        let first = first.shareable().ok_or_else(refusal)?;
        let (ask, quantity) = (first.of_each(&positions), first.quantity);
        Ok(Sweeps { ask, stored: Arc::new(Stored::List { quantity, positions }) })
    }

    fn get(&self, index: usize) -> Q {
        (self.question)(index)
    }
}

/// The task of one question, if its answer can stand in a list like `first`.
fn task_in_list<Q: Question>(question: &Q, first: &About) -> Result<Task<Q::Answer>> {
    let about = question.about();
    if about.listed.is_empty() {
        return Err(Error::invalid("its answer is too large for a line of a list"));
    }
    if (about.listed, &about.parameters) != (first.listed, &first.parameters) {
        return Err(Error::invalid("the questions of a list may differ only in their boards"));
    }
    question.task()
}

impl<Q> fmt::Debug for List<Q> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("List").field("len", &self.len).finish_non_exhaustive()
    }
}

impl<Q: Question> Question for List<Q> {
    type Answer = Vec<Q::Answer>;
}

impl<Q: Question> QuestionImpl<Vec<Q::Answer>> for List<Q> {
    fn about(&self) -> About {
        let first = if self.len == 0 { About::new("list") } else { self.get(0).about() };
        let mut about = About::new(first.command).word(format_args!("on {} positions", self.len));
        (about.parameters, about.listed) = (first.parameters, first.listed);
        about
    }

    fn task(&self) -> Result<Task<Vec<Q::Answer>>> {
        if self.is_one_sweep {
            let (all, first) = (Vec::from_iter(0..self.len), self.about());
            for &index in &all {
                task_in_list(&self.get(index), &first).map_err(|error| error.of_item(index))?;
            }
            return self.sweep_of(&all).map(Task::Sweeps);
        }
        let (planned, list) = (self.clone(), self.clone());
        Ok(Task::Custom(CustomWork {
            uses_workers: true,
            plan: Box::new(move |runner| planned.plan(runner)),
            run: Box::new(move |runner| list.run(runner)),
        }))
    }

    fn sheet<'a>(&'a self, answers: &'a Vec<Q::Answer>, _: &Selection) -> Sheet<'a> {
        let entries = || answers.iter().enumerate().map(|(index, it)| self.get(index).entry(it));
        let line = |Entry { cells, text }| text.or_else(|| cells.last().map(plain));
        let about = self.about();
        let columns = about.listed;
        Sheet::new(about, columns)
            .with_rows("answers", move || entries().map(|entry| entry.cells))
            .with_text(move |out| {
                Ok(entries().filter_map(line).try_for_each(|line| writeln!(out, "{line}"))?)
            })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    List { quantity: Quantity, positions: Vec<Shape> },
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        let Stored::List { quantity, positions } = self;
        let ask = |position: Shape| match quantity {
            Quantity::Games { modulus } => AnyQuestion::new(Count::new(position).modulo(modulus)),
            Quantity::Grundy => AnyQuestion::new(Grundy::new(position)),
            Quantity::WinningBites => AnyQuestion::new(Solve::new(position)),
        };
        AnyQuestion::new(List::new(positions.into_iter().map(ask)).in_one_sweep())
    }

    fn can_be_split(&self) -> bool {
        matches!(self, Stored::List { quantity: Quantity::Games { .. }, .. })
    }

    fn modulus(&mut self) -> Option<&mut Option<u64>> {
        let Stored::List { quantity: Quantity::Games { modulus }, .. } = self else { return None };
        Some(modulus)
    }
}
