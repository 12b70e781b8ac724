//! What a pass would take here: its traffic, and the cost model scaled by a trial run.

mod count;

use std::thread::available_parallelism;

use chomp_lattice::Shape;
use web_time::Instant;

use super::choice::CutChoice;
use super::job::Layered;
use super::model::Traffic;
use super::pass::LayeredSweep;
use crate::{Crew, Forecast, Ring, SweepSpec, Values, on_threads, run_pass};

/// Traffic is counted if that takes no more than this many rows do, about half a second.
const MOST_COUNTED: f64 = 4e6;

/// A pass shorter than this is not worth a trial.
const WORTH_A_TRIAL: f64 = 0.05;

/// The trials take about this long in all.
const TRIAL_SECONDS: f64 = 1.0;

pub fn forecast(job: &Layered, crew: Crew) -> Forecast {
    let is_counted = crew.workers > 1 && job.model.counting_effort(crew) <= MOST_COUNTED;
    let traffic = if is_counted { Traffic::count(job, crew) } else { job.model.traffic(crew) };
    let nominal = job.model.beyond_a_trial().seconds(crew, &traffic);
    let slowness = if nominal < WORTH_A_TRIAL { None } else { slowness(job, crew.threads) };
    Forecast {
        seconds: nominal * slowness.unwrap_or(1.0),
        exchanged: traffic.bytes * job.model.windows(),
        between_nodes: traffic.between_nodes * job.model.windows(),
        busiest_link: traffic.busiest_link * job.model.windows(),
        balance: traffic.balance(),
        widest_layer: Some(job.model.widest_layer()),
    }
}

/// How many times longer than the model says a pass takes on this machine. The trial is the
/// largest square that there is time for, so that its rows outgrow the caches as a real job's do.
fn slowness(job: &Layered, threads: usize) -> Option<f64> {
    let games = |ring: Ring| Values::Games(vec![ring; 2]);
    let (largest, values) = match &job.spec.values {
        Values::Losing => (18, Values::Losing),
        Values::Grundy => (16, games(Ring { modulus: 2, weight: 1 })),
        Values::Games(rings) => (if job.packing.bits == 16 { 16 } else { 15 }, games(rings[0])),
    };
    let (threads, start) = (threads.min(available_parallelism().ok()?.get()), Instant::now());
    let has_time_for = |seconds: f64| start.elapsed().as_secs_f64() + seconds < TRIAL_SECONDS;
    let mut slowness = None;
    for side in largest - 2..=largest {
        let (shape, choice) =
            (Shape::bar(side, side), CutChoice { cut: 0, symmetric: true, ..job.choice });
        let spec = SweepSpec { targets: vec![shape.clone()], shape, values: values.clone() };
        let trial = Layered::new(spec, choice, job.kernel).ok()?;
        let nominal =
            trial.model.beyond_a_trial().warm_seconds(Crew::lone(threads), &Traffic::default());
        if slowness.is_some_and(|slowness| !has_time_for(2.0 * slowness * nominal)) {
            break;
        }
        let timed = || {
            let mut sweep = LayeredSweep::new(&trial, threads);
            let mut time = || {
                let start = Instant::now();
                run_pass(&mut sweep, 0);
                start.elapsed().as_secs_f64()
            };
            // The first pass pays for fresh memory, and any may be disturbed.
            let fastest = time().min(time());
            if side == largest && has_time_for(fastest) { fastest.min(time()) } else { fastest }
        };
        slowness = Some(on_threads(threads, timed).ok()? / nominal);
    }
    slowness
}
