//! `chomp bar check`.

use chomp::{Format, chocolate};
use clap::Args;

use super::HeightOptions;
use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result};

/// Test the xor law, the NS property and the P-positions, with the first counterexample to each
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, json.

Examples:
  chomp bar check --height z/4 --up-to 1000
  chomp bar check --height '(x+z)/3' --up-to 255 --format json
  chomp bar check --heights 0,0,1,1,2,2,3,3")]
#[command(mut_arg("format", offer(&[&[Format::Text, Format::Json]])))]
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
        let height = self.height.read()?;
        let Some(up_to) = self.up_to.or(height.last_z()) else {
            return Err(Error::input("say how far to check, as in --up-to 255"));
        };
        let check = chocolate::Check::new(height, up_to);
        self.output.answer(&check.y_up_to(self.y_up_to).dimensions(self.dimensions))
    }
}
