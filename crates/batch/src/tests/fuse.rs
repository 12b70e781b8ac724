//! Cuts a run off from its disk after a number of changes.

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

pub fn before_change(path: &Path) -> io::Result<()> {
    match FUSES.lock().unwrap().iter_mut().find(|(dir, _)| path.starts_with(dir)) {
        Some((_, (0, error))) => return Err((*error).into()),
        Some((_, (changes, _))) => *changes -= 1,
        None => {}
    }
    Ok(())
}
