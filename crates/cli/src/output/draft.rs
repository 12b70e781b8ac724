//! The temporary file that an answer is written to until it is whole. It is removed if the run ends
//! early.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::thread;

use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Every draft so far, for a fatal signal to remove. The handler waits while the lock is held.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the drafts of a process that must end at once. It waits for no lock.
pub fn abandon_drafts() {
    if let Ok(drafts) = DRAFTS.try_lock() {
        drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
    }
}

/// A file beside its target, which is removed unless it is published.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// The file that `path` leads to, which need not exist, if a draft can be made beside it.
    pub fn target(path: &Path) -> io::Result<PathBuf> {
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            if path.as_os_str().as_encoded_bytes().ends_with(b"/") {
                return Err(io::Error::other("it names a directory"));
            }
            let directory = path.parent().and_then(|directory| directory.canonicalize().ok());
            let place = directory.as_ref().zip(path.file_name());
            let (directory, name) =
                place.ok_or(io::Error::other("its directory does not exist"))?;
            let target = directory.join(name);
            match fs::symlink_metadata(&target) {
                Ok(found) if found.is_symlink() => path = directory.join(fs::read_link(&target)?),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {
                    // The message must not name the trial file.
                    tempfile::tempfile_in(directory).map_err(|why| io::Error::from(why.kind()))?;
                    return Ok(target);
                }
            }
        }
        Err(io::Error::other("its symbolic links go round in a circle"))
    }

    pub fn new(target: &Path) -> io::Result<Draft> {
        static WATCH: Once = Once::new();
        WATCH.call_once(remove_drafts_on_fatal_signals);
        let mut builder = tempfile::Builder::new();
        builder.prefix(".chomp-").permissions(Permissions::from_mode(0o666));
        let mut drafts = drafts();
        let file = builder.tempfile_in(target.parent().unwrap_or(target))?;
        drafts.push(file.path().to_owned());
        if let Ok(old) = fs::metadata(target) {
            // Some file systems have no permissions to keep.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Draft { file, target: target.to_owned() })
    }

    pub fn writer(&self) -> io::Result<File> {
        self.file.as_file().try_clone()
    }

    /// Puts what was written in the place of the target.
    pub fn publish(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(self.target).map(drop).map_err(io::Error::from)
    }
}

/// The signal still ends the program as usual. The thread installs the handlers itself, so that if
/// it cannot start, the signals stay fatal.
fn remove_drafts_on_fatal_signals() {
    let (watching, wait) = mpsc::channel::<()>();
    let watch = move || {
        let Ok(mut signals) = Signals::new(chomp_batch::fatal_signals()) else { return };
        drop(watching);
        for signal in signals.forever() {
            let drafts = drafts();
            drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
            let _ = emulate_default_handler(signal);
        }
    };
    if thread::Builder::new().stack_size(64 << 10).spawn(watch).is_ok() {
        let _ = wait.recv();
    }
}
