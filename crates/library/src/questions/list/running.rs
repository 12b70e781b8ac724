//! The work of a list. Theorems answer what they can, and similar diagrams share a sweep.
//! Other small questions run side by side on each worker's threads, without the set-up of a
//! batch job, and the rest get all the workers, one after another.

use std::sync::atomic::{AtomicUsize, Ordering};

use chomp_engine::plain::Numbering;
use chomp_engine::{Crew, Kernel, Needs, on_threads};
use chomp_games::{Recipe, Tuning};
use rayon::prelude::*;

use super::List;
use crate::error::exhausted;
use crate::question::sharing::{Group, SharedTable};
use crate::question::{QuestionImpl, Task};
use crate::runner::Watch;
use crate::sweeps::Sweeps;
use crate::{Error, Plan, Question, Result, Runner, Shape};

const SMALL_SECONDS: f64 = 0.1;
const ALONE: Crew = Crew::lone(1);

/// A question that shares no sweep, sized.
struct Item {
    index: usize,
    seconds: f64,
    memory: f64,
    /// Its recipe, if it is small.
    small: Option<Recipe>,
}

/// How the questions of a list are answered.
struct Division<A, T> {
    /// For each question, what a theorem says.
    stated: Vec<Option<A>>,
    /// Each with the questions that it answers.
    tables: Vec<(SharedTable<A>, Vec<usize>)>,
    /// The questions that are read from one sweep.
    groups: Vec<Vec<usize>>,
    /// What is known of each of the rest.
    alone: Vec<T>,
}

impl<Q: Question> List<Q> {
    /// Checks every question, and chooses the shared sweeps. A question that is too large to share
    /// one is sized before that,
    /// so that a hopeless one is refused at once.
    fn divide<T: Send>(
        &self,
        runner: &Runner<'_>,
        tuning: &Tuning,
        size: impl Fn(usize, Task<Q::Answer>) -> Result<T> + Sync,
    ) -> Result<Division<Q::Answer, T>> {
        let (first, threads) = (self.about(), tuning.crew.threads);
        let (watch, uses_theorems) = (&runner.watch(), runner.uses_theorems());
        let fits = |shape: &Shape| shape.log2_positions_at_least() < Numbering::MOST.ilog2().into();
        let sized = in_parallel(threads, watch, &Vec::from_iter(0..self.len), |index| {
            let question = self.get(index);
            let task = super::task_in_list(&question, &first)?;
            if let Some(stated) = uses_theorems.then(|| question.by_theorem()).flatten() {
                return Ok((Some((stated.answer)()), None));
            }
            let may_share = question.shareable().is_some_and(|it| fits(it.position));
            Ok((None, (!may_share).then(|| size(index, task).map(Box::new)).transpose()?))
        })?;
        let mut is_open: Vec<bool> = sized.iter().map(|it| matches!(it, (None, None))).collect();
        let (stated, sized): (_, Vec<_>) = sized.into_iter().unzip();
        let position = |index: usize| is_open[index].then(|| self.position(index))?;
        let sample = is_open.iter().position(|&is_open| is_open).map(|index| self.get(index));
        let sample = sample.as_ref().and_then(QuestionImpl::shareable);
        let shared = sample.map_or(Vec::new(), |it| it.share(self.len, &position, tuning));
        let (mut tables, mut groups) = (Vec::new(), Vec::new());
        for Group { members, table } in shared {
            members.iter().for_each(|&index| is_open[index] = false);
            match table {
                Some(table) => tables.push((table, members)),
                None => groups.push(members),
            }
        }
        let left: Vec<usize> = (0..self.len).filter(|&index| is_open[index]).collect();
        let left =
            in_parallel(threads, watch, &left, |index| size(index, self.get(index).task()?))?;
        let alone = sized.into_iter().flatten().map(|it| *it).chain(left).collect();
        Ok(Division { stated, tables, groups, alone })
    }

