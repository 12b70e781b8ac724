//! The laws that a height may obey.

use std::io::{self, Write};

use chomp_games::chocolate::{self as games, Axis, Dimensions, Mismatch, NsViolation, Point};
use serde_json::{Value, json};

use super::{Height, joined, named, no_such_bar, values_of};
use crate::question::{About, QuestionImpl, Task};
use crate::sheet::big;
use crate::{Error, Format, Question, Result, Selection, Sheet};

/// Tests the xor law, the NS property and the P-positions of a height, up to a bound.
///
/// ```
/// use chomp::Question;
/// use chomp::chocolate::{Check, Height};
///
/// assert!(Check::new(Height::expression("z/4")?, 100).answer()?.xor_law_holds());
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Check {
    height: Height,
    up_to: u32,
    y_up_to: Option<u32>,
    dimensions: Option<u8>,
}

/// The answer to [`Check`]. Its sheet has the first counterexample to each law.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    dimensions: Dimensions,
    bound: Point,
    found: games::Report,
}

impl Check {
    /// Tries every coordinate up to this one.
    pub fn new(height: Height, up_to: u32) -> Check {
        Check { height, up_to, y_up_to: None, dimensions: None }
    }

    /// Another bound for y alone, for heights that rise above the first.
    pub fn y_up_to(self, y: impl Into<Option<u32>>) -> Check {
        Check { y_up_to: y.into(), ..self }
    }

    /// 2 or 3; by default 3 if the height uses x.
    pub fn dimensions(self, dimensions: impl Into<Option<u8>>) -> Check {
        Check { dimensions: dimensions.into(), ..self }
    }

    fn bar(&self) -> Result<games::Bar> {
        let Check { ref height, dimensions, .. } = *self;
        let dimensions = match dimensions {
            None => height.function.dimensions(),
            Some(2) => Dimensions::Two,
            Some(3) => Dimensions::Three,
            Some(_) => return Err(Error::invalid("a chocolate bar has 2 or 3 dimensions")),
        };
        height.function.bar_within(dimensions, self.bound()).map_err(no_such_bar)
    }

    fn bound(&self) -> Point {
        Point { x: self.up_to, y: self.y_up_to.unwrap_or(self.up_to), z: self.up_to }
    }
}

impl Question for Check {
    type Answer = Findings;
}

impl QuestionImpl<Findings> for Check {
    fn about(&self) -> About {
        About::new("bar check")
            .option("height", Some(&self.height.text))
            .option("up-to", Some(self.up_to))
            .option("y-up-to", self.y_up_to)
            .option("dimensions", self.dimensions)
            .parameter("height", self.height.text.as_str())
            .only(&[Format::Text, Format::Json])
    }

    fn task(&self) -> Result<Task<Findings>> {
        Ok(Task::direct(
            self,
            |check, _| games::Values::needs(&check.bar()?).map_err(no_such_bar),
            |check, on| {
                let bar = check.bar()?;
                let found = games::compare(&bar, &values_of(&bar, on)?);
                Ok(Findings { dimensions: bar.dimensions(), bound: check.bound(), found })
            },
        ))
    }

    fn sheet<'a>(&'a self, findings: &'a Findings, _: &Selection) -> Sheet<'a> {
        let (keys, cells): (Vec<_>, _) = findings.json().into_iter().unzip();
        Sheet::new(self.about(), &keys)
            .with_row(cells)
            .with_text(|out| Ok(findings.write_text(out)?))
    }
}

impl Findings {
    /// Whether every Grundy value is the xor of the coordinates.
    pub fn xor_law_holds(&self) -> bool {
        self.found.xor_law.is_none()
    }

    /// Whether the height is NS along every line of columns, however far it rises above the bound.
    pub fn is_ns(&self) -> bool {
        self.found.ns.is_none()
    }

    /// Whether the P-positions are just those whose coordinates have the xor 0.
    pub fn p_positions_are_xor_zero(&self) -> bool {
        self.found.p_positions.is_none()
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Findings { dimensions, bound, ref found } = *self;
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
        let Findings { dimensions, bound, ref found } = *self;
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
