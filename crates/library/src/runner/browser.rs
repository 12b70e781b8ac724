//! The host in WebAssembly: one thread, no workers and no files. `native.rs` is its counterpart.

use std::marker::PhantomData;

use chomp_engine::{Cluster, Crew, Zeroed};
use chomp_games::Tuning;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Plan, Repeat, Runner, Watch};
use crate::error::exhausted;
use crate::sweeps::{AnyStoredForm, RunLog, Sweeps};
use crate::{Error, Result};

/// What a browser gives a page with certainty, of the 4 GiB that can be addressed.
const MEMORY: u64 = 1 << 30;
const CREW: Crew = Crew::lone(1);

#[derive(Default)]
pub struct Settings<'a>(PhantomData<&'a ()>);

/// A page has one run at a time, so there is nothing to reserve.
#[derive(Debug)]
pub struct Reservation;

impl Reservation {
    pub fn keep_what_is_held(&self) {}
}

pub fn mpi_library() -> Option<String> {
    None
}

impl Settings<'_> {
    pub fn is_first(&self) -> bool {
        true
    }

    pub fn admit(&self, _: Option<&dyn AnyStoredForm>) -> Result<()> {
        Ok(())
    }

    pub fn saves(&self) -> bool {
        false
    }
}

impl Runner<'_> {
    pub(crate) fn broadcast<T: Serialize + DeserializeOwned>(&self, make: impl FnOnce() -> T) -> T {
        make()
    }

    pub(crate) fn own_tuning(&self) -> Tuning {
        self.tuning(Cluster::lone(1, self.memory.unwrap_or(MEMORY) as f64))
    }

    pub(crate) fn shared_tuning(&self) -> Tuning {
        self.own_tuning()
    }

    pub(crate) fn planned_tuning(&self) -> Tuning {
        self.own_tuning()
    }

    pub(crate) fn reserve(&self, needed: f64, tuning: &Tuning) -> Result<Reservation> {
        Error::unless_it_fits(needed, tuning.memory).map(|()| Reservation)
    }

    pub(crate) fn plan_sweeps<A>(&self, sweeps: &Sweeps<A>, _: Option<&Repeat>) -> Result<Plan> {
        self.rough_plan_of(sweeps)
    }

    pub(crate) fn sweep<A>(
        &self,
        sweeps: &Sweeps<A>,
        _description: String,
        repeat: Option<&Repeat>,
        watch: &Watch<'_>,
    ) -> Result<(A, RunLog)> {
        let unlike = repeat.map(|repeat| repeat.recipe.clone());
        let (tuning, kernel) = (Tuning { unlike, ..self.own_tuning() }, self.chosen_kernel()?);
        let recipe = sweeps.choose(&tuning)?;
        let job = sweeps.prepare(&recipe, kernel)?;
        let needed = job.needs(CREW).memory;
        Error::unless_it_fits(needed, tuning.memory)?;
        // A shortage inside the sweep could not unwind here, so the memory is tried first.
        Zeroed::<u8>::try_new(needed as usize).map_err(exhausted)?;
        let finished = watch.run(&*job, |progress| watch.report_in_turn(progress))?;
        let answer = job.answer(&finished).map_err(Error::failed)?;
        let (question, used) = (sweeps.stored.clone(), watch.paced(1.0).used);
        let (workers, groups, threads, runs) = (1, 1, 1, 1);
        Ok((
            answer,
            RunLog { question, recipe, finished, kernel, workers, groups, threads, used, runs },
        ))
    }
}
