//! What `plan`, `status`, `verify` and `merge` print: a JSON object, or lines of text.

use std::fmt::Display;
use std::io::Write;

use chomp::Format;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::delivery::OutputOptions;
use crate::error::Result;

pub const FORMATS: &[Format] = &[Format::Text, Format::Json];
const FORMAT_VERSION: u32 = 1;

/// The same facts for a program and for a reader.
pub struct Facts {
    pub keys: Map<String, Value>,
    pub lines: Vec<String>,
}

impl Facts {
    /// Has the fields of `object` as its keys, and no lines yet.
    pub fn of(object: impl Serialize) -> Facts {
        let Value::Object(keys) = json!(object) else { unreachable!("facts are an object") };
        Facts { keys, lines: Vec::new() }
    }

    /// Adds a line of text that lines up with the others.
    pub fn line(&mut self, name: &str, text: impl Display) {
        self.lines.push(format!("{:<16} {text}", format!("{name}:")));
    }

    pub fn write(self, output: &OutputOptions, command: &str) -> Result<()> {
        let text = if output.format() == Format::Json {
            let mut all = Facts::of(json!({"format_version": FORMAT_VERSION, "command": command}));
            all.keys.extend(self.keys);
            let entries = all.keys.iter().map(|(key, value)| format!("  \"{key}\": {value}"));
            format!("{{\n{}\n}}", Vec::from_iter(entries).join(",\n"))
        } else {
            self.lines.join("\n")
        };
        output.deliver(|out| Ok(writeln!(out, "{}", chomp::printable(&text))?))
    }
}
