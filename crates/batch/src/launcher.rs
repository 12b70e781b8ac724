//! What the environment says of the launcher that started this process.

use std::io::Write;
use std::time::Duration;

/// An `mpirun`, `mpiexec` or `srun`.
pub struct Launcher {
    /// How many workers it says it started.
    pub workers: Option<usize>,
    /// Which of them it says this is.
    pub me: usize,
    /// Whether it offers MPI a way to find the others, which a bare `srun` does not.
    pub joins: bool,
}

/// The value of an environment variable that holds a number.
pub fn number(name: &str) -> Option<usize> {
    std::env::var(name).ok()?.parse().ok()
}

/// Prints a line in one write, so that those of several workers do not mix.
pub fn complain(message: &str) {
    let _ = std::io::stderr().write_all(format!("chomp: {message}\n").as_bytes());
}

impl Launcher {
    /// The launcher, if there is one. A batch script's own `SLURM_NTASKS` shows none.
    pub fn detect() -> Option<Launcher> {
        let first_of = |names: &[&str]| names.iter().find_map(|name| number(name));
        let joins = first_of(&["OMPI_COMM_WORLD_SIZE", "PMI_RANK", "PMIX_RANK"]).is_some();
        let workers = first_of(&["OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"]);
        let me = first_of(&["OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "SLURM_PROCID"]);
        (joins || workers > Some(1)).then(|| Launcher { workers, me: me.unwrap_or(0), joins })
    }

    /// Refuses to run, among workers who cannot reach each other.
    pub fn refuse(&self, why: &str) -> u8 {
        if self.me > 0 {
            // Most launchers end the rest once the first has failed, so the reason appears once.
            std::thread::sleep(Duration::from_secs(3));
        }
        complain(why);
        2
    }
}
