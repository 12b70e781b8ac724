//! Builds an SVG document. Whatever goes in as text or as an attribute is escaped.

use std::fmt::Display;

use quick_xml::Writer;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};

use super::Picture;
use crate::printable;

/// The classes that elements may use. Each rule starts with the root's class, so that it does not
/// affect a page that embeds the picture.
const STYLE: &str = "
.chomp text { font: 600 13px system-ui, sans-serif; text-anchor: middle }
.chomp .paper { fill: #fffaf2 }
.chomp .chocolate, .chomp .column { fill: #6b3a1f }
.chomp .poison { fill: #1e6b3c }
.chomp .winning { fill: #f2b632 }
.chomp .chosen { fill: #8a6d55; fill-opacity: .3 }
.chomp .eaten { fill: #8a6d55; fill-opacity: .14 }
.chomp .bevel { fill: white; fill-opacity: .09; stroke: black; stroke-opacity: .22 }
.chomp .skull { fill: white; fill-rule: evenodd }
.chomp .card { fill: #f6e9d4; stroke: #b99b7c }
.chomp .cubes { stroke: #fffaf2; stroke-width: 1.5; stroke-linejoin: round }
.chomp .line { fill: none; stroke: #a88b70 }
.chomp .light { fill: white }
.chomp .faint { fill: #dcc0a5; font-weight: 400 }
.chomp .dark { fill: #24120a }
.chomp .name { font-size: 11px; font-weight: 400 }
.chomp .axis { fill: #6f5a4a; font-size: 11px; font-weight: 400 }
.chomp .start { text-anchor: start }
.chomp .caption { fill: #24120a; font-weight: 400; text-anchor: start }
";

type Attributes<'a> = [(&'a str, &'a dyn Display)];

/// A document under way. Each child of the root, and of a [`Svg::group`], has a line of its own.
pub struct Svg {
    xml: Writer<Vec<u8>>,
    is_inline: bool,
}

impl Svg {
    /// A page, with what `draw` puts on it.
    pub fn page(title: &str, width: usize, height: usize, draw: impl FnOnce(&mut Svg)) -> Picture {
        let mut svg = Svg { xml: Writer::new(Vec::new()), is_inline: false };
        let root: &Attributes<'_> = &[
            ("xmlns", &"http://www.w3.org/2000/svg"),
            ("class", &"chomp"),
            ("width", &width),
            ("height", &height),
            ("viewBox", &format!("0 0 {width} {height}")),
        ];
        svg.group("svg", root, |svg| {
            svg.title(title);
            svg.inline("style", &[], |svg| svg.put(Event::Text(BytesText::new(STYLE))));
            svg.shape("rect", &[("class", &"paper"), ("width", &width), ("height", &height)]);
            draw(svg);
        });
        Picture { svg: String::from_utf8(svg.xml.into_inner()).expect("it was given text") }
    }

    /// An element with no content.
    pub fn shape(&mut self, name: &str, attributes: &Attributes<'_>) {
        self.put(Event::Empty(start(name, attributes)));
        self.end_line();
    }

    /// Words at a place, if there are any.
    pub fn text(&mut self, class: &str, x: usize, y: usize, words: &str) {
        if !words.is_empty() {
            self.inline("text", &[("class", &class), ("x", &x), ("y", &y)], |svg| svg.words(words));
        }
    }

    /// What a screen reader, or a tooltip, says of the enclosing element.
    pub fn title(&mut self, words: &str) {
        self.inline("title", &[], |svg| svg.words(words));
    }

    /// An element with a line for each child.
    pub fn group(&mut self, name: &str, attributes: &Attributes<'_>, draw: impl FnOnce(&mut Svg)) {
        self.enclose(name, attributes, self.is_inline, draw);
    }

    /// An element on one line.
    pub fn inline(&mut self, name: &str, attributes: &Attributes<'_>, draw: impl FnOnce(&mut Svg)) {
        self.enclose(name, attributes, true, draw);
    }

    fn enclose(
        &mut self,
        name: &str,
        attributes: &Attributes<'_>,
        is_inline: bool,
        draw: impl FnOnce(&mut Svg),
    ) {
        let outside = std::mem::replace(&mut self.is_inline, is_inline);
        self.put(Event::Start(start(name, attributes)));
        self.end_line();
        draw(self);
        self.put(Event::End(BytesEnd::new(name)));
        self.is_inline = outside;
        self.end_line();
    }

    fn words(&mut self, words: &str) {
        self.put(Event::Text(BytesText::new(&printable(words))));
    }

    fn end_line(&mut self) {
        if !self.is_inline {
            self.xml.get_mut().push(b'\n');
        }
    }

    fn put(&mut self, event: Event<'_>) {
        self.xml.write_event(event).expect("it writes to memory");
    }
}

fn start<'a>(name: &'a str, attributes: &Attributes<'_>) -> BytesStart<'a> {
    let mut start = BytesStart::new(name);
    for (key, value) in attributes {
        start.push_attribute((*key, &*printable(&value.to_string())));
    }
    start
}
