//! Counts down-sets without listing them: D(S) = D(S less all at or above x) + D(S less all at or
//! below x), and parts of S that do not compare multiply.
//!
//! Every S that arises is made of consecutive elements of each chain, called a stretch. The pivot x
//! is the middle of whichever stretch makes both terms smallest.

use std::collections::HashMap;

use super::chains::Chains;

/// The most pairs of stretches to compare, which takes about a second. Posets within the limit take
/// far less.
const MOST_WORK: usize = 400_000_000;
/// Keeps the remembered counts under about 10 MB.
const MOST_REMEMBERED: usize = 1 << 14;

/// The places `from..to` of a chain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stretch {
    chain: u32,
    from: u32,
    to: u32,
}

impl Stretch {
    fn len(self) -> u32 {
        self.to.saturating_sub(self.from)
    }
}

/// A count that passes `limit`, or that takes too long, is cut short to a lower bound.
pub(super) struct Counter<'a> {
    chains: &'a Chains,
    limit: f64,
    work: usize,
    known: HashMap<Vec<Stretch>, f64>,
}

impl<'a> Counter<'a> {
    pub fn new(chains: &'a Chains, limit: f64) -> Counter<'a> {
        Counter { chains, limit, work: 0, known: HashMap::new() }
    }

    /// Whether some count so far was cut short for taking too long.
    pub fn gave_up(&self) -> bool {
        self.work > MOST_WORK
    }

    /// The down-sets of the whole poset.
    pub fn all(&mut self) -> f64 {
        self.between(|_, members| (0, members.len() as u32))
    }

    /// The down-sets of the elements that come after `element` and are not above it.
    pub fn beside(&mut self, element: u32) -> f64 {
        let spared = self.chains.spared(element);
        self.between(|chain, members| {
            (members.partition_point(|&x| x <= element) as u32, spared[chain])
        })
    }

    fn between(&mut self, ends: impl Fn(usize, &[u32]) -> (u32, u32)) -> f64 {
        let stretch = |(chain, members): (usize, &Vec<u32>)| {
            let (from, to) = ends(chain, members);
            Stretch { chain: chain as u32, from, to }
        };
        self.count(self.chains.members.iter().enumerate().map(stretch).collect())
    }

    fn count(&mut self, mut rest: Vec<Stretch>) -> f64 {
        rest.retain(|stretch| stretch.len() > 0);
        let mut product = 1.0;
        while product <= self.limit
            && let Some(first) = rest.pop()
        {
            let (mut part, mut grown) = (vec![first], 0);
            while let Some(&next) = part.get(grown) {
                let compares =
                    |other: &mut Stretch| self.reaches(next, *other) || self.reaches(*other, next);
                part.extend(rest.extract_if(.., compares));
                grown += 1;
            }
            product *= self.connected(part);
        }
        product
    }

    /// Whether something in `lower` is below something in `upper`.
    fn reaches(&self, lower: Stretch, upper: Stretch) -> bool {
        let least = self.chains.members[lower.chain as usize][lower.from as usize];
        self.chains.spared(least)[upper.chain as usize] < upper.to
    }

    fn connected(&mut self, mut part: Vec<Stretch>) -> f64 {
        let size: u32 = part.iter().map(|stretch| stretch.len()).sum();
        if part.len() == 1 || self.gave_up() {
            return f64::from(size + 1);
        }
        part.sort_unstable_by_key(|stretch| stretch.chain);
        if let Some(&known) = self.known.get(&part) {
            return known;
        }
        self.work += 200 + 2 * part.len().pow(2);
        let chains = self.chains;
        let halves = |pivot: u32| {
            let (spared, under) = (chains.spared(pivot), chains.under(pivot));
            let halve = move |&s: &Stretch| {
                let (to, from) = (spared[s.chain as usize], under[s.chain as usize]);
                (Stretch { to: s.to.min(to), ..s }, Stretch { from: s.from.max(from), ..s })
            };
            part.iter().map(halve)
        };
        let removed = |&pivot: &u32| {
            let (a, b) =
                halves(pivot).fold((size, size), |(a, b), s| (a - s.0.len(), b - s.1.len()));
            u64::from(a) * u64::from(b)
        };
        let middle = |s: &Stretch| chains.members[s.chain as usize][(s.from + s.to) as usize / 2];
        let pivot = part.iter().map(middle).max_by_key(removed).unwrap_or(0);
        let (without, with): (Vec<Stretch>, Vec<Stretch>) = halves(pivot).unzip();
        let mut count = self.count(without);
        if count <= self.limit {
            count += self.count(with);
        }
        if self.known.len() == MOST_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(part, count);
        count
    }
}
