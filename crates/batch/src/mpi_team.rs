//! Workers that MPI joins. Every call is made on the main thread.

use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use chomp_engine::{Link, Message, Shortage};
use mpi::collective::SystemOperation;
use mpi::datatype::PartitionMut;
use mpi::request::{Request, Scope};
use mpi::topology::{Color, SimpleCommunicator};
use mpi::traits::*;
use mpi::{Count, Threading};

use crate::launcher::{self, Launcher};
use crate::mpi_link::Transfers;
use crate::team::Team;

/// How long a worker that has failed waits for the others to return too, before it ends them.
const GRACE: Duration = Duration::from_secs(10);

struct MpiTeam {
    /// Never freed while unwinding: that could wait for workers who are waiting for this one.
    comm: ManuallyDrop<SimpleCommunicator>,
    /// The node of each worker.
    nodes: Vec<Count>,
    round_bytes: usize,
    transfers: Transfers,
    sent: u64,
}

/// Starts MPI, runs `main` in its world, and leaves in a way that hangs nobody.
pub fn launch(launcher: &Launcher, main: impl FnOnce(Box<dyn Team>) -> u8) -> u8 {
    let Some((universe, _)) = mpi::initialize_with_threading(Threading::Funneled) else {
        return launcher.refuse("MPI was started twice");
    };
    // Dropping it waits for all the others, so no failure may.
    let universe = ManuallyDrop::new(universe);
    let world = universe.world();
    let found = world.size() as usize;
    let started = launcher.fewest;
    let status = match launcher.allows(found) {
        false => launcher.refuse(&format!(
            "the launcher started {started} workers, but MPI sees {found}: it belongs to another \
             MPI library. Use the mpirun of the MPI that chomp was built with, or give srun the \
             matching --mpi= (pmix for Open MPI, pmi2 for MPICH)"
        )),
        true => or_abort(|| {
            let round_bytes = round_bytes(&world);
            // A node is named by its first worker. Sorting by that makes its workers neighbours.
            let mut node = world.rank();
            world.split_shared(node).process_at_rank(0).broadcast_into(&mut node);
            let sorted = world.split_by_color_with_key(Color::with_value(0), node);
            main(Box::new(MpiTeam::new(sorted.expect("all have a colour"), node, round_bytes)))
        }),
    };
    let since = Instant::now();
    poll(world.immediate_barrier(), &mut || {
        if status != 0 && since.elapsed() > GRACE {
            abort(status);
        }
        std::thread::sleep(Duration::from_millis(1));
    });
    drop(ManuallyDrop::into_inner(universe));
    status
}

/// The first line of the library's own description.
pub fn library() -> Option<String> {
    let version = mpi::environment::library_version().ok()?;
    let name = version.split(['\n', ',', '\0']).next()?;
    Some(name.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The bound on the bytes under way: the first worker's `CHOMP_ROUND_BYTES`, or one that grows with the peers.
fn round_bytes(world: &SimpleCommunicator) -> usize {
    let default = (world.size() as usize * (256 << 10)).clamp(8 << 20, 32 << 20);
    let mut bytes = launcher::number("CHOMP_ROUND_BYTES").unwrap_or(default).clamp(1, 1 << 30);
    world.process_at_rank(0).broadcast_into(&mut bytes);
    bytes
}

fn abort(status: u8) -> ! {
    let world = SimpleCommunicator::world();
    launcher::print_error(&format!("worker {} failed, which ends all the workers", world.rank()));
    world.abort(status.into())
}

/// Nothing may unwind through MPI's open requests. A panic has printed its cause already.
fn or_abort<T>(work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| {
        if let Some(shortage) = Shortage::behind(&*cause) {
            launcher::print_error(&shortage.to_string());
        }
        abort(1)
    })
}

fn poll<'a, D: ?Sized, S: Scope<'a>>(mut request: Request<'a, D, S>, meanwhile: &mut dyn FnMut()) {
    while let Err(open) = request.test() {
        request = open;
        or_abort(&mut *meanwhile);
    }
}

fn count(length: usize) -> Count {
    Count::try_from(length).expect("a message is shorter than 2 GiB")
}

/// The longest runs into which the workers fall so that none has two nodes. The last may be short.
fn per_node(nodes: &[Count]) -> usize {
    let starts = (1..nodes.len()).filter(|&worker| nodes[worker] != nodes[worker - 1]);
    starts.reduce(num_integer::gcd).unwrap_or(nodes.len())
}

impl MpiTeam {
    fn new(comm: SimpleCommunicator, node: Count, round_bytes: usize) -> MpiTeam {
        let mut nodes = vec![0; comm.size() as usize];
        comm.all_gather_into(&node, &mut nodes[..]);
        MpiTeam {
            comm: ManuallyDrop::new(comm),
            nodes,
            round_bytes,
            transfers: Transfers::default(),
            sent: 0,
        }
    }
}

impl Drop for MpiTeam {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            drop(std::mem::replace(&mut *self.comm, SimpleCommunicator::world()));
        }
    }
}

