//! What the label of a checkpoint says.

use chomp_batch::Label;
use chomp_games::Recipe;
use serde_json::{Map, Value};

/// What the identity of a second run starts with, so that it never takes the first one's passes.
pub const RECOMPUTE: &str = "recompute ";
/// The note in which a second run keeps the fingerprint of the file that it checks.
pub const CHECKED_FILE: &str = "verified_checksum";
/// The note which says that the user chose the route or the cut, so that later runs keep them.
pub const FORCED: &str = "forced_sweep";

/// A [`Label`], read.
pub struct Contents {
    /// The JSON of its stored form.
    pub question: String,
    pub is_second_run: bool,
    /// The primes of a second run that only tests a count.
    pub primes: Option<usize>,
    pub recipe: Recipe,
    pub notes: Map<String, Value>,
}

impl Contents {
    pub fn of(label: &Label) -> serde_json::Result<Contents> {
        let (prefix, question) = label.question.split_at(label.question.find('{').unwrap_or(0));
        Ok(Contents {
            question: question.into(),
            is_second_run: prefix.starts_with(RECOMPUTE),
            primes: prefix.split(' ').find_map(|word| word.parse().ok()),
            recipe: serde_json::from_str(&label.recipe)?,
            notes: serde_json::from_str(&label.presentation)?,
        })
    }

    pub fn is_forced(&self) -> bool {
        self.notes.contains_key(FORCED)
    }
}

/// What comes before the question and the description of a second run.
pub fn second_run_prefix(primes: Option<usize>) -> String {
    match primes {
        Some(1) => format!("{RECOMPUTE}modulo 1 prime: "),
        Some(primes) => format!("{RECOMPUTE}modulo {primes} primes: "),
        None => RECOMPUTE.into(),
    }
}

pub fn read_recipe(recipe: &str) -> Result<Recipe, String> {
    serde_json::from_str(recipe).map_err(|error| error.to_string())
}

/// The [`chomp_batch::Family`] of recipes. Files hold a checksum of this text, so it must not change.
pub fn family(recipe: &str) -> String {
    read_recipe(recipe).map_or_else(|_| recipe.into(), |recipe| to_json(&recipe.family()))
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("recipes and notes are plain data")
}
