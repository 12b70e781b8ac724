//! Totals over the diagrams of each size, and the triangles that split them.

mod start;

use chomp_games::census::{self, Rows, Split};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::start::{BY_BITES_ENTRY, Start, entry_from_0};
use crate::question::{About, QuestionImpl, Selectable, StoredForm, Task};
use crate::sheet::{big, plain};
use crate::{AnyQuestion, Column, Question, Result, Selection, Sheet};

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

    fn rows(&self, split: Split) -> Task<Rows> {
        let asked = census::Census { squares: self.squares, split };
        Task::sweeps(asked, Stored::Census(asked))
    }
}

impl CensusTriangle {
    /// What the first number of a row is for: 1 bite, or the Grundy value 0.
    pub fn first_column(&self) -> u32 {
        (!self.by_grundy).into()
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

    fn of(row: &[BigUint]) -> Totals {
        Totals {
            positions: small(&row[0]),
            games: row[1].clone(),
            p_positions: small(&row[2]),
            one_winning_bite: small(&row[3]),
            several_winning_bites: small(&row[4]),
            winning_bites: small(&row[5]),
        }
    }
}

fn small(count: &BigUint) -> u64 {
    count.try_into().expect("only the games pass 64 bits")
}

impl Question for Census {
    type Answer = Vec<Totals>;
}

impl QuestionImpl<Vec<Totals>> for Census {
    fn about(&self) -> About {
        About::new("census")
            .word(self.squares)
            .terms()
            .selectable(Selectable::Sizes { has_empty_bar: true, has_columns: true })
    }

    fn task(&self) -> Result<Task<Vec<Totals>>> {
        Ok(self.rows(Split::Totals).map(|rows| rows.iter().map(|row| Totals::of(row)).collect()))
    }

    fn sheet<'a>(&'a self, totals: &'a Vec<Totals>, selection: &Selection) -> Sheet<'a> {
        let only = selection.column;
        let columns = move || Column::ALL.iter().filter(move |&&it| only.is_none_or(|c| c == it));
        let names: Vec<_> = ["squares"].into_iter().chain(columns().map(|it| it.name())).collect();
        let row = move |(squares, totals): (u32, Option<&Totals>)| {
            let cell = |&column: &Column| big(total(totals, column));
            [squares.into()].into_iter().chain(columns().map(cell)).collect()
        };
        let (column, start) = (only.unwrap_or(Column::Games), Start(selection.offset));
        start
            .sheet(self.about(), &names)
            .with_rows("census", move || start.sizes(totals).map(row))
            .with_terms(move || {
                let words = format!("{} --column {}", self.describe(), column.name());
                let terms = start.sizes(totals).map(move |(_, totals)| total(totals, column));
                start.terms(words, entry_from_0(column), terms)
            })
    }
}

/// One total of some size, or of the empty diagram. That has one game, and no player to move.
fn total(totals: Option<&Totals>, column: Column) -> BigUint {
    let of_empty = || matches!(column, Column::Positions | Column::Games).into();
    totals.map_or_else(of_empty, |totals| totals.get(column))
}

impl Question for CensusTriangle {
    type Answer = Vec<Vec<BigUint>>;
}

impl QuestionImpl<Vec<Vec<BigUint>>> for CensusTriangle {
    fn about(&self) -> About {
        let split = if self.by_grundy { "--by-grundy" } else { "--by-bites" };
        let selectable = Selectable::Sizes { has_empty_bar: !self.by_grundy, has_columns: false };
        About::new("census").word(self.census.squares).word(split).terms().selectable(selectable)
    }

    fn task(&self) -> Result<Task<Vec<Vec<BigUint>>>> {
        Ok(self.census.rows(if self.by_grundy { Split::ByGrundy } else { Split::ByBites }))
    }

    fn sheet<'a>(&'a self, triangle: &'a Vec<Vec<BigUint>>, selection: &Selection) -> Sheet<'a> {
        let start = Start(selection.offset);
        let (columns, first, entry) = match self.by_grundy {
            true => (["squares", "grundy", "positions"], 0, None),
            false => (["squares", "bites", "games"], start.first(), Some(BY_BITES_ENTRY)),
        };
        // A triangle that starts at the empty diagram has a column for games of no bites. Only that
        // diagram has such a game.
        let rows = move || {
            start.sizes(triangle).map(move |(squares, row)| {
                let of_no_bites = (start.first() == 0).then(|| BigUint::from(squares == 0));
                (squares, of_no_bites.into_iter().chain(row.into_iter().flatten().cloned()))
            })
        };
        let cells = move |squares: u32| {
            move |(k, count): (u32, BigUint)| vec![Value::from(squares), k.into(), big(count)]
        };
        start
            .sheet(self.about(), &columns)
            .with_rows("census", move || {
                rows().flat_map(move |(squares, row)| (first..).zip(row).map(cells(squares)))
            })
            .with_lines(move || {
                rows()
                    .map(|(squares, row)| format!("{squares}: {}", plain(&row.map(big).collect())))
            })
            .with_terms(move || {
                let terms = rows().flat_map(|(_, row)| row);
                start.terms(self.describe(), entry, terms).remark(", read by rows")
            })
    }
}

impl Question for CensusPPositions {
    type Answer = Vec<u64>;
}

impl QuestionImpl<Vec<u64>> for CensusPPositions {
    fn about(&self) -> About {
        let selectable = Selectable::Sizes { has_empty_bar: true, has_columns: false };
        About::new("census")
            .word(self.census.squares)
            .word("--p-positions")
            .terms()
            .selectable(selectable)
    }

    fn task(&self) -> Result<Task<Vec<u64>>> {
        Ok(self
            .census
            .rows(Split::PPositions)
            .map(|rows| rows.iter().flatten().map(small).collect()))
    }

    fn sheet<'a>(&'a self, counts: &'a Vec<u64>, selection: &Selection) -> Sheet<'a> {
        let (start, entry) = (Start(selection.offset), entry_from_0(Column::PPositions));
        let sizes = move || start.sizes(counts).map(|(n, count)| (n, count.copied().unwrap_or(0)));
        start
            .sheet(self.about(), &["squares", Column::PPositions.name()])
            .with_rows("census", move || sizes().map(|(n, count)| vec![n.into(), big(count)]))
            .with_terms(move || start.terms(self.describe(), entry, sizes().map(|it| it.1)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Census(census::Census),
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        let Stored::Census(census::Census { squares, split }) = self;
        let census = Census { squares };
        match split {
            Split::Totals => AnyQuestion::new(census),
            Split::ByBites => AnyQuestion::new(census.by_bites()),
            Split::ByGrundy => AnyQuestion::new(census.by_grundy()),
            Split::PPositions => AnyQuestion::new(census.p_positions()),
        }
    }

    fn can_be_split(&self) -> bool {
        let Stored::Census(asked) = self;
        asked.split.counts_games()
    }

    /// The winning bites are counted without moduli.
    fn is_partly_without_moduli(&self) -> bool {
        matches!(self, Stored::Census(census::Census { split: Split::Totals, .. }))
    }
}
