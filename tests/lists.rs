//! Many positions at once: shared sweeps, `count --values` and `--line-by-line`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::*;

#[test]
fn shared_sweeps_answer_as_single_ones_do() {
    let inside = answer("positions 4x6 --values");
    let inside = inside.lines().map(|line| line.split(' ').next().unwrap());
    let others = ["1x300", "300x1", "2x2x2", "6x4", "2x70", "divisors 12", "30,1^30", "3,2", "7x8"];
    let file = others.into_iter().chain(inside).chain(others).collect::<Vec<_>>().join("\n");
    for command in ["count", "count --mod 1000", "solve", "grundy"] {
        let list = |options| {
            run_with(chomp(&format!("{command} --from - --format csv {options}")), file.as_str())
        };
        let (shared, single) = (list("").answer(), list("--method plain").answer());
        assert_eq!((shared.lines().count(), &shared), (228, &single), "{command}");
        assert_eq!(list("--memory 20M --threads 1").answer(), single, "{command}");
    }
}

#[test]
fn a_list_uses_the_theorems() {
    let solved = run_with(chomp("solve --from - --format csv"), "5000x5000\n3x4\n").answer();
    assert!(solved.ends_with("5000x5000,first,\"2,2\"\n3x4,first,\"2,3\"\n"), "{solved}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_list_of_tall_positions_takes_no_more_memory_than_one() {
    let limited = |file: String| {
        let mut command = std::process::Command::new("sh");
        let line = "ulimit -d 200000; exec \"$0\" count --from - --threads 1";
        command.args(["-c", line, PROGRAM]);
        run_with(command, file)
    };
    let refusal = limited("1000000x1000000\n".repeat(60)).failure(2);
    assert!(refusal.contains("line 1: this job is too large"), "{refusal}");
}

#[test]
fn count_gives_the_games_on_every_position_inside() {
    assert_eq!(answer("count 2x2 --values"), "(1) 1\n1,1 2\n(2) 2\n2,1 5\n2,2 10\n");
    assert_eq!(answer("count 2,1 --values --mod 3"), "(1) 1\n1,1 2\n(2) 2\n2,1 2\n");
    assert_eq!(answer("count 0x3 --values --format csv"), "position,games\n");
    assert_eq!(json("count 7x7 --values")["values"][3430]["games"], answer("count 7x7").trim());
    assert_refused("count 2x2x2 --values", "box");
    assert_refused("count 16x16 --values --memory 100M", "memory");
    assert_refused("count 3x3 --values --checkpoint run", "--checkpoint");
}

#[test]
fn line_by_line_answers_before_the_next_line_is_sent() {
    let mut command = chomp("count --from - --line-by-line");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (sent, wanted) in [
        ("3", "4"),
        ("# comment\n\n3x4\r", "33096"),
        ("2,5,1", "error: standard input, line 5: `2,5,1` is no diagram"),
        ("1000x1000", "error: standard input, line 6: this job is too large"),
        ("rows,cols\n2,3", "58"),
    ] {
        writeln!(child.stdin.as_mut().unwrap(), "{sent}").unwrap();
        let reply = replies.next().unwrap().unwrap();
        assert!(reply == wanted || wanted.len() > 5 && reply.starts_with(wanted), "{reply}");
    }
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert!(replies.next().is_none());
}

#[test]
fn line_by_line_in_json_is_an_object_a_line() {
    let run = run_with(chomp("grundy --from - --line-by-line --format json"), "3x4\n0x0\n");
    let (answered, refused) = run.stdout.split_once('\n').unwrap();
    assert_eq!(answered, r#"{"position":"3x4","grundy":9}"#);
    assert!(refused.starts_with(r#"{"error":"standard input, line 2"#), "{refused}");
    assert_eq!(answer("solve --from - --line-by-line"), "");
    assert_refused("count 3x3 --line-by-line", "--from");
    assert_refused("count --from - --line-by-line --format csv", "text, json");
    assert_refused("count --from - --line-by-line --output out", "--output");
    assert_refused("plan count --from - --line-by-line", "--line-by-line");
}
