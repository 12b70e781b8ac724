//! The limits that a shell or a scheduler sets.

use super::*;
use crate::support::answer;

fn limited(limit: &str, line: &str) -> Run {
    Desk::new().execute(after_shell(&format!("ulimit {limit}"), &chomp(line)))
}

/// The message allows a limit of this many MiB, less the few that the program holds.
pub fn assert_less_is_allowed(log: &str, limit: f64) {
    let before = log.split_once(" MiB is allowed").unwrap_or_else(|| panic!("{log}")).0;
    let allowed: f64 = before.rsplit(' ').next().unwrap().parse().unwrap();
    assert!(limit - 60.0 < allowed && allowed < limit, "{log}");
}

/// The least of these limits, in MiB, under which the program starts at all.
fn least_to_start(option: &str) -> usize {
    let starts = |mebibytes: &usize| {
        limited(&format!("{option} {}", mebibytes << 10), "--version").status == Some(0)
    };
    (4..).step_by(4).take(100).find(starts).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn under_any_limit_on_memory_a_job_is_answered_or_told_why_not() {
    for option in ["-v", "-d"] {
        let least = least_to_start(option);
        for job in [
            "count 11x11 --mod 32749 --threads 2 --checkpoint run",
            "count 8x8 --threads 8",
            "solve 4x200 --threads 2",
            "grundy 3x100",
            "solve 3x4x4 --threads 2",
        ] {
            let right = Desk::new().run(job).answer();
            // The limit rises until the job is answered.
            let is_answered = |extra: usize| {
                let run = limited(&format!("{option} {}", (least + extra) << 10), job);
                if run.status == Some(0) {
                    assert_eq!(run.stdout, right);
                } else {
                    assert_eq!(run.status, Some(2), "{job} with {extra} MiB: {run:?}");
                    assert_says(&run.stderr, "ulimit");
                }
                run.status == Some(0)
            };
            assert!((4..300).step_by(8).any(is_answered), "{job}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_are_as_few_as_a_limit_needs_and_no_wish_gets_past_it() {
    let limit = format!("-v {}", (least_to_start("-v") + 40) << 10);
    assert_eq!(limited(&limit, "count 9x9").answer(), answer("count 9x9"));
    assert_says(&limited(&limit, "count 17x17 --memory 100G").failure(2), "ulimit");
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_runs_out_during_the_work_ends_it_with_the_checkpoint_whole() {
    use rustix::process::{Resource, Rlimit, prlimit};

    let desk = Desk::new();
    desk.run(&format!("{ENDLESS} --time-limit 0.001s")).failure(75);
    let running = desk.start_working(chomp("resume run --threads 2"));
    // A limit that falls just as a thread starts would abort it, before any code of ours has run.
    let pages = format!("/proc/{}/statm", running.child.id());
    eventually("the first rows", || {
        let pages = fs::read_to_string(&pages).unwrap();
        pages.split(' ').nth(1).unwrap().parse::<u64>().unwrap() > 20_000
    });
    let none = Rlimit { current: Some(1 << 20), maximum: Some(1 << 20) };
    prlimit(Some(Pid::from_child(&running.child)), Resource::As, none).unwrap();
    let log = running.end().failure(1);
    assert!(log.contains("out of memory") || log.contains("cannot start a thread"), "{log}");
    assert!(!log.contains("panicked"), "{log}");
    let log = desk.run(&format!("resume run {ONE_LAYER}")).failure(75);
    assert!(log.contains("resuming pass") && !log.contains("warning"), "{log}");
}

#[test]
fn an_answer_is_printed_though_its_last_pass_cannot_be_written() {
    let (desk, job) = (Desk::new(), "grundy 120x3 --table");
    let line = format!("{job} --checkpoint run");
    let run = desk.execute(after_shell("ulimit -f 1", &chomp(&line)));
    assert_says(&run.stderr, "The disk is full");
    assert_eq!(run.answer(), answer(job));
    assert_eq!(desk.run(&line).answer(), answer(job));
}

#[test]
#[cfg(target_os = "linux")]
fn the_cores_and_memory_of_a_pbs_job_are_kept_to() {
    let run = |variables: &[(&str, &str)], line: &str| {
        let mut command = chomp(line);
        command.envs(variables.iter().copied());
        let desk = Desk::new();
        let run = desk.execute(after_shell("ulimit -m 102400", &command));
        (run, fs::read_to_string(desk.path("result.json")).unwrap_or_default())
    };
    let pbs = [("PBS_JOBID", "1.server"), ("NCPUS", "1")];
    assert_less_is_allowed(&run(&pbs, "count 26x26").0.failure(2), 100.0);
    assert_less_is_allowed(&run(&pbs, "count 26x26 --memory 9G").0.failure(2), 100.0);
    assert_less_is_allowed(&run(&pbs, "positions 25x25 --memory 9G").0.failure(2), 100.0);
    assert_says(&run(&pbs, "count 9x9 --record result.json").1, "\"threads\": 1");
    assert!(!run(&[], "count 26x26").0.failure(2).contains("MiB is allowed"));
}

#[test]
fn a_limit_on_processor_time_saves_and_stops() {
    let desk = Desk::new();
    let log = desk.execute(after_shell("ulimit -S -t 1", &chomp(ENDLESS))).failure(75);
    assert_says(&log, "stopped by a signal");
    assert!(desk.done() > 0.0);
}
