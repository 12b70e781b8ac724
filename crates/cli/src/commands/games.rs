//! `chomp games`.

use chomp::{Format, ListGames, Question, RandomGames, Runner, Selection, Shape};
use clap::Args;

use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result, note};
use crate::input::diagram;

const MOST_WITHOUT_LIMIT: u32 = 1_000_000;

/// List every game in lexicographic order, or draw games uniformly at random
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json.

Examples:
  chomp games 2x3
  chomp games 20x20 --limit 100
  chomp games 12x12 --random 30 --seed 1")]
#[command(mut_args(offer(&[&[Format::Text, Format::Csv, Format::Json]])))]
pub struct Games {
    /// A bar such as 2x3, or row lengths such as 5,2,2,1
    #[arg(required = true)]
    position: Vec<String>,

    /// Stop after K games; needed where there are over a million
    #[arg(long, value_name = "K", conflicts_with = "random", allow_negative_numbers = true)]
    limit: Option<usize>,

    /// Draw K games independently, each game as likely as any other
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    random: Option<usize>,

    /// Repeat a draw [default: a new seed, shown on standard error]
    #[arg(long, value_name = "S", requires = "random", conflicts_with = "limit")]
    seed: Option<u64>,

    #[command(flatten)]
    output: OutputOptions,
}

impl Games {
    pub fn run(self) -> Result<()> {
        let shape = diagram(self.position.join(" ").parse()?, "games")?;
        if let Some(count) = self.random {
            return self.draw(shape, count);
        }
        let games = ListGames::new(shape.clone()).limit(self.limit);
        if self.limit.is_none() && games.has_more_than(MOST_WITHOUT_LIMIT) {
            return Err(Error::Input(format!(
                "{} has over a million games. List the first K with --limit K, or draw some with \
                 --random K",
                shape.compact()
            )));
        }
        self.output.answer(&games)
    }

    fn draw(&self, shape: Shape, count: usize) -> Result<()> {
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let games = RandomGames::new(shape, count, seed);
        games.check(self.output.format(), &Selection::new())?;
        self.output.open()?;
        // This command has no option for the memory, which the library's message would suggest.
        let drawn = Runner::new().run(&games).map_err(|error| match error.setting() {
            Some(_) => Error::input(error).at("random games"),
            None => error.into(),
        })?;
        if self.seed.is_none() {
            note(format_args!("note: repeat this draw with --seed {seed}"));
        }
        self.output.write(drawn.sheet())
    }
}
