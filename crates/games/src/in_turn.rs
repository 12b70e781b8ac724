//! Several jobs as one. Of n jobs, pass p of job j is pass p·n + j; that is a file format.

use std::io;
use std::sync::Arc;

use chomp_engine::{BadSave, Crew, Finished, Forecast, Job, Link, Needs, Piece};
use chomp_engine::{Reached, Review, Sweep};

use crate::Solver;
use crate::theorems::without_sweep;

/// The solver whose answer is those of all these.
pub(crate) fn solver<A: 'static>(solvers: Vec<Solver<A>>) -> Solver<Vec<A>> {
    if solvers.is_empty() {
        return without_sweep(Vec::new);
    }
    let all: usize = solvers.iter().map(Solver::planned_passes).sum();
    let with_share = |it: &Solver<A>| (it.job(), it.planned_passes() as f64 / all as f64);
    Solver::new(InTurn(solvers.iter().map(with_share).collect()), move |jobs, finished| {
        solvers.iter().zip(jobs.split(finished)).map(|(it, own)| it.answer(&own)).collect()
    })
}

/// Each job, with its share of the planned passes.
struct InTurn(Vec<(Arc<dyn Job>, f64)>);

impl InTurn {
    /// The finished passes of each job, by its own numbers.
    fn split(&self, finished: &Finished) -> Vec<Finished> {
        let (jobs, mut own) = (self.0.len(), vec![Finished::new(); self.0.len()]);
        for (pass, readings) in finished {
            own[pass % jobs].insert(pass / jobs, readings.clone());
        }
        own
    }
}

#[deny(clippy::missing_trait_methods)]
impl Job for InTurn {
    /// The memory of the largest pass, and the time of an average one.
    fn needs(&self, crew: Crew) -> Needs {
        let none = Needs { state: Some(0.0), shares_layers: true, ..Needs::default() };
        self.0.iter().fold(none, |all, (job, share)| {
            let one = job.needs(crew);
            Needs {
                positions: all.positions + share * one.positions,
                memory: all.memory.max(one.memory),
                state: all.state.zip(one.state).map(|(all, one)| all.max(one)),
                readings: all.readings + share * one.readings,
                seconds: all.seconds + share * one.seconds,
                link_bytes: all.link_bytes + share * one.link_bytes,
                shares_layers: all.shares_layers && one.shares_layers,
                threaded: all.threaded || one.threaded,
                open_ended: all.open_ended || one.open_ended,
            }
        })
    }

    /// A close look at the job that takes longest, scaled to an average pass.
    fn forecast(&self, crew: Crew) -> Forecast {
        let timed = self.0.iter().map(|(job, share)| (job, job.needs(crew).seconds, share));
        let longest = timed.max_by(|a, b| (a.1 * a.2).total_cmp(&(b.1 * b.2)));
        let (job, seconds, _) = longest.expect("it has a job");
        let (close, scale) = (job.forecast(crew), self.needs(crew).seconds / seconds.max(1e-9));
        Forecast {
            seconds: scale * close.seconds,
            exchanged: scale * close.exchanged,
            between_nodes: scale * close.between_nodes,
            busiest_link: scale * close.busiest_link,
            ..close
        }
    }

    fn sweep(&self, threads: usize) -> Box<dyn Sweep + '_> {
        Box::new(TurnSweep { jobs: self, threads, sweep: None })
    }

    fn review(&self, finished: &Finished) -> Review {
        let mut wanted = Vec::new();
        for (index, ((job, _), own)) in self.0.iter().zip(self.split(finished)).enumerate() {
            let number = |pass: usize| pass * self.0.len() + index;
            match job.review(&own) {
                Review::Complete => {}
                Review::Run(passes) => wanted.extend(passes.into_iter().map(number)),
                Review::Redo(pass) => return Review::Redo(number(pass)),
                inconsistent @ Review::Inconsistent(_) => return inconsistent,
            }
        }
        if wanted.is_empty() { Review::Complete } else { Review::Run(wanted) }
    }
}

struct TurnSweep<'a> {
    jobs: &'a InTurn,
    threads: usize,
    /// The job whose pass is under way, and its sweep.
    sweep: Option<(usize, Box<dyn Sweep + 'a>)>,
}

impl<'a> TurnSweep<'a> {
    /// Takes up the job of a pass, and returns that job's own number for it.
    fn turn_to(&mut self, pass: usize) -> usize {
        let jobs = &self.jobs.0;
        let index = pass % jobs.len();
        // The sweep of another job gives back its memory first.
        self.sweep.take_if(|(current, _)| *current != index);
        self.sweep.get_or_insert_with(|| (index, jobs[index].0.sweep(self.threads)));
        pass / jobs.len()
    }

    fn current(&self) -> &(dyn Sweep + 'a) {
        &*self.sweep.as_ref().expect("a pass has begun").1
    }

    fn current_mut(&mut self) -> &mut (dyn Sweep + 'a) {
        &mut *self.sweep.as_mut().expect("a pass has begun").1
    }
}

#[deny(clippy::missing_trait_methods)]
impl Sweep for TurnSweep<'_> {
    fn begin(&mut self, pass: usize) {
        let own = self.turn_to(pass);
        self.current_mut().begin(own);
    }

    fn step(&mut self, link: &mut dyn Link) -> bool {
        self.current_mut().step(link)
    }

    fn done(&self) -> f64 {
        self.current().done()
    }

    fn reached(&self) -> Option<Reached> {
        self.current().reached()
    }

    fn readings(&mut self, link: &mut dyn Link) -> Vec<u64> {
        self.current_mut().readings(link)
    }

    fn cursor(&self) -> Vec<u64> {
        self.current().cursor()
    }

    fn save(&self, sink: &mut dyn FnMut(Piece<'_>) -> io::Result<()>) -> io::Result<()> {
        self.current().save(sink)
    }

    fn resume(&mut self, pass: usize, cursor: &[u64]) -> Result<(), BadSave> {
        let own = self.turn_to(pass);
        self.current_mut().resume(own, cursor)
    }

    fn load(&mut self, piece: Piece<'_>) -> Result<(), BadSave> {
        self.current_mut().load(piece)
    }
}
