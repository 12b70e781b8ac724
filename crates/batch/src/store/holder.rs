//! The process behind a claim, and whether it is known to be gone.

use std::fmt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};
use serde::{Deserialize, Serialize};

/// The first worker of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Holder {
    host: String,
    /// The boot and the namespace in which `pid` means this process.
    system: String,
    pid: i32,
    /// When it started, which tells it from a later process with its number.
    birth: Option<String>,
    /// The inode of the directory, which tells that from a copy.
    directory: Option<u64>,
}

/// Whether Linux lists a process as ended, and when it started.
fn state(pid: i32) -> Option<(bool, String)> {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    Some((matches!(fields.next()?, "Z" | "X"), fields.nth(18)?.to_owned()))
}

impl Holder {
    /// This process, working in `dir`.
    pub fn here(dir: &Path) -> Holder {
        let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
        let namespace = std::fs::read_link("/proc/self/ns/pid").unwrap_or_default();
        let pid = rustix::process::getpid().as_raw_nonzero().get();
        Holder {
            host: rustix::system::uname().nodename().to_string_lossy().into_owned(),
            system: format!("{} {}", boot.trim(), namespace.display()),
            pid,
            birth: state(pid).map(|(_, birth)| birth),
            directory: dir.metadata().ok().map(|dir| dir.ino()),
        }
    }

    /// Whether it certainly no longer works in `dir`. That is never certain for a process on
    /// another machine.
    pub fn has_left(&self, dir: &Path) -> bool {
        let here = Holder::here(dir);
        if (&self.host, &self.system) != (&here.host, &here.system) {
            return false;
        }
        let pid = Pid::from_raw(self.pid.max(0));
        self.directory != here.directory
            || pid.is_none_or(|pid| test_kill_process(pid) == Err(Errno::SRCH))
            || state(self.pid).is_some_and(|(ended, birth)| ended || Some(birth) != self.birth)
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "process {} on {}", self.pid, self.host)
    }
}
