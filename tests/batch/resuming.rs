//! Stopping and going on, on one worker.

use super::*;
use crate::support::{answer, repository};

#[test]
fn every_kind_of_job_resumes_after_every_layer() {
    for job in [
        "count 4x4 --table --format csv --cut 0",
        "count 5,5,3,2 --mod 1000003 --cut 1",
        "count 3x3 --by-bites --cut 0",
        "solve 5x5 --table --cut 0",
        "grundy 5x6 --table --format csv --cut 0",
    ] {
        let (desk, line) = (Desk::new(), format!("{job} --checkpoint run {ONE_LAYER}"));
        let (stops, last) = (0..)
            .map(|stops| (stops, desk.run(&line)))
            .find(|(_, run)| run.status != Some(75))
            .unwrap();
        assert!(stops > 5, "{job} stopped {stops} times");
        assert_eq!(last.answer(), answer(job), "{job}");
        assert_eq!(desk.status()["runs"], stops + 1);
        assert_eq!(desk.files("save").len() + desk.files("shard").len(), 0);
    }
}

#[test]
fn long_bars_and_periods_resume_too() {
    for (job, size) in [
        ("count 3xSIZE --mod 1000003 --method plain", 500),
        ("solve 4xSIZE --method sieve", 500),
        ("positions 5xSIZE --count", 120),
        ("periods --third-row-up-to SIZE --format csv", 6000),
    ] {
        // Their steps are slices of time, so the job grows until one step does not finish it.
        let sizes = std::iter::successors(Some(size), |size| Some(size * 5 / 4)).take(12);
        let (desk, job, first) = sizes
            .map(|size| {
                let (desk, job) = (Desk::new(), job.replace("SIZE", &size.to_string()));
                let first = desk.run(&format!("{job} --checkpoint run {ONE_LAYER}"));
                (desk, job, first)
            })
            .find(|(.., first)| first.status != Some(0))
            .expect("some size takes several steps");
        first.failure(75);
        assert!(desk.done() > 0.0, "{job}");
        let resumed = desk.run("resume run --threads 2");
        assert_says(&resumed.stderr, "resuming pass");
        assert_eq!(resumed.answer(), answer(&job), "{job}");
    }
}

