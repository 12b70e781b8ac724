//! The games on two rows and on a hook, by the formulas that `docs/closed-form.md` proves.
//!
//! Each is a recurrence on a pair of numbers. Its steps are multiplied as matrices, in halves, so
//! that large numbers meet only at the end.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};

/// The longest line. It takes seconds, which cannot be interrupted.
pub(super) const LONGEST: u32 = 1_000_000;

/// A matrix, and what to divide it by.
type Step<T> = ([[T; 2]; 2], T);

/// The step that does all these in turn.
fn product(steps: Range<i64>, step: &impl Fn(i64) -> Step<i64>) -> Step<BigInt> {
    let (matrix, divisor) = match steps.end - steps.start {
        0 => ([[1, 0], [0, 1]], 1),
        1 => step(steps.start),
        count => {
            let middle = steps.start + count / 2;
            let (first, below) = product(steps.start..middle, step);
            let (second, above) = product(middle..steps.end, step);
            let row = |[x, y]: [BigInt; 2]| [0, 1].map(|j| &x * &first[0][j] + &y * &first[1][j]);
            return (second.map(row), below * above);
        }
    };
    (matrix.map(|row| row.map(BigInt::from)), divisor.into())
}

/// The games on the rows a ≥ b ≥ 1 are g(b) − 4·g(b−1) + 3·g(b−2), where g(0) = 2^(a−1) and
/// 2(k+1)·g(k+1) = (7k + a + 11)·g(k) − 6(k+2)·g(k−1).
pub(super) fn on_two_rows(long: u32, short: u32) -> BigUint {
    let (a, b) = (i64::from(long), i64::from(short));
    let step = |k| ([[7 * k + a + 11, -6 * (k + 2)], [2 * (k + 1), 0]], 2 * (k + 1));
    let ([[last, _], [before, _]], divisor) = product(0..b - 1, &step);
    // One more step gives g(b), from g(b−1) and g(b−2).
    let games: BigInt = (last * (a + 4 - b) - before * 6i64) << (long - 1);
    (games / (divisor * (2 * b))).into_parts().1
}

/// The games on a hook are 2^(a+b) times the sum over k of C(a,k)·C(b,k)/4^k. The pair is a term,
/// and the sum up to it.
pub(super) fn on_hook(arm: u32, leg: u32) -> BigUint {
    let (a, b) = (i64::from(arm), i64::from(leg));
    let step = |k| {
        let (up, down) = ((a - k) * (b - k), 4 * (k + 1) * (k + 1));
        ([[up, 0], [up, down]], down)
    };
    let ([_, [of_term, of_sum]], divisor) = product(0..a.min(b), &step);
    (((of_term + of_sum) << (arm + leg)) / divisor).into_parts().1
}
