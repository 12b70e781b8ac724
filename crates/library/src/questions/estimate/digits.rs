//! Rounding that claims no more than is known. An estimate ends at the place of its error's first
//! digit, and a bound is rounded outwards.

use std::f64::consts::LN_10;

use chomp_games::estimate::Approximate;

/// A float holds this many digits beyond doubt.
const MOST_DIGITS: i32 = 13;
/// A bound's logarithm is moved by this share of itself, which is more than its rounding error.
const MARGIN: f64 = 1e-13;
/// Below this logarithm a bound is written as a whole number.
const WHOLE: f64 = 6.0;

/// The decimal place of a number's first digit: 2 for 0.013.
fn place(number: f64) -> i32 {
    (-number.log10().floor()) as i32
}

fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (number * scale).round() / scale
}

pub fn significant(number: f64, digits: i32) -> f64 {
    if number == 0.0 { 0.0 } else { rounded(number, place(number) + digits - 1) }
}

pub fn log10(games: Approximate) -> f64 {
    let most = MOST_DIGITS - 1 + place(games.log10.max(1.0));
    rounded(games.log10, place(games.relative_error / LN_10).min(most))
}

pub fn log10_down(bound: f64) -> f64 {
    (bound.max(0.0) * (1.0 - MARGIN) * 1e6).floor() / 1e6
}

pub fn log10_up(bound: f64) -> f64 {
    (bound * (1.0 + MARGIN) * 1e6).ceil() / 1e6
}

/// 10^`log10` as in `1.30e339`, with its digits rounded by `round`.
fn spelled(log10: f64, decimals: usize, round: fn(f64) -> f64) -> String {
    let scale = 10f64.powi(decimals as i32);
    match round(10f64.powf(log10.fract()) * scale) / scale {
        10.0.. => format!("{:.decimals$}e{}", 1.0, log10.floor() + 1.0),
        digits => format!("{digits:.decimals$}e{}", log10.floor()),
    }
}

pub fn scientific(games: Approximate) -> String {
    let error = 10f64.powf(games.log10.fract()) * games.relative_error;
    spelled(games.log10, place(error).clamp(0, MOST_DIGITS) as usize, f64::round)
}

/// The lower bound is a whole number itself.
pub fn at_least(log10: f64) -> String {
    match log10 < WHOLE {
        true => 10f64.powf(log10).round().to_string(),
        false => spelled(log10_down(log10), 2, f64::floor),
    }
}

pub fn at_most(log10: f64) -> String {
    match log10 < WHOLE {
        true => 10f64.powf(log10 * (1.0 + MARGIN)).floor().to_string(),
        false => spelled(log10_up(log10), 2, f64::ceil),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_ends_at_the_first_digit_of_its_error() {
        for (digits, relative_error, text, logarithm) in [
            (1.3034f64, 0.01, "1.30e339", 339.115),
            (1.3034, 0.0001, "1.3034e339", 339.11508),
            (1.3034, 1.0, "1e339", 339.1),
            (9.97, 0.02, "1.0e340", 339.999),
        ] {
            let games = Approximate { log10: 339.0 + digits.log10(), relative_error };
            assert_eq!((scientific(games).as_str(), log10(games)), (text, logarithm));
        }
    }

    #[test]
    fn bounds_are_rounded_outwards() {
        let log10 = 1.2345e20f64.log10();
        assert_eq!([at_least(log10), at_most(log10)], ["1.23e20", "1.24e20"]);
        assert!(log10_down(log10) < log10 && log10 < log10_up(log10));
        assert_eq!([at_least(42f64.log10()), at_most(0.0), at_most(1.5)], ["42", "1", "31"]);
    }
}
