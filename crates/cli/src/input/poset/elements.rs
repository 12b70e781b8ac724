//! Collects the elements and relations of a file, and refuses those that may not be meant.

use std::collections::HashMap;

use chomp::{Poset, PosetBuilder, PosetError};

use super::label::{Label, Value};
use crate::input::text::decoded;

/// What data frames, databases and spreadsheets write for a missing value, in lower case.
const MISSING: [&str; 10] =
    ["null", "none", "na", "n/a", "nan", "<na>", "nat", "\\n", "missing", "undefined"];

/// What to write in place of a line that is refused.
pub const FORMS: &str = "Write a relation as a < b, or as a row under the header lower,upper. Put \
    # before a title, and single quotes around a label with spaces or signs. For lines such as \
    `0 1` give --poset-format edges, and for a matrix of 0 and 1 --poset-format matrix";
pub const IN_QUOTES: &str = "if it is an element, put it in single quotes";

/// The line at which something is wrong, if there is one, and what.
pub type Fault = (Option<usize>, String);

/// Puts a refusal at a line.
pub fn at(line: usize) -> impl Fn(String) -> Fault {
    move |why| (Some(line), why)
}

struct Element {
    /// The shortest spelling so far.
    text: String,
    /// The line that first names it.
    line: usize,
    /// The quote around any of its spellings; a single one if there are both.
    quote: Option<char>,
    is_related: bool,
}

#[derive(Default)]
pub struct Elements {
    indices: HashMap<String, u32>,
    elements: Vec<Element>,
    relations: Vec<[u32; 2]>,
}

impl Elements {
    pub fn add(&mut self, line: usize, label: &Label) -> Result<u32, String> {
        let Label { text, value: Value { key, .. }, quote } = label;
        if text.is_empty()
            || (quote.is_none() && MISSING.iter().any(|it| text.eq_ignore_ascii_case(it)))
        {
            let name = if text.is_empty() { "give it a name" } else { IN_QUOTES };
            return Err(format!("`{text}` may be a missing value; leave it out, or {name}"));
        }
        decoded(text)?;
        if let Some(&index) = self.indices.get(key) {
            let element = &mut self.elements[index as usize];
            element.quote = element.quote.max(*quote);
            if (text.len(), text) < (element.text.len(), &element.text) {
                element.text.clone_from(text);
            }
            return Ok(index);
        }
        if self.elements.len() == Poset::MOST_ELEMENTS {
            return Err(PosetError::TooManyElements.to_string());
        }
        self.elements.push(Element { text: text.clone(), line, quote: *quote, is_related: false });
        Ok(*self.indices.entry(key.clone()).or_insert(self.elements.len() as u32 - 1))
    }

    /// Adds lower < upper. If they `may_be_equal` and are, it only adds that element.
    pub fn relate(
        &mut self,
        line: usize,
        ends: [&Label; 2],
        may_be_equal: bool,
    ) -> Result<(), String> {
        let pair = [self.add(line, ends[0])?, self.add(line, ends[1])?];
        self.relate_indices(pair, may_be_equal)
    }

