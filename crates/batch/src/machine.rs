//! The cores and memory that the machine, its cgroups and the scheduler allow.

use std::fs::read_to_string;
use std::path::Path;

use rustix::process::{Pid, Resource, getrlimit};

use crate::launcher::number;

/// The cores that a process may run on: this one, unless another is named.
#[cfg(target_os = "linux")]
pub fn affinity(process: Option<Pid>) -> Vec<usize> {
    use rustix::thread::{CpuSet, sched_getaffinity};
    match sched_getaffinity(process) {
        Ok(cores) => (0..CpuSet::MAX_CPU).filter(|&core| cores.is_set(core)).collect(),
        Err(_) => (0..parallelism()).collect(),
    }
}

#[cfg(not(target_os = "linux"))]
pub fn affinity(_: Option<Pid>) -> Vec<usize> {
    (0..parallelism()).collect()
}

fn parallelism() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The cores' worth of time that a cgroup or the scheduler gives all the workers of this node,
/// where that is a further bound than their affinity.
pub fn core_quota() -> Option<usize> {
    let cgroup = Some(parallelism()).filter(|&cores| cores < affinity(None).len());
    [cgroup, number("SLURM_CPUS_ON_NODE")].into_iter().flatten().min()
}

/// The cores that PBS gives a worker at most, without holding it to them: the `ompthreads` of its
/// chunk, or else the `ncpus`.
pub fn pbs_cores() -> Option<usize> {
    number("NCPUS").filter(|_| std::env::var_os("PBS_JOBID").is_some())
}

/// The bytes that this process holds. Both are 0 where the system does not tell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// What is in memory.
    pub resident: u64,
    /// What is mapped for data, whether it is touched or not.
    pub mapped: u64,
}

impl Usage {
    pub fn measure() -> Usage {
        let figures = read_to_string("/proc/self/status").unwrap_or_default();
        let [resident, mapped] =
            ["VmRSS:", "VmData:"].map(|name| kibibytes(&figures, name).unwrap_or(0));
        Usage { resident, mapped }
    }

    /// Applies `both` to each figure of the two.
    pub fn combine(self, other: Usage, both: impl Fn(u64, u64) -> u64) -> Usage {
        let (resident, mapped) =
            (both(self.resident, other.resident), both(self.mapped, other.mapped));
        Usage { resident, mapped }
    }
}

/// The bytes that cgroups and the scheduler leave to each of a node's workers, if they set a limit.
pub fn left_in_job(workers: usize, usage: Usage) -> Option<u64> {
    let cgroups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let cgroups = cgroup_limits(&cgroups, Path::new("/sys/fs/cgroup"));
    let scheduler = [slurm_limit(), pbs_limit()].into_iter().flatten().min();
    share_left(&cgroups, scheduler, workers as u64, usage.resident)
}

fn share_left(cgroups: &[Limit], scheduler: Option<u64>, workers: u64, own: u64) -> Option<u64> {
    // A scheduler enforces its limit by a cgroup, or else by adding up its processes' resident bytes.
    let polled = scheduler.filter(|&limit| cgroups.iter().all(|cgroup| cgroup.bytes > limit));
    let shares = cgroups.iter().map(|cgroup| cgroup.bytes.saturating_sub(cgroup.held) / workers);
    shares.chain(polled.map(|limit| (limit / workers).saturating_sub(own))).min()
}

/// The bytes of a line such as `MemAvailable: 1024 kB`.
pub fn kibibytes(figures: &str, name: &str) -> Option<u64> {
    let line = figures.lines().find_map(|line| line.strip_prefix(name))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

/// The bytes that the machine has available. One that does not tell is taken to have 8 GiB.
pub fn available() -> u64 {
    reported_available().unwrap_or(8 << 30)
}

#[cfg(target_os = "linux")]
fn reported_available() -> Option<u64> {
    kibibytes(&read_to_string("/proc/meminfo").ok()?, "MemAvailable:")
}

#[cfg(not(target_os = "linux"))]
fn reported_available() -> Option<u64> {
    let total = std::process::Command::new("sysctl").args(["-n", "hw.memsize"]).output().ok()?;
    Some(String::from_utf8(total.stdout).ok()?.trim().parse::<u64>().ok()? / 4 * 3)
}

/// The limit of a cgroup, and what its processes hold that the kernel cannot take back.
#[derive(Debug, PartialEq)]
struct Limit {
    bytes: u64,
    held: u64,
}

/// Where one version of cgroups keeps its figures.
struct CgroupFiles {
    directory: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The lines of `memory.stat` that count caches, which the kernel drops before it kills.
    caches: &'static [&'static str],
}

