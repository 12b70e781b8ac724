//! Totals over the diagrams of each size, and the triangles that split them.

use chomp_games::{Answer, census};
use num_bigint::BigUint;
use serde_json::Value;

use crate::question::{About, Kind, Parts};
use crate::sheet::{Terms, big, plain};
use crate::stored::{self, Split};
use crate::task::Task;
use crate::{Column, Question, Result, Selection, Sheet};

/// The [`Totals`] over all diagrams of 1, 2, 3, … squares.
///
/// ```
/// use chomp::{Census, Question};
///
/// let games = Census::new(4).answer()?.into_iter().map(|totals| totals.games.to_string());
/// assert_eq!(games.collect::<Vec<_>>(), ["1", "4", "13", "50"]);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    squares: u32,
}

/// A row for the diagrams of each size, as [`Census::by_bites`] or [`Census::by_grundy`] asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CensusTriangle {
    census: Census,
    by_grundy: bool,
}

/// How many diagrams of 1, 2, 3, … squares are P-positions, as [`Census::p_positions`] asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CensusPPositions {
    census: Census,
}

/// The totals over all diagrams of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// The diagrams.
    pub positions: u64,
    /// The games on them.
    pub games: BigUint,
    /// Those that the player to move loses.
    pub p_positions: u64,
    /// Those with exactly one winning bite.
    pub one_winning_bite: u64,
    /// Those with more.
    pub several_winning_bites: u64,
    /// The winning bites of them all.
    pub winning_bites: u64,
}

impl Census {
    /// Up to this many squares.
    pub fn new(squares: u32) -> Census {
        Census { squares }
    }

    /// For each size, the games of 1, 2, … bites.
    pub fn by_bites(self) -> CensusTriangle {
        CensusTriangle { census: self, by_grundy: false }
    }

    /// For each size, the diagrams of Grundy value 0, 1, ….
    pub fn by_grundy(self) -> CensusTriangle {
        CensusTriangle { census: self, by_grundy: true }
    }

    /// For each size, only the P-positions, which take a few hundred times less memory.
    ///
    /// ```
    /// use chomp::{Census, Question};
    ///
    /// assert_eq!(Census::new(8).p_positions().answer()?, [1, 0, 1, 0, 3, 0, 3, 2]);
    /// # Ok::<(), chomp::Error>(())
    /// ```
    pub fn p_positions(self) -> CensusPPositions {
        CensusPPositions { census: self }
    }

    fn split<A: Send + 'static>(&self, split: Split, typed: fn(Answer) -> Option<A>) -> Task<A> {
        let squares = self.squares;
        let working = match split {
            Split::Totals => census::Split::Totals,
            Split::ByBites => census::Split::ByBites,
            Split::ByGrundy => census::Split::ByGrundy,
            Split::PPositions => census::Split::PPositions,
        };
        let stored = stored::Question::Census { squares, split };
        Task::sweeps(census::Census { squares, split: working }, stored, typed)
    }
}

impl Totals {
    /// One of the totals.
    pub fn get(&self, column: Column) -> BigUint {
        match column {
            Column::Positions => self.positions.into(),
            Column::Games => self.games.clone(),
            Column::PPositions => self.p_positions.into(),
            Column::OneWinningBite => self.one_winning_bite.into(),
            Column::SeveralWinningBites => self.several_winning_bites.into(),
            Column::WinningBites => self.winning_bites.into(),
        }
    }

    fn of(found: census::Totals) -> Totals {
        Totals {
            positions: found.positions,
            games: found.games,
            p_positions: found.p_positions,
            one_winning_bite: found.one_winning_bite,
            several_winning_bites: found.several_winning_bites,
            winning_bites: found.winning_bites,
        }
    }
}

impl Question for Census {
    type Answer = Vec<Totals>;
}

impl Kind<Vec<Totals>> for Census {
    fn about(&self) -> About {
        About::new("census").word(self.squares).terms().parts(Parts::Columns)
    }

