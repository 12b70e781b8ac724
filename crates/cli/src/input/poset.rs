//! Files of posets. Whatever fits none of their forms is refused by its line.

mod elements;
mod label;
mod matrix;
mod pairs;
mod relations;

use std::path::Path;

use chomp::Poset;
use clap::ValueEnum;

use self::elements::Elements;
use super::text::{file_name, parse_file};
use crate::error::{Error, Result};

/// The forms that the user must name, since `0 1` fits both.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum PosetFormat {
    /// A lower and an upper element on each line, with spaces or a comma between
    Edges,
    /// A square matrix, where a 1 in row i and column j says that i < j, counting from 0
    Matrix,
}

pub fn read(path: &Path, format: Option<PosetFormat>) -> Result<Poset> {
    parse_file(path, |text| {
        let mut poset = Elements::default();
        let read = match (format, pairs::list_in(text)) {
            (Some(PosetFormat::Edges), _) => pairs::read_edges(&mut poset, text),
            (Some(PosetFormat::Matrix), _) => matrix::read(&mut poset, text),
            (None, Some(list)) => pairs::read_list(&mut poset, list),
            (None, None) => relations::read(&mut poset, text),
        };
        read.and_then(|()| poset.build()).map_err(|(line, why)| {
            let line = line.map_or(String::new(), |line| format!(", line {line}"));
            Error::Input(format!("{}{line}: {why}", file_name(path)))
        })
    })
}
