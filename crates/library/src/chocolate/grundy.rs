//! The Grundy values of chocolate bars.

use std::fmt;
use std::io::{self, Write};

use chomp_games::chocolate::{self as games, Dimensions, Point};
use serde_json::Value;

use super::{Bar, named, no_such_bar, values_of};
use crate::question::{About, QuestionImpl, Task};
use crate::{Move, Question, Result, Selection, Sheet};

/// The Grundy value of a chocolate bar, computed from the moves.
#[derive(Clone, Debug)]
pub struct Grundy {
    pub(super) bar: Bar,
}

/// The [`Grundy`] value of every position that play can reach from a bar.
#[derive(Clone, Debug)]
pub struct EveryPosition {
    bar: Bar,
}

/// The answer to [`EveryPosition`].
pub struct Values {
    pub(super) bar: Bar,
    pub(super) values: games::Values,
}

impl Grundy {
    /// The value of this bar.
    pub fn new(bar: Bar) -> Grundy {
        Grundy { bar }
    }

    /// The same of every position that play can reach.
    pub fn every_position(self) -> EveryPosition {
        EveryPosition { bar: self.bar }
    }
}

impl Values {
    /// The x, y and z of each position, and its value. In two dimensions x is 0.
    pub fn iter(&self) -> impl Iterator<Item = ([u32; 3], u32)> + '_ {
        self.bar.cubes.positions().map(|at| ([at.x, at.y, at.z], self.values.at(at)))
    }

    pub(super) fn winning_cuts(&self, from: Point) -> Vec<Move> {
        let left = self.values.winning_moves(&self.bar.cubes, from);
        left.into_iter().map(|left| self.bar.cut(left)).collect()
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Values").finish_non_exhaustive()
    }
}

impl Bar {
    pub(super) fn about(&self, command: &'static str) -> About {
        let about = About::new(command).option("height", Some(&self.height));
        about.word(self.corner(" ")).parameter("height", self.height.as_str())
    }

    pub(super) fn values(&self) -> Task<Values> {
        Task::direct(
            self,
            |bar, _| games::Values::needs(&bar.cubes).map_err(no_such_bar),
            |bar, on| Ok(Values { bar: bar.clone(), values: values_of(&bar.cubes, on)? }),
        )
    }

    pub(super) fn columns(&self) -> Vec<&'static str> {
        self.cubes.dimensions().of(["x", "y", "z"]).chain(["grundy"]).collect()
    }

    fn row(&self, at: Point, value: u32) -> Vec<Value> {
        named(self.cubes.dimensions(), at).map(|(_, cell)| cell).chain([value.into()]).collect()
    }
}

impl Question for Grundy {
    type Answer = u32;
}

impl QuestionImpl<u32> for Grundy {
    fn about(&self) -> About {
        self.bar.about("bar grundy").picture(self.bar.drawn_squares())
    }

    fn task(&self) -> Result<Task<u32>> {
        Ok(self.bar.values().map(|found| found.values.at(found.bar.cubes.corner())))
    }

    fn sheet<'a>(&'a self, &value: &'a u32, _: &Selection) -> Sheet<'a> {
        Sheet::new(self.about(), &self.bar.columns())
            .with_row(self.bar.row(self.bar.cubes.corner(), value))
            .with_text(move |out| Ok(writeln!(out, "{value}")?))
            .with_picture(move || self.bar.picture(&format!(": Grundy value {value}")))
    }
}

impl Question for EveryPosition {
    type Answer = Values;
}

impl QuestionImpl<Values> for EveryPosition {
    fn about(&self) -> About {
        self.bar.about("bar grundy").word("--table")
    }

    fn task(&self) -> Result<Task<Values>> {
        Ok(self.bar.values())
    }

    fn sheet<'a>(&'a self, Values { bar, values }: &'a Values, _: &Selection) -> Sheet<'a> {
        Sheet::new(self.about(), &bar.columns())
            .with_rows("table", || bar.cubes.positions().map(|at| bar.row(at, values.at(at))))
            .with_text(|out| Ok(write_grids(out, &bar.cubes, values)?))
    }
}

/// For each x, a line for each y with z running across. Above the height it is blank.
fn write_grids(out: &mut impl Write, bar: &games::Bar, values: &games::Values) -> io::Result<()> {
    let corner = bar.corner();
    let width = (corner.x + corner.y + corner.z).to_string().len() + 1;
    let margin = corner.y.to_string().len().max(3);
    for x in 0..=corner.x {
        if bar.dimensions() == Dimensions::Three {
            writeln!(out, "{}x = {x}", if x > 0 { "\n" } else { "" })?;
        }
        write!(out, "{:>margin$} ", "y\\z")?;
        (0..=corner.z).try_for_each(|z| write!(out, "{z:width$}"))?;
        for y in 0..bar.cubes(x, corner.z) {
            write!(out, "\n{y:margin$} ")?;
            for z in 0..=corner.z {
                match y < bar.cubes(x, z) {
                    true => write!(out, "{:width$}", values.at(Point { x, y: y as u32, z }))?,
                    false => write!(out, "{:width$}", "")?,
                }
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
