//! A table that is swept once, and then answers for any position inside it.

use std::fmt;
use std::io::Write;

use chomp_games::lookup::{self, GameCounts, GrundyValues, WinningBites};
use serde_json::Value;

use crate::error::refused;
use crate::picture::{check_lattice, lattice};
use crate::question::sharing::{LookUp, sweep};
use crate::question::{About, QuestionImpl, Task};
use crate::sheet::{big, plain};
use crate::{BigUint, Board, Count, Grundy, Question, Result, Selection, Shape, Sheet};
use crate::{Solution, Solve};

/// A question about every position inside its diagram, which one thread sweeps once into a
/// [`Table`]. The `every_position` of [`Count`], [`Solve`] and [`Grundy`] make it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EveryPosition<Q>(Q);

/// The answers for every position inside a diagram, all in memory.
///
/// ```
/// use chomp::{Count, Grundy, Question, Shape};
///
/// let values = Grundy::new(Shape::bar(6, 8)).every_position().answer()?;
/// assert_eq!(values.get(&Shape::bar(3, 4)), Some(9));
/// assert_eq!(values.get(&Shape::bar(7, 7)), None);
///
/// let games = Count::new(Shape::bar(6, 8)).every_position().answer()?;
/// assert_eq!(games.get(&Shape::new([2, 1])), Some(5u32.into()));
/// # Ok::<(), chomp::Error>(())
/// ```
pub struct Table<T> {
    bound: Shape,
    bytes: u64,
    get: LookUp<T>,
}

impl<T> Table<T> {
    /// The largest position.
    pub fn bound(&self) -> &Shape {
        &self.bound
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The answer for a position that fits inside the bound, as it stands or mirrored. The empty
    /// position has one game, and neither a Grundy value nor a solution.
    pub fn get(&self, position: &Shape) -> Option<T> {
        (self.get)(position)
    }

    /// Every non-empty position inside the bound with its answer, in lexicographic order.
    pub fn iter(&self) -> impl Iterator<Item = (Shape, T)> + '_ {
        self.bound.inside().skip(1).filter_map(|shape| self.get(&shape).map(|it| (shape, it)))
    }

    fn sheet(&self, about: About, column: &str, cell: fn(T) -> Value) -> Sheet<'_> {
        let row = move |(shape, answer): (Shape, T)| vec![shape.to_string().into(), cell(answer)];
        let line = move |(shape, answer)| format!("{shape} {}", plain(&cell(answer)));
        Sheet::new(about, &["position", column])
            .with_stream("values", move |sink| self.iter().map(row).try_for_each(sink))
            .with_text(move |out| {
                Ok(self.iter().map(line).try_for_each(|it| writeln!(out, "{}", it.trim_end()))?)
            })
    }
}

impl<T> fmt::Debug for Table<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Table").field("bound", &self.bound).finish_non_exhaustive()
    }
}

fn task<K: lookup::TableKind + 'static, T: 'static>(
    board: &Board,
    kind: K,
    typed: fn(K::Value) -> T,
) -> Result<Task<Table<T>>> {
    let bound = board.diagram("a table of every position")?.clone();
    Ok(Task::direct(
        &(bound, kind, typed),
        |(bound, kind, _), _| Ok(lookup::TablePlan::new(bound, *kind).map_err(refused)?.needs()),
        |&(ref bound, kind, typed), on| {
            let plan = lookup::TablePlan::new(bound, kind).map_err(refused)?;
            let get = sweep(&plan, typed, on.kernel, &on.watch)?;
            // The sweep of an empty bound is that of the poison.
            let is_empty = bound.is_empty();
            let get =
                move |position: &Shape| get(position).filter(|_| position.is_empty() || !is_empty);
            Ok(Table { bound: bound.clone(), bytes: plan.kept_bytes() as u64, get: Box::new(get) })
        },
    ))
}

impl Count {
    /// The same of every position inside this one.
    pub fn every_position(self) -> EveryPosition<Count> {
        EveryPosition(self)
    }
}

impl Question for EveryPosition<Count> {
    type Answer = Table<BigUint>;
}

impl QuestionImpl<Table<BigUint>> for EveryPosition<Count> {
    fn about(&self) -> About {
        let drawn = self.0.board.diagram("a lattice").and_then(check_lattice);
        self.0.with_modulus(About::on("count", &self.0.board).word("--values").picture_if(drawn))
    }

    fn task(&self) -> Result<Task<Table<BigUint>>> {
        task(&self.0.board, GameCounts { modulus: self.0.checked_modulus()? }, |games| games)
    }

    fn sheet<'a>(&'a self, table: &'a Table<BigUint>, _: &Selection) -> Sheet<'a> {
        table.sheet(self.about(), "games", big).with_picture(|| {
            let games = |position: &Shape| table.get(position).expect("it is inside the bound");
            let title = format!(
                "The games on each position inside {}{}",
                self.0.board,
                self.0.modulo_in_words()
            );
            lattice(table.bound(), games, self.0.modulus).titled(&title)
        })
    }
}

impl Grundy {
    /// The same of every position inside this one.
    pub fn every_position(self) -> EveryPosition<Grundy> {
        EveryPosition(self)
    }
}

impl Question for EveryPosition<Grundy> {
    type Answer = Table<u32>;
}

impl QuestionImpl<Table<u32>> for EveryPosition<Grundy> {
    fn about(&self) -> About {
        About::on("positions", &self.0.board).word("--values")
    }

    fn task(&self) -> Result<Task<Table<u32>>> {
        task(&self.0.board, GrundyValues, |value| value)
    }

    fn sheet<'a>(&'a self, table: &'a Table<u32>, _: &Selection) -> Sheet<'a> {
        table.sheet(self.about(), "grundy", Value::from)
    }
}

impl Solve {
    /// The same of every position inside this one.
    pub fn every_position(self) -> EveryPosition<Solve> {
        EveryPosition(self)
    }
}

impl Question for EveryPosition<Solve> {
    type Answer = Table<Solution>;
}

impl QuestionImpl<Table<Solution>> for EveryPosition<Solve> {
    fn about(&self) -> About {
        About::on("solve", &self.0.board).word("at every position")
    }

    fn task(&self) -> Result<Task<Table<Solution>>> {
        task(&self.0.board, WinningBites, Solution::new)
    }

    fn sheet<'a>(&'a self, table: &'a Table<Solution>, _: &Selection) -> Sheet<'a> {
        let bites = |it: Solution| it.winning_bites().iter().map(|bite| bite.bare()).collect();
        table.sheet(self.about(), "winning_bites", bites)
    }
}
