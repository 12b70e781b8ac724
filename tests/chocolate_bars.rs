//! `chomp bar`. Known values are those of Miyadera and others.

use serde_json::json;

use crate::support::*;

#[test]
fn grundy_values_from_an_expression_or_a_list() {
    assert_eq!(answer("bar grundy --height z/4 3 13"), "14\n");
    assert_eq!(answer("bar grundy --heights 0,0,1,1,2,2,3,3,4,4 2 9"), "11\n");
    assert_eq!(answer("bar grundy --height z/2 5 4 9"), "8\n");
    assert_eq!(answer("bar grundy --height '(x+z)/3' 4 3 7"), "0\n");
    assert_eq!(answer("bar grundy --height z 1 1 --format csv"), "y,z,grundy\n1,1,2\n");
    assert_eq!(
        json("bar grundy --height z/3 1 3"),
        json!({"format_version": 1, "command": "bar grundy", "height": "z/3",
            "y": 1, "z": 3, "grundy": 4})
    );
}

#[test]
fn a_table_has_just_the_positions_that_exist() {
    let table = answer("bar grundy --height z/2 1 3 --table --format csv");
    assert_eq!(table, "y,z,grundy\n0,0,0\n0,1,1\n0,2,2\n0,3,3\n1,2,3\n1,3,2\n");
    let table = answer("bar grundy --height x*z 1 1 1 --table --format csv");
    assert_eq!(table, "x,y,z,grundy\n0,0,0,0\n0,0,1,1\n1,0,0,1\n1,0,1,0\n1,1,1,2\n");
    let grids = answer("bar grundy --height x*z 1 1 1 --table");
    assert_eq!(grids, "x = 0\ny\\z  0 1\n  0  0 1\n\nx = 1\ny\\z  0 1\n  0  1 0\n  1    2\n");
}

#[test]
fn the_three_claims_are_reported_separately() {
    let claims = |arguments: &str| {
        let report = json(&format!("bar check {arguments}"));
        ["xor_law", "ns_property", "p_positions_are_xor_zero"].map(|key| report[key] == true)
    };
    assert_eq!(claims("--height z/6 --up-to 200"), [true; 3]);
    assert_eq!(claims("--heights 0,0,1,1,2,2 --dimensions 3"), [true; 3]);
    assert_eq!(claims("--height '(x+z)/3' --up-to 63"), [false, false, true]);
    assert_eq!(claims("--height z --up-to 9"), [false; 3]);

    let report = json("bar check --height z/5 --up-to 63");
    assert_eq!(report["xor_counterexample"], json!({"y": 1, "z": 5, "grundy": 6, "xor": 4}));
    assert_eq!(
        report["ns_counterexample"],
        json!({"along": "z", "i": 1, "from": {"z": 4, "height": "0"}, "to": {"z": 5, "height": "1"}})
    );
    let text = answer("bar check --height '2*(x>=6)' --up-to 7");
    assert!(text.contains("i = 2: 5/4 = 6/4, but F(5, 0)/2 = 0 and F(6, 0)/2 = 1"), "{text}");
}

#[test]
fn a_step_above_the_range_is_pointed_out() {
    let text = answer("bar check --height z+100 --up-to 20");
    assert!(text.contains("z: holds\nNS property: fails") && text.contains("--y-up-to 101"));
    assert_eq!(json("bar check --height z+100 --up-to 20 --y-up-to 101")["xor_law"], false);
}

#[test]
fn pictures_show_every_square() {
    assert_eq!(answer("bar draw --height z 1 2"), "1   # #\n0 P # #\n  0 1 2\n");
    assert!(answer("bar draw --height x+z 1 1 1").ends_with("  0  1  2\n  1  2  2\n"));
    let flat = answer("bar grundy --height '0<z' 1 2 --format svg");
    assert_eq!((flat.matches("<polygon").count(), flat.matches("\"poison\"").count()), (5, 1));
    assert!(flat.contains("f = 0&lt;z: Grundy value 1"), "{flat}");
    assert_eq!(answer("bar draw --height 1 1 1 1 --format svg").matches("<polygon").count(), 12);
}

