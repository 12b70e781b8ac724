//! Polynomials in m and n, for computer algebra systems and for LaTeX.

use std::io::Write;

use chomp_games::Question;
use chomp_games::polynomial::Term;
use num_traits::{One, Signed};

use super::{Sheet, report};
use crate::error::Result;
use crate::output::{Format, Output};

fn fraction(numerator: impl ToString, term: &Term) -> String {
    match term.denominator.is_one() {
        true => numerator.to_string(),
        false => format!("{}/{}", numerator.to_string(), term.denominator),
    }
}

pub fn sheet(question: &Question, terms: &[Term]) -> Sheet {
    let row = |t: &Term| vec![t.m_power.into(), t.n_power.into(), fraction(&t.numerator, t).into()];
    let report = report(question, &["m_power", "n_power", "coefficient"]);
    Sheet { report, list: Some("terms"), rows: terms.iter().map(row).collect() }
}

/// One line, the highest powers first. Text has `*` and `^`, which Sage, PARI and SymPy all read.
pub fn write(out: &mut Output, terms: &[Term]) -> Result<()> {
    let latex = out.format == Format::Latex;
    let power = |variable: char, exponent: u32| match exponent {
        0 => None,
        1 => Some(variable.to_string()),
        _ if latex => Some(format!("{variable}^{{{exponent}}}")),
        _ => Some(format!("{variable}^{exponent}")),
    };
    let mut line = String::new();
    for term in terms.iter().rev() {
        line += match (line.is_empty(), term.numerator.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        let size = term.numerator.magnitude();
        let coefficient = match latex && !term.denominator.is_one() {
            true => format!("\\frac{{{size}}}{{{}}}", term.denominator),
            false => fraction(size, term),
        };
        let is_shown = coefficient != "1" || term.m_power + term.n_power == 0;
        let factors =
            [is_shown.then_some(coefficient), power('m', term.m_power), power('n', term.n_power)];
        line +=
            &factors.into_iter().flatten().collect::<Vec<_>>().join(if latex { " " } else { "*" });
    }
    let line = if line.is_empty() { "0" } else { &line };
    Ok(if latex { writeln!(out, "${line}$") } else { writeln!(out, "{line}") }?)
}
