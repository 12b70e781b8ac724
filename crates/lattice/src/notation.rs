//! How positions are typed and printed. Whatever is printed reads back.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Bite, Shape};

/// The most rows, or columns, of a position that is read, and the longest side of a box.
pub const LONGEST_SIDE: u32 = 1_000_000;

/// What can be typed where a position is expected.
///
/// ```
/// use chomp_lattice::{Position, Shape};
///
/// assert_eq!("2x3".parse(), Ok(Position::Diagram(Shape::new([3, 3]))));
/// assert_eq!("5,2^2,1".parse(), Ok(Position::Diagram(Shape::new([5, 2, 2, 1]))));
/// assert_eq!("2x3x4".parse(), Ok(Position::Box(vec![2, 3, 4])));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Position {
    /// A bar or any other Young diagram.
    Diagram(Shape),
    /// The sides of a box in three or more dimensions, none of them zero.
    Box(Vec<u32>),
}

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NotationError {
    /// It cannot be read, or can be read in two ways.
    #[error("`{text}` {why}")]
    Unreadable {
        /// The text, shortened if it is long.
        text: String,
        /// The cause, and the likely spellings.
        why: String,
    },
    /// It has a side beyond [`LONGEST_SIDE`].
    #[error(
        "`{text}` is too large: the limit is 1,000,000 rows or columns, and it would need the \
         time and memory to sweep at least 10^{log10_positions:.0} positions. Choose a smaller \
         position"
    )]
    TooLarge {
        /// The text, shortened if it is long.
        text: String,
        /// A lower bound on the positions inside it.
        log10_positions: f64,
    },
}

const SPELLINGS: &str = "write a bar as 7x9, row lengths as 5,2,2,1 or 42^4,35^6, a box as 3x3x3";
pub(crate) const TIMES: [char; 4] = ['x', 'X', '×', '*'];
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// What PARI, Sage, SymPy, NumPy and R write before a list in round brackets.
const LIST_TYPES: [&str; 10] = [
    "Vecsmall",
    "Vec",
    "List",
    "Partition",
    "IntegerPartition",
    "vector",
    "array",
    "np.array",
    "list",
    "c",
];

/// Equal rows. Both numbers are floats until they are known to be within the limit.
#[derive(Clone, Copy)]
struct Run {
    length: f64,
    rows: f64,
}

impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Position, NotationError> {
        let text = text.trim();
        let inside = listed(text);
        let body = inside.unwrap_or(text);
        if inside.is_some_and(|body| bracketed(body.trim_end_matches(',')).is_some()) {
            let why = "is ambiguous: a list of lists may be parts with their multiplicities, a \
                       plane partition or several positions; write one list, as 3,2,2 or 3,2^2";
            return Err(unreadable(text, why.into()));
        }
        if body.contains(TIMES) {
            return sides(text, body);
        }
        let items: Vec<&str> = if body.contains([',', '+']) {
            body.strip_suffix(',').unwrap_or(body).split([',', '+']).map(str::trim).collect()
        } else if body.split_whitespace().all(is_digits) {
            let numbers: Vec<&str> = body.split_whitespace().collect();
            if inside.is_none() {
                return Err(bare_numbers(text, &numbers));
            }
            numbers
        } else {
            vec![body]
        };
        let lengths = items.iter().map(|item| item.parse::<u64>().ok());
        let rises = lengths.is_sorted_by(|a, b| a.is_some() && a < b);
        if text.starts_with('{') && items.len() > 1 && rises {
            let why = "is ambiguous: it is how a position inside a poset or a number's divisors is \
                       listed; for row lengths, use round or square brackets";
            return Err(unreadable(text, why.into()));
        }
        row_lengths(text, &items).map(Position::Diagram)
    }
}

impl FromStr for Shape {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Shape, NotationError> {
        match text.parse()? {
            Position::Diagram(shape) => Ok(shape),
            Position::Box(_) => {
                Err(unreadable(text, "is a box, and this needs a bar or row lengths".into()))
            }
        }
    }
}

fn bracketed(text: &str) -> Option<&str> {
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    BRACKETS.iter().find_map(inside).map(str::trim)
}

/// What stands in the brackets of a list, which may have its type before it, or PARI's `~` after.
fn listed(text: &str) -> Option<&str> {
    let argument = |name: &&str| text.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')');
    match LIST_TYPES.iter().find_map(argument).map(str::trim) {
        Some(list) => bracketed(list).or(Some(list)),
        None => bracketed(text.strip_suffix('~').unwrap_or(text)),
    }
}

fn sides(text: &str, body: &str) -> Result<Position, NotationError> {
    let sides = body.split(TIMES).map(|side| number(text, side));
    let mut sides = sides.collect::<Result<Vec<f64>, _>>()?;
    if let [rows, length] = sides[..] {
        return diagram(text, &[Run { length, rows }]).map(Position::Diagram);
    }
    if sides.contains(&0.0) {
        return Ok(Position::Diagram(Shape::default()));
    }
    if sides.iter().any(|&side| side > f64::from(LONGEST_SIDE)) {
        sides.sort_by(|a, b| b.total_cmp(a));
        return Err(too_large(text, log10_positions_at_least(sides[0], sides[1])));
    }
    Ok(Position::Box(sides.into_iter().map(|side| side as u32).collect()))
}

