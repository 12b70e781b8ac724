//! Runs a job's passes one after another on the caller's thread, with nothing saved.

use chomp_engine::{Alone, Finished, Job, Review};

use super::{Progress, Watch};
use crate::{Error, Result};

/// The readings of a complete job. `report` hears of every step.
pub fn run_solo(job: &dyn Job, watch: &Watch<'_>, report: impl Fn(Progress)) -> Result<Finished> {
    let (mut finished, mut sweep) = (Finished::new(), job.sweep(1));
    loop {
        let passes = match job.review(&finished) {
            Review::Complete => return Ok(finished),
            Review::Run(passes) => passes,
            Review::Redo(pass) => {
                return Err(Error::failed(format!("pass {pass} disagrees with the others")));
            }
            Review::Inconsistent(why) => return Err(Error::failed(why)),
        };
        let planned = finished.len() + passes.len();
        for pass in passes {
            sweep.begin(pass);
            loop {
                let done = (finished.len() as f64 + sweep.done()) / planned as f64;
                let (paced, reached) = (watch.paced(done), sweep.reached());
                let left = paced.left.filter(|_| reached.is_none());
                report(Progress { finished: finished.len(), planned, left, reached, ..paced });
                watch.cancel.check()?;
                if sweep.step(&mut Alone) {
                    break;
                }
            }
            finished.insert(pass, sweep.readings(&mut Alone));
        }
    }
}
