//! Passes from other routes, machines and directories.

use super::*;
use crate::support::answer;

const JOB: &str = "count 10x10 --method layered";

fn merge(desk: &Desk, dirs: &str) -> Value {
    let merged = desk.run(&format!("merge {dirs} --checkpoint run --format json")).answer();
    serde_json::from_str(&merged).unwrap()
}

#[test]
fn parts_by_unlike_routes_add_up_in_one_directory_or_copied_into_it() {
    let (desk, other) = (Desk::new(), Desk::new());
    desk.run(&format!("{JOB} --checkpoint run --part 1/3 --route join")).answer();
    desk.run(&format!("{JOB} --checkpoint run --part 2/3 --route whole")).answer();
    other.run(&format!("{JOB} --checkpoint run --part 3/3 --cut -2")).answer();
    for pass in other.files("pass") {
        fs::copy(&pass, desk.path("run").join(pass.file_name().unwrap())).unwrap();
    }
    let joined = desk.run("resume run --join-only --record result.json");
    assert!(!joined.stderr.contains("warning"), "{joined:?}");
    assert_eq!(joined.answer(), answer(JOB));
    assert_eq!(desk.run("verify result.json").answer(), "consistent\n");
}

#[test]
fn a_resumed_job_chooses_again_unless_its_route_was_forced() {
    let route = |desk: &Desk, memory: &str| {
        let plan =
            desk.run(&format!("plan resume run --threads 1 --memory {memory} --format json"));
        serde_json::from_str::<Value>(&plan.answer()).unwrap()["route"].take()
    };
    let (free, forced) =
        (Desk::with("count 17x17", 0.0), Desk::with("count 17x17 --route join", 0.0));
    assert_eq!([route(&free, "400M"), route(&forced, "400M")], ["whole", "join"]);
    let tight = free.run(&format!("resume run --memory 400M {ONE_LAYER}")).failure(75);
    assert_says(&tight, "begun by a sweep that does not fit");
}

#[test]
fn merge_gathers_shares_and_leaves_them_as_they_are() {
    let desk = Desk::new();
    desk.run(&format!("{JOB} --checkpoint a --part 1/2 --route join")).answer();
    desk.run(&format!("{JOB} --checkpoint b --part 2/4 --route whole")).answer();
    let snapshots =
        || ["a", "b"].map(|dir| Desk::copy_of(&desk.path(dir)).snapshot().into_values());
    let before = snapshots().map(Vec::from_iter);
    let merged = merge(&desk, "a b");
    assert_eq!(merged["passes_added"], merged["passes_finished"]);
    assert!(merged["passes_finished"].as_u64() < merged["passes"].as_u64());
    assert_eq!(merge(&desk, "b a run")["passes_added"], 0);
    assert_eq!(snapshots().map(Vec::from_iter), before);
    assert_eq!(desk.run("resume run").answer(), answer(JOB));

    desk.run("count 9x9 --checkpoint other").answer();
    assert_says(&desk.run("merge a other --checkpoint new").failure(2), "different questions");
    assert_says(&desk.run("merge a none --checkpoint new").failure(2), "none");
    assert_says(&desk.run("merge a --checkpoint other").failure(2), "count 9x9");
    assert!(!desk.path("new").exists());
}

#[test]
fn merge_reports_passes_that_disagree_and_loses_neither() {
    let desk = Desk::new();
    desk.run(&format!("{JOB} --checkpoint a")).answer();
    desk.run(&format!("{JOB} --checkpoint b --part 1/2")).answer();
    forge(&desk.path("b/pass-00002.chomp"), |pass| pass["readings"][0] = 1.into());
    let merged = desk.run("merge a b --checkpoint run");
    assert_eq!(merged.status, Some(1));
    assert_says(&merged.stderr, "the versions of pass 2 disagree");
    assert_eq!(desk.files("pass-00002").len(), 2);
    assert_eq!(desk.run("resume run").answer(), answer(JOB));
}

#[test]
fn merge_takes_the_passes_of_format_1() {
    let old = crate::support::repository("tests/batch/format-1/box-passes");
    let desk = Desk::copy_of(&old);
    desk.files("pass").iter().for_each(|pass| fs::remove_file(pass).unwrap());
    desk.run("resume run --part 2/2").answer();
    assert_eq!(merge(&desk, &format!("'{}'", old.display()))["passes_added"], 2);
    assert_eq!(desk.run("resume run --join-only").answer(), answer("count 3x3x4"));
}
