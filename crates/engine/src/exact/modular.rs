//! Arithmetic modulo one word-sized number.

use num_integer::Integer;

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
    use crate::exact::primes_below;

    #[test]
    fn interpolation_finds_the_coefficients() {
        for prime in [101, 32749, primes_below(1 << 62).next().unwrap()] {
            let values: Vec<u64> = (1..=6).map(|t| 7 + 3 * t + 5 * t * t * t * t).collect();
            assert_eq!(interpolate(&values, prime), [7, 3, 0, 0, 5, 0]);
        }
    }
}
