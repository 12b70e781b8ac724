//! Pictures of a bar, as text and as SVG.

use chomp_lattice::{Bite, Shape};

use super::{Picture, Svg};

const CELL: usize = 28;
const MARGIN: usize = 12;

/// A position, with the poison at the top left. Set the fields that differ from [`Drawing::of`].
#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    /// Every square that is drawn, eaten or not.
    pub whole: &'a Shape,
    /// The squares that are not eaten.
    pub left: &'a Shape,
    /// Winning bites.
    pub marked: &'a [Bite],
    /// The square just chosen.
    pub starred: Option<Bite>,
    /// What to write in a square that is not starred, in place of its symbol.
    pub label: Option<&'a dyn Fn(Bite) -> String>,
    /// A line above the picture, in SVG only.
    pub caption: &'a str,
}

impl<'a> Drawing<'a> {
    pub fn of(shape: &'a Shape) -> Drawing<'a> {
        Drawing { whole: shape, left: shape, marked: &[], starred: None, label: None, caption: "" }
    }

    /// Whether the text drawing is small enough to be of use on a terminal.
    pub fn fits_terminal(&self) -> bool {
        self.whole.width() <= 80 && self.whole.height() <= 80
    }

    /// Numbered rows and columns of `#`, with `P` for the poison, `W` for a winning bite, `*` for
    /// the chosen square and `.` for an eaten one. Every line ends with a newline.
    pub fn text(&self) -> String {
        let symbols: Vec<String> = self.whole.bites().map(|at| self.square(at).symbol).collect();
        let widest = symbols.iter().map(|symbol| symbol.chars().count()).max().unwrap_or(0);
        let width = widest.max(digits(self.whole.width()));
        let margin = digits(self.whole.height());
        let mut text = " ".repeat(margin);
        text.extend((1..=self.whole.width()).map(|col| format!(" {col:>width$}")));
        let mut symbols = symbols.iter();
        for (row, &length) in (1..).zip(self.whole.rows()) {
            text += &format!("\n{row:>margin$}");
            text.extend(symbols.by_ref().take(length as usize).map(|s| format!(" {s:>width$}")));
        }
        text + "\n"
    }

    fn square(&self, at: Bite) -> Square {
        let (symbol, sign, class) = if self.starred == Some(at) {
            return Square { symbol: "*".into(), sign: "★".into(), class: "chosen" };
        } else if at.col > self.left.row(at.row as usize - 1) {
            return Square { symbol: ".".into(), sign: String::new(), class: "eaten" };
        } else if self.marked.contains(&at) {
            ("W", "W", "winning")
        } else if (at.row, at.col) == (1, 1) {
            ("P", "P", "poison")
        } else {
            ("#", "", "chocolate")
        };
        match self.label.map(|label| label(at)) {
            Some(label) => Square { symbol: label.clone(), sign: label, class },
            None => Square { symbol: symbol.into(), sign: sign.into(), class },
        }
    }

    /// The drawing alone on a page.
    pub fn picture(self, title: &str) -> Picture {
        Drawing::together(title, &[self], 1)
    }

    /// Drawings on one page, in reading order and `across` to a line.
    pub fn together(title: &str, drawings: &[Drawing<'_>], across: usize) -> Picture {
        let panels: Vec<Panel<'_>> = drawings.iter().map(Panel::new).collect();
        let across = across.max(1);
        let step = |col| panels.iter().skip(col).step_by(across).map(|panel| panel.width).max();
        let steps: Vec<usize> = (0..across).filter_map(step).map(|width| width + MARGIN).collect();
        let fall = |line: &[Panel<'_>]| line.iter().fold(0, |most, p| p.height.max(most)) + MARGIN;
        let height = MARGIN + panels.chunks(across).map(fall).sum::<usize>();
        Svg::page(title, MARGIN + steps.iter().sum::<usize>(), height, |svg| {
            let mut y = MARGIN;
            for line in panels.chunks(across) {
                let mut x = MARGIN;
                for (panel, step) in line.iter().zip(&steps) {
                    let place = format!("translate({x} {y})");
                    svg.group("g", &[("transform", &place)], |svg| panel.draw(svg));
                    x += step;
                }
                y += fall(line);
            }
        })
    }
}

/// How one square looks: its symbol in text, and its sign and style in SVG.
struct Square {
    symbol: String,
    sign: String,
    class: &'static str,
}

/// A drawing laid out, in pixels.
struct Panel<'a> {
    caption: &'a str,
    squares: Vec<(Bite, Square)>,
    cell: usize,
    left: usize,
    top: usize,
    width: usize,
    height: usize,
}

impl<'a> Panel<'a> {
    fn new(drawing: &Drawing<'a>) -> Panel<'a> {
        let Drawing { whole, caption, .. } = *drawing;
        let squares: Vec<_> = whole.bites().map(|at| (at, drawing.square(at))).collect();
        let widest = squares.iter().map(|(_, square)| square.sign.chars().count()).max();
        let cell = CELL.max(8 * widest.unwrap_or(0).max(digits(whole.width())) + 6);
        let left = 8 * digits(whole.height()) + 8;
        let top = if caption.is_empty() { 18 } else { 40 };
        let width = (left + whole.width() as usize * cell).max(8 * caption.chars().count());
        let height = top + whole.height() as usize * cell;
        Panel { caption, squares, cell, left, top, width, height }
    }

    fn draw(&self, svg: &mut Svg) {
        let Panel { cell, left, top, .. } = *self;
        let corner =
            |at: Bite| (left + (at.col as usize - 1) * cell, top + (at.row as usize - 1) * cell);
        for (at, Square { class, .. }) in &self.squares {
            let (x, y) = corner(*at);
            svg.shape(
                "rect",
                &[("class", class), ("x", &x), ("y", &y), ("width", &cell), ("height", &cell)],
            );
        }
        svg.text("caption", 0, 14, self.caption);
        for (at, square) in &self.squares {
            let (x, y) = corner(*at);
            let ink = if matches!(square.class, "chocolate" | "poison") { "light" } else { "dark" };
            svg.text(ink, x + cell / 2, y + cell / 2 + 4, &square.sign);
            if at.row == 1 {
                svg.text("axis", x + cell / 2, top - 5, &at.col.to_string());
            }
            if at.col == 1 {
                svg.text("axis", left / 2 - 1, y + cell / 2 + 4, &at.row.to_string());
            }
        }
    }
}

fn digits(number: u32) -> usize {
    number.to_string().len()
}
