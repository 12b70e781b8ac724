//! Tests of the `chomp` program as its users run it. Those under mpirun need `--features mpi`.

mod chocolate_bars;
mod help;
mod play;
mod sequences;
mod support;