    /// Its sweeps run one after another, so the plan is that of the largest, with the time of all
    /// and the memory of any.
    pub(crate) fn plan(&self, runner: &Runner<'_>) -> Result<Plan> {
        let (tuning, kernel) = (runner.planned_tuning(), runner.chosen_kernel()?);
        let Division { tables, groups, alone, .. } =
            self.divide(runner, &tuning, |index, task| {
                let Task::Sweeps(sweeps) = task else { return Ok((None, index)) };
                Ok((Some(needs_of(&sweeps, &tuning, kernel)?), index))
            })?;
        let plan_of = |members: &[usize]| match *members {
            [index] => runner.plan(&self.get(index)).map_err(|error| error.of_item(index)),
            _ => runner.plan_sweeps(&self.sweep_of(members)?, None),
        };
        let rough = |needs: Needs| Plan::rough(needs, tuning.memory);
        let mut all: Vec<(Plan, &[usize])> = Vec::new();
        for (needs, index) in &alone {
            let members = std::slice::from_ref(index);
            all.push((needs.map_or_else(|| plan_of(members), |it| Ok(rough(it)))?, members));
        }
        for members in &groups {
            all.push((rough(needs_of(&self.sweep_of(members)?, &tuning, kernel)?), members));
        }
        all.extend(tables.iter().map(|(table, _)| (rough(table.needs), &[][..])));
        let size = |&at: &usize| (!all[at].0.fits, all[at].0.positions as u128);
        let Some(largest) = (0..all.len()).rev().max_by_key(size) else {
            return if self.len == 0 { Ok(rough(Needs::default())) } else { plan_of(&[0]) };
        };
        let (largest, members) = all.swap_remove(largest);
        let mut plan = if members.is_empty() { largest } else { plan_of(members)? };
        for (other, _) in all {
            plan.seconds += other.seconds;
            plan.memory = plan.memory.max(other.memory);
        }
        Ok(plan)
    }

    pub(crate) fn run(&self, runner: &Runner<'_>) -> Result<Vec<Q::Answer>> {
        let (tuning, kernel) = (runner.shared_tuning(), runner.chosen_kernel()?);
        let watch = runner.watch();
        let division = self.divide(runner, &tuning, |index, task| match task {
            Task::Sweeps(sweeps) => Item::new(index, &sweeps, &tuning, kernel),
            Task::Custom(_) => Ok(Item { index, seconds: SMALL_SECONDS, memory: 0.0, small: None }),
        });
        // Every worker must run the same large questions together, so the first one decides which
        // they are.
        let large: Vec<(Vec<usize>, f64)> = runner.broadcast(|| {
            let Division { groups, alone, .. } = division.as_ref().map_err(Error::clone)?;
            let timed = |members: &Vec<usize>| {
                Ok((members.clone(), needs_of(&self.sweep_of(members)?, &tuning, kernel)?.seconds))
            };
            let alone = alone.iter().filter(|it| it.small.is_none());
            let alone = alone.map(|item| Ok((vec![item.index], item.seconds)));
            groups.iter().map(timed).chain(alone).collect::<Result<_>>()
        })?;
        let Division { stated: mut answers, tables, alone, .. } = division?;
        let swept_alone: Vec<usize> = alone.iter().map(|item| item.index).collect();

        let small_seconds: f64 =
            alone.iter().filter(|it| it.small.is_some()).map(|it| it.seconds).sum();
        let seconds = tables.iter().map(|(table, _)| table.needs.seconds);
        let total = small_seconds + seconds.chain(large.iter().map(|it| it.1)).sum::<f64>();
        let mut before = 0.0;
        let mut stretch = |seconds: f64| {
            let from = before;
            before += seconds / total.max(f64::MIN_POSITIVE);
            watch.stretch(from, before)
        };

        for (table, members) in tables {
            let _memory = runner.reserve(table.needs.memory, &tuning)?;
            let get = table.sweep(kernel, &stretch(table.needs.seconds))?;
            let found = in_parallel(tuning.crew.threads, &watch, &members, |index| {
                Ok(self.get(index).shareable().and_then(|it| get(it.position)))
            })?;
            members.iter().zip(found).for_each(|(&index, answer)| answers[index] = answer);
        }
        let mut is_left: Vec<bool> = answers.iter().map(Option::is_none).collect();
        large.iter().flat_map(|it| &it.0).for_each(|&index| is_left[index] = false);
        let small: Vec<usize> = (0..self.len).filter(|&index| is_left[index]).collect();
        let largest =
            alone.iter().filter(|it| it.small.is_some()).map(|it| it.memory).fold(0.0, f64::max);
        let at_once = tuning.crew.threads.min(small.len()) as f64;
        let memory = runner.reserve((largest * at_once).min(tuning.memory), &tuning)?;
        let found = self.run_small(&small, alone, &tuning, kernel, &stretch(small_seconds))?;
        #[cfg_attr(target_family = "wasm", expect(clippy::drop_non_drop))]
        drop(memory);
        small.iter().zip(found).for_each(|(&index, answer)| answers[index] = Some(answer));
        for (members, seconds) in large {
            let watch = &stretch(seconds);
            let found = match members[..] {
                [index] => {
                    vec![self.run_large(index, runner, watch).map_err(|it| it.of_item(index))?]
                }
                _ => runner.sweep(&self.sweep_of(&members)?, self.describe(), None, watch)?.0,
            };
            members.iter().zip(found).for_each(|(&index, answer)| answers[index] = Some(answer));
        }
        let answers: Vec<_> = answers.into_iter().map(|it| it.expect("none is left out")).collect();
        let remark = |index: usize| self.get(index).remark(&answers[index]);
        swept_alone.into_iter().filter_map(remark).for_each(|remark| watch.tell(remark));
        watch.complete();
        Ok(answers)
    }

