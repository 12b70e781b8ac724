//! The colours and the type of a picture.

use serde::{Deserialize, Serialize};

use crate::names::spelled_by_name;

/// How a picture looks. It displays, parses and serialises as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// In colour, under a caption.
    #[default]
    Screen,
    /// In black and white with no caption, for a paper.
    Print,
}

impl Style {
    /// Every style.
    pub const ALL: &[Style] = &[Style::Screen, Style::Print];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Style::Screen => "screen",
            Style::Print => "print",
        }
    }

    /// The class of a picture's root, and the rules for it.
    pub(super) fn css(self) -> (&'static str, &'static str) {
        match self {
            Style::Screen => ("chomp", SCREEN),
            Style::Print => ("chomp-print", PRINT),
        }
    }
}

spelled_by_name!(Style, "style");

/// The classes that elements may use. Each rule starts with the root's class, so that it does not
/// affect a page that embeds the picture.
const SCREEN: &str = "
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

/// A winning bite is black. So is the poison, where it is too small for its skull.
const PRINT: &str = "
.chomp-print text { font: 14px serif; text-anchor: middle; fill: black }
.chomp-print .paper { fill: white }
.chomp-print .slab, .chomp-print .card, .chomp-print path.chocolate, .chomp-print polygon.chocolate { fill: white; stroke: black }
.chomp-print .eaten .slab, .chomp-print .chosen .slab { stroke-dasharray: 1 3 }
.chomp-print .winning .slab { fill: black }
.chomp-print .winning text { fill: white }
.chomp-print .bevel { fill: none }
.chomp-print .skull { fill-rule: evenodd }
.chomp-print path.chocolate { stroke-width: .4 }
.chomp-print polygon { fill-opacity: 1; stroke-linejoin: round }
.chomp-print .line { fill: none; stroke: black; stroke-width: .6 }
.chomp-print .name, .chomp-print .axis { font-size: 12px }
.chomp-print .start, .chomp-print .caption { text-anchor: start }
";
