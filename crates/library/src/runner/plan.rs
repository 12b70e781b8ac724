//! What a question would take.

use chomp_engine::Needs;
use serde::{Serialize, Serializer};

use crate::{Method, Route, Theorem};

/// What a question would take. Sizes are floats, so that none overflows. It serialises with the keys
/// of `chomp plan --format json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The [description](crate::Question::describe) of the question. For a list it is that of its
    /// largest, unless that shares a sweep.
    pub job: String,
    /// The positions of one pass.
    #[serde(serialize_with = "as_text")]
    pub positions: f64,
    /// The peak bytes of one worker.
    #[serde(rename = "memory_bytes", serialize_with = "as_whole")]
    pub memory: f64,
    /// The bytes that a worker may use.
    #[serde(rename = "memory_limit_bytes", serialize_with = "as_whole")]
    pub memory_limit: f64,
    /// The wall time.
    pub seconds: f64,
    /// Whether it is a search whose end is unknown. `positions` and `seconds` are then those of
    /// going all the way to its limit, and it may end far sooner.
    pub open_ended: bool,
    /// The theorem that would answer it at once.
    #[serde(serialize_with = "by_name")]
    pub theorem: Option<Theorem>,
    /// Whether `memory` is within the limit.
    pub fits: bool,
    /// The fewest workers with that limit that would hold it; `None` if no number would.
    pub fewest_workers: Option<usize>,
    /// What the user should know, a sentence each.
    pub warnings: Vec<String>,
    /// How it would be swept, if it is a job of passes and there can be workers.
    #[serde(flatten)]
    pub sweep: Option<SweepPlan>,
}

/// How a job of passes would be swept and shared out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SweepPlan {
    /// The kind of sweep.
    pub method: Method,
    /// How much of the lattice it covers.
    pub route: Route,
    /// For the layered sweep, the columns between the poison and its diagonal, after any transposing.
    pub cut: Option<u32>,
    /// Whether it sweeps the mirror image.
    pub transposed: bool,
    /// Whether it computes only one of each pair of mirror images.
    pub symmetric: bool,
    /// The passes to run.
    pub passes: usize,
    /// The workers.
    pub workers: usize,
    /// How many of them share a node.
    pub workers_per_node: usize,
    /// Their groups, each with passes of its own.
    pub groups: usize,
    /// The threads that a worker would use.
    pub threads: usize,
    /// The peak bytes of a checkpoint directory.
    #[serde(rename = "disk_bytes", serialize_with = "as_whole")]
    pub disk: f64,
    /// The same if only finished passes are saved.
    #[serde(rename = "least_disk_bytes", serialize_with = "as_whole")]
    pub least_disk: f64,
    /// The bytes that all workers would send.
    #[serde(rename = "exchanged_bytes", serialize_with = "as_whole")]
    pub exchanged: f64,
    /// Those of them that would go to another node.
    #[serde(rename = "between_nodes_bytes", serialize_with = "as_whole")]
    pub between_nodes: f64,
    /// The wall time if the network took none.
    pub computing_seconds: f64,
    /// The time that the busiest node's link would take. Rows travel while others are computed.
    pub network_seconds: f64,
    /// The mean worker's work over the busiest one's: 1 is perfect.
    pub balance: f64,
}

/// Below this, a float holds every whole number.
const EXACT: f64 = 9e15;

fn as_whole<S: Serializer>(&bytes: &f64, out: S) -> Result<S::Ok, S::Error> {
    if bytes < EXACT { out.serialize_u64(bytes.ceil() as u64) } else { out.serialize_f64(bytes) }
}

fn as_text<S: Serializer>(&count: &f64, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&if count < EXACT { format!("{count:.0}") } else { format!("{count:.3e}") })
}

fn by_name<S: Serializer>(theorem: &Option<Theorem>, out: S) -> Result<S::Ok, S::Error> {
    theorem.map(Theorem::name).serialize(out)
}

impl Plan {
    /// The plan of work that one worker does, by its cost model alone. The runner names the job.
    pub(crate) fn rough(needs: Needs, memory_limit: f64) -> Plan {
        let fits = needs.memory <= memory_limit;
        Plan {
            job: String::new(),
            positions: needs.positions,
            memory: needs.memory,
            memory_limit,
            seconds: needs.seconds,
            open_ended: needs.open_ended,
            theorem: None,
            fits,
            fewest_workers: fits.then_some(1),
            warnings: Vec::new(),
            sweep: None,
        }
    }
}
