//! Every bar in miniature, with its winning opening bites.

use chomp_lattice::Bite;

use super::{Figure, Picture, Svg};
use crate::Bars;

const SQUARE: usize = 6;
const GAP: usize = 2;

/// Where the k-th bar starts along an axis, on the pattern's grid.
fn start(k: u32, margin: usize) -> usize {
    let before = k as usize - 1;
    SQUARE * (margin + before * (before + 1) / 2 + GAP * before)
}

fn block(svg: &mut Svg, paint: (&str, &str), (x, y): (usize, usize), (m, n): (u32, u32)) {
    let (height, width) = (m as usize * SQUARE, n as usize * SQUARE);
    let outline = format!("M{x} {y}h{width}v{height}h-{width}z");
    svg.shape("path", &[(paint.0, &paint.1), ("d", &outline)]);
}

/// A bar is one patterned rectangle, which keeps the file small. `tooltip` says its bites.
pub fn openings(table: &Bars<Vec<Bite>>, tooltip: fn(u32, u32, &[Bite]) -> String) -> Picture {
    let (rows, cols) = (table.rows(), table.cols());
    let (left, top) = (|n| start(n, 4), |m| start(m, 4));
    let title = format!("Winning opening bites, highlighted, of every bar up to {rows}x{cols}");
    Figure::new(left(cols + 1) - GAP * SQUARE, top(rows + 1) - GAP * SQUARE, move |svg| {
        svg.inline(
            "pattern",
            &[
                ("id", &"squares"),
                ("width", &SQUARE),
                ("height", &SQUARE),
                ("patternUnits", &"userSpaceOnUse"),
            ],
            |svg| svg.shape("path", &[("class", &"chocolate"), ("d", &"M.25 .25h5.5v5.5h-5.5z")]),
        );
        for n in 1..=cols {
            svg.text("axis", left(n) + n as usize * SQUARE / 2, top(1) - 8, &n.to_string());
        }
        for m in 1..=rows {
            svg.text("axis", 8, top(m) + m as usize * SQUARE / 2 + 4, &m.to_string());
        }
        for (m, n, bites) in table.iter() {
            let square = |at: &Bite| {
                (left(n) + (at.col as usize - 1) * SQUARE, top(m) + (at.row as usize - 1) * SQUARE)
            };
            svg.inline("g", &[], |svg| {
                svg.title(&tooltip(m, n, bites));
                block(svg, ("fill", "url(#squares)"), (left(n), top(m)), (m, n));
                block(svg, ("class", "poison"), (left(n), top(m)), (1, 1));
                bites.iter().for_each(|at| block(svg, ("class", "winning"), square(at), (1, 1)));
            });
        }
    })
    .titled(&title)
}
