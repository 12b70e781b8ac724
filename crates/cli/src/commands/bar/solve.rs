//! `chomp bar solve`.

use chomp::{AnyQuestion, Format, chocolate};
use clap::Args;

use super::BarOptions;
use crate::choices::offer;
use crate::error::Result;
use crate::job::SoloOptions;

/// Say who wins a chocolate bar, and find every winning cut
#[derive(Debug, Args)]
#[command(
    after_help = "Formats: text, csv, json, latex, svg. A cut is given as the coordinates that it leaves.

Examples:
  chomp bar solve --height z/2 4 9
  chomp bar solve --height '(x+z)/3' 5 3 7 --format csv"
)]
#[command(mut_args(offer(&[Format::TABULAR, &[Format::Svg]])))]
pub struct Solve {
    #[command(flatten)]
    bar: BarOptions,

    #[command(flatten)]
    pub options: SoloOptions,
}

impl Solve {
    pub fn question(&self) -> Result<AnyQuestion> {
        Ok(AnyQuestion::new(chocolate::Solve::new(self.bar.read()?)))
    }
}
