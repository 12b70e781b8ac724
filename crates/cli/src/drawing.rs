//! Pictures of a bar, as text and as SVG.

use chomp_lattice::{Bite, Shape};

use crate::error::{Error, Result};

/// The most squares in one picture.
pub const MOST_SQUARES: u64 = 250_000;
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

    /// The SVG elements, with their width and height.
    fn panel(&self) -> (String, usize, usize) {
        let squares: Vec<_> = self.whole.bites().map(|at| (at, self.square(at))).collect();
        let widest = squares.iter().map(|(_, square)| square.sign.chars().count()).max();
        let cell = CELL.max(8 * widest.unwrap_or(0).max(digits(self.whole.width())) + 6);
        let left = 8 * digits(self.whole.height()) + 8;
        let top = if self.caption.is_empty() { 18 } else { 40 };
        let mut body = String::new();
        let mut text = |class: &str, x: usize, y: usize, words: &str| {
            if !words.is_empty() {
                let words = xml_text(words);
                body += &format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{words}</text>\n");
            }
        };
        let corner =
            |at: Bite| (left + (at.col as usize - 1) * cell, top + (at.row as usize - 1) * cell);
        text("caption", 0, 14, self.caption);
        let mut tiles = String::new();
        for (at, square) in &squares {
            let ((x, y), class) = (corner(*at), square.class);
            tiles += &format!(
                "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{cell}\" height=\"{cell}\"/>\n"
            );
            let ink = if matches!(class, "chocolate" | "poison") { "light" } else { "dark" };
            text(ink, x + cell / 2, y + cell / 2 + 4, &square.sign);
            if at.row == 1 {
                text("axis", x + cell / 2, top - 5, &at.col.to_string());
            }
            if at.col == 1 {
                text("axis", left / 2 - 1, y + cell / 2 + 4, &at.row.to_string());
            }
        }
        let width = left + self.whole.width() as usize * cell;
        let height = top + self.whole.height() as usize * cell;
        (tiles + &body, width.max(8 * self.caption.chars().count()), height)
    }
}

/// How one square looks: its symbol in text, and its sign and style in SVG.
struct Square {
    symbol: String,
    sign: String,
    class: &'static str,
}

fn digits(number: u32) -> usize {
    number.to_string().len()
}

/// Refuses an SVG picture of too many squares. Call it before any work.
pub fn check_svg_size(squares: u64) -> Result<()> {
    if squares <= MOST_SQUARES {
        return Ok(());
    }
    Err(Error::Input(format!(
        "the picture would have {squares} squares, and the limit is {MOST_SQUARES}; choose \
         another --format"
    )))
}

/// An SVG document of the drawings, in reading order and `across` to a line.
pub fn svg(title: &str, drawings: &[Drawing], across: usize) -> String {
    let panels: Vec<_> = drawings.iter().map(Drawing::panel).collect();
    let across = across.max(1);
    let step = |col| panels.iter().skip(col).step_by(across).map(|panel| panel.1).max();
    let steps: Vec<usize> = (0..across).filter_map(step).map(|width| width + MARGIN).collect();
    let (mut body, mut y) = (String::new(), MARGIN);
    for line in panels.chunks(across) {
        let mut x = MARGIN;
        for ((elements, ..), step) in line.iter().zip(&steps) {
            body += &format!("<g transform=\"translate({x} {y})\">\n{elements}</g>\n");
            x += step;
        }
        y += line.iter().map(|panel| panel.2).max().unwrap_or(0) + MARGIN;
    }
    svg_document(title, MARGIN + steps.iter().sum::<usize>(), y, &body)
}

/// Wraps SVG elements, which may use the classes of the style sheet here.
pub fn svg_document(title: &str, width: usize, height: usize, body: &str) -> String {
    let title = xml_text(title);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{title}</title>
<style>
rect {{ stroke: white; stroke-width: 1.5 }}
text {{ font: 12px sans-serif; text-anchor: middle }}
.paper {{ fill: white; stroke: none }}
.chocolate {{ fill: #7b4a2d }}
.poison {{ fill: #1e6b3c }}
.winning {{ fill: #f2b632 }}
.chosen {{ fill: #f7dd9b }}
.eaten {{ fill: #d9d9d9 }}
.light {{ fill: white }}
.dark {{ fill: black }}
.axis {{ fill: #666; font-size: 11px }}
.caption {{ font-size: 13px; text-anchor: start }}
</style>
<rect class="paper" width="{width}" height="{height}"/>
{body}</svg>
"#
    )
}

/// Text that SVG shows as it stands.
pub fn xml_text(text: &str) -> String {
    let visible = text.replace(char::is_control, " ");
    visible.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
