//! Primes and factors of word-sized numbers.

use num_integer::Integer;

use super::modular::mul_mod;

/// Long bars take tens of thousands of primes, and dividing by these spares most of the tests.
const SMALL: [u64; 18] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];

/// No composite number below 2^64 is a strong probable prime to these bases and to 2, as Jim
/// Sinclair found.
const WITNESSES: [u64; 6] = [325, 9375, 28178, 450775, 9780504, 1795265022];

/// Whether `number` is prime; the test is deterministic.
pub fn is_prime(number: u64) -> bool {
    match SMALL.into_iter().find(|&small| number.is_multiple_of(small)) {
        Some(small) => number == small,
        None => {
            number > 1 && is_probable_prime(number, [2]) && is_probable_prime(number, WITNESSES)
        }
    }
}

/// The primes below `limit`, the largest first.
pub fn primes_below(limit: u64) -> impl Iterator<Item = u64> {
    (2..limit).rev().filter(|&number| is_prime(number))
}

/// Miller and Rabin's test of an odd number above 1. The bases are tested in one loop, so that
/// their multiplications overlap in the processor. Numbers are in Montgomery's form (times 2^64),
/// which needs no divisions.
fn is_probable_prime<const N: usize>(number: u64, bases: [u64; N]) -> bool {
    // Each of Newton's steps doubles the correct bits of the inverse modulo 2^64, from three.
    let refine = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(number.wrapping_mul(x)));
    let inverse = (0..5).fold(number, refine);
    let times = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        let multiple = u128::from((product as u64).wrapping_mul(inverse)) * u128::from(number);
        let (difference, negative) =
            ((product >> 64) as u64).overflowing_sub((multiple >> 64) as u64);
        difference.wrapping_add(if negative { number } else { 0 })
    };
    let one = number.wrapping_neg() % number;
    let twos = (number - 1).trailing_zeros();
    let odd = number >> twos;
    let (mut powers, mut squares) = ([one; N], bases.map(|base| mul_mod(base, one, number)));
    for bit in 0..=odd.ilog2() {
        for (power, square) in powers.iter_mut().zip(&mut squares) {
            if odd >> bit & 1 == 1 {
                *power = times(*power, *square);
            }
            *square = times(*square, *square);
        }
    }
    powers.into_iter().zip(bases).all(|(power, base)| {
        let squarings = std::iter::successors(Some(power), |&it| Some(times(it, it)));
        power == one
            || squarings.take(twos as usize).any(|it| it == number - one)
            || base.is_multiple_of(number)
    })
}

/// The primes of `number`, rising, each with its exponent. 0 and 1 have none.
pub fn factor(number: u64) -> Vec<(u64, u32)> {
    let (mut primes, mut parts) = (Vec::new(), vec![number]);
    while let Some(part) = parts.pop() {
        if is_prime(part) {
            primes.push(part);
        } else if part > 1 {
            let divisor = proper_divisor(part);
            parts.extend([divisor, part / divisor]);
        }
    }
    primes.sort_unstable();
    primes.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect()
}

/// Pollard's rho: x ↦ x² + c runs into a cycle modulo a prime p within about √p steps.
fn proper_divisor(composite: u64) -> u64 {
    let rho = |c: u128| {
        let next = |x: u64| ((u128::from(x).pow(2) + c) % u128::from(composite)) as u64;
        let walk = |&(slow, fast): &(u64, u64)| Some((next(slow), next(next(fast))));
        std::iter::successors(Some((2, next(2))), walk)
            .map(|(slow, fast)| slow.abs_diff(fast).gcd(&composite))
            .find(|&divisor| divisor > 1)
            .filter(|&divisor| divisor < composite)
    };
    let small = SMALL.into_iter().find(|&small| composite.is_multiple_of(small));
    small.or_else(|| (1..).find_map(rho)).expect("a composite number has a proper divisor")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trial_division(mut number: u64) -> Vec<(u64, u32)> {
        let mut factors = Vec::new();
        for divisor in 2..=number.isqrt() {
            let mut exponent = 0;
            while number.is_multiple_of(divisor) {
                (number, exponent) = (number / divisor, exponent + 1);
            }
            factors.extend((exponent > 0).then_some((divisor, exponent)));
        }
        factors.extend((number > 1).then_some((number, 1)));
        factors
    }

    #[test]
    fn primes_and_factors_are_those_of_trial_division() {
        // The last two are primes that divide a witness.
        for number in (0..40_000).chain((1 << 32) - 100..(1 << 32) + 100).chain([407521, 299210837])
        {
            let factors = by_trial_division(number);
            assert_eq!(is_prime(number), factors == [(number, 1)], "{number}");
            assert_eq!(factor(number), factors);
        }
    }

    #[test]
    fn pseudoprimes_and_products_of_large_primes_are_split() {
        for primes in [
            &[151, 751, 28351][..],
            &[10670053, 32010157],
            &[149491, 747451, 34233211],
            &[4294967279, 4294967291],
            &[u64::MAX - 58],
        ] {
            let factors: Vec<_> = primes.iter().map(|&prime| (prime, 1)).collect();
            assert_eq!(factor(primes.iter().product()), factors);
        }
        assert_eq!(factor(4294967291u64.pow(2)), [(4294967291, 2)]);
    }

    /// Checkpoints name their passes by these primes' places. The figure is from num-prime 0.7.
    #[test]
    fn the_large_moduli_keep_their_order() {
        assert_eq!(primes_below(1 << 62).nth(19_999), Some((1 << 62) - 842_645));
    }
}
