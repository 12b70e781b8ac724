//! Which build this is.

use chomp::Build;

/// What `--version` prints.
pub fn text() -> String {
    let Build { version, commit, kernels, mpi, .. } = Build::current();
    let mpi = mpi.as_deref().unwrap_or("none (build with --features mpi)");
    let (best, all) = (kernels[0], kernels.join(", "));
    format!("chomp {version}\ncommit: {commit}\nkernel: {best} (available: {all})\nMPI: {mpi}\n")
}
