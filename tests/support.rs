//! Runs the program. Command lines are split as a shell would, and leave out the word `chomp`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// The program under test.
pub const PROGRAM: &str = env!("CARGO_BIN_EXE_chomp");

/// Lets Open MPI run as root, and keeps it on this machine.
pub const MPI_ENVIRONMENT: [(&str, &str); 6] = [
    ("OMPI_ALLOW_RUN_AS_ROOT", "1"),
    ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
    ("OMPI_MCA_oob_tcp_if_include", "lo"),
    ("OMPI_MCA_btl_tcp_if_include", "lo"),
    ("OMPI_MCA_pml", "ob1"),
    ("OMPI_MCA_mpi_yield_when_idle", "1"),
];

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.stdout
    }

    /// Standard error, of a run that must have ended with this status and no answer.
    #[track_caller]
    pub fn failure(self, status: i32) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{self:#?}");
        self.stderr
    }
}

/// A file of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn words(line: &str) -> Vec<String> {
    shlex::split(line).expect("quotes are balanced")
}

/// The command, to be adjusted or spawned.
pub fn chomp(line: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(words(line));
    command
}

/// The command on several workers, which stay on this machine.
#[cfg(feature = "mpi")]
pub fn mpirun(workers: usize, line: &str) -> Command {
    let mut command = Command::new("mpirun");
    command.args(["--oversubscribe", "--bind-to", "none", "-np", &workers.to_string(), PROGRAM]);
    command.args(words(line)).envs(MPI_ENVIRONMENT);
    command
}

/// Runs a command to its end on this standard input. A hang ends as a failure.
pub fn run_with(command: Command, input: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::from_std(command);
    let ended = command.write_stdin(input).timeout(Duration::from_secs(300)).output();
    let ended = ended.expect("the command starts");
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    Run { status: ended.status.code(), stdout: text(ended.stdout), stderr: text(ended.stderr) }
}

/// Runs a command line in a directory.
pub fn run_in(directory: impl AsRef<Path>, line: &str) -> Run {
    let mut command = chomp(line);
    command.current_dir(directory.as_ref());
    run_with(command, "")
}

pub fn run(line: &str) -> Run {
    run_with(chomp(line), "")
}

/// What a command line prints.
#[track_caller]
pub fn answer(line: &str) -> String {
    run(line).answer()
}

/// What a command line prints with `--format json`.
#[track_caller]
pub fn json(line: &str) -> serde_json::Value {
    serde_json::from_str(&answer(&format!("{line} --format json"))).expect("the answer is JSON")
}

/// Asserts that a command line is refused as bad input, with a message that holds `cause`.
#[track_caller]
pub fn assert_refused(line: &str, cause: &str) {
    let message = run(line).failure(2);
    assert!(message.contains(cause), "`{line}` should mention `{cause}`, but says: {message}");
}
