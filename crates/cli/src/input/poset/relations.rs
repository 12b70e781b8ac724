//! The forms of a poset's file that have a line for each relation: chains such as `a < b < c`, and
//! rows under the header `lower,upper`.

use super::elements::{Elements, FORMS, Fault, IN_QUOTES, at};
use super::label::{self, Label, Scanner};
use crate::input::table::{Header, column, data_lines, is_end, uncommented};
use crate::input::text::{Line, decoded, lines};

/// Each sign, whether it has the lower element on its left, and whether the two may be equal.
const SIGNS: [(&str, bool, bool); 6] = [
    ("<=", true, true),
    (">=", false, true),
    ("≤", true, true),
    ("≥", false, true),
    ("<", true, false),
    (">", false, false),
];

fn unreadable(text: &str) -> String {
    let why = match text.len() > label::MOST_BYTES {
        true => ", or has a label of over 100,000 bytes",
        false => "",
    };
    decoded(text)
        .map_or_else(|why| why, |_| format!("`{:.60}` cannot be read{why}. {FORMS}", text.trim()))
}

/// Reads `a < b`, `c > b >= a` or `a`, and says whether there was a sign.
fn chain(poset: &mut Elements, (number, line): Line<'_>) -> Result<bool, String> {
    let mut scanner = Scanner(line.trim_start_matches([',', ';']));
    let (mut left, mut has_sign) = (scanner.label().ok_or_else(|| unreadable(line))?, false);
    // `<-` may be an arrow.
    while !scanner.0.trim_start().starts_with("<-")
        && let Some((_, rises, may_be_equal)) = SIGNS.into_iter().find(|it| scanner.take(it.0))
    {
        let right = scanner.label().ok_or_else(|| unreadable(line))?;
        poset.relate(
            number,
            if rises { [&left, &right] } else { [&right, &left] },
            may_be_equal,
        )?;
        (left, has_sign) = (right, true);
    }
    if !is_end(scanner.0) {
        return Err(unreadable(line));
    }
    if has_sign { Ok(true) } else { poset.add(number, &left).map(|_| false) }
}

/// Whether a line is a chain with a sign; `None` if it is no chain at all.
pub fn has_sign(line: &str) -> Option<bool> {
    chain(&mut Elements::default(), (0, line)).ok()
}

fn header(line: &str) -> Option<Header> {
    // Most lines are relations, and this spares them the search.
    line.as_bytes().windows(5).find(|word| word.eq_ignore_ascii_case(b"lower"))?;
    Header::of(line, |names| Some([column(names, &["lower"])?, column(names, &["upper"])?]))
}

/// Chains, and rows under a header. The lines above a header are its title.
pub fn read(poset: &mut Elements, text: &str) -> Result<(), Fault> {
    let first = lines(text).find_map(|(number, line)| Some((number, header(line)?)));
    let mut table = None;
    for (number, line) in
        lines(text).skip_while(|&(number, _)| first.is_some_and(|it| number < it.0))
    {
        let comment = line.trim_start().strip_prefix('#').filter(|_| uncommented(line) != line);
        match (header(line), table) {
            (Some(next), _) => {
                table = Some(next);
                Ok(())
            }
            (_, Some(Header { delimiter, .. })) if comment.is_some_and(|it| delimiter != ' ' && !it.starts_with(' ') && it.contains(delimiter)) => {
                Err("it may be a comment or a row; put a space after the #, or the label in single quotes".into())
            }
            _ if comment.is_some() => Ok(()),
            (_, Some(header)) if !line.contains(['<', '>', '≤', '≥']) || has_sign(line) != Some(true) => {
                row(poset, &header, (number, line))
            }
            _ => chain(poset, (number, line)).map(drop),
        }
        .map_err(at(number))?;
    }
    let Some((end, header)) = first else { return Ok(()) };
    let may_be_data = |(_, line): &Line<'_>| {
        let cells = header.row(line).unwrap_or_default();
        let own = header.columns.map(|own| cells.get(own).map_or("", String::as_str));
        has_sign(line) == Some(true)
            || own.iter().all(|cell| Label::parse(cell).is_some())
            || own.iter().any(|cell| cell.chars().count() == 1 || poset.has(&Label::of_text(cell)))
    };
    let doubt =
        "it stands above the header, but may be data; move it below, or put # before a title";
    let stray = data_lines(text).take_while(|&(number, _)| number < end).find(may_be_data);
    stray.map_or(Ok(()), |(number, _)| Err((Some(number), doubt.into())))
}

fn row(poset: &mut Elements, header: &Header, (number, line): Line<'_>) -> Result<(), String> {
    let cells = header.row(line)?;
    if cells.get(header.width).is_some_and(|extra| !extra.starts_with('#')) {
        return Err(header.overflow(&cells));
    }
    match header.columns.map(|own| cells[own].as_str()) {
        ["", ""] => Err("it has neither a lower nor an upper element".into()),
        [alone, ""] | ["", alone] => poset.add(number, &cell(alone)?).map(drop),
        [lower, upper] => poset.relate(number, [&cell(lower)?, &cell(upper)?], true),
    }
}

/// Its delimiters say where a cell ends, so it may have spaces and signs.
fn cell(text: &str) -> Result<Label, String> {
    let is_dash = |c: char| c.is_ascii_punctuation() || "–—".contains(c);
    let why = match Label::parse(text) {
        Some(label) => return Ok(label),
        None if text.len() > label::MOST_BYTES => return Err(unreadable(text)),
        None if text.starts_with('#') || text.chars().all(is_dash) => "a missing value",
        None if text.contains('{') => "a set whose members need quotes",
        None if text.matches(['(', '[']).count() != text.matches([')', ']']).count() => {
            "a part of a label with commas"
        }
        None => return Ok(Label::of_text(text)),
    };
    Err(format!("`{text:.60}` may be {why}; {IN_QUOTES}"))
}
