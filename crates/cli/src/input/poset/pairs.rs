//! The forms of a poset's file that have bare pairs: one list of them, or an edge on each line.

use super::elements::{Elements, FORMS, Fault, at};
use super::label::{Label, Scanner};
use super::relations::has_sign;
use crate::input::table::{data_lines, is_end};
use crate::input::text::{Line, decoded};

/// The number of the first line and all the text from there, if that is a list of pairs.
pub fn list_in(text: &str) -> Option<Line<'_>> {
    let mut lines = data_lines(text);
    let (number, first) = lines.next().filter(|(_, line)| line.trim_start().starts_with('['))?;
    let is_chain = has_sign(first).is_some_and(|has_sign| has_sign || lines.next().is_some());
    (!is_chain).then(|| (number, &text[first.as_ptr().addr() - text.as_ptr().addr()..]))
}

/// A list of pairs, as JSON, Python or Sage prints it.
pub fn read_list(poset: &mut Elements, (mut number, text): Line<'_>) -> Result<(), Fault> {
    let (mut scanner, mut counted, mut order, mut has_pairs) = (Scanner(text), text, [0, 1], false);
    let mut is_open = scanner.take("[");
    loop {
        while scanner.take("#") {
            scanner.0 = scanner.0.trim_start_matches(|c| c != '\n' && c != '\r');
        }
        let entry = scanner.0.trim_start();
        number += counted[..counted.len() - entry.len()].matches('\n').count();
        counted = entry;
        let no_pair = || {
            (
                Some(number),
                format!(
                    "`{:.40}` is no pair such as [\"a\", \"b\"]. {FORMS}",
                    entry.lines().next().unwrap_or("")
                ),
            )
        };
        if scanner.take("]") && data_lines(scanner.0).next().is_none() {
            break;
        }
        scanner.0 = entry;
        match (is_open, pair(&mut scanner).ok_or_else(no_pair)?) {
            (false, _) => return Err(no_pair()),
            (_, (alone, None)) => poset.add(number, &alone).map(drop).map_err(at(number))?,
            (_, (first, Some(second))) => {
                has_pairs = true;
                add_pair(poset, number, [first, second], &mut order).map_err(at(number))?;
            }
        }
        is_open = scanner.take(",");
    }
    let no_pairs = "the list has no pairs such as [\"a\", \"b\"]; or put one element on each line";
    if has_pairs { poset.check_first_pair() } else { Err((None, no_pairs.into())) }
}

/// Two labels in brackets, or one with or without them.
fn pair(scanner: &mut Scanner<'_>) -> Option<(Label, Option<Label>)> {
    let Some([_, close]) = [["[", "]"], ["(", ")"]].into_iter().find(|it| scanner.take(it[0]))
    else {
        return scanner.label().filter(|it| !it.value.key.starts_with('{')).map(|it| (it, None));
    };
    let first = scanner.label()?;
    let second = scanner.take(",").then(|| scanner.label()).flatten();
    scanner.take(",");
    scanner.take(close).then_some((first, second))
}

/// Adds a pair. The pair of `lower` and `upper` is a header, and sets the `order` of the others.
fn add_pair(
    poset: &mut Elements,
    line: usize,
    pair: [Label; 2],
    order: &mut [usize; 2],
) -> Result<(), String> {
    let place = |name| pair.iter().position(|it| it.text.eq_ignore_ascii_case(name));
    match (place("lower"), place("upper")) {
        (Some(lower), Some(upper)) if poset.is_empty() => *order = [lower, upper],
        _ => poset.relate(line, order.map(|end| &pair[end]), true)?,
    }
    Ok(())
}

/// Two labels on each line. networkx writes the data of an edge after them, as a dict.
pub fn read_edges(poset: &mut Elements, text: &str) -> Result<(), Fault> {
    let mut order = [0, 1];
    for (number, line) in data_lines(text) {
        let mut scanner = Scanner(line);
        let mut end = || {
            let label = scanner.label()?;
            let _ = scanner.take(",") || scanner.take(";");
            Some(label)
        };
        let (pair, rest) = (end().zip(end()), scanner.0.trim());
        let is_data = rest.starts_with("{}") && is_end(&rest[2..])
            || rest.starts_with("{'") && rest.ends_with('}');
        let pair = pair.filter(|_| is_data || is_end(scanner.0)).ok_or_else(|| {
            format!(
                "`{:.60}` is not a lower and an upper element. Put # before a title, and quotes \
                 around a label with spaces or signs; write an element in no relation twice",
                line.trim()
            )
        });
        let added =
            decoded(line).and(pair).and_then(|it| add_pair(poset, number, it.into(), &mut order));
        added.map_err(at(number))?;
    }
    poset.check_first_pair()
}
