//! The host on a machine of its own, where `batch` runs the jobs. `browser.rs` is its counterpart.

mod checkpoint;
mod choosing;
pub mod label;
mod planning;
mod running;
mod workers;

use chomp_batch::{Resources, World};
use chomp_games::Tuning;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::checkpoint::Checkpoint;
pub use self::workers::Workers;
use super::Runner;
use crate::sweeps::AnyStoredForm;
use crate::{Cancel, Error, ErrorKind, Result, Setting};
#[doc(inline)]
pub use chomp_batch::Part;
pub use chomp_batch::{Reservation, mpi_library};
#[doc(inline)]
pub use chomp_engine::Groups;

#[derive(Default)]
pub struct Settings<'a> {
    workers: Option<Workers<'a>>,
    groups: Groups,
    checkpoint: Option<Checkpoint>,
    /// The workers that plans are for, and how many share a node.
    imagined: (Option<usize>, Option<usize>),
    /// The nodes that plans are for, if they are to choose the workers.
    nodes: Option<usize>,
    network: Option<u64>,
}

impl<'a> Runner<'a> {
    /// Shares the runs among the workers that a launcher started. All of them must make the same
    /// calls with the same settings, and all get the same answers and errors.
    pub fn workers(mut self, workers: Workers<'a>) -> Runner<'a> {
        self.host.workers = Some(workers);
        self
    }

    /// Splits the workers into this many groups, which run different passes. The workers of a
    /// group share a lattice. By default the fastest split that fits the memory is chosen.
    pub fn groups(mut self, groups: impl Into<Option<Groups>>) -> Runner<'a> {
        self.host.groups = groups.into().unwrap_or_default();
        self
    }

    /// The bytes a second that each node can send, and receive, for the choice of the groups. The
    /// default is 10 GiB.
    pub fn network(mut self, bytes_a_second: impl Into<Option<u64>>) -> Runner<'a> {
        self.host.network = bytes_a_second.into();
        self
    }

    /// Saves the work, and goes on from what is saved.
    pub fn checkpoint(mut self, checkpoint: impl Into<Option<Checkpoint>>) -> Runner<'a> {
        self.host.checkpoint = checkpoint.into();
        self
    }

    /// Makes plans for this many workers, of which `per_node` share each node. Nodes are like this
    /// machine unless the threads and the memory are set. By default plans are for the workers at
    /// hand, with a node each. Runs take no notice.
    pub fn planning_for(
        mut self,
        workers: impl Into<Option<usize>>,
        per_node: impl Into<Option<usize>>,
    ) -> Runner<'a> {
        self.host.imagined = (workers.into(), per_node.into());
        self
    }

    /// Makes plans for this many nodes, and has them choose the workers of each. The threads and the
    /// memory are then those of a whole node. Runs take no notice.
    pub fn planning_for_nodes(mut self, nodes: impl Into<Option<usize>>) -> Runner<'a> {
        self.host.nodes = nodes.into();
        self
    }

    pub(crate) fn broadcast<T: Serialize + DeserializeOwned>(&self, make: impl FnOnce() -> T) -> T {
        self.in_world(|world| world.broadcast(make))
    }

    /// For work that this worker does alone.
    pub(crate) fn own_tuning(&self) -> Tuning {
        self.tuning_of(&Resources::claim(&World::alone(), self.threads, self.memory))
    }

    /// For work that the workers share. All call it together.
    pub(crate) fn shared_tuning(&self) -> Tuning {
        self.in_world(|world| self.tuning_of(&Resources::claim(world, self.threads, self.memory)))
    }

    pub(crate) fn planned_tuning(&self) -> Tuning {
        self.tuning_of(&self.imagined())
    }

    /// Keeps other runs of this process from counting on `needed` bytes, or refuses the work.
    pub(crate) fn reserve(&self, needed: f64, tuning: &Tuning) -> Result<Reservation> {
        Error::unless_it_fits(needed, tuning.memory)?;
        let workers = self.host.workers.map_or(1, Workers::count);
        let mut reservation = Reservation::new(workers, tuning.crew.threads, self.memory);
        reservation.grow_to(needed).or_else(|left| Error::unless_it_fits(needed, left))?;
        Ok(reservation)
    }

    fn imagined(&self) -> Resources {
        let (workers, per_node) = self.host.imagined;
        let workers =
            self.host.nodes.or(workers).or(self.host.workers.map(Workers::count)).unwrap_or(1);
        Resources::imagine(workers, per_node.unwrap_or(1), self.threads, self.memory)
    }

    fn tuning_of(&self, resources: &Resources) -> Tuning {
        self.tuning(resources.cluster(self.host.groups, self.host.network))
    }

    fn in_world<T>(&self, work: impl FnOnce(&World) -> T) -> T {
        match self.host.workers {
            Some(workers) => work(workers.0),
            None => work(&World::alone()),
        }
    }
}

impl Settings<'_> {
    pub fn is_first(&self) -> bool {
        self.workers.is_none_or(Workers::is_first)
    }

    /// Refuses a checkpoint that a question cannot take. One that is no job of passes has no
    /// stored form.
    pub fn admit(&self, stored: Option<&dyn AnyStoredForm>) -> Result<()> {
        match (&self.checkpoint, stored) {
            (Some(_), None) => {
                Err(Error::invalid("this work cannot be saved").with_setting(Setting::Checkpoint))
            }
            (Some(checkpoint), Some(question))
                if checkpoint.saving.part.is_some() && !question.can_be_split() =>
            {
                Err(Error::invalid("only a count is shared out in parts")
                    .with_setting(Setting::Part))
            }
            _ => Ok(()),
        }
    }

    fn part(&self) -> Option<Part> {
        self.checkpoint.as_ref()?.saving.part
    }

    pub fn saves(&self) -> bool {
        self.checkpoint.is_some()
    }
}

impl Cancel {
    /// The one that SIGINT, SIGTERM and the warnings of schedulers raise, in place of ending the
    /// process, from the first call on. This is the library's only signal handler. Call it before
    /// [`Workers::launch`], since a warning may come while MPI starts.
    pub fn on_signals() -> Cancel {
        Cancel(chomp_batch::catch_signals())
    }
}

pub fn failure(error: chomp_batch::Error) -> Error {
    let kind = match error {
        chomp_batch::Error::Refused(_) => ErrorKind::Invalid,
        chomp_batch::Error::Memory { needed, allowed, .. } => ErrorKind::Memory { needed, allowed },
        chomp_batch::Error::Failed(_) => ErrorKind::Failed,
        chomp_batch::Error::Exhausted(_) => ErrorKind::Exhausted,
    };
    Error::new(kind, error)
}
