//! The processes that share a run.

use std::fmt;

use chomp_batch::World;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// All the workers that an MPI launcher started, or this process alone. It stays on the main thread.
///
/// ```
/// use chomp::{Count, Runner, Shape, Workers};
///
/// let status = Workers::launch(|workers| {
///     let Ok(counted) = Runner::new().workers(workers).run(&Count::new(Shape::bar(5, 5))) else {
///         return 1;
///     };
///     if workers.is_first() {
///         println!("{}", counted.answer());
///     }
///     0
/// });
/// assert_eq!(status, 0);
/// ```
#[derive(Clone, Copy)]
pub struct Workers<'a>(pub(super) &'a World);

impl Workers<'_> {
    /// Runs `main` as one of the workers, and returns its exit status. Call it first thing, once.
    ///
    /// This hands the process over to the launcher's rules. MPI starts if there is a launcher and
    /// the feature `mpi`. A launcher that does not suit the build gets a message on standard error
    /// and status 2. A panic on one worker ends them all, and so does a failing status that the
    /// others do not soon return too.
    pub fn launch(main: impl FnOnce(Workers<'_>) -> u8) -> u8 {
        chomp_batch::launch(|world| main(Workers(world)))
    }

    /// How many they are.
    pub fn count(self) -> usize {
        self.0.workers()
    }

    /// Whether this is the one that should read and write for all.
    pub fn is_first(self) -> bool {
        self.0.is_first()
    }

    /// Whether a launcher started this process, so that its streams are no terminal of the user's.
    pub fn is_launched(self) -> bool {
        self.0.is_launched()
    }

    /// Runs `make` on the first worker alone and gives every worker its value: for standard input,
    /// files and checks of paths. All call it together. The value travels as bincode.
    pub fn broadcast<T: Serialize + DeserializeOwned>(self, make: impl FnOnce() -> T) -> T {
        self.0.broadcast(make)
    }
}

impl fmt::Debug for Workers<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Workers").field("count", &self.count()).finish_non_exhaustive()
    }
}
