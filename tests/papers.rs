//! Output for a paper: LaTeX that fits a page, and pictures in black and white.

use crate::support::*;

fn latex(job: &str) -> String {
    answer(&format!("{job} --format latex"))
}

#[test]
fn a_table_is_a_grid_with_headings() {
    let expected = r"\begin{tabular}{r|rrr}
 & \multicolumn{3}{c}{Games modulo 7} \\
$m$ $\backslash$ $n$ & 1 & 2 & 3 \\
\hline
1 & 1 & 2 & 4 \\
2 & 2 & 3 & 2 \\
\end{tabular}
";
    assert_eq!(latex("count 2x3 --table --mod 7"), expected);
    assert!(latex("solve 8x10 --table").contains(" & (4,9) (5,6) \\\\\n"));
    assert!(latex("census 3 --by-grundy").contains("\n2 & 0 & 2 &  \\\\\n3 & 1 & 0 & 2 \\\\\n"));
    assert!(latex("count 3x3 --sequence diagonal").contains("$m$ & $n$ & Games \\\\\n"));
}

#[test]
fn a_large_table_is_cut_into_pages_and_loses_no_digit() {
    let text = latex("count 3x90 --table");
    let joined = text.replace("\\\\\n", "");
    for line in answer("count 3x90 --table --format csv").lines().skip(1) {
        let games = line.rsplit(',').next().unwrap();
        let is_cell = |end| joined.contains(&format!("{games}{end}"));
        assert!(is_cell(" ") || is_cell("\\end"), "{line}");
    }
    assert!(text.split(|c: char| !c.is_ascii_digit()).all(|digits| digits.len() <= 50));
    for job in ["grundy 90x3 --table", "positions 4x5 --values"] {
        let pages = Vec::from_iter(latex(job).split("\\par\\medskip").map(|it| it.lines().count()));
        assert!(pages.len() > 2 && pages.iter().all(|&lines| lines < 50), "{job}: {pages:?}");
    }
}

#[test]
fn a_polynomial_breaks_between_its_terms() {
    let text = latex("polynomial 6");
    assert!(text.contains(r"F_{6}(m,n) = {}&\frac{211}{1600} m^{5} n^{5} - "), "{text}");
    assert!(text.lines().count() > 8 && text.lines().all(|line| line.len() < 160), "{text}");
    let signs = |text: &str| text.matches(" + ").count() + text.matches(" - ").count();
    assert_eq!(signs(&text), signs(&answer("polynomial 6")));
}

#[test]
fn a_picture_for_print_has_no_colour_and_no_caption() {
    for job in
        ["solve 4x7", "solve 4x4 --table", "count 3x3 --by-bites", "bar solve --height z/2 2 5"]
    {
        let [screen, print] =
            ["screen", "print"].map(|style| answer(&format!("{job} --format svg --style {style}")));
        assert_eq!(screen, answer(&format!("{job} --format svg")));
        assert!(!print.replace("url(#", "").contains('#'), "{job}");
        let captions = |svg: &str| svg.matches("<text class=\"caption\"").count();
        assert!(captions(&print) < captions(&screen), "{job}");
        assert_eq!(print.matches("<rect").count(), screen.matches("<rect").count(), "{job}");
    }
    assert_refused("solve 4x7 --style print", "format svg");
}

#[test]
fn a_resumed_job_keeps_its_style() {
    let folder = tempfile::tempdir().unwrap();
    let (job, run) = ("solve 4x7 --format svg --style print", folder.path().join("run"));
    let first = answer(&format!("{job} --checkpoint {}", run.display()));
    assert_eq!(answer(&format!("resume {}", run.display())), first);
}
