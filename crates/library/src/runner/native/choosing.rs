//! The recipe of a run: for a new job, and for the passes that a checkpoint has not begun.

use std::path::Path;

use chomp_engine::Groups;
use chomp_games::{Recipe, Tuning};

use super::label::{Contents, family};
use crate::runner::Repeat;
use crate::sweeps::Sweeps;
use crate::{Result, Runner};

impl Runner<'_> {
    /// The passes of different methods do not add up, since they have different moduli. So a part
    /// takes the method that suits the question on any machine, unless that does not fit here.
    pub(super) fn first_recipe<A>(
        &self,
        sweeps: &Sweeps<A>,
        repeat: Option<&Repeat>,
        tuning: Tuning,
    ) -> Result<Recipe> {
        let unlike = repeat.map(|repeat| repeat.recipe.clone());
        let tuning = Tuning { unlike, share: self.own_share(), ..tuning };
        let is_free = tuning.method.is_none() && tuning.groups == Groups::Auto;
        if self.host.part().is_some() && is_free {
            let Tuning { cut, route, unlike, .. } = tuning.clone();
            let anywhere = sweeps.choose(&Tuning { cut, route, unlike, ..Tuning::default() })?;
            let recipe =
                sweeps.choose(&Tuning { method: Some(anywhere.method), ..tuning.clone() })?;
            let job = sweeps.prepare(&recipe, self.chosen_kernel()?)?;
            if tuning.cluster().lay_out(&|crew| job.needs(crew), 1).memory <= tuning.memory {
                return Ok(recipe);
            }
        }
        sweeps.choose(&tuning)
    }

    /// The best recipe here whose passes add up with the directory's. A second run keeps its own,
    /// and so does a job whose route or cut the user chose, unless they choose again now.
    pub(crate) fn next_recipe<A>(
        &self,
        sweeps: &Sweeps<A>,
        dir: &Path,
        saved: &Contents,
        tuning: Tuning,
    ) -> Recipe {
        let first = &saved.recipe;
        let is_free = !saved.is_second_run && (self.forces_sweep() || !saved.is_forced());
        let best = || {
            let status = chomp_batch::status(dir, family).ok().filter(|it| !it.complete)?;
            let share = self.own_share().min(1.0 - status.done);
            sweeps.choose(&Tuning { method: Some(first.method), share, ..tuning }).ok()
        };
        is_free.then(best).flatten().map_or_else(|| first.clone(), |best| first.swept_like(&best))
    }

    pub(super) fn forces_sweep(&self) -> bool {
        self.route.is_some() || self.cut.is_some()
    }

    /// The share of a job's passes that this run is for.
    pub(super) fn own_share(&self) -> f64 {
        1.0 / self.host.part().map_or(1, |part| part.shares()) as f64
    }
}
