//! Tests "the xor law holds exactly when f is NS" on every f from 0…N to 0…N that never decreases.
//!
//! Heights grow a column at a time. The values of the next column depend only on those in each
//! row so far, so heights that agree in those sets, and in their last value, go on as one. A height
//! that has broken both the law and the property is dropped, since no later column mends either.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use chomp_engine::Needs;
use num_bigint::BigUint;

use super::BarError;

/// The largest N.
pub const MOST_ALL_HEIGHTS: u32 = 511;

/// What was found over all heights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AllHeights {
    /// How many there are.
    pub heights: BigUint,
    /// How many are NS.
    pub ns: BigUint,
    /// A shortest height that has just one of the law and the property.
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// f(0), f(1), …
    pub heights: Vec<u32>,
    /// Whether it obeys the xor law, and so is not NS.
    pub xor_law: bool,
}

/// The words of a set of Grundy values, which are at most y + z.
fn words(n: u32) -> usize {
    2 * n as usize / 64 + 1
}

/// The values that an NS height may take at `z`, after `last`.
fn ns_steps(n: u32, z: u32, last: u32) -> RangeInclusive<u32> {
    let free_bits = if z == 0 { u32::MAX } else { (1 << z.trailing_zeros()) - 1 };
    last..=(last | free_bits).min(n)
}

impl AllHeights {
    /// The cost of [`AllHeights::check`], assuming N + 1 classes of heights in each column, as in
    /// every run so far.
    pub fn needs(n: u32) -> Result<Needs, BarError> {
        let (side, limit) = (f64::from(n) + 1.0, f64::from(MOST_ALL_HEIGHTS));
        if n > MOST_ALL_HEIGHTS {
            return Err(BarError::TooLarge { product: "its last z", size: n.into(), limit });
        }
        let class = side * (8.0 * words(n) as f64 + 4.0);
        let seconds = side * side * (1.0 + side.log2() / 4.0) * (200e-9 + 0.25e-9 * class);
        Ok(Needs {
            positions: side.powi(3),
            memory: 2.0 * side * class,
            seconds,
            ..Needs::default()
        })
    }

    /// `go_on` is shown the share done. If it says no, there is no answer.
    pub fn check(n: u32, go_on: &dyn Fn(f64) -> bool) -> Result<Option<AllHeights>, BarError> {
        AllHeights::needs(n)?;
        Ok(AllHeights::against(n, go_on, |z, last| ns_steps(n, z, last)))
    }

    /// Compares the xor law with the property of taking only these steps.
    pub(super) fn against(
        n: u32,
        go_on: &dyn Fn(f64) -> bool,
        steps: impl Fn(u32, u32) -> RangeInclusive<u32>,
    ) -> Option<AllHeights> {
        let (heights, ns) = (count(n, |_, last| last..=n), count(n, &steps));
        let words = words(n);
        // The key of a class is its last value and the sets of its rows. Each keeps one height as
        // an example.
        let mut classes = BTreeMap::from([((0, vec![0; words * (n as usize + 1)]), Vec::new())]);
        for z in 0..=n {
            for ((last, rows), example) in std::mem::take(&mut classes) {
                if !go_on(f64::from(z) / f64::from(n + 1)) {
                    return None;
                }
                let (lawful, allowed) = (lawful_rows(&rows, words, z), steps(z, last));
                for height in last..=n {
                    let (xor_law, longer) =
                        (height < lawful, || [&example[..], &[height]].concat());
                    if xor_law != allowed.contains(&height) {
                        let counterexample = Some(Counterexample { heights: longer(), xor_law });
                        return Some(AllHeights { heights, ns, counterexample });
                    }
                    if xor_law {
                        let mut rows = rows.clone();
                        for (y, row) in (0..).zip(rows.chunks_mut(words)) {
                            insert(row, height.min(y) ^ z);
                        }
                        classes.entry((height, rows)).or_insert_with(longer);
                    }
                }
            }
        }
        Some(AllHeights { heights, ns, counterexample: None })
    }
}

fn insert(set: &mut [u64], value: u32) {
    set[value as usize / 64] |= 1 << (value % 64);
}

/// How many positions of column `z`, from y = 0 up, have the Grundy value y xor z. A move lowers y,
/// or leads to an earlier column, where `rows` has its values.
fn lawful_rows(rows: &[u64], words: usize, z: u32) -> u32 {
    let mut column = vec![0; words];
    let obeys = |&(y, row): &(u32, &[u64])| {
        let options = (0..).zip(row.iter().zip(&column).map(|(row, column)| row | column));
        let mex = options
            .filter(|&(_, word)| word != u64::MAX)
            .map(|(at, word)| 64 * at + word.trailing_ones())
            .next();
        insert(&mut column, y ^ z);
        mex == Some(y ^ z)
    };
    (0..).zip(rows.chunks(words)).take_while(obeys).count() as u32
}

/// How many heights take only these steps, each of which is a range from the last value up.
fn count(n: u32, steps: impl Fn(u32, u32) -> RangeInclusive<u32>) -> BigUint {
    // For each last value, the ways to go on from it.
    let mut ways = vec![BigUint::from(1u32); n as usize + 1];
    for z in (0..=n).rev() {
        let mut below = vec![BigUint::ZERO];
        ways.iter().for_each(|ways| below.push(&below[below.len() - 1] + ways));
        let onward = |last: u32| &below[*steps(z, last).end() as usize + 1] - &below[last as usize];
        ways = (0..=n).map(onward).collect();
    }
    ways.swap_remove(0)
}
