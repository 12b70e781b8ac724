//! Runs a job's passes on one worker or many, with checkpoints.
//!
//! This crate serves the `chomp` program, and its items may change in any release. It knows no
//! Chomp and prints no answers. A program wraps its `main` in `launch`; then every worker calls
//! `Resources::claim` and `run`, and the first prints what comes back. `plan`, `status` and
//! `stored_label` look without running.
//!
//! A run is a series of rounds. The `coordinator`, on the first worker, reviews the finished passes
//! and names the next ones, and `dispatch` chooses their layout. A `round` deals them to the groups
//! of workers. In a group, each `pass_loop` runs one pass after another and writes to the `store`
//! at the times that its `save_timer` sets.
//!
//! A job of one pass, whose sweep reads 42, on however many workers there are:
//!
//! ```
//! use chomp_batch::{Ending, Label, Options, Recipes, Resources, launch, run};
//! # use chomp_engine::{Crew, Job, Link, Needs, Sweep};
//! # struct Toy;
//! # impl Job for Toy {
//! #     fn needs(&self, _: Crew) -> Needs { Needs::default() }
//! #     fn sweep(&self, _: usize) -> Box<dyn Sweep + '_> { Box::new(Toy) }
//! # }
//! # impl Sweep for Toy {
//! #     fn begin(&mut self, _: usize) {}
//! #     fn step(&mut self, _: &mut dyn Link) -> bool { true }
//! #     fn done(&self) -> f64 { 1.0 }
//! #     fn readings(&mut self, _: &mut dyn Link) -> Vec<u64> { vec![42] }
//! # }
//!
//! let status = launch(|world| {
//!     let resources = Resources::claim(world, Some(1), None);
//!     let (options, label) = (Options::default(), Label::default());
//!     let recipes = Recipes { job: &|_| Ok(std::sync::Arc::new(Toy)), family: str::to_owned };
//!     let outcome = run(world, &resources, &options, &label, recipes, &mut drop).unwrap();
//!     assert_eq!(outcome.ending, Ending::Answered([(0, vec![42])].into()));
//!     0
//! });
//! assert_eq!(status, 0);
//! ```

mod address_space;
mod coordinator;
mod disk_budget;
mod dispatch;
mod error;
mod fit;
mod launcher;
mod machine;
mod mailbox;
mod memory;
#[cfg(feature = "mpi")]
mod mpi_link;
#[cfg(feature = "mpi")]
mod mpi_team;
mod options;
mod pass_loop;
mod plan;
mod progress;
mod recipes;
mod resources;
mod round;
mod run;
mod save_timer;
mod signals;
mod status;
mod stop_flag;
mod store;
mod team;
#[cfg(test)]
mod tests;
mod units;
mod world;

#[doc(hidden)]
pub use {
    address_space::address_limit,
    chomp_engine::Bytes,
    coordinator::Ending,
    error::Error,
    fit::{fewest_workers, lay_out},
    memory::Reservation,
    options::{Checkpoint, Label, Options, Part},
    plan::{Plan, Scope, plan, planned},
    recipes::{Family, Recipes},
    resources::Resources,
    run::{Outcome, run},
    signals::{catch_signals, fatal_signals, survive_file_limit},
    status::{Status, status, stored_label},
    stop_flag::StopFlag,
    store::{Merged, merge},
    units::Seconds,
    world::{World, launch, mpi_library},
};
