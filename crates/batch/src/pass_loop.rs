//! Runs one pass after another on one sweep, a step at a time.
//!
//! The workers of a group each have a pass loop, and these move in step. If one of them meets a
//! signal, the time limit or a bad file, they all learn of it before any acts.

use std::time::Instant;

use chomp_engine::{Event, Link, Sweep};

use crate::mailbox::{Assignment, Mailbox};
use crate::save_timer::SaveTimer;
use crate::stop_flag::{ASKED, FAILED};
use crate::store::{ReadError, Save, Store};
use crate::team::Team;
use crate::{Bytes, Error, Seconds};

/// The time limit is near. Each group watches its own clock, so this never leaves the group.
const LATE: u8 = 4;
/// A save is due.
const DUE: u8 = 8;

/// The seconds between two reports of a pass's share done.
const REPORT_EVERY: f64 = 0.05;
/// The fewest seconds between two notes of routine saves.
const NOTE_EVERY: f64 = 10.0;

/// The link of a lone worker that would save nothing, and so need not finish a step to stop.
struct Unsaved<'a>(&'a Mailbox);

impl Link for Unsaved<'_> {
    fn gives_up(&self) -> bool {
        let alarms = self.0.alarms();
        // The pass loop must see them too, even if the caller lowers its flag again.
        self.0.raise(alarms);
        alarms != 0
    }
}

/// One worker's part in a series of passes.
pub struct PassLoop<'a> {
    sweep: &'a mut dyn Sweep,
    timer: &'a mut SaveTimer,
    mailbox: &'a Mailbox,
    store: Option<&'a Store>,
    started: Instant,
    /// The pass under way.
    task: Option<Assignment>,
    /// Whether it must get something saved before it stops, so that every run makes progress.
    must_advance: bool,
    reported: f64,
    noted: f64,
}

