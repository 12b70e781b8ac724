use std::collections::BTreeMap;

use chomp_engine::rules;
use chomp_lattice::{Bite, Shape};
use num_bigint::BigUint;

use super::*;

fn bites(squares: &[(u32, u32)]) -> Vec<Bite> {
    squares.iter().map(|&(row, col)| Bite { row, col }).collect()
}

fn is_game(shape: &Shape, game: &[Bite]) -> bool {
    let replay = Replay::new(shape, game);
    replay.illegal.is_none() && replay.left().is_empty()
}

#[test]
fn the_list_has_every_game_once_and_in_order() {
    for (shape, count) in rules::games(&Shape::new([4, 3, 3, 1])) {
        let all: Vec<_> = games(&shape).collect();
        assert_eq!(BigUint::from(all.len()), count);
        assert!(all.is_sorted_by(|a, b| a < b) && all.iter().all(|game| is_game(&shape, game)));
        assert!(has_more_games_than(&shape, all.len() as u32 - 1));
        assert!(!has_more_games_than(&shape, all.len() as u32));
    }
}

#[test]
fn the_list_of_a_huge_bar_starts_at_once() {
    let bar = Shape::bar(1000, 1000);
    assert!(has_more_games_than(&bar, u32::MAX));
    assert_eq!(games(&bar).nth(3), Some(bites(&[(1, 2), (3, 1), (1, 1)])));
}

/// Uniformity, exactly: not one game may own two tickets, or none.
#[test]
fn every_game_owns_one_ticket_however_coarse_the_rounding() {
    fn blanks<const BITS: u32>(shape: &Shape) -> usize {
        let sampler = Sampler::weigh::<BITS>(shape, &|_| true).unwrap();
        let tickets = usize::try_from(sampler.tickets()).unwrap();
        let mut owners: Vec<_> = (0..tickets + 5).filter_map(|t| sampler.owner(t.into())).collect();
        owners.sort();
        assert!(games(shape).eq(owners.iter().cloned()), "{shape}");
        tickets - owners.len()
    }
    let bound = Shape::new([4, 3, 2, 1]);
    assert_eq!(bound.inside().map(|shape| blanks::<31>(&shape)).sum::<usize>(), 0);
    assert!(bound.inside().map(|shape| blanks::<4>(&shape)).sum::<usize>() > 1000);
    assert!(blanks::<3>(&Shape::bar(3, 3)) > 100);
}

#[test]
fn weights_lie_just_above_the_counts() {
    for shape in [Shape::bar(7, 7), Shape::bar(40, 2), Shape::new([90, 3, 1, 1])] {
        let (count, tickets) = (
            &rules::games(&shape)[&shape],
            Sampler::weigh::<31>(&shape, &|_| true).unwrap().tickets(),
        );
        assert!(*count <= tickets && tickets <= count + (count >> 16), "{shape}");
    }
}

/// Pearson's statistic in standard deviations above its mean, given each outcome's probability.
fn surprise<T: Ord>(draws: impl Iterator<Item = T>, chances: &BTreeMap<T, f64>) -> f64 {
    let mut seen = BTreeMap::new();
    draws.for_each(|outcome| *seen.entry(outcome).or_insert(0.0) += 1.0);
    assert!(seen.keys().all(|outcome| chances.contains_key(outcome)));
    let total: f64 = seen.values().sum();
    let term = |(outcome, chance): (&T, &f64)| {
        (seen.get(outcome).unwrap_or(&0.0) - total * chance).powi(2) / (total * chance)
    };
    let freedom = chances.len() as f64 - 1.0;
    (chances.iter().map(term).sum::<f64>() - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn draws_are_uniform_and_the_test_would_notice() {
    let shape = Shape::bar(3, 2);
    let sampler = Sampler::new(&shape, &|_| true).unwrap().unwrap();
    let chances = games(&shape).map(|game| (game, 1.0 / 58.0)).collect();
    assert!(surprise(sampler.games(1).take(30_000), &chances) < 4.0);
    // Dropping a fifth of the long games is a bias that must show.
    let biased = sampler.games(1).enumerate().filter(|(i, game)| game.len() < 5 || i % 5 > 0);
    assert!(surprise(biased.map(|(_, game)| game).take(30_000), &chances) > 10.0);
}

#[test]
fn lengths_are_distributed_as_they_should_be_where_weights_are_rounded() {
    use num_traits::ToPrimitive;
    let shape = Shape::bar(6, 6);
    let by_bites = &rules::games_by_bites(&shape)[&shape];
    let total = by_bites.iter().sum::<BigUint>().to_f64().unwrap();
    let class = |length: usize| length.clamp(22, 33);
    let mut chances = BTreeMap::new();
    for (length, count) in by_bites.iter().enumerate() {
        *chances.entry(class(length)).or_insert(0.0) += count.to_f64().unwrap() / total;
    }
    let sampler = Sampler::new(&shape, &|_| true).unwrap().unwrap();
    assert!(sampler.games(2).take(50).all(|game| is_game(&shape, &game)));
    assert!(surprise(sampler.games(2).take(10_000).map(|game| class(game.len())), &chances) < 4.0);
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert!(Sampler::needs(&Shape::bar(12, 12)).unwrap().memory < 1e8);
    assert!(Sampler::needs(&Shape::bar(15, 15)).is_ok());
    for shape in [Shape::bar(16, 16), Shape::bar(1000, 1000), Shape::bar(1, u32::MAX)] {
        assert!(Sampler::needs(&shape).is_err());
    }
}

#[test]
fn a_replay_stops_at_the_first_illegal_bite() {
    let replay = |squares: &[(u32, u32)]| {
        let replay = Replay::new(&Shape::bar(2, 3), &bites(squares));
        (replay.positions.len() - 1, replay.illegal)
    };
    assert_eq!(replay(&[(2, 3), (1, 2), (1, 1)]), (3, None));
    assert_eq!(replay(&[(2, 3), (3, 1), (9, 9)]), (1, Some(Illegal::Outside)));
    assert_eq!(replay(&[(0, 1)]), (0, Some(Illegal::Outside)));
    assert_eq!(replay(&[(2, 3), (1, 2), (2, 1), (2, 2)]), (3, Some(Illegal::Eaten(2))));
    assert_eq!(replay(&[(1, 1), (1, 1)]), (1, Some(Illegal::Over)));
}
