//! A sequence of integers, as the OEIS takes it.

use std::fmt::Display;
use std::io::{self, Write};

pub struct Terms<'a> {
    /// The words that ask the program for it.
    description: String,
    first: u64,
    terms: Box<dyn Iterator<Item = String> + 'a>,
}

impl<'a> Terms<'a> {
    /// Terms whose indices rise from `first`.
    pub fn new(
        description: String,
        first: u64,
        terms: impl Iterator<Item: Display> + 'a,
    ) -> Terms<'a> {
        Terms { description, first, terms: Box::new(terms.map(|term| term.to_string())) }
    }

    /// Writes a b-file, and returns a warning if the OEIS would not take it.
    pub(super) fn write_bfile(self, out: &mut impl Write) -> io::Result<Vec<String>> {
        const MOST_DIGITS: usize = 1000;
        writeln!(out, "# chomp {}", self.description)?;
        let mut first_long = None;
        for (index, term) in (self.first..).zip(self.terms) {
            first_long = first_long.or((term.len() > MOST_DIGITS).then_some(index));
            writeln!(out, "{index} {term}")?;
        }
        Ok(Vec::from_iter(first_long.map(|index| {
            format!("term {index} is the first with over 1,000 digits, more than the OEIS takes")
        })))
    }
}
