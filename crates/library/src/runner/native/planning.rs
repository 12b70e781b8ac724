//! Plans a job of passes, for workers that need not exist.

use std::path::Path;

use chomp_batch::{Resources, Scope};
use chomp_engine::Groups;
use chomp_games::{Recipe, Solver, Tuning};

use super::failure;
use super::label::family;
use crate::runner::Repeat;
use crate::sweeps::Sweeps;
use crate::{Method, Plan, Result, Route, Runner, SweepPlan};

/// The most workers that a plan for nodes puts on each.
const MOST_PER_NODE: usize = 16;
/// More workers a node must take at most this much of the time to be preferred.
const WORTH_MORE_WORKERS: f64 = 0.95;

/// The workers that a plan is for, with the best recipe for them.
struct Candidate<A> {
    resources: Resources,
    recipe: Recipe,
    job: Solver<A>,
}

impl Runner<'_> {
    pub(crate) fn plan_sweeps<A>(
        &self,
        sweeps: &Sweeps<A>,
        repeat: Option<&Repeat>,
    ) -> Result<Plan> {
        self.plan_by(sweeps, |tuning| self.first_recipe(sweeps, repeat, tuning), None)
    }

    /// The workers that were asked for, or for nodes the fastest number of them.
    fn best_workers<A>(
        &self,
        sweeps: &Sweeps<A>,
        choose: impl Fn(Tuning) -> Result<Recipe>,
    ) -> Result<Candidate<A>> {
        let weigh = |resources: Resources| -> Result<_> {
            let tuning = self.tuning_of(&resources);
            let (cluster, recipe) = (tuning.cluster(), choose(tuning)?);
            let job = sweeps.prepare(&recipe, self.chosen_kernel()?)?;
            let passes = chomp_batch::planned(&*job).len() as f64 * self.own_share();
            let chosen = cluster.lay_out(&|crew| job.needs(crew), passes.round() as usize);
            let fits = chosen.memory <= cluster.memory;
            Ok((
                if fits { chosen.seconds } else { f64::INFINITY },
                Candidate { resources, recipe, job },
            ))
        };
        let node = self.imagined();
        let mut best = weigh(node.clone())?;
        let more = 2..=if self.host.nodes.is_some() { MOST_PER_NODE } else { 0 };
        for per_node in more.filter(|&per_node| node.threads.is_multiple_of(per_node)) {
            let (threads, memory) = (node.threads / per_node, node.memory as u64 / per_node as u64);
            let workers = node.workers * per_node;
            match weigh(Resources::imagine(workers, per_node, Some(threads), Some(memory))) {
                Ok(other) if other.0 < WORTH_MORE_WORKERS * best.0 => best = other,
                _ => {}
            }
        }
        Ok(best.1)
    }

    /// The plan by the recipe that `choose` gives, less what is saved in a directory.
    pub(crate) fn plan_by<A>(
        &self,
        sweeps: &Sweeps<A>,
        choose: impl Fn(Tuning) -> Result<Recipe>,
        saved_in: Option<&Path>,
    ) -> Result<Plan> {
        let Candidate { resources, recipe, job } = self.best_workers(sweeps, choose)?;
        let scope =
            Scope { part: self.host.part(), saved_in: saved_in.map(|dir| (dir, family as _)) };
        let cluster = self.tuning_of(&resources).cluster();
        let plan = chomp_batch::plan(&*job, &cluster, scope).map_err(failure)?;
        let method = Method::of(recipe.method);
        let sweep = SweepPlan {
            method,
            route: Route::of(recipe.route),
            cut: (method == Method::Layered).then_some(recipe.cut),
            transposed: recipe.transposed,
            symmetric: recipe.symmetric,
            passes: plan.passes,
            workers: resources.workers,
            workers_per_node: resources.per_node,
            groups: plan.layout.groups,
            threads: plan.layout.threads(),
            disk: plan.disk,
            least_disk: plan.least_disk,
            exchanged: plan.exchanged,
            between_nodes: plan.between_nodes,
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
        (tuning.crew.workers, tuning.groups) = (CROWD, Groups::Fixed(1));
        let job = sweeps.prepare(&sweeps.choose(&tuning).ok()?, self.chosen_kernel().ok()?).ok()?;
        chomp_batch::fewest_workers(&*job, &tuning.cluster())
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
