//! `chomp bar grundy`.

use std::io::{self, Write};

use chomp_games::chocolate::{Bar, Dimensions, Point, Values};
use clap::Args;

use super::{BarOptions, named, picture};
use crate::error::Result;
use crate::output::{Format, OutputOptions};
use crate::report::Report;

/// The Grundy value of a chocolate bar, computed from the moves
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex; svg without --table.

Examples:
  chomp bar grundy --height z/4 3 13
  chomp bar grundy --height '(x+z)/3' 4 3 7
  chomp bar grundy --heights 0,0,1,1,2,2 2 5 --table --format csv")]
pub struct Grundy {
    #[command(flatten)]
    bar: BarOptions,

    /// Give the value of every position that play can reach from this one
    #[arg(long)]
    table: bool,

    #[command(flatten)]
    output: OutputOptions,
}

impl Grundy {
    pub fn run(self) -> Result<()> {
        let drawn: &[Format] = if self.table { &[] } else { &[Format::Svg] };
        let mut out = self.output.open(&[Format::TABULAR, drawn].concat())?;
        let bar = self.bar.read()?;
        if out.format == Format::Svg {
            picture::check_size(&bar)?;
        }
        let values = Values::of(&bar)?;
        let (dimensions, corner) = (bar.dimensions(), bar.corner());
        let columns: Vec<_> = dimensions.of(["x", "y", "z"]).chain(["grundy"]).collect();
        let report = Report::new("bar grundy", &columns).fact("height", self.bar.height.text());
        let row = |at| {
            let coordinates = named(dimensions, at).map(|(_, value)| value);
            coordinates.chain([values.at(at).into()]).collect()
        };
        match (out.format, self.table) {
            (Format::Text, false) => writeln!(out, "{}", values.at(corner))?,
            (Format::Text, true) => write_grids(&mut out, &bar, &values)?,
            (Format::Svg, _) => {
                let title = picture::title(&self.bar, &bar);
                let title = format!("{title}: Grundy value {}", values.at(corner));
                out.write_all(picture::svg(&bar, &title).as_bytes())?;
            }
            (_, false) => report.write_one(&mut out, row(corner))?,
            (_, true) => report.write(&mut out, "table", bar.positions().map(row))?,
        }
        out.finish()
    }
}

/// For each x, a line for each y with z running across. Above the height it is blank.
fn write_grids(out: &mut impl Write, bar: &Bar, values: &Values) -> io::Result<()> {
    let corner = bar.corner();
    let width = (corner.x + corner.y + corner.z).to_string().len() + 1;
    let margin = corner.y.to_string().len().max(3);
    for x in 0..=corner.x {
        if bar.dimensions() == Dimensions::Three {
            writeln!(out, "{}x = {x}", if x > 0 { "\n" } else { "" })?;
        }
        write!(out, "{:>margin$} ", "y\\z")?;
        (0..=corner.z).try_for_each(|z| write!(out, "{z:width$}"))?;
        for y in 0..bar.cubes(x, corner.z) {
            write!(out, "\n{y:margin$} ")?;
            for z in 0..=corner.z {
                match y < bar.cubes(x, z) {
                    true => write!(out, "{:width$}", values.at(Point { x, y: y as u32, z }))?,
                    false => write!(out, "{:width$}", "")?,
                }
            }
        }
        writeln!(out)?;
    }
    Ok(())
}
