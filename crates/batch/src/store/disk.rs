//! Every use of the disk, so that tests can make each fail.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::Error;
#[cfg(test)]
pub use crate::tests::fuse::{before_change, before_read};

#[cfg(not(test))]
pub fn before_change(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(not(test))]
fn before_read(_: &Path) -> io::Result<()> {
    Ok(())
}

/// How often a read is tried again after NFS has called its file stale.
const STALE_RETRIES: usize = 3;

/// NFS fails a read whose file another machine has just replaced. The next try looks it up anew.
fn afresh<T>(path: &Path, read: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    let attempt = || before_read(path).and_then(|()| read(path));
    (0..STALE_RETRIES).fold(attempt(), |outcome, _| match outcome {
        Err(error) if error.kind() == ErrorKind::StaleNetworkFileHandle => attempt(),
        outcome => outcome,
    })
}

pub fn open(path: &Path) -> io::Result<File> {
    afresh(path, |path| File::open(path))
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    afresh(path, |path| fs::read(path))
}

/// Explains why `verb` failed on `path`.
pub fn failure(verb: &str, path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| {
        let advice = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                ". The disk is full, or a quota is used up. Earlier saves are whole: make room, or \
                 cap the disk to save less, and run it again"
            }
            _ => "",
        };
        Error::Failed(format!("cannot {verb} {}: {error}{advice}", path.display()))
    }
}

/// Makes a file that was not there.
pub fn create(path: &Path) -> io::Result<File> {
    before_change(path)?;
    File::create_new(path)
}

/// Makes a small file and syncs it.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = create(path)?;
    before_change(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    before_change(to)?;
    fs::rename(from, to)
}

/// Renames, unless the name is taken: then the file is dropped.
pub fn rename_if_free(from: &Path, to: &Path) -> io::Result<()> {
    before_change(to)?;
    match fs::hard_link(from, to) {
        // Some file systems have no links.
        Err(_) if !to.exists() => rename(from, to),
        _ => remove(from),
    }
}

/// Removes a file if it is there.
pub fn remove(path: &Path) -> io::Result<()> {
    before_change(path)?;
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

/// Makes a directory's entries last through a power cut, where the file system can.
pub fn sync_dir(dir: &Path) -> io::Result<()> {
    before_change(dir)?;
    match File::open(dir)?.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}

/// Has the disk start on what is written, and drops from the cache what it has finished: a save
/// then overlaps its own sync, and does not crowd the sweep's memory.
pub fn write_behind(_file: &File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(_file, 0, None, rustix::fs::Advice::DontNeed);
}
