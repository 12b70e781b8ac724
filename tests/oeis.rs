//! Sequences as the OEIS has them. The first terms are those of its entries.

use crate::support::*;

fn data(line: &str) -> String {
    answer(&format!("{line} --format data")).trim_end().into()
}

#[test]
fn a_census_starts_where_its_entry_does() {
    for (line, entry, terms) in [
        ("census 5", "A401280", "1, 1, 4, 13, 50, 179"),
        ("census 5 --column p_positions", "A112470", "0, 1, 0, 1, 0, 3"),
        ("census 5 --p-positions", "A112470", "0, 1, 0, 1, 0, 3"),
        ("census 5 --column positions", "A000041", "1, 1, 2, 3, 5, 7"),
        ("census 3 --by-bites", "A401279", "1, 0, 1, 0, 2, 2, 0, 3, 6, 4"),
    ] {
        let from_0 = run(&format!("{line} --offset 0 --format bfile --quiet"));
        assert_eq!(from_0.stderr, "", "{line}");
        let numbered = (0..).zip(terms.split(", ")).map(|(index, term)| format!("{index} {term}"));
        assert!(from_0.stdout.lines().skip(1).eq(numbered), "{}", from_0.stdout);
        assert_eq!(data(&format!("{line} --offset 0")), terms);
        assert!(run(&format!("{line} --format bfile")).stderr.contains(entry), "{line}");
    }
    assert_eq!(run("census 5 --column winning_bites --format bfile --quiet").stderr, "");
    assert_eq!(data("census 3 --by-grundy --offset 1"), "1, 0, 2, 1, 0, 2");
    assert_refused("census 3 --by-grundy --offset 0", "--offset");
}

#[test]
fn an_offset_of_0_adds_the_empty_diagram_in_every_format() {
    assert!(
        answer("census 1 --offset 0 --format csv").ends_with("\n0,1,1,0,0,0,0\n1,1,1,1,0,0,0\n")
    );
    assert_eq!(answer("census 2 --by-bites --offset 0"), "0: 1\n1: 0 1\n2: 0 2 2\n");
    let csv = answer("census 1 --by-bites --offset 0 --format csv");
    assert_eq!(csv, "squares,bites,games\n0,0,1\n1,0,0\n1,1,1\n");
}

#[test]
fn the_published_b_files_start_where_their_entries_do() {
    for (name, start) in [
        ("b401279", "0 1,1 0,2 1,3 0,4 2,5 2"),
        ("b401280", "0 1,1 1,2 4,3 13,4 50,5 179"),
        ("b112472", "1 0,2 2,3 2,4 5,5 4,6 10"),
        ("b112473", "1 0,2 0,3 0,4 0,5 0,6 1"),
        ("b284686", "1 0,2 2,3 2,4 5,5 4,6 13"),
        ("b225366", "1 0,2 2,3 5,4 6,5 6,6 13"),
    ] {
        let text = std::fs::read_to_string(repository(&format!("results/b-files/{name}.txt")));
        assert!(text.unwrap().lines().skip(1).take(6).eq(start.split(',')), "{name}");
    }
}

/// The last terms in the entries' DATA (CC BY-SA 4.0), and Garg's counts from arXiv:2604.25952.
#[test]
fn the_b_files_agree_with_the_last_published_terms() {
    for (name, term) in [
        ("b401278", "91 6"),
        ("b284687", "55 13168"),
        ("b284688", "55 14925"),
        ("b284689", "56 14154"),
        ("b284690", "55 15274"),
        ("b284692", "55 14938"),
        ("b284693", "55 11945"),
        ("b284780", "65 50554"),
        ("b284781", "65 51093"),
        ("b284782", "65 50498"),
        ("b284784", "65 46393"),
        ("lost-row-4", "500 4316097"),
        ("lost-row-4", "3000 961619972"),
    ] {
        let text = std::fs::read_to_string(repository(&format!("results/b-files/{name}.txt")));
        assert!(text.unwrap().lines().any(|line| line == term), "{name}");
    }
}

#[test]
fn a_data_line_has_the_terms_of_the_b_file() {
    assert_eq!(data("grundy 6x6 --sequence diagonal"), "0, 2, 5, 6, 6, 13");
    assert_eq!(data("count 2x3 --table"), "1, 2, 2, 4, 10");
    assert_eq!(data("count 2x2 --by-bites"), "1, 3, 4, 2");
    let long = run("count 1x40 --sequence row:1 --format data");
    assert!(long.stderr.contains("hold 34 of these terms"), "{}", long.stderr);
    assert_eq!(long.answer().split(", ").count(), 40);
    assert_refused("count 3x3 --format data", "--table");
    assert_refused("count 3x3 --table --mod 7 --format data", "--mod");
}

#[test]
fn diagonals_above_the_main_one() {
    assert_eq!(data("count 4x4 --sequence diagonal:1"), "2, 58, 33096");
    assert_eq!(answer("count 2x9 --sequence diagonal:2 --offset 0"), "0 1\n1 4\n2 370\n");
    assert_eq!(data("count 3x3 --sequence diagonal:0"), "1, 10, 1232");
    assert_eq!(json("grundy 3x5 --sequence diagonal:2")["sequence"], "diagonal:2");
    assert_refused("count 3x3 --sequence diagonal:3", "outside the table");
    assert_refused("count 3x3 --sequence diagonal:4294967295", "outside the table");
    assert_refused("count 3x3 --sequence diagonal:-1", "from 0 up");
}
