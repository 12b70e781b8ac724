//! The legal bites of any board, and what each leaves.

use std::collections::HashSet;

use crate::board::posets::Elements;
use crate::{Bite, Board, Error, InfiniteShape, Move, PosetBuilder, Position, Result};

/// The most squares of a diagram that are listed as its bites.
const MOST_BITES: u64 = 1_000_000;

impl Board {
    /// Every legal bite in order, with that of the poison unless it is [added](Board::adds_poison).
    /// It refuses an infinite board, and a diagram of more than a million squares.
    pub fn bites(&self) -> Result<Vec<Move>> {
        match self {
            Board::Infinite(_) => Err(Error::invalid(format!("{self} has infinitely many bites"))),
            Board::Diagram(shape) if shape.area() > MOST_BITES => Err(Error::past_limit(format!(
                "it has {} bites, and a list holds at most {MOST_BITES}",
                shape.area()
            ))),
            Board::Diagram(shape) => Ok(shape.bites().map(Move::from).collect()),
            Board::Poset(poset) => Ok(poset.labels().iter().cloned().map(Move::Element).collect()),
            _ => {
                let all = Elements::of(self)?;
                let mut bites = Vec::from_iter(all.order().elements().filter_map(|x| all.name(x)));
                bites.sort();
                Ok(bites)
            }
        }
    }

    /// What a bite leaves. That of the poison leaves the empty diagram.
    ///
    /// ```
    /// use chomp::{Board, Grundy, Move, Question};
    ///
    /// let twelve = Board::Divisors(12);
    /// let left = twelve.bite(&Move::Divisor(6))?;
    /// assert_eq!(left.to_string(), "{3, 4}");
    /// assert_eq!(Grundy::new(twelve.part(left)?).answer()?, 3);
    /// # Ok::<(), chomp::Error>(())
    /// ```
    pub fn bite(&self, bite: &Move) -> Result<Position> {
        let left = match (self, bite) {
            (Board::Diagram(shape), &Move::Square(at)) => shape.bite(at).map(Position::Diagram),
            (Board::Infinite(shape), &Move::Square(at)) => bite_infinite(shape, at)?,
            (Board::Diagram(_) | Board::Infinite(_), _) => None,
            _ => {
                let all = Elements::of(self)?;
                all.find(bite).map(|element| match &all.left(&[element])[..] {
                    [] => Position::Diagram(Default::default()),
                    left => Position::of(all.part(left)),
                })
            }
        };
        left.ok_or_else(|| Error::invalid(format!("{bite} is no bite of {self}")))
    }

    /// A position inside this board, as a board to ask about. It keeps this board's poison. Maximal
    /// elements give a poset, whose labels are the [bare](Move::bare) bites.
    pub fn part(&self, position: Position) -> Result<Board> {
        match position {
            Position::Diagram(shape) => Ok(Board::Diagram(shape)),
            Position::Infinite(shape) => Ok(Board::Infinite(shape)),
            Position::Skew(skew) => Ok(Board::Skew(skew)),
            Position::Heights(heights) => Ok(Board::Heights(heights)),
            Position::Below(maximal) => self.below(&maximal),
        }
    }

    fn below(&self, maximal: &[Move]) -> Result<Board> {
        let all = Elements::of(self)?;
        let mut unseen: HashSet<&Move> = maximal.iter().collect();
        let mut is_left = vec![false; all.order().len()];
        let mut poset = PosetBuilder::default();
        // Each element comes after all below it, so one pass downwards finds them.
        for element in all.order().elements().rev() {
            let Some(bite) = all.name(element) else {
                poset.add_poison();
                continue;
            };
            if unseen.remove(&bite) || is_left[element as usize] {
                let label = bite.bare();
                poset.element(&label)?;
                for &lower in all.order().lower(element) {
                    is_left[lower as usize] = true;
                    all.name(lower).map_or(Ok(()), |it| poset.relation(&it.bare(), &label))?;
                }
            }
        }
        match maximal.iter().find(|bite| unseen.contains(bite)) {
            Some(bite) => Err(Error::invalid(format!("{bite} is no element of {self}"))),
            None => Ok(poset.build()?.into()),
        }
    }
}

/// `None` if the square is not there. What is left is spelled and read, so that it meets the limits
/// of any typed position.
fn bite_infinite(shape: &InfiniteShape, at: Bite) -> Result<Option<Position>> {
    const INF: f64 = f64::INFINITY;
    // Each run of equal rows, as its length and its number of rows.
    let runs = match shape.lines() {
        None => vec![(INF, INF)],
        Some((rows, cols)) => {
            let finite = shape.rest().rows().chunk_by(|a, b| a == b);
            let finite = finite.map(|run| (f64::from(run[0] + cols), run.len() as f64));
            [(INF, rows.into())].into_iter().chain(finite).chain([(cols.into(), INF)]).collect()
        }
    };
    let (mut above, kept) = (f64::from(at.row) - 1.0, f64::from(at.col) - 1.0);
    let (mut left, mut eats) = (Vec::new(), false);
    for (length, rows) in runs {
        let spared = above.min(rows);
        above -= spared;
        eats |= spared < rows && kept < length;
        left.extend([(length, spared), (length.min(kept), rows - spared)]);
    }
    if !eats || at.row == 0 || at.col == 0 {
        return Ok(None);
    }
    left.retain(|&(length, rows)| length > 0.0 && rows > 0.0);
    let left = Vec::from_iter(left.iter().map(|(length, rows)| format!("{length}^{rows}")));
    let text = format!("({})", left.join(","));
    Ok(Some(match InfiniteShape::is_meant(&text) {
        true => Position::Infinite(text.parse()?),
        false => Position::Diagram(text.parse()?),
    }))
}
