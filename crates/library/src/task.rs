//! How a question is answered: by passes of a sweep, or by work of its own.

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use chomp_engine::{Crew, Finished, Job, Kernel, Needs, Review};
use chomp_games::{Ask, Recipe, Solver, Tuning};

use crate::error::refused;
use crate::runner::Context;
use crate::{Error, Plan, Result, Runner, stored};

pub enum Task<A> {
    /// Workers share it, checkpoints save it, and result files record it.
    Sweeps(Sweeps<A>),
    Own(Own<A>),
}

/// A job of independent passes, whose readings make an answer.
pub struct Sweeps<A> {
    /// The question as files hold it.
    pub stored: stored::Question,
    choose: Box<Choose>,
    prepare: Box<Prepare<A>>,
}

type Choose = dyn Fn(&Tuning) -> Result<Recipe> + Send + Sync;
type Prepare<A> = dyn Fn(&Recipe, Kernel) -> Result<Prepared<A>> + Send + Sync;

/// Sweeps with their recipe fixed.
pub struct Prepared<A> {
    job: Rc<dyn Job>,
    read: Box<Read<A>>,
}

type Read<A> = dyn Fn(&Finished) -> Result<A, String>;

/// Work that plans and runs itself.
pub struct Own<A> {
    pub uses_workers: bool,
    pub plan: Box<OnRunner<Plan>>,
    pub run: Box<OnRunner<A>>,
}

type OnRunner<T> = dyn Fn(&Runner<'_>) -> Result<T>;

impl<A: Send + 'static> Task<A> {
    /// The passes that `ask` names. `typed` takes their answer out of the type that `games` gives
    /// it, and is `Some` if that is `A` already.
    pub fn sweeps<R: 'static>(
        ask: impl Ask<R> + Send + Sync + 'static,
        stored: stored::Question,
        typed: fn(R) -> Option<A>,
    ) -> Task<A> {
        let chooser = Arc::new(ask);
        let ask = chooser.clone();
        let prepare = move |recipe: &Recipe, kernel| {
            let solver: Rc<dyn Solver<R>> = ask.solver(recipe, kernel).map_err(refused)?.into();
            let job = solver.clone();
            let read = move |finished: &Finished| {
                typed(solver.answer(finished)?).ok_or("they give another kind of answer".into())
            };
            Ok(Prepared { job, read: Box::new(read) })
        };
        Task::Sweeps(Sweeps {
            stored,
            choose: Box::new(move |tuning| chooser.choose(tuning).map_err(refused)),
            prepare: Box::new(prepare),
        })
    }

    /// A computation on one worker, which is refused unless its `needs` fit the memory. If they
    /// say that it is threaded, it runs in a rayon pool of the threads allowed.
    pub fn direct<Q: Clone + Sync + 'static>(
        question: &Q,
        needs: fn(&Q, &Tuning) -> Result<Needs>,
        compute: fn(&Q, &Context<'_>) -> Result<A>,
    ) -> Task<A> {
        let (planned, question) = (question.clone(), question.clone());
        Task::Own(Own {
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
        Task::Own(Own {
            uses_workers: false,
            plan: Box::new(|runner| runner.plan_direct(|_| Ok(Needs::default()))),
            run: Box::new(move |_| Ok(answer(&question))),
        })
    }

    pub fn uses_workers(&self) -> bool {
        !matches!(self, Task::Own(Own { uses_workers: false, .. }))
    }

    pub fn map<B: 'static>(self, change: fn(A) -> B) -> Task<B> {
        match self {
            Task::Sweeps(Sweeps { stored, choose, prepare }) => {
                let prepare = move |recipe: &Recipe, kernel| {
                    let Prepared { job, read } = prepare(recipe, kernel)?;
                    Ok(Prepared { job, read: Box::new(move |all| read(all).map(change)) })
                };
                Task::Sweeps(Sweeps { stored, choose, prepare: Box::new(prepare) })
            }
            Task::Own(Own { uses_workers, plan, run }) => {
                let run = Box::new(move |runner: &Runner<'_>| run(runner).map(change));
                Task::Own(Own { uses_workers, plan, run })
            }
        }
    }

    pub fn into_sweeps(self) -> Result<Sweeps<A>> {
        match self {
            Task::Sweeps(sweeps) => Ok(sweeps),
            Task::Own(_) => Err(Error::invalid("this question is not answered by sweeps")),
        }
    }
}

impl<A> Sweeps<A> {
    pub fn choose(&self, tuning: &Tuning) -> Result<Recipe> {
        (self.choose)(tuning)
    }

    pub fn prepare(&self, recipe: &Recipe, kernel: Kernel) -> Result<Prepared<A>> {
        (self.prepare)(recipe, kernel)
    }
}

impl<A> Prepared<A> {
    /// The answer, or what does not hold in the readings.
    pub fn answer(&self, finished: &Finished) -> Result<A, String> {
        (self.read)(finished)
    }

    /// The time of its planned passes, one after another.
    pub fn seconds(&self, crew: Crew) -> f64 {
        match self.review(&Finished::new()) {
            Review::Run(passes) => self.needs(crew).seconds * passes.len() as f64,
            _ => 0.0,
        }
    }
}

impl<A> Deref for Prepared<A> {
    type Target = dyn Job;

    fn deref(&self) -> &Self::Target {
        &*self.job
    }
}
