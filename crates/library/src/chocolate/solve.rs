//! Who wins on a chocolate bar, and by which cuts.

use super::Bar;
use crate::question::{About, QuestionImpl, Task};
use crate::{Format, Move, Picture, Question, Result, Selection, Sheet, Solution};

/// Who wins on a chocolate bar, and every winning [cut](Move::Cut).
///
/// ```
/// use chomp::chocolate::{Bar, Height, Solve};
/// use chomp::{Move, Question};
///
/// let bar = Bar::new(&Height::expression("z/4")?, &[3, 13])?;
/// assert_eq!(Solve::new(bar).answer()?.winning_bites(), [Move::Cut(vec![0, 0])]);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solve {
    bar: Bar,
}

impl Solve {
    /// The winning cuts of this bar.
    pub fn new(bar: Bar) -> Solve {
        Solve { bar }
    }
}

impl Question for Solve {
    type Answer = Solution;
}

impl QuestionImpl<Solution> for Solve {
    fn about(&self) -> About {
        self.bar.about("bar solve").picture(self.bar.drawn_squares())
    }

    fn task(&self) -> Result<Task<Solution>> {
        Ok(self.bar.values().map(|all| Solution::new(all.winning_cuts(all.bar.cubes.corner()))))
    }

    fn sheet<'a>(&'a self, solution: &'a Solution, _: &Selection) -> Sheet<'a> {
        let columns: Vec<&str> = self.bar.cubes.dimensions().of(["x", "y", "z"]).collect();
        Sheet::new(self.about(), &columns)
            .with_fact("position", self.bar.corner(","))
            .with_fact("winner", solution.winner())
            .with_rows("winning_bites", || solution.winning_bites().iter().map(Move::cells))
            .with_lines(move || [self.bar.verdict(solution)].into_iter())
            .with_picture(move || self.bar.solved(solution))
    }
}

impl Bar {
    /// Draws the bar with its winning cuts, which are taken on trust.
    pub fn picture_of_solution(&self, winning: &[Move]) -> Result<Picture> {
        self.drawing()?.check(Format::Svg)?;
        Ok(self.solved(&Solution::new(winning.iter().cloned())))
    }

    fn solved(&self, solution: &Solution) -> Picture {
        self.with_cuts(&solution.marks()).titled(&self.verdict(solution))
    }

    fn verdict(&self, solution: &Solution) -> String {
        format!("{}: {}", self.title(), solution.outcome("cutting to", "cut"))
    }
}
