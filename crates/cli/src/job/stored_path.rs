//! The paths of a job's files, as its checkpoint keeps them.
//!
//! Checkpoints are copied, moved and passed on, so a stored path cannot be trusted, and must not
//! reveal the user's directories. A checkpoint keeps only the last part of a path, and a checksum
//! of the whole with the directory's own path and inode. A copy has another path and inode, and a
//! stranger cannot predict them.
//!
//! So the original job finds its file again, and may replace it. Any other job only makes a new file
//! of that name beside its checkpoint.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::{Deserialize, Serialize};

/// These mean the same to every job, and hold nothing that could be lost.
const STREAMS: [&str; 4] = ["-", "/dev/null", "/dev/stdout", "/dev/stderr"];

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum StoredPath {
    /// One of [`STREAMS`], or an absolute path as the first release stored it.
    Whole(Spelling),
    Checked {
        /// The path from a directory above the checkpoint or the working directory.
        tail: Spelling,
        /// Whether the file is in the checkpoint directory.
        inside: bool,
        directory_checksum: u32,
        path_checksum: u32,
    },
}

/// A path's text, or its bytes if it is not UTF-8.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Spelling {
    Text(String),
    Bytes(Vec<u8>),
}

impl Spelling {
    fn of(path: &Path) -> Spelling {
        let bytes = || Spelling::Bytes(path.as_os_str().as_bytes().into());
        path.to_str().map_or_else(bytes, |text| Spelling::Text(text.into()))
    }

    fn path(&self) -> PathBuf {
        match self {
            Spelling::Text(text) => text.into(),
            Spelling::Bytes(bytes) => OsString::from_vec(bytes.clone()).into(),
        }
    }
}

impl StoredPath {
    /// A path as the checkpoint in `directory` keeps it.
    pub fn of(path: &Path, directory: &Path) -> io::Result<StoredPath> {
        match is_stream(path) {
            true => Ok(StoredPath::Whole(Spelling::of(path))),
            false => CheckpointDirectory::of(directory)?.store(path),
        }
    }

    fn path(&self) -> PathBuf {
        let (StoredPath::Whole(spelling) | StoredPath::Checked { tail: spelling, .. }) = self;
        spelling.path()
    }

    fn stream(&self) -> Option<PathBuf> {
        Some(self.path()).filter(|path| matches!(self, StoredPath::Whole(_)) && is_stream(path))
    }
}

pub fn is_stream(path: &Path) -> bool {
    STREAMS.iter().any(|stream| path == Path::new(stream))
}

/// A checkpoint directory, as this run sees it.
pub struct CheckpointDirectory {
    directory: PathBuf,
    /// Where the user sees it, which differs from its parent if it is a symbolic link.
    beside: PathBuf,
    working: PathBuf,
    inode: u64,
    is_users: bool,
}

impl CheckpointDirectory {
    pub fn of(directory: &Path) -> io::Result<CheckpointDirectory> {
        let (found, typed) = (fs::metadata(directory)?, resolved(directory)?);
        Ok(CheckpointDirectory {
            directory: directory.canonicalize()?,
            beside: typed.parent().unwrap_or(&typed).into(),
            working: env::current_dir().unwrap_or_default(),
            inode: found.ino(),
            is_users: found.uid() == rustix::process::geteuid().as_raw(),
        })
    }

    fn store(&self, path: &Path) -> io::Result<StoredPath> {
        let path = resolved(path)?;
        let below = |base: &Path| path.strip_prefix(base).ok();
        // A path from `/` or `/home` would reveal the user's name.
        let bases = self.bases().filter(|base| *base == self.working || base.iter().count() > 2);
        let shortest = || bases.filter_map(below).min_by_key(|tail| tail.iter().count());
        let tail = below(&self.directory).or(below(&self.beside)).or_else(shortest);
        let tail = tail.filter(|tail| tail.is_relative());
        Ok(StoredPath::Checked {
            tail: Spelling::of(tail.unwrap_or(path.file_name().unwrap_or_default().as_ref())),
            inside: path.starts_with(&self.directory),
            directory_checksum: self.checksum(Path::new("")),
            path_checksum: self.checksum(&path),
        })
    }

