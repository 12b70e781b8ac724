//! `--from`: files of positions as people and spreadsheets save them.

use crate::support::*;

fn count(file: impl Into<Vec<u8>>) -> Run {
    run_with(chomp("count --from -"), file)
}

#[test]
fn every_form_of_a_list_of_diagrams() {
    for file in [
        "3,2,1\n(6)\n2x3\n",
        "\u{feff}3,2,1\r\n\r\n# a comment\r\n6\r\n3,3 # another\r\n",
        "1+2+3\r[6]\r3^2",
        "3,2,1,,\n6,,,,\n,,,,\n3,3,,,\n",
        "3;2;1\n6;;\n3;3;\n",
        "3\t2\t1\n6\t\t\n3\t3\t\n",
        "\"3\",\"2\",\"1\"\n\"6\",\"\",\"\"\n\"3\",\"3\",\"\"\n",
        "3.0,2.0,1.0\n6.0,,\n3.0,3.0,\n",
        "\"(3, 2, 1)\",\n(6),\n(3, 3),\n",
        "position\n3,2,1\n(6)\n2 x 3\n",
        "Homework 3,,\n,,\nname, Position ,note\nAda, \"3,2,1\",#1\nBo,(6),\nCy,2×3,\"x, y\"\n",
        ",3,2,1\n,6E+00\n,3,3\n",
        "note,position\n\"two # words\",\"3,2,1\"\n5\" wide,(6)\n7\" wide,2x3\n",
        "name;position\nAda;3,2,1\nBo;(6)\nCy;2x3\n",
        "Vecsmall([1, 2, 3])\nPartition([6])\n3,3,0\n",
        "my positions\n(3,2,1)\n(6)\n2x3\n",
        "height,width,position\n3,3,\"3,2,1\"\n1,6,(6)\n2,3,2x3\n",
        "# position\n,3,2,1\n,6\n,2x3\n",
        "position,note\n\"3,2,1\",\"two words\" # remark\n(6)\n2x3\n",
        "# position, one a line\n3,2,1 # \"first\n6\n2x3 # last\"\n",
        "# rows,cols\n(3,2,1)\n1x6\n2x3\n",
        "Item #,position\nAda #1,\"3,2,1\"\n#N/A,(6) # a row, 7\nPosition (c),2x3\n",
    ] {
        let run = count(file);
        assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("100\n32\n58\n", ""), "{file:?}");
    }
}

#[test]
fn under_rows_and_cols_a_line_is_a_bar() {
    for file in [
        "rows,cols\n3,4\n2,2\n",
        "Bars of 2024\n\nRows;Columns;games\n3;4;1\n2;2;\n",
        "```csv\nrows,cols\n3,4\n2,2\n```\n",
        "rows cols\n3  4\n2 2\n",
        ",rows,cols\n0,3,4\n1,2,2\n",
        "#,rows,cols\n1,3,4\n2,2,2\n",
        "#\trows\tcols\n1\t3\t4\n2\t2\t2\n",
        "# rows,cols\n3,4\n#5,5\n2,2\n",
        "#rows;cols\n3;4\n2;2\n",
        "# rows cols\n3.000000000000000000e+00 4.000000000000000000e+00\n2 2\n",
        "# rows,cols\n3 4\n2 2\n",
        "id,rows,cols\n1,3,4\n# 5,5,5\n\"#2\",2,2\n",
        "m,n\n3,4\n2,2\n",
        "M,N\n3,4\n2,2\n",
        "# m,n\n3,4\n2,2\n",
        "nrows,ncols\n3,4\n2,2\n",
        "height,width\n3,4\n2,2\n",
        "rows (m),cols (n)\n3,4\n2,2\n",
        "rows,cols,# of games\n3,4,33096\n# position\n2,2,10\n",
        "rows,cols # bars, small ones\n3,4 # first, 1\n2,2\n",
        "\"rows\"\t\"cols\"\n3\t4\nrows\tcols\n2\t2\n",
    ] {
        assert_eq!(count(file).answer(), "33096\n10\n", "{file:?}");
    }
}

#[test]
fn encodings() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for file in [
        utf16("\u{feff}3×4\r\n", u16::to_le_bytes),
        utf16("\u{feff}3×4\r\n", u16::to_be_bytes),
        b"name;position\r\nZo\xeb;3x4\r\n".to_vec(),
    ] {
        assert_eq!(count(file).answer(), "33096\n");
    }
    for file in [
        utf16("3×4\r\n", u16::to_le_bytes),
        utf16("3×4\r\n", u16::to_be_bytes),
        b"PK\x03\x04\x14\0\0\0x".to_vec(),
    ] {
        assert!(count(file).failure(2).contains("save it as CSV in UTF-8"));
    }
    for file in
        [&b"4\xb2,1\n"[..], b"3\xd74\n", b"4,\xa04,\xa04\r\n", b"1\xa0000\n", b"m,n\n\xa03,4"]
    {
        assert!(count(file).failure(2).contains("is not in UTF-8"));
    }
}

#[test]
fn the_names_of_the_sides_say_which_is_which() {
    let solve = |file| run_with(chomp("solve --from -"), file).answer();
    for file in ["m,n\n2,3\n", "width,height\n3,2\n", "ncols,nrows\n3,2\n"] {
        assert_eq!(solve(file), solve("2x3\n"), "{file:?}");
    }
}

