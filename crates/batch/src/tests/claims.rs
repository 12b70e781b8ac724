//! Runs that meet in one directory.

use std::fs;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Instant;

use super::toy::STEPS;
use super::*;
use crate::store::{Claim, Store};

fn claim(dir: &Path, passes: Option<Vec<usize>>) -> (Store, Claim) {
    let store = Store::open(dir, &label(), family);
    let claim = Claim::take(&store, passes, Instant::now(), |_, _| None).unwrap().unwrap();
    (store, claim)
}

/// Leaves the claim of a run that has no heartbeat, changed as asked.
fn leave_claim(dir: &Path, change: impl FnOnce(&mut serde_json::Value)) {
    let held = claim(dir, None);
    let path = &files(dir, "claim")[0];
    let bytes = fs::read(path).unwrap();
    drop(held);
    files(dir, "run").iter().for_each(|run| fs::remove_file(run).unwrap());
    fs::write(path, bytes).unwrap();
    forge(path, change);
}

#[test]
fn a_living_claim_keeps_out_only_those_who_want_its_passes() {
    let toy = Toy::new(4);
    let dir = stopped_after(&toy, 1);
    let _held = claim(dir.path(), Some(vec![0, 2]));
    assert_eq!(status(dir.path()).unwrap().running.len(), 1);
    let part = Checkpoint { part: Some("2/2".parse().unwrap()), ..saving(dir.path()) };
    assert_eq!(run(&toy, part).0, Ok(PART_DONE));
    assert!(
        matches!(run(&toy, saving(dir.path())).0, Err(Error::Refused(why)) if why.contains("in use"))
    );
    assert_eq!(toy.steps_taken(), 1 + 2 * STEPS);
}

#[test]
fn of_runs_that_start_together_only_one_does_each_pass() {
    let (toy, dir) = (Toy::new(3), tempfile::tempdir().unwrap());
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| match run(&toy, saving(dir.path())).0 {
                Ok(ending) => assert_eq!(ending, toy.answer()),
                Err(error) => assert!(error.to_string().contains("in use"), "{error}"),
            });
        }
    });
    assert_eq!(toy.steps_taken(), 3 * STEPS);
}

#[test]
fn a_claim_on_another_machine_holds_until_its_lease_ends() {
    let toy = Toy::new(1);
    let dir = stopped_after(&toy, 1);
    leave_claim(dir.path(), |claim| claim["holder"]["host"] = "elsewhere".into());
    let (ending, warnings) = run(&toy, one_step(dir.path()));
    assert_eq!((ending, toy.steps_taken()), (Ok(Ending::Stopped(Stop::TimeLimit)), 1));
    assert!(warnings.contains("on elsewhere"), "{warnings}");

    forge(&files(dir.path(), "claim")[0], |claim| claim["time"] = 1e9.into());
    assert!(status(dir.path()).unwrap().running.is_empty());
    let (ending, _) = run(&toy, one_step(dir.path()));
    assert_eq!((ending, toy.steps_taken()), (Ok(Ending::Stopped(Stop::TimeLimit)), 2));
    assert_eq!(finish(&toy, dir.path()), (STEPS - 2, String::new()));
}

/// Runs `work` while a part on a machine whose clock is an hour behind has a claim and beats.
fn beside_a_slow_clock(dir: &Path, work: impl FnOnce()) {
    let slow = |record: &mut serde_json::Value| {
        record["time"] = (record["time"].as_f64().unwrap() - 3600.0).into();
    };
    let held = claim(dir, Some(vec![0]));
    let path = files(dir, "claim").remove(0);
    let bytes = fs::read(&path).unwrap();
    drop(held);
    fs::write(&path, bytes).unwrap();
    forge(&path, |claim| claim["holder"]["host"] = "elsewhere".into());
    let name = path.file_name().unwrap().to_str().unwrap().replace("claim", "run");
    let (beat, draft) = (dir.join(name), dir.join("draft"));
    [&path, &beat].into_iter().for_each(|path| forge(path, slow));
    let (alive, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
                fs::copy(&beat, &draft).unwrap();
                forge(&draft, |run| run["time"] = (run["time"].as_f64().unwrap() + 0.05).into());
                fs::rename(&draft, &beat).unwrap();
            }
        });
        let _alive = alive;
        work();
    });
    assert!(path.exists());
}

#[test]
fn a_living_run_keeps_its_claim_whatever_its_clock_says() {
    let toy = Toy::new(2);
    let dir = stopped_after(&toy, 1);
    beside_a_slow_clock(dir.path(), || {
        let part = Checkpoint { part: Some("2/2".parse().unwrap()), ..saving(dir.path()) };
        assert_eq!(run(&toy, part), (Ok(PART_DONE), String::new()));
        let refusal = run(&toy, saving(dir.path())).0.unwrap_err();
        assert!(refusal.to_string().contains("in use"), "{refusal}");
    });
}

#[test]
fn a_heartbeat_that_cannot_be_read_for_a_while_is_no_death() {
    let toy = Toy::new(2);
    let dir = stopped_after(&toy, 1);
    beside_a_slow_clock(dir.path(), || {
        files(dir.path(), "run").iter().for_each(|beat| fuse::make_stale(beat, 60));
        let refusal = run(&toy, saving(dir.path())).0.unwrap_err();
        assert!(refusal.to_string().contains("in use"), "{refusal}");
    });
}

#[test]
fn one_stale_read_of_any_file_costs_nothing() {
    let toy = Toy::new(2);
    let dir = stopped_after(&toy, STEPS + 1);
    let (store, held) = claim(dir.path(), None);
    files(dir.path(), "").iter().for_each(|file| fuse::make_stale(file, 1));
    assert_eq!(store.check_claim(), Ok(()));
    drop(held);
    let left = 2 * STEPS - toy.steps_taken();
    assert_eq!(finish(&toy, dir.path()), (left, String::new()));
}

#[test]
fn the_claim_of_a_dead_process_or_in_a_copy_lapses_at_once() {
    let toy = Toy::new(1);
    let dir = stopped_after(&toy, 1);
    leave_claim(dir.path(), |_| {});
    assert_eq!(finish(&toy, copy(dir.path()).path()), (STEPS - 1, String::new()));
    forge(&files(dir.path(), "claim")[0], |claim| claim["holder"]["pid"] = i32::MAX.into());
    assert_eq!(finish(&toy, dir.path()), (STEPS - 1, String::new()));
}

#[test]
fn a_run_that_lost_its_claim_commits_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let (store, _held) = claim(dir.path(), None);
    fs::remove_file(&files(dir.path(), "claim")[0]).unwrap();
    assert!(store.write_pass(0, &[1]).is_err());
    assert!(store.commit(&store.new_save(0, None, Vec::new(), 0.5)).is_err());
    assert!(files(dir.path(), "pass").is_empty() && files(dir.path(), "save").is_empty());
}
