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
