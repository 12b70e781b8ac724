//! `--poset`: each form of a file gives the poset that was meant, or is refused by its line.

use crate::support::*;

const PENTAGON: &str = "0 < a < b < 1\n0 < c < 1\n";

fn on(file: impl Into<Vec<u8>>, line: &str) -> Run {
    run_with(chomp(&format!("{line} --poset -")), file)
}

#[track_caller]
fn assert_games(options: &str, games: u32, files: &[&str]) {
    for file in files {
        let run = on(*file, &format!("count --quiet {options}"));
        assert_eq!((run.stdout, run.stderr), (format!("{games}\n"), String::new()), "{file:?}");
    }
}

#[track_caller]
fn assert_all_refused(options: &str, cases: &[(&str, &str)]) {
    for (file, cause) in cases {
        let run = on(*file, &format!("count {options}"));
        let is_refused = run.status == Some(2) && run.stdout.is_empty();
        assert!(is_refused && run.stderr.contains(cause), "{file:?} should say {cause}: {run:?}");
    }
}

#[test]
fn files_read_as_people_save_them() {
    let expected = on(PENTAGON, "positions --values").answer();
    let utf16: Vec<u8> = "\u{feff}lower\tupper\r\n0\ta\r\na\tb\r\nb\t1\r\n0\tc\r\nc\t1\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for file in [
        "\u{feff}# N5\r\n1 > b > a > 0 # the long side\r\n\r\n0<=c\r\nc ≤ 1,,\r\n0 < 1\r\nc\r\n"
            .as_bytes(),
        b"The pentagon\n;;\nUpper;note;Lower\na;;0\nb;caf\xe9;a\n1;;b\n\"c\";;0\n1;; c \nc\n",
        b"# lower upper\n0 a\na b\nb 1\n0 c\nc 1\n",
        b"lower\tupper\n0\ta\na < b < 1\n0\tc\nc\t1\nc\tc\n",
        b",lower,upper\r0,0,a\r1,a,b # a remark\r2,b,1.0\r# 3,b,c\rupper,lower\rc,0\r1,c",
        b"[[0, \"a\"],\n [\"a\", \"b\"], [\"b\", 1], [0, \"c\"], [\"c\", \"1\"]]",
        b"```\n# from Sage\n[(0, 'a'), (0, 'c'), ('a', 'b'), ('b', 1), ('c', 1)]\n```\n",
        &utf16,
    ] {
        let run = on(file, "positions --values");
        assert_eq!((&run.stdout, run.stderr.as_str()), (&expected, ""), "{}", file.escape_ascii());
    }
    // A data frame writes a column that has a gap as floats.
    assert_eq!(on("lower,upper\n1,2.0\n2,3.0\n4,\n", "grundy").answer(), "2\n");
}

#[test]
fn equal_things_are_one_element() {
    assert_games(
        "",
        10,
        &[
            "{} < {a} < {a,b}\n{} < {b} < {b,a}\n",
            "∅ < {1} < {{1}, 2}\n{} < {2} < {2 {1.0}}\n",
            "lower,upper\nfrozenset(),frozenset({0})\nfrozenset(),frozenset({8})\n\
         frozenset({0}),\"frozenset({0, 8})\"\nfrozenset({8}),\"frozenset({8, 0})\"\n",
            r#"[["{}", "{a}"], ["{}", "{b}"], ["{a}", "{a, b}"], ["{b}", "{b, a}"]]"#,
            "o < a < caf\u{e9}\no < b < cafe\u{301}\n",
            "lower;upper\no;a\no;b\na;un caf\u{e9}\nb;un cafe\u{301}\n",
            "(0,0) < (0,1) < (1,1)\n(0, 0) < (1, 0) < (1, 1)\n",
            "[(np.int64(0), 1), (0, 2), (1, 1e+05), (2.0, 100000)]",
        ],
    );
    assert_games("", 24, &["[[0,1.0],[1,2.0],[2,4.0],[0,3.0],[3,4.0]]"]);
    // The shortest spelling is printed, whichever comes first.
    for file in ["o < {b, a}\no < {a,b}\n", "o < {a,b}\no < {b, a}\n"] {
        assert_eq!(on(file, "solve --format csv").answer(), "element\n\"{a,b}\"\n");
    }
}

#[test]
fn different_things_stay_apart() {
    assert_games(
        "",
        5,
        &[
            "o < (a,b)\no < (b,a)\n",
            "o < {a}\no < {a,a}\n",
            "o < 01\no < 1\n",
            "o < a\no < A\n",
            "o < '1.1'\no < 1.10\n",
            "o < top\no < 'Top'\n",
            "o < x_{1,2}\no < x_{2,1}\n",
            "o < \"a b\"\no < 'None'\n",
            "lower upper\no \"a b\"\no \"a \"\"c\"\"\"\n",
            "lower,upper\nUnited States,New York\nUnited States,'NA'\n",
            "\\hat{0} < a'\n\\hat{0} < -1\n",
            "1|2|3 < 12|3\n1|2|3 < 1|23\n",
            "[] < [1]\n[] < [2]\n",
            "[[[], [1]], [[], [2]]]",
            "[('a', {1, 2}), ('a', {1, 3})]",
        ],
    );
    assert_games("", 10, &["o < a < {a,b}\no < b < {a,b}\n"]);
}

