//! Bounds on the games of all the diagrams of n squares together.
//!
//! A diagram has between f and f·e^depth games, and the f add up to I(n), the number of involutions.
//! One of depth h holds a bar μ of i×j = k squares with i + j − 2 = h. Few tableaux hold a long bar:
//!
//!   Σ f ≤ f_μ·√(p(n)·C(n, k)·n!/k!), over the diagrams that hold μ.
//!
//! A tableau of λ is given by the k numbers that lie in μ, a tableau of μ and one of λ/μ. By the
//! branching rule, Σ f(λ)·f(λ/μ) = f_μ·n!/k!. The Cauchy–Schwarz inequality then gives the bound.

use std::f64::consts::LOG2_E;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::counts::DiagramCounts;

/// Far more bits than the logarithms can be off by.
const ROUNDING: f64 = 1e-6;

/// For 1, 2, 3, … squares. Each lower end is exactly the games of one square a bite.
pub(super) fn games(counts: &DiagramCounts) -> Vec<RangeInclusive<BigUint>> {
    let squares = counts.squares();
    let mut involutions = vec![BigUint::from(1u32); 2];
    let mut log2_factorials = vec![0.0; 2];
    for n in 2..=squares {
        involutions.push(&involutions[n - 1] + &involutions[n - 2] * (n - 1));
        log2_factorials.push(log2_factorials[n - 1] + (n as f64).log2());
    }
    let bounds = |(area, least): (usize, BigUint)| {
        let (all, diagrams) = (least.bits() as f64, counts.of_area(area) as f64);
        let bits = log2_most(area, diagrams, all, &log2_factorials) + ROUNDING;
        // Any game is one of single squares with neighbouring bites merged.
        let most = (BigUint::from(1u32) << bits.ceil() as u32).min(&least << (area - 1));
        least..=most
    };
    involutions.into_iter().enumerate().skip(1).map(bounds).collect()
}

/// A bound on log₂ of Σ f·e^depth over so many `diagrams`, whose f add up to at most 2^`all`.
fn log2_most(area: usize, diagrams: f64, all: f64, log2_factorials: &[f64]) -> f64 {
    let factorial = |n: usize| log2_factorials[n];
    // For each depth, the share of 2^`all` that can belong to diagrams so deep.
    let mut shares = vec![0.0; area];
    for rows in 1..=area {
        let mut hooks = 0.0;
        for cols in 1..=area / rows {
            hooks += factorial(rows + cols - 1) - factorial(cols - 1);
            let bar = rows * cols;
            let ways = 2.0 * (factorial(area) - factorial(bar)) - factorial(area - bar);
            let holding = factorial(bar) - hooks + (diagrams.log2() + ways) / 2.0;
            shares[rows + cols - 2] += (holding - all).exp2();
        }
    }
    let growth = |(depth, share): (usize, f64)| share.min(1.0) * (depth as f64 * LOG2_E).exp2();
    all + shares.into_iter().enumerate().map(growth).sum::<f64>().log2()
}
