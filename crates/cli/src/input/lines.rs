//! Positions that another program sends one at a time, waiting for each answer.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use chomp::Board;

use super::row::Rows;
use super::text::{self, MOST_BYTES, content, file_name};
use crate::error::{Error, Result};

/// Reads no further than the end of the line that it is asked for. The text is UTF-8.
pub struct Lines {
    name: String,
    source: BufReader<Box<dyn Read>>,
    rows: Rows,
    number: usize,
}

impl Lines {
    pub fn open(path: &Path) -> Result<Lines> {
        let source = BufReader::new(text::open(path).map_err(|why| text::unreadable(path, why))?);
        Ok(Lines { name: file_name(path), source, rows: Rows::default(), number: 0 })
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
            let line = String::from_utf8_lossy(&line);
            if let Some(read) =
                content(line.trim_end()).and_then(|it| self.rows.read(it).transpose())
            {
                let board = read.map_err(Error::Input).and_then(|text| Ok(text.parse()?));
                return Ok(Some((place, board)));
            }
        }
    }
}
