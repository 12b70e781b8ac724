//! Tests of the `chomp` program as its users run it. Those under mpirun need `--features mpi`.

mod bad_input;
mod batch;
mod checks;
mod chocolate_bars;
mod delivery;
mod examples;
mod formats;
mod from_files;
mod help;
mod known_values;
mod lists;
mod module_circles;
mod oeis;
mod output;
mod plan;
mod play;
mod poset_files;
mod posets;
mod readings;
mod records;
mod routes;
mod sequences;
mod stored_formats;
mod support;
mod theory;
mod tuning;
