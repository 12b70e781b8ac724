//! Partly eaten boxes of three dimensions, which are plane partitions.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::NotationError;
use crate::notation::unreadable;

/// Typed as `3,2;2,1`. It has the cell (i, j, k) if the j-th height of row i is at least k.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Heights {
    /// At least one row, and no zeros.
    rows: Vec<Vec<u32>>,
}

impl Heights {
    /// The heights, row by row, with no zeros.
    pub fn rows(&self) -> &[Vec<u32>] {
        &self.rows
    }

    /// Its cells, in lexicographic order.
    pub fn cells(&self) -> impl Iterator<Item = [u32; 3]> + '_ {
        let stacks = (1..).zip(&self.rows).flat_map(|(i, row)| (1..).zip(row).map(move |s| (i, s)));
        stacks.flat_map(|(i, (j, &height))| (1..=height).map(move |k| [i, j, k]))
    }

    /// The heights of these cells, which are a down-set in lexicographic order, and not empty.
    #[doc(hidden)]
    pub fn of_cells(cells: impl IntoIterator<Item = [u32; 3]>) -> Heights {
        let mut rows: Vec<Vec<u32>> = Vec::new();
        for [i, j, k] in cells {
            rows.resize(i as usize, Vec::new());
            rows[i as usize - 1].resize(j as usize, 0);
            rows[i as usize - 1][j as usize - 1] = k;
        }
        Heights { rows }
    }

    fn checked(mut rows: Vec<Vec<u32>>) -> Result<Heights, String> {
        let at = |i: usize, j: usize| rows[i].get(j).copied().unwrap_or(0);
        for (i, row) in rows.iter().enumerate() {
            for (j, &height) in row.iter().enumerate() {
                let before = [i.checked_sub(1).map(|i| (i, j)), j.checked_sub(1).map(|j| (i, j))];
                if let Some((u, v)) = before.into_iter().flatten().find(|&(u, v)| at(u, v) < height)
                {
                    return Err(format!(
                        "heights may not rise along a row or down a column, but ({},{}) is {} and \
                         ({},{}) is {height}",
                        u + 1,
                        v + 1,
                        at(u, v),
                        i + 1,
                        j + 1
                    ));
                }
            }
        }
        rows.iter_mut().for_each(|row| row.retain(|&height| height > 0));
        rows.retain(|row| !row.is_empty());
        if rows.is_empty() { Err("it has no cells".into()) } else { Ok(Heights { rows }) }
    }
}

/// Rows end at a semicolon, a slash or a closing bracket, or with their line.
impl FromStr for Heights {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Heights, NotationError> {
        const SPELLING: &str = "write whole numbers, with a semicolon after each row: 3,2;2,1";
        let is_padding = |c: char| c.is_whitespace() || ",[({".contains(c);
        let row = |row: &str| -> Result<Vec<u32>, String> {
            let items = row.split(',').map(str::trim);
            let words =
                items.flat_map(|item| item.split_whitespace().chain(item.is_empty().then_some("")));
            words.map(|word| word.parse().map_err(|_| SPELLING.into())).collect()
        };
        let rows =
            text.split([';', '/', '\n', ']', ')', '}']).map(|row| row.trim_matches(is_padding));
        let rows = rows.filter(|row| !row.is_empty()).map(row).collect::<Result<_, _>>();
        let heights = rows.and_then(Heights::checked);
        heights.map_err(|why| unreadable(text, format!("is no partly eaten box: {why}")))
    }
}

impl fmt::Display for Heights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: &Vec<u32>| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        f.write_str(&self.rows.iter().map(row).collect::<Vec<_>>().join(";"))
    }
}

impl TryFrom<String> for Heights {
    type Error = NotationError;

    fn try_from(text: String) -> Result<Heights, NotationError> {
        text.parse()
    }
}

impl From<Heights> for String {
    fn from(heights: Heights) -> String {
        heights.to_string()
    }
}
