//! What the workers of a pass send each other, counted from the real deals and with no rows.

use crate::Crew;
use crate::layered::job::Layered;
use crate::layered::model::Traffic;
use crate::layered::workers::deal::Deal;
use crate::layered::workers::flow::{Delivery, Flow};
use crate::layered::workers::records::Pieces;

/// What each worker and each node sends and receives in one layer.
struct Meters {
    crew: Crew,
    workers: Vec<[usize; 2]>,
    nodes: Vec<[usize; 2]>,
}

impl Meters {
    fn new(crew: Crew) -> Meters {
        Meters { crew, workers: vec![[0; 2]; crew.workers], nodes: vec![[0; 2]; crew.nodes()] }
    }

    fn add(&mut self, from: usize, Delivery { bytes, to, .. }: Delivery) {
        if from == to {
            return;
        }
        let bytes = Pieces::USUAL.record_bytes(&bytes);
        self.workers[from][0] += bytes;
        self.workers[to][1] += bytes;
        let (from, to) = (self.crew.node_of(from), self.crew.node_of(to));
        if from != to {
            self.nodes[from][0] += bytes;
            self.nodes[to][1] += bytes;
        }
    }
}

impl Traffic {
    /// Goes through every row of a pass, but for the readings.
    pub fn count(job: &Layered, crew: Crew) -> Traffic {
        let (mut traffic, mut handover_writers) = (Traffic::default(), Vec::new());
        for stage in (0..job.stages).map(|index| job.stage(index)) {
            let deals = Deal::all(&stage, job.packing, crew);
            let (mut writers, mut panels) =
                (std::mem::take(&mut handover_writers).into_iter(), Vec::new());
            for rank in 0..deals.len() {
                let flow = Flow { stage: &stage, deals: &deals, packing: job.packing, rank };
                let mut meters = Meters::new(crew);
                for (group, &owner) in flow.deal().owners.iter().enumerate() {
                    let written = flow.sums_out(group).chain(flow.mirrors_out(group));
                    written.for_each(|row| meters.add(owner, row));
                    let handover = flow.handover_in(group).zip(&mut writers);
                    handover.for_each(|(row, from)| meters.add(from, row));
                    handover_writers.extend(flow.handover_out(group).map(|_| owner));
                    for name in flow.panels(group).into_iter().flatten() {
                        let band = stage.join.as_ref().and_then(|join| join.band_of(name));
                        panels.extend([name].into_iter().chain(band).map(|name| (name, owner)));
                    }
                }
                for &(name, owner) in &panels {
                    flow.lent(name).for_each(|slice| meters.add(owner, slice));
                }
                traffic.add_layer(&meters);
                traffic.add_work(flow, crew);
            }
        }
        traffic
    }

    fn add_layer(&mut self, Meters { workers, nodes, .. }: &Meters) {
        let sent = |meters: &[[usize; 2]]| meters.iter().map(|[sent, _]| *sent as f64).sum::<f64>();
        self.bytes += sent(workers);
        self.between_nodes += sent(nodes);
        self.busiest_link += nodes.iter().flatten().copied().max().unwrap_or(0) as f64;
        self.busiest_worker +=
            workers.iter().map(|[sent, received]| sent + received).max().unwrap_or(0) as f64;
    }

    fn add_work(&mut self, flow: Flow<'_>, crew: Crew) {
        // A group's sweep of its legs costs about as much as reading its rows.
        let leg_sweep = flow.packing.lanes * flow.stage.leg_terms.count();
        let mut work = vec![0; crew.workers];
        for (group, &owner) in flow.deal().owners.iter().enumerate() {
            work[owner] += leg_sweep + flow.sums_in(group).count();
        }
        let legs = flow.stage.legs(flow.rank).len() as f64;
        self.mean_work += legs * work.iter().sum::<usize>() as f64 / crew.workers as f64;
        self.most_work += legs * work.into_iter().max().unwrap_or(0) as f64;
    }
}
