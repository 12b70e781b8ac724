//! Checkpoints, signals and workers, and the ways in which long jobs are known to fail.

mod failures;
mod inside_passes;
mod limits;
#[cfg(feature = "mpi")]
mod parallel;
mod paths;
mod resuming;
mod shares;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{PROGRAM, Run, chomp, run_with};

/// A run with no time computes one layer of one pass, saves it and stops.
const ONE_LAYER: &str = "--threads 1 --time-limit 0.001s";

/// A job that no test waits for.
const ENDLESS: &str = "count 17x17 --method layered --threads 1 --checkpoint run";

/// A working directory, whose checkpoint directory is `run`.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    /// With `job` run a layer at a time until at least this share of it is saved.
    fn with(job: &str, done: f64) -> Desk {
        let desk = Desk::new();
        loop {
            desk.run(&format!("{job} --checkpoint run {ONE_LAYER}")).failure(75);
            if desk.done() >= done {
                return desk;
            }
        }
    }

    /// With a copy of a checkpoint directory.
    fn copy_of(dir: &Path) -> Desk {
        let desk = Desk::new();
        fs::create_dir(desk.path("run")).unwrap();
        for entry in dir.read_dir().unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), desk.path("run").join(entry.file_name())).unwrap();
        }
        desk
    }

    fn copy(&self) -> Desk {
        Desk::copy_of(&self.path("run"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, line: &str) -> Run {
        self.execute(chomp(line))
    }

    fn execute(&self, mut command: Command) -> Run {
        command.current_dir(&self.0);
        run_with(command, "")
    }

    fn start(&self, mut command: Command) -> Background {
        let logs = tempfile::tempdir().unwrap();
        let log = |name| File::create(logs.path().join(name)).unwrap();
        command.current_dir(&self.0).stdin(Stdio::null()).stdout(log("out")).stderr(log("err"));
        Background { child: command.spawn().unwrap(), logs }
    }

    /// Starts a command, and waits until it has claimed its passes.
    fn start_working(&self, command: Command) -> Background {
        let running = self.start(command);
        eventually("a claim", || !self.files("claim").is_empty());
        running
    }

    fn status(&self) -> Value {
        serde_json::from_str(&self.run("status run --format json").answer()).unwrap()
    }

    fn done(&self) -> f64 {
        self.status()["done"].as_f64().unwrap()
    }

    /// The checkpoint's files whose names start so, in order.
    fn files(&self, start: &str) -> Vec<PathBuf> {
        let entries = self.path("run").read_dir().into_iter().flatten().map(Result::unwrap);
        let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(start));
        let mut paths: Vec<PathBuf> = ours.map(|entry| entry.path()).collect();
        paths.sort();
        paths
    }

    fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        self.files("").into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }
}

/// A command that is still running. It is ended when dropped.
struct Background {
    child: Child,
    logs: tempfile::TempDir,
}

impl Background {
    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    fn log(&self) -> String {
        fs::read_to_string(self.logs.path().join("err")).unwrap()
    }

    fn end(mut self) -> Run {
        eventually("the end of the run", || self.child.try_wait().unwrap().is_some());
        let stdout = fs::read_to_string(self.logs.path().join("out")).unwrap();
        Run { status: self.child.wait().unwrap().code(), stdout, stderr: self.log() }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        // The workers of a killed mpirun end by themselves.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Waits for something that must come; the bound only turns a hang into a failure.
#[track_caller]
fn eventually(what: &str, mut has_come: impl FnMut() -> bool) {
    let since = Instant::now();
    while !has_come() {
        assert!(since.elapsed() < Duration::from_secs(120), "still waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The command with a line of shell run in each worker's process before the program.
fn after_shell(line: &str, command: &Command) -> Command {
    let script = format!("{line}; exec \"$0\" \"$@\"");
    let mut words = Vec::new();
    for word in std::iter::once(command.get_program()).chain(command.get_args()) {
        if word == PROGRAM {
            words.extend(["sh", "-c", &script].map(std::ffi::OsString::from));
        }
        words.push(word.to_owned());
    }
    let mut wrapped = Command::new(&words[0]);
    let variables = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
    wrapped.args(&words[1..]).envs(variables);
    wrapped
}

/// Changes the record of a checkpoint file, and gives it a checksum that fits.
fn forge(path: &Path, change: impl FnOnce(&mut Value)) {
    let text = fs::read_to_string(path).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let mut record = serde_json::from_str(lines[1]).unwrap();
    change(&mut record);
    let covered = format!("{}\n{record}\n", lines[0]);
    let checksum = crc32fast::hash(covered.as_bytes());
    fs::write(path, format!("{covered}crc32 {checksum:08x}\n")).unwrap();
}

#[track_caller]
fn assert_says(log: &str, words: &str) {
    assert!(log.contains(words), "this should say `{words}`:\n{log}");
}
