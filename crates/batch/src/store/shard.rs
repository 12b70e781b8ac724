//! One worker's pieces, streamed to a file: the first line, and then a frame for each piece.
//!
//! A frame is a length, that many bytes of bincode, and a checksum of both and of their place.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::ops::Range;
use std::path::Path;

use bincode::config::{Config, standard};
use chomp_engine::{Piece, Sweep};
use crc32fast::Hasher;

use super::{ReadError, disk, sealed};

/// What bincode puts before a piece's bytes: the key, and their number.
const PREAMBLE: usize = 4 * 8 + 8;
const LONGEST_RECORD: usize = PREAMBLE + Piece::MOST_BYTES;

/// Longer pieces bypass the buffer, and shorter ones are copied while it is still in the cache.
const BUFFER: usize = 256 << 10;

/// The bytes after which the disk is told to start writing.
const WRITE_BEHIND: u64 = 16 << 20;

/// The stack of the thread that tells it, of which there is one for each pass under way.
const SMALL_STACK: usize = 128 << 10;

fn encoding() -> impl Config {
    standard().with_fixed_int_encoding().with_limit::<LONGEST_RECORD>()
}

fn hasher(seed: u32, offset: u64) -> Hasher {
    let mut hasher = Hasher::new_with_initial(seed);
    hasher.update(&offset.to_le_bytes());
    hasher
}

/// Hashes what passes through it.
struct Hashing<W>(W, Hasher);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.update(bytes);
        self.0.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes and syncs a sweep's pieces, and returns the file's length.
pub fn write(path: &Path, seed: u32, sweep: &dyn Sweep) -> io::Result<u64> {
    let file = &disk::create(path)?;
    let length = std::thread::scope(|scope| {
        // Handing pages to the disk costs about as much as writing them, so it gets a thread.
        // If none can start, the sync does it all.
        let (nudge, nudges) = std::sync::mpsc::sync_channel(1);
        let hand_over = move || nudges.iter().for_each(|()| disk::write_behind(file));
        let _ = std::thread::Builder::new().stack_size(SMALL_STACK).spawn_scoped(scope, hand_over);
        write_frames(path, file, seed, sweep, move || _ = nudge.try_send(()))
    })?;
    file.sync_all()?;
    Ok(length)
}

fn write_frames(
    path: &Path,
    file: &File,
    seed: u32,
    sweep: &dyn Sweep,
    write_behind: impl Fn(),
) -> io::Result<u64> {
    let mut file = BufWriter::with_capacity(BUFFER, file);
    file.write_all(sealed::first_line().as_bytes())?;
    let (mut offset, mut handed_over) = (sealed::first_line().len() as u64, 0);
    sweep.save(&mut |piece| {
        assert!(piece.bytes.len() <= Piece::MOST_BYTES, "a sweep keeps its pieces short");
        disk::before_change(path)?;
        let length = (PREAMBLE + piece.bytes.len()) as u32;
        let mut frame = Hashing(&mut file, hasher(seed, offset));
        frame.write_all(&length.to_le_bytes())?;
        bincode::serde::encode_into_std_write(piece, &mut frame, encoding()).map_err(|error| {
            match error {
                bincode::error::EncodeError::Io { inner, .. } => inner,
                other => io::Error::other(other),
            }
        })?;
        let checksum = frame.1.finalize();
        file.write_all(&checksum.to_le_bytes())?;
        offset += u64::from(length) + 8;
        if offset >= handed_over + WRITE_BEHIND {
            handed_over = offset;
            write_behind();
        }
        Ok(())
    })?;
    file.flush()?;
    Ok(offset)
}

fn fault(path: &Path) -> impl Fn(io::Error) -> ReadError {
    move |error| match error.kind() {
        ErrorKind::NotFound => ReadError::damaged(path, "it is missing"),
        ErrorKind::UnexpectedEof => ReadError::damaged(path, "it ends inside a piece"),
        _ => ReadError::Fatal(disk::failure("read", path)(error)),
    }
}

/// Opens a shard that should have this length.
pub fn open(path: &Path, length: u64) -> Result<File, ReadError> {
    let file = disk::open(path).map_err(fault(path))?;
    match file.metadata().map_err(fault(path))?.len() {
        found if found == length => Ok(file),
        found => Err(ReadError::damaged(path, format!("it has {found} bytes, not {length}"))),
    }
}

/// Checks the frames that start in `mine`, and loads their pieces.
pub fn read(
    path: &Path,
    seed: u32,
    length: u64,
    mine: Range<u64>,
    sweep: &mut dyn Sweep,
) -> Result<(), ReadError> {
    let mut file = BufReader::with_capacity(BUFFER, open(path, length)?);
    let mut buffer = vec![0; LONGEST_RECORD + 8];
    let first_line = sealed::first_line().into_bytes();
    file.read_exact(&mut buffer[..first_line.len()]).map_err(fault(path))?;
    if !buffer.starts_with(&first_line) {
        return Err(ReadError::damaged(path, "its first line names no format"));
    }
    let mismatch = || ReadError::damaged(path, "a checksum does not match");
    let mut offset = first_line.len() as u64;
    while offset < mine.end {
        let mut prefix = [0; 4];
        file.read_exact(&mut prefix).map_err(fault(path))?;
        let record = u32::from_le_bytes(prefix) as usize;
        let frame = buffer.get_mut(..record + 4).ok_or_else(mismatch)?;
        if offset < mine.start {
            // Another worker checks this frame, and with it the length that is trusted here.
            file.seek_relative(frame.len() as i64).map_err(fault(path))?;
        } else {
            file.read_exact(frame).map_err(fault(path))?;
            let (record, checksum) = frame.split_at(record);
            let mut hasher = hasher(seed, offset);
            hasher.update(&prefix);
            hasher.update(record);
            if checksum != hasher.finalize().to_le_bytes() {
                return Err(mismatch());
            }
            match bincode::serde::borrow_decode_from_slice(record, encoding()) {
                Ok((piece, used)) if used == record.len() => {
                    sweep.load(piece).map_err(|misfit| ReadError::damaged(path, misfit))?;
                }
                _ => return Err(ReadError::damaged(path, "a frame holds no piece")),
            }
        }
        offset += record as u64 + 8;
    }
    Ok(())
}
