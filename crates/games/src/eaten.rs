//! The ways E(s) to have eaten the staircase s from the far corner of a bar.
//!
//! Seen from that corner, a bite adds a rectangle to what is eaten. Read backwards, such a sequence
//! is a legal one on any diagram that holds s. There are W = 2·X of those, with or without the
//! poison, and W = 1 on the empty diagram. So W(s) is the sum of E over all staircases inside s, and
//! with S running over the sets of corners of s,
//!
//! ```text
//! E(s) = Σ (−1)^|S|·W(s − S)          0 = Σ (−1)^|S|·(1 + |S|)·W(s − S)
//! ```
//!
//! The second sum checks the readings of the first. On a bar it says that E = X.

use chomp_engine::plain::Numbering;
use chomp_engine::{Kernel, Needs, UNREAD, exact};
use chomp_lattice::Shape;
use num_bigint::BigUint;

use crate::lookup::{GameCounts, TableError, TablePlan};
use crate::{Refusal, route};

/// The readings that [`sums`] makes of one ring.
pub(crate) const SUMS: usize = 3;

/// The staircases between two reports of progress.
const STRIDE: usize = 1 << 12;

/// The rows, from 0, that end in a corner.
pub(crate) fn corners(shape: &Shape) -> Vec<usize> {
    (0..shape.rows().len()).filter(|&row| shape.row(row + 1) < shape.row(row)).collect()
}

/// The diagram without each non-empty set of corners. The sets are the bits of 1, 2, 3, ….
pub(crate) fn without_corners(shape: &Shape) -> Vec<Shape> {
    let corners = corners(shape);
    let without = |set: u64| {
        let mut rows = shape.rows().to_vec();
        corners.iter().enumerate().for_each(|(bit, &row)| rows[row] -= (set >> bit & 1) as u32);
        Shape::new(rows)
    };
    (1..1 << corners.len()).map(without).collect()
}

/// X, E and the sum that must be zero, from the `games` on a staircase that is no bar and then on
/// its [`without_corners`].
pub(crate) fn sums(games: &[u64], modulus: u64) -> [u64; SUMS] {
    if games.iter().any(|&games| games >= modulus) {
        return [UNREAD; SUMS];
    }
    let (mut ways, mut zero) = (0i128, 0i128);
    for (set, &games) in games.iter().enumerate() {
        let size = i128::from(set.count_ones());
        let term = 2 * (1 - 2 * (size % 2)) * i128::from(games);
        (ways, zero) = (ways + term, zero + (1 + size) * term);
    }
    let reduced = |sum: i128| sum.rem_euclid(modulus.into()) as u64;
    [games[0], reduced(ways), reduced(zero)]
}

/// Whether these can be the exact [`sums`]. Each game of one square a bite is one of the ways.
pub(crate) fn are_sound(staircase: &Shape, games: &BigUint, others: &[BigUint]) -> bool {
    let possible = exact::standard_tableaux(staircase)..=games * 2u32;
    matches!(others, [ways, zero] if possible.contains(ways) && *zero == BigUint::ZERO)
}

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

    #[test]
    fn any_wrong_reading_spoils_the_sum_that_checks() {
        let (staircase, prime) = (Shape::new([4, 3, 1]), 32_749);
        let games = chomp_engine::rules::games(&staircase);
        let read = |shape: &Shape| u64::try_from(&games[shape] % prime).unwrap();
        let mut readings = vec![read(&staircase)];
        readings.extend(without_corners(&staircase).iter().map(read));
        assert_eq!(sums(&readings, prime)[2], 0);
        for wrong in 0..readings.len() {
            let mut readings = readings.clone();
            readings[wrong] = (readings[wrong] + 1) % prime;
            assert_ne!(sums(&readings, prime)[2], 0);
        }
    }
}
