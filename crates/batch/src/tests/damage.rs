//! Runs on files that are damaged, foreign or cut off.

use std::fs;
use std::io::Write;

use rustix::io::Errno;

use super::toy::STEPS;
use super::*;

/// Two passes, of which one is finished and the other saved after one step and after two.
fn half_way() -> (Toy, tempfile::TempDir) {
    let toy = Toy::new(2);
    let dir = stopped_after(&toy, STEPS + 2);
    (toy, dir)
}

#[test]
fn a_changed_byte_anywhere_is_noticed_and_changes_no_answer() {
    let (toy, original) = half_way();
    // The older shard is read only if the newer one is lost.
    let older_shard = &files(original.path(), "shard")[0];
    for path in files(original.path(), "").iter().filter(|path| *path != older_shard) {
        let (name, bytes) = (path.file_name().unwrap().to_str().unwrap(), fs::read(path).unwrap());
        let looked_at = copy(original.path());
        for at in 0..bytes.len() {
            let mut bytes = bytes.clone();
            bytes[at] ^= 1 << (at % 8);
            let file = fs::File::options().write(true).open(looked_at.path().join(name));
            file.unwrap().write_all(&bytes).unwrap();
            // `status` reads all but the shards, and is much the quicker.
            let warnings = match name.starts_with("shard") || at % 50 == 17 {
                true => finish(&toy, copy(looked_at.path()).path()).1,
                false => status(looked_at.path()).unwrap().warnings.concat(),
            };
            assert!(warnings.contains(&format!("{name} is damaged")), "{name} at {at}: {warnings}");
        }
    }
}

#[test]
fn an_empty_save_falls_back_to_the_one_before_and_then_to_the_finished_passes() {
    let (toy, original) = half_way();
    for (kind, lost, steps) in [("save", 1, 3), ("shard", 1, 3), ("save", 2, 4), ("shard", 2, 4)] {
        let dir = copy(original.path());
        files(dir.path(), kind)
            .iter()
            .rev()
            .take(lost)
            .for_each(|path| fs::write(path, "").unwrap());
        let (taken, warnings) = finish(&toy, dir.path());
        assert_eq!((taken, warnings.matches("set aside").count()), (steps, lost), "{warnings}");
        assert_eq!((files(dir.path(), "save").len(), files(dir.path(), "shard").len()), (lost, 0));
        assert_eq!(finish(&toy, dir.path()), (0, String::new()));
    }
}

#[test]
fn sound_files_in_the_wrong_place_are_not_used() {
    let (toy, dir) = half_way();
    let shards = files(dir.path(), "shard");
    fs::copy(&shards[0], &shards[1]).unwrap();
    fs::copy(dir.path().join("pass-00000.chomp"), dir.path().join("pass-00001.chomp")).unwrap();
    forge(&dir.path().join("pass-00000.chomp"), |pass| {
        ["job", "family"].into_iter().for_each(|key| pass[key] = "0123456789abcdef".into());
    });
    let (steps, warnings) = finish(&toy, dir.path());
    assert_eq!(steps, STEPS + 3);
    for cause in ["a checksum does not match", "a copy of pass-00000", "another job"] {
        assert!(warnings.contains(cause), "{warnings}");
    }
}

#[test]
fn the_original_command_mends_both_copies_of_the_job_and_no_other_does() {
    let (toy, dir) = half_way();
    files(dir.path(), "job").iter().for_each(|path| fs::write(path, "").unwrap());
    let (before, other) = (snapshot(dir.path()), Label { question: "other".into(), ..label() });
    assert!(matches!(run_as(&toy, &other, 1, Some(saving(dir.path()))).0, Err(Error::Refused(_))));
    assert_eq!(snapshot(dir.path()), before);
    assert_eq!(finish(&toy, dir.path()).0, 2);
}

#[test]
fn a_run_cut_off_at_any_change_loses_nothing_committed() {
    let (toy, original) = half_way();
    for changes in 0.. {
        let dir = copy(original.path());
        let often = Checkpoint { every: Some(Duration::ZERO), ..saving(dir.path()) };
        let error = [Errno::NOSPC, Errno::DQUOT][changes % 2];
        let before = toy.steps_taken();
        let (ending, warnings) = fuse::with(dir.path(), changes, error, || run(&toy, often));
        let cause = match ending {
            Err(error) => error.to_string(),
            Ok(ending) => {
                assert_eq!(ending, toy.answer());
                if !warnings.contains("not saved") {
                    assert!(changes > 20);
                    break;
                }
                warnings
            }
        };
        assert!(cause.contains("The disk is full"), "{cause}");
        // Had it really been killed, its claim would lapse.
        files(dir.path(), "claim").iter().for_each(|claim| fs::remove_file(claim).unwrap());
        let (steps, warnings) = finish(&toy, dir.path());
        assert!(steps <= 2 && toy.steps_taken() - before <= 3, "after {changes} changes");
        assert_eq!((warnings.as_str(), files(dir.path(), "shard").len()), ("", 0));
    }
}

#[test]
fn damage_beside_a_finished_job_is_reported_once() {
    let (toy, dir) = half_way();
    finish(&toy, dir.path());
    fs::write(&files(dir.path(), "run")[0], "").unwrap();
    assert!(finish(&toy, dir.path()).1.contains("set aside"));
    assert_eq!(finish(&toy, dir.path()), (0, String::new()));
}

#[test]
fn a_finished_job_answers_from_a_directory_that_cannot_be_written() {
    let (toy, dir) = half_way();
    finish(&toy, dir.path());
    assert_eq!(
        fuse::with(dir.path(), 0, Errno::ROFS, || finish(&toy, dir.path())),
        (0, String::new())
    );
}

#[test]
fn a_newer_format_is_refused_by_name_however_it_is_sealed() {
    let (toy, original) = half_way();
    let newer = "chomp checkpoint 2\n{}\n";
    let sealed = format!("{newer}crc32 {:08x}\n", crc32fast::hash(newer.as_bytes()));
    for (kind, text) in [("job", newer), ("job.", &sealed), ("pass", &sealed)] {
        let dir = copy(original.path());
        files(dir.path(), kind).iter().for_each(|path| fs::write(path, text).unwrap());
        let (before, ending) = (snapshot(dir.path()), run(&toy, saving(dir.path())).0);
        assert!(matches!(ending, Err(Error::Refused(why)) if why.contains("format version 2")));
        assert_eq!(snapshot(dir.path()), before);
    }
}
