//! Which build this is.

use chomp_engine::Kernel;

use crate::runner::host;

/// Which build of the library this is, and what it can use on this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Build {
    /// The version.
    pub version: &'static str,
    /// The start of the commit's hash, or `unknown`.
    pub commit: &'static str,
    /// The vector instructions that this processor runs, the fastest first.
    pub kernels: Vec<&'static str>,
    /// The MPI library, in a build with the feature `mpi`.
    pub mpi: Option<String>,
}

impl Build {
    /// This build. It does not start MPI.
    pub fn current() -> Build {
        Build {
            version: env!("CARGO_PKG_VERSION"),
            commit: env!("CHOMP_COMMIT"),
            kernels: Kernel::available().into_iter().map(Kernel::name).collect(),
            mpi: host::mpi_library(),
        }
    }
}
