//! Output files, pipes and progress.

use std::fs;
use std::io::Read;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

#[test]
fn a_file_is_replaced_whole_or_left_alone() {
    let dir = tempfile::tempdir().unwrap();
    let read = || fs::read_to_string(dir.path().join("out.txt")).unwrap();
    assert_eq!(run_in(&dir, "count 3x3 --output out.txt").answer(), "");
    assert_eq!(read(), "1232\n");
    run_in(&dir, "count 1000x1000 --output out.txt").failure(2);
    run_in(&dir, "plan count 2x2 --output out.txt").answer();
    assert_eq!(read(), "1232\n");
    symlink("out.txt", dir.path().join("link")).unwrap();
    run_in(&dir, "count 2x2 --output link").answer();
    assert_eq!(read(), "10\n");
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 2, "no draft is left behind");
    assert_eq!(answer("count 2x2 --output /dev/stdout"), "10\n");
}

#[test]
fn a_link_is_followed_to_a_file_that_does_not_exist_yet() {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("sub")).unwrap();
    for (link, target) in
        [("link", "sub/next"), ("sub/next", "out.txt"), ("lost", "missing/out"), ("loop", "loop")]
    {
        symlink(target, dir.path().join(link)).unwrap();
    }
    let clash = run_in(&dir, "count 2x2 --output link --record sub/out.txt").failure(2);
    assert!(clash.contains("same file"), "{clash}");
    run_in(&dir, "count 2x2 --output link").answer();
    assert_eq!(fs::read_to_string(dir.path().join("sub/out.txt")).unwrap(), "10\n");
    assert!(dir.path().join("link").is_symlink());
    assert!(run_in(&dir, "count 2x2 --output lost").failure(2).contains("does not exist"));
    assert!(run_in(&dir, "count 2x2 --output loop").failure(2).contains("circle"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_no_draft() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::USR1] {
        let dir = tempfile::tempdir().unwrap();
        let files = || fs::read_dir(&dir).unwrap().count();
        // A test that runs in the background, or under `nohup`, hands on signals that are ignored.
        let mut child = Command::new("env");
        child.args(["--default-signal", PROGRAM, "positions", "3x1000", "--values", "-qo", "list"]);
        let mut child = child.current_dir(&dir).spawn().unwrap();
        while files() == 0 && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!((child.wait().unwrap().signal(), files()), (Some(signal.as_raw()), 0));
    }
}

#[test]
fn past_a_limit_on_file_sizes_the_answer_is_printed_and_no_draft_is_left() {
    for line in ["count 9x9 --table", "count 6x6 --eaten --values"] {
        let dir = tempfile::tempdir().unwrap();
        let mut limited = Command::new("sh");
        limited.args(["-c", &format!("ulimit -f 1; exec \"$0\" {line} -o out.txt"), PROGRAM]);
        limited.current_dir(&dir);
        let run = run_with(limited, "");
        assert!(run.stderr.contains("out.txt"), "{line}: {}", run.stderr);
        assert_eq!((run.status, run.stdout), (Some(1), answer(line)), "{line}");
        assert_eq!(fs::read_dir(&dir).unwrap().count(), 0, "{line}");
    }
}

#[test]
fn paths_are_checked_before_any_work() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("list"), "18x18\n").unwrap();
    for (line, cause) in [
        ("18x18 --output missing/out.txt", "does not exist"),
        ("18x18 --record missing/out.json", "does not exist"),
        ("18x18 --output .", "directory"),
        ("18x18 --output same --record ./same", "same file"),
        ("--from list --output list", "overwritten"),
    ] {
        assert!(run_in(&dir, &format!("count {line}")).failure(2).contains(cause), "{line}");
    }
}

#[test]
fn resume_reuses_the_format_and_the_name_of_the_file() {
    let (dir, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let job = "count 3x3 --sequence diagonal --format csv";
    run_in(&dir, &format!("{job} --output out.csv --checkpoint run --part 1/1")).answer();
    assert!(!dir.path().join("out.csv").exists());
    fs::rename(dir.path().join("run"), elsewhere.path().join("moved")).unwrap();
    assert_eq!(run_in(&elsewhere, "resume moved").answer(), "");
    assert_eq!(fs::read_to_string(elsewhere.path().join("out.csv")).unwrap(), answer(job));
    assert!(!dir.path().join("out.csv").exists());
    let printed =
        run_in(&elsewhere, "resume moved --format text --sequence diagonal --output -").answer();
    assert_eq!(printed, "1 1\n2 10\n3 1232\n");
    assert!(run_in(&elsewhere, "resume moved --format svg").failure(2).contains("svg"));
}

#[test]
fn the_answer_may_go_into_a_new_checkpoint_directory() {
    let dir = tempfile::tempdir().unwrap();
    run_in(&dir, "count 3x3 --checkpoint run/ --output ./run/answer.txt").answer();
    assert_eq!(fs::read_to_string(dir.path().join("run/answer.txt")).unwrap(), "1232\n");
}

#[cfg(target_os = "linux")]
#[test]
fn an_answer_that_cannot_be_saved_is_printed() {
    let run = run("count 3x3 --output /dev/full");
    assert_eq!((run.status, run.stdout.as_str()), (Some(1), "1232\n"));
    assert!(run.stderr.contains("/dev/full"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for line in ["positions 9x9 --values --quiet", "count 1x2000 --table --format json --quiet"] {
        let mut child = chomp(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
fn a_log_holds_whole_lines() {
    let log = run("count 8x8 --progress lines").stderr;
    assert!(log.contains("count 8x8: 100.0%") && log.ends_with('\n'), "{log}");
    assert!(!(log + &run("count 8x8 --progress bar").stderr).contains(['\r', '\x1b']));
    assert_eq!(run("count 8x8 --quiet").stderr, "");
}

#[test]
fn a_finished_job_prints_in_any_format_and_keeps_its_own() {
    let dir = tempfile::tempdir().unwrap();
    let first =
        run_in(&dir, "count 3x3 --table --format bfile --offset 0 --checkpoint run").answer();
    let csv = run_in(&dir, "resume run --format csv").answer();
    assert_eq!(csv, answer("count 3x3 --table --format csv"));
    assert_eq!(run_in(&dir, "resume run").answer(), first);
}

#[test]
fn the_checkpoint_is_not_the_output() {
    let dir = tempfile::tempdir().unwrap();
    let refusal = run_in(&dir, "count 3x3 --checkpoint o --output ./o").failure(2);
    assert!(refusal.contains("--checkpoint") && !dir.path().join("o").exists(), "{refusal}");
}

#[test]
fn a_stop_says_what_is_saved_and_how_to_go_on() {
    let dir = tempfile::tempdir().unwrap();
    let job = "census 40 --threads 1 --checkpoint 'my run' --disk 100K --time-limit 0.001s";
    let stop = run_in(&dir, job).failure(75);
    assert!(stop.contains("only finished passes are saved, and `chomp resume 'my run'`"), "{stop}");
}
