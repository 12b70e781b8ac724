//! The signals that ask a checkpointed run to save and stop. Nothing here happens unasked.

use std::ffi::c_int;
use std::sync::{Arc, Once, OnceLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
use signal_hook::flag::{register, register_usize};

use crate::StopFlag;
use crate::stop_flag::SIGNALLED;

/// What users, terminals and schedulers send before they kill.
const WARNINGS: [c_int; 6] = [SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU];

static CAUGHT: OnceLock<StopFlag> = OnceLock::new();

/// From now on SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2 and SIGXCPU only raise the flag that this
/// returns, the same at every call. Call it early: a scheduler's warning may come while MPI starts.
pub fn catch_signals() -> StopFlag {
    let catch = || {
        let flag = StopFlag::default();
        // A second signal does not kill the run, since Slurm and `timeout` send theirs twice. An
        // ignored SIGHUP stays ignored, for `nohup`. Other ignored signals are caught, since
        // scripts ignore them only to protect a run while it starts.
        for signal in WARNINGS.into_iter().filter(|&it| it != SIGHUP || !is_ignored(it)) {
            register_usize(signal, flag.0.clone(), SIGNALLED.into())
                .expect("these signals can be caught");
        }
        survive_file_limit();
        flag
    };
    CAUGHT.get_or_init(catch).clone()
}

/// The signals that would end this process as things stand: the warnings that it neither ignores
/// nor has asked [`catch_signals`] for.
pub fn fatal_signals() -> Vec<c_int> {
    WARNINGS.into_iter().filter(|&signal| CAUGHT.get().is_none() && !is_ignored(signal)).collect()
}

/// From now on a limit on file sizes fails the write, as a full disk does, instead of killing us.
pub fn survive_file_limit() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| _ = register(SIGXFSZ, Arc::default()).expect("this signal can be caught"));
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
