//! What `plan`, `status` and `verify` print: facts, as a JSON object or as lines of text.

use std::fmt::Display;
use std::io::Write;

use chomp::Format;
use serde_json::{Value, json};

use crate::delivery::OutputOptions;
use crate::error::Result;

pub const FORMATS: &[Format] = &[Format::Text, Format::Json];
const FORMAT_VERSION: u32 = 1;

/// Its JSON key and value, and its lines of text, if it has any.
pub type Fact = (&'static str, Value, Option<String>);

/// A line of text that lines up with the others.
pub fn line(name: &str, text: impl Display) -> Option<String> {
    Some(format!("{:<16} {text}", format!("{name}:")))
}

pub fn write(output: &OutputOptions, command: &str, facts: &[Fact]) -> Result<()> {
    let heading =
        [("format_version", json!(FORMAT_VERSION), None), ("command", json!(command), None)];
    let text = if output.format() == Format::Json {
        let entry = |(key, value, _): &Fact| format!("  \"{key}\": {value}");
        format!(
            "{{\n{}\n}}",
            heading.iter().chain(facts).map(entry).collect::<Vec<_>>().join(",\n")
        )
    } else {
        facts.iter().filter_map(|(.., lines)| lines.as_deref()).collect::<Vec<_>>().join("\n")
    };
    output.deliver(|out| Ok(writeln!(out, "{}", chomp::printable(&text))?))
}
