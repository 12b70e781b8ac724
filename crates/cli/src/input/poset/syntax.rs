//! How relations are written: as `a < b`, or in a list of pairs as JSON or Python prints it.

const SIGNS: [char; 4] = ['<', '>', '≤', '≥'];

/// A line of labels, each below or above the next.
#[derive(Debug, PartialEq)]
pub struct Chain {
    pub labels: Vec<String>,
    /// Between each two, whether the first is the lower, and whether they may be equal.
    pub signs: Vec<(bool, bool)>,
}

/// Reads `a < b`, `c > b >= a` or `a`.
pub fn chain(line: &str) -> Result<Chain, String> {
    let items = split_outside(line, |c| SIGNS.contains(&c))
        .ok_or("its quotes or brackets do not pair up; put such a label in quotes")?;
    let (mut chain, mut rest) = (Chain { labels: Vec::new(), signs: Vec::new() }, line);
    for (index, mut item) in items.into_iter().enumerate() {
        let sign = rest.chars().next().filter(|_| index > 0);
        let before = &line[..line.len() - rest.len()];
        rest = &rest[sign.map_or(0, char::len_utf8) + item.len()..];
        if let Some(sign) = sign {
            if (sign == '>' && before.ends_with(['-', '='])) || item.starts_with("- ") {
                return Err("an arrow could point up or down; write lower < upper".into());
            }
            chain.signs.push(("<≤".contains(sign), "≤≥".contains(sign) || item.starts_with('=')));
            item = item.strip_prefix('=').unwrap_or(item);
        }
        chain.labels.push(label(item.trim())?);
    }
    Ok(chain)
}

fn label(item: &str) -> Result<String, String> {
    let is_one = |items: Vec<&str>| items.len() == 1 && !item.contains(" #");
    match unquoted(item) {
        Some(label) => Ok(label),
        None if item.is_empty() => Err("a label is missing".into()),
        None if split_outside(item, |c| ",;\t".contains(c)).is_some_and(is_one) => Ok(item.into()),
        None => Err(format!(
            "{:?} could be one label or several. Write a relation as a < b, or as a row under the \
             header lower,upper; put a label with commas in quotes",
            item.chars().take(60).collect::<String>()
        )),
    }
}

/// The labels in each entry of a list, or `None` if `text` is no list. An entry that is not itself
/// a list is one label. A label that is no string, such as `(0, 1)`, is kept as it is written.
pub fn pairs(text: &str) -> Option<impl Iterator<Item = Vec<String>>> {
    let text = Some(text.trim()).filter(|text| text.starts_with('['))?;
    let label =
        |item: &str| unquoted(item).unwrap_or_else(|| item.lines().map(str::trim).collect());
    let entry =
        move |entry| items(entry).unwrap_or_else(|| vec![entry]).into_iter().map(label).collect();
    Some(items(text)?.into_iter().map(entry))
}

/// The items between the brackets that enclose all of `text`.
fn items(text: &str) -> Option<Vec<&str>> {
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let inside = [('[', ']'), ('(', ')')].into_iter().find_map(inside)?;
    let mut items = split_outside(inside, |c| c == ',')?;
    items.iter_mut().for_each(|item| *item = item.trim());
    items.pop_if(|last| last.is_empty());
    Some(items)
}

/// What is inside the quotes of a JSON or Python string; `None` if it is not one.
fn unquoted(item: &str) -> Option<String> {
    let quote = item.chars().next().filter(|quote| "'\"".contains(*quote))?;
    let inside = item[1..].strip_suffix(quote)?;
    let is_one_string =
        !inside.replace("\\\\", "").replace(&format!("\\{quote}"), "").contains(quote);
    // Neither Python's strings nor a label such as "\alpha" are JSON.
    let plainly = || inside.replace(&format!("\\{quote}"), &item[..1]).replace("\\\\", "\\");
    is_one_string.then(|| serde_json::from_str(item).unwrap_or_else(|_| plainly()))
}

/// Cuts `text` at the marks that are outside all quotes and brackets; `None` if those do not pair
/// up. A quote inside a word, as in `a'`, is part of the word.
pub fn split_outside(text: &str, is_mark: impl Fn(char) -> bool) -> Option<Vec<&str>> {
    let (mut items, mut start, mut depth, mut in_word) = (Vec::new(), 0, 0usize, false);
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '"' | '\'' if !in_word => {
                let mut escaped = false;
                chars.find(|&(_, next)| {
                    let closes = next == c && !escaped;
                    escaped = next == '\\' && !escaped;
                    closes
                })?;
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.checked_sub(1)?,
            _ if depth == 0 && is_mark(c) => {
                items.push(&text[start..at]);
                start = at + c.len_utf8();
            }
            _ => {}
        }
        in_word = !(c.is_whitespace() || "([{,;:=".contains(c) || SIGNS.contains(&c));
    }
    items.push(&text[start..]);
    (depth == 0).then_some(items)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_pairs_read_as_json_and_as_python() {
        let read = |text| pairs(text).map(|all| all.map(|e| e.join("|")).collect::<Vec<_>>());
        let json = r#"[[1, "a,\"b"], ["\u00e9", 2], 3]"#;
        assert_eq!(read(json).unwrap(), ["1|a,\"b", "é|2", "3"]);
        let python = "[('a', 'b\\''), [(0, 0), {1, 2}],\n [[], [\n 1\n]]]";
        assert_eq!(read(python).unwrap(), ["a|b'", "(0, 0)|{1, 2}", "[]|[1]"]);
        for text in ["[1] < [2]", "[[1, 2], [1,", "[1]\n[2]", "(1, 2)"] {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn a_chain_has_labels_of_any_kind_and_nothing_that_reads_two_ways() {
        let found = chain(r#"a' <-1 >= "x < y"≤{1, 2}"#).unwrap();
        assert_eq!(found.labels, ["a'", "-1", "x < y", "{1, 2}"]);
        assert_eq!(found.signs, [(true, false), (false, true), (true, true)]);
        for line in
            ["a -> b", "a <- b", "a => b", "a <", "a << b", "a < b, c", "a < (b", "a < b #c"]
        {
            assert!(chain(line).is_err(), "{line}");
        }
    }
}
