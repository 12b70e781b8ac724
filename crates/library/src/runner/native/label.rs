//! What the label of a checkpoint says.

use chomp_batch::Label;
use chomp_games::Recipe;
use serde_json::{Map, Value};

/// What the identity of a second run starts with, so that it never takes the first one's passes.
pub const RECOMPUTE: &str = "recompute ";
/// The note in which a second run keeps the fingerprint of the file that it checks.
pub const CHECKED_FILE: &str = "verified_checksum";

/// A [`Label`], read.
pub struct Contents {
    /// The JSON of its stored form.
    pub question: String,
    pub is_second_run: bool,
    pub recipe: Recipe,
    pub notes: Map<String, Value>,
}

impl Contents {
    pub fn of(label: &Label) -> serde_json::Result<Contents> {
        Ok(Contents {
            question: label.question.trim_start_matches(RECOMPUTE).into(),
            is_second_run: label.question.starts_with(RECOMPUTE),
            recipe: serde_json::from_str(&label.recipe)?,
            notes: serde_json::from_str(&label.presentation)?,
        })
    }
}