fn row_lengths(text: &str, items: &[&str]) -> Result<Shape, NotationError> {
    let run = |item: &&str| {
        let (length, rows) = item.split_once('^').unwrap_or((item, "1"));
        Ok(Run { length: number(text, length)?, rows: number(text, rows)? })
    };
    let mut runs = items.iter().map(run).collect::<Result<Vec<Run>, NotationError>>()?;
    let is_thousands = |item: &&str| item.len() == 3 && item.starts_with('0') && is_digits(item);
    if items.iter().skip(1).any(is_thousands) && !items[0].starts_with('0') {
        let why = "is ambiguous: commas separate rows, so write a thousand as 1000";
        return Err(unreadable(text, why.into()));
    }
    runs.retain(|run| run.rows > 0.0);
    // A table pads a short row with zeros, whichever way it is sorted.
    while runs.pop_if(|run| run.length == 0.0).is_some() {}
    if runs.is_sorted_by_key(|run| run.length) {
        runs.reverse();
    }
    if runs.is_sorted_by_key(|run| -run.length) {
        return diagram(text, &runs);
    }
    runs.sort_by(|a, b| b.length.total_cmp(&a.length));
    let sorted = shortened(&diagram(text, &runs)?.compact());
    let why = format!(
        "is no diagram: row lengths go longest first or shortest first. Did you mean {sorted}?"
    );
    Err(unreadable(text, why))
}

/// The shape of these runs, longest first. The limit is checked before anything is allocated.
fn diagram(text: &str, runs: &[Run]) -> Result<Shape, NotationError> {
    let runs = || runs.iter().filter(|run| run.length > 0.0 && run.rows > 0.0);
    let (mut height, mut width, mut log10_positions) = (0.0, 0f64, 0f64);
    for run in runs() {
        height += run.rows;
        width = width.max(run.length);
        log10_positions = log10_positions.max(log10_positions_at_least(height, run.length));
    }
    if width.max(height) > f64::from(LONGEST_SIDE) {
        return Err(too_large(text, log10_positions));
    }
    Ok(Shape::new(runs().flat_map(|run| std::iter::repeat_n(run.length as u32, run.rows as usize))))
}

/// A bar holds C(m+n, m) positions, which is at least ((m+n)/m)^m.
fn log10_positions_at_least(rows: f64, cols: f64) -> f64 {
    let (few, many) = (rows.min(cols), rows.max(cols));
    (few * (1.0 + many / few).log10()).floor()
}

fn number(text: &str, word: &str) -> Result<f64, NotationError> {
    let word = word.trim();
    // NumPy shows the type of each number in a list.
    let typed = word.strip_prefix("np.int64(").and_then(|rest| rest.strip_suffix(')'));
    let word = typed.unwrap_or(word);
    let cause = match word.parse::<f64>() {
        // The cap keeps the estimates finite, however many digits there are.
        Ok(value) if is_digits(word) => return Ok(value.min(1e30)),
        _ if word.is_empty() => "a number is missing".into(),
        Ok(value) if value < 0.0 => format!("{} is negative", shortened(word)),
        _ => format!("`{}` is not a whole number", shortened(word)),
    };
    Err(unreadable(text, format!("is not a position: {cause}; {SPELLINGS}")))
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Numbers with nothing but spaces between them.
fn bare_numbers(text: &str, numbers: &[&str]) -> NotationError {
    let (times, commas) = (shortened(&numbers.join("x")), shortened(&numbers.join(",")));
    let why = match numbers.len() {
        0 => format!("is not a position: it is empty; {SPELLINGS}"),
        1 => format!(
            "is ambiguous: write {times}x{times} for the square bar, or \"({commas})\" or \
             1x{times} for a single row"
        ),
        2 => format!("is ambiguous: write {times} for the bar, or {commas} for two rows"),
        _ => format!("is ambiguous: write {commas} for row lengths, or {times} for a box"),
    };
    unreadable(text, why)
}

pub(crate) fn unreadable(text: &str, why: String) -> NotationError {
    NotationError::Unreadable { text: shortened(text), why }
}

fn too_large(text: &str, log10_positions: f64) -> NotationError {
    NotationError::TooLarge { text: shortened(text), log10_positions }
}

/// A text fit to be quoted in a message: short, and with no control characters.
fn shortened(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

impl Shape {
    /// The short spelling: `7x9` for a bar, and `42^4,35^6` where over three rows are equal.
    pub fn compact(&self) -> String {
        if self.height() < 2 {
            return self.to_string();
        }
        if self.is_bar() {
            return format!("{}x{}", self.height(), self.width());
        }
        // A list spells each of its positions several times, so this makes just one string.
        let runs = fmt::from_fn(|f| {
            for (index, run) in self.rows().chunk_by(|a, b| a == b).enumerate() {
                write!(f, "{}{}", if index == 0 { "" } else { "," }, run[0])?;
                match run.len() {
                    ..=3 => run[1..].iter().try_for_each(|length| write!(f, ",{length}"))?,
                    rows => write!(f, "^{rows}")?,
                }
            }
            Ok(())
        });
        runs.to_string()
    }
}

/// Every row length, as in `5,2,2,1`. A single row is `(7)`, and the empty shape `(0)`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.height() < 2 {
            return write!(f, "({})", self.width());
        }
        // Lists have millions of shapes, and a formatter is slow to take each number by itself.
        let (mut text, mut digits) =
            (String::with_capacity(4 * self.rows().len()), itoa::Buffer::new());
        for &length in self.rows() {
            text.push(',');
            text.push_str(digits.format(length));
        }
        f.write_str(&text[1..])
    }
}

/// The short spelling of [`Shape::compact`], or a box as `3x3x3`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Position::Diagram(shape) => shape.compact(),
            Position::Box(sides) => sides.iter().map(u32::to_string).collect::<Vec<_>>().join("x"),
        })
    }
}

/// `(row,col)`.
impl fmt::Display for Bite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// Files hold the short spelling, and reading it checks the order and the limit.
impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.compact())
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Shape, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests;
