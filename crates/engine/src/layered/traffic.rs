//! What the workers of a pass would send each other, and how evenly they would be loaded, from the
//! real deals and with no rows.

use super::Layered;
use super::deal::Deal;
use super::join::{Batch, Join};
use super::key::{PIECE_BYTES, Sheet};
use super::mirror::Reflection;
use super::panel::cell_bytes;
use super::post::RECORD_OVERHEAD;
use super::stage::Stage;
use crate::Crew;

/// Totals over a pass.
#[derive(Default)]
pub struct Traffic {
    /// The bytes that all workers send.
    pub bytes: f64,
    pub between_nodes: f64,
    /// Summed by layer: the most that one node sends or receives, and that one worker copies.
    pub busiest_link: f64,
    pub busiest_postman: f64,
    /// Summed by layer: the mean worker's work, and the busiest one's.
    pub mean_work: f64,
    pub most_work: f64,
}

/// The bytes that each run of so many workers sends and receives in one layer.
struct Flows(Vec<[f64; 2]>, usize);

impl Flows {
    /// Counts a row of this length.
    fn add(&mut self, from: usize, to: usize, bytes: usize) {
        let (from, to) = (from / self.1, to / self.1);
        if from != to {
            self.0[from][0] += record(bytes);
            self.0[to][1] += record(bytes);
        }
    }

    /// Counts, from each worker to each other, the product of what the first has `offered` and the
    /// sum of what the second has `wanted`.
    fn add_all_to_all(&mut self, offered: &[f64], wanted: impl Iterator<Item = (usize, f64)>) {
        let offered: Vec<f64> = offered.chunks(self.1).map(|run| run.iter().sum()).collect();
        let mut sums = vec![0.0; offered.len()];
        wanted.for_each(|(worker, amount)| sums[worker / self.1] += amount);
        let (all_offered, all_wanted) = (offered.iter().sum::<f64>(), sums.iter().sum::<f64>());
        for ((flow, offered), wanted) in self.0.iter_mut().zip(offered).zip(sums) {
            flow[0] += offered * (all_wanted - wanted);
            flow[1] += wanted * (all_offered - offered);
        }
    }
}

/// The bytes of the records that carry a row.
fn record(bytes: usize) -> f64 {
    (bytes + RECORD_OVERHEAD * bytes.div_ceil(PIECE_BYTES)) as f64
}

impl Traffic {
    pub fn of(job: &Layered, crew: Crew) -> Traffic {
        let (mut traffic, mut writers) = (Traffic::default(), Vec::new());
        // Each exchange ends with a mark from every worker to every other.
        let marks = (crew.workers * (crew.workers - 1) * RECORD_OVERHEAD) as f64;
        for stage in (0..job.stages).map(|index| job.stage(index)) {
            let deals = Deal::all(&stage, job.format, crew);
            let mut handed = std::mem::take(&mut writers).into_iter();
            for (rank, deal) in deals.iter().enumerate() {
                let mut both = [1, crew.per_node]
                    .map(|run| Flows(vec![[0.0; 2]; crew.workers.div_ceil(run)], run));
                let handed_bytes = job.format.bytes(stage.short_legs(rank)).len();
                for (arms, owner) in deal.runs() {
                    for writer in handed.by_ref().take(stage.short_arms(rank, &arms).len()) {
                        both.iter_mut().for_each(|flows| flows.add(writer, owner, handed_bytes));
                    }
                    writers.extend(stage.full_arms(rank, &arms).map(|_| owner));
                }
                for flows in &mut both {
                    if let Some(next) = deals.get(rank + 1) {
                        add_sums(flows, job, &stage, rank, [deal, next]);
                    }
                    if let Some(join) = &stage.join {
                        add_slices(flows, join, &stage, &deals[..=rank]);
                    }
                }
                let [workers, nodes] = both.map(|flows| flows.0);
                traffic.bytes += marks + workers.iter().map(|[sent, _]| sent).sum::<f64>();
                traffic.between_nodes += nodes.iter().map(|[sent, _]| sent).sum::<f64>();
                traffic.busiest_link += nodes.iter().flatten().copied().fold(0.0, f64::max);
                traffic.busiest_postman += workers.iter().map(|[a, b]| a + b).fold(0.0, f64::max);
                traffic.add_work(job, &stage, rank, deal, crew.workers);
            }
            traffic.bytes += marks;
        }
        // The findings are shared in an exchange of their own.
        traffic.bytes += 2.0 * marks;
        traffic
    }

    fn add_work(&mut self, job: &Layered, stage: &Stage, rank: usize, deal: &Deal, workers: usize) {
        // A group's sweep of its legs costs about as much as reading its rows.
        let leg_sweep = job.format.lanes * stage.leg_terms.count();
        let mut work = vec![0; workers];
        for (arms, &owner) in deal.groups.iter().zip(&deal.owners) {
            work[owner] += leg_sweep + arms.map(|arm| stage.arms.inputs(arm)).sum::<usize>();
        }
        let legs = stage.legs(rank).len() as f64;
        self.mean_work += legs * work.iter().sum::<usize>() as f64 / workers as f64;
        self.most_work += legs * work.into_iter().max().unwrap_or(0) as f64;
    }
}

/// The running sums that a layer writes for the next, and their mirrors.
fn add_sums(
    flows: &mut Flows,
    job: &Layered,
    stage: &Stage,
    rank: usize,
    [deal, next]: [&Deal; 2],
) {
    let row_bytes = job.format.bytes(stage.legs(rank + 1)).len();
    let mut mirrors = vec![0.0; flows.0.len() * flows.1];
    for (arms, &writer) in deal.groups.iter().zip(&deal.owners) {
        let mut rows = 0;
        for (arm, _) in stage.arms.passed_on(arms) {
            flows.add(writer, next.owner_of(arm), row_bytes);
            rows += 1;
        }
        mirrors[writer] += record(Reflection::bytes(rows, job.format));
    }
    if stage.symmetric {
        flows.add_all_to_all(&mirrors, next.owners.iter().map(|&target| (target, 1.0)));
    }
}

/// The slices of panels that the last of `deals` reads.
fn add_slices(flows: &mut Flows, join: &Join, stage: &Stage, deals: &[Deal]) {
    let layer = deals.len() - 1;
    let batch = Batch::new(join, stage, layer, &deals[layer].groups.all());
    let sheets =
        [Sheet::Handover, Sheet::Arrivals].into_iter().chain(join.symmetric.then_some(Sheet::Band));
    for sheet in sheets {
        let (factor, reader) = (join.factor(sheet), join.reader(sheet));
        let read = batch.readers(sheet);
        let mut panels = vec![0.0; flows.0.len() * flows.1];
        for (made_in, deal) in deals.iter().enumerate() {
            let own = factor.among(stage, made_in, &deal.groups.all());
            let serves =
                |cells: std::ops::Range<usize>| !read.is_empty() && cells.contains(&read.start);
            if own.is_empty()
                || !batch.reads(sheet, own.start)
                || !serves(join.cells(sheet, factor.arms.rank_of(own.start)))
            {
                continue;
            }
            for (arms, &owner) in deal.groups.iter().zip(&deal.owners) {
                panels[owner] += f64::from(!factor.among(stage, made_in, &arms).is_empty());
            }
        }
        let slice =
            |(arms, owner)| (owner, record(cell_bytes(&reader.among(stage, layer, &arms)).len()));
        flows.add_all_to_all(&panels, deals[layer].runs().map(slice));
    }
}
