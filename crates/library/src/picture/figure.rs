//! Parts of a picture, and how they are set on a page.

use super::{Picture, Style, Svg};

const MARGIN: usize = 12;
/// The room that a letter of a caption needs, and that a line does.
const LETTER: usize = 8;
const LINE: usize = 18;
/// A caption may widen a narrow figure to this.
const LEAST_MEASURE: usize = 320;
const MOST_LINES: usize = 4;

/// Something to draw with its top left corner at the origin, in pixels.
pub struct Figure<'a> {
    width: usize,
    height: usize,
    draw: Box<dyn Fn(&mut Svg) + 'a>,
}

impl<'a> Figure<'a> {
    pub fn new(width: usize, height: usize, draw: impl Fn(&mut Svg) + 'a) -> Figure<'a> {
        Figure { width, height, draw: Box::new(draw) }
    }

    /// Figures in reading order, `across` to a line.
    pub fn grid(figures: Vec<Figure<'a>>, across: usize) -> Figure<'a> {
        let across = across.clamp(1, figures.len().max(1));
        let step = |col| figures.iter().skip(col).step_by(across).map(|it| it.width).max();
        let steps: Vec<usize> = (0..across).filter_map(step).map(|width| width + MARGIN).collect();
        let fall =
            |line: &[Figure<'_>]| line.iter().fold(0, |most, it| it.height.max(most)) + MARGIN;
        let (width, height) =
            (steps.iter().sum::<usize>(), figures.chunks(across).map(fall).sum::<usize>());
        Figure::new(width.saturating_sub(MARGIN), height.saturating_sub(MARGIN), move |svg| {
            let mut y = 0;
            for line in figures.chunks(across) {
                let mut x = 0;
                for (figure, step) in line.iter().zip(&steps) {
                    figure.draw_at(svg, x, y);
                    x += step;
                }
                y += fall(line);
            }
        })
    }

    /// The same under some words, which are cut short after a few lines.
    pub fn captioned(self, words: &str) -> Figure<'a> {
        let mut lines = textwrap::wrap(words, self.width.max(LEAST_MEASURE) / LETTER);
        if lines.len() > MOST_LINES {
            lines.truncate(MOST_LINES);
            lines[MOST_LINES - 1] += "…";
        }
        let lines: Vec<String> = lines.into_iter().map(String::from).collect();
        let widest = lines.iter().map(|line| LETTER * line.chars().count());
        let top = LINE * lines.len() + 4;
        Figure::new(widest.fold(self.width, usize::max), top + self.height, move |svg| {
            for (index, line) in lines.iter().enumerate() {
                svg.text("caption", 0, LINE * index + 13, line);
            }
            self.draw_at(svg, 0, top);
        })
    }

    /// The figure alone on a page.
    pub fn page(self, title: &str) -> Picture {
        Picture::new(self.drawn(title, false), Style::default())
    }

    /// The same under its title.
    pub fn titled(self, title: &str) -> Picture {
        Picture::new(self.drawn(title, true), Style::default())
    }

    fn drawn(self, title: &str, has_caption: bool) -> Drawn {
        let (size, elements) = ((self.width, self.height), Svg::fragment(self.draw));
        Drawn { title: title.into(), has_caption, size, elements }
    }

    fn draw_at(&self, svg: &mut Svg, x: usize, y: usize) {
        svg.group("g", &[("transform", &format!("translate({x} {y})"))], &self.draw);
    }
}

/// A figure that has been drawn, and can be put on a page in any style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawn {
    title: String,
    has_caption: bool,
    size: (usize, usize),
    elements: String,
}

impl Drawn {
    pub fn page(&self, style: Style) -> String {
        let mut figure = Figure::new(self.size.0, self.size.1, |svg| svg.paste(&self.elements));
        if self.has_caption && style == Style::Screen {
            figure = figure.captioned(&self.title);
        }
        let size = (figure.width + 2 * MARGIN, figure.height + 2 * MARGIN);
        Svg::page(&self.title, style, size, |svg| figure.draw_at(svg, MARGIN, MARGIN))
    }
}
