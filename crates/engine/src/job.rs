//! What the batch runner sees of a computation: passes, each a sweep that can stop between steps.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use crate::Link;

/// The readings of each finished pass.
pub type Finished = BTreeMap<usize, Vec<u64>>;

/// Who computes one pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crew {
    /// The workers that share its layers.
    pub workers: usize,
    /// The threads of each.
    pub threads: usize,
    /// Each run of this many consecutive workers shares a node; the last node may have fewer.
    /// It is 1 if that is not known.
    pub per_node: usize,
}

impl Crew {
    /// One worker with this many threads.
    pub const fn lone(threads: usize) -> Crew {
        Crew { workers: 1, threads, per_node: 1 }
    }

    /// The nodes that its workers are on.
    pub fn nodes(self) -> usize {
        self.workers.div_ceil(self.per_node)
    }

    /// The node of one of its workers, from 0.
    pub fn node_of(self, worker: usize) -> usize {
        worker / self.per_node
    }
}

/// What a job takes, by a cost model that answers at once. Sizes are floats so that none overflows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// The positions that one pass covers.
    pub positions: f64,
    /// The peak bytes of one sweep on one worker.
    pub memory: f64,
    /// The bytes of the largest save inside a pass, over all workers; `None` if it cannot be saved.
    pub state: Option<f64>,
    /// The bytes of one pass's readings.
    pub readings: f64,
    /// The wall time of one pass on cores of Zen 5, on which every cost model is scaled. It
    /// includes the copying of rows between workers, but no waiting for the network.
    pub seconds: f64,
    /// An estimate of [`Forecast::busiest_link`].
    pub link_bytes: f64,
    /// Whether workers can share one pass. If not, a pass always gets [`crate::Alone`].
    pub shares_layers: bool,
    /// Whether one sweep keeps several threads busy.
    pub threaded: bool,
    /// Whether it is a search whose end is not known. `positions` and `seconds` are then those of
    /// going all the way to its limit.
    pub open_ended: bool,
}

/// How far a search has got, where no one can tell what share of it that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reached {
    /// The length that it is trying.
    pub at: u64,
    /// The length at which it gives up.
    pub limit: u64,
}

/// What one pass takes on this machine, from its real schedule and a short calibration.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// Its wall time.
    pub seconds: f64,
    /// The bytes that all its workers send.
    pub exchanged: f64,
    /// Those of them that go to another node.
    pub between_nodes: f64,
    /// The most that one node sends or receives across the network, summed by layer.
    pub busiest_link: f64,
    /// The mean worker's work over the busiest one's, summed by layer: 1 is perfect.
    pub balance: f64,
    /// The most cores that its widest layer keeps busy, if layers are shared.
    pub widest_layer: Option<usize>,
}

impl Forecast {
    /// That of a pass of which only the time is known.
    pub fn rough(seconds: f64) -> Forecast {
        Forecast {
            seconds,
            exchanged: 0.0,
            between_nodes: 0.0,
            busiest_link: 0.0,
            balance: 1.0,
            widest_layer: None,
        }
    }
}

/// What the finished passes amount to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Review {
    /// These unfinished passes come next; review again after them.
    Run(Vec<usize>),
    /// The answer is proved.
    Complete,
    /// This pass disagrees with all the others: forget it, and review again.
    Redo(usize),
    /// The readings contradict each other, for this reason, and no single pass is to blame.
    Inconsistent(String),
}

/// A computation made of independent passes.
pub trait Job: Send + Sync {
    /// The cost of one pass.
    fn needs(&self, crew: Crew) -> Needs;

    /// A closer look than [`Job::needs`], which may take seconds but allocates no rows.
    fn forecast(&self, crew: Crew) -> Forecast {
        Forecast::rough(self.needs(crew).seconds)
    }

    /// A sweep that runs any of the passes, one after another, reusing its memory. With one
    /// thread it stays on the caller's; with more it uses the rayon pool that the caller is in.
    ///
    /// It, and any method of the sweep, may end in [`crate::Shortage::raise`].
    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_>;

    /// Decides what comes next. With nothing finished it names the planned passes.
    fn review(&self, finished: &Finished) -> Review {
        if finished.contains_key(&0) { Review::Complete } else { Review::Run(vec![0]) }
    }
}

/// A bounded part of a sweep's state, as it is saved and sent. Any worker may load any piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece<'a> {
    /// Which part it is, in the sweep's own terms.
    pub key: [u64; 4],
    /// At most [`Piece::MOST_BYTES`], with numbers in little-endian order.
    #[serde(with = "serde_bytes")]
    pub bytes: &'a [u8],
}

impl Piece<'_> {
    /// The longest piece.
    pub const MOST_BYTES: usize = 1 << 20;
}

/// Saved state that does not fit the sweep that was asked to load it.
#[derive(Debug, thiserror::Error)]
#[error("the saved state does not fit this job: {0}")]
pub struct BadSave(pub &'static str);

/// One worker's share of a pass. All the workers of a pass call the same methods in step.
pub trait Sweep: Send {
    /// Starts a pass from nothing.
    fn begin(&mut self, pass: usize);

    /// Computes one layer, or a like amount of work. Returns whether the pass is finished.
    fn step(&mut self, link: &mut dyn Link) -> bool;

    /// The share of the pass's work that is done, from 0 to 1.
    fn done(&self) -> f64;

    /// Given while the end is unknown. [`Sweep::done`] is then the share of the way to the limit.
    fn reached(&self) -> Option<Reached> {
        None
    }

    /// The readings of the finished pass, the same on every worker.
    fn readings(&mut self, link: &mut dyn Link) -> Vec<u64>;

    /// Where the unfinished pass stands, the same on every worker.
    fn cursor(&self) -> Vec<u64> {
        Vec::new()
    }

    /// Streams this worker's state. Called after a step, and only if [`Needs::state`] is given.
    fn save(&self, _sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Replaces [`Sweep::begin`]. Each saved piece is then loaded once, by any one worker, in any
    /// order; workers should take equal runs of the saved order.
    fn resume(&mut self, _pass: usize, _cursor: &[u64]) -> Result<(), BadSave> {
        Err(BadSave("it saves only finished passes"))
    }

    /// Takes back one saved piece.
    fn load(&mut self, _piece: Piece<'_>) -> Result<(), BadSave> {
        Err(BadSave("it saves only finished passes"))
    }
}