#[test]
fn refusals_name_the_cause_and_the_place() {
    assert_refused("bar grundy --height 'z + * 2' 0 1", "at character 5");
    assert_refused("bar grundy --height 'z + * 2' 0 1", "\n   z + * 2\n       ^");
    assert_refused("bar grundy --height z^2 0 1", "pow(a, b)");
    assert_refused("bar grundy --height 5-z 0 1", "f(0) = 5, but f(1) = 4");
    assert_refused("bar grundy --height -1+z 0 1", "negative: f(0) = -1");
    assert_refused("bar check --height 'pow(2,z)' --up-to 99", "overflows 64 bits at f(63)");
    assert_refused("bar check --height z/x --up-to 9", "divides by zero at F(0, 0)");
    assert_refused("bar grundy --height z/4 4 13", "y = 4 is above the height: f(13) = 3");
    assert_refused("bar grundy --height x+z 1 1", "three dimensions");
    assert_refused("bar grundy --height z 1", "two coordinates");
    assert_refused("bar grundy --heights 0,1 0 2", "ends at f(1)");
    assert_refused("bar grundy --heights 0,1 --height z 0 1", "cannot be used with");
    assert_refused("bar check --height z", "--up-to");
    assert_refused("bar check --height x+z --up-to 4000000000", "too large");
    assert_refused("bar draw --height z 999 999", "limit is 250000");
    assert_refused("bar grundy --height z 1 1 --table --format svg", "does not apply");
    assert_refused(&format!("bar grundy --height {}z 0 1", "(".repeat(900)), "50 deep");
    assert_refused(&format!("bar grundy --height {}z 0 1", "z+".repeat(900)), "1000 characters");
}

#[test]
fn solve_gives_the_cuts_that_leave_xor_zero() {
    let solved = answer("bar solve --height '(x+z)/3' 5 3 7 --format csv");
    assert_eq!(solved, "x,y,z\n4,3,7\n5,2,7\n5,3,6\n");
    let lost = json("bar solve --height '(x+z)/3' 4 3 7");
    assert_eq!(lost["winner"], "second");
    assert_eq!(lost["winning_bites"], serde_json::json!([]));
    assert!(answer("bar solve --height z/2 4 9 --format svg").contains("cutting to (0,0)"));
    assert_eq!(json("plan bar solve --height z 99 99")["positions"], "10000");
    assert_refused("bar solve --height z 9000 9000 --memory 100M", "--memory");
}

#[test]
fn either_side_can_win_a_game() {
    let play =
        |line: &str, input: &str| run_with(chomp(&format!("bar play {line}")), input).answer();
    let won = play("--height '(x+z)/3' 1 0 2", "x 1\nq 1\n0,0,1\nhint\nZ=1\nundo\n1 0 1\nx 0\n");
    let mistakes = ["does not lower x", "not a cut", "No single cut of (1,0,2) leaves (0,0,1)"];
    crate::play::assert_tells(&won, &mistakes);
    let moves =
        ["Hint: cut to (1,0,1).", "Took back your cut (1,0,1)", "I cut to (1,0,0).", "You win!"];
    crate::play::assert_tells(&won, &moves);
    assert!(play("--height z/2 4 9 --first computer", "").ends_with("I win.\n"));
}

#[test]
fn all_heights_are_counted_and_checked() {
    let header = "up_to,heights,ns_heights,xor_exactly_when_ns,counterexample";
    // Of the 10 heights on 0…2, the NS ones are 000, 001, 111 and 222.
    assert_eq!(
        answer("bar check --all-heights 2 --format csv"),
        format!("{header}\n2,10,4,true,\n")
    );
    assert_eq!(json("bar check --all-heights 70")["xor_exactly_when_ns"], true);
    assert_refused("bar check --all-heights 512", "limit is 511");
    assert_refused("bar check --all-heights 5 --height z", "cannot be used with");
    assert_refused("bar check --all-heights 5 --up-to 5", "cannot be used with");
}
