//! Escapes users' text, so that no terminal, spreadsheet or LaTeX runs it. Each format has one
//! function here.

use std::borrow::Cow;

use serde_json::Value;

/// Whether a terminal obeys this character, it reorders the text around it, or XML cannot hold it.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Text that is safe to print, with each control character but the line feed written as `\u001b`.
///
/// JSON keeps its meaning under this change.
///
/// ```
/// assert_eq!(chomp::printable("a\u{1b}[2J\n"), "a\\u001b[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_hidden = |c: char| c != '\n' && is_control(c);
    if !text.contains(is_hidden) {
        return text.into();
    }
    let shown = |c| if is_hidden(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    text.chars().map(shown).collect()
}

/// A value as JSON on one line.
pub(crate) fn json(value: &Value) -> String {
    printable(&value.to_string()).into_owned()
}

/// A label on one line: as it is, or as a JSON string if it has a control character.
pub(crate) fn label(text: &str) -> Cow<'_, str> {
    if text.contains(is_control) { json(&text.into()).into() } else { text.into() }
}

/// A cell of CSV. It is quoted wherever a spreadsheet might split it. If it `is_label`, it also gets
/// a `'` before whatever a spreadsheet would run as a formula.
pub(crate) fn csv(text: &str, is_label: bool) -> Cow<'_, str> {
    let mut cell = label(text);
    let is_number = || cell.parse().is_ok_and(f64::is_finite);
    if is_label && cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number() {
        cell = format!("'{cell}").into();
    }
    if cell.contains([',', ';', '"']) || (is_label && cell.contains(' ')) {
        cell = format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}

/// Text that LaTeX prints as it stands.
pub(crate) fn latex(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '^' | '~' => format!("\\{c}{{}}"),
        '\\' => "\\textbackslash{}".into(),
        '<' | '>' | '|' => format!("${c}$"),
        // Bare, these would be read as options of the line break before them.
        '[' | '*' => format!("{{{c}}}"),
        _ => c.into(),
    };
    label(text).chars().map(escaped).collect()
}
