//! Hands a job of passes to `batch`, on every worker.

use chomp_batch::{Ending, Label, Observer, Options, Resources};
use chomp_games::{Recipe, Tuning};

use super::failure;
use super::label::{CHECKED_FILE, Contents, RECOMPUTE};
use crate::runner::flag::stop;
use crate::runner::{Repeat, Watch};
use crate::sweeps::{RunLog, Sweeps};
use crate::{Error, ErrorKind, Event, Progress, Result, Runner, Setting, Stop};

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
        let options =
            Options { groups: self.host.groups, checkpoint, stop: watch.cancel.0.clone() };
        let (outcome, resources) = self.in_world(|world| {
            let resources = Resources::claim(world, self.threads, self.memory);
            let tuning = self.tuning_of(&resources);
            let label = world.broadcast(|| self.label(sweeps, description, repeat, tuning))?;
            let build = |recipe: &str| {
                sweeps.prepare(&read(recipe)?, kernel).map_err(|refusal| refusal.to_string())
            };
            let outcome =
                chomp_batch::run(world, &resources, &options, &label, build, &mut Relay(watch));
            Ok::<_, Error>((outcome.map_err(failure)?, resources))
        })?;
        let finished = match outcome.ending {
            Ending::Answered(finished) => finished,
            Ending::PartDone => {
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
                return Err(Error::new(ErrorKind::Stopped(stop(why)), format!("{why}{saved}")));
            }
        };
        let answer = outcome.job.answer(&finished).map_err(Error::failed)?;
        let log = RunLog {
            question: sweeps.stored.clone(),
            recipe: read(&outcome.recipe).map_err(Error::failed)?,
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
    /// is spelled, its name and its recipe stand.
    fn label<A>(
        &self,
        sweeps: &Sweeps<A>,
        description: String,
        repeat: Option<&Repeat>,
        tuning: Tuning,
    ) -> Result<Label> {
        let checkpoint = self.host.checkpoint.as_ref();
        let same = checkpoint.and_then(|checkpoint| {
            let label = chomp_batch::stored_label(checkpoint.dir()).ok()?;
            let job = Contents::of(&label).ok()?;
            let is_same =
                sweeps.stored.matches(&job.question) && job.is_second_run == repeat.is_some();
            is_same.then_some((label, job))
        });
        let (mut label, stored_notes) = match same {
            Some((label, job)) => {
                repeat.map_or(Ok(()), |repeat| refuse_own_run(&job, repeat))?;
                (label, job.notes)
            }
            None => {
                let unlike = repeat.map(|repeat| repeat.recipe.clone());
                let recipe = sweeps.choose(&Tuning { unlike, ..tuning })?;
                let prefix = if repeat.is_some() { RECOMPUTE } else { "" };
                let label = Label {
                    question: format!("{prefix}{}", sweeps.stored.to_json()),
                    description: format!("{prefix}{description}"),
                    recipe: to_json(&recipe),
                    presentation: String::new(),
                };
                (label, Default::default())
            }
        };
        let mut notes = checkpoint.and_then(|it| it.notes.clone()).unwrap_or(stored_notes);
        notes.insert(CHECKED_FILE.into(), repeat.map(|repeat| repeat.fingerprint.clone()).into());
        label.presentation = to_json(&notes);
        Ok(label)
    }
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

fn read(recipe: &str) -> Result<Recipe, String> {
    serde_json::from_str(recipe).map_err(|error| error.to_string())
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("recipes and notes are plain data")
}

struct Relay<'a>(&'a Watch<'a>);

impl Observer for Relay<'_> {
    fn event(&mut self, event: &chomp_batch::Event) {
        self.0.tell(match event.clone() {
            chomp_batch::Event::Note(line) => Event::Note(line),
            chomp_batch::Event::Warning(line) => Event::Warning(line),
            chomp_batch::Event::FasterInGroups(groups) => Event::FasterInGroups(groups),
        });
    }

    fn progress(&mut self, progress: &chomp_batch::Progress) {
        let chomp_batch::Progress { done, finished, planned, used, left, reached } = *progress;
        self.0.report(Progress { done, finished, planned, used, left, reached });
    }
}
