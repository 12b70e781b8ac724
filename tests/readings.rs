//! Questions that read many positions from one sweep are jobs like any other.

use std::fs;

use chomp::{Board, Move, Play, Runner};
use serde_json::Value;

use crate::support::*;

const LIST: &str = "3x4\n6,2,2\n7x2\n(1)\n3x4\n5,5,4,1\n";

#[test]
fn each_is_saved_recorded_and_checked_by_a_second_run() {
    for (job, can_be_split) in [
        ("count 6,6,4,1 --every-bite", true),
        ("count 2x3x3 --every-bite --mod 1000", false),
        ("count 5,4,3/2,1 --every-bite", true),
        ("grundy 5x6 --every-bite", false),
        ("grundy --divisors 360 --every-bite", false),
        ("grundy --heights '3,2;2,1' --every-bite", false),
        ("count 7,5,5,2,1 --eaten --method layered", true),
        ("count --from list --method layered", true),
        ("grundy --from list", false),
        ("solve --from list", false),
    ] {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("list"), LIST).unwrap();
        let ask = |line: &str| run_in(&dir, line).answer();
        let expected = ask(job);
        if can_be_split {
            ask(&format!("{job} --checkpoint run --record file.json --part 1/2"));
        } else {
            assert_eq!(ask(&format!("{job} --checkpoint run --record file.json")), expected);
        }
        assert_eq!(ask("resume run"), expected, "{job}");
        assert_eq!(ask("show file.json"), expected, "{job}");
        assert_eq!(ask("verify file.json --recompute"), "recomputed\n", "{job}");
    }
}

#[test]
fn the_plan_is_that_of_one_sweep() {
    for (job, whole) in [
        ("count 11x11 --every-bite", "count 11x11 --table"),
        ("grundy 11x11 --every-bite", "grundy 11x11"),
        ("count 4x4x5 --every-bite", "count 4x4x5"),
        ("count 11^11/2 --every-bite", "count 11^11/2"),
        ("count 11^10,7 --eaten", "count 11^10,7"),
    ] {
        let [plan, whole] = [job, whole].map(|job| json(&format!("plan {job} --threads 1")));
        assert_eq!((&plan["positions"], &plan["passes"]), (&whole["positions"], &whole["passes"]));
        assert!(plan["memory_bytes"].as_u64() < whole["memory_bytes"].as_u64().map(|it| 2 * it));
    }
}

#[test]
fn a_list_of_large_neighbours_is_read_from_one_sweep() {
    let file: String = (1..=12).map(|last| format!("12^11,{last}\n")).collect();
    let ask = |line: &str| run_with(chomp(&format!("{line} --threads 1")), file.as_str()).answer();
    let plan: Value =
        serde_json::from_str(&ask("plan count --from - --mod 32749 --format json")).unwrap();
    assert_eq!(plan["job"], "count on 12 positions");
    assert_eq!(
        ask("count --from - --mod 32749"),
        ask("count --from - --mod 32749 --method layered")
    );
}

#[test]
fn a_list_that_is_no_single_sweep_is_not_saved() {
    let refusal = |options: &str, file: &str| {
        run_with(chomp(&format!("count --from - --record /dev/null {options}")), file).failure(2)
    };
    assert!(refusal("", "2x2\n2x2x2\n").contains("line 2: a list can be saved or recorded only"));
    assert!(refusal("--by-bites", "2x2\n").contains("the total games"));
    assert!(refusal("--line-by-line", "2x2\n").contains("--line-by-line"));
}

#[test]
fn a_theorem_gives_every_bite_of_two_lines_and_of_a_hook() {
    for board in ["9,6", "2^7,1", "6,1^4", "1x1"] {
        let [stated, swept] =
            ["", "--compute"].map(|it| json(&format!("grundy {board} --every-bite {it}")));
        assert!(stated["theorem"].is_string() && swept["theorem"].is_null());
        assert_eq!(stated["bites"], swept["bites"]);
    }
}

#[test]
fn the_question_of_a_reply_on_a_box_is_stored_as_before() {
    let mut game = Play::between_people(Board::Box(vec![3, 3, 4])).unwrap();
    game.bite(Move::Cell(vec![2, 3, 2])).unwrap();
    let question = game.next_question().unwrap().unwrap();
    let new = Runner::new().run(&question).unwrap().record().unwrap();
    let old = fs::read_to_string(repository("tests/data/format-1/box-reply.json")).unwrap();
    let [new, old] = [new, old].map(|text| serde_json::from_str::<Value>(&text).unwrap());
    for key in ["description", "question", "columns", "answers"] {
        assert_eq!(new[key], old[key]);
    }
}
