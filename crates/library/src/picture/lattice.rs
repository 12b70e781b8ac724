//! The lattice of the positions inside a diagram, layer by layer, with the games on each.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::tile::rounded;
use super::{Figure, Svg, check_limit};
use crate::{Error, Result, Shape};

const MOST_SQUARES: u64 = 64;
const MOST_POSITIONS: usize = 1_000;
/// The card of a position, the room for its miniature, and the gaps between cards.
const CARD: (usize, usize) = (64, 66);
const MINIATURE: f64 = 36.0;
const GAP: (usize, usize) = (22, 10);
const TOP: usize = 20;

/// Refuses a lattice that is too large to draw.
pub fn check_lattice(bound: &Shape) -> Result<()> {
    check_limit(bound.area(), "squares in its last layer", MOST_SQUARES)?;
    match bound.inside().nth(MOST_POSITIONS) {
        None => Ok(()),
        Some(_) => Err(Error::invalid(format!(
            "the picture would pass its limit of {MOST_POSITIONS} positions"
        ))),
    }
}

/// A column for each number of squares. A page can step through it: each card has its
/// `data-position`, its `data-layer`, and in `data-from` the position that each bite leaves.
pub fn lattice<'a>(
    bound: &'a Shape,
    games: impl Fn(&Shape) -> BigUint + 'a,
    modulus: Option<u64>,
) -> Figure<'a> {
    let mut layers = vec![Vec::new(); bound.area() as usize + 1];
    bound.inside().for_each(|position| layers[position.area() as usize].push(position));
    let tallest = layers.iter().map(Vec::len).max().unwrap_or(1);
    let (step, fall) = (CARD.0 + GAP.0, CARD.1 + GAP.1);
    let mut places = HashMap::new();
    for (area, layer) in layers.iter().enumerate() {
        let top = TOP + (tallest - layer.len()) * fall / 2;
        places.extend(
            layer
                .iter()
                .rev()
                .zip(0..)
                .map(|(it, index)| (it.clone(), (area * step, top + index * fall))),
        );
    }
    let unit = (MINIATURE / f64::from(bound.width().max(bound.height()))).min(12.0);
    Figure::new(layers.len() * step - GAP.0, TOP + tallest * fall - GAP.1, move |svg| {
        let mut lines = String::new();
        for position in layers.iter().flatten() {
            for less in left_by_bites(position).filter(|less| less.area() + 1 == position.area()) {
                let ((x, y), (from_x, from_y)) = (places[position], places[&less]);
                lines +=
                    &format!("M{} {}L{x} {}", from_x + CARD.0, from_y + CARD.1 / 2, y + CARD.1 / 2);
            }
        }
        svg.shape("path", &[("class", &"line"), ("d", &lines)]);
        for (area, layer) in layers.iter().enumerate() {
            svg.text("axis", area * step + CARD.0 / 2, 11, &format!("layer {area}"));
            layer.iter().rev().for_each(|it| card(svg, it, places[it], unit, &games, modulus));
        }
    })
}

fn left_by_bites(position: &Shape) -> impl Iterator<Item = Shape> + '_ {
    position.bites().filter_map(|at| position.bite(at))
}

fn card(
    svg: &mut Svg,
    position: &Shape,
    (x, y): (usize, usize),
    unit: f64,
    games: &dyn Fn(&Shape) -> BigUint,
    modulus: Option<u64>,
) {
    let from: Vec<String> = left_by_bites(position).map(|less| less.to_string()).collect();
    let terms: Vec<String> = left_by_bites(position).map(|less| games(&less).to_string()).collect();
    let total = games(position).to_string();
    let sum = match modulus {
        _ if terms.len() < 2 => total.clone(),
        Some(modulus) => format!("{} = {total} modulo {modulus}", terms.join(" + ")),
        None => format!("{} = {total}", terms.join(" + ")),
    };
    let place = format!("translate({x} {y})");
    svg.inline(
        "g",
        &[
            ("transform", &place),
            ("data-position", position),
            ("data-layer", &position.area()),
            ("data-from", &from.join(" ")),
        ],
        |svg| {
            svg.title(&format!("games on {position}: {sum}"));
            svg.shape(
                "rect",
                &[("class", &"card"), ("width", &CARD.0), ("height", &CARD.1), ("rx", &6)],
            );
            let (left, side) =
                ((CARD.0 as f64 - unit * f64::from(position.width())) / 2.0, unit * 0.9);
            let mut squares = position.bites().map(|at| {
                let (x, y) =
                    (left + unit * f64::from(at.col - 1), 7.0 + unit * f64::from(at.row - 1));
                format!("M{x:.1} {y:.1}h{side:.1}v{side:.1}h-{side:.1}z")
            });
            svg.shape("path", &[("class", &"poison"), ("d", &squares.next().unwrap_or_default())]);
            svg.shape("path", &[("class", &"chocolate"), ("d", &squares.collect::<String>())]);
            svg.text("dark", CARD.0 / 2, CARD.1 - 7, &rounded(&total));
        },
    );
}
