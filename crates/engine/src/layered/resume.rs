//! What comes before the first layer of a stage, or of a resumed pass.

use super::group::Scratch;
use super::key::{Key, PanelKind};
use super::layer::LayerRun;
use super::mirror::Reflection;
use super::workers::threads::lock;
use crate::Link;

/// After a resume any worker may hold any part of a row. This brings each row whole to one worker.
/// A running sum or a panel goes to the one that would have written it.
pub fn gather_loaded_rows(run: &LayerRun<'_>, link: &mut dyn Link, scratch: &mut [Scratch]) {
    let (flow, workers) = (run.flow, run.crew.workers);
    let keys: Vec<Key> = lock(&run.holdings).saved_rows().map(|(key, _)| key).collect();
    run.forward(keys.into_iter().filter_map(|key| match key {
        Key::HandoverIn(n) | Key::HandoverOut(n) | Key::Settled { arm: n, .. } => {
            Some((key, n % workers))
        }
        Key::Panel(name) => {
            let factor = flow.stage.join.as_ref()?.factor(name.kind);
            let (rank, arm) = factor.arms.in_side(name.first_arm, flow.stage.arms.layers());
            Some((key, flow.deals[rank].owner_of(arm)))
        }
        _ => None,
    }));
    if let Some(before) = flow.previous() {
        for (group, &writer) in before.deal().owners.iter().enumerate() {
            run.forward(before.sums_out(group).map(|sum| (sum.key, writer)));
        }
    }
    exchange(run, link, scratch);
    lock(&run.holdings).list_loaded_panels();
}

/// Does for a first layer what the layer before does for any other: makes its mirrors, and brings
/// its rows to their readers.
pub fn supply_first_layer(run: &LayerRun<'_>, link: &mut dyn Link, scratch: &mut [Scratch]) {
    let flow = run.flow;
    run.send_older_rows(flow);
    let bands = |name| flow.slices_in(name).filter(move |_| name.kind == PanelKind::Band);
    run.lend(&lock(&run.holdings).panels, bands);
    if let Some(before) = flow.previous() {
        for group in before.deal().groups_of(run.me) {
            let sums = lock(&run.holdings).take_all(before.sums_out(group).map(|sum| sum.key), 0);
            let reflection = Reflection::new(before, group, &mut run.pool.lock());
            if let Some(mut reflection) = reflection {
                for strip in reflection.strips() {
                    reflection.reflect(strip, |row| sums[row].strip(strip));
                }
                run.place(before.mirrors_out(group), reflection.mirrors);
            }
            run.place(before.sums_out(group), sums);
        }
    }
    exchange(run, link, scratch);
}

fn exchange(run: &LayerRun<'_>, link: &mut dyn Link, scratch: &mut [Scratch]) {
    run.receive(run.exchange.deliver((link, run.pool), scratch));
}
