//! Many questions of one kind. Small ones run side by side on each worker's threads, without the
//! set-up of a batch job; the rest get all the workers, one after another.

use std::fmt;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use chomp_engine::{Crew, Kernel, on_threads};
use chomp_games::{Recipe, Tuning};
use rayon::prelude::*;

use crate::error::exhausted;
use crate::question::{About, Entry, Kind};
use crate::runner::{Watch, run_solo};
use crate::sheet::plain;
use crate::task::{Own, Sweeps, Task};
use crate::{Error, Plan, Question, Result, Runner, Selection, Sheet};

const SMALL_SECONDS: f64 = 0.1;
const ALONE: Crew = Crew { workers: 1, threads: 1 };

/// One question about many positions, answered in order. All are sized before any is started, and
/// an error names its [item](Error::item).
///
/// ```
/// use chomp::{Grundy, List, Question, Shape};
///
/// let squares = List::new((1..=4).map(|side| Grundy::new(Shape::bar(side, side))));
/// assert_eq!(squares.answer()?, [0, 2, 5, 6]);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone)]
pub struct List<Q> {
    len: usize,
    question: Arc<dyn Fn(usize) -> Q + Send + Sync>,
}

/// One question of a list, sized.
struct Item {
    seconds: f64,
    /// Its recipe, if it is small.
    small: Option<Recipe>,
}

impl<Q: Question> List<Q> {
    /// These questions, which may differ only in their boards.
    pub fn new(questions: impl IntoIterator<Item = Q>) -> List<Q> {
        let questions: Vec<Q> = questions.into_iter().collect();
        List::from_fn(questions.len(), move |index| questions[index].clone())
    }

    /// The same, for questions that are too large to hold at once. Each is made several times.
    pub fn from_fn(len: usize, question: impl Fn(usize) -> Q + Send + Sync + 'static) -> List<Q> {
        List { len, question: Arc::new(question) }
    }

    fn get(&self, index: usize) -> Q {
        (self.question)(index)
    }

    /// The task of one question, if its answer can stand in a list like `first`.
    fn task_of(&self, index: usize, first: &About) -> Result<Task<Q::Answer>> {
        let question = self.get(index);
        let about = question.about();
        if about.listed.is_empty() {
            return Err(Error::invalid("its answer is too large for a line of a list"));
        }
        if (about.listed, &about.parameters) != (first.listed, &first.parameters) {
            return Err(Error::invalid("the questions of a list may differ only in their boards"));
        }
        question.task()
    }

    /// They run one after another, so the plan is that of the largest.
    fn plan(&self, runner: &Runner<'_>) -> Result<Plan> {
        let (tuning, kernel, first) =
            (runner.planned_tuning(), runner.chosen_kernel()?, self.about());
        let size = |index| match self.task_of(index, &first)? {
            Task::Sweeps(sweeps) => {
                let needs = sweeps.prepare(&sweeps.choose(&tuning)?, kernel)?.needs(tuning.crew);
                Ok((needs.memory > tuning.memory, needs.positions))
            }
            Task::Own(own) => (own.plan)(runner).map(|plan| (!plan.fits, plan.positions)),
        };
        let mut largest = None;
        for index in 0..self.len {
            let size = size(index).map_err(|error: Error| error.of_item(index))?;
            if largest.is_none_or(|(most, _)| size > most) {
                largest = Some((size, index));
            }
        }
        match largest {
            Some((_, index)) => runner.plan(&self.get(index)),
            None => Ok(Plan::rough(Default::default(), tuning.memory)),
        }
    }

    fn run(&self, runner: &Runner<'_>) -> Result<Vec<Q::Answer>> {
        let (tuning, kernel, first) =
            (runner.shared_tuning(), runner.chosen_kernel()?, self.about());
        let (watch, threads) = (runner.watch(), tuning.crew.threads);
        let items = in_parallel(threads, 0..self.len, |index| {
            watch.cancel.check()?;
            match self.task_of(index, &first)? {
                Task::Sweeps(sweeps) => Item::new(&sweeps, &tuning, kernel),
                Task::Own(_) => Ok(Item { seconds: SMALL_SECONDS, small: None }),
            }
        });
        // The workers must agree on what they share.
        let are_small = |items: &Vec<Item>| items.iter().map(|it| it.small.is_some()).collect();
        let are_small: Vec<bool> =
            runner.broadcast(|| items.as_ref().map(are_small).map_err(Error::clone))?;
        let items = items?;

        let total = items.iter().map(|item| item.seconds).sum::<f64>().max(f64::MIN_POSITIVE);
        let mut before = vec![0.0];
        items.iter().for_each(|item| before.push(before[before.len() - 1] + item.seconds / total));
        let mut answers = Vec::with_capacity(self.len);
        for run in are_small.chunk_by(|a, b| *a && *b) {
            let (start, end) = (answers.len(), answers.len() + run.len());
            let stretch = watch.stretch(before[start], before[end]);
            if run[0] {
                answers.extend(self.run_small(start..end, &items, &tuning, kernel, &stretch)?);
                continue;
            }
            let question = self.get(start);
            let answer = match question.task()? {
                Task::Sweeps(it) => {
                    runner.sweep(&it, question.describe(), None, &stretch).map(|it| it.0)
                }
                Task::Own(own) => (own.run)(runner),
            };
            answers.push(answer.map_err(|error| error.of_item(start))?);
        }
        watch.complete();
        Ok(answers)
    }