impl Link for MpiTeam {
    fn workers(&self) -> usize {
        self.comm.size() as usize
    }

    fn me(&self) -> usize {
        self.comm.rank() as usize
    }

    fn per_node(&self) -> usize {
        per_node(&self.nodes)
    }

    fn round_bytes(&self) -> usize {
        self.round_bytes
    }

    fn blank(&mut self, capacity: usize) -> Message {
        self.transfers.blank(capacity)
    }

    fn send(&mut self, to: usize, tag: u8, message: Message) {
        self.sent += message.len() as u64;
        self.transfers.send(&self.comm, to, tag, message);
    }

    fn reclaim(&mut self) -> Option<Message> {
        self.transfers.reclaim()
    }

    fn receive(&mut self, tag: u8) -> Option<Message> {
        self.transfers.receive(&self.comm, tag, self.round_bytes)
    }

    fn recycle(&mut self, message: Message) {
        self.transfers.recycle(message);
    }
}

impl Team for MpiTeam {
    fn any(&self, flags: u8) -> u8 {
        let mut all = 0;
        self.comm.all_reduce_into(&flags, &mut all, SystemOperation::bitwise_or());
        all
    }

    fn broadcast_bytes(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        let leader = self.comm.process_at_rank(0);
        let mut length = bytes.len();
        leader.broadcast_into(&mut length);
        bytes.resize(length, 0);
        bytes.chunks_mut(1 << 30).for_each(|chunk| leader.broadcast_into(chunk));
        bytes
    }

    fn gather_bytes(&self, mine: Vec<u8>, mut meanwhile: Option<&mut dyn FnMut()>) -> Vec<Vec<u8>> {
        let length = count(mine.len());
        let mut lengths: Vec<Count> = vec![0; self.workers()];
        match &mut meanwhile {
            None => self.comm.all_gather_into(&length, &mut lengths[..]),
            Some(meanwhile) => mpi::request::scope(|scope| {
                let request = self.comm.immediate_all_gather_into(scope, &length, &mut lengths[..]);
                poll(request, meanwhile);
            }),
        }
        let mut bounds = vec![0];
        for (worker, &length) in lengths.iter().enumerate() {
            bounds.push(count(bounds[worker] as usize + length as usize));
        }
        let mut all = vec![0u8; bounds[lengths.len()] as usize];
        let mut parts = PartitionMut::new(&mut all[..], &lengths[..], &bounds[..lengths.len()]);
        match meanwhile {
            None => self.comm.all_gather_varcount_into(&mine[..], &mut parts),
            Some(meanwhile) => mpi::request::scope(|scope| {
                let comm = &self.comm;
                poll(
                    comm.immediate_all_gather_varcount_into(scope, &mine[..], &mut parts),
                    meanwhile,
                );
            }),
        }
        bounds.windows(2).map(|part| all[part[0] as usize..part[1] as usize].to_vec()).collect()
    }

    fn split(&self, group: usize) -> Box<dyn Team> {
        let comm = self.comm.split_by_color(Color::with_value(count(group)));
        let comm = comm.expect("every worker names a group");
        Box::new(MpiTeam::new(comm, self.nodes[self.me()], self.round_bytes))
    }

    fn node(&self) -> Box<dyn Team> {
        self.split(self.nodes[self.me()] as usize)
    }

    fn sent(&self) -> u64 {
        self.sent
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_run_of_workers_has_two_nodes() {
        assert_eq!(super::per_node(&[0, 0, 0]), 3);
        assert_eq!(super::per_node(&[0, 0, 0, 3, 3, 3, 6]), 3);
        assert_eq!(super::per_node(&[0, 0, 0, 0, 4, 4, 6, 6]), 2);
        assert_eq!(super::per_node(&[0, 1, 1]), 1);
    }
}
