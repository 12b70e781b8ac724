//! The first worker coordinates a job: it tracks the finished passes, and decides what runs next.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chomp_engine::{Event, Finished, Job, Review, Stop};
use serde::{Deserialize, Serialize};

use crate::disk_budget::{DiskBudget, unsaved_passes};
use crate::dispatch::{Dispatcher, PassSet};
use crate::mailbox::{Assignment, Report};
use crate::progress::ProgressTracker;
use crate::round::Round;
use crate::store::{self, Claim, Contents, JobFile, Store};
use crate::units::{counted, duration};
use crate::{Checkpoint, Error, Family, Label, Options, Seconds, StopFlag, plan};

/// How a run ended, the same on every worker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The review of these readings is complete.
    Answered(Finished),
    /// All that could be saved is saved.
    Stopped(Stop),
}

/// What all the workers do next.
#[derive(Debug, Serialize, Deserialize)]
pub enum Next {
    Run(Round),
    End(Ending),
}

pub struct Coordinator<'a> {
    job: Arc<dyn Job>,
    dispatcher: Dispatcher<'a>,
    started: Instant,
    stop: StopFlag,
    label: &'a Label,
    family: Family,
    observer: &'a mut dyn FnMut(Event),
    directory: Option<(&'a Checkpoint, Store)>,
    /// It is taken only when there is something to compute, so a finished job prints even from a
    /// directory that cannot be written.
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
    progress: ProgressTracker,
    /// The recipe and the passes of the latest round.
    latest: (String, Vec<usize>),
    /// What to tell the user once there is work to do.
    pub advice: Vec<Event>,
}

