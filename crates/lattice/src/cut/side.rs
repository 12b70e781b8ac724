//! The arms or the legs of one stage, described without listing them.

use crate::Shape;

/// Above this many squares, an exact profile would slow the choice of a cut.
const LARGEST_EXACT_PROFILE: u64 = 400;

/// All the diagrams inside a bound. Their lines are its rows, and line 0 touches the core.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub(super) bound: Shape,
    /// The core's edge. A diagram is *full* if its first line is this long.
    pub(super) width: u32,
    /// Whether sums run across the lines, because the columns are fewer.
    pub(super) crosswise: bool,
    terms: Terms,
}

/// The values that each diagram gets from the layer before: its running sums, then the core's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The running sums that add up to all the diagram's bites; they come first.
    pub summed: usize,
    /// The sum of the bites in line 0, for the handover. Crosswise, it is an extra term.
    pub rim: usize,
    /// The last term, after all running sums: the sum of the bites in the core. Only a full
    /// diagram gets it this way; the others take it from the handover.
    pub core: usize,
}

impl Terms {
    /// How many there are.
    pub fn count(self) -> usize {
        self.core + 1
    }
}

/// For each rank of a side, how much it holds. Exact but for very long sides.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The diagrams.
    pub diagrams: Vec<f64>,
    /// The full ones among them.
    pub full: Vec<f64>,
    /// The terms that they get.
    pub inputs: Vec<f64>,
}

impl Side {
    pub(super) fn new(bound: Shape, width: u32, hands_over: bool) -> Side {
        let crosswise = bound.width() + u32::from(hands_over) < bound.height();
        let summed = if crosswise { bound.width() } else { bound.height() }.max(1) as usize;
        let extra_rim = crosswise && hands_over;
        let rim = if extra_rim { summed } else { 0 };
        let terms = Terms { summed, rim, core: summed + usize::from(extra_rim) };
        Side { bound, width, crosswise, terms }
    }

    /// Its largest diagram.
    pub fn bound(&self) -> &Shape {
        &self.bound
    }

    /// What each diagram gets from the layer before.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// The bound, with the lines that running sums follow as its rows.
    pub(super) fn as_read(&self) -> Shape {
        if self.crosswise { self.bound.conjugate() } else { self.bound.clone() }
    }

    /// Its size, rank by rank.
    pub fn profile(&self) -> Profile {
        let (diagrams, mut inputs) = diagrams_and_lines(&self.as_read());
        let mut full = diagrams.clone();
        if let Some(narrower) = self.width.checked_sub(1) {
            let others = Shape::new(self.bound.rows().iter().map(|&line| line.min(narrower)));
            for (full, others) in full.iter_mut().zip(diagrams_and_lines(&others).0) {
                *full = (*full - others).max(0.0);
            }
        }
        for rank in 1..inputs.len() {
            inputs[rank] += full[rank] + if self.terms.rim > 0 { diagrams[rank] } else { 0.0 };
        }
        Profile { diagrams, full, inputs }
    }
}

/// For each rank, the diagrams inside `bound` and the total of their non-empty lines.
fn diagrams_and_lines(bound: &Shape) -> (Vec<f64>, Vec<f64>) {
    let ranks = bound.area() as usize + 1;
    if bound.area() > LARGEST_EXACT_PROFILE {
        let mean = bound.positions() / ranks as f64;
        let triangle = |rank: usize| 4.0 * (rank.min(ranks - 1 - rank) as f64 + 0.5) / ranks as f64;
        let diagrams: Vec<f64> = (0..ranks).map(|rank| mean * triangle(rank)).collect();
        let lines = diagrams.iter().map(|count| count * f64::from(bound.height())).collect();
        return (diagrams, lines);
    }
    // ending[x][rank]: the diagrams of just the lines so far whose last line has x + 1 squares.
    let mut ending = vec![vec![0.0; ranks]; bound.width() as usize + 1];
    let (mut diagrams, mut lines) = (vec![0.0; ranks], vec![0.0; ranks]);
    (ending[bound.width() as usize][0], diagrams[0]) = (1.0, 1.0);
    for (line, &cap) in (1u32..).zip(bound.rows()) {
        let mut at_least = vec![0.0; ranks];
        for (x, ending) in ending.iter_mut().enumerate().rev() {
            for (sum, ways) in at_least.iter_mut().zip(ending.iter_mut()) {
                *sum += std::mem::take(ways);
            }
            if x < cap as usize {
                for (rank, &ways) in (x + 1..ranks).zip(&at_least) {
                    ending[rank] = ways;
                    diagrams[rank] += ways;
                    lines[rank] += ways * f64::from(line);
                }
            }
        }
    }
    (diagrams, lines)
}
