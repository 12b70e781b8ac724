//! Finite posets. A bite eats an element and all above it, so a position is a down-set.
//!
//! The least element is the poison. A poset that has none gets one added below it.

mod chains;
mod grid;
mod layout;
mod order;
mod parts;
mod plane;
mod size;
mod skew;
#[cfg(test)]
mod tests;
mod walk;

use std::collections::HashMap;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

pub use self::grid::Grid;
pub use self::layout::{Layout, MOST_POSITIONS, Numbering, Oversize};
pub use self::order::Order;
pub use self::parts::{Parts, Piece};
pub use self::plane::Heights;
pub use self::skew::Skew;
pub use self::walk::Walk;

const MOST_ELEMENTS: usize = 100_000;
/// The most relations that a poset is given by.
const MOST_RELATIONS: usize = 2_000_000;

/// A poset whose elements have labels. The order in which it was written down leaves no trace.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Listed")]
pub struct Poset {
    /// The labels, sorted.
    elements: Vec<String>,
    /// Indices into `elements`, the lower first; sorted, and free of cycles.
    relations: Vec<[u32; 2]>,
    /// It has a least element, but gets a poison below that.
    keeps_poison: bool,
}

/// A poset as a file holds it, not yet checked.
#[derive(Deserialize)]
struct Listed {
    elements: Vec<String>,
    relations: Vec<[u32; 2]>,
    #[serde(default)]
    keeps_poison: bool,
}

/// Why some relations make no poset.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PosetError {
    /// Each of these labels is below the next, and the last below the first.
    #[error("the relations have a cycle: {}", show_cycle(.0))]
    Cycle(Vec<String>),
    /// There is nothing to bite.
    #[error("the poset has no elements")]
    Empty,
    /// There are more than [`Poset::MOST_ELEMENTS`].
    #[error("it is too large: the limit is {MOST_ELEMENTS} elements")]
    TooManyElements,
    /// There are more than two million.
    #[error("it is too large: the limit is {MOST_RELATIONS} relations, and covers are enough")]
    TooManyRelations,
}

fn show_cycle(labels: &[String]) -> String {
    const MOST_SHOWN: usize = 40;
    let show = |label: &String| {
        let quoted = format!("{label:?}");
        let is_plain = quoted.len() == label.len() + 2 && !label.contains(char::is_whitespace);
        if is_plain { label.clone() } else { quoted }
    };
    let mut shown: Vec<String> = labels.iter().take(MOST_SHOWN).map(show).collect();
    if labels.len() > MOST_SHOWN {
        shown.push(format!("({} more)", labels.len() - MOST_SHOWN));
    }
    shown.extend(labels.first().map(show));
    shown.join(" < ")
}

/// The key that sorts labels as people do: `x2` comes before `x10`.
fn runs(label: &str) -> impl Iterator<Item = (bool, usize, &[u8])> {
    label.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
        let is_text = !run[0].is_ascii_digit();
        (is_text, if is_text { 0 } else { run.len() }, run)
    })
}

/// Collects a poset, and stops at the limits before it holds more.
#[derive(Debug, Default)]
pub struct PosetBuilder {
    indices: HashMap<String, u32>,
    relations: Vec<[u32; 2]>,
    adds_poison: bool,
}

impl PosetBuilder {
    /// Adds an element, unless it is there.
    pub fn element(&mut self, label: &str) -> Result<(), PosetError> {
        self.index(label).map(drop)
    }

    /// Puts a poison below all the elements, even if one of them is least, or there are none.
    pub fn add_poison(&mut self) {
        self.adds_poison = true;
    }

    /// Adds `lower` < `upper`, and both elements.
    pub fn relation(&mut self, lower: &str, upper: &str) -> Result<(), PosetError> {
        if self.relations.len() == MOST_RELATIONS {
            return Err(PosetError::TooManyRelations);
        }
        let pair = [self.index(lower)?, self.index(upper)?];
        self.relations.push(pair);
        Ok(())
    }

    /// Whether it has this element so far.
    pub fn has(&self, label: &str) -> bool {
        self.indices.contains_key(label)
    }

