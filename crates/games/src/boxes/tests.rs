use std::collections::HashMap;

use num_bigint::BigUint;

use super::ranking::cells;
use super::*;

/// The games and the Grundy value of every position, as a set of cells, by the rules.
struct Rules {
    cells: Vec<Vec<u32>>,
    known: HashMap<u64, (BigUint, Option<u32>)>,
}

impl Rules {
    fn new(sides: &[u32]) -> Rules {
        let from_one = |cell: Vec<u32>| cell.iter().map(|x| x + 1).collect();
        let cells = cells(sides).into_iter().map(from_one).collect();
        Rules { cells, known: HashMap::from([(0, (1u32.into(), None))]) }
    }

    fn whole(&self) -> u64 {
        (1 << self.cells.len()) - 1
    }

    fn bites(&self, position: u64) -> Vec<(Vec<u32>, u64)> {
        let left = || self.cells.iter().enumerate().filter(|(i, _)| position >> i & 1 == 1);
        let after = |bite: &[u32]| {
            let kept = left().filter(|(_, cell)| cell.iter().zip(bite).any(|(x, y)| x < y));
            kept.map(|(i, _)| 1 << i).sum()
        };
        left().map(|(_, bite)| (bite.clone(), after(bite))).collect()
    }

    fn value(&mut self, position: u64) -> (BigUint, Option<u32>) {
        if !self.known.contains_key(&position) {
            let options: Vec<_> = self.bites(position).iter().map(|b| self.value(b.1)).collect();
            let grundy = (0..).find(|&g| options.iter().all(|option| option.1 != Some(g)));
            self.known.insert(position, (options.iter().map(|option| &option.0).sum(), grundy));
        }
        self.known[&position].clone()
    }

    fn winning_bites(&mut self, position: u64) -> Vec<Vec<u32>> {
        let bites = self.bites(position).into_iter();
        bites.filter(|bite| self.value(bite.1).1 == Some(0)).map(|bite| bite.0).collect()
    }
}

#[test]
fn the_oracle_follows_the_rules_along_many_games() {
    let boxes: [&[u32]; 8] =
        [&[], &[1], &[5], &[3, 1, 4], &[2, 3, 4], &[3, 3, 3], &[2, 2, 3, 2], &[2, 9, 2]];
    for sides in boxes {
        let (oracle, mut rules) = (Oracle::new(sides, 2).unwrap(), Rules::new(sides));
        for game in 0..30 {
            let (mut position, mut bites) = (rules.whole(), Vec::new());
            while position != 0 {
                assert_eq!(oracle.winning_bites(&bites), rules.winning_bites(position));
                assert_eq!(oracle.is_losing(&bites), rules.value(position).1 == Some(0));
                let mut options = rules.bites(position);
                let back = (game * 7 + bites.len() * game / 3) % options.len().div_ceil(2);
                let (bite, left) = options.swap_remove(options.len() - 1 - back);
                bites.push(bite);
                position = left;
            }
            assert!(!oracle.is_losing(&bites));
        }
    }
}

#[test]
fn numbers_up_to_64_bits_are_factored() {
    assert_eq!(factor(1), []);
    assert_eq!(factor(720), [(2, 4), (3, 2), (5, 1)]);
    assert_eq!(factor(4_294_967_291 * 4_294_967_279), [(4_294_967_279, 1), (4_294_967_291, 1)]);
    assert_eq!(factor(4_294_967_291 * 4_294_967_291), [(4_294_967_291, 2)]);
    assert_eq!(factor(u64::MAX - 58), [(u64::MAX - 58, 1)]);
    assert_eq!(factor(u64::MAX).len(), 7);
    assert_eq!(divisor(&factor(720), &[3, 1, 2]), 20);
}
