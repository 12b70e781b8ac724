//! Runs a job's passes on one worker or many, with checkpoints.
//!
//! This crate serves the `chomp` program, and its items may change in any release. It knows no
//! Chomp and prints no answers. A program wraps its `main` in [`launch`]; then every worker calls
//! [`Resources::claim`] and [`run`], and the first prints what comes back. [`plan`], [`status`]
//! and [`stored_label`] look without running.

mod error;
mod events;
mod options;
mod plan;
mod resources;
mod run;
mod status;
mod units;
mod world;

#[doc(hidden)]
pub use {
    error::Error,
    events::{Event, Observer, Progress, Stop},
    options::{Checkpoint, Groups, Label, Options, Part},
    plan::{Layout, Plan, plan},
    resources::Resources,
    run::{Ending, Outcome, run},
    status::{Status, status, stored_label},
    units::{Bytes, Seconds},
    world::{World, launch, mpi_library},
};
