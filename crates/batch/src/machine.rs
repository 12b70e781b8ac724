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

/// The bytes that each of a node's workers may use.
pub fn memory(workers: usize) -> u64 {
    let cgroups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let cgroup = cgroup_limit(&cgroups, Path::new("/sys/fs/cgroup"));
    let node = [available(), cgroup, slurm_limit(), pbs_limit()];
    // A machine that tells nothing is taken for a laptop.
    node.into_iter().flatten().min().unwrap_or(8 << 30) / workers as u64
}

/// The bytes of a line such as `MemAvailable: 1024 kB`.
pub fn kibibytes(figures: &str, name: &str) -> Option<u64> {
    let line = figures.lines().find_map(|line| line.strip_prefix(name))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

#[cfg(target_os = "linux")]
fn available() -> Option<u64> {
    kibibytes(&read_to_string("/proc/meminfo").ok()?, "MemAvailable:")
}

#[cfg(not(target_os = "linux"))]
fn available() -> Option<u64> {
    let total = std::process::Command::new("sysctl").args(["-n", "hw.memsize"]).output().ok()?;
    Some(String::from_utf8(total.stdout).ok()?.trim().parse::<u64>().ok()? / 4 * 3)
}

/// The tightest limit of our cgroups, of version 1 or 2, and of those above them.
fn cgroup_limit(cgroups: &str, root: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |group| read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(path.trim_start_matches('/')).ancestors().filter_map(read).min()
    };
    cgroups.lines().filter_map(limit_of).min()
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
    fn the_tightest_cgroup_above_us_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/memory.max", "5000\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "3000\n"),
        ] {
            let file = root.path().join(file);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, limit).unwrap();
        }
        assert_eq!(cgroup_limit("0::/job/step\n", root.path()), Some(5000));
        assert_eq!(cgroup_limit("4:memory:/old\n3:cpu:/job\n0::/\n", root.path()), Some(3000));
        assert_eq!(cgroup_limit("0::/other\n", root.path()), None);
    }
}
