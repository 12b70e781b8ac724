//! Arithmetic modulo one word-sized number.

use num_integer::Integer;

/// Whether `number` is prime; the test is deterministic.
pub fn is_prime(number: u64) -> bool {
    // Long bars take tens of thousands of primes, and these divisions spare most of the tests.
    const SMALL: [u64; 18] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];
    match SMALL.into_iter().find(|&small| number.is_multiple_of(small)) {
        Some(small) => number == small,
        None => num_prime::nt_funcs::is_prime64(number),
    }
}

/// The primes below `limit`, the largest first.
pub fn primes_below(limit: u64) -> impl Iterator<Item = u64> {
    (2..limit).rev().filter(|&number| is_prime(number))
}

/// The product of `a` and `b` modulo `modulus`.
pub fn mul_mod(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// The inverse of `number`, which must be coprime to `modulus`.
pub fn inverse(number: u64, modulus: u64) -> u64 {
    let modulus = i128::from(modulus);
    i128::from(number).extended_gcd(&modulus).x.rem_euclid(modulus) as u64
}

/// The coefficients, lowest power first, of the polynomial that takes `values` at 1, 2, 3, …,
/// modulo a prime below 2^63 that exceeds their number. Newton's method, in quadratic time.
pub fn interpolate(values: &[u64], prime: u64) -> Vec<u64> {
    let minus = |a: u64, b: u64| if a >= b { a - b } else { a + prime - b };
    let mut divided: Vec<u64> = values.iter().map(|value| value % prime).collect();
    for order in 1..divided.len() {
        let scale = inverse(order as u64, prime);
        for i in (order..divided.len()).rev() {
            divided[i] = mul_mod(minus(divided[i], divided[i - 1]), scale, prime);
        }
    }
    // Horner's rule on the Newton form, in place: the tail holds the polynomial so far.
    for point in (1..divided.len()).rev() {
        for i in point..divided.len() {
            divided[i - 1] = minus(divided[i - 1], mul_mod(divided[i], point as u64, prime));
        }
    }
    divided
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_those_of_trial_division() {
        for number in 0..5000 {
            assert_eq!(is_prime(number), number > 1 && (2..number).all(|d| number % d != 0));
        }
    }

    #[test]
    fn interpolation_finds_the_coefficients() {
        for prime in [101, 32749, primes_below(1 << 62).next().unwrap()] {
            let values: Vec<u64> = (1..=6).map(|t| 7 + 3 * t + 5 * t * t * t * t).collect();
            assert_eq!(interpolate(&values, prime), [7, 3, 0, 0, 5, 0]);
        }
    }
}
