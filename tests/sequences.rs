//! `chomp games`, `chomp replay` and `chomp count --eaten`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::support::*;

#[test]
fn every_game_is_listed_in_order() {
    let expected = "1,1\n1,2 1,1\n1,2 2,1 1,1\n2,1 1,1\n2,1 1,2 1,1\n";
    assert_eq!(answer("games 2,1"), expected);
    assert_eq!(answer("games 3x3").lines().collect::<BTreeSet<_>>().len(), 1232);
    assert_eq!(answer("games 0x5"), "\n");
    assert_eq!(answer("games 1x2 --format csv"), "game,bites\n\"1,1\",1\n\"1,2 1,1\",2\n");
    assert_eq!(json("games 1x1")["games"], json!([{"game": "1,1", "bites": 1}]));
}

#[test]
fn over_a_million_games_need_a_limit() {
    // 1,036,972 and 1,048,576 games.
    assert_refused("games 3x5", "--limit");
    assert_refused("games 1x21", "--limit");
    assert_refused("games 1000x1000", "--limit");
    assert_eq!(answer("games 1000x1000 --limit 3"), "1,1\n1,2 1,1\n1,2 2,1 1,1\n");
    assert_eq!(answer("games 2x2 --limit 99").lines().count(), 10);
}

#[test]
fn an_endless_list_streams_until_its_reader_leaves() {
    let mut command = chomp("games 20x20 --limit 1000000000000");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "1,1");
    assert!(child.wait().unwrap().success());
}

#[test]
fn random_games_are_legal_and_follow_the_seed() {
    let drawn = answer("games 12x12 --random 3 --seed 7");
    assert_eq!(drawn.lines().collect::<BTreeSet<_>>().len(), 3);
    for game in drawn.lines() {
        assert_eq!(json(&format!("replay 12x12 '{game}'"))["finished"], true);
    }
    let unseeded = run("games 6x4 --random 5");
    let seed: u64 = unseeded.stderr.split_whitespace().last().unwrap().parse().unwrap();
    assert_eq!(answer(&format!("games 6x4 --random 5 --seed {seed}")), unseeded.stdout);
    assert_ne!(answer(&format!("games 6x4 --random 5 --seed {}", seed + 1)), unseeded.stdout);
    assert_refused("games 30x30 --random 1", "too large");
    assert_refused("games 2x2 --seed 1", "--random");
    assert_refused("games 2x2 --seed 1 --limit 1", "cannot be used with");
}

#[test]
fn a_replay_stars_the_chosen_square_and_greys_the_eaten() {
    let text = answer("replay 2x3 '2,3 1,2 1,1'");
    assert!(text.contains("Bite 2: (1,2) leaves 2x1\n  1 2 3\n1 P * .\n2 # . .\n"), "{text}");
    assert!(text.ends_with("The first player ate the poison, so the second player wins.\n"));
    assert_eq!(answer("replay 2x3 2,3 1,2 1,1"), text);
    assert_eq!(answer("replay 2x3 '[(2, 3), (1, 2), (1, 1)]'"), text);
    assert_eq!(run_with(chomp("replay 2x3 -"), "2,3 1,2 1,1\r\n").answer(), text);
    assert!(answer("replay 2x3 2,3").ends_with("not over: the second player is to move.\n"));

    let svg = answer("replay 2x3 '2,3 1,2 1,1' --format svg");
    assert_eq!((svg.matches('★').count(), svg.matches("class=\"eaten\"").count()), (3, 8));
}

#[test]
fn a_replay_fails_at_the_first_illegal_bite() {
    for (game, why) in [
        ("2,2 2,3 9,9", "2, (2,3), is illegal: that square was eaten by bite 1"),
        ("3,1", "1, (3,1), is illegal: there is no such square"),
        ("1,1 1,1", "2, (1,1), is illegal: the game is already over"),
    ] {
        for format in ["text", "svg"] {
            let run = run(&format!("replay 2x3 '{game}' --format {format}"));
            // A picture's caption is wrapped.
            let words = run.stdout.split(['<', '>']).step_by(2).flat_map(str::split_whitespace);
            let said = words.collect::<Vec<_>>().join(" ");
            assert!(run.status == Some(1) && said.contains(why), "{run:?}");
        }
    }
    let report = run("replay 2x3 2,2 2,3 --format json").stdout;
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!((&report["legal"], &report["first_illegal"]["bite"]), (&json!(false), &json!(2)));
    assert_refused("replay 2x3 '2,3 one'", "bite 2, `one`");
    assert_refused("replay 2x3 2,3,1,1", "row,column");
}

/// The worked example of math.stackexchange.com/questions/3544755, with rows shortest first.
#[test]
fn the_published_ways_to_have_eaten_a_staircase() {
    let published = "0,0,0 1; 0,0,1 1; 0,0,2 2; 0,0,3 4; 0,1,1 2; 0,1,2 4; 0,1,3 10; 0,2,2 10; \
        0,2,3 24; 0,3,3 58; 1,1,1 4; 1,1,2 10; 1,1,3 28; 1,2,2 24; 1,2,3 76; 1,3,3 200; \
        2,2,2 58; 2,2,3 200; 2,3,3 516; 3,3,3 1232";
    let table = json("count 3x3 --eaten --values")["values"].as_array().unwrap().clone();
    assert_eq!(table.len(), 20);
    for (staircase, ways) in published.split("; ").filter_map(|entry| entry.split_once(' ')) {
        assert_eq!(answer(&format!("count {staircase} --eaten")), format!("{ways}\n"));
        let position = staircase.parse::<chomp_lattice::Shape>().unwrap().to_string();
        assert!(table.contains(&json!({"position": position, "ways": ways})), "{position}");
    }
    assert_eq!(answer("count 2,1 --eaten --format csv"), "position,ways\n\"2,1\",4\n");
    assert_refused("count 40x40 --eaten", "too large");
    assert_refused("count 20x20 --eaten --values", "memory");
    assert_refused("count 3x3 --eaten --by-bites", "--by-bites");
    assert_refused("count 3x3x3 --eaten", "box");
}
