//! Published figures. Each file under `data/` names its sources.

use crate::support::*;

/// The lines of a data file, less its comments.
fn data(name: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository("tests/data").join(name)).unwrap();
    let lines: Vec<_> =
        text.lines().filter(|line| !line.starts_with('#')).map(Into::into).collect();
    assert!(!lines.is_empty());
    lines
}

/// The file is both the question and the answer.
fn assert_reproduces(command: &str, name: &str) {
    let line = format!("{command} --from {name} --format csv");
    let printed = run_in(repository("tests/data"), &line).answer();
    assert_eq!(printed.lines().collect::<Vec<_>>(), data(name));
}

#[test]
fn games() {
    assert_reproduces("count", "games.csv");
}

#[test]
fn winning_bites() {
    assert_reproduces("solve", "winning-bites.csv");
}

#[test]
fn grundy_values() {
    assert_reproduces("grundy", "grundy.csv");
}

#[test]
fn p_positions() {
    assert_reproduces("positions --count", "p-positions.csv");
}

#[test]
fn census_columns() {
    for line in data("census.txt") {
        let words: Vec<&str> = line.split(' ').collect();
        let (column, terms) = (words[0], &words[2..]);
        let bfile = answer(&format!("census {} --column {column} --format bfile", terms.len()));
        let expected: Vec<_> = (1..).zip(terms).map(|(n, term)| format!("{n} {term}")).collect();
        assert_eq!(bfile.lines().skip(1).collect::<Vec<_>>(), expected, "{column}");
    }
}

#[test]
fn periods() {
    for line in data("periods.txt") {
        let words: Vec<&str> = line.split(' ').collect();
        let found = &json(&format!("periods --below {}", words[0]))["periods"][0];
        assert_eq!(found["period"].to_string(), words[1], "{line}");
        assert!(words.get(2).is_none_or(|start| found["start"] == start.parse::<u32>().unwrap()));
    }
}
