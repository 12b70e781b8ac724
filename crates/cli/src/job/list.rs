//! The many jobs of `--from`. Small ones run side by side on the first worker's threads, without
//! the batch runner's set-up; the rest get all the workers, one after another.

use chomp_batch::{Bytes, Event, Observer, Progress};
use chomp_engine::{Crew, Finished, Kernel, Review};
use chomp_games::{Answer, Question, Recipe, Tuning};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Presentation, Runner, label};
use crate::answers::{self, describe};
use crate::error::{Error, Result};
use crate::progress::Meter;

const SMALL_SECONDS: f64 = 0.1;
/// How many small jobs run between two reports of progress.
const CHUNK: usize = 64;

#[derive(Serialize, Deserialize)]
struct Task {
    recipe: Recipe,
    seconds: f64,
    is_small: bool,
}

impl Task {
    fn new(question: &Question, tuning: &Tuning, kernel: Kernel) -> Result<Task> {
        let cost = |tuning: &Tuning| -> Result<_> {
            let recipe = question.choose(tuning)?;
            let solver = question.solver(&recipe, kernel)?;
            let passes = match solver.review(&Finished::new()) {
                Review::Run(passes) => passes.len(),
                _ => 0,
            };
            let needs = solver.needs(tuning.crew);
            Ok((recipe, needs.seconds * passes as f64, needs.memory))
        };
        let share = tuning.memory / tuning.crew.threads as f64;
        let alone = Tuning { crew: Crew { workers: 1, threads: 1 }, ..tuning.clone() };
        let (recipe, seconds, memory) = cost(&alone)?;
        if seconds < SMALL_SECONDS && memory <= share {
            return Ok(Task { recipe, seconds, is_small: true });
        }
        let (recipe, seconds, memory) = cost(tuning)?;
        if memory > tuning.memory {
            let (needed, allowed) = (Bytes(memory), Bytes(tuning.memory));
            return Err(Error::Input(format!(
                "it needs {needed} of memory a worker, and {allowed} is allowed; `chomp plan` \
                 tells how many workers would hold it"
            )));
        }
        Ok(Task { recipe, seconds, is_small: false })
    }

    fn run_small(&self, question: &Question, kernel: Kernel) -> Result<Answer> {
        let solver = question.solver(&self.recipe, kernel)?;
        let answer = chomp_engine::run_job(&*solver, 1).and_then(|done| solver.answer(&done));
        answer.map_err(|why| Error::Failed(why).at(describe(question)))
    }
}

/// Shows one job's progress as its share of the whole list.
struct Share<'a> {
    meter: &'a mut Meter,
    before: f64,
    width: f64,
}

impl Observer for Share<'_> {
    fn event(&mut self, event: &Event) {
        self.meter.event(event);
    }

    fn progress(&mut self, progress: &Progress) {
        self.meter.advance(self.before + self.width * progress.done);
    }
}

/// Sizes every job before any is started, and then answers them in order.
pub fn answer(
    runner: &Runner,
    questions: &[(usize, Question)],
    tuning: &Tuning,
    presentation: &Presentation,
) -> Result<()> {
    let (world, kernel) = (runner.world, runner.kernel);
    let mut meter = runner.machine.progress.meter(world, &format!("{} positions", questions.len()));
    let task = |(line, question): &(usize, Question)| {
        let place = || format!("line {line}, {}", describe(question));
        Task::new(question, tuning, kernel).map_err(|error| error.at(place()))
    };
    let tasks = world.broadcast(|| {
        let tasks: Vec<Result<Task>> = questions.par_iter().map(task).collect();
        tasks.into_iter().collect::<Result<Vec<Task>>>()
    })?;

    let total = tasks.iter().map(|task| task.seconds).sum::<f64>().max(f64::MIN_POSITIVE);
    let jobs: Vec<_> = questions.iter().map(|(_, question)| question).zip(&tasks).collect();
    let (mut found, mut before) = (Vec::new(), 0.0);
    let runs = jobs.chunk_by(|a, b| a.1.is_small && b.1.is_small);
    for chunk in runs.flat_map(|run| run.chunks(CHUNK)) {
        let width = chunk.iter().map(|(_, task)| task.seconds).sum::<f64>() / total;
        let (question, task) = chunk[0];
        if !task.is_small {
            let mut share = Share { meter: &mut meter, before, width };
            let computed = runner.run(question, &label(question, &task.recipe), &mut share)?;
            found.extend(computed.map(|(answer, _)| answer));
        } else if world.is_first() {
            let answers = chunk.par_iter().map(|(question, task)| task.run_small(question, kernel));
            found.extend(answers.collect::<Result<Vec<Answer>>>()?);
        }
        before += width;
        meter.advance(before.min(1.0));
    }
    meter.complete();
    drop(meter);
    if !world.is_first() {
        return Ok(());
    }
    let answered: Vec<_> = jobs.iter().map(|(question, _)| *question).zip(&found).collect();
    presentation.deliver(|out| answers::write_list(out, &answered))
}
