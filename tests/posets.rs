//! Posets from files, skew shapes and partly eaten boxes.

use crate::play::assert_tells;
use crate::support::*;

const PENTAGON: &str = "0 < a < b < 1\n0 < c < 1\n";

fn on(file: impl Into<Vec<u8>>, line: &str) -> Run {
    run_with(chomp(&format!("{line} --poset -")), file)
}

fn play(file: &str, arguments: &str, input: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("poset"), file).unwrap();
    let mut command = chomp(&format!("play {arguments}"));
    command.current_dir(&directory);
    run_with(command, input).answer()
}

#[test]
fn the_same_poset_has_the_same_answers_however_it_is_typed() {
    let divisors = (1..=72).filter(|d| 72 % d == 0);
    let multiples = |a: u32| divisors.clone().filter(move |b| b % a == 0).map(move |b| [a, b]);
    let pairs = format!("{:?}", divisors.clone().flat_map(multiples).collect::<Vec<_>>());
    for question in ["count", "count --mod 97", "count --by-bites", "grundy", "positions --count"] {
        let expected = answer(&format!("{question} 3x4"));
        assert_eq!(on(&pairs[..], question).answer(), expected);
        for same in ["5,5,5,5/5,1,1,1", "--heights '4;4;4'", "3x1x4", "--divisors 72"] {
            assert_eq!(answer(&format!("{question} {same}")), expected, "{question} {same}");
        }
    }
    assert_eq!(on(pairs, "solve --format csv").answer(), "element\n12\n");
    assert_eq!(answer("solve 5,5,5,5/5,1,1,1 --format csv"), "row,col\n3,4\n");
    assert_eq!(answer("solve --heights '4;4;4' --format csv"), "x1,x2,x3\n2,1,3\n");
}

#[test]
fn the_two_sweeps_of_a_box_agree() {
    let games = json("count 2x3x4 --by-bites");
    let lengths = games["by_bites"].as_array().unwrap().iter();
    let sum: u64 = lengths.map(|row| row["games"].as_str().unwrap().parse::<u64>().unwrap()).sum();
    assert_eq!(answer("count 2x3x4"), format!("{sum}\n"));
    let whole = format!("heights 4,4,4;4,4,4 {}", answer("grundy 2x3x4"));
    assert!(answer("positions 2x3x4 --values").ends_with(&whole));
    assert_eq!(answer("positions --divisors 12"), "{1}\n{2, 3}\n{4, 6}\n");
    assert_eq!(answer("positions 2x1x2x1"), "{(1,1,1,1)}\n{(1,1,2,1), (2,1,1,1)}\n");
}

#[test]
fn listed_positions_read_back() {
    for board in ["2x2x3", "4,3,3/1,1,1", "3,2/1", "4,3,1/2,1"] {
        let listed = answer(&format!("positions {board} --grundy 2"));
        let values = run_with(chomp("grundy --from -"), &listed[..]).answer();
        assert!(!listed.is_empty());
        assert_eq!(values, "2\n".repeat(listed.lines().count()), "{listed}");

        let table = answer(&format!("grundy {board} --values --format csv"));
        let again = run_with(chomp("grundy --from - --format csv"), &table[..]).answer();
        let values = |csv: &str| {
            Vec::from_iter(csv.lines().map(|line| line.rsplit(',').next().unwrap().to_owned()))
        };
        assert_eq!(values(&again), values(&table), "{table}");
    }
    assert_eq!(run_with(chomp("grundy --from -"), "4,1/2,1 +poison\n").answer(), "2\n");
    let divisors = answer("positions --divisors 12");
    let refusal = run_with(chomp("grundy --from -"), &divisors[..]).failure(2);
    assert!(refusal.contains("line 2") && refusal.contains("inside a poset"), "{refusal}");
}

#[test]
fn a_poison_is_added_with_a_note() {
    let run = on("a < b\nc\n", "count --by-bites --format bfile");
    assert!(run.stderr.contains("no least element") && run.stderr.lines().count() == 1);
    assert!(run.answer().ends_with("1 1\n2 3\n3 5\n4 3\n"));
    assert_eq!(on("a < b\nc\n", "solve --quiet --format csv").answer(), "element\nb\n");
    assert_eq!(on("a\nb\n", "positions").answer(), "{}\n{a, b}\n");
    assert!(!on(PENTAGON, "count").stderr.contains("least"));
    assert!(self::run("count 2,1/1").stderr.contains("no least element"));
}

