//! Work that is no job of passes: one worker does it, and nothing saves it.

use std::sync::Arc;

use chomp_engine::{Kernel, Needs, on_threads};
use chomp_games::Tuning;

use super::host::Reservation;
use super::{Plan, Runner, Watch};
use crate::Result;
use crate::error::exhausted;

/// What such work is given.
pub struct Context<'a> {
    /// Its threads and memory, and any forced method.
    pub tuning: Tuning,
    pub kernel: Kernel,
    /// To be told the share done several times a second.
    pub watch: Watch<'a>,
    /// An answer that computes as it is read must hold on to this.
    pub reservation: Arc<Reservation>,
}

impl Runner<'_> {
    pub(crate) fn watch(&self) -> Watch<'_> {
        Watch::new(&self.audience, self.host.is_first())
    }

    pub(crate) fn plan_direct(&self, needs: impl Fn(&Tuning) -> Result<Needs>) -> Result<Plan> {
        let tuning = self.planned_tuning();
        Ok(Plan::rough(needs(&alone(tuning.clone()))?, tuning.memory))
    }

    pub(crate) fn run_direct<A: Send>(
        &self,
        needs: impl Fn(&Tuning) -> Result<Needs>,
        compute: impl FnOnce(&Context<'_>) -> Result<A> + Send,
    ) -> Result<A> {
        self.refuse_skipping()?;
        let (tuning, kernel) = (self.own_tuning(), self.chosen_kernel()?);
        let needs = needs(&tuning)?;
        let reservation = Arc::new(self.reserve(needs.memory, &tuning)?);
        self.audience.cancel.check()?;
        let threads = if needs.threaded { tuning.crew.threads } else { 1 };
        let context = Context { tuning, kernel, watch: self.watch(), reservation };
        let answer = on_threads(threads, || compute(&context)).map_err(exhausted)??;
        context.reservation.keep_what_is_held();
        context.watch.complete();
        Ok(answer)
    }
}

fn alone(mut tuning: Tuning) -> Tuning {
    tuning.crew.workers = 1;
    tuning
}
