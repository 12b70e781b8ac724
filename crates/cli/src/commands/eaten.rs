//! `chomp count --eaten`.

use std::io::Write;

use chomp_games::sequences::ways_to_eat;
use chomp_lattice::Shape;
use num_bigint::BigUint;

use crate::error::Result;
use crate::output::{Format, OutputOptions};
use crate::report::{Report, big};

/// Writes the ways to have eaten `staircase`, or with `values` every staircase inside it.
pub fn run(staircase: &Shape, values: bool, output: &OutputOptions) -> Result<()> {
    let mut out = output.open(Format::TABULAR)?;
    let ways = ways_to_eat(staircase)?;
    let own = &ways[ways.len() - 1];
    let report = Report::new("count", &["position", "ways"]);
    let row = |(shape, ways): (Shape, &BigUint)| vec![shape.to_string().into(), big(ways)];
    match (values, out.format) {
        (true, _) => report.write(&mut out, "values", staircase.inside().zip(&ways).map(row))?,
        (false, Format::Text) => writeln!(out, "{own}")?,
        (false, _) => report.write_one(&mut out, row((staircase.clone(), own)))?,
    }
    out.finish()
}