    /// Where to write a stored file, or why the user must say.
    pub fn to_write(&self, stored: &StoredPath) -> Result<PathBuf, String> {
        if let Some(path) = stored.stream().or_else(|| self.original(stored)) {
            return Ok(path);
        }
        let (is_original, inside) = match *stored {
            StoredPath::Checked { directory_checksum, inside, .. } => {
                (directory_checksum == self.checksum(Path::new("")), inside)
            }
            StoredPath::Whole(_) => (false, false),
        };
        let name = stored.path().file_name().unwrap_or_default().to_owned();
        let path = if inside { &self.directory } else { &self.beside }.join(&name);
        let is_hidden = name.is_empty()
            || name.as_bytes().starts_with(b".")
            || name.as_bytes().iter().any(u8::is_ascii_control);
        if !self.is_users {
            Err(format!("the checkpoint is another user's, so its file {name:?} is not written"))
        } else if is_original {
            Err(format!("the job writes {name:?} in a directory that cannot be found from here"))
        } else if is_hidden {
            Err(format!(
                "the checkpoint may not be the original, and names the hidden file {name:?}"
            ))
        } else if fs::symlink_metadata(&path).is_ok() {
            Err(format!(
                "the checkpoint may not be the original, and would replace {}",
                path.display()
            ))
        } else {
            Ok(path)
        }
    }

    /// Where a stored file is, if it can be found.
    pub fn to_read(&self, stored: &StoredPath) -> Option<PathBuf> {
        let tail = stored.path();
        let near = [
            self.beside.join(tail.file_name()?),
            self.beside.join(&tail),
            self.working.join(&tail),
        ];
        let copy = || near.into_iter().find(|path| path.is_file());
        stored.stream().or_else(|| self.original(stored)).or_else(copy)
    }

    /// The very path that was stored, if this is the directory that it was stored in.
    fn original(&self, stored: &StoredPath) -> Option<PathBuf> {
        let StoredPath::Checked { tail, path_checksum, .. } = stored else { return None };
        let mut paths = self.bases().map(|base| base.join(tail.path()));
        paths.find(|path| self.is_users && self.checksum(path) == *path_checksum)
    }

    fn bases(&self) -> impl Iterator<Item = &Path> {
        [&self.directory, &self.beside, &self.working].into_iter().flat_map(|it| it.ancestors())
    }

    fn checksum(&self, path: &Path) -> u32 {
        let [directory, path] = [&self.directory, path].map(|it: &Path| it.as_os_str().as_bytes());
        crc32fast::hash(&[&self.inode.to_le_bytes(), directory, b"\0", path].concat())
    }
}

/// An absolute path with no symbolic link before its last part.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match path.parent().zip(path.file_name()) {
        Some((parent, name)) => Ok(parent.canonicalize()?.join(name)),
        None => path.canonicalize(),
    }
}

/// The directories that a run has made. Those that are still empty go when this is dropped, so a
/// job that is refused leaves nothing.
pub struct NewDirectories(Vec<PathBuf>);

impl NewDirectories {
    /// Makes a checkpoint directory before the library would, so that it has an inode.
    pub fn make(directory: &Path) -> io::Result<NewDirectories> {
        let missing = directory.ancestors().take_while(|it| fs::symlink_metadata(it).is_err());
        let made = NewDirectories(missing.map(Into::into).collect());
        fs::create_dir_all(directory).map(|()| made)
    }
}

impl Drop for NewDirectories {
    fn drop(&mut self) {
        self.0.iter().for_each(|directory| _ = fs::remove_dir(directory));
    }
}