    fn run_small(
        &self,
        indices: &[usize],
        mut items: Vec<Item>,
        tuning: &Tuning,
        kernel: Kernel,
        watch: &Watch<'_>,
    ) -> Result<Vec<Q::Answer>> {
        items.sort_unstable_by_key(|item| item.index);
        let (finished, all) = (AtomicUsize::new(0), indices.len() as f64);
        in_parallel(tuning.crew.threads, watch, indices, |index| {
            let sweeps = self.get(index).task()?.into_sweeps()?;
            let item = items.binary_search_by_key(&index, |item| item.index).ok();
            let job = match item.and_then(|at| items[at].small.as_ref()) {
                Some(recipe) => sweeps.prepare(recipe, kernel)?,
                None => sweeps.prepare(&sweeps.choose(&alone(tuning))?, kernel)?,
            };
            let answer = job.answer(&watch.run(&*job, drop)?).map_err(Error::failed);
            watch.advance(finished.fetch_add(1, Ordering::Relaxed) as f64 / all);
            answer
        })
    }

    fn run_large(&self, index: usize, runner: &Runner<'_>, watch: &Watch<'_>) -> Result<Q::Answer> {
        let question = self.get(index);
        match question.task()? {
            Task::Sweeps(it) => Ok(runner.sweep(&it, question.describe(), None, watch)?.0),
            Task::Custom(own) => (own.run)(runner),
        }
    }
}

/// What `work` gives for each of these questions, or the error of the first that has one.
fn in_parallel<T: Send>(
    threads: usize,
    watch: &Watch<'_>,
    indices: &[usize],
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let first_failed = AtomicUsize::new(usize::MAX);
    let each = |(place, &index): (usize, &usize)| {
        let wanted = place < first_failed.load(Ordering::Relaxed);
        let found = wanted.then(|| watch.cancel.check().and_then(|()| work(index)))?;
        if found.is_err() {
            first_failed.fetch_min(place, Ordering::Relaxed);
        }
        Some(found.map_err(|error| Box::new(error.of_item(index))))
    };
    let all = || indices.par_iter().enumerate().map(each).collect();
    let all: Vec<_> = on_threads(threads.min(indices.len()), all).map_err(exhausted)?;
    all.into_iter().flatten().map(|found| found.map_err(|error| *error)).collect()
}

/// What a job takes by the cost model, with the time of all its passes.
fn needs_of<A>(sweeps: &Sweeps<A>, tuning: &Tuning, kernel: Kernel) -> Result<Needs> {
    let job = sweeps.prepare(&sweeps.choose(tuning)?, kernel)?;
    Ok(Needs { seconds: job.seconds(tuning.crew), ..job.needs(tuning.crew) })
}

fn alone(tuning: &Tuning) -> Tuning {
    Tuning { crew: ALONE, ..tuning.clone() }
}

impl Item {
    fn new<A>(index: usize, sweeps: &Sweeps<A>, tuning: &Tuning, kernel: Kernel) -> Result<Item> {
        let cost = |tuning: &Tuning| -> Result<_> {
            let recipe = sweeps.choose(tuning)?;
            let job = sweeps.prepare(&recipe, kernel)?;
            Ok((recipe, job.seconds(tuning.crew), job.needs(tuning.crew).memory))
        };
        let (recipe, seconds, memory) = cost(&alone(tuning))?;
        if seconds < SMALL_SECONDS && memory <= tuning.memory / tuning.crew.threads as f64 {
            return Ok(Item { index, seconds, memory, small: Some(recipe) });
        }
        let (_, seconds, memory) = cost(tuning)?;
        Error::unless_it_fits(memory, tuning.memory)?;
        Ok(Item { index, seconds, memory, small: None })
    }
}
