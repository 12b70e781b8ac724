//! Perfect play from any position of one box.

use chomp_engine::{Kernel, on_threads};

use super::allocation::reserve;
use super::board::Axes;
use super::needs::needs;
use super::ranking::{Ranking, cells};
use super::sweep::BoxSweep;
use super::values::Losing;
use crate::Refusal;

/// The largest box that is solved while a player waits, in positions.
const MOST_POSITIONS: f64 = 3e8;

/// The P-positions of a box of any dimension.
///
/// A position is named by the bites that led to it from the whole box, each a cell of the box with
/// coordinates from 1 along the sides as given.
pub struct Oracle {
    axes: Axes,
    ranking: Ranking,
    /// The head and tail of every P-position, sorted.
    losing: Vec<(u32, u16)>,
}

impl Oracle {
    /// Solves the box. One that is empty or too large is refused at once.
    pub fn new(sides: &[u32], threads: usize) -> Result<Oracle, Refusal> {
        let (axes, ranking) = Oracle::numbered(sides)?;
        let losing = on_threads(threads, || p_positions(&ranking, threads));
        let losing = losing.map_err(|shortage| Refusal::PastLimit(shortage.to_string()))?;
        Ok(Oracle { axes, ranking, losing })
    }

    /// The bytes of the sweep that solves the box.
    pub fn memory(sides: &[u32], threads: usize) -> Result<f64, Refusal> {
        Ok(needs(&Oracle::numbered(sides)?.1, 1, threads.max(1)).memory)
    }

    fn numbered(sides: &[u32]) -> Result<(Axes, Ranking), Refusal> {
        if sides.contains(&0) {
            return Err(Refusal::Invalid("an empty box has no bites".into()));
        }
        let axes = Axes::longest_first(sides);
        let ranking = Ranking::cheapest(&axes.sides)?;
        if ranking.positions() > MOST_POSITIONS {
            return Err(Refusal::PastLimit(format!(
                "it has {:.0} positions, and play is limited to {MOST_POSITIONS:.0}",
                ranking.positions()
            )));
        }
        Ok((axes, ranking))
    }

    /// Whether these bites leave a P-position. The empty position is not one.
    pub(super) fn is_losing(&self, bites: &[Vec<u32>]) -> bool {
        let bites: Vec<_> = bites.iter().map(|bite| self.axes.to_swept(bite)).collect();
        self.losing.binary_search(&self.ranking.locate(&self.ranking.after(&bites))).is_ok()
    }

    /// The winning bites after these ones, in lexicographic order.
    pub fn winning_bites(&self, bites: &[Vec<u32>]) -> Vec<Vec<u32>> {
        let is_left = |cell: &Vec<u32>| {
            bites.iter().all(|bite| cell.iter().zip(bite).any(|(x, eaten)| x < eaten))
        };
        let wins = |cell: &Vec<u32>| self.is_losing(&[bites, std::slice::from_ref(cell)].concat());
        let all = cells(&self.axes.sides).into_iter().map(|cell| self.axes.to_typed(&cell));
        let mut winning: Vec<_> = all.filter(is_left).filter(wins).collect();
        winning.sort();
        winning
    }
}

fn p_positions(ranking: &Ranking, threads: usize) -> Vec<(u32, u16)> {
    let mut losing = Vec::new();
    let mut sweep = BoxSweep::new(ranking, Losing, threads.max(1), Kernel::best());
    while !sweep.step(|head, row| {
        reserve(&mut losing, row.len());
        losing.extend(row.iter().zip(0..).filter(|(p, _)| **p == 1).map(|(_, tail)| (head, tail)));
    }) {}
    losing.sort_unstable();
    losing
}