#[test]
fn a_header_may_be_the_first_pair() {
    assert_games(
        "",
        24,
        &[
            r#"[["lower","upper"],[0,1],[1,2],[2,4],[0,3],[3,4]]"#,
            r#"[["Upper","Lower"],[1,0],[2,1],[4,2],[3,0],[4,3]]"#,
            "lower,upper\n0,1\n1,2\n2,4\n0,3\n3,4\n4,\n",
        ],
    );
}

#[test]
fn what_could_be_another_poset_is_refused_by_its_line() {
    assert_all_refused(
        "",
        &[
            ("o<a o<b", "line 1: `o<a o<b` cannot be read"),
            ("o < a < b < t // long\no < c < t", "line 1"),
            ("o < a\na < b #c", "line 2"),
            ("o < a.\n", "line 1"),
            ("0 <: 1", "line 1"),
            ("o =< a", "line 1"),
            ("$o < a$", "line 1"),
            ("- o < a", "line 1"),
            ("a < b\nb -> c\n", "line 2"),
            ("a <- b", "line 1"),
            ("0<-1", "line 1"),
            ("a => b", "line 1"),
            ("a <", "line 1"),
            ("a << b", "line 1"),
            ("a < b, c", "line 1"),
            ("a < (b", "line 1"),
            ("0→1\n0→2", "line 1"),
            ("0≺1\n0≺2", "line 1"),
            ("0-1\n0-2", "line 1: `0-1` is in no relation"),
            ("lower|upper\n0|1\n0|2", "line 1"),
            ("(0, 1)\n(0, 2)", "line 1"),
            ("[0,1]\n[0,2]", "line 1"),
            ("\"a < b\"\n\"a < c\"", "line 1"),
            ("Pentagon\na < b", "line 1: `Pentagon` is in no relation"),
            ("My poset\na < b\n", "Put # before a title"),
            ("[[0,1],[1,2],[2,4],[0,3],[3,4],\n[4,null]]", "line 2: `null` may be a missing value"),
            ("[(0, 1), (1, None)]", "missing value"),
            ("[[0, 1], [1, \"\"]]", "missing value"),
            ("lower,upper\n3,4\n4,NA\n", "line 3: `NA` may be a missing value"),
            ("lower,upper\n3,4\n4,#N/A\n", "missing value"),
            ("lower,upper\n3,4\n4,-\n", "missing value"),
            ("[[\"from\",\"to\"],[\"a\",\"b\"]]", "may be a header"),
            ("[[\"x\",\"y\"],[0,1],[1,2]]", "may be a header"),
            ("[(0, [1, 3]), (1, [2]), (2, [4]), (3, [4])]", "`[1, 3]` may list several elements"),
            ("[(0, [1, 2])]", "may list several"),
            ("[(0, {1, 2}), (1, {3})]", "may list several"),
            ("[((0,0), [(0,1), (1,0)]), ((0,1), (1,1))]", "may list several"),
            ("lower,upper\n0,\"1,3\"\n", "line 2: `1,3` may list several"),
            ("lower,upper\n0,\"[1, 3]\"\n", "may list several"),
            ("lower,upper\n0,1 3\n1,2\n", "may list several"),
            ("lower,upper\n0,1\n0;2\n", "line 3"),
            ("lower;upper\n0;{a b, c}\n", "need quotes"),
            ("lower,upper,note\n(0,0),x\n", "a part of a label"),
            ("lower,note,upper\na,room # 5,b\n", "line 2"),
            ("lower,upper\n\"a\nb\",c\n", "line 2: a quote is not closed"),
            ("a,b\nlower,upper\nb,c\n", "line 1: it stands above the header"),
            ("o < Top\ntop < t\n", "line 2: `top` looks like `Top`"),
            ("[[0, \"top\"], [1, \"Top \"]]", "looks like"),
            ("o < 1\n１ < t\n", "looks like"),
            ("upper\na\nb\n", "line 1"),
            ("o < 1.5\n1.50 < t\n", "looks like"),
            ("lower,upper\no,a\u{200b}\na,t\n", "looks like"),
        ],
    );
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    assert_all_refused(
        "",
        &[
            ("a < b\nb < c\nc < d\nd < b\n", "cycle: b < c < d < b"),
            ("a < a", "cycle: a < a"),
            ("# nothing\n", "no elements"),
            ("[]", "no pairs"),
            ("[[1, 2],\n[1, 2, 3]]", "line 2: `[1, 2, 3]]` is no pair"),
            ("[[1, 2], [1,", "line 1: `[1,` is no pair"),
            ("[[1, 2] [1, 3]]", "no pair"),
            ("[{1, 2}, {1, 3}]", "no pair"),
            ("{\"a\": [\"b\"]}", "cannot be read"),
            ("a,b\nb,c\n", "header lower,upper"),
            ("lower,upper\n(0,0),(0,1)\n", "4 cells under a header of 2"),
            ("lower,upper\n#1,#2\n", "line 2"),
            ("a\0 \0<\0 \0b\0\n\0", "UTF-16"),
        ],
    );
    for file in [&b"caf\xe9 < caf\xe8\n"[..], b"lower,upper\ncaf\xe9,a\n", b"[['caf\xe9', 1]]"] {
        assert!(on(file, "count").failure(2).contains("UTF-8"));
    }
}

