//! The first worker's account of a job: what is finished, and what comes next.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use chomp_engine::{Job, Review};
use serde::{Deserialize, Serialize};

use crate::budget::{Budget, unsaved_passes};
use crate::bulletin::{Assignment, Report};
use crate::meter::Meter;
use crate::round::Round;
use crate::store::{self, Claim, Contents, Head, Store};
use crate::units::{counted, duration};
use crate::{Checkpoint, Ending, Error, Event, Groups, Label, Layout, Observer, Options};
use crate::{Reservation, Resources, Seconds, Stop, StopFlag, plan};

/// More groups are suggested for no job of fewer seconds.
const WORTH_ADVICE: f64 = 2.0;

/// What all the workers do next.
#[derive(Debug, Serialize, Deserialize)]
pub enum Next {
    Run(Round),
    End(Ending),
}

pub struct Ledger<'a> {
    job: &'a dyn Job,
    started: Instant,
    resources: &'a Resources,
    reservation: Reservation,
    groups: Groups,
    stop: StopFlag,
    label: &'a Label,
    observer: &'a mut dyn Observer,
    directory: Option<(&'a Checkpoint, Store)>,
    /// Taken only when there is something to compute: a finished job prints from anywhere.
    claim: Option<Claim>,
    /// The passes of `--part`.
    share: Option<Vec<usize>>,
    /// What the directory held at the last look, with this run's finished passes added.
    contents: Contents,
    pub saves_inside: bool,
    /// Why some of those passes are not in the directory.
    unwritten: Option<Error>,
    redone: BTreeSet<usize>,
    warned: BTreeSet<String>,
    meter: Meter,
    layout: Option<Layout>,
}

