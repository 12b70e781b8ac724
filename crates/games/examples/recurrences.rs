//! Looks for a linear recurrence with polynomial coefficients in the games on 2×n and 3×n.
//!
//! `cargo run --release --example recurrences`

use chomp_engine::Kernel;
use chomp_games::count::Count;
use chomp_games::{SweepQuestion, Tuning};
use chomp_lattice::Shape;

const PRIME: u64 = (1 << 31) - 1;
const TERMS: u32 = 1200;
const ORDERS: [usize; 9] = [2, 4, 6, 8, 12, 16, 22, 30, 45];
/// Equations beyond the unknowns, so that a solution is no accident.
const SPARE_EQUATIONS: usize = 20;

fn main() {
    println!("2xn, order 2, degree 1: {}", verdict(has_recurrence(&games(2, TERMS), 2, 1)));
    let terms = games(3, TERMS);
    for order in ORDERS {
        let degree = (terms.len() - order - SPARE_EQUATIONS) / (order + 1) - 1;
        let found = has_recurrence(&terms, order, degree);
        println!("3xn, order {order}, degree {degree}: {}", verdict(found));
    }
}

fn verdict(found: bool) -> &'static str {
    if found { "a recurrence" } else { "none" }
}

/// The games on `rows`×1, `rows`×2, …, modulo the prime.
fn games(rows: u32, cols: u32) -> Vec<u64> {
    let count = Count::of_every_bar(Shape::bar(rows, cols), Some(PRIME));
    let table = count.answer(&Tuning::default(), Kernel::best()).expect("the bars are small");
    let last_row = table.iter().filter(|&(m, ..)| m == rows);
    last_row.map(|(.., games)| games.try_into().expect("a residue is small")).collect()
}

/// Whether Σ c(i,j)·n^j·terms(n+i) = 0 for all n has a solution other than 0. A recurrence over the
/// rationals would give one modulo any prime, so `false` is a proof.
fn has_recurrence(terms: &[u64], order: usize, degree: usize) -> bool {
    let equation = |(n, window): (u64, &[u64])| -> Vec<u64> {
        let times_powers = |&term| std::iter::successors(Some(term), move |x| Some(x * n % PRIME));
        window.iter().flat_map(|term| times_powers(term).take(degree + 1)).collect()
    };
    let mut equations: Vec<Vec<u64>> = (1..).zip(terms.windows(order + 1)).map(equation).collect();
    for unknown in 0..(order + 1) * (degree + 1) {
        let Some(found) = equations.iter().position(|equation| equation[unknown] != 0) else {
            return true;
        };
        let pivot = equations.swap_remove(found);
        for equation in &mut equations {
            let factor = PRIME - equation[unknown];
            for (mine, theirs) in equation.iter_mut().zip(&pivot).skip(unknown) {
                *mine = (*mine * pivot[unknown] + factor * theirs) % PRIME;
            }
        }
    }
    false
}

#[test]
fn finds_the_recurrence_of_two_rows_and_no_shorter_one() {
    let terms = games(2, 60);
    assert!(has_recurrence(&terms, 2, 1));
    assert!(!has_recurrence(&terms, 2, 0) && !has_recurrence(&terms, 1, 10));
}
