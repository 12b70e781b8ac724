//! What the questions that take a single pass share: solve, grundy and positions.

use chomp_engine::Needs;
use chomp_engine::plain::Numbering;
use chomp_lattice::Shape;

use crate::{Method, Recipe, Refusal};

/// The most bytes of a list of targets; it is built before the memory is checked.
const MOST_TARGET_BYTES: f64 = 1e9;

/// Whether the recipe's sweep can number the positions inside an oriented shape.
pub(crate) fn in_reach(shape: &Shape, recipe: &Recipe) -> bool {
    recipe.method == Method::Layered || Numbering::new(shape).is_some()
}

/// The refusal of a stored recipe that [`crate::route::cheapest`] would not have chosen.
pub(crate) fn out_of_reach(recipe: &Recipe) -> Refusal {
    let method = recipe.method.name();
    Refusal::Invalid(format!("the {method} method of its recipe cannot answer this question"))
}

/// The bytes of this many targets inside `shape`, if that is few enough to list them.
pub(crate) fn target_bytes(shape: &Shape, targets: f64) -> Option<f64> {
    let bytes = targets * (48.0 + 3.0 * f64::from(shape.height()));
    (bytes <= MOST_TARGET_BYTES).then_some(bytes)
}

/// Adds to `needs` the memory and the time to build a list of this many bytes.
pub(crate) fn with_list(needs: Needs, bytes: f64) -> Needs {
    Needs { memory: needs.memory + bytes, seconds: needs.seconds + 2e-9 * bytes, ..needs }
}

/// The keys and counts of a tally's readings, checked to be in order and below `keys`.
pub(crate) fn tallied(readings: &[u64], keys: u64) -> Result<&[[u64; 2]], String> {
    let (pairs, odd) = readings.as_chunks();
    let sound = pairs.iter().all(|&[key, count]| key < keys && count > 0);
    if sound && odd.is_empty() && pairs.is_sorted_by(|a, b| a[0] < b[0]) {
        Ok(pairs)
    } else {
        Err("its readings are not a tally of this question".into())
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use chomp_engine::{Finished, Kernel, run_job};

    use super::*;
    use crate::SweepQuestion;

    /// Every recipe of these methods for a shape: both orientations, and every cut.
    pub fn recipes(shape: &Shape, methods: &[Method]) -> Vec<Recipe> {
        let mut recipes = Vec::new();
        for (&method, transposed) in methods.iter().flat_map(|m| [(m, false), (m, true)]) {
            let width = if transposed { shape.height() } else { shape.width() };
            let layered = method == Method::Layered;
            for cut in 0..if layered { width } else { 1 } {
                let symmetric = layered && transposed && cut == 0 && *shape == shape.conjugate();
                recipes.push(Recipe { method, transposed, cut, symmetric, ..Recipe::default() });
            }
        }
        recipes
    }

    pub fn answer_by<A>(question: &impl SweepQuestion<A>, recipe: &Recipe) -> A {
        let solver = question.solver(recipe, Kernel::best()).unwrap();
        solver.answer(&run_job(&*solver, 1).unwrap()).unwrap()
    }

    pub fn answer<A>(question: &impl SweepQuestion<A>) -> A {
        question.answer(&crate::Tuning::default(), Kernel::best()).unwrap()
    }

    /// Whether the solver of a method accepts these readings.
    pub fn accepts<A>(question: &impl SweepQuestion<A>, method: Method, readings: &[u64]) -> bool {
        let solver = question.solver(&Recipe { method, ..Recipe::default() }, Kernel::best());
        solver.unwrap().answer(&Finished::from([(0, readings.to_vec())])).is_ok()
    }
}
