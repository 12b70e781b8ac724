//! Runs a question as a batch job, on every worker, and has the first one write the answer.

mod list;
mod options;
mod presentation;
mod units;

use std::path::Path;

use chomp_batch::{Checkpoint, Ending, Label, Observer, Resources, World};
use chomp_engine::Kernel;
use chomp_games::boxes::{BoxQuestion, Wanted};
use chomp_games::census::{Census, Split};
use chomp_games::{Answer, Question, Recipe, Tuning};
use clap::Args;
use serde::Serialize;

use crate::answers::{self, Selection, describe};
use crate::error::{Error, Result, note};
use crate::input::Asked;
use crate::output::Format;
use crate::record::{Effort, Record};
pub use options::{MachineOptions, RunOptions, SavingOptions, refuse};
pub use presentation::Presentation;

/// What the identity of a second run starts with, so that it never takes the first one's passes.
const RECOMPUTE: &str = "recompute ";

/// The options that every job has.
#[derive(Debug, Args)]
pub struct JobOptions {
    #[command(flatten)]
    pub presentation: Presentation,

    #[command(flatten)]
    pub run: RunOptions,
}

impl JobOptions {
    pub fn request(self, asked: Asked, selection: Selection) -> Request {
        let presentation = Presentation { selection, ..self.presentation };
        Request { asked, presentation, options: self.run }
    }

    /// Refuses `--record`, for work that `what` names and that leaves no readings.
    pub fn refuse_record(&self, what: &str) -> Result<()> {
        refuse(self.presentation.record.as_ref().map(|_| "--record"), what)
    }
}

/// A command line, understood.
pub struct Request {
    pub asked: Asked,
    pub presentation: Presentation,
    pub options: RunOptions,
}

impl Request {
    /// Refuses the options that do not apply to what is asked.
    pub fn check(&self) -> Result<()> {
        let Request { presentation, options, .. } = self;
        match &self.asked {
            Asked::One(question) => {
                check_part(question, options.checkpoint()?.as_ref())?;
                answers::check(question, presentation.format(), &presentation.selection)
            }
            Asked::List(..) => {
                refuse(presentation.selection.of_table(), "--from")?;
                let what = "--from; run a long job on its own";
                options.refuse_saving(what)?;
                refuse(presentation.record.as_ref().map(|_| "--record"), what)?;
                presentation.format().among(Format::TABULAR).map(drop)
            }
        }
    }

    pub fn run(self, world: &World) -> Result<()> {
        self.check()?;
        let Request { asked, presentation, options } = self;
        let input = if let Asked::List(path, _) = &asked { Some(path.as_path()) } else { None };
        world
            .broadcast(|| presentation.outside(options.checkpoint.as_deref()).check_paths(input))?;
        let runner = Runner::new(world, &options.machine, options.checkpoint()?)?;
        let tuning = options.tuning(&runner.resources);
        match &asked {
            Asked::One(question) => {
                runner.answer(question, &runner.choose(question, &tuning)?, &presentation)
            }
            Asked::List(_, questions) => list::answer(&runner, questions, &tuning, &presentation),
        }
    }
}

/// Only counts have several passes to share out.
pub fn check_part(question: &Question, checkpoint: Option<&Checkpoint>) -> Result<()> {
    let is_count = matches!(
        question,
        Question::Count(_)
            | Question::ByBites(_)
            | Question::Polynomial(_)
            | Question::Census(Census { split: Split::Totals | Split::ByBites, .. })
            | Question::Box(BoxQuestion { wanted: Wanted::Games { .. }, .. })
    );
    let part = checkpoint.and_then(|checkpoint| checkpoint.part).filter(|_| !is_count);
    refuse(part.map(|_| "--part"), &format!("`{}`: it shares out a count", describe(question)))
}

/// The job that a checkpoint directory holds.
pub fn stored_job(label: &Label) -> Result<(Question, Recipe, Presentation)> {
    let read = || {
        let question = label.question.strip_prefix(RECOMPUTE).unwrap_or(&label.question);
        let (question, recipe) =
            (serde_json::from_str(question)?, serde_json::from_str(&label.recipe)?);
        Ok((question, recipe, serde_json::from_str(&label.presentation)?))
    };
    read().map_err(|error: serde_json::Error| {
        Error::Input(format!("this version cannot read the job `{}`: {error}", label.description))
    })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("questions and recipes are plain data")
}

/// The workers, with their resources settled.
pub struct Runner<'a> {
    pub world: &'a World,
    pub resources: Resources,
    pub kernel: Kernel,
    machine: &'a MachineOptions,
    options: chomp_batch::Options,
}

