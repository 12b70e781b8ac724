//! The commands that ask a question. They run on all the workers, and can be planned.

use chomp::Workers;
use clap::Subcommand;

use crate::error::Result;
use crate::job::{JobOptions, Request};

/// Makes [`JobCommand`] of these structs. Each has the field `options` and the method `request`.
macro_rules! job_commands {
    ($($module:ident::$name:ident,)*) => {
        #[derive(Debug, Subcommand)]
        pub enum JobCommand {
            $($name(super::$module::$name),)*
        }

        impl JobCommand {
            pub fn request(self, workers: Workers<'_>) -> Result<Request> {
                match self {
                    $(JobCommand::$name(command) => command.request(workers),)*
                }
            }

            pub fn options(&self) -> &JobOptions {
                match self {
                    $(JobCommand::$name(command) => &command.options,)*
                }
            }
        }
    };
}

// In the order of `chomp --help`.
job_commands! {
    count::Count,
    estimate::Estimate,
    solve::Solve,
    grundy::Grundy,
    positions::Positions,
    census::Census,
    periods::Periods,
    periods::GrundyPeriods,
    polynomial::Polynomial,
    theorem::Theorem,
}
