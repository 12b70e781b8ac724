//! Whole runs of a toy job. Most tests with MPI, and those with signals, run the program itself.

mod claims;
mod damage;
pub mod fuse;
mod layouts;
mod runs;
mod shares;
mod toy;
#[cfg(feature = "mpi")]
mod workers;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use chomp_engine::{Event, Progress, Stop};

use self::toy::Toy;
use crate::{Checkpoint, Ending, Error, Label, Options, Outcome, Recipes, Resources, World};

const PART_DONE: Ending = Ending::Stopped(Stop::PartDone);

#[derive(Default)]
struct Log {
    warnings: String,
    progress: Vec<Progress>,
}

impl Log {
    fn hear(&mut self, event: Event) {
        match event {
            Event::Warning(text) => self.warnings += &format!("{text}\n"),
            Event::Progress(progress) => self.progress.push(progress),
            _ => {}
        }
    }
}

/// A toy's recipes are of one family if their first words are the same.
fn family(recipe: &str) -> String {
    recipe.split(' ').next().unwrap().into()
}

fn status(dir: &Path) -> Result<crate::Status, Error> {
    crate::status(dir, family)
}

fn label() -> Label {
    let [question, description, recipe, presentation] =
        ["toy", "a toy", "first", "text"].map(String::from);
    Label { question, description, recipe, presentation }
}

fn resources(workers: usize, threads: usize, memory: f64) -> Resources {
    Resources {
        workers,
        per_node: 1,
        threads,
        memory,
        user_limit: Some(memory as u64),
        binding: None,
    }
}

fn saving(dir: &Path) -> Checkpoint {
    Checkpoint { dir: dir.to_owned(), ..Checkpoint::default() }
}

/// Stops after one step of each pass loop.
fn one_step(dir: &Path) -> Checkpoint {
    Checkpoint { time_limit: Some(Duration::ZERO), ..saving(dir) }
}

fn run_as(
    toy: &Toy,
    label: &Label,
    threads: usize,
    checkpoint: Option<Checkpoint>,
) -> (Result<Outcome, Error>, Log) {
    let (options, mut log) = (Options { checkpoint, ..Options::default() }, Log::default());
    let (world, resources) = (World::alone(), resources(1, threads, 1e9));
    let recipes = Recipes { job: &|_| Ok(Arc::new(toy.clone())), family };
    (crate::run(&world, &resources, &options, label, recipes, &mut |it| log.hear(it)), log)
}

/// The ending and the warnings of a run on one thread.
fn run(toy: &Toy, checkpoint: Checkpoint) -> (Result<Ending, Error>, String) {
    let (outcome, log) = run_as(toy, &label(), 1, Some(checkpoint));
    (outcome.map(|outcome| outcome.ending), log.warnings)
}

/// Runs to the right answer. Returns the steps that it took, and the warnings.
fn finish(toy: &Toy, dir: &Path) -> (usize, String) {
    let before = toy.steps_taken();
    let (ending, warnings) = run(toy, saving(dir));
    assert_eq!(ending, Ok(toy.answer()), "{warnings}");
    (toy.steps_taken() - before, warnings)
}

/// A directory that has been stopped after each of its first `steps`.
fn stopped_after(toy: &Toy, steps: usize) -> tempfile::TempDir {
    let dir = tempfile::tempdir().unwrap();
    for _ in 0..steps {
        assert_eq!(
            run(toy, one_step(dir.path())),
            (Ok(Ending::Stopped(Stop::TimeLimit)), String::new())
        );
    }
    dir
}

/// The files whose names start so, in order.
fn files(dir: &Path, start: &str) -> Vec<PathBuf> {
    let names = snapshot(dir).into_keys().filter(|name| name.starts_with(start));
    names.map(|name| dir.join(name)).collect()
}

fn snapshot(dir: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = dir.read_dir().unwrap().map(Result::unwrap);
    let read = |entry: std::fs::DirEntry| {
        Some((entry.file_name().into_string().ok()?, std::fs::read(entry.path()).ok()?))
    };
    entries.filter_map(read).collect()
}

fn copy(dir: &Path) -> tempfile::TempDir {
    let copy = tempfile::tempdir().unwrap();
    for (name, bytes) in snapshot(dir) {
        std::fs::write(copy.path().join(name), bytes).unwrap();
    }
    copy
}

/// Changes a record, and gives it a checksum that fits.
fn forge(path: &Path, change: impl FnOnce(&mut serde_json::Value)) {
    let mut record = crate::store::sealed::read(path).unwrap().unwrap();
    change(&mut record);
    std::fs::write(path, crate::store::sealed::seal(&record)).unwrap();
}
