//! The signals that ask a checkpointed run to save and stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM, SIGUSR1, SIGXFSZ};
use signal_hook::flag::register;

static CAUGHT: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on SIGUSR1, SIGTERM and SIGINT only ask the run to stop. A run with a checkpoint calls
/// this itself; call it earlier too, since a scheduler's warning may come while MPI starts.
pub fn catch_signals() {
    CAUGHT.get_or_init(|| {
        let caught = Arc::new(AtomicBool::new(false));
        // A second signal is no harsher than the first: Slurm and `timeout` send theirs twice.
        for signal in [SIGUSR1, SIGTERM, SIGINT] {
            register(signal, caught.clone()).expect("these signals can be caught");
        }
        // A limit on file sizes then fails the write, as a full disk does, instead of killing us.
        register(SIGXFSZ, Arc::default()).expect("this signal can be caught");
        caught
    });
}

/// Whether this worker has been asked to stop.
pub(crate) fn caught() -> bool {
    CAUGHT.get().is_some_and(|caught| caught.load(Ordering::Relaxed))
}
