//! Checks the readings for one area against what is known, and makes its row of the answer.
//!
//! A diagram and its mirror image count alike, so parities come from the symmetric diagrams. The
//! symmetric hook is lost. Any other is won by the bite (2, 2), and by no other on the diagonal.

use std::ops::RangeInclusive;

use chomp_engine::exact::{self, Crt};
use num_bigint::BigUint;

/// What is known of the diagrams of one area.
pub(super) struct AreaFacts {
    pub area: usize,
    pub diagrams: u64,
}

/// The primes of a count, and the bounds that they hold.
pub(super) struct Moduli<'a> {
    pub primes: &'a [u64],
    pub crt: &'a Crt,
    pub games: &'a RangeInclusive<BigUint>,
}

impl AreaFacts {
    pub fn p_positions(&self, count: u64) -> Option<u64> {
        // The hook with equal arms, and two rows that differ by 1 and their mirror image.
        let least = match self.area {
            area if area % 2 == 0 => 0,
            1 | 3 => 1,
            _ => 3,
        };
        // The row of n squares is won, but for the poison alone.
        let most = self.diagrams - u64::from(self.area > 1);
        ((least..=most).contains(&count) && count % 2 == least % 2).then_some(count)
    }

    pub fn totals(&self, readings: &[u64], moduli: &Moduli<'_>) -> Option<Vec<BigUint>> {
        let (&[none, one, several, bites], residues) = readings.split_first_chunk()?;
        let (area, games) = (self.area as u64, moduli.crt.join(residues.iter().copied()));
        let sound = self.p_positions(none)?.checked_add(one)?.checked_add(several)?
            == self.diagrams
            && (one + 2 * several..=one + area * several).contains(&bites)
            && (bites + self.diagrams + area).is_multiple_of(2)
            && residues.iter().zip(moduli.primes).all(|(residue, prime)| residue < prime)
            && moduli.games.contains(&games);
        let by_winning_bites = [none, one, several, bites].map(BigUint::from);
        sound.then(|| [self.diagrams.into(), games].into_iter().chain(by_winning_bites).collect())
    }

    /// The readings are the polynomial's values at 1, 2, 3, … for each prime in turn.
    pub fn by_bites(&self, readings: &[u64], moduli: &Moduli<'_>) -> Option<Vec<BigUint>> {
        let by_prime = readings.chunks(readings.len() / moduli.primes.len()).zip(moduli.primes);
        let interpolate = |(values, &prime): (&[u64], &u64)| {
            values.iter().all(|&value| value < prime).then(|| exact::interpolate(values, prime))
        };
        let residues: Vec<Vec<u64>> = by_prime.map(interpolate).collect::<Option<_>>()?;
        let of_length = |bites: usize| moduli.crt.join(residues.iter().map(|prime| prime[bites]));
        let games: Vec<BigUint> = (1..=self.area).map(of_length).collect();
        let no_others =
            |prime: &Vec<u64>| prime[0] == 0 && prime[self.area + 1..].iter().all(|&x| x == 0);
        let of_two_bites = BigUint::from(self.diagrams) * (self.area - 1);
        let sound = residues.iter().all(no_others)
            && games[0] == self.diagrams.into()
            && games.get(1).is_none_or(|games| *games == of_two_bites)
            && games[self.area - 1] == *moduli.games.start()
            && moduli.games.contains(&games.iter().sum());
        sound.then_some(games)
    }

    pub fn by_grundy(&self, readings: &[u64]) -> Option<Vec<BigUint>> {
        // A hook is two heaps of Nim.
        let mut not_hooks = readings.to_vec();
        for arm in 0..self.area {
            let count = &mut not_hooks[arm ^ (self.area - 1 - arm)];
            *count = count.checked_sub(1)?;
        }
        self.p_positions(readings[0])?;
        let counts: Vec<BigUint> = readings.iter().map(|&count| count.into()).collect();
        (counts.iter().sum::<BigUint>() == self.diagrams.into()).then_some(counts)
    }
}
