//! The arms or the legs of one stage, described without listing them.

use crate::Shape;

/// Above this many squares, an exact profile would slow the choice of a cut.
const LARGEST_EXACT_PROFILE: u64 = 300;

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
    /// The most that a schedule can have.
    pub const MOST: usize = 32;

    /// How many there are.
    #[inline]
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

/// Some diagrams of a bar's side, picked by their first line. In each layer they are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    All,
    Full,
    /// Those that are not full.
    Short,
    /// Those whose first line lacks just one square.
    AlmostFull,
}

impl Part {
    /// Whether none of them is full.
    #[inline]
    pub fn is_short(self) -> bool {
        matches!(self, Part::Short | Part::AlmostFull)
    }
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

    /// The lines and the width of the box that a part fills, without any first line that all its
    /// diagrams share, and the length of that line.
    pub(super) fn box_of(&self, part: Part) -> [u32; 3] {
        let (lines, width) = (self.bound.height(), self.width - u32::from(part.is_short()));
        match part {
            Part::All | Part::Short => [lines, width, 0],
            Part::Full | Part::AlmostFull => [lines - 1, width, width],
        }
    }

    /// How many diagrams of each rank a part has.
    pub fn count(&self, part: Part) -> Vec<f64> {
        let [lines, width, shared] = self.box_of(part);
        let mut counts = vec![0.0; shared as usize];
        counts.extend(diagrams_and_sums(&Shape::bar(lines, width)).0);
        counts.resize(self.bound.area() as usize + 1, 0.0);
        counts
    }

    /// Its size, rank by rank.
    pub fn profile(&self) -> Profile {
        let (diagrams, mut inputs) = diagrams_and_sums(&self.as_read());
        let mut full = diagrams.clone();
        if let Some(narrower) = self.width.checked_sub(1) {
            let others = Shape::new(self.bound.rows().iter().map(|&line| line.min(narrower)));
            for (full, others) in full.iter_mut().zip(diagrams_and_sums(&others).0) {
                *full = (*full - others).max(0.0);
            }
        }
        for rank in 1..inputs.len() {
            inputs[rank] += full[rank] + if self.terms.rim > 0 { diagrams[rank] } else { 0.0 };
        }
        Profile { diagrams, full, inputs }
    }
}

/// For each rank, the diagrams inside `bound` and the total of their running sums.
fn diagrams_and_sums(bound: &Shape) -> (Vec<f64>, Vec<f64>) {
    let ranks = bound.area() as usize + 1;
    if bound.area() > LARGEST_EXACT_PROFILE {
        let mean = bound.positions() / ranks as f64;
        let triangle = |rank: usize| 4.0 * (rank.min(ranks - 1 - rank) as f64 + 0.5) / ranks as f64;
        let diagrams: Vec<f64> = (0..ranks).map(|rank| mean * triangle(rank)).collect();
        let sums = diagrams.iter().map(|count| 0.8 * count * f64::from(bound.height())).collect();
        return (diagrams, sums);
    }
    // ending[x][rank] is about the diagrams of just the lines so far whose last has x + 1 squares.
    #[derive(Clone, Copy, Default)]
    struct Ending {
        ways: f64,
        /// Those whose last line is a run of its own.
        lone: f64,
        sums: f64,
    }
    let mut ending = vec![vec![Ending::default(); ranks]; bound.width() as usize + 1];
    let (mut diagrams, mut sums) = (vec![0.0; ranks], vec![0.0; ranks]);
    (ending[bound.width() as usize][0].ways, diagrams[0]) = (1.0, 1.0);
    for &cap in bound.rows() {
        let mut longer = vec![Ending::default(); ranks];
        for (x, ending) in ending.iter_mut().enumerate().rev() {
            for rank in (0..ranks).rev() {
                let (same, above) = (std::mem::take(&mut ending[rank]), longer[rank]);
                if x < cap as usize && rank + x + 1 < ranks {
                    let new = Ending {
                        ways: above.ways + same.ways,
                        lone: above.ways,
                        sums: above.sums + above.ways + same.sums + same.lone,
                    };
                    ending[rank + x + 1] = new;
                    diagrams[rank + x + 1] += new.ways;
                    sums[rank + x + 1] += new.sums;
                }
                longer[rank].ways += same.ways;
                longer[rank].sums += same.sums;
            }
        }
    }
    (diagrams, sums)
}
