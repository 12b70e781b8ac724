//! Plans a job of passes, for workers that need not exist.

use std::path::Path;

use chomp_batch::{Premises, Resources};
use chomp_games::Recipe;

use super::failure;
use crate::sweeps::Sweeps;
use crate::{Method, Plan, Result, Route, Runner, SweepPlan};

/// The bytes a second of a node's link, unless the caller says: 10 GiB, as on InfiniBand.
const NETWORK: u64 = 10 << 30;

impl Runner<'_> {
    /// Plans for nodes that can each send, and receive, this many bytes a second. The default is
    /// 10 GiB.
    pub fn network(mut self, bytes_a_second: impl Into<Option<u64>>) -> Self {
        self.host.network = bytes_a_second.into();
        self
    }

    pub(crate) fn plan_sweeps<A>(&self, sweeps: &Sweeps<A>) -> Result<Plan> {
        self.plan_recipe(sweeps, &sweeps.choose(&self.planned_tuning())?, None)
    }

    pub(crate) fn plan_recipe<A>(
        &self,
        sweeps: &Sweeps<A>,
        recipe: &Recipe,
        saved_in: Option<&Path>,
    ) -> Result<Plan> {
        let (host, resources) = (&self.host, self.imagined());
        let job = sweeps.prepare(recipe, self.chosen_kernel()?)?;
        let premises = Premises {
            groups: host.groups,
            per_node: host.imagined.1.unwrap_or(1).max(1),
            network: host.network.unwrap_or(NETWORK).max(1) as f64,
            part: host.checkpoint.as_ref().and_then(|checkpoint| checkpoint.saving.part),
            saved_in,
        };
        let plan = chomp_batch::plan(&*job, &resources, premises).map_err(failure)?;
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
            computing_seconds: plan.computing_seconds,
            network_seconds: plan.network_seconds,
            balance: plan.balance,
        };
        let otherwise = || {
            self.fewest_otherwise(sweeps, &resources).filter(|_| !plan.fits && saved_in.is_none())
        };
        Ok(Plan {
            job: String::new(),
            positions: plan.positions,
            memory: plan.memory,
            memory_limit: resources.memory,
            seconds: plan.seconds,
            open_ended: plan.open_ended,
            theorem: None,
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
        if plan.network_seconds > plan.computing_seconds {
            warnings
                .push("the network sets the time; groups of fewer nodes would send less".into());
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
