//! Runs on a sound disk.

use std::sync::atomic::Ordering::Relaxed;

use chomp_engine::{Job, Needs};

use super::toy::{CELLS, STEPS};
use super::*;
use crate::store::Store;

#[test]
fn threads_run_every_pass_once_and_reuse_their_sweeps() {
    for threads in 1..=4 {
        let toy = Toy { extra: 5, ..Toy::new(7) };
        let (outcome, log) = run_as(&toy, &label(), threads, None);
        assert_eq!(outcome.unwrap().ending, toy.answer());
        assert_eq!((toy.steps_taken(), toy.sweeps.load(Relaxed)), (12 * STEPS, threads));
        let last = log.progress.last().unwrap();
        assert_eq!((last.done, last.finished, last.planned), (1.0, 12, 12));
    }
}

#[test]
fn every_run_makes_headway_and_none_repeats_a_step() {
    let (toy, dir) = (Toy { extra: 1, ..Toy::new(3) }, tempfile::tempdir().unwrap());
    for runs in 1.. {
        let before = toy.steps_taken();
        let outcome = run_as(&toy, &label(), 1 + runs % 3, Some(one_step(dir.path()))).0.unwrap();
        assert!(toy.steps_taken() > before);
        assert_eq!(outcome.runs, runs);
        assert!(files(dir.path(), "shard").len() <= 2 * 3);
        if outcome.ending == toy.answer() {
            break;
        }
    }
    assert_eq!(toy.steps_taken(), 4 * STEPS);
    let kept = ["job", "pass", "run", ""].map(|start| files(dir.path(), start).len());
    assert_eq!(kept, [2, 4, 1, 7]);
    assert_eq!(finish(&toy, dir.path()), (0, String::new()));
}

#[test]
fn status_gives_the_share_saved_and_the_time_of_all_runs() {
    let toy = Toy::new(2);
    let dir = stopped_after(&toy, STEPS + 2);
    forge(&files(dir.path(), "run")[0], |run| run["seconds"] = 3000.into());
    let before = status(dir.path()).unwrap();
    assert_eq!(
        (before.done, before.finished, before.planned, before.complete),
        (0.75, 1, 2, false)
    );
    assert_eq!(
        (before.used.as_secs(), before.left.unwrap().as_secs(), before.runs),
        (3000, 1000, 6)
    );
    assert!(before.last_save.is_some() && before.running.is_empty() && before.warnings.is_empty());

    let outcome = run_as(&toy, &label(), 1, Some(saving(dir.path()))).0.unwrap();
    let after = status(dir.path()).unwrap();
    assert!(after.complete && after.used > before.used && after.used == outcome.used);
}

#[test]
fn the_first_recipe_and_the_last_presentation_are_kept() {
    let toy = Toy::new(1);
    let dir = stopped_after(&toy, 1);
    let other = Label { recipe: "second".into(), presentation: "csv".into(), ..label() };
    assert_eq!(run_as(&toy, &other, 1, Some(saving(dir.path()))).0.unwrap().recipe, "first");
    assert_eq!(crate::stored_label(dir.path()), Ok(Label { recipe: "first".into(), ..other }));
}

#[test]
fn parts_share_the_planned_passes_and_the_join_runs_the_rest() {
    let (toy, dir) = (Toy { extra: 1, ..Toy::new(7) }, tempfile::tempdir().unwrap());
    let part = |part: &str| Checkpoint { part: Some(part.parse().unwrap()), ..saving(dir.path()) };
    let join = || run(&toy, Checkpoint { join_only: true, ..saving(dir.path()) }).0;
    std::thread::scope(|scope| {
        for share in ["1/4", "2/4", "3/4"] {
            scope.spawn(|| assert_eq!(run(&toy, part(share)), (Ok(PART_DONE), String::new())));
        }
    });
    assert_eq!(join(), Ok(Ending::Stopped(Stop::PassesMissing(1))));
    assert_eq!(run(&toy, part("9/9")).0, Ok(PART_DONE));
    assert_eq!(run(&toy, part("4/4")).0, Ok(PART_DONE));
    assert_eq!(toy.steps_taken(), 7 * STEPS);
    assert_eq!(finish(&toy, dir.path()).0, STEPS);
    assert_eq!(join(), Ok(toy.answer()));
    assert_eq!(status(dir.path()).unwrap().runs, 5);
}

