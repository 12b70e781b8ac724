//! `chomp replay`.

use std::io::{self, Read};

use chomp::Format;
use clap::Args;

use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result};
use crate::input::diagram;

const MOST_BYTES: u64 = 1 << 20;

/// Check a game and draw it bite by bite; exit 1 at an illegal bite
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, svg, json.

Examples:
  chomp replay 2x3 '2,3 1,2 2,1 1,1'
  chomp games 4x5 --random 1 | chomp replay 4x5 - --format svg --output game.svg")]
#[command(mut_args(offer(&[&[Format::Text, Format::Json, Format::Svg]])))]
pub struct Replay {
    /// A bar such as 2x3, or row lengths such as 5,2,2,1
    position: String,

    /// The bites in order, each as row,column; or - to read them from standard input
    #[arg(required = true)]
    game: Vec<String>,

    #[command(flatten)]
    output: OutputOptions,
}

impl Replay {
    pub fn run(self) -> Result<()> {
        self.output.open()?;
        let start = diagram(self.position.parse()?, "replay")?;
        let typed = if self.game == ["-"] { read_input()? } else { self.game.join(" ") };
        let replay = chomp::Replay::parse(start, &typed)?;
        self.output.write(replay.sheet())?;
        Ok(replay.check()?)
    }
}

fn read_input() -> Result<String> {
    let mut text = String::new();
    match io::stdin().take(MOST_BYTES + 1).read_to_string(&mut text) {
        Ok(bytes) if bytes as u64 <= MOST_BYTES => Ok(text),
        Ok(_) => Err(Error::Input(format!("a game may take at most {MOST_BYTES} bytes"))),
        Err(error) => Err(Error::Input(format!("cannot read the game: {error}"))),
    }
}
