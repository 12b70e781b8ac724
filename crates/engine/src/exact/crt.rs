//! The Chinese remainder theorem: x = Σ (rᵢ·cᵢ mod mᵢ)·M/mᵢ mod M, where cᵢ inverts M/mᵢ.
//!
//! The sum is taken up a tree of products, so it needs memory for only log k copies of M.

use num_bigint::BigUint;

use super::{SPARE_BITS, inverse, mul_mod};

/// Joins residues modulo a fixed list of pairwise coprime moduli.
pub struct Crt {
    /// Each modulus, and the inverse of the product of all the others.
    moduli: Vec<(u64, u64)>,
    /// The moduli, the products of their pairs, and so on up to the product of all.
    products: Vec<Vec<BigUint>>,
}

impl Crt {
    /// Prepares for these moduli. With none, every number is 0 modulo 1.
    pub fn new(moduli: &[u64]) -> Crt {
        let with_inverse = |(i, &modulus): (usize, &u64)| {
            let others = moduli[..i].iter().chain(&moduli[i + 1..]);
            (modulus, inverse(others.fold(1, |all, &m| mul_mod(all, m, modulus)), modulus))
        };
        let mut level: Vec<BigUint> = moduli.iter().map(|&modulus| modulus.into()).collect();
        let mut products = Vec::new();
        while level.len() > 1 {
            let above = level.chunks(2).map(|pair| pair.iter().product()).collect();
            products.push(std::mem::replace(&mut level, above));
        }
        products.push(vec![level.into_iter().product()]);
        Crt { moduli: moduli.iter().enumerate().map(with_inverse).collect(), products }
    }

    /// The product of the moduli.
    pub fn product(&self) -> &BigUint {
        &self.products[self.products.len() - 1][0]
    }

    /// Whether numbers up to `bound` are determined, with the spare bits left over.
    pub fn holds(&self, bound: &BigUint) -> bool {
        &(bound << SPARE_BITS) < self.product()
    }

    /// The least number with these residues, which come in the order of the moduli.
    pub fn join(&self, residues: impl IntoIterator<Item = u64>) -> BigUint {
        let scaled = |(&(modulus, scale), residue)| BigUint::from(mul_mod(residue, scale, modulus));
        let mut sums: Vec<BigUint> = self.moduli.iter().zip(residues).map(scaled).collect();
        for products in &self.products {
            let merge = |(sums, products): (&[BigUint], &[BigUint])| match sums {
                [left, right] => left * &products[1] + right * &products[0],
                _ => sums[0].clone(),
            };
            sums = sums.chunks(2).zip(products.chunks(2)).map(merge).collect();
        }
        sums.into_iter().sum::<BigUint>() % self.product()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::primes_below;

    #[test]
    fn any_number_of_moduli_gives_the_number_back() {
        let number = BigUint::from(3u32).pow(700);
        for count in 0..24 {
            let moduli: Vec<u64> = primes_below(1 << 62).take(count).collect();
            let crt = Crt::new(&moduli);
            let residues = moduli.iter().map(|&m| u64::try_from(&number % m).unwrap());
            assert_eq!(crt.join(residues), &number % crt.product());
            assert_eq!(crt.holds(&number), count >= 19);
        }
    }
}
