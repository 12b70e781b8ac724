use chomp_engine::{rules, run_job};

use super::*;

fn polynomial(bites: u32, kernel: Kernel) -> Vec<Term> {
    ClosedForm { bites }.answer(&Tuning::default(), kernel).unwrap()
}

fn evaluate(terms: &[Term], m: u32, n: u32) -> BigInt {
    let scale = (1..=12).product::<BigInt>().pow(2);
    let scaled = |term: &Term| {
        let powers = BigInt::from(m).pow(term.m_power) * BigInt::from(n).pow(term.n_power);
        &term.numerator * powers * &scale / BigInt::from(term.denominator.clone())
    };
    let sum: BigInt = terms.iter().map(scaled).sum();
    assert_eq!(&sum % &scale, BigInt::ZERO);
    sum / scale
}

/// From math.stackexchange.com/questions/3544755.
#[test]
fn up_to_three_bites_the_forms_are_the_published_ones() {
    let term = |(m_power, n_power, numerator, denominator): (u32, u32, i32, u32)| Term {
        m_power,
        n_power,
        numerator: numerator.into(),
        denominator: denominator.into(),
    };
    let three = [(0, 0, 1, 1), (1, 1, -5, 4), (1, 2, -1, 4), (2, 1, -1, 4), (2, 2, 3, 4)];
    for kernel in Kernel::available() {
        assert_eq!(polynomial(1, kernel), [(0, 0, 1, 1)].map(term));
        assert_eq!(polynomial(2, kernel), [(0, 0, -1, 1), (1, 1, 1, 1)].map(term));
        assert_eq!(polynomial(3, kernel), three.map(term));
    }
}

#[test]
fn the_forms_follow_the_rules_on_bars_that_they_never_saw() {
    let bounds = [Shape::bar(2, 30), Shape::bar(14, 3), Shape::bar(6, 6)];
    let known: Vec<_> = bounds.iter().flat_map(rules::games_by_bites).collect();
    for bites in 1..=11 {
        let terms = polynomial(bites, Kernel::best());
        for (bar, games) in known.iter().filter(|(shape, _)| shape.is_bar() && !shape.is_empty()) {
            let games = games.get(bites as usize).cloned().unwrap_or_default();
            assert_eq!(evaluate(&terms, bar.height(), bar.width()), games.into());
        }
    }
}

/// OEIS A007767 (CC BY-SA 4.0): the pairs of permutations σ ≤ τ in the weak order.
#[test]
fn the_leading_coefficients_count_pairs_in_the_weak_order() {
    let pairs: [u64; 11] =
        [1, 1, 3, 17, 151, 1899, 31_711, 672_697, 17_551_323, 549_500_451, 20_246_665_349];
    for (degree, pairs) in (0..).zip(pairs) {
        let leading = polynomial(degree + 1, Kernel::best()).pop().unwrap();
        assert_eq!((leading.m_power, leading.n_power), (degree, degree));
        let scaled = leading.numerator * (1..=degree).product::<BigInt>().pow(2);
        assert_eq!(scaled, BigInt::from(leading.denominator) * pairs);
    }
}

#[test]
fn a_second_run_sweeps_the_row_that_the_first_left_out() {
    let question = ClosedForm { bites: 11 };
    let first = question.choose(&Tuning::default()).unwrap();
    let second = Tuning { unlike: Some(first.clone()), ..Tuning::default() };
    assert_eq!((first.cut, question.choose(&second).unwrap().cut), (1, 0));
    assert_eq!(question.answer(&second, Kernel::best()), Ok(polynomial(11, Kernel::best())));
    assert!(question.solver(&Recipe { cut: 2, ..first }, Kernel::best()).is_err());
}

#[test]
fn one_bar_off_the_polynomial_fails_the_confirmation() {
    let table: Vec<Vec<BigInt>> =
        (0..4).map(|m| (0..4).map(|n| BigInt::from(m * m * n - 7)).collect()).collect();
    assert_eq!(fit::fit(table.clone(), 2).map(|terms| terms.len()), Some(2));
    assert_eq!(fit::fit(table.clone(), 1), None);
    for cell in 0..16 {
        let mut wrong = table.clone();
        wrong[cell / 4][cell % 4] += 1;
        assert_eq!(fit::fit(wrong, 2), None);
    }
}

#[test]
fn a_wrong_residue_is_noticed_and_bad_requests_are_refused() {
    let question = ClosedForm { bites: 5 };
    let recipe = question.choose(&Tuning::default()).unwrap();
    let solver = question.solver(&recipe, Kernel::best()).unwrap();
    let mut finished = run_job(&*solver, 1).unwrap();
    finished.get_mut(&1).unwrap()[20] ^= 1;
    assert!(solver.answer(&finished).is_err());
    for bites in [0, 23, u32::MAX] {
        assert!(ClosedForm { bites }.choose(&Tuning::default()).is_err());
    }
    let layered = Tuning { method: Some(Method::Layered), ..Tuning::default() };
    assert!(question.choose(&layered).is_err());
}
