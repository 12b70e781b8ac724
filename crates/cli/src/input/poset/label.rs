//! The grammar of a label.
//!
//! ```text
//! label = quoted | word { list [word] } | list [word] { list [word] }
//! word  = letters and digits, which one of . ^ * + / | - may join; or a number with a sign
//! list  = labels in ( ), [ ] or { }, with commas between all of them or between none
//! ```

use chomp::Poset;

use crate::input::table::whole_number;

/// The limits on a label. They bound the memory and the stack that reading one takes.
pub const MOST_BYTES: usize = 100_000;
const MOST_DEPTH: usize = 100;

/// An element, as one place in a file writes it.
pub struct Label {
    /// What is printed.
    pub text: String,
    pub value: Value,
    /// The quote around it, which says that it is meant as it stands.
    pub quote: Option<char>,
}

/// What a label stands for.
#[derive(Default)]
pub struct Value {
    /// The same for all spellings of one thing, such as `{a, b}` and `{b,a}`.
    pub key: String,
    /// The keys of what it lists.
    pub members: Vec<String>,
}

impl Label {
    /// The label of any text, as if it had no quotes.
    pub fn of_text(text: &str) -> Label {
        let text = Poset::label_for(text);
        Label { value: value_of(&text, 0), text, quote: None }
    }

    /// The label that all of `text` is.
    pub fn parse(text: &str) -> Option<Label> {
        let mut scanner = Scanner(text);
        scanner.label().filter(|_| scanner.0.is_empty())
    }

    /// Whether it has spaces or signs that the grammar allows only in quotes.
    pub fn is_free_text(&self) -> bool {
        self.value.key.starts_with('"')
    }
}

/// A text outside the grammar is equal only to itself, and has its words as members.
fn value_of(text: &str, depth: usize) -> Value {
    let (mut scanner, is_short) = (Scanner(text), text.len() <= MOST_BYTES);
    let value = is_short.then(|| scanner.value(depth)).flatten().filter(|_| scanner.0.is_empty());
    value.unwrap_or_else(|| {
        let words = text.split([',', ';', '|', ' ']).filter(|word| is_short && !word.is_empty());
        Value { key: format!("{text:?}"), members: words.map(Into::into).collect() }
    })
}

/// The text that is still to be read.
pub struct Scanner<'a>(pub &'a str);

impl<'a> Scanner<'a> {
    /// Reads `sign` if it comes next, after any spaces.
    pub fn take(&mut self, sign: &str) -> bool {
        self.0.trim_start().strip_prefix(sign).map(|rest| self.0 = rest).is_some()
    }

    /// Reads a label if one comes next, after any spaces.
    pub fn label(&mut self) -> Option<Label> {
        self.0 = self.0.trim_start();
        let window = &self.0[..self.0.floor_char_boundary(MOST_BYTES + 4)];
        let mut scanner = Scanner(window);
        let label = match scanner.quoted() {
            Some(text) => Label { quote: window.chars().next(), ..Label::of_text(&text) },
            None => {
                let value = scanner.value(0)?;
                let written = &window[..window.len() - scanner.0.len()];
                let one_line =
                    || Poset::label_for(&written.lines().map(str::trim).collect::<String>());
                Label { text: whole_number(written).unwrap_or_else(one_line), value, quote: None }
            }
        };
        let length = window.len() - scanner.0.len();
        (length <= MOST_BYTES).then(|| self.0 = &self.0[length..]).map(|()| label)
    }

    fn value(&mut self, mut depth: usize) -> Option<Value> {
        (depth < MOST_DEPTH).then_some(())?;
        if let Some(text) = self.quoted() {
            return Some(value_of(&Poset::label_for(&text), depth + 1));
        }
        let mut value = Value { key: self.word(), members: Vec::new() };
        while let Some([open, close]) = [["(", ")"], ["[", "]"], ["{", "}"]]
            .into_iter()
            .find(|[open, _]| self.0.starts_with(open))
        {
            self.take(open);
            depth += 1;
            let mut items = self.items(close, depth).filter(|_| depth < MOST_DEPTH)?;
            value = match (value.key.as_str(), items.len()) {
                ("set" | "frozenset" | "Set", 0) => list("", ["{", "}"], Vec::new()),
                ("set" | "frozenset" | "Set", 1) if items[0].key.starts_with(['{', '[', '(']) => {
                    list("", ["{", "}"], items.remove(0).members)
                }
                // NumPy shows the type of each number.
                (name, 1) if name.starts_with("np.") => items.remove(0),
                (name, _) => {
                    list(name, [open, close], items.into_iter().map(|it| it.key).collect())
                }
            };
            value.key += &self.word();
        }
        (!value.key.is_empty()).then_some(value)
    }

    fn items(&mut self, close: &str, depth: usize) -> Option<Vec<Value>> {
        let (mut items, mut commas) = (Vec::new(), 0);
        while !self.take(close) {
            (commas == 0 || commas == items.len()).then_some(())?;
            self.0 = self.0.trim_start();
            items.push(self.value(depth)?);
            commas += usize::from(self.take(","));
        }
        (commas == 0 || commas + 1 >= items.len()).then_some(items)
    }

    /// The key of the word that comes next; empty if none does.
    fn word(&mut self) -> String {
        let is_letter = |c: char| {
            c.is_alphanumeric() || unicode_ident::is_xid_continue(c) || "\\'′∅⊥⊤∞".contains(c)
        };
        let is_in_word = |&(at, c): &(usize, char)| {
            let rest = &self.0[at + c.len_utf8()..];
            match (at, c) {
                (0, '\'') => false,
                (0, '-' | '+') => rest.starts_with(char::is_numeric),
                (_, '^') => rest.starts_with(is_letter) || rest.starts_with('{'),
                (1.., '.' | '*' | '+' | '/' | '|' | '-') => rest.starts_with(is_letter),
                _ => is_letter(c),
            }
        };
        let end = self.0.char_indices().find(|it| !is_in_word(it)).map_or(self.0.len(), |it| it.0);
        let word;
        (word, self.0) = self.0.split_at(end);
        if word == "∅" {
            "{}".into()
        } else {
            whole_number(word).unwrap_or_else(|| Poset::label_for(word))
        }
    }

    /// What is inside the JSON or Python string that comes next.
    fn quoted(&mut self) -> Option<String> {
        let quote = self.0.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
        let mut is_escaped = false;
        let length = self.0[1..].find(|c: char| {
            let closes = c == quote && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        })?;
        let string;
        (string, self.0) = self.0.split_at(length + 2);
        // Neither Python's strings nor a label such as "\alpha" are JSON.
        let plainly = |_| {
            string[1..=length].replace(&format!("\\{quote}"), &string[..1]).replace("\\\\", "\\")
        };
        Some(serde_json::from_str(string).unwrap_or_else(plainly))
    }
}

/// The order of a set leaves no trace.
fn list(name: &str, [open, close]: [&str; 2], mut members: Vec<String>) -> Value {
    if open == "{" && (name.is_empty() || name.ends_with('}')) {
        members.sort();
    }
    let key = format!("{name}{open}{}{close}", members.join(","));
    Value { key, members: if name.is_empty() { members } else { Vec::new() } }
}