const CGROUP_1: CgroupFiles = CgroupFiles {
    directory: "memory",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    caches: &["total_active_file", "total_inactive_file"],
};

const CGROUP_2: CgroupFiles = CgroupFiles {
    directory: "",
    limit: "memory.max",
    usage: "memory.current",
    caches: &["active_file", "inactive_file", "slab_reclaimable"],
};

impl CgroupFiles {
    fn read(&self, group: &Path) -> Option<Limit> {
        /// Version 1 writes "no limit" as a number just below 2^63.
        const UNLIMITED: u64 = 1 << 62;
        let text = |file| read_to_string(group.join(file)).unwrap_or_default();
        let bytes = text(self.limit).trim().parse().ok().filter(|&bytes| bytes < UNLIMITED)?;
        let cache = |line: &str| {
            line.split_once(' ').filter(|it| self.caches.contains(&it.0))?.1.parse::<u64>().ok()
        };
        let cached = text("memory.stat").lines().filter_map(cache).sum();
        let used: u64 = text(self.usage).trim().parse().unwrap_or(0);
        Some(Limit { bytes, held: used.saturating_sub(cached) })
    }
}

/// The limits of our cgroups, and of those above them.
fn cgroup_limits(cgroups: &str, root: &Path) -> Vec<Limit> {
    let limits_of = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let files = match controllers {
            "" => CGROUP_2,
            "memory" => CGROUP_1,
            _ => return None,
        };
        let groups = Path::new(path.trim_start_matches('/')).ancestors();
        let read = |group| files.read(&root.join(files.directory).join(group));
        Some(Vec::from_iter(groups.filter_map(read)))
    };
    cgroups.lines().filter_map(limits_of).flatten().collect()
}

/// PBS kills a job that it finds over its `mem`. It writes this node's share of that as the limit
/// on resident memory, which Linux does not enforce.
fn pbs_limit() -> Option<u64> {
    std::env::var_os("PBS_JOBID").and_then(|_| getrlimit(Resource::Rss).current)
}

fn slurm_limit() -> Option<u64> {
    let by_core = || number("SLURM_MEM_PER_CPU")?.checked_mul(number("SLURM_CPUS_ON_NODE")?);
    // To Slurm, none means the whole node.
    let mebibytes = number("SLURM_MEM_PER_NODE").or_else(by_core).filter(|&size| size > 0)?;
    (mebibytes as u64).checked_mul(1 << 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cgroup_with_least_left_counts_and_its_caches_are_not_held() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("job/memory.max", "5000\n"),
            ("job/memory.current", "4500\n"),
            ("job/memory.stat", "file 1500\nshmem 500\ninactive_file 700\nactive_file 300\n"),
            ("job/step/memory.max", "max\n"),
            ("job/step/task/memory.max", "2000\n"),
            ("job/step/task/memory.current", "100\n"),
            ("memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/old/memory.limit_in_bytes", "3000\n"),
            ("memory/old/memory.usage_in_bytes", "2500\n"),
            ("memory/old/memory.stat", "inactive_file 10\ntotal_inactive_file 400\n"),
        ] {
            let file = root.path().join(file);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, text).unwrap();
        }
        let left = |cgroups| share_left(&cgroup_limits(cgroups, root.path()), None, 1, 50);
        assert_eq!(left("0::/job/step\n"), Some(1500));
        assert_eq!(left("0::/job/step/task\n"), Some(1500));
        assert_eq!(left("4:memory:/old\n3:cpu:/job\n0::/\n"), Some(900));
        assert_eq!(left("4:memory:/\n0::/other\n"), None);
    }

    #[test]
    fn the_workers_of_a_node_share_what_the_scheduler_leaves() {
        assert_eq!(share_left(&[], Some(1000), 1, 100), Some(900));
        assert_eq!(share_left(&[], Some(1000), 4, 100), Some(150));
        assert_eq!(share_left(&[], Some(1000), 4, 300), Some(0));
        // The cgroup that enforces the limit has counted every worker, and their libraries once.
        assert_eq!(share_left(&[Limit { bytes: 1000, held: 200 }], Some(1000), 4, 100), Some(200));
        assert_eq!(share_left(&[Limit { bytes: 9000, held: 200 }], Some(1000), 4, 100), Some(150));
    }
}
