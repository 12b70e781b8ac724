//! What a pass would take here: its real deals, and the cost model scaled by a trial run.

use std::ops::Range;
use std::time::Instant;

use chomp_lattice::Shape;

use super::deal::{Deal, keeper};
use super::exchange::RECORD_OVERHEAD;
use super::{Layered, Layout};
use crate::{Crew, Forecast, Job, Ring, Survey, Values, run_pass};

/// A pass shorter than this is not worth a trial.
const WORTH_A_TRIAL: f64 = 0.05;

pub fn forecast(job: &Layered, crew: Crew) -> Forecast {
    let (exchanged, balance) = if crew.workers > 1 { traffic(job, crew) } else { (0.0, 1.0) };
    let nominal = job.needs(crew).seconds;
    let seconds =
        if nominal < WORTH_A_TRIAL { nominal } else { nominal * slowness(job, crew.threads) };
    Forecast { seconds, exchanged, balance, widest_layer: Some(job.model.widest_layer()) }
}

/// The bytes that a pass sends, and its load balance.
fn traffic(job: &Layered, crew: Crew) -> (f64, f64) {
    let format = job.format;
    let (mut bytes, mut all_work, mut longest_work) = (0.0, 0.0, 0.0);
    for stage in (0..job.cut.stages()).map(|index| job.stage(index)) {
        for (rank, deal) in Deal::all(&stage, format, crew).enumerate() {
            let record = |values| (format.bytes(values).len() + RECORD_OVERHEAD) as f64;
            bytes += deal.crossing as f64 * record(stage.legs(rank));
            // For each worker: its groups, and the rows that they read.
            let mut loads = vec![(0, 0); crew.workers];
            for (arms, &owner) in deal.groups.iter().zip(&deal.owners) {
                let kept_elsewhere = |numbers: Range<usize>| {
                    numbers.filter(|&number| keeper(number, crew.workers) != owner).count() as f64
                };
                bytes += kept_elsewhere(stage.short_arms(rank, &arms))
                    * record(stage.short_legs(rank))
                    + kept_elsewhere(stage.full_arms(rank, &arms)) * record(stage.full_legs(rank));
                loads[owner].0 += 1;
                loads[owner].1 += arms.map(|arm| stage.arms.inputs(arm)).sum::<usize>();
            }
            if stage.symmetric {
                let mirrors = |&(groups, rows): &(usize, usize)| {
                    let mirrors = rows * format.cell_bytes() + groups * RECORD_OVERHEAD;
                    mirrors as f64 * (deal.groups.count() - groups) as f64
                };
                bytes += loads.iter().map(mirrors).sum::<f64>();
            }
            // A group's sweep of its legs costs about as much as reading its rows.
            let leg_sweep = format.lanes * stage.leg_terms.count();
            let work = loads.iter().map(|(groups, rows)| (groups * leg_sweep + rows) as f64);
            let legs = stage.legs(rank).len() as f64;
            all_work += legs * work.clone().sum::<f64>();
            longest_work += legs * work.fold(0.0, f64::max);
        }
    }
    (bytes * job.model.windows(), all_work / (longest_work * crew.workers as f64))
}

/// How many times longer than the model says a pass takes on this machine. The trial's rows are
/// too many for the caches, like those of any job that is worth planning.
fn slowness(job: &Layered, threads: usize) -> f64 {
    let (side, values) = match &job.survey.values {
        Values::Losing => (18, Values::Losing),
        Values::Grundy => (16, Values::Games(vec![Ring { modulus: 2, weight: 1 }])),
        Values::Games(rings) => {
            (if job.format.bits == 16 { 16 } else { 15 }, Values::Games(rings[..1].to_vec()))
        }
    };
    let survey = Survey { shape: Shape::bar(side, side), targets: Vec::new(), values };
    let Ok(trial) = Layered::new(survey, Layout { cut: 0, symmetric: true }, job.kernel) else {
        return 1.0;
    };
    let threads = threads.min(rayon::current_num_threads());
    let mut sweep = trial.sweep(threads);
    let timed = |_| {
        let start = Instant::now();
        run_pass(&mut *sweep, 0);
        start.elapsed().as_secs_f64()
    };
    // The first run also pays for touching fresh memory.
    let fastest = (0..3).map(timed).fold(f64::INFINITY, f64::min);
    fastest / trial.needs(Crew { workers: 1, threads }).seconds
}
