//! Questions that have a single sweep of their own, and so no method to choose. Their recipes name
//! the plain method.

use chomp_engine::Finished;

use crate::{Method, Recipe, Refusal, Route, Tuning};

pub(crate) const NO_JOIN: &str = "the join counts the games on one bar, and nothing else";

pub(crate) fn no_such_method(method: Method) -> Refusal {
    Refusal::Invalid(format!("the {} method does not answer this question", method.name()))
}

/// The plain recipe, with no moduli yet, unless another method, a cut or the join is forced.
pub(crate) fn choose(tuning: &Tuning) -> Result<Recipe, Refusal> {
    match (tuning.method, tuning.cut) {
        _ if tuning.route == Some(Route::Join) => Err(Refusal::Invalid(NO_JOIN.into())),
        (None | Some(Method::Plain), None) => Ok(Recipe::default()),
        (_, Some(_)) => Err(Refusal::Invalid("a cut does not apply to this question".into())),
        (Some(method), None) => Err(no_such_method(method)),
    }
}

/// Refuses a stored recipe of another method.
pub(crate) fn check(recipe: &Recipe) -> Result<(), Refusal> {
    if recipe.method == Method::Plain { Ok(()) } else { Err(no_such_method(recipe.method)) }
}

/// The readings of a job of one pass.
pub(crate) fn only_pass(finished: &Finished) -> Result<&[u64], String> {
    let readings = finished.get(&0).filter(|_| finished.len() == 1);
    readings.map(Vec::as_slice).ok_or_else(|| "it must have exactly one pass".into())
}