#[test]
fn no_position_is_taken_for_a_title_or_a_header() {
    assert_eq!(count("[]\n[1]\n[2, 1]\n").answer(), "1\n1\n5\n");
    assert_eq!(count("name,position\nfirst,2x2\nPosition (b),2x3\n").answer(), "10\n58\n");
    assert_eq!(count("0,1,2\n").answer(), "5\n");
}

#[test]
fn a_doubt_is_refused_by_its_line() {
    for (file, doubt) in [
        ("a,b\n3,4\n", "line 2: `3,4` may be a bar"),
        ("a,b\n3,4\n", "`rows,cols`, `m,n`, `nrows,ncols` or `height,width`"),
        ("side1,side2\n3,4\n", "`rows,cols`"),
        ("# a,b\n2,2\n", "line 2"),
        ("n\n7\n", "line 2"),
        ("n,m\n3,4\n", "line 2"),
        ("m,n,k\n2,3,4\n", "line 2"),
        ("rows,cols,rows\n2,3,4\n", "line 2"),
        ("0,2,2\n1,1,1\n", "line 1: `0,2,2` may be the names that pandas"),
        ("0\n2x2\n", "line 1"),
        ("id,rows,cols\n1,2,2\n#2,2,3\n", "line 3: it may be a comment or a row"),
        ("position,note\n2x2,\"\n2x3,\"\n", "line 2: a quote is not closed"),
        ("note,position\n\"two\nlines\",2x2\n", "line 2: a quote is not closed"),
    ] {
        let message = count(file).failure(2);
        assert!(message.contains(doubt), "{file:?}: {message}");
    }
}

#[test]
fn what_is_in_no_doubt_gets_no_note() {
    for (file, answers) in [
        ("my bars\n2x2\n", "10\n"),
        ("name,position\nAda,2x2\n# Bo,2x3\n", "10\n"),
        ("id,rows,cols\n1,2,2\n#2,2,3a\n", "10\n"),
        ("name,rows,cols\na,1,1\nb,1,2\nc,2,3\n", "1\n2\n58\n"),
        ("0\n1\n2\n", "1\n1\n2\n"),
    ] {
        let run = count(file);
        assert_eq!((run.stdout.as_str(), run.stderr.as_str()), (answers, ""), "{file:?}");
    }
}

#[test]
fn a_long_cell_is_read_at_once() {
    let file = format!("note,position\n\"x{}\",2x2\n", "#".repeat(3_000_000));
    assert_eq!(count(file).answer(), "10\n");
}

#[test]
fn bad_lines_are_reported_by_number_before_any_work() {
    let message = count("2x2\n\n2,5,1\n3x3\nseven\n7 9\n").failure(2);
    assert!(["line 3", "line 5", "line 6"].iter().all(|line| message.contains(line)), "{message}");
    for (file, cause) in [
        ("2x2\n1000x1000\n", "line 2"),
        ("position,games\n3,2,1,100\n", "quotes"),
        ("position,note\n3,2\n", "ambiguous"),
        ("rows,cols\n3,\n", "line 2"),
        ("rows,cols\n3,2,1\n", "line 2"),
        (",2,1\n3,3\n", "missing"),
        ("1.2E+03,1\n", "line 1"),
        ("3,2,#N/A\n", "line 1"),
        ("3,2;1\n", "header"),
        ("2x2\nrows,cols\n3,4\n", "above the header"),
        ("3,4\nrows,cols\n3,4\n", "above the header"),
        ("Ada,2x2\nname,position\nBo,2x3\n", "above the header"),
        ("# nothing\n", "no positions"),
        ("0,1,2\n5,3,1\n4,4,2\n", "line 1: `0,1,2` may be the names that pandas"),
        (",0,1\n0,3,4\n1,2,2\n", "pandas"),
        (",a,b\n0,3,4\n1,2,2\n", "index"),
        (
            "name,rows,cols\na,2,2\nb,7,11\nTotal,9,13\n",
            "line 4: `Total` looks like a row of totals",
        ),
        ("name,position\na,2x2\nPosition (b),2x\n", "line 3"),
        ("Position,2x2\n2x3\n", "line 1"),
        ("note,position\n\"5 wide,2x2\n\"7 wide,2x3\n", "line 2"),
        ("[[3,1],[2,2]]\n", "plane partition"),
    ] {
        assert!(count(file).failure(2).contains(cause), "{file:?}");
    }
    assert!(run_with(chomp("solve --from -"), "2x2\n0x5\n").failure(2).contains("line 2"));
    let sequence = chomp("count --from - --sequence diagonal");
    assert!(run_with(sequence, "2x2\n").failure(2).contains("--sequence"));
    assert_refused("count --from missing.txt", "missing.txt");
}

#[test]
fn thousands_of_printed_positions_read_back_in_order() {
    let values = answer("positions 7x7 --values --format csv");
    assert_eq!(values.lines().count(), 3432);
    let again = run_with(chomp("grundy --from - --format csv"), values.clone()).answer();
    let last_cells = |csv: &str| -> Vec<String> {
        csv.lines().map(|line| line.rsplit(',').next().unwrap().into()).collect()
    };
    assert_eq!(last_cells(&again), last_cells(&values));
}

#[test]
fn boxes_and_divisors_read_back() {
    let printed = answer("count --divisors 12 --format csv") + "2x1x3,58\n";
    assert_eq!(run_with(chomp("count --from - --format csv"), printed.clone()).answer(), printed);
}
