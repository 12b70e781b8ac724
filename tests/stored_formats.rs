//! The stored forms of questions, which every release and every front end must share.

use std::fs;

use chomp::{Checkpoint, Count, Runner, Saved, Shape};
use serde_json::Value;

use crate::support::*;

/// These files are of version 0.1.0, one for each form of question.
#[test]
fn every_kind_of_old_result_file_verifies_and_its_question_is_still_stored_so() {
    let dir = tempfile::tempdir().unwrap();
    let files: Vec<_> = fs::read_dir(repository("tests/data/result-files-1")).unwrap().collect();
    assert!(files.len() >= 21);
    for file in files {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        assert_eq!(run_with(chomp("verify -"), text.clone()).answer(), "consistent\n");
        let old: Value = serde_json::from_str(&text).unwrap();
        let job = old["description"].as_str().unwrap().replace(['(', ')'], "");
        // Some of these are known without a sweep, and would then have no readings.
        run_in(&dir, &format!("{job} --method plain --record new.json")).answer();
        let new: Value =
            serde_json::from_slice(&fs::read(dir.path().join("new.json")).unwrap()).unwrap();
        for key in ["format_version", "description", "question", "columns", "answers"] {
            assert_eq!(new[key].to_string(), old[key].to_string(), "{job}");
        }
    }
}

#[test]
fn a_file_with_a_key_twice_does_not_verify() {
    let file = fs::read_to_string(repository("tests/data/result-files-1/grundy.json")).unwrap();
    for (key, twin) in [
        ("\"answers\":", "\"answers\": [[\"4,2\",0]],"),
        ("\"answers\":", "\"\\u0061nswers\": [],"),
        ("\"description\":", "\"description\": \"grundy 9x9\","),
        ("\"position\":", "\"position\": \"9x9\","),
        ("\"0\":", "\"0\": \"7\","),
    ] {
        let doubled = file.replacen(key, &format!("{twin}{key}"), 1);
        for command in ["verify -", "show -"] {
            assert!(run_with(chomp(command), doubled.clone()).failure(1).contains("twice"));
        }
    }
}

#[test]
fn the_library_and_the_program_go_on_with_each_other_s_checkpoints() {
    let dir = tempfile::tempdir().unwrap();
    let (question, games) = (Count::new(Shape::bar(8, 8)), answer("count 8x8"));
    let saving = |name: &str| Checkpoint::new(dir.path().join(name));
    let part = saving("ours").part("1/2".parse::<chomp::Part>().unwrap());
    assert!(Runner::new().checkpoint(part).run(&question).is_err());
    assert_eq!(run_in(&dir, "resume ours").answer(), games);

    run_in(&dir, "count 8x8 --checkpoint theirs --part 1/2 --format csv").answer();
    let joined = Runner::new().checkpoint(saving("theirs")).run(&question).unwrap();
    assert_eq!(format!("{}\n", joined.answer()), games);
    assert!(Saved::open(dir.path().join("theirs")).unwrap().status().unwrap().complete);
    assert_eq!(run_in(&dir, "resume theirs").answer(), answer("count 8x8 --format csv"));
}
