//! The join and the whole sweep, and the files of counts by either proof.

use std::fs;

use serde_json::Value;

use crate::support::*;

#[test]
fn both_routes_give_the_same_answer() {
    for job in [
        "count 9x9",
        "count 10x6",
        "count 9x8",
        "count 8x8 --mod 1000000007",
        "count 5x7 --by-bites",
    ] {
        let whole = answer(&format!("{job} --route whole"));
        for threads in [1, 3] {
            assert_eq!(answer(&format!("{job} --route join --threads {threads}")), whole, "{job}");
        }
    }
}

#[test]
fn a_join_is_refused_where_there_is_none() {
    assert_refused("count 5,5,4 --route join", "a whole bar");
    for job in ["count 4x4 --table", "solve 4x6", "count 2x2x2", "census 5"] {
        assert_refused(&format!("{job} --route join"), "on one bar");
    }
}

#[test]
fn the_parts_of_a_join_add_up() {
    let dir = tempfile::tempdir().unwrap();
    for part in ["2/2", "1/2"] {
        run_in(&dir, &format!("count 8x8 --route join --checkpoint run --part {part}")).answer();
    }
    assert_eq!(run_in(&dir, "resume run --join-only").answer(), answer("count 8x8 --method plain"));
}

/// Those named `chain` are of version 0.1.0.
#[test]
fn every_stored_count_verifies_and_is_recomputed_by_the_other_route() {
    let dir = tempfile::tempdir().unwrap();
    let read = |path| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
    for name in ["chain", "chain-by-bites", "join", "join-by-bites"] {
        let file = repository(&format!("tests/data/counts/{name}.json"));
        fs::copy(&file, dir.path().join("first.json")).unwrap();
        assert_eq!(run_in(&dir, "verify first.json").answer(), "consistent\n");
        assert_eq!(
            run_in(&dir, "verify first.json --recompute --record second.json").answer(),
            "recomputed\n"
        );
        let routes = [file, dir.path().join("second.json")]
            .map(|file| read(file)["recipe"]["route"] == "join");
        assert_eq!(routes, [name.starts_with("join"), name.starts_with("chain")], "{name}");
    }
}

#[cfg(feature = "mpi")]
#[test]
fn workers_send_the_bytes_that_the_plan_says_and_hear_when_groups_are_faster() {
    for job in ["count 10x10 --route join", "count 9x9 --route join", "count 9x8 --cut 0"] {
        let job = &format!("{job} --groups 1");
        let planned = json(&format!("plan {job} --workers 3"))["exchanged_bytes"].as_f64().unwrap();
        let run = run_with(mpirun(3, job), "");
        let (_, sent) = run.stderr.split_once("exchanged ").unwrap();
        let sent = parse_size::parse_size(sent.lines().next().unwrap()).unwrap();
        assert!((sent as f64 / planned - 1.0).abs() < 0.01, "{job}: {sent} of {planned}");
        assert_eq!(run.answer(), answer(job));
    }
    let dir = tempfile::tempdir().unwrap();
    let advises = |options| {
        let mut command =
            mpirun(2, &format!("count 17x17 --checkpoint run --time-limit 0.001s {options}"));
        command.current_dir(&dir).env("OMPI_MCA_odls_base_sigkill_timeout", "0");
        run_with(command, "").failure(75).contains("--groups auto would make 2 groups")
    };
    assert!(advises("--groups 1") && !advises("") && !advises("--groups 1 --memory 400M"));
}
