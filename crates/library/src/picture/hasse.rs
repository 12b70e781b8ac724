//! A poset as its Hasse diagram, with the poison at the foot.

use chomp_lattice::poset::Order;
use num_bigint::BigUint;

use super::{Figure, Tile};

const GAP_ACROSS: usize = 14;
const GAP_DOWN: usize = 30;
const MOST_LETTERS: usize = 12;

/// As much of a label as a tile holds.
pub fn shortened(label: &str) -> String {
    match label.chars().nth(MOST_LETTERS) {
        Some(_) => label.chars().take(MOST_LETTERS - 1).chain(['…']).collect(),
        None => label.into(),
    }
}

/// There is a tile for each element.
pub fn diagram(order: &Order, tiles: Vec<Tile>) -> Figure<'static> {
    let (width, height) = Tile::size_for(&tiles);
    let (step, fall) = (width + GAP_ACROSS, height + GAP_DOWN);
    let mut levels = vec![Vec::new(); order.depth() as usize + 1];
    order
        .elements()
        .zip(order.levels())
        .for_each(|(element, level)| levels[level as usize].push(element));
    let (widest, depth) = (levels.iter().map(Vec::len).max().unwrap_or(1), levels.len());
    let covers = covers(order);
    let mut places = vec![(0, 0); order.len()];
    for (level, elements) in levels.iter_mut().enumerate() {
        // Place each element above the middle of those that it covers, so that lines are short and
        // seldom cross.
        elements.sort_by_cached_key(|&element| {
            let below = &covers[element as usize];
            below.iter().map(|&x| places[x as usize].0).sum::<usize>() / below.len().max(1)
        });
        let left = (widest - elements.len()) * step / 2;
        for (index, &element) in elements.iter().enumerate() {
            places[element as usize] = (left + index * step, (depth - 1 - level) * fall);
        }
    }
    Figure::new(widest * step - GAP_ACROSS, depth * fall - GAP_DOWN, move |svg| {
        let line = |(x, y): (usize, usize), below: u32| {
            let (to_x, to_y) = places[below as usize];
            format!("M{} {}L{} {}", x + width / 2, y + height - 1, to_x + width / 2, to_y + 1)
        };
        let lines = places
            .iter()
            .zip(&covers)
            .flat_map(|(&at, below)| below.iter().map(move |&it| line(at, it)));
        svg.shape("path", &[("class", &"line"), ("d", &lines.collect::<String>())]);
        tiles.iter().zip(&places).for_each(|(tile, &at)| tile.draw(svg, at, (width, height)));
    })
}

/// For each element, those just below it. An order may also list some that are further down.
fn covers(order: &Order) -> Vec<Vec<u32>> {
    let mut below: Vec<BigUint> = Vec::new();
    let covered = |element| {
        let lower = order.lower(element);
        let mut all = lower.iter().fold(BigUint::ZERO, |all, &x| all | &below[x as usize]);
        let covered = lower.iter().copied().filter(|&x| !all.bit(x.into())).collect();
        lower.iter().for_each(|&x| all.set_bit(x.into(), true));
        below.push(all);
        covered
    };
    order.elements().map(covered).collect()
}
