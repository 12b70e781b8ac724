//! The cores and memory of each worker.

use chomp_engine::Crew;

use crate::{Groups, World};

/// What a run has to work with. The same on every worker.
#[derive(Clone, Debug, PartialEq)]
pub struct Resources {
    /// The workers.
    pub workers: usize,
    /// The threads of each.
    pub threads: usize,
    /// The bytes that each may use.
    pub memory: f64,
    /// Advice for the log if the launcher left a worker fewer cores than it should have.
    pub(crate) binding: Option<String>,
}

impl Resources {
    /// Settles `--threads` and `--memory`, and sizes rayon's global pool. All workers call it
    /// together, before any use of rayon.
    pub fn claim(world: &World, threads: Option<usize>, memory: Option<u64>) -> Resources {
        let resources = Resources::imagine(world.workers(), 1, threads, memory);
        let _ = rayon::ThreadPoolBuilder::new().num_threads(resources.threads).build_global();
        resources
    }

    /// What `workers` would have on nodes like this machine, `per_node` on each: for a plan.
    pub fn imagine(
        workers: usize,
        per_node: usize,
        threads: Option<usize>,
        memory: Option<u64>,
    ) -> Resources {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.unwrap_or(cores / per_node).max(1);
        let memory = memory.unwrap_or((20 << 30) / per_node as u64) as f64;
        Resources { workers, threads, memory, binding: None }
    }

    /// Who will share a pass, for the choice of a recipe.
    pub fn crew(&self, groups: Groups) -> Crew {
        let workers = match groups {
            Groups::Fixed(groups) => (self.workers / groups.max(1)).max(1),
            Groups::Auto => self.workers,
        };
        Crew { workers, threads: self.threads }
    }
}
