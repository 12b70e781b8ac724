//! Positions that another program sends one at a time, waiting for each answer.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use chomp::Board;

use super::cells::is_blank;
use super::reader::{Reader, Reading};
use super::text::{self, INVISIBLE, MOST_BYTES, file_name};
use crate::error::{Error, Result, note};

/// Reads no further than the end of the line that it is asked for. The text is UTF-8.
pub struct Lines {
    name: String,
    source: BufReader<Box<dyn Read>>,
    reader: Reader,
    number: usize,
}

impl Lines {
    pub fn open(path: &Path) -> Result<Lines> {
        let source = BufReader::new(text::open(path).map_err(|why| text::unreadable(path, why))?);
        Ok(Lines { name: file_name(path), source, reader: Reader::default(), number: 0 })
    }

    /// The place of the next position, and that position or why it is none; `None` at the end.
    pub fn next_board(&mut self) -> Result<Option<(String, Result<Board>)>> {
        loop {
            self.number += 1;
            let (place, mut line) = (format!("{}, line {}", self.name, self.number), Vec::new());
            match self.source.by_ref().take(MOST_BYTES).read_until(b'\n', &mut line) {
                Ok(0) => return Ok(None),
                Ok(bytes) if (bytes as u64) < MOST_BYTES => {}
                Ok(_) => return Err(Error::input("it is over the limit of a file").at(place)),
                Err(why) => return Err(Error::input(why).at(place)),
            }
            let line = String::from_utf8_lossy(&line).replace(INVISIBLE, "");
            if is_blank(&line) {
                continue;
            }
            let Reading { spelling, doubt } = match self.reader.read(line.trim_end()) {
                Ok(reading) => reading,
                Err(error) => return Ok(Some((place, Err(error)))),
            };
            doubt.inspect(|doubt| note(format_args!("note: {place}: {doubt}")));
            if let Some(spelling) = spelling {
                return Ok(Some((place, spelling.parse::<Board>().map_err(Error::from))));
            }
        }
    }
}
