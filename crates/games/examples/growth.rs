//! Sets the counts of `results/` against their bounds, extrapolates their growth, and plots it.
//!
//! `cargo run --example growth RESULTS` reads the b-files and `tables/estimated-squares.csv` there.
//! It writes `tables/estimates.csv`, `tables/growth.csv` and `pictures/growth.svg`.

use std::error::Error;
use std::f64::consts::{LN_2, LN_10, PI};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use chomp_engine::exact::{depth, log2_standard_tableaux};
use chomp_lattice::Shape;
use plotters::coord::Shift;
use plotters::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Series<'a> = &'a dyn Fn(u32) -> f64;
type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const BROWN: RGBColor = RGBColor(0x6b, 0x3a, 0x1e);
const GOLD: RGBColor = RGBColor(0xb0, 0x7d, 0x00);
const STEEL: RGBColor = RGBColor(0x2f, 0x66, 0x90);
/// The growth law of `docs/closed-form.md`. The power is derived, and the factor is fitted.
const LAW_POWER: f64 = 35.0 / (6.0 * PI * PI);
const LAW_FACTOR: f64 = 1.11558;
const FONT: (&str, u32) = ("sans-serif", 16);

/// The logarithms of the terms of a b-file, by their index from 1.
struct Counts(Vec<f64>);

impl Counts {
    fn read(results: &Path, name: &str) -> Result<Counts> {
        let text = fs::read_to_string(results.join(format!("b-files/games-{name}.txt")))?;
        let terms = text.lines().filter_map(|line| line.split_once(' '));
        // The counts pass the range of floating point.
        let ln = |(_, digits): (&str, &str)| {
            Ok(format!("0.{digits}").parse::<f64>()?.ln() + digits.len() as f64 * LN_10)
        };
        let from_one = terms.filter(|(index, _)| index.parse::<u32>().is_ok_and(|n| n > 0));
        from_one.map(ln).collect::<Result<_>>().map(Counts)
    }

    /// Twice the sum of 4^k times the Narayana numbers, which stays in range up to n = 300.
    fn two_rows(last: u32) -> Counts {
        let ln = |n: f64| {
            let next = |term: &mut f64, k: u32| {
                let k = f64::from(k);
                *term *= 4.0 * (n - k) * (n - k + 1.0) / (k * (k + 1.0));
                Some(*term)
            };
            LN_2 + (1..n as u32).scan(1.0, next).sum::<f64>().ln_1p()
        };
        Counts((1..=last).map(f64::from).map(ln).collect())
    }

    fn last(&self) -> u32 {
        self.0.len() as u32
    }

    fn ln(&self, n: u32) -> f64 {
        self.0[n as usize - 1]
    }
}

fn ln_hook_formula(rows: u32, cols: u32) -> f64 {
    log2_standard_tableaux(&Shape::bar(rows, cols)) * LN_2
}

fn ln_upper_bound(n: u32) -> f64 {
    ln_hook_formula(n, n) + depth(&Shape::bar(n, n)) as f64
}

/// Σₖ C(n,k)²·k!.
fn ln_ordered_antichains(n: u32) -> f64 {
    let next = |term: &mut f64, k: u32| {
        *term *= f64::from(n - k).powi(2) / f64::from(k + 1);
        Some(*term)
    };
    (0..n).scan(1.0, next).sum::<f64>().ln_1p()
}

/// The limit of a series in 1/n, from the polynomial through `count` terms, `step` apart.
fn limit(term: Series<'_>, last: u32, step: u32, count: u32) -> f64 {
    let nodes = || (0..count).map(|back| last - back * step);
    let share = |n: u32, other: u32| f64::from(n) / (f64::from(n) - f64::from(other));
    let weight =
        |n| nodes().filter(|&other| other != n).map(|other| share(n, other)).product::<f64>();
    nodes().map(|n| weight(n) * term(n)).sum()
}

/// Each limit twice, so that its digits can be judged.
fn extrapolations(results: &Path, squares: &Counts) -> Result<String> {
    let mut table =
        String::from("quantity,last_n,at_last_n,limit_from_6_terms,limit_from_7_terms\n");
    let mut row = |name: &str, term: Series<'_>, last, step, digits: usize| {
        let [six, seven] = [6, 7].map(|count| limit(term, last, step, count));
        writeln!(table, "{name},{last},{:.digits$},{six:.digits$},{seven:.digits$}", term(last))
    };
    let excess = |n| squares.ln(n) - ln_hook_formula(n, n);
    let step = |n| excess(n) - excess(n - 1);
    let power = |n| (step(n) - 2.0) / (f64::from(n) / f64::from(n - 1)).ln();
    row("step of ln(X/f) on squares", &step, squares.last(), 1, 5)?;
    row("power of n in X/(f e^(2n-2))", &power, squares.last(), 1, 4)?;
    for m in 2..=5 {
        let counts = if m == 2 {
            Counts::two_rows(300)
        } else {
            Counts::read(results, &format!("row-{m}"))?
        };
        let per_column = f64::from(m) * (1.0 / f64::from(m)).ln_1p();
        let ratio = |n| (counts.ln(n) - ln_hook_formula(m, n) - f64::from(n) * per_column).exp();
        row(&format!("K for {m} rows"), &ratio, counts.last(), counts.last() / 10, 5)?;
    }
    Ok(table)
}

