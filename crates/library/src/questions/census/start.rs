//! Where a census starts: at one square, or at the empty diagram as some OEIS entries do.

use std::fmt::Display;

use crate::question::About;
use crate::sheet::Terms;
use crate::{Column, Sheet};

/// The OEIS entry of the games by length, whose rows and columns both start at 0.
pub const BY_BITES_ENTRY: &str = "A401279";

/// The OEIS entry of a column, if it starts at n = 0.
pub fn entry_from_0(column: Column) -> Option<&'static str> {
    match column {
        Column::Positions => Some("A000041"),
        Column::Games => Some("A401280"),
        Column::PPositions => Some("A112470"),
        Column::OneWinningBite | Column::SeveralWinningBites | Column::WinningBites => None,
    }
}

/// The offset that was asked for, if any.
#[derive(Clone, Copy)]
pub struct Start(pub Option<u32>);

impl Start {
    pub fn first(self) -> u32 {
        self.0.unwrap_or(1)
    }

    /// Each size with what was `found` for it. The empty diagram is not swept, and has nothing.
    pub fn sizes<T>(self, found: &[T]) -> impl Iterator<Item = (u32, Option<&T>)> {
        let empty = (self.first() == 0).then_some((0, None));
        empty.into_iter().chain((1..).zip(found.iter().map(Some)))
    }

    pub fn sheet<'a>(self, about: About, columns: &[&str]) -> Sheet<'a> {
        let sheet = Sheet::new(about, columns);
        self.0.into_iter().fold(sheet, |sheet, offset| sheet.with_fact("offset", offset))
    }

    /// The terms, with a warning if their `entry` starts at 0 and no offset was chosen.
    pub fn terms<'a>(
        self,
        words: String,
        entry: Option<&str>,
        terms: impl Iterator<Item: Display> + 'a,
    ) -> Terms<'a> {
        let words = if self.first() == 0 { words + " --offset 0" } else { words };
        let warning = entry.filter(|_| self.0.is_none()).map(|entry| {
            format!("this starts at n = 1, and {entry} at n = 0; an offset of 0 matches the entry")
        });
        Terms::new(words, self.first().into(), terms).warning(warning)
    }
}
