//! The workers of this run.

use std::time::Instant;

use chomp_engine::{Alone, Shortage};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::address_space::limit_arenas;
use crate::launcher::{Launcher, print_error};
use crate::team::Team;

/// All the workers that a launcher started, or this process alone. It stays on the main thread.
pub struct World {
    pub(crate) team: Box<dyn Team>,
    /// Time limits and the time used count from here.
    pub(crate) started: Instant,
    launched: bool,
}

/// Runs `main` as one of the workers and returns the exit status. Call it first thing, once.
///
/// MPI starts only under a launcher. A wrong launcher, or several workers of a build without MPI,
/// gets a message and status 2. A panic on one worker ends them all, and so does a failing status
/// that the others do not soon return too.
pub fn launch(main: impl FnOnce(&World) -> u8) -> u8 {
    let alone = World::alone();
    // MPI's own threads would each reserve an arena.
    limit_arenas();
    let Some(launcher) = Launcher::detect() else { return run_alone(main, &alone) };
    if launcher.workers == Some(1) || (launcher.allows(1) && !cfg!(feature = "mpi")) {
        return run_alone(main, &World { launched: true, ..alone });
    }
    #[cfg(feature = "mpi")]
    if launcher.joins {
        let started = alone.started;
        return crate::mpi_team::launch(&launcher, |team| {
            main(&World { team, started, launched: true })
        });
    }
    launcher.refuse(if cfg!(feature = "mpi") && !launcher.joins {
        "the launcher started several workers with no way to find each other. Give srun the \
         --mpi= of the MPI that chomp was built with (pmix for Open MPI, pmi2 for MPICH)"
    } else {
        "a launcher started several workers, but this chomp was built without MPI, so each would \
         do the whole job. Build it with `--features mpi`, or run it without the launcher"
    })
}

/// A shortage that no run has caught still ends the program with its cause.
fn run_alone(main: impl FnOnce(&World) -> u8, world: &World) -> u8 {
    Shortage::catch(|| main(world)).unwrap_or_else(|shortage| {
        print_error(&shortage.to_string());
        1
    })
}

/// The name and version of the MPI library, if this build has one. It does not start MPI.
pub fn mpi_library() -> Option<String> {
    #[cfg(feature = "mpi")]
    return crate::mpi_team::library();
    #[cfg(not(feature = "mpi"))]
    None
}

impl World {
    /// This process alone, whatever started it. Time limits count from now.
    pub fn alone() -> World {
        World { team: Box::new(Alone), started: Instant::now(), launched: false }
    }

    /// How many workers there are.
    pub fn workers(&self) -> usize {
        self.team.workers()
    }

    /// Whether this is the worker that prints.
    pub fn is_first(&self) -> bool {
        self.team.leads()
    }

    /// Whether a launcher started this process, so that its streams are no terminal of the user's.
    pub fn is_launched(&self) -> bool {
        self.launched
    }

    /// Runs `make` on the first worker alone and gives every worker its value: for standard input,
    /// files and checks of paths. All call it together. The value travels as bincode.
    pub fn broadcast<T: Serialize + DeserializeOwned>(&self, make: impl FnOnce() -> T) -> T {
        self.team.broadcast(make)
    }
}