    fn task(&self) -> Result<Task<Vec<Totals>>> {
        Ok(self.split(Split::Totals, |answer| match answer {
            Answer::Census(totals) => Some(totals.into_iter().map(Totals::of).collect()),
            _ => None,
        }))
    }

    fn sheet<'a>(&'a self, totals: &'a Vec<Totals>, selection: &Selection) -> Sheet<'a> {
        let only = selection.column;
        let columns = move || Column::ALL.iter().filter(move |&&it| only.is_none_or(|c| c == it));
        let names: Vec<_> = ["squares"].into_iter().chain(columns().map(|it| it.name())).collect();
        let row = move |(squares, totals): (u32, &Totals)| {
            [squares.into()].into_iter().chain(columns().map(|&it| big(totals.get(it)))).collect()
        };
        let column = only.unwrap_or(Column::Games);
        Sheet::new(self.about(), &names)
            .with_rows("census", move || (1..).zip(totals).map(row))
            .with_terms(move || {
                let words = format!("{} --column {}", self.describe(), column.name());
                Terms::new(words, 1, totals.iter().map(move |totals| totals.get(column)))
            })
    }
}

impl Question for CensusTriangle {
    type Answer = Vec<Vec<BigUint>>;
}

impl Kind<Vec<Vec<BigUint>>> for CensusTriangle {
    fn about(&self) -> About {
        let split = if self.by_grundy { "--by-grundy" } else { "--by-bites" };
        About::new("census").word(self.census.squares).word(split).terms()
    }

    fn task(&self) -> Result<Task<Vec<Vec<BigUint>>>> {
        let split = if self.by_grundy { Split::ByGrundy } else { Split::ByBites };
        Ok(self.census.split(split, |answer| match answer {
            Answer::Triangle(rows) => Some(rows),
            _ => None,
        }))
    }

    fn sheet<'a>(&'a self, triangle: &'a Vec<Vec<BigUint>>, _: &Selection) -> Sheet<'a> {
        let (columns, first) = match self.by_grundy {
            true => (["squares", "grundy", "positions"], 0),
            false => (["squares", "bites", "games"], 1),
        };
        let rows = move |(squares, row): (u32, &'a Vec<BigUint>)| {
            let cells =
                move |(k, count): (u32, _)| vec![Value::from(squares), k.into(), big(count)];
            (first..).zip(row).map(cells)
        };
        let line = |(squares, row): (u32, &Vec<BigUint>)| {
            format!("{squares}: {}", plain(&row.iter().map(big).collect()))
        };
        Sheet::new(self.about(), &columns)
            .with_rows("census", move || (1..).zip(triangle).flat_map(rows))
            .with_lines(move || (1..).zip(triangle).map(line))
            .with_terms(|| {
                Terms::new(self.describe() + ", read by rows", 1, triangle.iter().flatten())
            })
    }
}

impl Question for CensusPPositions {
    type Answer = Vec<u64>;
}

impl Kind<Vec<u64>> for CensusPPositions {
    fn about(&self) -> About {
        About::new("census").word(self.census.squares).word("--p-positions").terms()
    }

    fn task(&self) -> Result<Task<Vec<u64>>> {
        Ok(self.census.split(Split::PPositions, |answer| match answer {
            Answer::Triangle(rows) => rows.iter().flatten().map(|it| it.try_into().ok()).collect(),
            _ => None,
        }))
    }

    fn sheet<'a>(&'a self, counts: &'a Vec<u64>, _: &Selection) -> Sheet<'a> {
        let row = |(squares, count): (u32, &u64)| vec![squares.into(), big(count)];
        Sheet::new(self.about(), &["squares", Column::PPositions.name()])
            .with_rows("census", move || (1..).zip(counts).map(row))
            .with_terms(|| Terms::new(self.describe(), 1, counts.iter()))
    }
}
