//! The ways to have eaten every staircase inside one, by the sums of [`crate::corners`].

use chomp_engine::plain::Numbering;
use chomp_engine::{Kernel, Needs, exact};
use chomp_lattice::Shape;
use num_bigint::BigUint;

use crate::lookup::{GameCounts, TableError, TablePlan};
use crate::{Refusal, route};

/// The staircases between two reports of progress.
const STRIDE: usize = 1 << 12;

/// The ways to have eaten every staircase inside one, from a table of their games.
pub struct EveryStaircase {
    largest: Shape,
    games: TablePlan<GameCounts>,
}

impl EveryStaircase {
    /// Refuses a staircase with too many inside it to number. The caller checks the memory.
    pub fn new(largest: Shape) -> Result<EveryStaircase, Refusal> {
        Ok(EveryStaircase { games: TablePlan::new(&largest, GameCounts::default())?, largest })
    }

    /// What it takes on one thread.
    pub fn needs(&self) -> Needs {
        let (table, shape) = (self.games.needs(), route::swept(&self.largest));
        // Most staircases have about half the squares of the largest.
        let bytes = 56.0 + exact::log2_games_at_most(&shape) / 16.0;
        let nanoseconds = 200.0 + bytes * f64::from(shape.height().min(shape.width())) / 8.0;
        let memory = table.memory + table.positions * bytes;
        Needs { memory, seconds: table.seconds + 1e-9 * table.positions * nanoseconds, ..table }
    }

    /// E in the order of [`Shape::inside`]. `go_on` is told the share done, and cancels with `false`.
    pub fn ways(
        &self,
        kernel: Kernel,
        go_on: &dyn Fn(f64) -> bool,
    ) -> Result<Vec<BigUint>, TableError> {
        let table = self.games.sweep(kernel, &mut |done| go_on(0.2 * done))?;
        let numbering = Numbering::new(&self.largest).expect("its table is numbered");
        let count = numbering.total(0) as usize;
        let report = |from: f64, done: usize| {
            let is_cancelled =
                done.is_multiple_of(STRIDE) && !go_on(from + 0.4 * done as f64 / count as f64);
            if is_cancelled { Err(TableError::Cancelled) } else { Ok(()) }
        };
        let (mut ways, mut next_rows) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for shape in self.largest.inside() {
            report(0.2, ways.len())?;
            let games = table.get(&shape).expect("it is inside the table");
            ways.push(if shape.is_empty() { games } else { games * 2u32 });
            let (row, above) = (shape.rows().len(), shape.rows().last().unwrap_or(&u32::MAX));
            next_rows.push((row as u32, self.largest.row(row).min(*above)));
        }
        drop(table);
        // The sum over sets of corners is a difference in each row, the lowest first. The
        // staircases that add rows to one have the numbers that follow its own.
        for (first, &(row, longest)) in next_rows.iter().enumerate().rev() {
            report(0.6, count - first)?;
            let start = |length: u32| first + numbering.shorter(row as usize, length) as usize;
            for length in (1..=longest).rev() {
                let (before, longer) = ways.split_at_mut(start(length));
                let shorter = &before[start(length - 1)..];
                longer.iter_mut().zip(shorter).for_each(|(ways, shorter)| *ways -= shorter);
            }
        }
        Ok(ways)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::count::Count;
    use crate::{Method, SweepQuestion, Tuning};

    /// The sequences of bites that lead from a larger bar to all but each staircase.
    fn by_the_rules(bound: &Shape) -> Vec<BigUint> {
        let (rows, cols) = (bound.height() + 1, bound.width() + 1);
        let bar = Shape::bar(rows, cols);
        let mut openings = BTreeMap::from([(bar.clone(), BigUint::from(1u32))]);
        for position in bar.inside().collect::<Vec<_>>().iter().rev() {
            let ways = openings[position].clone();
            for rest in position.bites().filter_map(|bite| position.bite(bite)) {
                *openings.entry(rest).or_default() += &ways;
            }
        }
        let rest = |eaten: Shape| Shape::new((0..rows as usize).map(|row| cols - eaten.row(row)));
        bound.inside().map(|eaten| openings[&rest(eaten)].clone()).collect()
    }

    #[test]
    fn every_staircase_is_eaten_in_the_ways_that_the_rules_allow() {
        for bound in
            ["0x0", "1x1", "5,4,3,2,1", "2,2,2,2,1,1,1", "9,9,2"].map(|it| it.parse().unwrap())
        {
            let expected = by_the_rules(&bound);
            let table = EveryStaircase::new(bound.clone()).unwrap();
            assert_eq!(table.ways(Kernel::best(), &|_| true).unwrap(), expected, "{bound}");
            for (index, (staircase, ways)) in bound.inside().zip(expected).enumerate() {
                let method = Some([Method::Plain, Method::Layered][index % 2]);
                let tuning = Tuning { method, ..Tuning::default() };
                let found = Count::ways_to_eat(staircase.clone()).answer(&tuning, Kernel::best());
                assert_eq!(found, Ok(ways), "{staircase}");
            }
        }
    }
}
