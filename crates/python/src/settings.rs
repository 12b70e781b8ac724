//! The options of a long call.

use std::path::PathBuf;

use chomp::{Checkpoint, Runner};
use pyo3::prelude::*;

use crate::error::{Result, invalid};

#[derive(FromPyObject)]
pub enum Size {
    Bytes(u64),
    Text(String),
}

#[pyclass(frozen, module = "chomp._native")]
#[derive(Clone, Default)]
pub struct Settings {
    threads: Option<usize>,
    #[pyo3(get)]
    memory: Option<u64>,
    pub checkpoint: Option<PathBuf>,
    compute: bool,
    pub record: bool,
}

#[pymethods]
impl Settings {
    #[new]
    fn new(
        threads: Option<usize>,
        memory: Option<Size>,
        checkpoint: Option<PathBuf>,
        compute: bool,
        record: bool,
    ) -> Result<Settings> {
        let memory = memory.map(|size| match size {
            Size::Bytes(bytes) => Ok(bytes),
            Size::Text(text) => {
                parse_size::Config::new().with_binary().parse_size(&text).or_else(|_| {
                    invalid(format!("memory must be a size such as \"4G\", not {text:?}"))
                })
            }
        });
        Ok(Settings { threads, memory: memory.transpose()?, checkpoint, compute, record })
    }
}

impl Settings {
    pub fn runner<'a>(&self) -> Runner<'a> {
        Runner::new()
            .threads(self.threads)
            .memory(self.memory)
            .compute(self.compute || self.record)
            .checkpoint(self.checkpoint.as_ref().map(Checkpoint::new))
    }
}
