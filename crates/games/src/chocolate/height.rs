//! Height functions, and the bars that they shape.

use super::expression::{Expression, Fault};
use super::parser::{self, SyntaxError};

/// The most columns, (x + 1)(z + 1), of a bar.
const MAX_COLUMNS: f64 = (1u64 << 24) as f64;

/// Whether a game has the coordinates (y, z) or (x, y, z).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimensions {
    Two,
    Three,
}

/// A position: how many grooves run across each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub x: u32,
    pub y: u32,
    pub z: u32,
}

/// A direction along the floor of a bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Z,
}

/// The columns one step before (x, z), each with the direction of that step.
pub(super) fn steps_to(x: u32, z: u32) -> impl Iterator<Item = (Axis, u32, u32)> {
    let along_z = z.checked_sub(1).map(|w| (Axis::Z, x, w));
    along_z.into_iter().chain(x.checked_sub(1).map(|u| (Axis::X, u, z)))
}

/// A height function as the user gave it, not yet known to be a valid one.
#[derive(Clone, Debug)]
pub struct Height(Source);

#[derive(Clone, Debug)]
enum Source {
    Expression(Expression),
    /// f(0), f(1), …
    List(Vec<i64>),
}

/// A bar, with a height that is valid on all of its columns.
#[derive(Clone, Debug)]
pub struct Bar {
    dimensions: Dimensions,
    corner: Point,
    /// F(x, z), with z running fastest.
    heights: Vec<u64>,
}

/// Why there is no such bar. The strings name a point, as in `f(3)` or `F(1, 3)`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BarError {
    #[error("the height {fault} at {at}")]
    Undefined { at: String, fault: Fault },
    #[error("the height is negative: {at} = {height}")]
    Negative { at: String, height: i64 },
    #[error("the height decreases: {before} = {higher}, but {at} = {height}")]
    Decreasing { before: String, higher: u64, at: String, height: u64 },
    #[error("y = {y} is above the height: {at} = {height}")]
    Above { y: u32, at: String, height: u64 },
    #[error("the list of heights ends at f({last}), but z goes up to {z}")]
    ShortList { last: usize, z: u32 },
    #[error("the height uses x, so the bar has three dimensions: x, y and z")]
    NeedsX,
    #[error("the bar is too large: {product} is {size:.0}, and the limit is {limit:.0}")]
    TooLarge { product: &'static str, size: f64, limit: f64 },
}

impl Dimensions {
    /// The height at one column, as the papers write it.
    pub fn height_at(self, x: u32, z: u32) -> String {
        match self {
            Dimensions::Two => format!("f({z})"),
            Dimensions::Three => format!("F({x}, {z})"),
        }
    }

    /// Of three items, for x, y and z, those whose coordinate this game has.
    pub fn of<T>(self, all: [T; 3]) -> impl Iterator<Item = T> {
        all.into_iter().skip(usize::from(self == Dimensions::Two))
    }
}

impl Point {
    /// The Grundy value that the position would have in Nim.
    pub fn xor(self) -> u32 {
        self.x ^ self.y ^ self.z
    }
}

impl Height {
    /// Reads an expression in z, or in x and z.
    pub fn expression(text: &str) -> Result<Height, SyntaxError> {
        parser::parse(text).map(|expression| Height(Source::Expression(expression)))
    }

    /// Reads f(0), f(1), … between commas, with or without brackets around them all.
    pub fn list(text: &str) -> Result<Height, SyntaxError> {
        let opened = text.trim_start().trim_start_matches(['[', '(', '{']);
        let mut offset = text.len() - opened.len();
        let entries = opened.trim_end().trim_end_matches([']', ')', '}']).split(',').map(|entry| {
            let start = offset + entry.len() - entry.trim_start().len();
            offset += entry.len() + 1;
            let problem = "expected an integer that fits 64 bits, and then a comma or the end";
            entry.trim().parse().map_err(|_| SyntaxError::at(text, start, problem))
        });
        entries.collect::<Result<_, _>>().map(|list| Height(Source::List(list)))
    }

    /// The fewest dimensions in which this height makes sense.
    pub fn dimensions(&self) -> Dimensions {
        match &self.0 {
            Source::Expression(expression) if expression.uses_x() => Dimensions::Three,
            _ => Dimensions::Two,
        }
    }

    /// The last z of a list.
    pub fn last_z(&self) -> Option<u32> {
        match &self.0 {
            Source::Expression(_) => None,
            Source::List(list) => u32::try_from(list.len() - 1).ok(),
        }
    }

