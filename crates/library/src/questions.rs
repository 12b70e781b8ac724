//! The questions, one to a module. Each says how it is answered and how its answer is written.

mod boxes;
mod by_bites;
mod census;
mod count;
mod count_positions;
mod eaten;
mod estimate;
mod every_bar;
mod games;
mod grundy;
mod infinite;
mod list;
mod list_positions;
mod periods;
mod polynomial;
mod solve;
mod table;
mod theorem;

pub use by_bites::CountByBites;
pub use census::{Census, CensusPPositions, CensusTriangle, Totals};
pub use count::Count;
pub use count_positions::CountPositions;
pub use eaten::{EveryStaircase, WaysToEat};
pub use estimate::{Estimate, Estimated};
pub use every_bar::EveryBar;
pub(crate) use games::spell;
pub use games::{Games, ListGames, RandomGames};
pub use grundy::Grundy;
pub use infinite::{GrundyInfinite, SolveInfinite};
pub use list::List;
pub use list_positions::{ListPositions, Positions};
pub use periods::{GrundyPeriod, GrundyPeriods, Period, Periods};
pub use polynomial::{Polynomial, Term};
pub use solve::{Solution, Solve};
pub use table::{EveryPosition, Table};
pub use theorem::{CheckTheorem, Statement};
