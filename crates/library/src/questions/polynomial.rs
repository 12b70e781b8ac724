//! The games of one length on any bar, in closed form.

use std::io::{self, Write};

use chomp_games::polynomial::ClosedForm;
#[doc(inline)]
pub use chomp_games::polynomial::Term;
use num_traits::{One, Signed};
use serde::{Deserialize, Serialize};

use crate::question::{About, QuestionImpl, StoredForm, Task};
use crate::{AnyQuestion, Question, Result, Selection, Sheet};

/// The games of exactly so many bites on an m×n bar, as a polynomial in m and n. Its terms come in
/// lexicographic order of their powers.
///
/// ```
/// use chomp::{Format, Polynomial, Runner};
///
/// assert_eq!(Runner::new().run(&Polynomial::new(2))?.sheet().render(Format::Text)?, "m*n - 1\n");
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial {
    bites: u32,
}

impl Polynomial {
    /// For games of this many bites, that of the poison included.
    pub fn new(bites: u32) -> Polynomial {
        Polynomial { bites }
    }
}

fn fraction(term: &Term, numerator: impl ToString) -> String {
    match term.denominator.is_one() {
        true => numerator.to_string(),
        false => format!("{}/{}", numerator.to_string(), term.denominator),
    }
}

impl Question for Polynomial {
    type Answer = Vec<Term>;
}

impl QuestionImpl<Vec<Term>> for Polynomial {
    fn about(&self) -> About {
        About::new("polynomial").word(self.bites).parameter("bites", self.bites)
    }

    fn task(&self) -> Result<Task<Vec<Term>>> {
        let bites = self.bites;
        Ok(Task::sweeps(ClosedForm { bites }, Stored::Polynomial { bites }))
    }

    fn sheet<'a>(&'a self, terms: &'a Vec<Term>, _: &Selection) -> Sheet<'a> {
        let row =
            |t: &Term| vec![t.m_power.into(), t.n_power.into(), fraction(t, &t.numerator).into()];
        Sheet::new(self.about(), &["m_power", "n_power", "coefficient"])
            .with_rows("terms", move || terms.iter().map(row))
            .with_text(|out| Ok(writeln!(out, "{}", spelled(terms, false).collect::<String>())?))
            .with_latex(|out| Ok(write_latex(out, self.bites, terms)?))
    }
}

/// Each term with the sign before it, the highest powers first. Text has `*` and `^`, which Sage,
/// PARI and SymPy all read.
fn spelled(terms: &[Term], latex: bool) -> impl Iterator<Item = String> {
    let power = move |variable: char, exponent: u32| match exponent {
        0 => None,
        1 => Some(variable.to_string()),
        _ if latex => Some(format!("{variable}^{{{exponent}}}")),
        _ => Some(format!("{variable}^{exponent}")),
    };
    terms.iter().rev().enumerate().map(move |(index, term)| {
        let sign = match (index, term.numerator.is_negative()) {
            (0, false) => "",
            (0, true) => "-",
            (_, false) => " + ",
            (_, true) => " - ",
        };
        let size = term.numerator.magnitude();
        let coefficient = match latex && !term.denominator.is_one() {
            true => format!("\\frac{{{size}}}{{{}}}", term.denominator),
            false => fraction(term, size),
        };
        let is_shown = coefficient != "1" || term.m_power + term.n_power == 0;
        let factors =
            [is_shown.then_some(coefficient), power('m', term.m_power), power('n', term.n_power)];
        let factors = Vec::from_iter(factors.into_iter().flatten());
        format!("{sign}{}", factors.join(if latex { " " } else { "*" }))
    })
}

/// An `align*` of amsmath, which may break between pages.
fn write_latex(out: &mut impl Write, bites: u32, terms: &[Term]) -> io::Result<()> {
    // In digits: what a line holds, and what a term takes beside its coefficient.
    const WIDTH: usize = 58;
    const BESIDE: usize = 10;
    write!(out, "{{\\allowdisplaybreaks\n\\begin{{align*}}\nF_{{{bites}}}(m,n) = {{}}&")?;
    let mut used = 0;
    for (term, latex) in terms.iter().rev().zip(spelled(terms, true)) {
        let width = term.numerator.magnitude().max(&term.denominator).to_string().len() + BESIDE;
        if used > 0 && used + width > WIDTH {
            write!(out, " \\\\\n&")?;
            used = 0;
        }
        write!(out, "{latex}")?;
        used += width;
    }
    writeln!(out, "\n\\end{{align*}}}}")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stored {
    Polynomial { bites: u32 },
}

impl StoredForm for Stored {
    fn question(self) -> AnyQuestion {
        let Stored::Polynomial { bites } = self;
        AnyQuestion::new(Polynomial { bites })
    }

    fn can_be_split(&self) -> bool {
        true
    }
}
