//! Boxes, censuses and polynomials: stops inside their passes, and their files of format 1.

use super::*;
use crate::support::{answer, repository};

#[test]
fn each_stops_inside_its_passes_and_goes_on() {
    for job in [
        "count 3x3x3",
        "solve --divisors 1800",
        "grundy 2x3x2x3",
        "census 12",
        "census 12 --by-grundy",
        "census 14 --p-positions",
        "polynomial 3",
    ] {
        let (desk, line) = (Desk::new(), format!("{job} --checkpoint run {ONE_LAYER}"));
        let mut done = 0.0;
        for _ in 0..3 {
            assert_says(&desk.run(&line).failure(75), "saved pass 0");
            assert!(desk.done() >= done, "{job}");
            done = desk.done();
        }
        let resumed = desk.run("resume run --threads 2");
        assert!(done > 0.0 && !resumed.stderr.contains("warning"), "{job}: {resumed:?}");
        assert_says(&resumed.stderr, "resuming pass 0");
        assert_eq!(resumed.answer(), answer(job), "{job}");
    }
}

/// The directories come from `make-fixture`.
#[test]
fn their_checkpoints_of_format_1_resume() {
    for (name, job, words) in [
        ("box-passes", "count 3x3x4", "2 passes finished"),
        ("census-passes", "census 9 --by-bites", "1 pass finished"),
        ("polynomial-passes", "polynomial 4", "2 passes finished"),
        ("box", "solve 3x3x4", "resuming pass"),
        ("census", "census 12", "resuming pass"),
        ("p-positions", "census 20 --p-positions", "resuming pass"),
        ("polynomial", "polynomial 3", "resuming pass"),
        ("poset", "solve 2x1200/1", "resuming pass"),
        ("disguise", "count 7^7/1", "resuming pass"),
        ("parts", "count 20^2,16^2,13^2,10^3/16^2,13^2,10^2,2,1", "passes finished"),
        ("box-every-bite", "count 3x3x3 --every-bite", "resuming pass"),
        ("poset-every-bite", "count 2x1200/1 --every-bite --mod 1000", "resuming pass"),
        ("eaten", "count 6,5,3,2,1 --eaten", "resuming pass"),
    ] {
        let desk = Desk::copy_of(&repository("tests/batch/format-1").join(name));
        let resumed = desk.run("resume run");
        assert_says(&resumed.stderr, words);
        assert!(!resumed.stderr.contains("warning"), "{resumed:?}");
        assert_eq!(resumed.answer(), answer(job));
    }
}

#[test]
fn their_result_files_of_format_1_verify() {
    let files: Vec<_> = repository("tests/data/format-1").read_dir().unwrap().collect();
    assert!(files.len() >= 6);
    for file in files {
        let text = fs::read(file.unwrap().path()).unwrap();
        assert_eq!(run_with(chomp("verify -"), text.clone()).answer(), "consistent\n");
        assert_eq!(run_with(chomp("verify - --recompute"), text).answer(), "recomputed\n");
    }
}
