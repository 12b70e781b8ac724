//! The commands that run on all the workers, and so can be planned.

use chomp::Workers;
use clap::Subcommand;

use super::{census, count, estimate, grundy, periods, polynomial, positions, solve, theorem};
use crate::error::Result;
use crate::job::{JobOptions, Request};

#[derive(Debug, Subcommand)]
pub enum JobCommand {
    Count(count::Count),
    Estimate(estimate::Estimate),
    Solve(solve::Solve),
    Grundy(grundy::Grundy),
    Positions(positions::Positions),
    Census(census::Census),
    Periods(periods::Periods),
    GrundyPeriods(periods::GrundyPeriods),
    Polynomial(polynomial::Polynomial),
    Theorem(theorem::Theorem),
}

impl JobCommand {
    pub fn request(self, workers: Workers<'_>) -> Result<Request> {
        match self {
            JobCommand::Count(command) => command.request(workers),
            JobCommand::Estimate(command) => command.request(workers),
            JobCommand::Solve(command) => command.request(workers),
            JobCommand::Grundy(command) => command.request(workers),
            JobCommand::Positions(command) => command.request(workers),
            JobCommand::Census(command) => Ok(command.request()),
            JobCommand::Periods(command) => command.request(),
            JobCommand::GrundyPeriods(command) => command.request(),
            JobCommand::Polynomial(command) => Ok(command.request()),
            JobCommand::Theorem(command) => Ok(command.request()),
        }
    }

    pub fn options(&self) -> &JobOptions {
        match self {
            JobCommand::Count(command) => &command.options,
            JobCommand::Estimate(command) => &command.options,
            JobCommand::Solve(command) => &command.options,
            JobCommand::Grundy(command) => &command.options,
            JobCommand::Positions(command) => &command.options,
            JobCommand::Census(command) => &command.options,
            JobCommand::Periods(command) => &command.options,
            JobCommand::GrundyPeriods(command) => &command.options,
            JobCommand::Polynomial(command) => &command.options,
            JobCommand::Theorem(command) => &command.options,
        }
    }
}
