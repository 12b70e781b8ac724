//! What the environment says of the launcher that started this process.

use std::io::Write;
use std::time::Duration;

use rustix::process::{Pid, getpgid, getpgrp, getpid};

/// An `mpirun`, `mpiexec` or `srun`.
#[derive(Debug, PartialEq, Eq)]
pub struct Launcher {
    /// How many workers it says it started.
    pub workers: Option<usize>,
    /// How many it must have started, even if it does not say.
    pub fewest: usize,
    /// Which of them it says this is.
    pub me: usize,
    /// Whether it offers MPI a way to find the others, which a bare `srun` does not.
    pub joins: bool,
}

/// The variables in which a launcher that joins its workers gives the place of each and their
/// number. The first row that has a place counts, since `mpirun` may itself run under `srun`.
const JOINING: [(&str, Option<&str>); 5] = [
    ("OMPI_COMM_WORLD_RANK", Some("OMPI_COMM_WORLD_SIZE")),
    // Hydra, the launcher of MPICH and Intel MPI, and `srun --mpi=pmi2`.
    ("PMI_RANK", Some("PMI_SIZE")),
    // Hydra with `-pmi-port`.
    ("PMI_ID", None),
    // Cray's PALS.
    ("PALS_RANKID", None),
    ("PMIX_RANK", Some("SLURM_STEP_NUM_TASKS")),
];

/// The number of workers on this node, from launchers other than `srun`.
const ON_THIS_NODE: [&str; 3] =
    ["OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "PALS_LOCAL_SIZE"];

/// How this process is related to the task of a Slurm step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TaskRelation {
    /// It is the task, or has no terminal.
    Task,
    /// The task started it on its terminal, as a wrapper does, or a shell for `$(…)`.
    Child,
    /// The task started it on its terminal in a process group of its own, as a user's shell does.
    Typed,
}

/// The value of an environment variable that holds a number.
pub fn number(name: &str) -> Option<usize> {
    std::env::var(name).ok()?.parse().ok()
}

/// Prints a line in one write, so that those of several workers do not mix.
pub fn print_error(message: &str) {
    let _ = std::io::stderr().write_all(format!("chomp: {message}\n").as_bytes());
}

/// How to stop a checkpointed run under Open MPI's `mpirun`, which answers Ctrl-C by killing its
/// workers. A script of `jobs/` turns Ctrl-C into the right signal itself.
pub fn how_to_stop() -> Option<String> {
    let is_bare = std::env::var_os("CHOMP_JOB_SCRIPT").is_none();
    (is_bare && number("OMPI_COMM_WORLD_RANK").is_some()).then(|| {
        format!(
            "to stop and keep the work, run `kill -USR1 {}` on {}; after Ctrl-C, mpirun kills the \
             workers before they can save",
            std::process::id(),
            rustix::system::uname().nodename().to_string_lossy()
        )
    })
}

/// The shell of `srun -n4 --pty bash` has the variables of one task in four, and hands them down.
fn task_relation() -> TaskRelation {
    let task = number("SLURM_TASK_PID").and_then(|pid| Pid::from_raw(pid.try_into().ok()?));
    let on_its_terminal = number("SLURM_PTY_PORT").is_some()
        && task.is_some_and(|task| task != getpid())
        && std::fs::File::open("/dev/tty").is_ok();
    match on_its_terminal {
        false => TaskRelation::Task,
        true if getpgid(task) == Ok(getpgrp()) => TaskRelation::Child,
        true => TaskRelation::Typed,
    }
}

impl Launcher {
    /// The launcher, if there is one. A batch script's own `SLURM_NTASKS` shows none.
    pub fn detect() -> Option<Launcher> {
        Launcher::read(|name| std::env::var(name).ok(), task_relation())
    }

