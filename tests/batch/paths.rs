//! A job writes only where its user can see that it will.

use std::os::unix::fs::symlink;

use serde_json::json;

use super::*;
use crate::support::{repository, run_in};

const JOB: &str = "count 3x3 --checkpoint run --part 1/1";

fn read(path: PathBuf) -> String {
    fs::read_to_string(path).unwrap()
}

/// A job that has all its passes, and has written none of its files.
fn unwritten(options: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("{JOB} {options}")).answer();
    desk
}

fn set_stored_output(desk: &Desk, output: &Value) {
    for path in desk.files("job") {
        forge(&path, |job| {
            job["presentation"] = json!({"answer": {"output": output}}).to_string().into()
        });
    }
}

#[test]
fn the_original_job_replaces_its_files_from_any_directory_and_names_them() {
    let desk = Desk::new();
    fs::create_dir(desk.path("results")).unwrap();
    desk.run(&format!("{JOB} -o results/out.txt --record run/r.json")).answer();
    fs::write(desk.path("results/out.txt"), "stale").unwrap();
    for _ in 0..2 {
        let resumed = run_in("/", &format!("resume -q {}", desk.path("run").display()));
        assert_says(&resumed.stderr, "results/out.txt");
        assert_says(&resumed.stderr, "run/r.json");
        assert_eq!(resumed.answer(), "");
        assert_eq!(read(desk.path("results/out.txt")), "1232\n");
    }
    assert_says(&desk.run("resume run -o other.txt").stderr, "goes to other.txt");
}

#[test]
fn a_checkpoint_far_from_its_output_finds_it_from_the_same_directory_or_asks() {
    let (desk, scratch) = (Desk::new(), Desk::new());
    let run = scratch.path("run").display().to_string();
    desk.run(&format!("count 3x3 --checkpoint {run} --part 1/1 -o out.txt")).answer();
    assert_says(&scratch.run("resume run").failure(2), "--output FILE");
    assert_eq!(desk.run(&format!("resume {run}")).answer(), "");
    assert_eq!(read(desk.path("out.txt")), "1232\n");
    assert!(!scratch.path("out.txt").exists());
}

#[test]
fn a_copy_writes_beside_itself_and_replaces_nothing() {
    let original = unwritten("-o out.txt --record r.json");
    fs::write(original.path("out.txt"), "mine").unwrap();
    let copy = original.copy();
    // Not even from the original's directory.
    let resumed = original.run(&format!("resume {}", copy.path("run").display()));
    assert_says(&resumed.stderr, &copy.path("out.txt").canonicalize().unwrap().to_string_lossy());
    assert_eq!(read(copy.path("out.txt")), "1232\n");
    assert_eq!(copy.run("verify r.json").answer(), "consistent\n");

    let twin = original.copy();
    fs::rename(twin.path("run"), original.path("twin")).unwrap();
    assert_says(&original.run("resume twin").failure(2), "would replace");
    assert_eq!(read(original.path("out.txt")), "mine");
    assert!(!original.path("r.json").exists());
}

#[test]
fn a_moved_job_takes_its_files_along() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("a/run")).unwrap();
    run_in(desk.path("a"), "count 6x6 --record r.json").answer();
    let job = "verify r.json --recompute --cut 1 --checkpoint run -o run/out.txt";
    run_in(desk.path("a"), &format!("{job} {ONE_LAYER}")).failure(75);
    fs::rename(desk.path("a"), desk.path("b")).unwrap();
    // The run that goes on makes the files its own, so that the next may replace them.
    for _ in 0..2 {
        assert_eq!(desk.run("resume b/run").answer(), "");
        assert_eq!(read(desk.path("b/run/out.txt")), "recomputed\n");
    }
}

#[test]
fn a_checkpoint_tells_no_path() {
    let (desk, far) = (Desk::new(), Desk::new());
    let (out, record) = (desk.path("out.txt"), far.path("r.json"));
    desk.run(&format!("{JOB} -o {} --record {}", out.display(), record.display())).answer();
    let stored = String::from_utf8(desk.snapshot().into_values().flatten().collect()).unwrap();
    assert!(stored.contains("out.txt") && stored.contains("r.json"));
    for private in [&desk, &far] {
        assert!(!stored.contains(private.0.path().to_str().unwrap()), "{stored}");
    }
}

#[test]
fn a_stranger_s_checkpoint_cannot_choose_where_to_write() {
    let home = Desk::new();
    fs::write(home.path("thesis"), "mine").unwrap();
    let (absolute, name) = (home.path("thesis"), home.0.path().file_name().unwrap());
    let paths = [absolute.clone(), Path::new("..").join(name).join("thesis"), "link/thesis".into()];
    let checked = |tail: &Path| json!({"tail": tail, "inside": false, "directory_checksum": 1, "path_checksum": 2});
    let made = unwritten("");
    for stored in paths.iter().flat_map(|path| [json!(path), checked(path)]) {
        let desk = made.copy();
        symlink(home.0.path(), desk.path("link")).unwrap();
        set_stored_output(&desk, &stored);
        assert_eq!(desk.run("resume run").answer(), "");
        assert_eq!(read(desk.path("thesis")), "1232\n");
    }
    for (stored, cause) in [
        ("link", "would replace"),
        ("dangling", "would replace"),
        (".profile", "hidden"),
        ("..", "hidden"),
    ] {
        let desk = made.copy();
        symlink(&absolute, desk.path("link")).unwrap();
        symlink(home.path("new"), desk.path("dangling")).unwrap();
        set_stored_output(&desk, &json!(stored));
        assert_says(&desk.run("resume run").failure(2), cause);
        assert_eq!(desk.run("resume run -o -").answer(), "1232\n");
    }
    assert_eq!((read(absolute), home.0.path().read_dir().unwrap().count()), ("mine".into(), 1));
}

/// The directory comes from `make-fixture`.
#[test]
fn a_checkpoint_with_absolute_paths_writes_beside_itself_and_forgets_them() {
    let desk = Desk::copy_of(&repository("tests/batch/format-1/absolute-paths"));
    assert_says(&read(desk.path("run/job.chomp")), "/tmp/a/out.txt");
    fs::write(desk.path("result.json"), "mine").unwrap();
    assert_says(&desk.run("resume run").failure(2), "--record FILE");
    fs::remove_file(desk.path("result.json")).unwrap();
    let resumed = desk.run("resume run");
    assert!(
        resumed.stderr.contains("out.txt") && !resumed.stderr.contains("/tmp/a/"),
        "{resumed:?}"
    );
    assert_eq!(read(desk.path("out.txt")), crate::support::answer("count 6x6"));
    assert_eq!(desk.run("verify result.json").answer(), "consistent\n");
    assert!(desk.files("job").into_iter().all(|path| !read(path).contains("/tmp/a/")));
}

#[test]
fn a_job_that_is_refused_leaves_no_directory() {
    let desk = Desk::new();
    desk.run("count 30x30 --memory 100M --checkpoint jobs/run -o out.txt").failure(2);
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 0);
}
