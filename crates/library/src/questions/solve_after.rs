//! The winning bites in a game on a box, or on a number's divisors.

use chomp_games::boxes::{self, BoxQuestion};
use serde::{Deserialize, Serialize};

use crate::question::{About, QuestionImpl, StoredForm, Task};
use crate::{AnyQuestion, Board, Move, Question, Result, Selection, Sheet, Solution};

/// The question is its own stored form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    /// The `bitten` cells have coordinates from 1, along the box's sides.
    SolveAfter { board: boxes::Board, bitten: Vec<Vec<u32>> },
}

impl Question for Stored {
    type Answer = Solution;
}

impl QuestionImpl<Solution> for Stored {
    fn about(&self) -> About {
        let Stored::SolveAfter { board, bitten } = self;
        let about = About::on("solve", &Board::of_box(board.clone())).word("after");
        bitten.iter().cloned().map(Move::Cell).fold(about, About::word)
    }

    fn task(&self) -> Result<Task<Solution>> {
        let Stored::SolveAfter { board, bitten } = self.clone();
        Ok(Task::sweeps(BoxQuestion::winning_bites(board).after(bitten), self.clone())
            .map(Solution::of))
    }

    fn sheet<'a>(&'a self, solution: &'a Solution, _: &Selection) -> Sheet<'a> {
        let Stored::SolveAfter { board, .. } = self;
        Sheet::new(self.about(), &Board::of_box(board.clone()).bite_columns())
            .with_fact("winner", solution.winner())
            .with_rows("winning_bites", || solution.winning_bites().iter().map(Move::cells))
    }
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        AnyQuestion::new(self)
    }

    fn can_be_split(&self) -> bool {
        false
    }
}
