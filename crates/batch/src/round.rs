//! Runs the passes that one review asked for, on every group at once.
//!
//! Groups never wait for each other until the end. About ten times a second, in a *tick*, all
//! workers exchange their reports and alarms. A worker joins a tick between its steps, or from its
//! main thread if its passes run on others.

use std::error::Error as _;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use chomp_engine::{Alone, Job, Layout, STACK_BYTES, Shortage, Stop, Sweep};
use chomp_engine::{on_threads, room_for_threads};
use serde::{Deserialize, Serialize};

use crate::mailbox::{Assignment, Mailbox, Report};
use crate::pass_loop::PassLoop;
use crate::save_timer::SaveTimer;
use crate::store::{Keys, Store};
use crate::team::Team;
use crate::{Error, Options, World, stop_flag};

/// The time between ticks, and what each worker adds to it, since each hears from all.
const TICK: Duration = Duration::from_millis(100);
const TICK_PER_WORKER: Duration = Duration::from_millis(1);

/// How often a worker with nothing else to do looks at an open tick.
const POLL: Duration = Duration::from_micros(250);

/// The passes that the first worker hands out, and how to run them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Round {
    pub tasks: Vec<Assignment>,
    pub recipe: String,
    pub layout: Layout,
    /// The identity under which this run writes to its checkpoint, if it has one.
    pub keys: Option<Keys>,
    /// Whether passes are saved before their end.
    pub saves_inside: bool,
}

/// This worker's group, with sweeps that last from round to round.
pub struct Group<'a> {
    job: &'a dyn Job,
    world: &'a World,
    options: &'a Options,
    layout: Layout,
    team: Box<dyn Team>,
    loops: Vec<(Option<Box<dyn Sweep + 'a>>, SaveTimer)>,
}

impl<'a> Group<'a> {
    /// All workers call it together.
    pub fn form(job: &'a dyn Job, world: &'a World, options: &'a Options, layout: Layout) -> Self {
        let team = world.team.split(layout.group_of(world.team.me(), world.workers()));
        let checkpoint = options.checkpoint.as_ref();
        let timer = SaveTimer {
            every: checkpoint.and_then(|it| it.every).map(|every| every.as_secs_f64()),
            limit: checkpoint.and_then(|it| it.time_limit).map(|limit| limit.as_secs_f64()),
            loops: layout.passes_at_once(),
            ..SaveTimer::default()
        };
        let loops = (0..layout.side_by_side).map(|_| (None, timer.clone())).collect();
        Group { job, world, options, layout, team, loops }
    }

    /// The bytes that this worker has sent to the others of its group.
    pub fn sent(&self) -> u64 {
        self.team.sent()
    }

