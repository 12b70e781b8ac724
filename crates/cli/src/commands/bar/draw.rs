//! `chomp bar draw`.

use chomp::Format;
use clap::Args;

use super::BarOptions;
use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::Result;

/// Draw a chocolate bar, as text or SVG
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, svg.

Examples:
  chomp bar draw --height z/2 4 9
  chomp bar draw --height '(x+z)/3' 4 3 7 --format svg --output bar.svg")]
#[command(mut_args(offer(&[&[Format::Text, Format::Svg]])))]
pub struct Draw {
    #[command(flatten)]
    bar: BarOptions,

    #[command(flatten)]
    output: OutputOptions,
}

impl Draw {
    pub fn run(self) -> Result<()> {
        self.output.open()?;
        self.output.write(self.bar.read()?.drawing()?)
    }
}