    fn run_small(
        &self,
        indices: Range<usize>,
        items: &[Item],
        tuning: &Tuning,
        kernel: Kernel,
        watch: &Watch<'_>,
    ) -> Result<Vec<Q::Answer>> {
        let (finished, all) = (AtomicUsize::new(0), indices.len() as f64);
        in_parallel(tuning.crew.threads, indices, |index| {
            let sweeps = self.get(index).task()?.into_sweeps()?;
            let job = match &items[index].small {
                Some(recipe) => sweeps.prepare(recipe, kernel)?,
                None => sweeps.prepare(&sweeps.choose(&alone(tuning))?, kernel)?,
            };
            let answer = job.answer(&run_solo(&*job, watch, drop)?).map_err(Error::failed);
            watch.advance(finished.fetch_add(1, Ordering::Relaxed) as f64 / all);
            answer
        })
    }
}

/// What `work` gives for each index, or the error of the first that has one.
fn in_parallel<T: Send>(
    threads: usize,
    indices: Range<usize>,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let each = |index| work(index).map_err(|error| error.of_item(index));
    let all: Vec<_> =
        on_threads(threads, || indices.into_par_iter().map(each).collect()).map_err(exhausted)?;
    all.into_iter().collect()
}

fn alone(tuning: &Tuning) -> Tuning {
    Tuning { crew: ALONE, ..tuning.clone() }
}

impl Item {
    fn new<A>(sweeps: &Sweeps<A>, tuning: &Tuning, kernel: Kernel) -> Result<Item> {
        let cost = |tuning: &Tuning| -> Result<_> {
            let recipe = sweeps.choose(tuning)?;
            let job = sweeps.prepare(&recipe, kernel)?;
            Ok((recipe, job.seconds(tuning.crew), job.needs(tuning.crew).memory))
        };
        let (recipe, seconds, memory) = cost(&alone(tuning))?;
        if seconds < SMALL_SECONDS && memory <= tuning.memory / tuning.crew.threads as f64 {
            return Ok(Item { seconds, small: Some(recipe) });
        }
        let (_, seconds, memory) = cost(tuning)?;
        Error::unless_it_fits(memory, tuning.memory)?;
        Ok(Item { seconds, small: None })
    }
}

impl<Q> fmt::Debug for List<Q> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("List").field("len", &self.len).finish_non_exhaustive()
    }
}

impl<Q: Question> Question for List<Q> {
    type Answer = Vec<Q::Answer>;
}

impl<Q: Question> Kind<Vec<Q::Answer>> for List<Q> {
    fn about(&self) -> About {
        let first = if self.len == 0 { About::new("list") } else { self.get(0).about() };
        let mut about = About::new(first.command).word(format_args!("on {} positions", self.len));
        (about.parameters, about.listed) = (first.parameters, first.listed);
        about
    }

    fn task(&self) -> Result<Task<Vec<Q::Answer>>> {
        let (planned, list) = (self.clone(), self.clone());
        Ok(Task::Own(Own {
            uses_workers: true,
            plan: Box::new(move |runner| planned.plan(runner)),
            run: Box::new(move |runner| list.run(runner)),
        }))
    }

    fn sheet<'a>(&'a self, answers: &'a Vec<Q::Answer>, _: &Selection) -> Sheet<'a> {
        let entries = || answers.iter().enumerate().map(|(index, it)| self.get(index).entry(it));
        let line = |Entry { cells, text }| text.or_else(|| cells.last().map(plain));
        let about = self.about();
        let columns = about.listed;
        Sheet::new(about, columns)
            .with_rows("answers", move || entries().map(|entry| entry.cells))
            .with_text(move |out| {
                Ok(entries().filter_map(line).try_for_each(|line| writeln!(out, "{line}"))?)
            })
    }
}