    /// The bar at `corner`, whose x counts only in three dimensions.
    pub fn bar(&self, dimensions: Dimensions, corner: Point) -> Result<Bar, BarError> {
        let bar = self.bar_within(dimensions, corner)?;
        let Point { x, y, z } = bar.corner;
        if y < corner.y {
            let at = dimensions.height_at(x, z);
            return Err(BarError::Above { y: corner.y, at, height: y.into() });
        }
        Ok(bar)
    }

    /// The largest bar with no coordinate above those of `bound`.
    pub fn bar_within(&self, dimensions: Dimensions, bound: Point) -> Result<Bar, BarError> {
        let x = match (dimensions, self.dimensions()) {
            (Dimensions::Two, Dimensions::Three) => return Err(BarError::NeedsX),
            (Dimensions::Two, Dimensions::Two) => 0,
            (Dimensions::Three, _) => bound.x,
        };
        if let Some(last) = self.last_z() {
            if last < bound.z {
                return Err(BarError::ShortList { last: last as usize, z: bound.z });
            }
            // Check the whole list, even beyond the bar: one mistake suggests that there are
            // others.
            self.tabulate(Dimensions::Two, 0, last)?;
        }
        let heights = self.tabulate(dimensions, x, bound.z)?;
        let y = heights[heights.len() - 1].min(bound.y.into()) as u32;
        Ok(Bar { dimensions, corner: Point { x, y, z: bound.z }, heights })
    }

    fn tabulate(&self, dimensions: Dimensions, x: u32, z: u32) -> Result<Vec<u64>, BarError> {
        let size = (f64::from(x) + 1.0) * (f64::from(z) + 1.0);
        if size > MAX_COLUMNS {
            let product = "its number of columns";
            return Err(BarError::TooLarge { product, size, limit: MAX_COLUMNS });
        }
        let mut heights: Vec<u64> = Vec::with_capacity(size as usize);
        for (u, w) in (0..=x).flat_map(|u| (0..=z).map(move |w| (u, w))) {
            let at = || dimensions.height_at(u, w);
            let height = match &self.0 {
                Source::Expression(expression) => expression.at(u, w),
                Source::List(list) => Ok(list[w as usize]),
            };
            let height = height.map_err(|fault| BarError::Undefined { at: at(), fault })?;
            let height = height.try_into().map_err(|_| BarError::Negative { at: at(), height })?;
            for (_, u, w) in steps_to(u, w) {
                let higher = heights[u as usize * (z as usize + 1) + w as usize];
                if higher > height {
                    let before = dimensions.height_at(u, w);
                    return Err(BarError::Decreasing { before, higher, at: at(), height });
                }
            }
            heights.push(height);
        }
        Ok(heights)
    }
}

impl Bar {
    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    /// The bar's own coordinates.
    pub fn corner(&self) -> Point {
        self.corner
    }

    /// F(x, z), at one of the bar's columns.
    pub fn height(&self, x: u32, z: u32) -> u64 {
        self.heights[x as usize * (self.corner.z as usize + 1) + z as usize]
    }

    /// The cubes in one of its columns.
    pub fn cubes(&self, x: u32, z: u32) -> u64 {
        self.height(x, z).min(self.corner.y.into()) + 1
    }

    /// The position with the x and z of `at`, and its y as far as the height allows.
    pub fn capped(&self, at: Point) -> Point {
        Point { y: self.height(at.x, at.z).min(at.y.into()) as u32, ..at }
    }

    /// What each move from one of its positions leaves: the cuts across x, then y, then z.
    pub fn moves(&self, at: Point) -> impl Iterator<Item = Point> + '_ {
        let across_x = (0..at.x).map(move |x| Point { x, ..at });
        let across_y = (0..at.y).map(move |y| Point { y, ..at });
        let across_z = (0..at.z).map(move |z| Point { z, ..at });
        across_x.chain(across_y).chain(across_z).map(|to| self.capped(to))
    }

    /// One of its positions, as a bar of its own.
    pub fn part(&self, corner: Point) -> Bar {
        let columns = (0..=corner.x).flat_map(|x| (0..=corner.z).map(move |z| self.height(x, z)));
        Bar { dimensions: self.dimensions, corner, heights: columns.collect() }
    }

    /// Every position that play can reach, this one included, in lexicographic order.
    pub fn positions(&self) -> impl Iterator<Item = Point> + '_ {
        let Point { x, y, z } = self.corner;
        let lines = (0..=x).flat_map(move |x| (0..=y).map(move |y| (x, y)));
        let points = lines.flat_map(move |(x, y)| (0..=z).map(move |z| Point { x, y, z }));
        points.filter(|point| u64::from(point.y) <= self.height(point.x, point.z))
    }
}