impl<'a> Runner<'a> {
    pub fn new(
        world: &'a World,
        machine: &'a MachineOptions,
        checkpoint: Option<Checkpoint>,
    ) -> Result<Runner<'a>> {
        let kernel = machine.kernel(world)?;
        let resources = Resources::claim(world, machine.threads, machine.memory);
        let stop = checkpoint.as_ref().map(|_| chomp_batch::catch_signals()).unwrap_or_default();
        let options = chomp_batch::Options { groups: machine.groups(), checkpoint, stop };
        Ok(Runner { world, resources, kernel, machine, options })
    }

    /// One recipe for all the workers.
    pub fn choose(&self, question: &Question, tuning: &Tuning) -> Result<Recipe> {
        let choose =
            || question.choose(tuning).map_err(|why| Error::from(why).at(describe(question)));
        self.world.broadcast(choose)
    }

    /// The second run that the checkpoint directory already holds, if it does.
    pub fn stored_second_run(&self) -> Option<(Question, Recipe, Presentation)> {
        let dir = &self.options.checkpoint.as_ref()?.dir;
        let label = self.world.broadcast(|| chomp_batch::stored_label(dir).ok())?;
        stored_job(&label).ok().filter(|_| label.question.starts_with(RECOMPUTE))
    }

    /// Runs a job and writes what `presentation` asks for.
    pub fn answer(
        &self,
        question: &Question,
        recipe: &Recipe,
        presentation: &Presentation,
    ) -> Result<()> {
        let Some((answer, effort)) = self.compute(question, recipe, presentation)? else {
            return Ok(());
        };
        let recorded = presentation.write_record(|| Record::new(question, &answer, effort));
        let written = presentation.write_answer(question, &answer);
        recorded.and(written)
    }

    /// Runs a job with its progress shown. Only the first worker gets an answer, and a `--part`
    /// has none. A checkpoint's recipe takes the place of this one.
    pub fn compute(
        &self,
        question: &Question,
        recipe: &Recipe,
        presentation: &Presentation,
    ) -> Result<Option<(Answer, Effort)>> {
        let mut label = label(question, recipe);
        if presentation.verifies.is_some() {
            label.question.insert_str(0, RECOMPUTE);
            label.description.insert_str(0, RECOMPUTE);
        }
        if let Some(Checkpoint { dir, .. }) = &self.options.checkpoint {
            let stored =
                || presentation.check_apart_from(dir).and_then(|()| presentation.to_json());
            label.presentation = self.world.broadcast(stored)?;
        }
        let mut meter = self.machine.progress.meter(self.world, &label.description);
        let computed = self.run(question, &label, &mut meter)?;
        meter.complete();
        drop(meter);
        if let Some(Checkpoint { dir, part: Some(part), .. }) = &self.options.checkpoint {
            if self.world.is_first() && !self.machine.progress.quiet {
                note(format_args!("part {part} is done; `{}` joins the parts", resuming(dir)));
            }
            return Ok(None);
        }
        Ok(computed)
    }

    fn run(
        &self,
        question: &Question,
        label: &Label,
        observer: &mut dyn Observer,
    ) -> Result<Option<(Answer, Effort)>> {
        let read = |recipe: &str| serde_json::from_str::<Recipe>(recipe).map_err(|e| e.to_string());
        let build = |recipe: &str| {
            question.solver(&read(recipe)?, self.kernel).map_err(|refusal| refusal.to_string())
        };
        let Runner { world, resources, options, .. } = self;
        let outcome = chomp_batch::run(world, resources, options, label, build, observer)?;
        match outcome.ending {
            Ending::Answered(finished) if world.is_first() => {
                let answer = outcome.job.answer(&finished).map_err(Error::Failed)?;
                let effort = Effort {
                    recipe: read(&outcome.recipe).map_err(Error::Failed)?,
                    finished,
                    kernel: self.kernel,
                    resources: resources.clone(),
                    groups: outcome.layout.groups,
                    used: outcome.used,
                    runs: outcome.runs,
                };
                Ok(Some((answer, effort)))
            }
            Ending::Answered(_) | Ending::PartDone => Ok(None),
            Ending::Stopped(why) => {
                let dir = options.checkpoint.as_ref().map(|saved| saved.dir.clone());
                let saved = if outcome.saves_inside {
                    "the work is saved"
                } else {
                    "only finished passes are saved"
                };
                Err(Error::Stopped(format!(
                    "{}: {why}; {saved}, and `{}` goes on with it",
                    label.description,
                    resuming(&dir.unwrap_or_default())
                )))
            }
        }
    }
}

/// The command that resumes from a directory, as a shell reads it.
fn resuming(dir: &Path) -> String {
    let dir = dir.to_string_lossy();
    let here = if dir.starts_with('-') { "./" } else { "" };
    format!("chomp resume {here}{}", shlex::try_quote(&dir).unwrap_or_else(|_| dir.clone()))
}

fn label(question: &Question, recipe: &Recipe) -> Label {
    Label {
        question: json(question),
        description: describe(question),
        recipe: json(recipe),
        presentation: String::new(),
    }
}
