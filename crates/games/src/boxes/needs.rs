//! The cost of a sweep, from the heads of evenly spaced positions.

use chomp_engine::Needs;

use super::ranking::Ranking;
use super::tables::{area, lifetime};

/// The most positions that one thread sweeps in a step, and the heads that a step lists or drops.
pub(super) const STEP: usize = 1 << 19;
const SAMPLES: f64 = 2000.0;
/// The bytes of a running sum beside its values: its entries in two lists, and the allocator's.
pub(super) const SUM_BYTES: f64 = 80.0;

/// The bytes of a node's tables, for each of its tails.
pub(super) fn table_bytes(ranking: &Ranking) -> f64 {
    3.0 * ranking.tail_lines() as f64 + 2.0
}

/// The time that they take to build, for each tail.
pub(super) fn tabling_nanoseconds(ranking: &Ranking) -> f64 {
    11.0 * ranking.tail_lines().pow(2) as f64
}

/// The needs of one pass with values of this many bytes.
pub(super) fn needs(ranking: &Ranking, value_bytes: usize, threads: usize) -> Needs {
    let (positions, value_bytes) = (ranking.positions(), value_bytes as f64);
    let samples = SAMPLES.min(positions);
    let (mut head, mut grown) = (vec![0; ranking.cut], Vec::new());
    let mut live = vec![0.0; ranking.cut * ranking.height as usize + 1];
    for sample in 0..samples as usize {
        let tails = ranking.tails(ranking.head_at((sample as f64 + 0.5) / samples, &mut head));
        let layer = area(&head);
        for line in 0..head.len() {
            if let layers @ 1.. = lifetime(ranking, &head, line, &mut grown) {
                let bytes = value_bytes + SUM_BYTES / tails as f64;
                live[layer..=layer + layers].iter_mut().for_each(|live| *live += bytes);
            }
        }
    }
    let sums = live.into_iter().fold(0.0, f64::max) * positions / samples;

    let (heads, lines) = (f64::from(ranking.heads()), ranking.lines.len() as f64);
    let (head_lines, tail_lines) = (ranking.cut as f64, lines - ranking.cut as f64);
    let tabled: f64 = (0..ranking.nodes()).map(|node| ranking.tails(node) as f64).sum();
    let tables = tabled * table_bytes(ranking) + f64::from(ranking.nodes()) * 32.0 * lines;
    let in_flight = value_bytes * ((STEP * threads) as f64).min(positions / 8.0);

    let a_position = (0.55 + 0.14 * value_bytes) * (head_lines + 2.0 * tail_lines);
    // Finding and placing a row of sums waits on memory.
    let a_head = 420.0 * head_lines;
    let nanoseconds =
        positions * a_position + heads * a_head + tabled * tabling_nanoseconds(ranking);
    Needs {
        positions,
        memory: sums + 36.0 * heads + tables + in_flight + ranking.bytes(),
        // Beside the sums, a save holds at most one value for the box and for each cell.
        state: Some(sums + 8.0 * (1.0 + lines * f64::from(ranking.height))),
        seconds: 1e-9 * nanoseconds * (0.2 + 0.8 / threads as f64),
        threaded: true,
        ..Needs::default()
    }
}
