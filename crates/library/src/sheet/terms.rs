//! A sequence of integers, as the OEIS takes it.

use std::fmt::Display;
use std::io::{self, Write};

pub struct Terms<'a> {
    /// The words that ask the program for it.
    description: String,
    first: u64,
    terms: Box<dyn Iterator<Item = String> + 'a>,
    warnings: Vec<String>,
}

impl<'a> Terms<'a> {
    /// Terms whose indices rise from `first`.
    pub fn new(
        description: String,
        first: u64,
        terms: impl Iterator<Item: Display> + 'a,
    ) -> Terms<'a> {
        let terms = Box::new(terms.map(|term| term.to_string()));
        Terms { description, first, terms, warnings: Vec::new() }
    }

    /// Adds to the description.
    pub fn remark(self, remark: &str) -> Terms<'a> {
        Terms { description: self.description + remark, ..self }
    }

    /// Adds a warning for users who submit the terms to the OEIS.
    pub fn warning(mut self, warning: Option<String>) -> Terms<'a> {
        self.warnings.extend(warning);
        self
    }

    /// Writes a b-file, and returns a warning if the OEIS would not take it.
    pub(super) fn write_bfile(mut self, out: &mut impl Write) -> io::Result<Vec<String>> {
        const MOST_DIGITS: usize = 1000;
        writeln!(out, "# chomp {}", self.description)?;
        let mut first_long = None;
        for (index, term) in (self.first..).zip(self.terms) {
            first_long = first_long.or((term.len() > MOST_DIGITS).then_some(index));
            writeln!(out, "{index} {term}")?;
        }
        self.warnings.extend(first_long.map(|index| {
            format!("term {index} is the first with over 1,000 digits, more than the OEIS takes")
        }));
        Ok(self.warnings)
    }

    /// Writes every term on one line, and returns a warning if an entry would not show them all.
    pub(super) fn write_data(mut self, out: &mut impl Write) -> io::Result<Vec<String>> {
        const MOST_CHARACTERS: usize = 260;
        let (mut length, mut fitting) = (0, 0);
        for term in self.terms {
            let separator = if length == 0 { "" } else { ", " };
            write!(out, "{separator}{term}")?;
            length += separator.len() + term.len();
            fitting += usize::from(length <= MOST_CHARACTERS);
        }
        writeln!(out)?;
        self.warnings.extend((length > MOST_CHARACTERS).then(|| {
            format!(
                "the DATA of an entry has about {MOST_CHARACTERS} characters, which hold {fitting} \
                 of these terms; the rest belong in a b-file"
            )
        }));
        Ok(self.warnings)
    }
}
