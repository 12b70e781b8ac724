//! The cores and memory of each worker.

use chomp_engine::{Cluster, Crew, Groups};

use crate::address_space::AddressSpace;
use crate::memory::MemoryRequest;
use crate::units::counted;
use crate::{Reservation, World, launcher, machine};

/// What a run has to work with. The same on every worker.
#[derive(Clone, Debug, PartialEq)]
pub struct Resources {
    /// The workers.
    pub workers: usize,
    /// How many of them share a node.
    pub per_node: usize,
    /// The threads of each.
    pub threads: usize,
    /// The bytes that each may use.
    pub memory: f64,
    /// The user's figure for that, if there is one.
    pub(crate) user_limit: Option<u64>,
    /// Advice for the log if the launcher left a worker fewer cores than it should have.
    pub(crate) binding: Option<String>,
}

impl Resources {
    /// Settles `--threads` and `--memory`. All workers call it together.
    pub fn claim(world: &World, threads: Option<usize>, user_limit: Option<u64>) -> Resources {
        let mine = machine::affinity(None);
        let node = world.team.node().gather(mine.clone(), None);
        let rivals = node.iter().filter(|cores| cores.iter().any(|core| mine.contains(core)));
        let room = AddressSpace::measure();
        let limits = [
            machine::core_quota().map(|cores| cores / node.len()),
            launcher::number("SLURM_CPUS_PER_TASK").filter(|_| world.is_launched()),
            machine::pbs_cores(),
            room.map(AddressSpace::threads),
        ];
        let share = limits.into_iter().flatten().fold(mine.len() / rivals.count(), usize::min);
        let threads = threads.unwrap_or(share).max(1);
        let memory = MemoryRequest { user_limit, per_node: node.len(), threads }.left();
        let binding = world.is_launched().then(|| binding(&mine, &node, threads)).flatten();

        let all = world.team.gather((threads, memory, binding), None);
        let threads = all.iter().fold(threads, |least, other| least.min(other.0));
        let memory = all.iter().fold(memory, |least, other| least.min(other.1)) as f64;
        let binding = all.into_iter().find_map(|other| other.2);
        let (workers, per_node) = (world.workers(), world.team.per_node());
        Resources { workers, per_node, threads, memory, user_limit, binding }
    }

    /// What `workers` would have on nodes like this machine, `per_node` on each: for a plan.
    pub fn imagine(
        workers: usize,
        per_node: usize,
        threads: Option<usize>,
        user_limit: Option<u64>,
    ) -> Resources {
        let per_node = per_node.clamp(1, workers.max(1));
        let cores =
            machine::core_quota().into_iter().fold(machine::affinity(None).len(), usize::min);
        let room = AddressSpace::measure();
        let limits = [machine::pbs_cores(), room.map(AddressSpace::threads)].into_iter().flatten();
        let threads = threads.unwrap_or(limits.fold(cores / per_node, usize::min)).max(1);
        let memory = user_limit
            .unwrap_or_else(|| MemoryRequest { user_limit, per_node, threads }.left())
            as f64;
        Resources { workers: workers.max(1), per_node, threads, memory, user_limit, binding: None }
    }

    /// An empty reservation, for a run that has these.
    pub(crate) fn reservation(&self) -> Reservation {
        Reservation::new(self.workers, self.threads, self.user_limit)
    }

    /// What the choice of a layout goes by, with the user's groups and the speed of the network.
    pub fn cluster(&self, groups: Groups, network: Option<u64>) -> Cluster {
        let Resources { workers, per_node, threads, memory, .. } = *self;
        let network = network.map_or(Cluster::NETWORK, |bytes| bytes.max(1) as f64);
        Cluster { crew: Crew { workers, threads, per_node }, memory, network, groups }
    }
}

/// Advice if the launcher has bound this worker to fewer cores than it has threads, or the node's
/// workers to some of the cores that the launcher itself may use.
fn binding(mine: &[usize], node: &[Vec<usize>], threads: usize) -> Option<String> {
    let offered = machine::affinity(rustix::process::getppid());
    let used = offered.iter().filter(|core| node.iter().any(|cores| cores.contains(core))).count();
    let allowed =
        launcher::number("SLURM_CPUS_ON_NODE").into_iter().fold(offered.len(), usize::min);
    let cores = counted(mine.len(), "core");
    let harm = if mine.len() >= offered.len() {
        return None;
    } else if threads > mine.len() {
        format!("all {threads} threads of a worker are bound to {cores}")
    } else if used < allowed {
        format!(
            "a worker is bound to {cores}, and its node has {} idle",
            counted(allowed - used, "core")
        )
    } else {
        return None;
    };
    Some(format!("{harm}: give mpirun `--bind-to none`, or srun `--cpus-per-task`"))
}