impl<'a> Ledger<'a> {
    pub fn new(
        job: &'a dyn Job,
        started: Instant,
        resources: &'a Resources,
        options: &'a Options,
        label: &'a Label,
        observer: &'a mut dyn Observer,
    ) -> Ledger<'a> {
        let checkpoint = options.checkpoint.as_ref();
        Ledger {
            job,
            started,
            resources,
            reservation: resources.reservation(),
            groups: options.groups,
            stop: options.stop.clone(),
            label,
            observer,
            directory: checkpoint.map(|it| (it, Store::open(&it.dir, label))),
            claim: None,
            share: checkpoint.and_then(|it| it.part).map(|part| part.of(&plan::planned(job))),
            contents: Contents::default(),
            saves_inside: checkpoint.is_some(),
            unwritten: None,
            redone: BTreeSet::new(),
            warned: BTreeSet::new(),
            meter: Meter::default(),
            layout: None,
        }
    }

    /// Logs an event; a warning only once.
    pub fn tell(&mut self, event: Event) {
        if !matches!(&event, Event::Warning(text) if !self.warned.insert(text.clone())) {
            self.observer.event(&event);
        }
    }

    /// Takes in the reports of a tick.
    pub fn hear(&mut self, reports: Vec<Report>) {
        for report in reports {
            self.meter.open.extend(report.partial);
            self.meter.reached = report.reached.or(self.meter.reached);
            self.unwritten = self.unwritten.take().or(report.unwritten);
            for (pass, readings) in report.finished {
                self.meter.open.remove(&pass);
                self.meter.finished += 1;
                self.contents.finished.insert(pass, readings);
            }
            report.events.into_iter().for_each(|event| self.tell(event));
        }
        self.observer.progress(&self.meter.read(self.started));
    }

    /// Decides what comes next: at the start, or after a round that had this reason to `stop`.
    pub fn next(&mut self, stop: Option<Stop>) -> Result<Next, Error> {
        if let Some(error) = self.unwritten.clone() {
            if self.share.is_some() || self.review() != Review::Complete {
                return Err(error);
            }
            self.tell(Event::Warning(format!("the answer is whole, but not saved: {error}")));
        }
        match stop {
            Some(_) if self.unwritten.is_some() => {}
            None => self.look()?,
            Some(stop) if !self.meter.open.is_empty() => {
                return Ok(Next::End(Ending::Stopped(stop)));
            }
            Some(_) => {}
        }
        let only_joins = self.directory.as_ref().is_some_and(|(it, _)| it.join_only);
        loop {
            let review = self.review();
            let passes = match &review {
                Review::Complete if self.share.is_some() => return Ok(Next::End(Ending::PartDone)),
                Review::Complete => {
                    let finished = std::mem::take(&mut self.contents.finished);
                    return Ok(Next::End(Ending::Answered(finished)));
                }
                Review::Inconsistent(why) => return Err(self.inconsistent(why)),
                Review::Run(passes) => passes.len(),
                Review::Redo(_) => 1,
            };
            if only_joins {
                if let Review::Redo(pass) = review {
                    self.tell(Event::Warning(format!("pass {pass} disagrees with the others")));
                }
                return Ok(Next::End(Ending::Stopped(Stop::PassesMissing(passes))));
            }
            let layout = self.lay_out(passes)?;
            if self.directory.is_some() && self.claim.is_none() {
                if let Some(stop) = self.take_claim()? {
                    return Ok(Next::End(Ending::Stopped(stop)));
                }
            } else if let Review::Redo(pass) = review {
                self.redo(pass)?;
            } else if let Review::Run(passes) = review {
                return self.order(passes, layout).map(Next::Run);
            }
        }
    }

    fn review(&self) -> Review {
        let finished = &self.contents.finished;
        let is_new = |pass: &usize| !finished.contains_key(pass);
        match &self.share {
            Some(share) if !share.iter().any(is_new) => Review::Complete,
            Some(share) => Review::Run(share.iter().copied().filter(is_new).collect()),
            None => match self.job.review(finished) {
                Review::Run(passes) if passes.is_empty() || !passes.iter().all(is_new) => {
                    Review::Inconsistent("the job asks for no new pass, yet is not complete".into())
                }
                review => review,
            },
        }
    }

    /// Reads the directory.
    fn look(&mut self) -> Result<(), Error> {
        let Some((checkpoint, store)) = &self.directory else { return Ok(()) };
        let fate = if checkpoint.join_only { "it is not used" } else { "it is set aside" };
        self.contents = store.scan()?;
        for (_, why) in self.contents.damaged.clone() {
            self.tell(Event::Warning(format!("{why}; {fate}, and the job goes on without it")));
        }
        Ok(())
    }

    /// Claims our passes, reads the directory afresh and clears up after dead runs, unless a
    /// reason to stop comes while another run still holds them.
    fn take_claim(&mut self) -> Result<Option<Stop>, Error> {
        let Some((checkpoint, store)) = self.directory.clone() else { return Ok(None) };
        let (share, started) = (self.share.clone(), self.started);
        let wait = |holder: &str, is_brief: bool| {
            self.tell(Event::Warning(format!(
                "waiting to see whether {holder} still works on this job"
            )));
            // Runs with a short limit must get past the claim of a dead one.
            let limit = checkpoint.time_limit.filter(|_| !is_brief);
            let late = limit.is_some_and(|limit| started.elapsed() >= limit);
            self.stop.reason().or(late.then_some(Stop::TimeLimit))
        };
        let claim = match Claim::take(&store, share, started, wait).map_err(Error::before_work)? {
            Ok(claim) => claim,
            Err(stop) => return Ok(Some(stop)),
        };
        self.look()?;
        claim.clear_up(&self.contents)?;
        self.contents.damaged.clear();
        self.claim = Some(claim);
        self.meter.earlier = self.contents.time_used_apart_from(&store).0;
        if !self.contents.finished.is_empty() || !self.contents.saves.is_empty() {
            self.tell(Event::Note(format!(
                "resuming from {} with {} finished, after {}",
                checkpoint.dir.display(),
                counted(self.contents.finished.len(), "pass"),
                Seconds(self.meter.earlier)
            )));
        }
        Ok(None)
    }

    fn redo(&mut self, pass: usize) -> Result<(), Error> {
        if !self.redone.insert(pass) {
            return Err(self.inconsistent(&format!("pass {pass} disagrees with the others again")));
        }
        if let Some((_, store)) = &self.directory {
            store.reject_pass(pass)?;
        }
        self.contents.finished.remove(&pass);
        self.tell(Event::Warning(format!(
            "pass {pass} disagrees with the others, which agree without it; it is set aside, and \
             the job will redo it"
        )));
        Ok(())
    }

    fn inconsistent(&self, why: &str) -> Error {
        let kept = match &self.directory {
            Some((checkpoint, _)) => Ok(checkpoint.dir.clone()),
            None => store::rescue(self.label, &self.contents.finished),
        };
        Error::Failed(match kept {
            Ok(dir) => {
                format!("{why}. There is no answer; the residues are kept in {}", dir.display())
            }
            Err(error) => format!("{why}. There is no answer, and the residues are lost: {error}"),
        })
    }

    /// Chooses a layout and reserves its memory.
    fn lay_out(&mut self, passes: usize) -> Result<Layout, Error> {
        let mut resources = self.resources.clone();
        loop {
            let layout = self.fit(&resources, passes)?;
            match self.reservation.grow_to(layout.memory(self.job)) {
                Ok(()) => return Ok(layout),
                // Another run has come first. A smaller layout may still fit.
                Err(left) => resources.memory = left,
            }
        }
    }

    fn fit(&self, resources: &Resources, passes: usize) -> Result<Layout, Error> {
        let job = self.job;
        let mut layout = Layout::choose(job, resources, self.groups, passes)?;
        if self.layout.is_some() && layout.check(job, resources).is_err() {
            // A larger round may take more groups than the first: too late for a refusal.
            layout = Layout::choose(job, resources, Groups::Auto, passes)?;
        }
        layout.check(job, resources).map(|()| layout)
    }

    fn order(&mut self, passes: Vec<usize>, layout: Layout) -> Result<Round, Error> {
        if self.layout.replace(layout).is_none() {
            self.introduce(layout, passes.len());
        }
        let planned = self.contents.finished.len() + passes.len();
        if let Some((checkpoint, store)) = self.directory.clone() {
            self.check_disk(checkpoint, &store, layout, planned)?;
            let label = self.label.clone();
            let head = match self.share {
                None => Head { label, planned, complete: false },
                Some(_) => Head { label, ..Head::expect(&checkpoint.dir)?.0 },
            };
            head.update(&store)?;
        }
        let task = |pass| Assignment {
            pass,
            saves: self.contents.saves.remove(&pass).unwrap_or_default(),
        };
        let mut tasks: Vec<Assignment> = passes.into_iter().map(task).collect();
        // Finishing the saved passes first frees their disk.
        tasks.sort_by_key(|task| task.saves.is_empty());
        let saved =
            |task: &Assignment| (task.pass, task.saves.last().map_or(0.0, |save| save.done));
        self.meter.open = tasks.iter().map(saved).collect();
        self.meter.finished = self.share.as_ref().map_or(planned, Vec::len) - tasks.len();
        self.observer.progress(&self.meter.read(self.started));
        let keys = self.directory.as_ref().map(|(_, store)| store.keys());
        Ok(Round { tasks, layout, keys, saves_inside: self.saves_inside })
    }

    fn check_disk(
        &mut self,
        checkpoint: &Checkpoint,
        store: &Store,
        layout: Layout,
        planned: usize,
    ) -> Result<(), Error> {
        if !self.saves_inside {
            return Ok(());
        }
        // All the parts may be running, and earlier runs may have left more passes open.
        let parts = checkpoint.part.map_or(1, |part| part.shares());
        let lanes = layout.lanes().saturating_mul(parts).max(self.contents.saves.len());
        let passes = if self.share.is_some() { plan::planned(self.job).len() } else { planned };
        let needs = self.job.needs(layout.crew);
        let no_room = Budget::new(&needs, passes, lanes).check(checkpoint.disk, store.room())?;
        self.saves_inside = needs.state.is_some() && no_room.is_none();
        if let Some(warning) = no_room.or(unsaved_passes(&needs).map(Event::Warning)) {
            self.tell(warning);
        }
        Ok(())
    }

    fn introduce(&mut self, layout: Layout, passes: usize) {
        let (job, resources) = (self.job, self.resources);
        if let Some(advice) = &resources.binding {
            self.tell(Event::Warning(advice.clone()));
        }
        if resources.workers == 1 {
            return;
        }
        let (workers, to_run) = (resources.workers, counted(passes, "pass"));
        self.tell(Event::Note(format!("{workers} workers in {layout}; {to_run} to run")));
        if layout.groups > passes {
            let idle = counted(layout.groups - passes, "worker");
            self.tell(Event::Note(format!(
                "this method does not share a pass, which leaves {idle} idle"
            )));
        }
        if let Ok(best) = Layout::choose(job, resources, Groups::Auto, passes)
            && best.groups > layout.groups
            && layout.seconds(job, passes) > best.seconds(job, passes).max(WORTH_ADVICE)
        {
            self.tell(Event::FasterInGroups(best.groups));
        }
    }

    /// Closes the run's records. Returns the time used and the runs, all restarts included.
    pub fn close(mut self, ending: &Ending) -> (Duration, usize) {
        let Some((checkpoint, store)) = self.directory.take() else {
            return (self.started.elapsed(), 1);
        };
        drop(self.claim.take());
        if let (Ending::Answered(finished), None) = (ending, &self.unwritten) {
            // A run that only prints leaves the stored presentation as it is.
            let stored = Head::expect(&checkpoint.dir).ok().filter(|_| self.layout.is_none());
            let label = stored.map_or_else(|| self.label.clone(), |(head, _)| head.label);
            let head = Head { label, planned: finished.len(), complete: true };
            // An answer is worth printing even from a directory that cannot be written.
            if let Err(error) =
                head.update(&store).and_then(|()| store.keep_only_passes(&self.contents))
            {
                self.tell(Event::Warning(error.to_string()));
            }
        }
        let (seconds, runs) = store.time_used().unwrap_or_else(|_| self.contents.time_used());
        (duration(seconds), runs.max(1))
    }
}