#[test]
fn a_moved_directory_resumes_with_its_own_recipe_and_keeps_foreign_files() {
    let desk = Desk::with("count 6x6 --cut 0", 0.3);
    let foreign =
        ["notes.txt", "slurm-1.out", "pass-1.chomp", "shard-mine.chomp", "temp-1-2.chomp"];
    foreign.iter().for_each(|name| fs::write(desk.path("run").join(name), name).unwrap());
    fs::rename(desk.path("run"), desk.path("moved")).unwrap();
    let resumed = desk.run("count 6x6 --method plain --checkpoint moved");
    assert_says(&resumed.stderr, "resuming from moved");
    assert_eq!(resumed.answer(), answer("count 6x6"));
    for name in foreign {
        assert_eq!(fs::read_to_string(desk.path("moved").join(name)).unwrap(), name);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn each_signal_saves_and_stops_and_without_a_checkpoint_kills() {
    let (desk, mut done) = (Desk::new(), 0.0);
    for signal in [Signal::USR1, Signal::USR2, Signal::XCPU, Signal::HUP, Signal::TERM, Signal::INT]
    {
        // Under `nohup` the tests would hand on an ignored hangup.
        let mut heeding = Command::new("env");
        heeding.args(["--default-signal=HUP", PROGRAM]).args(ENDLESS.split(' '));
        let running = desk.start_working(heeding);
        assert_eq!(desk.status()["state"], "running");
        running.signal(signal);
        assert_says(&running.end().failure(75), "stopped by a signal");
        assert!(desk.done() > done);
        done = desk.done();
    }
    let running = desk.start(chomp("count 17x17 --threads 1 --progress lines"));
    eventually("progress", || !running.log().is_empty());
    running.signal(Signal::TERM);
    assert_eq!(running.end().status, None);
}

#[test]
fn a_hangup_that_nohup_ignores_stays_ignored() {
    let desk = Desk::new();
    let line = format!("{ENDLESS} --checkpoint-every 0.001s");
    let running = desk.start_working(after_shell("trap '' HUP", &chomp(&line)));
    running.signal(Signal::HUP);
    // A run that had heard it would make at most two more saves.
    for _ in 0..4 {
        let before = desk.done();
        eventually("a further save", || desk.done() > before);
    }
    running.signal(Signal::TERM);
    running.end().failure(75);
}

#[test]
fn parts_run_at_once_and_are_joined() {
    let desk = Desk::new();
    let part =
        |part| chomp(&format!("count 9x9 --method layered --checkpoint run --part {part}/4"));
    for running in [1, 2, 4].map(|index| desk.start(part(index))) {
        assert_eq!(running.end().answer(), "");
    }
    assert_says(&desk.run("resume run --join-only").failure(75), "not finished");
    desk.execute(part(3)).answer();
    assert_eq!(desk.run("resume run --join-only").answer(), answer("count 9x9"));
    assert_eq!(desk.status()["runs"], 4);
}

#[test]
fn a_wrong_residue_is_redone_and_many_are_kept() {
    let desk = Desk::new();
    let right = desk.run("count 8x8 --method layered --checkpoint run").answer();
    let spoil = |path: &PathBuf| {
        forge(path, |pass| {
            let last = pass["readings"].as_array_mut().unwrap().last_mut().unwrap();
            *last = (last.as_u64().unwrap().max(1) - 1 + u64::from(*last == 0)).into();
        });
    };
    spoil(&desk.files("pass")[2]);
    let mended = desk.run("resume run");
    assert_says(&mended.stderr, "pass 2 disagrees");
    assert_eq!(mended.answer(), right);

    let passes: Vec<PathBuf> = desk
        .files("pass")
        .into_iter()
        .filter(|path| path.extension().unwrap() == "chomp")
        .collect();
    passes[..3].iter().for_each(spoil);
    assert_says(&desk.run("resume run").failure(1), "the residues are kept");
    assert!(passes.iter().all(|path| path.exists()));
}

#[test]
fn the_disk_stays_within_the_plan_and_under_its_cap() {
    let job = "count 10x10 --mod 32749 --cut 0 --checkpoint run";
    let plan = crate::support::json(&format!("plan {job} --threads 1"));
    let (desk, planned) = (Desk::new(), plan["disk_bytes"].as_u64().unwrap());
    while desk.run(&format!("{job} {ONE_LAYER} --disk {planned}B")).status == Some(75) {
        assert!(desk.snapshot().values().map(Vec::len).sum::<usize>() as u64 <= planned);
        assert!(matches!(desk.files("save").len(), 1 | 2));
    }
    assert!(desk.status()["runs"].as_u64().unwrap() > 100);

    let capped = Desk::new().run(&format!("{job} {ONE_LAYER} --disk {}B", planned / 2));
    assert_says(&capped.stderr, "saving only finished passes");
    assert_eq!(capped.answer(), desk.run("resume run").answer());
    assert_says(&Desk::new().run(&format!("{job} --disk 100B")).failure(2), "of disk");
}

/// The directories come from `make-fixture`.
#[test]
fn checkpoints_of_format_1_resume() {
    for (name, job) in [
        ("count", "count 8x8"),
        ("join-even", "count 6x6"),
        ("join-odd", "count 7x7 --mod 32749"),
        ("join-even-by-odd", "count 6x7 --mod 32749"),
        ("join-odd-by-even", "count 7x8 --mod 32749"),
        ("other-route", "count 8x8"),
        ("print-style", "solve 6x7 --format svg --style print"),
        ("weights", "count 5x6 --by-bites"),
        ("lanes-32", "count 7x7 --mod 1000003"),
        ("lanes-64", "count 6x8 --mod 2305843009213693951"),
        ("solve", "solve 7x9 --table --format csv"),
        ("solve-symmetric", "solve 8x8 --table --format csv"),
        ("grundy", "grundy 7x7"),
        ("periods", "grundy-periods --below 16,12"),
    ] {
        let desk = Desk::copy_of(&repository("tests/batch/format-1").join(name));
        let resumed = desk.run("resume run");
        assert_says(&resumed.stderr, "resuming pass");
        assert!(!resumed.stderr.contains("warning"), "{resumed:?}");
        assert_eq!(resumed.answer(), answer(job));
    }
}

#[test]
fn a_test_by_primes_of_format_1_resumes() {
    let desk = Desk::copy_of(&repository("tests/batch/format-1/primes"));
    fs::copy(repository("tests/data/result-version-1.json"), desk.path("count.json")).unwrap();
    let resumed = desk.run("verify count.json --primes 2 --checkpoint run");
    assert_says(&resumed.stderr, "resuming pass");
    assert_says(&resumed.answer(), "recomputed\nIt agrees modulo");
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let desk = Desk::copy_of(&repository("tests/batch/format-1/count"));
    desk.files("job").iter().for_each(|path| fs::write(path, "chomp checkpoint 7\n").unwrap());
    let before = desk.snapshot();
    for line in ["resume run", "status run", "count 8x8 --checkpoint run"] {
        assert_says(&desk.run(line).failure(2), "format version 7");
    }
    assert_eq!(desk.snapshot(), before);
}