#[test]
fn edge_lists_need_their_flag() {
    let files = [
        "0 1\n1 2\n2 4\n0 3\n3 4\n",
        "0 1 {}\n1 2 {}\n2 4 {'weight': 2}\n0 3 {}\n3 4 {}\n",
        "# edges\r\n0,1\r\n1, 2\r\n2;4\r\n\r\n0\t3 # short\r\n3,4,{}\r\n4 4\r\n",
        "(0, 0) (0, 1) {}\n(0, 1) \"a b\" {}\n\"a b\" t {}\n(0, 0) (1, 0) {}\n(1, 0) t {}\n",
    ];
    assert_games("--poset-format edges", 24, &files);
    assert_all_refused("", &files.map(|file| (file, "--poset-format edges")));
    assert_games("--poset-format edges", 5, &["upper lower\n1 0\n2 0\n", "{} {1}\n{} {2}\n"]);
    assert_all_refused(
        "--poset-format edges",
        &[
            ("0 1\n0 1 2\n", "line 2"),
            ("#DIV/0!,1\n0,1\n", "line 1"),
            ("5\n0 1\n", "line 1"),
            ("0 < 1\n", "line 1"),
            ("0: 1\n", "line 1"),
            ("source,target\na,b\n", "line 1: the first pair may be a header"),
            ("0 1\n1 nan\n", "line 2"),
            ("0 1\n1 0\n", "cycle"),
        ],
    );
    assert_refused("count 2x2 --poset-format edges", "--poset");
    assert_refused("count --from - --poset-format edges", "--poset");
}

#[test]
fn matrices_need_their_flag() {
    let files = [
        "0 1 1\n0 0 0\n0 0 0\n",
        "# less or equal\r\n1,1,1\r\n0,1,0\r\n\r\n0,0,1\r\n",
        "[0 1 1]\n[0 0 0]\n[0 0 0]\n",
        "[[0, 1, 1], [0, 0, 0], [0, 0, 0]]",
        "0.0;1.0;1.000000000000000000e+00\n0;0;0\n0;0;0\n",
        "011\n000\n000\n",
    ];
    for file in files {
        let listed = on(file, "positions --values --poset-format matrix").answer();
        assert_eq!(listed, on("0 < 1\n0 < 2\n", "positions --values").answer(), "{file:?}");
    }
    assert_all_refused("", &files.map(|file| (file, "--poset-format matrix")));
    assert_games("--poset-format matrix", 5, &["0 0\n0 0\n"]);
    assert_all_refused(
        "--poset-format matrix",
        &[
            ("0 1\n0\n", "line 2: the matrix has 2 rows, but this one has a length of 1"),
            ("0 1 1\n0 0 0\n", "line 1"),
            ("0 2\n0 0\n", "line 1: `2` is not 0 or 1"),
            ("0,1\n0,1\n0,0\n", "3 rows"),
            ("0 1\n1 0\n", "cycle"),
            ("", "no elements"),
        ],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_file_takes_memory_in_proportion_and_gets_one_message() {
    let limited = |file: String| {
        let mut command = std::process::Command::new("sh");
        command.args([
            "-c",
            "ulimit -d 60000; exec \"$0\" count --poset - --threads 1 --compute",
            PROGRAM,
        ]);
        run_with(command, file)
    };
    for (start, unit, end) in
        [("[", ",", "]"), ("[[0,[", "1,", "]]]"), ("", "(", ""), ("lower,upper\n", "1,", "1")]
    {
        let refusal = limited([start, &unit.repeat(5_000_000), end].concat()).failure(2);
        assert!(refusal.contains("line") && refusal.len() < 1000, "{refusal}");
    }
    let run = limited("A title\n".repeat(50_000) + "lower,upper\no,a\n");
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("2\n", ""));
}
