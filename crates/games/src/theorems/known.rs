//! An answer that needs no work, as a job of one empty pass.

use chomp_engine::{Crew, Job, Kernel, Link, Needs, Sweep};

use crate::{Refusal, SingleMethod, Solver};

/// An answer that a theorem has given, to be planned and run like any other.
pub struct Known<A>(pub A);

impl<A: Clone + Send + Sync + 'static> SingleMethod for Known<A> {
    type Answer = A;

    fn prepare(&self, _: Kernel) -> Result<Solver<A>, Refusal> {
        let answer = self.0.clone();
        Ok(without_sweep(move || answer.clone()))
    }
}

/// The solver of an answer that takes no readings.
pub(crate) fn without_sweep<A: 'static>(answer: impl Fn() -> A + 'static) -> Solver<A> {
    Solver::one_pass(Box::new(Idle), 0.0, move |readings| match readings {
        [] => Ok(answer()),
        _ => Err("it has readings, and needs none".into()),
    })
}

struct Idle;

impl Job for Idle {
    fn needs(&self, _: Crew) -> Needs {
        Needs::default()
    }

    fn sweep(&self, _: usize) -> Box<dyn Sweep + '_> {
        Box::new(Idle)
    }
}

impl Sweep for Idle {
    fn begin(&mut self, _: usize) {}

    fn step(&mut self, _: &mut dyn Link) -> bool {
        true
    }

    fn done(&self) -> f64 {
        1.0
    }

    fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> {
        Vec::new()
    }
}
