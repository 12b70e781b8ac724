//! The columns, keys and sequences that scripts rely on.

use serde_json::json;

use crate::support::*;

fn terms(line: &str) -> String {
    let bfile = answer(&format!("{line} --format bfile"));
    assert!(bfile.is_ascii() && bfile.ends_with('\n'));
    bfile.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join(", ")
}

#[test]
fn csv_headers_and_json_keys() {
    let census =
        "squares,positions,games,p_positions,one_winning_bite,several_winning_bites,winning_bites";
    let periods = "below,grundy,period,start,pattern,first_a,last_a,last_b,proved";
    for (line, header, list) in [
        ("count 3x4", "position,games", None),
        ("count 3x4 --table", "rows,cols,games", Some("table")),
        ("count 3x4 --by-bites", "bites,games", Some("by_bites")),
        ("count 3,1 --eaten", "position,ways", None),
        ("count --divisors 720", "position,games", None),
        ("polynomial 3", "m_power,n_power,coefficient", Some("terms")),
        ("solve 3x4", "row,col", Some("winning_bites")),
        ("solve 2x1x3", "x1,x2,x3", Some("winning_bites")),
        ("solve --divisors 30", "divisor", Some("winning_bites")),
        ("solve 3x4 --table", "rows,cols,row,col", Some("table")),
        ("grundy 3x4", "position,grundy", None),
        ("grundy 3x4 --table", "rows,cols,grundy", Some("table")),
        ("positions 3x4", "position", Some("positions")),
        ("positions 3x4 --values", "position,grundy", Some("positions")),
        ("positions 3x4 --count", "position,count", None),
        ("positions 3x4 --count --table", "rows,cols,count", Some("table")),
        ("census 4", census, Some("census")),
        ("census 4 --by-bites", "squares,bites,games", Some("census")),
        ("census 4 --by-grundy", "squares,grundy,positions", Some("census")),
        ("periods --third-row-up-to 3", periods, Some("periods")),
        ("grundy-periods --below 2,1", "below,period,start,pattern,proved", None),
    ] {
        let csv = answer(&format!("{line} --format csv"));
        assert_eq!(csv.lines().next(), Some(header), "{line}");
        let json = json(line);
        assert_eq!(json["format_version"], 1);
        let rows = list.map_or(vec![json.clone()], |list| json[list].as_array().unwrap().clone());
        assert_eq!(rows.len(), csv.lines().count() - 1, "{line}");
        assert!(header.split(',').all(|key| rows[0].get(key).is_some()), "{line}");
        assert!(answer(&format!("{line} --format latex")).contains(['\\', '$']), "{line}");
    }
}

#[test]
fn big_integers_are_json_strings() {
    let counted = json("count 6x6 --mod 4611686018427387904");
    assert_eq!(counted["modulus"], "4611686018427387904");
    assert_eq!(counted["games"], (13367266491668337972u64 % (1 << 62)).to_string());
    assert_eq!(json("solve 2,1")["winning_bites"], json!([]));
}

#[test]
fn sequences_stop_at_the_first_bar_not_computed() {
    assert_eq!(terms("count 3x4 --table --sequence diagonal"), "1 1, 2 10, 3 1232");
    assert_eq!(
        terms("count 3x4 --table --sequence row:2 --offset 0"),
        "0 1, 1 2, 2 10, 3 58, 4 370"
    );
    assert_eq!(terms("count 2x3 --table"), "1 1, 2 2, 3 2, 4 4, 5 10");
    assert_eq!(terms("count 3x2 --sequence antidiagonals"), "1 1, 2 2, 3 2");
    assert_eq!(terms("count 2x2 --table --offset 0"), "0 1, 1 1, 2 1, 3 1, 4 1, 5 1");
    assert_eq!(terms("positions 2x2 --count --sequence diagonal --offset 0"), "0 0, 1 1, 2 2");
    assert_eq!(terms("count 2x2 --by-bites"), "1 1, 2 3, 3 4, 4 2");
    assert_eq!(terms("census 2 --by-bites"), "1 1, 2 2, 3 2");
}

#[test]
fn a_term_of_over_a_thousand_digits_draws_a_warning() {
    let line = |cols| format!("count 1x{cols} --sequence row:1 --format bfile --quiet");
    assert_eq!(run(&line(3322)).stderr, "");
    assert!(run(&line(3323)).stderr.contains("term 3323"));
}

#[test]
fn the_empty_bar_has_one_game_and_no_positions() {
    assert_eq!(answer("count 0x5 --format csv"), "position,games\n(0),1\n");
    assert_eq!(answer("count 0x5 --by-bites --format csv"), "bites,games\n0,1\n");
    assert_eq!(answer("positions 0x5"), "");
    assert_eq!(answer("positions 0x5 --count"), "0\n");
}

#[test]
fn pictures_mark_the_winning_bites() {
    let marks = |line| answer(&format!("{line} --format svg")).matches("class=\"winning\"").count();
    assert_eq!(marks("solve 8x10"), 2);
    assert_eq!(marks("solve 3x4 --table"), 11);
    assert!(answer("grundy 3x4 --table --format svg").contains(">9</text>"));
    assert!(answer("grundy 3x4 --format svg").contains("Grundy value 9"));
}

#[test]
fn the_csv_of_residues_names_their_modulus() {
    for (job, csv) in [
        ("3x3", "position,games,modulus\n3x3,232,1000\n"),
        ("1x2 --table", "rows,cols,games,modulus\n1,1,1,1000\n1,2,2,1000\n"),
        ("1x1 --values", "position,games,modulus\n(1),1,1000\n"),
        ("1x1 --every-bite", "row,col,games,modulus\n1,1,1,1000\n"),
        ("--from -", "position,games,modulus\n3x3,232,1000\n"),
    ] {
        let command = chomp(&format!("count {job} --mod 1000 --format csv"));
        assert_eq!(run_with(command, "3x3\n").answer(), csv);
    }
    let shown =
        run_in(repository("tests/data/result-files-1"), "show count-modulo.json --format csv");
    assert!(shown.answer().lines().next().unwrap().ends_with(",games,modulus"));
}
