//! The lexicographic numbers of the diagrams of at most so many squares.

/// How many diagrams there are of at most so many squares and at most so wide, the empty included.
pub(super) struct DiagramCounts(Vec<Vec<u64>>);

impl DiagramCounts {
    pub fn new(squares: usize) -> DiagramCounts {
        let mut counts = vec![vec![1; squares + 1]; squares + 1];
        for area in 0..=squares {
            for width in 1..=squares {
                let starting_so = area.checked_sub(width).map_or(0, |left| counts[left][width]);
                counts[area][width] = counts[area][width - 1] + starting_so;
            }
        }
        DiagramCounts(counts)
    }

    #[inline(always)]
    pub fn within(&self, area: usize, width: usize) -> u64 {
        self.0[area][width]
    }

    pub fn squares(&self) -> usize {
        self.0.len() - 1
    }

    /// All the diagrams, the empty one included.
    pub fn all(&self) -> u64 {
        self.within(self.squares(), self.squares())
    }

    /// The diagrams of exactly `area` squares, which is at least 1.
    pub fn of_area(&self, area: usize) -> u64 {
        self.within(area, area) - self.within(area - 1, area)
    }

    /// For each row that can be longer than 1, and the next, the most tails below it.
    pub fn most_tails(&self) -> impl Iterator<Item = u64> {
        let squares = self.squares();
        (1..=squares / 2 + 1).map(move |rows| {
            let tails = |length| self.within(squares - rows * length, length);
            (1..=squares / rows).map(tails).max().unwrap_or(0)
        })
    }
}

/// The cells, from `first` on, of all the tails within an area and a width.
#[derive(Clone, Copy)]
pub(super) struct Tails {
    pub first: u64,
    pub room: usize,
    pub width: usize,
}

impl Tails {
    #[inline(always)]
    pub fn len(self, counts: &DiagramCounts) -> u64 {
        counts.within(self.room, self.width)
    }

    /// Those that start with a row of this length, without that row.
    #[inline(always)]
    pub fn under(self, counts: &DiagramCounts, length: usize) -> Tails {
        let first = self.first + counts.within(self.room, length - 1);
        Tails { first, room: self.room - length, width: length }
    }

    /// [`Tails::under`] a row of 2, or of 1 if they are no wider.
    #[inline(always)]
    pub fn under_at_most_2(self) -> Tails {
        let (before, length) = if self.width < 2 { (1, 1) } else { (self.room + 1, 2) };
        Tails { first: self.first + before as u64, room: self.room - length, width: length }
    }
}
