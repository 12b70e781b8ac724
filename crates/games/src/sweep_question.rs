//! A question that is answered by passes of a sweep.

use std::sync::Arc;

use chomp_engine::Kernel;

use crate::{Recipe, Refusal, Solver, Tuning, single_method};

/// A question that is answered by passes of a sweep, with an answer of type `A`.
///
/// Questions that share their sweeps but not the type of their answer, such as one bar and a table
/// of bars, are one generic struct. Each has a constructor, which says how its answer is read.
pub trait SweepQuestion<A>: Send + Sync {
    /// Picks the fastest recipe that fits the memory, or else the smallest one: the caller
    /// compares the solver's needs with what it has. Takes well under a second.
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal>;

    /// The job for a recipe, which may come from a file. It allocates little until it is swept.
    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal>;

    /// Answers in this process, with no checkpoints, on the threads that `tuning` names.
    fn answer(&self, tuning: &Tuning, kernel: Kernel) -> Result<A, String> {
        let solver = self.choose(tuning).and_then(|recipe| self.solver(&recipe, kernel));
        let solver = solver.map_err(|refusal| refusal.to_string())?;
        solver.answer(&chomp_engine::run_job(&*solver, tuning.crew.threads)?)
    }

    /// The same sweeps, with `change` applied to the answer.
    fn map<B: 'static>(
        self,
        change: impl Fn(A) -> B + Send + Sync + 'static,
    ) -> Box<dyn SweepQuestion<B>>
    where
        Self: Sized + 'static,
        A: 'static,
    {
        Box::new(Mapped { question: Box::new(self), change: Arc::new(change) })
    }
}

/// The short way to be a [`SweepQuestion`], for a question with no method and no moduli to choose.
pub trait SingleMethod: Send + Sync {
    type Answer;

    /// Its job, or why it is refused. That must be quick, and allocate little.
    fn prepare(&self, kernel: Kernel) -> Result<Solver<Self::Answer>, Refusal>;
}

impl<Q: SingleMethod> SweepQuestion<Q::Answer> for Q {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.prepare(Kernel::best()).and(single_method::choose(tuning))
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<Q::Answer>, Refusal> {
        single_method::check(recipe).and_then(|()| self.prepare(kernel))
    }
}

impl<A: 'static> SweepQuestion<A> for Box<dyn SweepQuestion<A>> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        (**self).choose(tuning)
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        (**self).solver(recipe, kernel)
    }
}

/// A question that was refused when it was made says so when it is planned or run.
impl<A, Q: SweepQuestion<A>> SweepQuestion<A> for Result<Q, Refusal> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.as_ref().map_err(Refusal::clone)?.choose(tuning)
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>, Refusal> {
        self.as_ref().map_err(Refusal::clone)?.solver(recipe, kernel)
    }
}

struct Mapped<A, B> {
    question: Box<dyn SweepQuestion<A>>,
    change: Arc<dyn Fn(A) -> B + Send + Sync>,
}

impl<A: 'static, B: 'static> SweepQuestion<B> for Mapped<A, B> {
    fn choose(&self, tuning: &Tuning) -> Result<Recipe, Refusal> {
        self.question.choose(tuning)
    }

    fn solver(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<B>, Refusal> {
        let change = self.change.clone();
        Ok(self.question.solver(recipe, kernel)?.map(move |answer| change(answer)))
    }
}
