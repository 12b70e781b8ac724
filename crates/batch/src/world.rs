//! The workers of this run.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// All the workers that a launcher started, or this process alone. It stays on the main thread.
pub struct World(std::marker::PhantomData<*const ()>);

/// Runs `main` as one of the workers and returns the exit status. Call it first thing, once.
///
/// MPI starts only under a launcher. A wrong launcher, or several workers of a build without MPI,
/// gets a message and status 2. A panic on one worker ends them all, and so does a failing status
/// that the others do not soon return too.
pub fn launch(main: impl FnOnce(&World) -> u8) -> u8 {
    main(&World(std::marker::PhantomData))
}

/// The name and version of the MPI library, if this build has one. It does not start MPI.
pub fn mpi_library() -> Option<String> {
    None
}

impl World {
    /// How many workers there are.
    pub fn workers(&self) -> usize {
        1
    }

    /// Whether this is the worker that prints.
    pub fn is_first(&self) -> bool {
        true
    }

    /// Whether a launcher started this process, so that its streams are no terminal of the user's.
    pub fn is_launched(&self) -> bool {
        false
    }

    /// Runs `make` on the first worker alone and gives every worker its value: for standard input,
    /// files and checks of paths. All call it together. The value travels as bincode.
    pub fn broadcast<T: Serialize + DeserializeOwned>(&self, make: impl FnOnce() -> T) -> T {
        make()
    }
}