#[test]
fn bad_shapes_are_refused_with_the_cause() {
    assert_refused("count 2,1/3", "does not fit");
    assert_refused("count --heights '1,2'", "may not rise");
    for job in ["count 3,2/1 --table", "count 3,2/1 --eaten", "games 3,2/1", "replay 3,2/1 1,2"] {
        assert_refused(job, "needs a bar");
    }
}

#[test]
fn a_deep_tree_is_answered_from_its_parts() {
    let comb = |teeth| {
        String::from_iter((0..teeth).map(|at| format!("a{at} < a{}\na{at} < b{at}\n", at + 1)))
    };
    // Above each tooth's foot stand the tooth and a shorter comb with its foot.
    let value = (0..900).fold(0, |shorter, _| (shorter + 1) ^ 1);
    assert_eq!(on(comb(900), "grundy").answer(), format!("{value}\n"));
    let refusal = on(comb(200), "positions --count").failure(2);
    assert!(refusal.contains("at least 2^201 positions"), "{refusal}");
}

#[test]
fn a_checkpoint_of_another_poset_is_refused_in_a_sentence() {
    let folder = tempfile::tempdir().unwrap();
    let job = format!("count --checkpoint {}", folder.path().display());
    on("a < b\na < c\n", &job).answer();
    let refusal = on("x < y\ny < z\n", &job).failure(2);
    assert!(refusal.contains("another job that is also described as"), "{refusal}");
}

#[test]
fn what_is_too_large_is_refused_at_once() {
    let antichain = |size: u32| (0..size).map(|x| format!("{x}\n")).collect::<String>();
    let under_a_top = |size: u32| antichain(size).replace('\n', " < top\n");
    assert!(on(under_a_top(200), "solve").failure(2).contains("at least 2^200 positions"));
    assert!(on(antichain(100_001), "solve").failure(2).contains("100000 elements"));
    for question in ["count", "positions"] {
        let refusal = on(under_a_top(30), &format!("{question} --memory 100M")).failure(2);
        assert!(refusal.contains("--memory"), "{refusal}");
    }
    assert!(on(antichain(3000), "count").failure(2).contains("at most 2048 elements"));
    assert_eq!(json("plan grundy 2x4500/2")["positions"], "10131749");
}

#[test]
fn a_diagram_in_disguise_has_its_engine_and_its_theorems() {
    assert_eq!(json("plan count 18^18/1")["passes"], json("plan count 18x18")["passes"]);
    assert_eq!(answer("count 7^7/1 --route join"), answer("count 7x7"));
    for question in ["count", "grundy", "solve", "grundy --every-bite"] {
        let job = format!("{question} 9,9,6/9,2,2");
        assert!(json(&job)["theorem"].is_string(), "{job}");
        assert_eq!(answer(&job), answer(&format!("{job} --compute")));
    }
}

#[test]
fn parts_are_answered_far_past_the_limit_on_positions() {
    let heap = |size: u32| (1..size).map(move |x| format!("h{size}_{x} < h{size}_{}\n", x + 1));
    let nim: String = (2..=101).flat_map(heap).collect();
    // 2 xor 3 xor … xor 101 is 0.
    assert_eq!(on(format!("{nim}a < b < c"), "grundy").answer(), "3\n");
    let bites = on(format!("{nim}a"), "solve --format csv").answer();
    assert!(
        bites.starts_with("element\na\nh3_3\nh5_5\n") && bites.lines().count() == 52,
        "{bites}"
    );
    let unrelated = (0..200).map(|x| format!("{x}\n")).collect::<String>();
    let games = (1..=200u32).fold(chomp::BigUint::from(1u32), |games, size| games * size + 1u32);
    assert_eq!(on(unrelated, "count").answer(), format!("{games}\n"));
}

