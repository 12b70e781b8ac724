//! A job that sums up the many readings of each pass, so that only the sums are kept and saved.

use std::io;

use chomp_engine::{BadSave, Crew, Finished, Forecast, Job, Link, Needs, Piece};
use chomp_engine::{Reached, Review, Sweep};

/// Makes the new readings of a pass from its number and those of the job inside.
type Condense = dyn Fn(usize, &[u64]) -> Vec<u64> + Send + Sync;

pub(crate) struct Condensed {
    pub job: Box<dyn Job>,
    pub condense: Box<Condense>,
    /// The share of the readings that is left.
    pub share: f64,
}

#[deny(clippy::missing_trait_methods)]
impl Job for Condensed {
    fn needs(&self, crew: Crew) -> Needs {
        let needs = self.job.needs(crew);
        Needs { readings: self.share * needs.readings, ..needs }
    }

    fn forecast(&self, crew: Crew) -> Forecast {
        self.job.forecast(crew)
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        Box::new(CondensedSweep { sweep: self.job.sweep(threads), job: self, pass: 0 })
    }

    fn review(&self, finished: &Finished) -> Review {
        self.job.review(finished)
    }
}

struct CondensedSweep<'a> {
    job: &'a Condensed,
    sweep: Box<dyn Sweep + 'a>,
    pass: usize,
}

#[deny(clippy::missing_trait_methods)]
impl Sweep for CondensedSweep<'_> {
    fn begin(&mut self, pass: usize) {
        self.pass = pass;
        self.sweep.begin(pass);
    }

    fn step(&mut self, link: &mut dyn Link) -> bool {
        self.sweep.step(link)
    }

    fn done(&self) -> f64 {
        self.sweep.done()
    }

    fn reached(&self) -> Option<Reached> {
        self.sweep.reached()
    }

    fn readings(&mut self, link: &mut dyn Link) -> Vec<u64> {
        (self.job.condense)(self.pass, &self.sweep.readings(link))
    }

    fn cursor(&self) -> Vec<u64> {
        self.sweep.cursor()
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        self.sweep.save(sink)
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        self.pass = pass;
        self.sweep.resume(pass, cursor)
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        self.sweep.load(piece)
    }
}
