//! `chomp bar check`.

use chomp::{AnyQuestion, Format, chocolate};
use clap::Args;

use super::HeightOptions;
use crate::choices::offer;
use crate::error::{Error, Result};
use crate::job::SoloOptions;

/// Test the xor law, the NS property and the P-positions, with the first counterexample to each
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, json; csv and latex with --all-heights.

Examples:
  chomp bar check --height z/4 --up-to 1000
  chomp bar check --height '(x+z)/3' --up-to 255 --format json
  chomp bar check --heights 0,0,1,1,2,2,3,3
  chomp bar check --all-heights 63")]
#[command(mut_args(offer(&[Format::TABULAR])))]
pub struct Check {
    #[command(flatten)]
    height: HeightOptions,

    /// Test "xor exactly when NS" on every height from 0…N to 0…N, in place of one height
    #[arg(long, value_name = "N", group = "HeightOptions", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["up_to", "y_up_to", "dimensions"])]
    all_heights: Option<u32>,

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
    pub options: SoloOptions,
}

impl Check {
    pub fn question(&self) -> Result<AnyQuestion> {
        if let Some(up_to) = self.all_heights {
            return Ok(AnyQuestion::new(chocolate::CheckAllHeights::new(up_to)));
        }
        let height = self.height.read()?;
        let Some(up_to) = self.up_to.or(height.last_z()) else {
            return Err(Error::input("say how far to check, as in --up-to 255"));
        };
        let check = chocolate::Check::new(height, up_to);
        Ok(AnyQuestion::new(check.y_up_to(self.y_up_to).dimensions(self.dimensions)))
    }
}
