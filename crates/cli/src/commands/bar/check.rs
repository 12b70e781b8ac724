//! `chomp bar check`.

use std::io::{self, Write};

use chomp_games::chocolate::{self, Axis, Dimensions, Mismatch, NsViolation, Point};
use clap::Args;
use serde_json::{Value, json};

use super::{HeightOptions, joined, named};
use crate::error::{Error, Result};
use crate::output::{Format, OutputOptions};
use crate::report::{Report, big};

/// Test the xor law, the NS property and the P-positions, with the first counterexample to each
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, json.

Examples:
  chomp bar check --height z/4 --up-to 1000
  chomp bar check --height '(x+z)/3' --up-to 255 --format json
  chomp bar check --heights 0,0,1,1,2,2,3,3")]
pub struct Check {
    #[command(flatten)]
    height: HeightOptions,

    /// The largest coordinate to try [default for --heights: the end of the list]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    up_to: Option<u32>,

    /// Another bound for y alone, for heights that rise above N
    #[arg(long, value_name = "Y", allow_negative_numbers = true)]
    y_up_to: Option<u32>,

    /// 2 or 3 [default: 3 if the height uses x]
    #[arg(long, value_parser = clap::value_parser!(u8).range(2..=3))]
    dimensions: Option<u8>,

    #[command(flatten)]
    output: OutputOptions,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let mut out = self.output.open(&[Format::Text, Format::Json])?;
        let height = self.height.read()?;
        let Some(up_to) = self.up_to.or(height.last_z()) else {
            return Err(Error::input("say how far to check, as in --up-to 255"));
        };
        let dimensions = match self.dimensions {
            None => height.dimensions(),
            Some(2) => Dimensions::Two,
            Some(_) => Dimensions::Three,
        };
        let bound = Point { x: up_to, y: self.y_up_to.unwrap_or(up_to), z: up_to };
        let found = chocolate::check(&height.bar_within(dimensions, bound)?)?;
        let verdict = Verdict { dimensions, bound, found };
        if out.format == Format::Json {
            let (keys, cells): (Vec<_>, _) = verdict.json().into_iter().unzip();
            let report = Report::new("bar check", &keys).fact("height", self.height.text());
            report.write_one(&mut out, cells)?;
        } else {
            verdict.write_text(&mut out)?;
        }
        out.finish()
    }
}

struct Verdict {
    dimensions: Dimensions,
    bound: Point,
    found: chocolate::Report,
}

impl Verdict {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Verdict { dimensions, bound, ref found } = *self;
        let limits = named(dimensions, bound).map(|(name, most)| format!("{name} <= {most}"));
        let limits = limits.collect::<Vec<_>>().join(", ");
        writeln!(out, "Positions checked: {}, all those with {limits}", found.positions)?;
        let xor = dimensions.of(["x", "y", "z"]).collect::<Vec<_>>().join(" xor ");
        let mismatch = |Mismatch { point, grundy }| {
            let (at, sum) = (joined(dimensions, point, ", "), joined(dimensions, point, " xor "));
            format!("G({at}) = {grundy}, but {sum} = {}", point.xor())
        };
        for (claim, counterexample) in [
            (format!("Xor law, G = {xor}"), found.xor_law.map(mismatch)),
            ("NS property".into(), found.ns.map(|violation| self.explain(violation))),
            (format!("P-positions are those with {xor} = 0"), found.p_positions.map(mismatch)),
        ] {
            match counterexample {
                None => writeln!(out, "{claim}: holds")?,
                Some(first) => writeln!(out, "{claim}: fails\n  first counterexample: {first}")?,
            }
        }
        if let (None, Some(violation)) = (found.xor_law, found.ns) {
            let y = violation.least_y();
            writeln!(out, "That step in the height lies above y = {}.", bound.y)?;
            writeln!(out, "To test the xor law on it, add --y-up-to {y}.")?;
        }
        Ok(())
    }

    fn explain(&self, NsViolation { along, i, columns, heights }: NsViolation) -> String {
        let (block, half) = (1u64 << i, 1u64 << (i - 1));
        let [a, b] = columns.map(|(x, z)| if along == Axis::X { x } else { z });
        let [at_a, at_b] = columns.map(|(x, z)| self.dimensions.height_at(x, z));
        let [low, high] = heights.map(|height| height / half);
        format!(
            "i = {i}: {a}/{block} = {b}/{block}, but {at_a}/{half} = {low} and {at_b}/{half} = {high}"
        )
    }

    fn json(&self) -> Vec<(&'static str, Value)> {
        let Verdict { dimensions, bound, ref found } = *self;
        let mismatch = |Mismatch { point, grundy }| -> Value {
            let values = [("grundy", grundy.into()), ("xor", point.xor().into())];
            named(dimensions, point).chain(values).collect()
        };
        let violation = |NsViolation { along, i, columns, heights }| {
            let [from, to] = [0, 1].map(|end| -> Value {
                let (x, z) = columns[end];
                let column = named(dimensions, Point { x, y: 0, z }).filter(|(key, _)| *key != "y");
                column.chain([("height", big(heights[end]))]).collect()
            });
            json!({"along": if along == Axis::X { "x" } else { "z" }, "i": i, "from": from, "to": to})
        };
        vec![
            ("dimensions", named(dimensions, bound).count().into()),
            ("up_to", bound.z.into()),
            ("y_up_to", bound.y.into()),
            ("positions", found.positions.into()),
            ("xor_law", found.xor_law.is_none().into()),
            ("xor_counterexample", found.xor_law.map(mismatch).into()),
            ("ns_property", found.ns.is_none().into()),
            ("ns_counterexample", found.ns.map(violation).into()),
            ("p_positions_are_xor_zero", found.p_positions.is_none().into()),
            ("p_positions_counterexample", found.p_positions.map(mismatch).into()),
        ]
    }
}
