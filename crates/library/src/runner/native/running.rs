//! Hands a job of passes to `batch`, on every worker.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use chomp_batch::{Ending, Label, Options, Recipes, Resources};
use chomp_games::{Recipe, Solver, Tuning};

use super::failure;
use super::label::{CHECKED_FILE, Contents, FORCED};
use super::label::{family, read_recipe, second_run_prefix, to_json};
use crate::runner::{Repeat, Watch};
use crate::sweeps::{RunLog, Sweeps};
use crate::{Error, ErrorKind, Event, Result, Runner, Setting, Stop};

impl Runner<'_> {
    pub(crate) fn sweep<A>(
        &self,
        sweeps: &Sweeps<A>,
        description: String,
        repeat: Option<&Repeat>,
        watch: &Watch<'_>,
    ) -> Result<(A, RunLog)> {
        self.host.admit(Some(&*sweeps.stored))?;
        let kernel = self.chosen_kernel()?;
        let checkpoint = self.host.checkpoint.as_ref().map(|checkpoint| checkpoint.saving.clone());
        let is_saved = checkpoint.is_some();
        let (groups, network, stop) = (self.host.groups, self.host.network, watch.cancel.0.clone());
        let options = Options { groups, network, checkpoint, stop };
        let prepared = RefCell::new(BTreeMap::<String, Rc<Solver<A>>>::new());
        let solver = |recipe: &str| {
            if let Some(solver) = prepared.borrow().get(recipe) {
                return Ok(solver.clone());
            }
            let solver =
                sweeps.prepare(&read_recipe(recipe)?, kernel).map_err(|it| it.to_string())?;
            Ok(prepared.borrow_mut().entry(recipe.into()).or_insert(solver.into()).clone())
        };
        let (outcome, resources) = self.in_world(|world| {
            let resources = Resources::claim(world, self.threads, self.memory);
            let tuning = self.tuning_of(&resources);
            let label = world.broadcast(|| self.label(sweeps, description, repeat, tuning))?;
            let recipes = Recipes { job: &|recipe| Ok(solver(recipe)?.job()), family };
            let mut observer = |event| match event {
                Event::Progress(progress) => watch.report(progress),
                event => watch.tell(event),
            };
            let outcome =
                chomp_batch::run(world, &resources, &options, &label, recipes, &mut observer);
            Ok::<_, Error>((outcome.map_err(failure)?, resources))
        })?;
        let finished = match outcome.ending {
            Ending::Answered(finished) => finished,
            Ending::Stopped(Stop::PartDone) => {
                watch.complete();
                let part = options.checkpoint.and_then(|checkpoint| checkpoint.part);
                let message = format!("part {} is done", part.expect("only a part ends so"));
                return Err(Error::new(ErrorKind::Stopped(Stop::PartDone), message));
            }
            Ending::Stopped(why) => {
                let saved = match outcome.saves_inside {
                    _ if !is_saved => "",
                    true => "; the work is saved",
                    false => "; only finished passes are saved",
                };
                return Err(Error::new(ErrorKind::Stopped(why), format!("{why}{saved}")));
            }
        };
        let answer = solver(&outcome.recipe).and_then(|solver| solver.answer(&finished));
        let answer = answer.map_err(Error::failed)?;
        let log = RunLog {
            question: sweeps.stored.clone(),
            recipe: read_recipe(&outcome.recipe).map_err(Error::failed)?,
            finished,
            kernel,
            workers: resources.workers,
            groups: outcome.layout.groups,
            threads: resources.threads,
            used: outcome.used,
            runs: outcome.runs,
        };
        Ok((answer, log))
    }

    /// Names the job for its checkpoint. If the directory holds the same question, however that
    /// is spelled, its name stands.
    fn label<A>(
        &self,
        sweeps: &Sweeps<A>,
        description: String,
        repeat: Option<&Repeat>,
        tuning: Tuning,
    ) -> Result<Label> {
        let checkpoint = self.host.checkpoint.as_ref();
        let run = repeat.map(|repeat| repeat.primes);
        let same = checkpoint.and_then(|checkpoint| {
            let label = chomp_batch::stored_label(checkpoint.dir()).ok()?;
            let job = Contents::of(&label).ok()?;
            let is_same = sweeps.stored.matches(&job.question)
                && job.is_second_run.then_some(job.primes) == run;
            is_same.then_some((checkpoint.dir(), label, job))
        });
        let (label, recipe, is_forced, stored_notes) = match same {
            Some((dir, label, job)) => {
                repeat.map_or(Ok(()), |repeat| refuse_own_run(&job, repeat))?;
                refuse_skipped_primes(sweeps, &job.recipe, &tuning)?;
                (label, self.next_recipe(sweeps, dir, &job, tuning), job.is_forced(), job.notes)
            }
            None => {
                let prefix = run.map(second_run_prefix).unwrap_or_default();
                let label = Label {
                    question: format!("{prefix}{}", sweeps.stored.to_json()),
                    description: format!("{prefix}{description}"),
                    ..Label::default()
                };
                let recipe = self.first_recipe(sweeps, repeat, tuning)?;
                (label, recipe, self.forces_sweep(), Default::default())
            }
        };
        if largest_modulus(&recipe).is_none() {
            self.refuse_skipping()?;
        }
        let mut notes = checkpoint.and_then(|it| it.notes.clone()).unwrap_or(stored_notes);
        notes.insert(CHECKED_FILE.into(), repeat.map(|repeat| repeat.fingerprint.clone()).into());
        notes.extend(is_forced.then(|| (FORCED.into(), true.into())));
        Ok(Label { recipe: to_json(&recipe), presentation: to_json(&notes), ..label })
    }
}

fn largest_modulus(recipe: &Recipe) -> Option<u64> {
    recipe.parts().iter().filter_map(largest_modulus).chain(recipe.moduli.first().copied()).max()
}

/// A checkpoint keeps its primes, so it must not have one that this run was told to leave out.
fn refuse_skipped_primes<A>(sweeps: &Sweeps<A>, saved: &Recipe, tuning: &Tuning) -> Result<()> {
    let afresh = || sweeps.choose(&Tuning { method: Some(saved.method), ..tuning.clone() });
    if tuning.skipped_primes == 0 || largest_modulus(saved) <= largest_modulus(&afresh()?) {
        return Ok(());
    }
    let message = "the checkpoint was begun with primes that are to be skipped; choose another \
                   directory";
    Err(Error::invalid(message).with_setting(Setting::Checkpoint))
}

/// A second run that has the recipe of the file, but was begun for another, is what made the file.
fn refuse_own_run(job: &Contents, repeat: &Repeat) -> Result<()> {
    let checked = job.notes.get(CHECKED_FILE).and_then(|checked| checked.as_str());
    if job.recipe != repeat.recipe || checked == Some(&repeat.fingerprint) {
        return Ok(());
    }
    let message = "the checkpoint holds the run that made this file, or one just like it, and so \
                   checks nothing; choose another directory";
    Err(Error::invalid(message).with_setting(Setting::Checkpoint))
}