#[test]
fn a_job_by_parts_is_shared_out_recorded_and_checked() {
    let (directory, job) = (tempfile::tempdir().unwrap(), "count 12^3,9^3,6^3,3^3/9^3,6^3,3^3,1");
    let run = |line: &str| run_in(&directory, line);
    run(&format!("{job} --checkpoint run --part 1/2")).answer();
    assert_eq!(run("resume run --record games.json").answer(), answer(job));
    assert!(
        std::fs::read_to_string(directory.path().join("games.json")).unwrap().contains("parts")
    );
    for check in ["--recompute", "--primes 2"] {
        assert!(run(&format!("verify games.json {check}")).answer().starts_with("recomputed"));
    }
}

#[test]
fn labels_stay_text() {
    let file =
        r#"[["0", "=1+1"], ["0", "a,\"b\""], ["0", "\\x%\n\n\u001b[m"], ["0", "-2"], ["0", "10"]]"#;
    let solve = |format: &str| on(file, &format!("solve --format {format}")).answer();
    let rows = ["element", "10", "-2", "'=1+1", r#""""\\x%\n\n\u001b[m""""#, r#""a,""b""""#];
    assert_eq!(solve("csv").lines().collect::<Vec<_>>(), rows);
    assert!(
        solve("text")
            .ends_with("10 or -2 or =1+1 or \"\\\\x%\\n\\n\\u001b[m\" or \"a,\\\"b\\\"\"\n")
    );
    assert!(solve("latex").contains(r"\textbackslash{}x\%\textbackslash{}n"));
    let json: serde_json::Value = serde_json::from_str(&solve("json")).unwrap();
    assert_eq!([0, 2].map(|row| &json["winning_bites"][row]["element"]), ["10", "=1+1"]);

    let file = r#"[[0, "a;=1+1"], [0, "a\t=1+1"], [0, "=2"], [0, "\u009b\u202e"]]"#;
    let rows = [
        "element,grundy",
        "'=2,1",
        r#""""a\t=1+1""",1"#,
        r#""a;=1+1",1"#,
        r#""""\u009b\u202e""",1"#,
    ];
    let csv = on(file, "grundy --every-bite --format csv").answer();
    assert_eq!(csv.lines().collect::<Vec<_>>(), rows);
    assert!(on(file, "grundy --every-bite").answer().contains(r#""\u009b\u202e""#));
    let refusal = on("a\u{1b}[2J\u{202e} b c\n", "count").failure(2);
    assert!(!refusal.contains(['\u{1b}', '\u{202e}']), "{refusal:?}");
}

#[test]
fn checkpoints_and_result_files_hold_the_poset() {
    let directory = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(&directory, line);
    std::fs::write(directory.path().join("poset"), PENTAGON).unwrap();
    run("count --poset poset --by-bites --checkpoint run --part 1/2").answer();
    let solved = run("solve --poset poset --record solved.json").answer();
    std::fs::write(directory.path().join("poset"), PENTAGON.replace("c < 1", "c < b")).unwrap();
    run("count --poset poset --by-bites --checkpoint run").failure(2);
    assert_eq!(run("resume run").answer(), on(PENTAGON, "count --by-bites").answer());
    assert_eq!(run("show solved.json").answer(), solved);
    assert_eq!(run("verify solved.json --recompute").answer(), "recomputed\n");
}

#[test]
fn any_poset_can_be_played() {
    let lost = play(PENTAGON, "--poset poset", "hint\nB\nc\nb\nundo\n1\n");
    assert_tells(
        &lost,
        &["0 < a, c", "Hint: bite ", "not an element", "You cannot bite b", "Took back"],
    );
    // A label outranks a command.
    let heaps = play("q < Q\nh\n", "--poset poset", "HINT\nQ\nq\n");
    assert_tells(&heaps, &["Hint: bite Q.", "q < [Q]", "I bite q.", "You cannot bite q"]);
    let skew = play("", "5,2/2 --first computer", "1,1\n2,1\n");
    assert_tells(
        &skew,
        &["1     # # #", "I bite (1,5).", "not on the board", "I bite (1,3).", "I win."],
    );
    let cube = play("", "--heights '2,2;2,2'", "2,2,2\n");
    assert_tells(&cube, &["2  2\n2  2\n", "2  2\n2  1\n", "I bite (2,2,1)."]);
}
