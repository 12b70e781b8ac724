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

impl Size {
    fn bytes(self, name: &str) -> Result<u64> {
        match self {
            Size::Bytes(bytes) => Ok(bytes),
            Size::Text(text) => {
                parse_size::Config::new().with_binary().parse_size(&text).or_else(|_| {
                    invalid(format!("{name} must be a size such as \"4G\", not {text:?}"))
                })
            }
        }
    }
}

/// The machines that a plan is for.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Cluster {
    nodes: Option<usize>,
    workers: Option<usize>,
    workers_per_node: Option<usize>,
    network: Option<Size>,
}

impl Cluster {
    pub fn imagine(self, runner: Runner<'_>) -> Result<Runner<'_>> {
        let network = self.network.map(|size| size.bytes("network")).transpose()?;
        let runner = runner.planning_for(self.workers, self.workers_per_node);
        Ok(runner.planning_for_nodes(self.nodes).network(network))
    }
}

#[pyclass(frozen, module = "chomp._native")]
pub struct Settings {
    pub options: Options,
    pub on_progress: Py<PyAny>,
    pub on_warning: Py<PyAny>,
}

/// The settings that the working thread needs.
#[derive(Clone)]
pub struct Options {
    threads: Option<usize>,
    memory: Option<u64>,
    checkpoint: Option<PathBuf>,
    compute: bool,
    pub record: Option<PathBuf>,
}

#[pymethods]
impl Settings {
    #[new]
    fn new(
        threads: Option<usize>,
        memory: Option<Size>,
        checkpoint: Option<PathBuf>,
        compute: bool,
        record: Option<PathBuf>,
        on_progress: Py<PyAny>,
        on_warning: Py<PyAny>,
    ) -> Result<Settings> {
        let memory = memory.map(|size| size.bytes("memory")).transpose()?;
        let options = Options { threads, memory, checkpoint, compute, record };
        Ok(Settings { options, on_progress, on_warning })
    }

    #[getter]
    fn memory(&self) -> Option<u64> {
        self.options.memory
    }
}

impl Options {
    pub fn runner<'a>(&self) -> Runner<'a> {
        Runner::new()
            .threads(self.threads)
            .memory(self.memory)
            .compute(self.compute || self.record.is_some())
            .checkpoint(self.checkpoint.as_ref().map(Checkpoint::new))
    }
}
