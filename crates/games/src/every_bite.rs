//! Checks of the values that the bites of a board leave, by the rule that gives the board's own.

use std::collections::HashSet;

use num_bigint::BigUint;

/// Whether the games after each bite add up to those on the `whole` board.
pub(crate) fn games_add_up(whole: &BigUint, left: &[BigUint], modulus: Option<u64>) -> bool {
    let sum: BigUint = left.iter().sum();
    *whole == modulus.map_or(sum.clone(), |modulus| sum % modulus)
}

/// The Grundy values that the bites of a board leave, the poison's aside, if the `whole` board's
/// is the least that is not among them.
pub(crate) fn grundy_values(whole: u32, left: &[u64]) -> Result<Vec<u32>, String> {
    let seen: HashSet<u64> = left.iter().copied().collect();
    // A value is below the size of its position, which is at most the number of these bites.
    if left.iter().any(|&value| value >= left.len() as u64) {
        return Err("a bite is said to leave a Grundy value that is too large".into());
    }
    if (0..).find(|value| !seen.contains(value)) != Some(whole.into()) {
        return Err(format!("the values that its bites leave do not make its value {whole}"));
    }
    Ok(left.iter().map(|&value| value as u32).collect())
}