    /// Runs a round until its passes are finished or all have stopped, and passes on the reports
    /// of every tick. Returns why any pass would be left unfinished.
    pub fn run(
        &mut self,
        round: &Round,
        is_first: bool,
        hear: &mut dyn FnMut(Vec<Report>),
    ) -> Result<Stop, Error> {
        let Group { job, world, layout, .. } = *self;
        let dir = self.options.checkpoint.as_ref().map(|checkpoint| &checkpoint.dir);
        let store = dir.zip(round.keys.clone()).map(|(dir, keys)| Store::new(dir, keys));
        if let Some(store) = &store {
            world.team.all_succeed(store.check_shared())?;
        }
        if layout.groups < world.workers() {
            world.team.all_succeed(start_global_pool(layout.crew.threads))?;
        }
        let mine = layout.group_of(world.team.me(), world.workers());
        let deal = layout.deal(round.tasks.len(), world.workers());
        let tasks = round.tasks.iter().zip(deal).filter(|&(_, group)| group == mine);
        let tasks: Vec<Assignment> = tasks.map(|(task, _)| task.clone()).collect();
        let needed = tasks.len();
        let mailbox = Mailbox::new(tasks.into(), self.options.stop.clone());

        let (mailbox, store, started) = (&mailbox, store.as_ref(), world.started);
        let state = job.needs(layout.crew).state.filter(|_| round.saves_inside);
        let loops = self.loops.iter_mut().take(needed).map(|(sweep, timer)| {
            timer.state = state;
            // A sweep is made on the thread that runs it.
            move || {
                let (sweep, timer) = (sweep, timer);
                let sweep = sweep.get_or_insert_with(|| job.sweep(layout.crew.threads));
                PassLoop::new(&mut **sweep, timer, mailbox, store, started, is_first)
            }
        });
        // A single group agrees on everything at every step, and needs no ticks between workers.
        let ticks = if layout.groups > 1 { &*world.team } else { &Alone };
        if self.team.workers() > 1 {
            // The others may be waiting inside a step, so a shortage unwinds to `launch`.
            let mut pass_loop = loops.map(|make| make()).next();
            let mut work = |time| {
                let since = Instant::now();
                while let Some(running) = &mut pass_loop {
                    if !running.advance(&mut *self.team) {
                        pass_loop = None;
                    } else if since.elapsed() >= time {
                        return true;
                    }
                }
                false
            };
            return tick(ticks, mailbox, &mut work, hear);
        }
        thread::scope(|scope| {
            // Nothing is ever sent: the channel closes when the last pass loop ends.
            let (alive, ended) = mpsc::channel::<()>();
            for make in loops {
                let alive = alive.clone();
                let run = move || {
                    let _alive = alive;
                    run_alone(make, layout.crew.threads)
                        .unwrap_or_else(|error| mailbox.fail(error));
                };
                let started = room_for_threads(1).and_then(|()| {
                    let thread = thread::Builder::new().stack_size(STACK_BYTES);
                    let started = thread.spawn_scoped(scope, run);
                    started.map_err(|error| Shortage::Thread(error.to_string()))
                });
                if let Err(shortage) = started {
                    mailbox.fail(shortage.into());
                }
            }
            drop(alive);
            let mut wait = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            tick(ticks, mailbox, &mut wait, hear)
        })
    }
}

/// Runs a pass loop that shares its passes with no other worker, with a pool of its own if it needs one.
fn run_alone<'a>(make: impl FnOnce() -> PassLoop<'a> + Send, threads: usize) -> Result<(), Error> {
    let work = move || {
        let mut pass_loop = make();
        while pass_loop.advance(&mut Alone) {}
    };
    let run = || if threads > 1 { on_threads(threads, work) } else { Shortage::catch(work) };
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(outcome) => Ok(outcome?),
        Err(_) => Err(Error::Failed("a pass failed with the error above".into())),
    }
}

/// Workers that share a pass call MPI inside its steps, which only the main thread may. It can
/// enter no pool, so their sweeps use the global one.
fn start_global_pool(threads: usize) -> Result<(), Error> {
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build_global() {
        Err(error) if error.source().is_some() => Err(Shortage::Thread(error.to_string()).into()),
        // Any other error means that the pool exists already.
        _ => Ok(()),
    }
}

/// Shares reports until no worker is busy. `work` returns after about the time it is given, or as
/// soon as this worker has nothing left, and says whether it is still busy.
fn tick(
    team: &dyn Team,
    mailbox: &Mailbox,
    work: &mut dyn FnMut(Duration) -> bool,
    hear: &mut dyn FnMut(Vec<Report>),
) -> Result<Stop, Error> {
    let mut failure = None;
    loop {
        let busy = work(TICK + TICK_PER_WORKER * team.workers() as u32);
        let mut meanwhile = || {
            if !work(8 * POLL) {
                thread::sleep(POLL);
            }
        };
        let reports = team.gather(mailbox.take_report(busy), Some(&mut meanwhile));
        let alarms = reports.iter().fold(0, |alarms, report| alarms | report.alarms);
        mailbox.raise(alarms);
        failure = failure.or_else(|| reports.iter().find_map(|report| report.failure.clone()));
        let busy = reports.iter().any(|report| report.busy);
        hear(reports);
        if !busy {
            let stop = stop_flag::reason(alarms).unwrap_or(Stop::TimeLimit);
            return failure.map_or(Ok(stop), Err);
        }
    }
}