    pub fn relate_indices(&mut self, pair: [u32; 2], may_be_equal: bool) -> Result<(), String> {
        if self.relations.len() == Poset::MOST_RELATIONS {
            return Err(PosetError::TooManyRelations.to_string());
        }
        pair.iter().for_each(|&end| self.elements[end as usize].is_related = true);
        self.relations.extend((!may_be_equal || pair[0] != pair[1]).then_some(pair));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    pub fn has(&self, label: &Label) -> bool {
        self.indices.contains_key(&label.value.key)
    }

    /// Refuses a first pair of words that has nothing to do with the rest, and may be a header.
    pub fn check_first_pair(&self) -> Result<(), Fault> {
        const NAMES: [&str; 7] = ["from", "source", "src", "parent", "child", "u", "node1"];
        let ([first, second, rest @ ..], [[0, 1], others @ ..]) =
            (&self.elements[..], &self.relations[..])
        else {
            return Ok(());
        };
        let is_word = |it: &Element| it.text.starts_with(char::is_alphabetic);
        let is_unlike =
            NAMES.contains(&first.text.to_lowercase().as_str()) || !rest.iter().any(is_word);
        let is_apart = !others.is_empty() && others.as_flattened().iter().all(|&end| end > 1);
        let doubt = "the first pair may be a header; name it lower and upper, or move it down";
        match is_word(first) && is_word(second) && is_unlike && is_apart {
            true => Err((Some(first.line), doubt.into())),
            false => Ok(()),
        }
    }

    pub fn build(self) -> Result<Poset, Fault> {
        let doubt = self.stray_line().or_else(|| self.list()).or_else(|| self.lookalike());
        if let Some((element, why)) = doubt {
            return Err((Some(element.line), format!("`{:.60}` {why}", element.text)));
        }
        let build = || {
            let (mut poset, text) =
                (PosetBuilder::default(), |x: u32| &self.elements[x as usize].text);
            self.elements.iter().try_for_each(|element| poset.element(&element.text))?;
            self.relations.iter().try_for_each(|&[a, b]| poset.relation(text(a), text(b)))?;
            poset.build()
        };
        build().map_err(|why| (None, why.to_string()))
    }

    /// An element in no relation that may be a title, a relation or a row of a matrix.
    fn stray_line(&self) -> Option<(&Element, String)> {
        let is_stray = |&(index, element): &(usize, &Element)| {
            let Element { text, quote, is_related, .. } = element;
            // A spreadsheet may put quotes around a whole line.
            if *is_related || quote.is_some() {
                return !is_related && text.contains(" < ");
            }
            let is_joined = text.trim_start_matches('-').contains(['-', '|', '/']);
            let may_be_misread = if self.relations.is_empty() {
                let is_bits = text.len() > 1 && text.chars().all(|c| c == '0' || c == '1');
                let is_list = text.contains(',') || (text.starts_with('[') && text.contains(' '));
                let is_header = ["lower", "upper", "element"].contains(&&*text.to_lowercase());
                is_list || is_header || (is_bits && text.len() >= self.elements.len())
            } else {
                index == 0 && text.starts_with(char::is_alphabetic) && text.chars().count() > 1
            };
            is_joined || may_be_misread || Label::of_text(text).is_free_text()
        };
        let (_, element) = self.elements.iter().enumerate().find(is_stray)?;
        Some((element, format!("is in no relation, and may not be meant as an element. {FORMS}")))
    }

    /// An element that may be a list of elements, each of which is in the relation.
    fn list(&self) -> Option<(&Element, String)> {
        let mut neighbours = vec![Vec::new(); self.elements.len()];
        for &[lower, upper] in &self.relations {
            neighbours[lower as usize].push(upper);
            neighbours[upper as usize].push(lower);
        }
        let is_list = |(element, neighbours): &(&Element, Vec<u32>)| {
            let label = Label::of_text(&element.text);
            let mut members: Vec<u32> =
                label.value.members.iter().filter_map(|it| self.indices.get(it).copied()).collect();
            members.sort_unstable();
            let has_brackets =
                |&x: &u32| self.elements[x as usize].text.contains(['(', '[', '{', ',']);
            let looks_like_one = element.text.starts_with('[')
                || (label.is_free_text() && element.text.contains([',', ';']));
            // In `a < {a, b}` it is an element: a list would put `a` below itself.
            element.quote.is_none()
                && !neighbours.is_empty()
                && !neighbours.iter().any(|x| members.binary_search(x).is_ok())
                && (!members.is_empty() || (looks_like_one && !neighbours.iter().all(has_brackets)))
        };
        let (element, _) = self.elements.iter().zip(neighbours).find(is_list)?;
        Some((
            element,
            format!("may list several elements; write a relation for each or, {IN_QUOTES}"),
        ))
    }

    /// An element that differs from another only in spaces, letter case, the width of its letters
    /// or how a number is written. A single letter may well be meant in both cases. JSON has double
    /// quotes around every word, so only single ones say that the difference is meant.
    fn lookalike(&self) -> Option<(&Element, String)> {
        let look = |c: char| match c {
            '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => None,
            '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
            _ => (!c.is_whitespace() && !c.is_control()).then_some(c),
        };
        let mut seen = HashMap::new();
        self.elements.iter().filter(|element| element.quote != Some('\'')).find_map(|element| {
            let text: String =
                element.text.trim_end_matches('.').chars().filter_map(look).collect();
            let text = match text.parse::<f64>() {
                Ok(number) if text.contains('.') => number.to_string(),
                _ if text.chars().count() == 1 => text,
                _ => text.to_lowercase(),
            };
            let other = seen.insert(text, &element.text)?;
            let advice = "spell them alike or, if they are two, put one in single quotes";
            Some((element, format!("looks like `{other:.60}`; {advice}")))
        })
    }
}
