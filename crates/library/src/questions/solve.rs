//! Who wins, and by which bites.

use std::io::Write;

use chomp_games::boxes::{self, BoxQuestion};
use chomp_games::lookup::WinningBites;
use chomp_games::{posets, simplify, solve, theorems};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::board::posets::SweptBoard;
use crate::picture::{self, Drawing};
use crate::question::{About, Entry, QuestionImpl, Shareable, Stated, StoredForm, Task};
use crate::{
    AnyQuestion, Bars, Bite, Board, EveryBar, Move, Question, Result, Selection, Shape, Sheet,
    Solution,
};

/// Who wins on a board, and every winning bite.
///
/// ```
/// use chomp::{Board, Move, Question, Solve};
///
/// assert_eq!(Solve::new(Board::Divisors(12)).answer()?.winning_bites(), [Move::Divisor(12)]);
/// assert!(!Solve::new("2,1".parse::<Board>()?).answer()?.first_player_wins());
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solve {
    pub(super) board: Board,
}

impl Solve {
    /// The winning bites of this board.
    pub fn new(board: impl Into<Board>) -> Solve {
        Solve { board: board.into() }
    }

    /// The board that it asks about.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The winning opening bites of every bar up to this one.
    pub fn every_bar(self) -> EveryBar<Solve> {
        EveryBar(self)
    }
}

impl Question for Solve {
    type Answer = Solution;
}

impl QuestionImpl<Solution> for Solve {
    fn about(&self) -> About {
        let about = About::on("solve", &self.board).picture_of(&self.board);
        about.listed(&["position", "winner", "winning_bites"])
    }

    fn task(&self) -> Result<Task<Solution>> {
        let asked = Quantity::WinningBites;
        Ok(match self.board.playable()?.swept()? {
            SweptBoard::Diagram(position) => Task::sweeps(
                solve::Solve::of(position.clone()),
                Stored::Solve { position, table: false },
            )
            .map(Solution::new),
            SweptBoard::Box(board) => Task::sweeps(
                BoxQuestion::winning_bites(board.clone()),
                Stored::Box { board, wanted: asked },
            )
            .map(Solution::of),
            SweptBoard::Poset(order) => {
                Task::sweeps(simplify::winning_bites(order.clone()), Stored::Poset { order, asked })
                    .map(Solution::of)
            }
        })
    }

    fn by_theorem(&self) -> Option<Stated<Solution>> {
        let diagram = self.board.as_diagram()?;
        let (bites, theorem) = theorems::winning_bites(&diagram.shape)?;
        Some(Stated::new(theorem, move || Solution::new(diagram.names_of(bites))))
    }

    fn shareable(&self) -> Option<Shareable<'_, Solution>> {
        Shareable::on(&self.board, WinningBites, Solution::new)
    }

    fn sheet<'a>(&'a self, solution: &'a Solution, _: &Selection) -> Sheet<'a> {
        let sheet = Sheet::new(self.about(), &self.board.bite_columns())
            .with_picture(|| solution.picture(&self.board))
            .with_fact("winner", solution.winner())
            .with_rows("winning_bites", || solution.winning_bites().iter().map(Move::cells));
        let Board::Diagram(shape) = &self.board else {
            return sheet.with_lines(|| [solution.verdict(&self.board)].into_iter());
        };
        sheet.with_text(|out| {
            writeln!(out, "{}", solution.verdict(&self.board))?;
            let drawing = Drawing { marked: &solution.squares(), ..Drawing::of(shape) };
            if drawing.fits_terminal() {
                write!(out, "\n{}", drawing.text())?;
            }
            Ok(())
        })
    }

    fn entry(&self, solution: &Solution) -> Entry {
        let bites = solution.winning_bites().iter().map(Move::bare).collect();
        let cells = vec![self.board.to_string().into(), solution.winner().into(), bites];
        Entry { cells, text: Some(solution.verdict(&self.board)) }
    }
}

impl Question for EveryBar<Solve> {
    type Answer = Bars<Vec<Bite>>;
}

impl QuestionImpl<Bars<Vec<Bite>>> for EveryBar<Solve> {
    fn about(&self) -> About {
        About::on_table("solve", &self.0.board).word("--table").picture_of(&self.0.board)
    }

    fn task(&self) -> Result<Task<Bars<Vec<Bite>>>> {
        let position = self.0.board.playable()?.bar()?.clone();
        let ask = solve::Solve::of_every_bar(position.clone());
        Ok(Task::sweeps(ask, Stored::Solve { position, table: true }))
    }

    fn sheet<'a>(&'a self, table: &'a Bars<Vec<Bite>>, _: &Selection) -> Sheet<'a> {
        let rows = |(m, n, bites): (u32, u32, &'a Vec<Bite>)| {
            bites.iter().map(move |at| [m, n, at.row, at.col].map(Value::from).to_vec())
        };
        Sheet::new(self.about(), &["rows", "cols", "row", "col"])
            .with_rows("table", move || table.iter().flat_map(rows))
            .with_lines(|| table.iter().map(|(m, n, bites)| table_line(m, n, bites)))
            .with_picture(|| picture::openings(table, table_line))
    }
}

fn table_line(rows: u32, cols: u32, bites: &[Bite]) -> String {
    let bites: Vec<String> = bites.iter().map(Bite::to_string).collect();
    format!("{rows}x{cols}: {}", if bites.is_empty() { "none".into() } else { bites.join(" ") })
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Solve { position: Shape, table: bool },
    Box { board: boxes::Board, wanted: Quantity },
    Poset { order: posets::Board, asked: Quantity },
}

/// What tells it from the other questions about the same board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    WinningBites,
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        match self {
            Stored::Solve { position, table: true } => {
                AnyQuestion::new(Solve::new(position).every_bar())
            }
            Stored::Solve { position, .. } => AnyQuestion::new(Solve::new(position)),
            Stored::Box { board, .. } => AnyQuestion::new(Solve::new(Board::of_box(board))),
            Stored::Poset { order, .. } => AnyQuestion::new(Solve::new(Board::of_poset(order))),
        }
    }

    fn can_be_split(&self) -> bool {
        false
    }

    fn table(&mut self) -> Option<&mut Shape> {
        let Stored::Solve { position, table: true } = self else { return None };
        Some(position)
    }
}
