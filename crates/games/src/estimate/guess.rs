//! The guess at the share of a position's games that each bite begins.
//!
//! It only steers the samples: a poor guess widens the error, and cannot bias the estimate. With N
//! the area and q a corner's share of f, the games are guessed to be f times two corrections.
//!
//! - A long line of a squares is nearly independent of the rest. It gets the share p of the B bites
//!   of a game, where p(1 + p) = a/B, and each of its squares is worth (1 + p)²·B/N.
//! - The games of N − 1 bites number exactly f·L, where L = Σ q·(row + column − 2). That gives a
//!   factor e^L, less the part Σ a²/N that the long lines have accounted for already.
//!
//! The p add up to 1, which fixes B. It changes slowly, so each position corrects it only once.

use fearless_simd::{Select, Simd, SimdBase, SimdFloat, f32x8};

use super::corners::{Corners, LANES, load};

/// No run of squares is guessed to go on with a greater chance than this.
const MOST_CHANCE: f32 = 0.6;

#[derive(Clone)]
pub(super) struct Guess {
    /// N/B: the mean size of a bite.
    bite_size: f32,
    /// Σ a² over the rows and the columns, each measured from the diagonal.
    squared_lines: f64,
    /// For each corner, what turns a factor of f into a factor of the games, for squares near it.
    pub tilt: Vec<f32>,
    /// For each corner, the share of the bites that begin with it.
    pub share: Vec<f32>,
}

impl Guess {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, corners: &Corners) -> Guess {
        let row_sum = |(length, row): (u32, u32)| {
            (1..=length).map(|col| squared_lines_of(col as f32 - row as f32)).sum::<f64>()
        };
        let mut guess = Guess {
            bite_size: 1.0,
            squared_lines: corners.rows().zip(1..).map(row_sum).sum(),
            tilt: vec![0.0; corners.row.len()],
            share: vec![0.0; corners.row.len()],
        };
        for _ in 0..8 {
            guess.weigh(simd, corners);
        }
        guess
    }

    /// Notes the loss of a square.
    #[inline(always)]
    pub fn take(&mut self, content: f32) {
        self.squared_lines -= squared_lines_of(content);
    }

    /// Fills in `tilt` and `share`, for a position that is not empty.
    #[inline(always)]
    pub fn weigh<S: Simd>(&mut self, simd: S, corners: &Corners) {
        let Corners { count, area, row, col, pull, .. } = corners;
        let (per_square, per_rest) = (1.0 / area, 1.0 / (area - 1.0).max(1.0));
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let mut depths = zero;
        for at in (1..=*count).step_by(LANES) {
            depths += load(simd, pull, at) * (load(simd, row, at) + load(simd, col, at));
        }
        let depths = depths.to_array().iter().sum::<f32>();
        let correction = (depths - self.squared_lines as f32) * per_square;

        let mut bites = zero;
        for at in (1..=*count).step_by(LANES) {
            let (own_row, own_col) = (load(simd, row, at), load(simd, col, at));
            let (content, depth) = (own_col - own_row, own_col + own_row);
            // Taking a corner changes the shares of f that the other corners have, the nearest
            // most.
            let mut drawn = zero;
            for ((&row, &col), &pull) in row[1..=*count].iter().zip(&col[1..]).zip(&pull[1..]) {
                let distance = content - (col - row);
                drawn += (depth - (col + row)) * pull / (distance * distance - 1.0);
            }
            let opens_left = (own_col - 1.0).simd_gt(load(simd, col, at + 1));
            let opens_up = (own_row - 1.0).simd_gt(load(simd, row, at - 1));
            let left = opens_left.select(load(simd, &corners.pull_left, at), zero) * 0.5;
            let up = opens_up.select(load(simd, &corners.pull_up, at), zero) * 0.5;
            let line = content.abs();
            let change = (line * 2.0 - depth + correction - drawn - left - up) * per_rest;

            let one_plus_p = (line * (self.bite_size * per_square) + 0.25).sqrt() + 0.5;
            let on_its_line = one * self.bite_size / (one_plus_p * one_plus_p);
            let tilt = on_its_line * exp(change * on_its_line);
            let (left, up) = (left * tilt * per_rest, up * tilt * per_rest);
            // A bite goes on along the row or the column, with the same chance at each square.
            let longer = left / (one - left.min(MOST_CHANCE)) + up / (one - up.min(MOST_CHANCE));
            let share_of_f = load(simd, pull, at) * per_square;
            let share = share_of_f * tilt * (longer + 1.0);
            bites += share_of_f / one_plus_p;
            tilt.store_slice(&mut self.tilt[at..at + LANES]);
            share.store_slice(&mut self.share[at..at + LANES]);
        }
        self.bite_size = 1.0 / bites.to_array().iter().sum::<f32>();
    }
}

/// What a square adds to Σ a².
#[inline(always)]
fn squared_lines_of(content: f32) -> f64 {
    (2.0 * content.abs()).max(0.5).into()
}

/// Nearly e^x for small x, and always positive.
#[inline(always)]
fn exp<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let root = (x * (1.0 / 32.0) + 0.25) * x + 1.0;
    let root = root * root;
    root * root
}
