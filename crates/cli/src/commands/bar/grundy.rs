//! `chomp bar grundy`.

use chomp::{AnyQuestion, Format, chocolate};
use clap::Args;

use super::BarOptions;
use crate::choices::offer;
use crate::error::Result;
use crate::job::SoloOptions;

/// The Grundy value of a chocolate bar, computed from the moves
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json, latex; svg without --table.

Examples:
  chomp bar grundy --height z/4 3 13
  chomp bar grundy --height '(x+z)/3' 4 3 7
  chomp bar grundy --heights 0,0,1,1,2,2 2 5 --table --format csv")]
#[command(mut_args(offer(&[Format::TABULAR, &[Format::Svg]])))]
pub struct Grundy {
    #[command(flatten)]
    bar: BarOptions,

    /// Give the value of every position that play can reach from this one
    #[arg(long)]
    table: bool,

    /// Give the value of what each cut leaves
    #[arg(long, conflicts_with = "table")]
    every_bite: bool,

    #[command(flatten)]
    pub options: SoloOptions,
}

impl Grundy {
    pub fn question(&self) -> Result<AnyQuestion> {
        let grundy = chocolate::Grundy::new(self.bar.read()?);
        Ok(if self.table {
            AnyQuestion::new(grundy.every_position())
        } else if self.every_bite {
            AnyQuestion::new(grundy.every_bite())
        } else {
            AnyQuestion::new(grundy)
        })
    }
}
