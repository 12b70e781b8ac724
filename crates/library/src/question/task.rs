//! How a question is answered: by passes of a sweep, or by work of its own.

use std::sync::Arc;

use chomp_engine::Needs;
use chomp_games::{SweepQuestion, Tuning};

use crate::runner::Context;
use crate::sweeps::{AnyStoredForm, Sweeps};
use crate::{Error, Plan, Result, Runner};

pub enum Task<A> {
    /// Workers share it, checkpoints save it, and result files record it.
    Sweeps(Sweeps<A>),
    Custom(CustomWork<A>),
}

/// Work that plans and runs itself.
pub struct CustomWork<A> {
    pub uses_workers: bool,
    pub plan: Box<OnRunner<Plan>>,
    pub run: Box<OnRunner<A>>,
}

type OnRunner<T> = dyn Fn(&Runner<'_>) -> Result<T>;

impl<A: Send + 'static> Task<A> {
    /// The passes that `ask` names, for the question that files hold in the
    /// [form](super::StoredForm) `stored`.
    pub fn sweeps(
        ask: impl SweepQuestion<A> + 'static,
        stored: impl AnyStoredForm + 'static,
    ) -> Task<A> {
        Task::Sweeps(Sweeps { ask: Box::new(ask), stored: Arc::new(stored) })
    }

    /// A computation on one worker, which is refused unless its `needs` fit the memory. If they
    /// say that it is threaded, it runs in a rayon pool of the threads allowed.
    pub fn direct<Q: Clone + Sync + 'static>(
        question: &Q,
        needs: fn(&Q, &Tuning) -> Result<Needs>,
        compute: fn(&Q, &Context<'_>) -> Result<A>,
    ) -> Task<A> {
        let (planned, question) = (question.clone(), question.clone());
        Task::Custom(CustomWork {
            uses_workers: false,
            plan: Box::new(move |runner| runner.plan_direct(|tuning| needs(&planned, tuning))),
            run: Box::new(move |runner| {
                let question = &question;
                runner.run_direct(|tuning| needs(question, tuning), |on| compute(question, on))
            }),
        })
    }

    /// An answer that takes no time and no memory to speak of.
    pub fn at_once<Q: Clone + 'static>(question: &Q, answer: fn(&Q) -> A) -> Task<A> {
        let question = question.clone();
        Task::Custom(CustomWork {
            uses_workers: false,
            plan: Box::new(|runner| runner.plan_direct(|_| Ok(Needs::default()))),
            run: Box::new(move |_| Ok(answer(&question))),
        })
    }

    pub fn uses_workers(&self) -> bool {
        !matches!(self, Task::Custom(CustomWork { uses_workers: false, .. }))
    }

    pub fn map<B: 'static>(self, change: fn(A) -> B) -> Task<B> {
        match self {
            Task::Sweeps(Sweeps { ask, stored }) => {
                Task::Sweeps(Sweeps { ask: ask.map(change), stored })
            }
            Task::Custom(CustomWork { uses_workers, plan, run }) => {
                let run = Box::new(move |runner: &Runner<'_>| run(runner).map(change));
                Task::Custom(CustomWork { uses_workers, plan, run })
            }
        }
    }

    pub fn into_sweeps(self) -> Result<Sweeps<A>> {
        match self {
            Task::Sweeps(sweeps) => Ok(sweeps),
            Task::Custom(_) => Err(Error::invalid("this question is not answered by sweeps")),
        }
    }
}
