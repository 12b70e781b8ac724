//! Runs every `console` block of the README and the docs, and compares what it prints.
//!
//! The commands of one page share a fresh directory, so a later one may read an earlier one's file.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::*;

struct Example {
    line: usize,
    command: String,
    expected: String,
}

fn examples(page: &str) -> Vec<Example> {
    let mut found: Vec<Example> = Vec::new();
    // The indentation of the block that is open.
    let mut block = None;
    for (line, text) in (1..).zip(page.lines()) {
        let Some(indent) = block.filter(|_| text.trim() != "```") else {
            block = text.strip_suffix("```console").map(str::len);
            continue;
        };
        let text = text.get(indent..).unwrap_or("");
        match (text.strip_prefix("$ "), found.last_mut()) {
            (Some(command), _) => {
                found.push(Example { line, command: command.into(), expected: String::new() })
            }
            (None, Some(last)) if last.command.ends_with('\\') => {
                last.command += &format!("\n{text}")
            }
            (None, Some(last)) => last.expected += &format!("{text}\n"),
            (None, None) => panic!("line {line}: a console block must start with `$ `"),
        }
    }
    found
}

fn pages(directory: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let below = |path: PathBuf| if path.is_dir() { pages(&path) } else { vec![path] };
    entries.flat_map(below).filter(|path| path.extension().is_some_and(|e| e == "md")).collect()
}

/// The status that a command must end with: 0, unless it ends in a comment such as `# status 2`.
fn expected_status(command: &str) -> Option<i32> {
    command.rsplit_once("# status ").map_or(Some(0), |(_, status)| status.trim().parse().ok())
}

/// What went wrong, if anything.
fn mismatch(example: &Example, directory: &Path) -> Option<String> {
    let program = Path::new(PROGRAM).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell.args(["-c", &example.command]).current_dir(directory).envs(MPI_ENVIRONMENT);
    shell.env("PATH", format!("{program}:{}", std::env::var("PATH").unwrap()));
    let run = run_with(shell, "");
    // Editors strip the spaces that end a line of a page.
    let lines =
        |text: &str| text.lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
    let holds = lines(&run.stdout) == lines(&example.expected)
        && run.status == expected_status(&example.command);
    let Example { line, command, expected } = example;
    (!holds).then(|| {
        format!(
            "{line}: $ {command}\nshould print\n{expected}but ended with {:?}, and printed\n{}{}",
            run.status, run.stdout, run.stderr
        )
    })
}

#[test]
fn every_console_example_prints_what_the_page_shows() {
    let (mut count, mut failures) = (0, Vec::new());
    let mut all = pages(&repository("docs"));
    all.extend(
        [repository("README.md"), repository("results/README.md")]
            .into_iter()
            .filter(|p| p.exists()),
    );
    for page in all {
        let directory = tempfile::tempdir().unwrap();
        for example in examples(&std::fs::read_to_string(&page).unwrap()) {
            if example.command.contains("mpirun") && !cfg!(feature = "mpi") {
                // Straight to the stream, which the test harness does not capture.
                let note = format!("SKIPPED without --features mpi: {}\n", example.command);
                std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
                continue;
            }
            count += 1;
            failures.extend(
                mismatch(&example, directory.path()).map(|why| format!("{}:{why}", page.display())),
            );
        }
    }
    assert!(count > 0, "no examples were found");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_wrong_example_is_caught() {
    let page = "```console\n$ chomp count \\\n  2x2\n10\n$ chomp count 2x2\n11\n$ chomp count 2\n\
                $ echo 1; false\n1\n$ echo 1; false # status 1\n1\n$ true # status 1\n```\n\
                ```sh\n$ never run\n```\n";
    let caught = |example: &Example| mismatch(example, Path::new(".")).is_some();
    assert_eq!(
        examples(page).iter().map(caught).collect::<Vec<_>>(),
        [false, true, true, true, false, true]
    );
}
