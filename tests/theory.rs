//! Estimates, theorems, infinite positions, and searches whose end is unknown.

use crate::support::*;

#[test]
fn an_estimate_is_near_the_count_and_the_same_on_any_threads() {
    let found = json("estimate 12x12 --within 2% --seed 3 --threads 1");
    let figure = |key: &str| found[key].as_f64().unwrap();
    assert!((figure("log10_games") - 110.26285).abs() < 3.5 * 0.02 / std::f64::consts::LN_10);
    assert!(figure("relative_error") <= 0.02);
    assert!(figure("log10_lower") < 110.26285 && 110.26285 < figure("log10_upper"));
    assert_eq!(json("estimate 12x12 --within 0.02 --seed 3 --threads 3"), found);
    assert_ne!(json("estimate 12x12 --within 2% --seed 4")["samples"], found["samples"]);
    assert_eq!(
        answer("estimate 3x3 --bounds --format csv"),
        "position,log10_games,relative_error,samples,log10_lower,log10_upper\n\
         3x3,,,0,1.623249,3.360428\n"
    );
}

#[cfg(feature = "mpi")]
#[test]
fn workers_share_an_estimate_without_changing_it() {
    let line = "estimate 14x14 --format csv --threads 1";
    assert_eq!(run_with(mpirun(3, line), "").answer(), answer(line));
}

#[test]
fn each_is_saved_recorded_and_computed_again() {
    for job in [
        "estimate 30x30 --within 3% --seed 5",
        "grundy inf,inf,9",
        "grundy inf,4,3,2",
        "solve inf,inf,6",
        "solve infxinf",
        "theorem sun-two --up-to 20",
    ] {
        let directory = tempfile::tempdir().unwrap();
        let here = |line: &str| run_in(directory.path(), line);
        let line = format!("{job} --checkpoint run --time-limit 0.001s --record r.json");
        let last =
            std::iter::repeat_with(|| here(&line)).take(200).find(|it| it.status != Some(75));
        let expected = answer(job);
        assert_eq!(last.unwrap().answer(), expected);
        assert_eq!(here("show r.json").answer(), expected);
        assert_eq!(here("verify r.json --recompute").answer(), "recomputed\n");
    }
}

#[test]
fn a_theorem_is_named_beside_the_answer_that_a_sweep_gives() {
    for (job, name) in
        [("solve 6x6", "squares"), ("grundy 2x5", "two-rows"), ("solve 5,1,1", "hooks")]
    {
        let (stated, swept) = (run(job), run(&format!("{job} --compute")));
        assert!(stated.stderr.contains("theorem") && swept.stderr.is_empty(), "{stated:?}");
        assert_eq!(stated.answer(), swept.answer());
        assert_eq!(json(job)["theorem"], name);
        assert_eq!(json(&format!("plan {job}"))["theorem"], name);
        assert_eq!(run(&format!("{job} --quiet")).stderr, "");
        for forced in
            ["--compute", "--method plain", "--cut 0", "--record r.json", "--checkpoint run"]
        {
            let directory = tempfile::tempdir().unwrap();
            let swept = run_in(directory.path(), &format!("{job} {forced} --format json")).answer();
            assert!(!swept.contains("theorem"), "{job} {forced}");
            assert!(json(&format!("plan {job} {forced}"))["theorem"].is_null());
        }
    }
    assert_eq!(json("plan solve 5000x5000")["fits"], true);
    assert_refused("solve 5000x5000 --compute", "positions");
}

#[test]
fn what_is_not_settled_says_so_in_every_format() {
    let open = run("grundy inf,inf,7 --up-to 10 --format csv --quiet");
    assert!(open.stderr.contains("not settled by a search to length 10"), "{open:?}");
    assert_eq!(open.answer(), "position,grundy\n\"inf,inf,7\",not settled\n");
    assert_eq!(answer("solve 4,3^inf --format csv"), "row,col\n1,3\nnot settled,1\n");
    let open = json("solve inf,inf,5 --up-to 6");
    assert_eq!((&open["settled"], &open["searched_to"]), (&false.into(), &6.into()));
    assert_eq!(json("grundy ∞,3")["grundy"], "omega+3");
    assert_eq!(json("grundy inf,inf,7")["grundy"], 16);
}

#[test]
fn what_does_not_apply_is_refused() {
    for (line, cause) in [
        ("count 2xinf", "infinite"),
        ("play 2xinf", "infinite"),
        ("estimate infxinf", "infinite"),
        ("solve 3xinf --table", "infinite"),
        ("solve 3x3xinf", "infinite box"),
        ("solve 2xinf --compute", "--compute"),
        ("solve 3x4 --up-to 9", "--up-to"),
        ("estimate 3x3x3", "box"),
        ("estimate 9x9 --within 5", "0.5%"),
        ("estimate 9x9 --within 0%", "at least"),
        ("estimate 9x9 --within 1% --samples 9", "cannot be used"),
        ("estimate 5000x5000", "limited to 10000000"),
        ("theorem hooks --up-to 1", "from 2"),
    ] {
        assert_refused(line, cause);
    }
}

#[test]
fn a_search_of_unknown_end_claims_no_time_and_no_share() {
    let job = "grundy-periods --below 50,30";
    assert!(answer(&format!("plan {job}")).contains("unknown; about"));
    assert_eq!(json("plan periods --third-row-up-to 100")["open_ended"], false);
    let directory = tempfile::tempdir().unwrap();
    let line = format!("{job} --checkpoint run --time-limit 0.5s --progress lines");
    let log = run_in(directory.path(), &line).failure(75);
    assert!(
        log.contains("at length ") && log.contains("end unknown") && !log.contains("ETA"),
        "{log}"
    );
}
