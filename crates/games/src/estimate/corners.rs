//! A diagram as its corners, with what taking each does to the hook-length formula f.
//!
//! The **content** of a square is its column less its row. The **pull** at a content z is
//!
//!   Π |z − x| / Π |z − y|
//!
//! over the contents x of the squares that could be added and y of the corners, leaving out a factor
//! of 0. Taking a corner multiplies f by its pull over the area (Kerov's cotransition measure), and
//! multiplies the pull at a distance r by r²/(r² − 1). So a square costs one pass over the corners.

use chomp_lattice::Shape;
use fearless_simd::{Select, Simd, SimdBase, f32x8};

/// The corners that are worked on at once. It is the same for every kernel, and so is the rounding.
pub(super) const LANES: usize = 8;
/// The row of the corners that pad the last vector: past any real one, and exact as a float.
const FAR: f32 = (1 << 22) as f32;

/// The corners 1 to `count`, from the top down. Entry 0 has the row 0, and those at the end have
/// the column 0, so that every corner has two neighbours.
#[derive(Clone)]
pub(super) struct Corners {
    pub count: usize,
    pub area: f32,
    pub row: Vec<f32>,
    pub col: Vec<f32>,
    /// The pull at each corner, at the square to its left, and at the square above it.
    pub pull: Vec<f32>,
    pub pull_left: Vec<f32>,
    pub pull_up: Vec<f32>,
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, from: &[f32], at: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &from[at..at + LANES])
}

impl Corners {
    /// The most corners of a position inside `shape`: one with k of them holds the staircase k.
    pub fn most_inside(shape: &Shape) -> usize {
        let rows = 0..=shape.rows().len();
        rows.map(|above| above + shape.row(above) as usize).min().unwrap_or(0)
    }

    #[inline(always)]
    pub fn new<S: Simd>(simd: S, shape: &Shape) -> Corners {
        let filled = |value: f32| vec![value; Corners::most_inside(shape) + 2 * LANES + 2];
        let mut corners = Corners {
            count: 0,
            area: shape.area() as f32,
            row: filled(FAR),
            col: filled(0.0),
            pull: filled(0.0),
            pull_left: filled(0.0),
            pull_up: filled(0.0),
        };
        corners.row[0] = 0.0;
        for (row, &length) in (1..).zip(shape.rows()) {
            if shape.row(row) < length {
                corners.count += 1;
                corners.row[corners.count] = row as f32;
                corners.col[corners.count] = length as f32;
            }
        }
        for at in 1..=corners.count {
            let content = corners.content(at);
            corners.pull[at] = corners.pull_at(simd, content);
            corners.pull_left[at] = corners.pull_at(simd, content - 1.0);
            corners.pull_up[at] = corners.pull_at(simd, content + 1.0);
        }
        corners
    }

    #[inline(always)]
    pub fn content(&self, at: usize) -> f32 {
        self.col[at] - self.row[at]
    }

    /// The length of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = u32> + '_ {
        (1..=self.count).flat_map(|at| {
            std::iter::repeat_n(self.col[at] as u32, (self.row[at] - self.row[at - 1]) as usize)
        })
    }

    /// The pull at any content, worked out afresh.
    #[inline(always)]
    pub fn pull_at<S: Simd>(&self, simd: S, content: f32) -> f32 {
        let mut product = f32x8::splat(simd, 1.0);
        // One entry past the last corner brings in the square under the first column.
        for at in (1..=self.count + 1).step_by(LANES) {
            let col = load(simd, &self.col, at) - content;
            let addable = (col - load(simd, &self.row, at - 1)).abs().max(1.0);
            product *= addable / (col - load(simd, &self.row, at)).abs().max(1.0);
        }
        product.to_array().iter().product::<f32>() * (FAR + content)
    }

    /// Takes one corner away. If the square above it becomes a corner, that has its index.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, taken: usize) {
        let (row, col, content) = (self.row[taken], self.col[taken], self.content(taken));
        for at in (1..=self.count).step_by(LANES) {
            let distance = load(simd, &self.col, at) - load(simd, &self.row, at) - content;
            scale(simd, &mut self.pull, at, distance);
            scale(simd, &mut self.pull_left, at, distance - 1.0);
            scale(simd, &mut self.pull_up, at, distance + 1.0);
        }
        self.area -= 1.0;
        let (pull, left, up) = (self.pull[taken], self.pull_left[taken], self.pull_up[taken]);
        let opens_up = row - 1.0 > self.row[taken - 1];
        let opens_left = col - 1.0 > self.col[taken + 1];
        let after = taken + usize::from(opens_up) + usize::from(opens_left);
        if opens_up == opens_left {
            let moved = taken + 1..self.count + 2;
            self.row.copy_within(moved.clone(), after);
            self.col.copy_within(moved.clone(), after);
            self.pull.copy_within(moved.clone(), after);
            self.pull_left.copy_within(moved.clone(), after);
            self.pull_up.copy_within(moved, after);
            self.count = self.count + after - taken - 1;
        }
        if opens_up {
            (self.row[taken], self.col[taken]) = (row - 1.0, col);
        }
        if opens_left {
            (self.row[after - 1], self.col[after - 1]) = (row, col - 1.0);
            (self.pull[after - 1], self.pull_up[after - 1]) = (left, pull);
            self.pull_left[after - 1] = self.pull_at(simd, content - 2.0);
        }
        if opens_up {
            (self.pull[taken], self.pull_left[taken]) = (up, pull);
            self.pull_up[taken] = self.pull_at(simd, content + 2.0);
        }
    }
}

/// Updates the pulls after a square is taken at these distances from them.
#[inline(always)]
fn scale<S: Simd>(simd: S, pulls: &mut [f32], at: usize, distance: f32x8<S>) {
    let square = distance * distance;
    let factor = square.max(1.0) / (square - 1.0).abs();
    let factor = square.simd_eq(1.0).select(f32x8::splat(simd, 0.5), factor);
    (load(simd, pulls, at) * factor).store_slice(&mut pulls[at..at + LANES]);
}
