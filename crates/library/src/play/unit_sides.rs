//! A box is played without its sides of 1, so that a flat one is drawn and solved as a bar.

use crate::{Bite, Board, Move, Shape};

/// The box without those sides. What has at most two others is a bar.
pub fn without_unit_sides(board: Board) -> Board {
    let Board::Box(mut sides) = board else { return board };
    sides.retain(|&side| side != 1);
    match sides[..] {
        [] => Board::Diagram(Shape::bar(1, 1)),
        [cols] => Board::Diagram(Shape::bar(1, cols)),
        [rows, cols] => Board::Diagram(Shape::bar(rows, cols)),
        _ => Board::Box(sides),
    }
}

/// The bite on that board, for a cell of a box with these sides. The cell has a coordinate for every
/// side, as a solution does, or just for those above 1.
pub fn bite_of(sides: &[u32], cell: &[u32]) -> Option<Move> {
    let mut kept = cell.to_vec();
    if cell.len() == sides.len() {
        // A coordinate beyond a side of 1 stays, and so makes one too many.
        kept = cell.iter().zip(sides).filter(|&pair| pair != (&1, &1)).map(|(&x, _)| x).collect();
    }
    let dimensions = sides.iter().filter(|&&side| side != 1).count();
    (!cell.is_empty() && kept.len() == dimensions).then(|| match kept[..] {
        [] => Move::Square(Bite { row: 1, col: 1 }),
        [col] => Move::Square(Bite { row: 1, col }),
        [row, col] => Move::Square(Bite { row, col }),
        _ => Move::Cell(kept),
    })
}
