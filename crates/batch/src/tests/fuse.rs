//! Cuts a run off from its disk after a number of changes, or fails its reads.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustix::io::Errno;

/// For each directory: the changes that are left, and the error of all later ones.
static FUSES: Mutex<BTreeMap<PathBuf, (usize, Errno)>> = Mutex::new(BTreeMap::new());

/// Runs `work` with every change to `dir` after the first `changes` failing.
pub fn with<T>(dir: &Path, changes: usize, error: Errno, work: impl FnOnce() -> T) -> T {
    FUSES.lock().unwrap().insert(dir.to_owned(), (changes, error));
    let result = work();
    FUSES.lock().unwrap().remove(dir);
    result
}

/// For each file: how many more reads find it stale.
static STALE: Mutex<BTreeMap<PathBuf, usize>> = Mutex::new(BTreeMap::new());

/// Fails the next reads of a file as NFS does.
pub fn make_stale(path: &Path, reads: usize) {
    STALE.lock().unwrap().insert(path.to_owned(), reads);
}

pub fn before_read(path: &Path) -> io::Result<()> {
    let mut stale = STALE.lock().unwrap();
    let Some(reads @ 1..) = stale.get_mut(path) else { return Ok(()) };
    *reads -= 1;
    Err(Errno::STALE.into())
}

pub fn before_change(path: &Path) -> io::Result<()> {
    match FUSES.lock().unwrap().iter_mut().find(|(dir, _)| path.starts_with(dir)) {
        Some((_, (0, error))) => return Err((*error).into()),
        Some((_, (changes, _))) => *changes -= 1,
        None => {}
    }
    Ok(())
}