    fn index(&mut self, label: &str) -> Result<u32, PosetError> {
        let count = self.indices.len();
        match self.indices.get(label) {
            Some(&index) => Ok(index),
            None if count == MOST_ELEMENTS => Err(PosetError::TooManyElements),
            None => Ok(*self.indices.entry(label.to_owned()).or_insert(count as u32)),
        }
    }

    /// The poset that the relations generate.
    pub fn build(self) -> Result<Poset, PosetError> {
        let mut labelled: Vec<(String, u32)> = self.indices.into_iter().collect();
        labelled.sort_unstable_by(|a, b| runs(&a.0).cmp(runs(&b.0)));
        let mut sorted_index = vec![0; labelled.len()];
        (0..).zip(&labelled).for_each(|(new, &(_, old))| sorted_index[old as usize] = new);
        let mut relations = self.relations;
        relations.as_flattened_mut().iter_mut().for_each(|x| *x = sorted_index[*x as usize]);
        relations.sort_unstable();
        relations.dedup();
        let elements: Vec<String> = labelled.into_iter().map(|(label, _)| label).collect();
        match Order::generated(elements.len(), &relations) {
            _ if elements.is_empty() && !self.adds_poison => Err(PosetError::Empty),
            Ok(order) => {
                let keeps_poison = self.adds_poison && order.origin(0).is_some();
                Ok(Poset { elements, relations, keeps_poison })
            }
            Err(cycle) => {
                let labels = cycle.into_iter().map(|index| elements[index as usize].clone());
                Err(PosetError::Cycle(labels.collect()))
            }
        }
    }
}

impl Poset {
    /// The most elements, besides a poison that is added.
    pub const MOST_ELEMENTS: usize = MOST_ELEMENTS;
    /// The most relations that it can be given by.
    pub const MOST_RELATIONS: usize = MOST_RELATIONS;

    /// The label for a text that a person wrote. Its accents are composed (Unicode's NFC), so that
    /// words which look the same are one element. A poset itself compares labels byte by byte.
    pub fn label_for(text: &str) -> String {
        if text.is_ascii() { text.into() } else { text.nfc().collect() }
    }

    /// The poset that these relations generate, each with its lower element first. For elements
    /// that are in no relation, use a [`PosetBuilder`].
    pub fn new<L: AsRef<str>>(
        relations: impl IntoIterator<Item = (L, L)>,
    ) -> Result<Poset, PosetError> {
        let mut builder = PosetBuilder::default();
        for (lower, upper) in relations {
            builder.relation(lower.as_ref(), upper.as_ref())?;
        }
        builder.build()
    }

    /// The labels, sorted, with numbers in them by value.
    pub fn labels(&self) -> &[String] {
        &self.elements
    }

    /// Whether it has a least element, but [keeps a poison](PosetBuilder::add_poison) below that.
    pub fn keeps_poison(&self) -> bool {
        self.keeps_poison
    }

    /// The relations that it was given by, as indices into [`Poset::labels`], the lower first.
    pub fn relations(&self) -> &[[u32; 2]] {
        &self.relations
    }
}

/// Files leave `keeps_poison` out unless it is true. Bincode, between workers, cannot omit a field.
impl Serialize for Poset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_flag = self.keeps_poison || !serializer.is_human_readable();
        let mut fields = serializer.serialize_struct("Poset", 2 + usize::from(has_flag))?;
        fields.serialize_field("elements", &self.elements)?;
        fields.serialize_field("relations", &self.relations)?;
        if has_flag {
            fields.serialize_field("keeps_poison", &self.keeps_poison)?;
        }
        fields.end()
    }
}

impl TryFrom<Listed> for Poset {
    type Error = String;

    fn try_from(listed: Listed) -> Result<Poset, String> {
        let mut builder = PosetBuilder::default();
        if listed.keeps_poison || listed.elements.is_empty() {
            builder.add_poison();
        }
        let label = |index: u32| listed.elements.get(index as usize).ok_or("no such element");
        for element in &listed.elements {
            builder.element(element).map_err(|error| error.to_string())?;
        }
        for &[lower, upper] in &listed.relations {
            builder.relation(label(lower)?, label(upper)?).map_err(|error| error.to_string())?;
        }
        builder.build().map_err(|error| error.to_string())
    }
}
