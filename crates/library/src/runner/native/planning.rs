//! Plans a job of passes, for workers that need not exist.

use chomp_batch::Resources;

use super::failure;
use crate::task::Sweeps;
use crate::{Method, Plan, Result, Route, Runner, SweepPlan};

impl Runner<'_> {
    pub(crate) fn plan_sweeps<A>(&self, sweeps: &Sweeps<A>) -> Result<Plan> {
        let resources = self.imagined();
        let recipe = sweeps.choose(&self.tuning_of(&resources))?;
        let job = sweeps.prepare(&recipe, self.chosen_kernel()?)?;
        let plan = chomp_batch::plan(&*job, &resources, self.host.groups).map_err(failure)?;
        let method = Method::of(recipe.method);
        let sweep = SweepPlan {
            method,
            route: Route::of(recipe.route),
            cut: (method == Method::Layered).then_some(recipe.cut),
            transposed: recipe.transposed,
            symmetric: recipe.symmetric,
            passes: plan.passes,
            workers: resources.workers,
            groups: plan.layout.groups,
            threads: plan.layout.threads(),
            disk: plan.disk,
            least_disk: plan.least_disk,
            exchanged: plan.exchanged,
            balance: plan.balance,
        };
        let otherwise = || self.fewest_otherwise(sweeps, &resources).filter(|_| !plan.fits);
        Ok(Plan {
            job: String::new(),
            positions: plan.positions,
            memory: plan.memory,
            memory_limit: resources.memory,
            seconds: plan.seconds,
            fits: plan.fits,
            fewest_workers: plan.fewest_workers.or_else(otherwise),
            warnings: self.warnings(&plan),
            sweep: Some(sweep),
        })
    }

    /// The best sweep for these workers may be one that no others can share. A crowd gets another.
    fn fewest_otherwise<A>(&self, sweeps: &Sweeps<A>, resources: &Resources) -> Option<usize> {
        const CROWD: usize = 1024;
        let mut tuning = self.tuning_of(resources);
        tuning.crew.workers = CROWD;
        let job = sweeps.prepare(&sweeps.choose(&tuning).ok()?, self.chosen_kernel().ok()?).ok()?;
        chomp_batch::fewest_workers(&*job, resources)
    }

    fn warnings(&self, plan: &chomp_batch::Plan) -> Vec<String> {
        let mut warnings = Vec::from_iter(plan.unsaved.clone());
        let crew = plan.layout.crew;
        let cores = crew.workers * crew.threads;
        if let Some(widest) = plan.widest_layer.filter(|&widest| widest < cores && crew.workers > 1)
        {
            let advice = if plan.passes > 1 { "more groups" } else { "fewer workers" };
            warnings.push(format!(
                "the layers are too narrow: the widest keeps {widest} of the {cores} cores of a \
                 pass busy; try {advice}"
            ));
        }
        match self.host.checkpoint.as_ref().and_then(|it| it.saving.disk).map(|cap| cap as f64) {
            Some(cap) if cap < plan.least_disk => {
                warnings.push("the disk allowed is too small".into());
            }
            Some(cap) if cap < plan.disk => warnings.push(
                "the disk allowed holds only finished passes; a stop loses those under way".into(),
            ),
            _ => {}
        }
        warnings
    }
}
