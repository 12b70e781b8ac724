//! The ways to compute one question. To this crate a recipe is only a string.

use std::sync::Arc;

use chomp_engine::Job;

use crate::Error;

/// Gives the same text for recipes whose passes leave the same readings. Their passes add up, so a
/// job can change from one such recipe to another.
pub type Family = fn(&str) -> String;

type Built = Result<Arc<dyn Job>, String>;

/// What the caller makes of a recipe.
#[derive(Clone, Copy)]
pub struct Recipes<'a> {
    /// Its job, or why it is refused. This may be called several times for one recipe.
    pub job: &'a dyn Fn(&str) -> Built,
    /// Its family.
    pub family: Family,
}

impl Recipes<'_> {
    pub(crate) fn build(&self, recipe: &str) -> Result<Arc<dyn Job>, Error> {
        (self.job)(recipe).map_err(Error::Refused)
    }
}
