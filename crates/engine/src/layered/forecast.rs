//! What a pass would take here: its real deals, and the cost model scaled by a trial run.

use std::thread::available_parallelism;

use chomp_lattice::Shape;
use web_time::Instant;

use super::choice::CutChoice;
use super::job::Layered;
use super::pass::LayeredSweep;
use super::traffic::Traffic;
use crate::{Crew, Forecast, Ring, SweepSpec, Values, on_threads, run_pass};

/// A pass shorter than this is not worth a trial.
const WORTH_A_TRIAL: f64 = 0.05;

/// The fastest of these counts: the first pays for fresh memory, and any may be disturbed.
const TRIAL_PASSES: u32 = 4;

pub fn forecast(job: &Layered, crew: Crew) -> Forecast {
    let traffic = if crew.workers > 1 { Traffic::count(job, crew) } else { Traffic::default() };
    let nominal = job.model.beyond_a_trial().seconds(crew, traffic.busiest_worker);
    let slowness = if nominal < WORTH_A_TRIAL { None } else { slowness(job, crew.threads) };
    Forecast {
        seconds: nominal * slowness.unwrap_or(1.0),
        exchanged: traffic.bytes * job.model.windows(),
        between_nodes: traffic.between_nodes * job.model.windows(),
        busiest_link: traffic.busiest_link * job.model.windows(),
        balance: if crew.workers > 1 { traffic.mean_work / traffic.most_work } else { 1.0 },
        widest_layer: Some(job.model.widest_layer()),
    }
}

/// How many times longer than the model says a pass takes on this machine. The trial's rows are
/// too many for the caches, like those of any job that is worth planning.
fn slowness(job: &Layered, threads: usize) -> Option<f64> {
    let games = |ring: Ring| Values::Games(vec![ring; 2]);
    let (side, values) = match &job.spec.values {
        Values::Losing => (18, Values::Losing),
        Values::Grundy => (16, games(Ring { modulus: 2, weight: 1 })),
        Values::Games(rings) => (if job.packing.bits == 16 { 16 } else { 15 }, games(rings[0])),
    };
    let shape = Shape::bar(side, side);
    let choice = CutChoice { cut: 0, symmetric: true, join: job.choice.join };
    let trial =
        Layered::new(SweepSpec { targets: vec![shape.clone()], shape, values }, choice, job.kernel)
            .ok()?;
    let threads = threads.min(available_parallelism().ok()?.get());
    let timed = || {
        let mut sweep = LayeredSweep::new(&trial, threads);
        let time = |_| {
            let start = Instant::now();
            run_pass(&mut sweep, 0);
            start.elapsed().as_secs_f64()
        };
        (0..TRIAL_PASSES).map(time).fold(f64::INFINITY, f64::min)
    };
    Some(
        on_threads(threads, timed).ok()?
            / trial.model.beyond_a_trial().warm_seconds(Crew::lone(threads), 0.0),
    )
}
