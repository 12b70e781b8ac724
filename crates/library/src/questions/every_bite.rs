//! One question about what each bite of a board leaves.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use num_bigint::BigUint;
use serde_json::Value;

use crate::board::posets::Elements;
use crate::picture::{Drawing, Mark, Scene};
use crate::question::{About, CustomWork, QuestionImpl, Task};
use crate::sheet::{big, plain};
use crate::{
    Bite, Board, Count, Error, Grundy, List, Move, Question, Result, Selection, Shape, Sheet,
};

const MOST_BITES: u64 = 10_000;
/// A diagram's answers are a grid if its lines are no longer than this, and else a list.
const WIDEST_GRID: usize = 160;

/// A question about what each bite of its board leaves, for at most 10,000 bites, in order. The
/// `every_bite` of [`Count`] and [`Grundy`] make it.
///
/// ```
/// use chomp::{Board, Grundy, Move, Question};
///
/// let left = Grundy::new(Board::Divisors(4)).every_bite().answer()?;
/// assert_eq!(left, [(Move::Divisor(2), 0), (Move::Divisor(4), 1)]);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EveryBite<Q>(Q);

type Leaves = Box<dyn Fn(usize) -> Board + Send + Sync>;

fn check_bites(count: u64) -> Result<()> {
    if count <= MOST_BITES {
        return Ok(());
    }
    Err(Error::past_limit(format!(
        "it has {count} bites to answer for, and the limit is {MOST_BITES}"
    )))
}

/// The bites of a board, perhaps without that of the poison, and what the one at an index leaves.
fn bites(board: &Board, with_poison: bool) -> Result<(Vec<Move>, Leaves)> {
    let skipped = usize::from(!with_poison);
    if let Board::Diagram(shape) = board.playable()?.clone() {
        check_bites(shape.area())?;
        let squares: Vec<Bite> = shape.bites().skip(skipped).collect();
        let bites = squares.iter().map(|&at| at.into()).collect();
        let leaves = move |index: usize| shape.bite(squares[index]).expect("it is there").into();
        return Ok((bites, Box::new(leaves)));
    }
    let all = Elements::of(board)?;
    check_bites(all.order().len() as u64)?;
    let mut named: Vec<(Move, u32)> =
        all.order().elements().skip(skipped).filter_map(|x| Some((all.name(x)?, x))).collect();
    named.sort();
    let (bites, elements): (_, Vec<u32>) = named.into_iter().unzip();
    let leaves = move |index: usize| match elements[index] {
        0 => Shape::new([]).into(),
        element => all.left_as_poset(&[element]).expect("it is far within the limits").into(),
    };
    Ok((bites, Box::new(leaves)))
}

type Answers<Q> = Vec<(Move, <Q as Question>::Answer)>;

fn task<Q: Question>(
    board: &Board,
    with_poison: bool,
    ask: impl Fn(Board) -> Q + Send + Sync + 'static,
) -> Result<Task<Answers<Q>>> {
    let (bites, leaves) = bites(board, with_poison)?;
    let list = Arc::new(List::from_fn(bites.len(), move |index| ask(leaves(index))));
    let planned = list.clone();
    Ok(Task::Custom(CustomWork {
        uses_workers: true,
        plan: Box::new(move |runner| planned.plan(runner).map_err(Error::of_the_whole)),
        run: Box::new(move |runner| {
            let answers = list.run(runner).map_err(Error::of_the_whole)?;
            Ok(bites.iter().cloned().zip(answers).collect())
        }),
    }))
}

/// How the answers of one kind are written.
struct Spelling<T> {
    column: &'static str,
    cell: fn(&T) -> Value,
    mark: fn(&T) -> Mark,
    caption: String,
}

impl<T> Spelling<T> {
    fn sheet<'a>(self, about: About, board: &'a Board, answers: &'a [(Move, T)]) -> Sheet<'a> {
        let Spelling { column, cell, mark, caption } = self;
        let row = move |(bite, answer): &(Move, T)| [bite.cells(), vec![cell(answer)]].concat();
        let by_bite =
            move || answers.iter().map(|(bite, it)| (bite, it)).collect::<HashMap<_, _>>();
        let sheet = Sheet::new(about, &[board.bite_columns(), vec![column.into()]].concat())
            .with_rows("bites", move || answers.iter().map(row))
            .with_picture(move || {
                let found = by_bite();
                let mark = &|bite: &Move| found.get(bite).map_or(Mark::default(), |it| mark(it));
                Scene { mark, ..Scene::of(board) }.figure().titled(&caption)
            });
        let Board::Diagram(shape) = board else { return sheet };
        let widest = answers.iter().map(|(_, answer)| plain(&cell(answer)).len() + 1).max();
        if widest.unwrap_or(0) * shape.width() as usize > WIDEST_GRID {
            return sheet;
        }
        sheet.with_text(move |out| {
            let found = by_bite();
            let label =
                |at: Bite| found.get(&Move::Square(at)).map_or("P".into(), |it| plain(&cell(it)));
            Ok(write!(out, "{}", Drawing { label: Some(&label), ..Drawing::of(shape) }.text())?)
        })
    }
}

impl Count {
    /// The games that begin with each bite. They add up to the count, but for the one game that
    /// begins with an [added poison](Board::adds_poison), which has no name.
    pub fn every_bite(self) -> EveryBite<Count> {
        EveryBite(self)
    }
}

impl Question for EveryBite<Count> {
    type Answer = Vec<(Move, BigUint)>;
}

impl QuestionImpl<Vec<(Move, BigUint)>> for EveryBite<Count> {
    fn about(&self) -> About {
        let board = &self.0.board;
        self.0.with_modulus(About::on("count", board).word("--every-bite").picture_of(board))
    }

    fn task(&self) -> Result<Task<Vec<(Move, BigUint)>>> {
        let modulus = self.0.checked_modulus()?;
        task(&self.0.board, true, move |left| Count::new(left).modulo(modulus))
    }

    fn sheet<'a>(&'a self, games: &'a Vec<(Move, BigUint)>, _: &Selection) -> Sheet<'a> {
        let caption = format!(
            "The games that each bite of {} leaves{}",
            self.0.board,
            self.0.modulo_in_words()
        );
        let spelling = Spelling {
            column: "games",
            cell: |it| big(it),
            mark: |it: &BigUint| Mark::games(it),
            caption,
        };
        spelling.sheet(self.about(), &self.0.board, games)
    }
}

impl Grundy {
    /// The value of what each bite leaves, but for the poison's, which leaves nothing.
    pub fn every_bite(self) -> EveryBite<Grundy> {
        EveryBite(self)
    }
}

impl Question for EveryBite<Grundy> {
    type Answer = Vec<(Move, u32)>;
}

impl QuestionImpl<Vec<(Move, u32)>> for EveryBite<Grundy> {
    fn about(&self) -> About {
        About::on("grundy", &self.0.board).word("--every-bite").picture_of(&self.0.board)
    }

    fn task(&self) -> Result<Task<Vec<(Move, u32)>>> {
        task(&self.0.board, false, Grundy::new)
    }

    fn sheet<'a>(&'a self, values: &'a Vec<(Move, u32)>, _: &Selection) -> Sheet<'a> {
        let caption = format!("The Grundy value that each bite of {} leaves", self.0.board);
        let spelling = Spelling {
            column: "grundy",
            cell: |&it: &u32| it.into(),
            mark: |&it| Mark::grundy(it),
            caption,
        };
        spelling.sheet(self.about(), &self.0.board, values)
    }
}
