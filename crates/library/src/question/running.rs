//! How a [`Runner`] answers and plans a question: by a theorem, by sweeps, or by its own work.

use chomp_games::theorems::Known;

use super::{Answered, Question, Stated, Task};
use crate::sweeps::Sweeps;
use crate::{Event, Plan, Result, Runner};

impl Runner<'_> {
    /// Answers a question. One that does not fit the memory is refused before any work.
    pub fn run<Q: Question>(&self, question: &Q) -> Result<Answered<Q>> {
        if let Some(Stated { theorem, answer }) = self.by_theorem(question) {
            self.audience.cancel.check()?;
            let watch = self.watch();
            watch.tell(Event::Note(format!("{}: answered by {theorem}", question.describe())));
            let answer = answer();
            watch.complete();
            let (question, theorem) = (question.clone(), Some(theorem));
            return Ok(Answered { question, answer, log: None, theorem });
        }
        let (answer, log) = match self.task(question)? {
            Task::Sweeps(sweeps) => {
                let (answer, log) = self.run_sweeps(&sweeps, question.describe(), None)?;
                (answer, Some(log))
            }
            Task::Custom(own) => ((own.run)(self)?, None),
        };
        question.remark(&answer).into_iter().for_each(|remark| self.watch().tell(remark));
        Ok(Answered { question: question.clone(), answer, log, theorem: None })
    }

    /// The answer that a theorem gives, unless a setting asks for a sweep.
    fn by_theorem<Q: Question>(&self, question: &Q) -> Option<Stated<Q::Answer>> {
        self.uses_theorems().then(|| question.by_theorem())?
    }

    /// Says what a question would take, without running it or touching its checkpoint. A question
    /// that does not fit has a plan too; one that is past a limit is an error.
    ///
    /// ```
    /// use chomp::{Count, Runner, Shape};
    ///
    /// let plan = Runner::new().memory(1 << 30).plan(&Count::new(Shape::bar(20, 20)))?;
    /// assert!(!plan.fits && plan.fewest_workers > Some(1));
    /// # Ok::<(), chomp::Error>(())
    /// ```
    pub fn plan(&self, question: &impl Question) -> Result<Plan> {
        let theorem = self.by_theorem(question).map(|stated| stated.theorem);
        let mut plan = match self.task(question)? {
            Task::Sweeps(Sweeps { stored, .. }) if theorem.is_some() => {
                let idle = Sweeps { ask: Box::new(Known(())), stored };
                Plan { theorem, ..self.plan_sweeps(&idle, None)? }
            }
            Task::Sweeps(sweeps) => self.plan_sweeps(&sweeps, None)?,
            Task::Custom(own) => (own.plan)(self)?,
        };
        if plan.job.is_empty() {
            plan.job = question.describe();
        }
        Ok(plan)
    }

    /// A plan for this worker alone, from the cost model, at once.
    pub(crate) fn rough_plan(&self, question: &impl Question) -> Result<Plan> {
        match question.task()? {
            Task::Sweeps(sweeps) => self.rough_plan_of(&sweeps),
            Task::Custom(own) => (own.plan)(self),
        }
    }

    fn task<Q: Question>(&self, question: &Q) -> Result<Task<Q::Answer>> {
        let task = question.task()?;
        self.admit(if let Task::Sweeps(it) = &task { Some(&*it.stored) } else { None })?;
        Ok(task)
    }
}
