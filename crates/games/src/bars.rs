//! One answer for every bar up to a size.

/// A value for each bar from 1×1 to `rows`×`cols`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bars<T> {
    rows: u32,
    cols: u32,
    cells: Vec<T>,
}

impl<T> Bars<T> {
    /// Fills a table from `cell(rows, cols)`, row by row.
    pub fn from_fn(rows: u32, cols: u32, mut cell: impl FnMut(u32, u32) -> T) -> Bars<T> {
        Bars { rows, cols, cells: bar_sizes(rows, cols).map(|(m, n)| cell(m, n)).collect() }
    }

    /// Applies `change` to each value. It is `None` if any result is.
    pub fn try_map<U>(self, change: impl FnMut(T) -> Option<U>) -> Option<Bars<U>> {
        let cells = self.cells.into_iter().map(change).collect::<Option<_>>()?;
        Some(Bars { rows: self.rows, cols: self.cols, cells })
    }

    /// The rows of the largest bar.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The columns of the largest bar.
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// The value of one bar, if the table has it.
    pub fn get(&self, rows: u32, cols: u32) -> Option<&T> {
        let inside = (1..=self.rows).contains(&rows) && (1..=self.cols).contains(&cols);
        inside.then(|| &self.cells[(rows - 1) as usize * self.cols as usize + (cols - 1) as usize])
    }

    /// Each bar's rows, columns and value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, &T)> {
        bar_sizes(self.rows, self.cols).zip(&self.cells).map(|((m, n), cell)| (m, n, cell))
    }
}

/// The sizes of all bars up to `rows`×`cols`, row by row.
pub(crate) fn bar_sizes(rows: u32, cols: u32) -> impl Iterator<Item = (u32, u32)> {
    (1..=rows).flat_map(move |m| (1..=cols).map(move |n| (m, n)))
}
