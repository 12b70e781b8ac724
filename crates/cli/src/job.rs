//! Asks the library a question on every worker, and has the first one write the answer.

mod line_by_line;
mod notes;
mod options;
mod presentation;
mod selection;
mod stored_path;
mod theory;
pub mod units;

use std::io::{self, IsTerminal};
use std::path::Path;

use chomp::{Answered, AnyQuestion, Cancel, Checkpoint, ErrorKind, Format, List, Question, Runner};
use chomp::{Selection, Stop, Workers};
use clap::Args;

use crate::error::{Error, Result, note, refuse};
use crate::input::ParsedQuestion;
use crate::progress::ProgressDisplay;
pub use notes::Notes;
pub use options::{MachineOptions, RunOptions, SavingOptions, SoloOptions};
pub use presentation::Presentation;
pub use selection::SequenceOptions;
pub use theory::TheoryOptions;

/// The options that every job has.
#[derive(Clone, Debug, Args)]
pub struct JobOptions {
    #[command(flatten)]
    pub presentation: Presentation,

    #[command(flatten)]
    pub run: RunOptions,
}

impl JobOptions {
    pub fn request(self, asked: impl Into<ParsedQuestion>, selection: Selection) -> Request {
        let presentation = Presentation { selection, ..self.presentation };
        let mut asked = asked.into();
        let is_saved = self.run.checkpoint.is_some() || presentation.record.is_some();
        let list = asked.question.downcast::<List<AnyQuestion>>();
        if let Some(list) = list.filter(|_| is_saved && asked.line_by_line.is_none()) {
            asked.question = AnyQuestion::new(list.clone().in_one_sweep());
        }
        Request { asked, presentation, options: self.run }
    }

    /// Refuses `--record`, for work that `what` names and that leaves no readings.
    pub fn refuse_record(&self, what: &str) -> Result<()> {
        refuse(self.presentation.record.as_ref().map(|_| "--record"), what)
    }
}

/// A command line, understood.
pub struct Request {
    pub asked: ParsedQuestion,
    pub presentation: Presentation,
    pub options: RunOptions,
}

impl Request {
    /// Refuses the options that do not apply to what is asked.
    pub fn check(&self) -> Result<()> {
        let Request { asked, presentation, options } = self;
        let question = &asked.question;
        let what = match asked.file() {
            Some(_) => {
                refuse(selection::first_option(&presentation.selection), "--from")?;
                if asked.line_by_line.is_some() { "--line-by-line" } else { "--from" }.into()
            }
            None => format!("`{}`", question.describe()),
        };
        if asked.file().is_some() && (presentation.record.is_some() || options.checkpoint.is_some())
        {
            // A line may be the reason why a list cannot be saved.
            question.check(Format::Text, &Selection::new()).map_err(|error| asked.blame(error))?;
        }
        presentation.check(question)?;
        if !question.can_be_saved() {
            options.refuse_saving(&what)?;
            refuse(presentation.record.as_ref().map(|_| "--record"), &what)?;
        }
        if question.uses_workers() { Ok(()) } else { options.refuse_batch(&what) }
    }

    pub fn run(self, workers: Workers<'_>) -> Result<()> {
        self.check()?;
        if let Some((path, ask)) = self.asked.file().zip(self.asked.line_by_line.as_ref()) {
            return line_by_line::answer(&self, path, ask, workers);
        }
        let Request { asked, presentation, options } = self;
        let checkpoint = options.checkpoint()?;
        let outside = presentation.outside(options.checkpoint.as_deref());
        workers.broadcast(|| outside.check_paths(asked.file().or(asked.poset.as_deref())))?;
        options.machine.note_a_poison(asked.adds_poison, workers);
        let runner = options.runner(workers)?;
        Job { workers, machine: &options.machine, runner, checkpoint, presentation }.answer(&asked)
    }
}

/// A run whose options are settled.
pub struct Job<'a> {
    pub workers: Workers<'a>,
    pub machine: &'a MachineOptions,
    pub runner: Runner<'a>,
    pub checkpoint: Option<Checkpoint>,
    pub presentation: Presentation,
}

impl Job<'_> {
    /// Answers, and writes what the presentation asks for.
    pub fn answer(self, asked: &ParsedQuestion) -> Result<()> {
        if !self.workers.is_first() && !asked.question.uses_workers() {
            return Ok(());
        }
        let (presentation, description) = (self.presentation.clone(), asked.question.describe());
        let place = |error: &chomp::Error| asked.place_of(error);
        match self.compute(&description, place, |runner| runner.run(&asked.question))? {
            Some((answered, meter)) => write(&answered, &presentation, meter),
            None => Ok(()),
        }
    }

    /// Runs `work` with its progress shown. Only the first worker gets what it finds, and a
    /// `--part` finds nothing. `place` may say where an error arose.
    pub fn compute<T>(
        self,
        description: &str,
        place: impl FnOnce(&chomp::Error) -> Option<String>,
        work: impl FnOnce(&Runner<'_>) -> chomp::Result<T>,
    ) -> Result<Option<(T, ProgressDisplay)>> {
        let Job { workers, machine, mut runner, checkpoint, presentation } = self;
        let resume = checkpoint.as_ref().map(|checkpoint| resuming(checkpoint.dir()));
        // The first worker alone stores the notes.
        let (mut notes, mut _new_directories) = (Notes::default(), None);
        if let Some(checkpoint) = checkpoint {
            workers.broadcast(|| {
                presentation.check_apart_from(checkpoint.dir())?;
                (notes, _new_directories) = Notes::of(&presentation, checkpoint.dir())?;
                Ok::<_, Error>(())
            })?;
            runner = runner.checkpoint(checkpoint.notes(&notes)?);
            runner = runner.cancelled_by(&Cancel::on_signals());
        }
        let meter = machine.progress.meter(workers, description);
        let error = match work(&runner.on_event(meter.observer())) {
            Ok(found) => return Ok(workers.is_first().then_some((found, meter))),
            Err(error) => error,
        };
        drop(meter);
        let place = place(&error).unwrap_or(description.into());
        match (error.kind(), resume) {
            (ErrorKind::Stopped(Stop::PartDone), Some(resume)) => {
                if workers.is_first() && !machine.progress.quiet {
                    note(format_args!("{error}; `{resume}` joins the parts"));
                }
                Ok(None)
            }
            (ErrorKind::Stopped(_), Some(resume)) => {
                Err(Error::Stopped(format!("{place}: {error}, and `{resume}` goes on with it")))
            }
            _ => Err(Error::from(error).at(place)),
        }
    }
}

/// Writes the result file and the answer. Neither one's failure keeps the other from being written.
fn write(
    answered: &Answered<AnyQuestion>,
    presentation: &Presentation,
    meter: ProgressDisplay,
) -> Result<()> {
    let (sheet, output) = (answered.select(&presentation.selection)?, &presentation.answer);
    // A list that scrolls by is its own progress.
    let scrolls = output.output.is_none() && io::stdout().is_terminal();
    if sheet.is_streamed() && !scrolls {
        meter.count_lines(&[]);
        return output.write_through(sheet, &|bytes| meter.count_lines(bytes));
    }
    drop(meter);
    let recorded = presentation.write_record(answered);
    recorded.and(output.write(sheet)).and(theory::holds(answered.answer()))
}

/// The command that resumes from a directory, as a shell reads it.
fn resuming(dir: &Path) -> String {
    let dir = dir.to_string_lossy();
    let here = if dir.starts_with('-') { "./" } else { "" };
    format!("chomp resume {here}{}", shlex::try_quote(&dir).unwrap_or_else(|_| dir.clone()))
}
