//! The formats that answers are written in.

use serde::{Deserialize, Serialize};

use crate::names::{listed, spelled_by_name};
use crate::{Error, Result, Setting, Style};

/// How an answer is written. It displays, parses and serialises as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// A bare number, a list, a grid or prose.
    #[default]
    Text,
    /// A header, then rows.
    Csv,
    /// One object.
    Json,
    /// One `tabular` or several, or displayed mathematics.
    Latex,
    /// An OEIS b-file.
    Bfile,
    /// The terms of a b-file on one line, as the DATA of an OEIS entry.
    Data,
    /// A picture.
    Svg,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[
        Format::Text,
        Format::Csv,
        Format::Json,
        Format::Latex,
        Format::Bfile,
        Format::Data,
        Format::Svg,
    ];

    /// The formats of rows and columns.
    pub const TABULAR: &[Format] = &[Format::Text, Format::Csv, Format::Json, Format::Latex];

    /// The formats of a sequence of integers.
    pub const SEQUENCES: &[Format] = &[Format::Bfile, Format::Data];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Format::Text => "text",
            Format::Csv => "csv",
            Format::Json => "json",
            Format::Latex => "latex",
            Format::Bfile => "bfile",
            Format::Data => "data",
            Format::Svg => "svg",
        }
    }

    /// Refuses any style but the default, unless this format is a picture.
    pub fn check_style(self, style: Style) -> Result<()> {
        if style == Style::default() || self == Format::Svg {
            return Ok(());
        }
        let message = format!("the style {style} applies only to the format svg");
        Err(Error::invalid(message).with_setting(Setting::Format))
    }

    /// Refuses a format that is not among those `offered`, and names them.
    pub fn among(self, offered: &[Format]) -> Result<Format> {
        if offered.contains(&self) {
            return Ok(self);
        }
        let names = listed(offered);
        let message = format!("{self} does not apply to this answer; its formats are {names}");
        Err(Error::invalid(message).with_setting(Setting::Format))
    }
}

spelled_by_name!(Format, "format");
