//! Builds an SVG document. Whatever goes in as text or as an attribute is escaped.

use std::fmt::Display;

use quick_xml::Writer;
use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};

use super::Style;
use crate::printable;

type Attributes<'a> = [(&'a str, &'a dyn Display)];

/// A document under way. Each child of the root, and of a [`Svg::group`], has a line of its own.
pub struct Svg {
    xml: Writer<Vec<u8>>,
    is_inline: bool,
}

impl Svg {
    /// The elements that `draw` makes.
    pub fn fragment(draw: impl FnOnce(&mut Svg)) -> String {
        let mut svg = Svg { xml: Writer::new(Vec::new()), is_inline: false };
        draw(&mut svg);
        String::from_utf8(svg.xml.into_inner()).expect("it was given text")
    }

    /// A page, with what `draw` puts on it.
    pub fn page(
        title: &str,
        style: Style,
        (width, height): (usize, usize),
        draw: impl FnOnce(&mut Svg),
    ) -> String {
        let (class, rules) = style.css();
        let root: &Attributes<'_> = &[
            ("xmlns", &"http://www.w3.org/2000/svg"),
            ("class", &class),
            ("width", &width),
            ("height", &height),
            ("viewBox", &format!("0 0 {width} {height}")),
        ];
        Svg::fragment(|svg| {
            svg.group("svg", root, |svg| {
                svg.title(title);
                svg.inline("style", &[], |svg| svg.put(Event::Text(BytesText::new(rules))));
                svg.shape("rect", &[("class", &"paper"), ("width", &width), ("height", &height)]);
                draw(svg);
            });
        })
    }

    /// Elements that [`Svg::fragment`] has made.
    pub(super) fn paste(&mut self, fragment: &str) {
        self.xml.get_mut().extend(fragment.as_bytes());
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