impl<'a> Coordinator<'a> {
    pub fn new(
        job: Arc<dyn Job>,
        dispatcher: Dispatcher<'a>,
        started: Instant,
        options: &'a Options,
        label: &'a Label,
        family: Family,
        observer: &'a mut dyn FnMut(Event),
    ) -> Coordinator<'a> {
        let checkpoint = options.checkpoint.as_ref();
        Coordinator {
            share: checkpoint.and_then(|it| it.part).map(|part| part.of(&plan::planned(&*job))),
            job,
            dispatcher,
            started,
            stop: options.stop.clone(),
            label,
            family,
            observer,
            directory: checkpoint.map(|it| (it, Store::open(&it.dir, label, family))),
            claim: None,
            contents: Contents::default(),
            saves_inside: checkpoint.is_some(),
            unwritten: None,
            redone: BTreeSet::new(),
            warned: BTreeSet::new(),
            progress: ProgressTracker::default(),
            latest: Default::default(),
            advice: Vec::new(),
        }
    }

    /// Logs an event; a warning only once.
    pub fn tell(&mut self, event: Event) {
        if !matches!(&event, Event::Warning(text) if !self.warned.insert(text.clone())) {
            (self.observer)(event);
        }
    }

    fn report(&mut self) {
        (self.observer)(Event::Progress(self.progress.read(self.started)));
    }

    /// Records the latest report of each worker.
    pub fn hear(&mut self, reports: Vec<Report>) {
        for report in reports {
            self.progress.open.extend(report.partial);
            self.progress.reached = report.reached.or(self.progress.reached);
            self.unwritten = self.unwritten.take().or(report.unwritten);
            for (pass, readings) in report.finished {
                self.progress.open.remove(&pass);
                self.progress.finished += 1;
                self.contents.finished.insert(pass, readings);
            }
            report.events.into_iter().for_each(|event| self.tell(event));
        }
        self.report();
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
            Some(stop)
                if self.latest.1.iter().any(|pass| self.progress.open.contains_key(pass)) =>
            {
                return Ok(Next::End(Ending::Stopped(stop)));
            }
            Some(_) => {}
        }
        let only_joins = self.directory.as_ref().is_some_and(|(it, _)| it.join_only);
        loop {
            let review = self.review();
            let passes = match &review {
                Review::Complete if self.share.is_some() => {
                    return Ok(Next::End(Ending::Stopped(Stop::PartDone)));
                }
                Review::Complete => {
                    let finished = std::mem::take(&mut self.contents.finished);
                    return Ok(Next::End(Ending::Answered(finished)));
                }
                Review::Inconsistent(why) => return Err(self.inconsistent(why)),
                Review::Run(passes) => passes.clone(),
                Review::Redo(pass) => vec![*pass],
            };
            if only_joins {
                if let Review::Redo(pass) = review {
                    self.tell(Event::Warning(format!("pass {pass} disagrees with the others")));
                }
                return Ok(Next::End(Ending::Stopped(Stop::PassesMissing(passes.len()))));
            }
            let batch = self.dispatcher.next(&passes, &self.contents.saves)?;
            if self.directory.is_some() && self.claim.is_none() {
                if let Some(stop) = self.take_claim()? {
                    return Ok(Next::End(Ending::Stopped(stop)));
                }
            } else if let Review::Redo(pass) = review {
                self.redo(pass)?;
            } else {
                return self.order(&passes, batch).map(Next::Run);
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
        self.progress.earlier = self.contents.time_used_apart_from(&store).0;
        if !self.contents.finished.is_empty() || !self.contents.saves.is_empty() {
            self.tell(Event::Note(format!(
                "resuming from {} with {} finished, after {}",
                checkpoint.dir.display(),
                counted(self.contents.finished.len(), "pass"),
                Seconds(self.progress.earlier)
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
            None => store::rescue(self.label, self.family, &self.contents.finished),
        };
        Error::Failed(match kept {
            Ok(dir) => {
                format!("{why}. There is no answer; the residues are kept in {}", dir.display())
            }
            Err(error) => format!("{why}. There is no answer, and the residues are lost: {error}"),
        })
    }

    /// Makes a round of `batch`, which is all or some of the `open` passes.
    fn order(&mut self, open: &[usize], batch: PassSet) -> Result<Round, Error> {
        let mut events = std::mem::take(&mut self.advice);
        if !self.dispatcher.has_begun || batch.recipe != self.latest.0 {
            events.extend(self.dispatcher.introduce(&batch));
        }
        events.into_iter().for_each(|event| self.tell(event));
        self.dispatcher.has_begun = true;
        let planned = self.contents.finished.len() + open.len();
        if let Some((checkpoint, store)) = self.directory.clone() {
            self.check_disk(checkpoint, &store, &batch, planned)?;
            let label = self.label.clone();
            let job_file = match self.share {
                None => JobFile { label, planned, complete: false },
                Some(_) => JobFile { label, ..JobFile::expect(&checkpoint.dir)?.0 },
            };
            job_file.update(&store)?;
        }
        let PassSet { recipe, passes, chosen, .. } = batch;
        let saved = |pass| Some(self.contents.saves.get(&pass)?.last()?.done);
        self.progress.open = open.iter().map(|&pass| (pass, saved(pass).unwrap_or(0.0))).collect();
        self.progress.finished = self.share.as_ref().map_or(planned, Vec::len) - open.len();
        let mut tasks = Vec::from_iter(passes.iter().map(|&pass| self.assign(pass, &recipe)));
        // Finishing the saved passes first frees their disk.
        tasks.sort_by_key(|task| task.saves.is_empty());
        self.report();
        let keys = self.directory.as_ref().map(|(_, store)| store.keys(self.label, &recipe));
        self.latest = (recipe.clone(), passes);
        Ok(Round { tasks, recipe, layout: chosen.layout, keys, saves_inside: self.saves_inside })
    }

    /// A pass with its saves by this recipe. Any others stay on the disk until it is finished.
    fn assign(&mut self, pass: usize, recipe: &str) -> Assignment {
        let mut saves = self.contents.saves.remove(&pass).unwrap_or_default();
        let was_begun = !saves.is_empty();
        saves.retain(|save| save.recipe == recipe);
        if was_begun && saves.is_empty() {
            self.progress.open.insert(pass, 0.0);
            self.tell(Event::Warning(format!(
                "pass {pass} was begun by a sweep that does not fit here, and starts again"
            )));
        }
        Assignment { pass, saves }
    }

    fn check_disk(
        &mut self,
        checkpoint: &Checkpoint,
        store: &Store,
        batch: &PassSet,
        planned: usize,
    ) -> Result<(), Error> {
        if !self.saves_inside {
            return Ok(());
        }
        let layout = batch.chosen.layout;
        // All the parts may be running, and earlier runs may have left more passes open.
        let parts = checkpoint.part.map_or(1, |part| part.shares());
        let at_once = layout.passes_at_once().saturating_mul(parts).max(self.contents.saves.len());
        let passes = if self.share.is_some() { plan::planned(&*self.job).len() } else { planned };
        let needs = batch.job.needs(layout.crew);
        let no_room =
            DiskBudget::new(&needs, passes, at_once).check(checkpoint.disk, store.room())?;
        self.saves_inside = needs.state.is_some() && no_room.is_none();
        if let Some(warning) = no_room.or(unsaved_passes(&needs).map(Event::Warning)) {
            self.tell(warning);
        }
        Ok(())
    }

    /// Closes the run's records. Returns the time used and the runs, all restarts included.
    pub fn close(mut self, ending: &Ending) -> (Duration, usize) {
        let Some((checkpoint, store)) = self.directory.take() else {
            return (self.started.elapsed(), 1);
        };
        drop(self.claim.take());
        if let (Ending::Answered(finished), None) = (ending, &self.unwritten) {
            // A run that only prints leaves the stored presentation as it is.
            let stored =
                JobFile::expect(&checkpoint.dir).ok().filter(|_| !self.dispatcher.has_begun);
            let label = stored.map_or_else(|| self.label.clone(), |(job_file, _)| job_file.label);
            let job_file = JobFile { label, planned: finished.len(), complete: true };
            // An answer is worth printing even from a directory that cannot be written.
            if let Err(error) =
                job_file.update(&store).and_then(|()| store.keep_only_passes(&self.contents))
            {
                self.tell(Event::Warning(error.to_string()));
            }
        }
        let (seconds, runs) = store.time_used().unwrap_or_else(|_| self.contents.time_used());
        (duration(seconds), runs.max(1))
    }
}
