//! One stage, ready to sweep: its two schedules, and where its targets lie.

use std::ops::Range;

use chomp_lattice::Shape;
use chomp_lattice::cut::{Cut, Layer, Schedule, Slots, Terms};

use super::choice::CutChoice;
use super::join::Join;
use super::readings::Probe;
use super::slots::Lists;
use crate::SweepSpec;

pub struct Stage {
    pub index: u32,
    /// Whether another stage is swept after it.
    pub hands_over: bool,
    /// If the count ends with it.
    pub join: Option<Join>,
    pub symmetric: bool,
    pub arms: Schedule,
    pub leg_terms: Terms,
    pub leg_slots: Lists,
    /// With symmetry, the slot of each term that the arms pass on, and where each arm's begin.
    mirror_slots: Vec<u32>,
    mirror_starts: Vec<u32>,
    leg_layers: Vec<Layer>,
    /// Its targets, by arm.
    pub probes: Vec<Probe>,
}

impl Stage {
    pub fn new(spec: &SweepSpec, choice: CutChoice, index: u32) -> Stage {
        let (cut, CutChoice { symmetric, join, .. }) = (Cut::new(&spec.shape, choice.cut), choice);
        let targets = if join { &[][..] } else { &spec.targets };
        let arms = Schedule::new(&cut.arms(index));
        let own_legs = (!symmetric).then(|| Schedule::new(&cut.legs(index)));
        let legs = own_legs.as_ref().unwrap_or(&arms);
        let probe = |(target, position): (usize, &Shape)| {
            let (mut arm, mut leg) = cut.split(position);
            if symmetric && leg.area() < arm.area() {
                std::mem::swap(&mut arm, &mut leg);
            }
            Probe { arm: arms.index_of(&arm), leg: legs.index_of(&leg), target }
        };
        let here = targets.iter().enumerate().filter(|(_, target)| cut.stage_of(target) == index);
        let mut probes: Vec<Probe> = here.map(probe).collect();
        probes.sort_unstable();
        let leg_slots = Slots::new(legs);
        let (mut mirror_slots, mut mirror_starts) = (Vec::new(), vec![0]);
        for arm in 0..if symmetric { arms.diagrams() } else { 0 } {
            let slot = |(leg, term): (usize, usize)| leg_slots.read(leg, term);
            mirror_slots.extend(arms.passed_on(arm..arm + 1).map(slot));
            mirror_starts.push(mirror_slots.len() as u32);
        }
        let hands_over = index + 1 < choice.stages(&spec.shape);
        Stage {
            index,
            hands_over,
            join: (join && !hands_over).then(|| Join::new(&spec.shape, choice.cut, symmetric)),
            symmetric,
            leg_terms: legs.terms(),
            leg_slots: leg_slots.narrowed().map_or(Lists::Wide(leg_slots), Lists::Narrow),
            mirror_slots,
            mirror_starts,
            leg_layers: legs.layers().to_vec(),
            probes,
            arms,
        }
    }

    /// The number of layers.
    pub fn ranks(&self) -> usize {
        self.arms.layers().len()
    }

    /// The arms of a rank; none past the last.
    pub fn layer(&self, rank: usize) -> Layer {
        self.arms.layers().get(rank).copied().unwrap_or_default()
    }

    /// The layers of legs that the rows of a rank compute.
    pub fn leg_layers(&self, rank: usize) -> &[Layer] {
        &self.leg_layers[if self.symmetric { rank } else { 0 }..]
    }

    fn leg_numbers(&self, rank: usize, numbers: fn(&Layer) -> Range<usize>) -> Range<usize> {
        let layers = self.leg_layers(rank);
        numbers(&layers[0]).start..numbers(&layers[layers.len() - 1]).end
    }

    /// The legs that the rows of a rank compute.
    pub fn legs(&self, rank: usize) -> Range<usize> {
        self.leg_numbers(rank, Layer::all)
    }

    /// The full ones among them, numbered as in the handover that this stage writes.
    pub fn full_legs(&self, rank: usize) -> Range<usize> {
        self.leg_numbers(rank, Layer::among_full)
    }

    /// The others, numbered as in the handover that this stage reads.
    pub fn short_legs(&self, rank: usize) -> Range<usize> {
        self.leg_numbers(rank, Layer::among_short)
    }

    /// With symmetry, the slots that take the cells of these arms' mirror.
    pub fn mirror_slots(&self, arms: &Range<usize>) -> &[u32] {
        &self.mirror_slots
            [self.mirror_starts[arms.start] as usize..self.mirror_starts[arms.end] as usize]
    }

    /// The positions that a layer computes.
    pub fn work(&self, rank: usize) -> f64 {
        self.layer(rank).all().len() as f64 * self.legs(rank).len() as f64
    }
}
