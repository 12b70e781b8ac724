//! Runs passes one after another in this process, with nothing saved.

use web_time::Instant;

use crate::{Alone, Finished, Job, Progress, Review, Shortage, Sweep, on_threads};

/// Runs one pass to its end.
pub fn run_pass(sweep: &mut dyn Sweep, pass: usize) -> Vec<u64> {
    sweep.begin(pass);
    while !sweep.step(&mut Alone) {}
    sweep.readings(&mut Alone)
}

/// Runs a whole job. Fails if its passes disagree, or the system refuses memory or threads.
pub fn run_job(job: &dyn Job, threads: usize) -> Result<Finished, String> {
    let run = || run_watched(job, threads, |_| Ok(()), |why| why);
    let outcome = if threads > 1 { on_threads(threads, run) } else { Shortage::catch(run) };
    outcome.map_err(|shortage| shortage.to_string())?
}

/// Runs a whole job on the caller's threads. `before_step` may end it with an error, and `failure`
/// makes the error of passes that disagree.
pub fn run_watched<E>(
    job: &dyn Job,
    threads: usize,
    mut before_step: impl FnMut(Progress) -> Result<(), E>,
    failure: impl FnOnce(String) -> E,
) -> Result<Finished, E> {
    let (mut finished, mut sweep, started) = (Finished::new(), job.sweep(threads), Instant::now());
    loop {
        let passes = match job.review(&finished) {
            Review::Complete => return Ok(finished),
            Review::Run(passes) => passes,
            Review::Redo(pass) => {
                return Err(failure(format!("pass {pass} disagrees with the others")));
            }
            Review::Inconsistent(why) => return Err(failure(why)),
        };
        let planned = finished.len() + passes.len();
        for pass in passes {
            sweep.begin(pass);
            loop {
                let done = (finished.len() as f64 + sweep.done()) / planned as f64;
                let paced = Progress::paced(done, started.elapsed());
                before_step(paced.of_passes(finished.len(), planned, sweep.reached()))?;
                if sweep.step(&mut Alone) {
                    break;
                }
            }
            finished.insert(pass, sweep.readings(&mut Alone));
        }
    }
}