#[test]
fn one_wrong_pass_is_redone_and_more_keep_their_residues() {
    let toy = Toy::new(3);
    toy.mistakes.store(1, Relaxed);
    let dir = tempfile::tempdir().unwrap();
    let (steps, warnings) = finish(&toy, dir.path());
    assert!(steps == 4 * STEPS && warnings.contains("pass 0 disagrees"), "{warnings}");
    assert!(dir.path().join("pass-00000.chomp.rejected").exists());

    toy.mistakes.store(2, Relaxed);
    let Err(Error::Failed(message)) = run_as(&toy, &label(), 1, None).0 else {
        panic!("an answer")
    };
    let kept = Path::new(message.split_once("kept in ").unwrap().1);
    assert_eq!(status(kept).unwrap().finished, 3);
    std::fs::remove_dir_all(kept).unwrap();
}

#[test]
fn a_pass_that_is_always_wrong_ends_the_run() {
    let (toy, dir) = (Toy::new(1), tempfile::tempdir().unwrap());
    toy.mistakes.store(usize::MAX, Relaxed);
    assert!(
        matches!(run(&toy, saving(dir.path())).0, Err(Error::Failed(why)) if why.contains("again"))
    );
}

#[test]
fn a_panic_in_one_lane_fails_the_run() {
    let toy = Toy { fatal: Some(2), ..Toy::new(5) };
    assert!(matches!(run_as(&toy, &label(), 2, None).0, Err(Error::Failed(_))));
}

#[test]
fn a_small_disk_saves_only_finished_passes_and_still_makes_headway() {
    let (toy, dir) = (Toy::new(2), tempfile::tempdir().unwrap());
    let (ending, warnings) = run(&toy, Checkpoint { disk: Some(100_000), ..one_step(dir.path()) });
    assert_eq!(ending, Ok(Ending::Stopped(Stop::TimeLimit)));
    assert!(warnings.contains("only finished passes"), "{warnings}");
    assert_eq!((files(dir.path(), "pass").len(), files(dir.path(), "shard").len()), (1, 0));

    let huge = Toy { needs: Needs { state: Some(1e20), ..toy.needs }, ..toy };
    assert!(finish(&huge, dir.path()).1.contains("the disk has only"));
}

#[test]
fn a_refused_job_makes_no_directory() {
    let (toy, parent) = (Toy::new(2), tempfile::tempdir().unwrap());
    let dir = parent.path().join("new");
    let large = Toy { needs: Needs { memory: 1e10, ..toy.needs }, ..toy.clone() };
    for (toy, disk, cause) in [(&large, None, "of memory"), (&toy, Some(100), "of disk")] {
        let ending = run(toy, Checkpoint { disk, ..saving(&dir) }).0;
        let (Err(Error::Refused(why)) | Err(Error::Memory { message: why, .. })) = ending else {
            panic!("{ending:?}");
        };
        assert!(why.contains(cause), "{why}");
        assert!(!dir.exists());
    }
    // A finished one needs no memory to print.
    finish(&toy, &dir);
    assert_eq!(finish(&large, &dir).0, 0);
}

#[test]
fn any_number_of_workers_load_each_piece_once() {
    let (toy, dir) = (Toy::new(1), tempfile::tempdir().unwrap());
    let store = Store::open(dir.path(), &label(), family);
    let mut sweep = toy.sweep(1);
    sweep.begin(1);
    let mut save = store.new_save(1, None, sweep.cursor(), 0.0);
    save.shards = vec![store.write_shard(&save, 0, &*sweep).unwrap()];
    for workers in 1..=7 {
        let mut loaded = Vec::new();
        for me in 0..workers {
            store.load(&save, &mut *sweep, me, workers).unwrap();
            let cells = sweep.readings(&mut chomp_engine::Alone);
            let mine: Vec<u64> = cells.into_iter().filter(|&cell| cell != 0).collect();
            assert!(mine.len() <= CELLS.div_ceil(workers) + 1);
            loaded.extend(mine);
        }
        assert_eq!(loaded, [3, 4, 5]);
    }
}

#[test]
fn long_passes_that_cannot_be_saved_are_warned_of() {
    for (seconds, is_long) in [(2.0, false), (600.0, true)] {
        let (mut toy, dir) = (Toy::new(2), tempfile::tempdir().unwrap());
        (toy.needs.state, toy.needs.seconds) = (None, seconds);
        let (outcome, log) = run_as(&toy, &label(), 1, Some(saving(dir.path())));
        assert!(!outcome.unwrap().saves_inside);
        assert_eq!(log.warnings.contains("only finished passes"), is_long);
    }
}
