//! Young diagrams and their bites.

/// A position: the lengths of its rows, longest first. Shapes compare lexicographically.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    rows: Vec<u32>,
}

/// A chosen square, counted from 1 with the poison at (1, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bite {
    /// The row, from the top.
    pub row: u32,
    /// The column, from the left.
    pub col: u32,
}

impl Bite {
    /// The same square of the conjugate shape.
    pub fn transposed(self) -> Bite {
        Bite { row: self.col, col: self.row }
    }
}

impl Shape {
    /// The shape with these row lengths, in any order; zeros are dropped.
    pub fn new(rows: impl IntoIterator<Item = u32>) -> Shape {
        let mut rows: Vec<u32> = rows.into_iter().filter(|&length| length > 0).collect();
        rows.sort_unstable_by(|a, b| b.cmp(a));
        Shape { rows }
    }

    /// A whole bar.
    pub fn bar(rows: u32, cols: u32) -> Shape {
        Shape::new((0..rows).map(|_| cols))
    }

    /// The row lengths, longest first, none of them zero.
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// The length of the row with this index from 0, or zero below the last row.
    pub fn row(&self, index: usize) -> u32 {
        self.rows.get(index).copied().unwrap_or(0)
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.rows.len() as u32
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.row(0)
    }

    /// The number of squares, which is the shape's rank in the lattice.
    pub fn area(&self) -> u64 {
        self.rows.iter().copied().map(u64::from).sum()
    }

    /// Whether even the poison is gone.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether all rows are equally long.
    pub fn is_bar(&self) -> bool {
        self.rows.first() == self.rows.last()
    }

    /// Whether `other` fits inside this shape.
    pub fn contains(&self, other: &Shape) -> bool {
        other.rows.iter().enumerate().all(|(i, &length)| length <= self.row(i))
    }

    /// The mirror image in the main diagonal: rows become columns.
    pub fn conjugate(&self) -> Shape {
        let column = |col| self.rows.partition_point(|&length| length > col) as u32;
        Shape { rows: (0..self.width()).map(column).collect() }
    }

    /// What is left after `bite`, or `None` if that square is not there.
    pub fn bite(&self, bite: Bite) -> Option<Shape> {
        let first = bite.row.checked_sub(1)? as usize;
        let keep = bite.col.checked_sub(1).filter(|&keep| keep < self.row(first))?;
        let (above, below) = self.rows.split_at(first);
        Some(Shape::new(above.iter().copied().chain(below.iter().map(|&length| length.min(keep)))))
    }

    /// Every square in lexicographic order, the poison first.
    pub fn bites(&self) -> impl Iterator<Item = Bite> + '_ {
        let squares = |(row, &length)| (1..=length).map(move |col| Bite { row, col });
        (1..).zip(&self.rows).flat_map(squares)
    }

    /// Every shape inside this one in lexicographic order, from the empty one to itself.
    pub fn inside(&self) -> impl Iterator<Item = Shape> + '_ {
        std::iter::successors(Some(Shape::default()), |shape| {
            let can_grow = |&i: &usize| {
                shape.row(i) < self.row(i) && (i == 0 || shape.row(i) < shape.row(i - 1))
            };
            let grown = (0..=shape.rows.len()).rfind(can_grow)?;
            let above = shape.rows[..grown].iter().copied();
            Some(Shape { rows: above.chain([shape.row(grown) + 1]).collect() })
        })
    }

    /// How many shapes lie inside this one, the empty one included. Exact up to 2^53.
    ///
    /// It takes time proportional to the area, so check [`Shape::log2_positions_at_least`] first.
    pub fn positions(&self) -> f64 {
        // ways[x]: the choices of the rows so far, from the bottom, whose top row is at most x.
        let mut ways = vec![1.0];
        for &length in self.rows.iter().rev() {
            ways.resize(length as usize + 1, ways[ways.len() - 1]);
            for x in 1..ways.len() {
                ways[x] += ways[x - 1];
            }
        }
        ways[ways.len() - 1]
    }

    /// A quick lower bound on log₂ of [`Shape::positions`]: that of the largest bar inside.
    pub fn log2_positions_at_least(&self) -> f64 {
        let corners = (1..).zip(&self.rows).filter(|&(i, &length)| self.row(i as usize) < length);
        let log2_binomial = |(rows, &cols): (u32, &u32)| {
            let (few, many) = (rows.min(cols), f64::from(rows.max(cols)));
            (1..=few).map(|k| (1.0 + many / f64::from(k)).log2()).sum::<f64>()
        };
        let squarest = corners.max_by_key(|&(rows, &cols)| (rows.min(cols), rows.max(cols)));
        squarest.map_or(0.0, log2_binomial)
    }
}
