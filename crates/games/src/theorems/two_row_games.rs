//! The games on two rows a ≥ b are the coefficient of y^b in (1 − 4y + 3y²)·G, where
//! G = (2 − 3y)^(a−1) / (1 − 2y)^(a+2). `docs/closed-form.md` has the proof.
//!
//! The coefficients of G start at 2^(a−1), and 2(k+1)·g(k+1) = (7k + a + 11)·g(k) − 6(k+2)·g(k−1).
//! The steps are multiplied as matrices, in halves, so that large numbers meet only at the end.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};

/// The longest row. It takes seconds, which cannot be interrupted.
pub(super) const LONGEST: u32 = 1_000_000;

/// The matrix that takes (g(k), g(k−1)) through these steps, and what to divide it by.
fn product(long: u32, steps: Range<u32>) -> ([[BigInt; 2]; 2], BigInt) {
    let k = i64::from(steps.start);
    let (matrix, divisor) = match steps.len() as u32 {
        0 => ([[1, 0], [0, 1]], 1),
        1 => ([[7 * k + i64::from(long) + 11, -6 * (k + 2)], [2 * (k + 1), 0]], 2 * (k + 1)),
        count => {
            let middle = steps.start + count / 2;
            let (first, below) = product(long, steps.start..middle);
            let (second, above) = product(long, middle..steps.end);
            let row = |[x, y]: [BigInt; 2]| [0, 1].map(|j| &x * &first[0][j] + &y * &first[1][j]);
            return (second.map(row), below * above);
        }
    };
    (matrix.map(|row| row.map(BigInt::from)), divisor.into())
}

/// The games on the rows `long` ≥ `short` ≥ 1.
pub(crate) fn games_on_two_rows(long: u32, short: u32) -> BigUint {
    let ([[last, _], [before, _]], divisor) = product(long, 0..short - 1);
    // One more step gives g(b), from g(b−1) and g(b−2).
    let (a, b) = (i64::from(long), i64::from(short));
    let games: BigInt = (last * (a + 4 - b) - before * 6i64) << (long - 1);
    (games / (divisor * (2 * b))).into_parts().1
}