/// Each estimated side, with its games over the upper bound and the standard error of that.
fn estimated(results: &Path) -> Result<Vec<[f64; 3]>> {
    let text = fs::read_to_string(results.join("tables/estimated-squares.csv"))?;
    let point = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        let side = cells[0].parse::<Shape>()?.height();
        let ratio = (cells[1].parse::<f64>()? * LN_10 - ln_upper_bound(side)).exp();
        Ok([side.into(), ratio, ratio * cells[2].parse::<f64>()?])
    };
    text.lines().skip(1).map(point).collect()
}

fn draw_counts(panel: &Panel<'_>, squares: &Counts) -> Result<()> {
    let last = squares.last();
    let mut chart = ChartBuilder::on(panel)
        .caption("The games X on n×n, and two formulas", FONT)
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(55)
        .build_cartesian_2d(1..last, 0.0..1.05 * squares.ln(last) / LN_10)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .label_style(FONT)
        .x_desc("n")
        .y_desc("decimal logarithm");
    mesh.y_label_formatter(&|digits| format!("{digits:.0}")).draw()?;
    let curves: [(&str, RGBColor, Series<'_>); 3] = [
        ("games", BROWN, &|n| squares.ln(n)),
        ("hook-length formula f", GOLD, &|n| ln_hook_formula(n, n)),
        ("ordered antichains", STEEL, &ln_ordered_antichains),
    ];
    for (name, colour, ln) in curves {
        let line = LineSeries::new((1..=last).map(|n| (n, ln(n) / LN_10)), colour.filled());
        let key = move |at| Circle::new(at, 3, colour.filled());
        chart.draw_series(line.point_size(2))?.label(name).legend(key);
    }
    let mut legend = chart.configure_series_labels();
    Ok(legend.position(SeriesLabelPosition::UpperLeft).label_font(FONT).draw()?)
}

fn draw_shares(panel: &Panel<'_>, squares: &Counts, estimated: &[[f64; 3]]) -> Result<()> {
    let sides =
        (0.9..120.0).log_scale().with_key_points(vec![1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0]);
    let shares = (0.05..1.1).log_scale().with_key_points(vec![0.05, 0.1, 0.2, 0.5, 1.0]);
    let mut chart = ChartBuilder::on(panel)
        .caption("X over its upper bound, f·e^(2n−2)", FONT)
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(45)
        .build_cartesian_2d(sides, shares)?;
    let plain = |number: &f64| number.to_string();
    let mut mesh = chart.configure_mesh();
    mesh.label_style(FONT)
        .x_desc("n")
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .draw()?;

    let (last, share) = (squares.last(), |n| (squares.ln(n) - ln_upper_bound(n)).exp());
    let law = [2.0, 120.0].map(|n: f64| (n, LAW_FACTOR * n.powf(-LAW_POWER)));
    let key = |(x, y)| PathElement::new([(x - 8, y), (x + 8, y)], GOLD);
    chart
        .draw_series(LineSeries::new(law, GOLD))?
        .label("the law, 1.11558·n^(−35/6π²)")
        .legend(key);
    let counted = (1..=last).map(|n| Circle::new((n.into(), share(n)), 3, BROWN.filled()));
    chart.draw_series(counted)?.label("counted").legend(|at| Circle::new(at, 3, BROWN.filled()));
    let bar = |&[n, share, error]: &[f64; 3]| {
        ErrorBar::new_vertical(n, share - 2.0 * error, share, share + 2.0 * error, STEEL, 7)
    };
    let estimated = chart.draw_series(estimated.iter().map(bar))?;
    estimated.label("estimated, ± 2 errors").legend(|at| Circle::new(at, 3, STEEL));
    let mut legend = chart.configure_series_labels();
    Ok(legend.position(SeriesLabelPosition::LowerLeft).label_font(FONT).draw()?)
}

fn main() -> Result<()> {
    let results: PathBuf = std::env::args_os().nth(1).ok_or("name the folder of results")?.into();
    let squares = Counts::read(&results, "diagonal")?;
    let mut table = String::from(
        "n,log10_games,log10_hook_formula,log10_ordered_antichains,games_over_upper_bound\n",
    );
    for n in 1..=squares.last() {
        let [games, hooks, antichains] =
            [squares.ln(n), ln_hook_formula(n, n), ln_ordered_antichains(n)]
                .map(|ln| ln.abs() / LN_10);
        let share = (squares.ln(n) - ln_upper_bound(n)).exp();
        writeln!(table, "{n},{games:.3},{hooks:.3},{antichains:.3},{share:.5}")?;
    }
    fs::write(results.join("tables/estimates.csv"), table)?;
    fs::write(results.join("tables/growth.csv"), extrapolations(&results, &squares)?)?;

    let path = results.join("pictures/growth.svg");
    let picture = SVGBackend::new(&path, (900, 400)).into_drawing_area();
    picture.fill(&WHITE)?;
    let (left, right) = picture.split_horizontally(450);
    draw_counts(&left, &squares)?;
    draw_shares(&right, &squares, &estimated(&results)?)?;
    Ok(picture.present()?)
}
