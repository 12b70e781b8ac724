//! Tests of the `chomp` program as its users run it. Those under mpirun need `--features mpi`.

mod help;
mod support;