    fn read(
        variable: impl Fn(&str) -> Option<String>,
        task_relation: TaskRelation,
    ) -> Option<Launcher> {
        let number = |name: &str| variable(name)?.parse::<usize>().ok();
        let joining =
            JOINING.iter().find_map(|(me, all)| Some((number(me)?, all.and_then(number))));
        let (me, workers) = joining.or_else(|| {
            let tasks = number("SLURM_STEP_NUM_TASKS").filter(|&tasks| tasks > 1)?;
            Some((number("SLURM_PROCID").unwrap_or(0), Some(tasks)))
        })?;
        // Under a bare `srun`, Intel MPI finds the others through the library named here.
        let joins =
            joining.is_some() || variable("I_MPI_PMI_LIBRARY").is_some_and(|it| !it.is_empty());
        let on_this_node = ON_THIS_NODE.into_iter().find_map(number);
        let is_inherited = task_relation == TaskRelation::Typed
            || (task_relation == TaskRelation::Child && !joins);
        if is_inherited && on_this_node.is_none() {
            return None;
        }
        let fewest = workers.unwrap_or(me.saturating_add(1).max(on_this_node.unwrap_or(1)));
        Some(Launcher { workers, fewest, me, joins })
    }

    /// Whether it may have started this many workers.
    pub fn allows(&self, workers: usize) -> bool {
        self.workers.map_or(workers >= self.fewest, |started| started == workers)
    }

    /// Prints why workers that cannot reach each other refuse to run, and returns the exit status.
    pub fn refuse(&self, why: &str) -> u8 {
        if self.me > 0 {
            // Most launchers end the rest once the first has failed, so the reason appears once.
            std::thread::sleep(Duration::from_secs(3));
        }
        print_error(why);
        2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SRUN: &str = "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=4";

    /// The place, the workers, the fewest workers, and whether they are joined.
    fn read(
        variables: &str,
        task_relation: TaskRelation,
    ) -> Option<(usize, Option<usize>, usize, bool)> {
        let pairs = || variables.split(' ').filter_map(|pair| pair.split_once('='));
        let variable = |name: &str| Some(pairs().find(|pair| pair.0 == name)?.1.to_owned());
        Launcher::read(variable, task_relation).map(|it| (it.me, it.workers, it.fewest, it.joins))
    }

    #[test]
    fn every_launcher_is_known_by_its_own_variables_inside_a_slurm_step_too() {
        for (variables, launcher) in [
            ("OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=2 PMIX_RANK=1", (1, Some(2), 2, true)),
            ("PMI_RANK=1 PMI_SIZE=3 MPI_LOCALNRANKS=2", (1, Some(3), 3, true)),
            ("PMI_PORT=host:1 PMI_ID=0 MPI_LOCALNRANKS=2", (0, None, 2, true)),
            ("PALS_RANKID=5 PALS_LOCAL_SIZE=2 PMIX_RANK=5", (5, None, 6, true)),
        ] {
            assert_eq!(read(variables, TaskRelation::Task), Some(launcher));
            assert_eq!(read(&format!("{variables} {SRUN}"), TaskRelation::Task), Some(launcher));
        }
    }

    #[test]
    fn srun_joins_its_tasks_only_through_some_library() {
        let joins = |more| read(&format!("{SRUN} {more}"), TaskRelation::Task);
        assert_eq!(joins(""), Some((0, Some(4), 4, false)));
        assert_eq!(joins("PMIX_RANK=0"), Some((0, Some(4), 4, true)));
        assert_eq!(joins("I_MPI_PMI_LIBRARY=libpmi.so"), Some((0, Some(4), 4, true)));
        let batch_script = "SLURM_PROCID=0 SLURM_NTASKS=4 I_MPI_PMI_LIBRARY=libpmi.so";
        assert_eq!(read(batch_script, TaskRelation::Task), None);
    }

    #[test]
    fn a_command_typed_into_a_task_runs_alone_unless_it_has_a_launcher_of_its_own() {
        let joined = format!("{SRUN} PMI_RANK=0 PMI_SIZE=4");
        assert_eq!(read(SRUN, TaskRelation::Child), None);
        assert_eq!(read(&joined, TaskRelation::Typed), None);
        assert_eq!(read(&joined, TaskRelation::Child), Some((0, Some(4), 4, true)));
        let mpirun = "OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=2 OMPI_COMM_WORLD_LOCAL_SIZE=2";
        assert_eq!(
            read(&format!("{joined} {mpirun}"), TaskRelation::Typed),
            Some((1, Some(2), 2, true))
        );
    }
}
