//! Which build this is.

use chomp_engine::Kernel;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const COMMIT: &str = env!("CHOMP_COMMIT");

/// What `--version` prints.
pub fn text() -> String {
    let mpi = chomp_batch::mpi_library();
    let mpi = mpi.as_deref().unwrap_or("none (build with --features mpi)");
    let (best, all) = (Kernel::best().name(), kernel_names());
    format!("chomp {VERSION}\ncommit: {COMMIT}\nkernel: {best} (available: {all})\nMPI: {mpi}\n")
}

/// The kernels that this processor runs.
pub fn kernel_names() -> String {
    Kernel::available().into_iter().map(Kernel::name).collect::<Vec<_>>().join(", ")
}
