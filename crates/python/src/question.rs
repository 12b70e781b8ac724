//! A question as Python holds it, and the ways to put it: for its answer, its text or its plan.

use chomp::choice::{self, Scope};
use chomp::{Answered, AnyQuestion, Format, Question as _, Saved, Selection, Style};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::answers::{self, Form};
use crate::call;
use crate::error::{Result, invalid};
use crate::job::Outbox;
use crate::lookup::Lookup;
use crate::picture::Drawing;
use crate::questions;
use crate::settings::{Cluster, Settings};
use crate::value::Value;

#[pyclass(frozen, module = "chomp._native")]
#[derive(Clone)]
pub struct Question {
    pub question: AnyQuestion,
    /// The checkpoint that it was read from. Its plan is then that of the work left.
    pub saved: Option<Saved>,
}

impl From<AnyQuestion> for Question {
    fn from(question: AnyQuestion) -> Question {
        Question { question, saved: None }
    }
}

#[pymethods]
impl Question {
    /// The names and their arguments are those of the list in `questions.rs`.
    #[new]
    #[pyo3(signature = (name, *arguments))]
    fn new(name: &str, arguments: &Bound<'_, PyTuple>) -> PyResult<Question> {
        questions::named(name, arguments).map(Question::from)
    }

    fn every_bar(&self) -> Result<Question> {
        let takes = "every_bar takes count, solve, grundy or count_positions, and a finite bar";
        self.widen(Scope::EveryBar, takes)
    }

    fn every_bite(&self) -> Result<Question> {
        self.widen(Scope::EveryBite, "every_bite takes count or grundy, and a finite position")
    }

    fn every_position(&self) -> Result<Question> {
        let takes = "every_position takes count, solve, grundy or ways_to_eat; of an infinite \
                     position, grundy";
        self.widen(Scope::EveryPosition, takes)
    }

    fn answer(&self, settings: &Bound<'_, Settings>) -> PyResult<Value> {
        self.put(settings, |answered, outbox| deliver(answered, |it| it, outbox))
    }

    /// The answers for every position inside this one, as a `Lookup`.
    fn table(&self, settings: &Bound<'_, Settings>) -> PyResult<Value> {
        let table = self.widen(Scope::Lookup, "a table holds count, solve or grundy")?;
        table.put(settings, |answered, _| Lookup::of(answered).map(Value::object))
    }

    fn render(
        &self,
        settings: &Bound<'_, Settings>,
        look: (String, String),
        sequence: Option<&str>,
        column: Option<&str>,
        offset: Option<u32>,
    ) -> PyResult<Value> {
        let (format, style) = look;
        let choose = || -> Result<(Format, Style, Selection)> {
            let selection = Selection::new()
                .sequence(sequence.map(str::parse).transpose()?)
                .column(column.map(str::parse).transpose()?)
                .offset(offset);
            let (format, style): (Format, Style) = (format.parse()?, style.parse()?);
            format.check_style(style)?;
            self.question.check(format, &selection)?;
            Ok((format, style, selection))
        };
        let (format, style, selection) = choose()?;
        self.put(settings, move |answered, _| {
            Ok(answered.select(&selection)?.styled(style).render(format)?.into())
        })
    }

    fn plan(&self, settings: &Bound<'_, Settings>, cluster: Cluster) -> PyResult<Value> {
        let Question { question, saved } = self.clone();
        call::run(settings, move |runner, _| {
            let runner = cluster.imagine(runner)?;
            let plan = saved.map_or_else(|| runner.plan(&question), |it| runner.plan_resume(&it));
            Ok(answers::plan(&plan?))
        })
    }
}

impl Question {
    fn widen(&self, scope: Scope, refusal: &str) -> Result<Question> {
        choice::widen(&self.question, scope)
            .map(Question::from)
            .map_or_else(|| invalid(refusal), Ok)
    }

    /// Runs it, writes its result file if one is wanted, and ends with what `present` makes of it.
    fn put(
        &self,
        settings: &Bound<'_, Settings>,
        present: impl FnOnce(Answered<AnyQuestion>, &Outbox) -> Result<Value> + Send + 'static,
    ) -> PyResult<Value> {
        let (question, record) = (self.question.clone(), settings.get().options.record.clone());
        call::run(settings, move |runner, outbox| {
            if record.is_some() {
                question.check(Format::Json, &Selection::new())?;
                if !question.can_be_saved() {
                    return invalid(format!("`{}` has no result file", question.describe()));
                }
            }
            let answered = runner.run(&question)?;
            if let Some(file) = &record {
                outbox.write_record(file, answered.record()?);
            }
            present(answered, outbox)
        })
    }
}

/// Returns a whole answer, or sends the items of a listing. `answered` finds it in its `owner`.
pub fn deliver<T: Send + Sync + 'static>(
    owner: T,
    answered: fn(&T) -> &Answered<AnyQuestion>,
    outbox: &Outbox,
) -> Result<Value> {
    let by_bite = match questions::form(answered(&owner))? {
        Form::Whole(value) => return Ok(value),
        Form::Listing(items) => return outbox.stream(items),
        Form::ByBite(answers) => answers,
    };
    let drawing = Drawing(Box::new(move || answered(&owner).sheet().picture()));
    Ok(Value::Made("by_bite", vec![by_bite, Value::object(drawing)]))
}