impl<'a> PassLoop<'a> {
    pub fn new(
        sweep: &'a mut dyn Sweep,
        timer: &'a mut SaveTimer,
        mailbox: &'a Mailbox,
        store: Option<&'a Store>,
        started: Instant,
        must_advance: bool,
    ) -> PassLoop<'a> {
        let never = f64::NEG_INFINITY;
        PassLoop {
            sweep,
            timer,
            mailbox,
            store,
            started,
            task: None,
            must_advance,
            reported: never,
            noted: never,
        }
    }

    /// Starts a pass or takes a step. Returns whether there is more to do.
    pub fn advance(&mut self, group: &mut dyn Team) -> bool {
        let more = match self.task.take() {
            Some(task) => self.step(task, group),
            None => self.start(group),
        };
        more.unwrap_or_else(|error| {
            self.mailbox.fail(error);
            false
        })
    }

    fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// The share done, forced into 0..=1 so that a manifest can hold it.
    fn done(&self) -> f64 {
        Some(self.sweep.done()).filter(|done| *done > 0.0).map_or(0.0, |done| done.min(1.0))
    }

    fn tell(&self, group: &dyn Team, event: Event) {
        if group.leads() {
            self.mailbox.report().events.push(event);
        }
    }

    /// Every reason that any worker of the group has to stop or to save.
    fn agree(&self, group: &dyn Team, now: f64, step: f64, due: bool) -> u8 {
        // Where only finished passes are saved, a short limit would never let one through.
        let may_stop = self.timer.state.is_some() || !self.must_advance;
        let late = may_stop && self.timer.is_late(now, step);
        let mine = self.mailbox.alarms() | (u8::from(late) * LATE) | (u8::from(due) * DUE);
        let reasons = group.any(mine);
        if reasons & !mine & ASKED != 0 {
            self.mailbox.raise(reasons & ASKED);
        }
        reasons
    }

    fn start(&mut self, group: &dyn Team) -> Result<bool, Error> {
        let reasons = self.agree(group, self.now(), 0.0, false);
        if reasons & FAILED != 0 || (reasons != 0 && !self.must_advance) {
            return Ok(false);
        }
        let Some(mut task) = self.mailbox.next_task() else { return Ok(false) };
        let done = self.resume(&mut task, group)?.unwrap_or_else(|| {
            self.sweep.begin(task.pass);
            0.0
        });
        self.timer.safe = (self.now(), done);
        self.task = Some(task);
        Ok(true)
    }

    /// Loads the newest save that is whole, if any, and returns its share done.
    fn resume(&mut self, task: &mut Assignment, group: &dyn Team) -> Result<Option<f64>, Error> {
        let Some(store) = self.store else { return Ok(None) };
        while let Some(save) = task.saves.pop() {
            let damage = match store.load(&save, self.sweep, group.me(), group.workers()) {
                Ok(()) => Ok(None),
                Err(ReadError::Damaged(why)) => Ok(Some(why)),
                Err(ReadError::Fatal(error)) => Err(error),
            };
            let Some(why) = group.all_succeed(damage)?.into_iter().flatten().next() else {
                let (pass, done) = (task.pass, save.done);
                let note = format!("resuming pass {pass} from its save at {:.1} %", 100.0 * done);
                self.tell(group, Event::Note(note));
                self.timer.learn(save.bytes() as f64, save.seconds);
                task.saves.push(save);
                return Ok(Some(done));
            };
            group.broadcast(|| store.set_save_aside(&save))?;
            let from = if task.saves.is_empty() { "its start" } else { "the save before" };
            let warning = format!(
                "{why}; that save is set aside, and pass {} goes on from {from}",
                task.pass
            );
            self.tell(group, Event::Warning(warning));
        }
        Ok(None)
    }

    fn step(&mut self, mut task: Assignment, group: &mut dyn Team) -> Result<bool, Error> {
        let before = self.now();
        let store = self.store.filter(|_| self.timer.state.is_some());
        let is_unsaved = store.is_none() && group.workers() == 1;
        let link: &mut dyn Link = if is_unsaved { &mut Unsaved(self.mailbox) } else { group };
        if self.sweep.step(link) {
            self.finish(&task, group);
            return Ok(true);
        }
        let now = self.now();
        if group.leads() && now >= self.reported + REPORT_EVERY {
            self.reported = now;
            let (done, mut report) = (self.done(), self.mailbox.report());
            report.partial.insert(task.pass, done);
            report.reached = self.sweep.reached();
        }
        let reasons = self.agree(group, now, now - before, self.timer.is_due(now, || self.done()));
        if reasons & FAILED != 0 {
            return Ok(false);
        }
        let mut stopping = reasons & (ASKED | LATE) != 0;
        if let Some(store) = store.filter(|_| reasons != 0) {
            self.save(store, &mut task, group, stopping)?;
            // A reason to stop that came during the save must not cost a second one.
            stopping |= self.agree(group, self.now(), now - before, false) != 0;
        }
        self.task = Some(task);
        Ok(!stopping)
    }

    fn finish(&mut self, task: &Assignment, group: &mut dyn Team) {
        let readings = self.sweep.readings(group);
        let group: &dyn Team = group;
        let written = self.store.map_or(Ok(()), |store| {
            group.broadcast(|| {
                store.write_pass(task.pass, &readings)?;
                task.saves.iter().try_for_each(|save| store.discard(save))
            })
        });
        if group.leads() {
            let mut report = self.mailbox.report();
            report.finished.insert(task.pass, readings);
            if let Err(error) = written {
                report.unwritten = Some(error);
                self.mailbox.raise(FAILED);
            }
        }
        self.must_advance = false;
    }

    fn save(
        &mut self,
        store: &Store,
        task: &mut Assignment,
        group: &dyn Team,
        last: bool,
    ) -> Result<(), Error> {
        let before = self.now();
        // The older saves are removed first, so that the disk never holds more than two.
        let older: Vec<Save> = task.saves.drain(..task.saves.len().saturating_sub(1)).collect();
        group.broadcast(|| {
            store.check_claim()?;
            older.iter().try_for_each(|save| store.discard(save))
        })?;
        let mut save =
            store.new_save(task.pass, task.saves.last(), self.sweep.cursor(), self.done());
        let written = group.all_succeed(store.write_shard(&save, group.me(), self.sweep));
        let committed = written.and_then(|shards| {
            (save.shards, save.seconds) = (shards, self.now() - before);
            group.broadcast(|| store.commit(&save))
        });
        if let Err(error) = committed {
            store.abandon_shard(&save, group.me());
            return Err(error);
        }
        let (now, bytes) = (self.now(), save.bytes() as f64);
        self.timer.learn(bytes, now - before);
        self.timer.safe = (now, save.done);
        if last || now >= self.noted + NOTE_EVERY {
            self.noted = now;
            let (pass, percent, time) = (task.pass, 100.0 * save.done, Seconds(now - before));
            let note = format!("saved pass {pass} at {percent:.1} %: {} in {time}", Bytes(bytes));
            self.tell(group, Event::Note(note));
        }
        task.saves.push(save);
        Ok(())
    }
}
