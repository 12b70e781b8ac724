//! `chomp bar play`.

use clap::Args;

use super::BarOptions;
use crate::commands::play::Players;
use crate::error::Result;

/// Play on a chocolate bar against perfect play
#[derive(Debug, Args)]
#[command(
    after_help = "Type a cut as the coordinates that it leaves, or as z 5; or hint, undo, help or quit.

Examples:
  chomp bar play --height z/2 4 9
  chomp bar play --height '(x+z)/3' 4 3 7 --first computer"
)]
pub struct Play {
    #[command(flatten)]
    bar: BarOptions,

    #[command(flatten)]
    players: Players,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let bar = self.bar.read()?;
        self.players.play(("cut", "cut to"), |runner| bar.play(runner))
    }
}
