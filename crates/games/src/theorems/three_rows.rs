//! The games on 3×n, by the closed form that `docs/closed-form.md` proves:
//!
//! ```text
//! 1 + 2·Σ X(3×n)·xⁿ = K / (K − 2J)
//! ```
//!
//! Kₙ and Jₙ are signed sums of six integrals of three Laguerre polynomials,
//!
//! ```text
//! I(p, q, r) = ∫ exp(−t)·L⁻¹ₚ(−t)·L¹_q(−t)·L³ᵣ(−t) dt
//! ```
//!
//! The polynomials' recurrence turns a factor t into a change of the degree. It can do so in any of
//! the three, so the integrals for the next p or q follow from those for neighbouring r.

use std::collections::BTreeMap;

use num_bigint::BigInt;

/// The longest bar. It takes over a minute, which cannot be interrupted.
pub(crate) const LONGEST: u32 = 2_000;

/// The upper indices of the three polynomials.
const ALPHAS: [i64; 3] = [-1, 1, 3];

/// The terms of (1 − v/u)(1 − w/u)(1 − w/v): each sign, and what it adds to p, q and r.
const TERMS: [(i64, [i64; 3]); 6] = [
    (1, [0, 0, 0]),
    (-1, [1, -1, 0]),
    (-1, [0, 1, -1]),
    (1, [1, 1, -2]),
    (1, [2, -1, -1]),
    (-1, [2, 0, -2]),
];

/// The integrals for some (p, q), each as a list by r. A polynomial of negative degree is 0.
struct Integrals(BTreeMap<[i64; 2], Vec<BigInt>>);

impl Integrals {
    /// I(0, 0, r) is the coefficient of wʳ in 1/((1 − w)³(1 − 2w)).
    fn first(length: i64) -> Integrals {
        let next = |integral: &mut BigInt, r: i64| {
            *integral = &*integral * 2 + (r + 1) * (r + 2) / 2;
            Some(integral.clone())
        };
        Integrals(BTreeMap::from([([0, 0], (0..length).scan(BigInt::ZERO, next).collect())]))
    }

    fn get(&self, [p, q, r]: [i64; 3]) -> &BigInt {
        static ZERO: BigInt = BigInt::ZERO;
        if p.min(q).min(r) < 0 { &ZERO } else { &self.0[&[p, q]][r as usize] }
    }

    /// Adds the list for one more p or q, as `axis` says, by
    /// (n + 1)·Lₙ₊₁ = (2n + 1 + α + t)·Lₙ − (n + α)·Lₙ₋₁.
    fn raise(&mut self, [p, q]: [i64; 2], axis: usize) {
        let moved = |by: i64| if axis == 0 { [p + by, q] } else { [p, q + by] };
        let (n, alpha, [p_before, q_before]) = ([p, q][axis], ALPHAS[axis], moved(-1));
        let raised = |r: i64| {
            let sum: BigInt = self.get([p, q, r + 1]) * (r + 1)
                + self.get([p, q, r]) * (2 * (n - r) + alpha - ALPHAS[2])
                + self.get([p, q, r - 1]) * (r + ALPHAS[2])
                - self.get([p_before, q_before, r]) * (n + alpha);
            sum / (n + 1) as u64
        };
        let list = (0..self.0[&[p, q]].len() as i64 - 1).map(raised).collect();
        self.0.insert(moved(1), list);
    }

    /// Goes on to the lists for p from q − 1 to q + 3, and forgets those that are needed no more.
    fn reach(&mut self, q: i64) {
        if q > 0 {
            (q - 1..=q + 1).for_each(|p| self.raise([p, q - 1], 1));
        }
        (if q == 0 { 0 } else { q + 1 }..q + 3).for_each(|p| self.raise([p, q], 0));
        self.0.retain(|&[_, old], _| old + 2 >= q);
    }

    /// Kₙ or Jₙ for n ≥ 1, as r is n or n − 1.
    fn coefficient(&self, n: i64, r: i64) -> BigInt {
        let term = |&(sign, more): &(i64, [i64; 3])| {
            self.get([n + more[0], n + more[1], r + more[2]]) * (2 * sign)
        };
        TERMS.iter().map(term).sum()
    }
}

/// The games on 3×1, 3×2, …, up to this length.
pub(crate) fn games(longest: u32) -> Vec<BigInt> {
    let longest = i64::from(longest);
    let mut integrals = Integrals::first(3 * longest + 8);
    (0..=1).for_each(|q| integrals.reach(q));
    // The games are J/(K − 2J). This is that divisor, after its first coefficient of 1.
    let (mut divisor, mut games) = (Vec::<BigInt>::new(), Vec::new());
    for n in 1..=longest {
        integrals.reach(n + 1);
        let (k, j) = (integrals.coefficient(n, n), integrals.coefficient(n, n - 1));
        let known: BigInt = divisor.iter().zip(games.iter().rev()).map(|(a, b)| a * b).sum();
        divisor.push(k - &j * 2);
        games.push(j - known);
    }
    games
}
