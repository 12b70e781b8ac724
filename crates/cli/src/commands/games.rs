//! `chomp games`.

use std::io::Write;

use chomp_batch::{Bytes, Resources};
use chomp_games::sequences::{self, Sampler};
use chomp_lattice::{Bite, Shape};
use clap::Args;

use crate::error::{Error, Result, note};
use crate::output::{Format, Output, OutputOptions};
use crate::report::{Report, big};

const MOST_WITHOUT_LIMIT: u32 = 1_000_000;

/// List every game in lexicographic order, or draw games uniformly at random
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, csv, json.

Examples:
  chomp games 2x3
  chomp games 20x20 --limit 100
  chomp games 12x12 --random 30 --seed 1")]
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
        let out = self.output.open(&[Format::Text, Format::Csv, Format::Json])?;
        let shape: Shape = self.position.join(" ").parse()?;
        let report = Report::new("games", &["game", "bites"]).fact("position", shape.compact());
        if let Some(count) = self.random {
            check_memory(Sampler::bytes(&shape)?)?;
            let sampler = Sampler::new(&shape)?;
            let seed = self.seed.unwrap_or_else(|| {
                let seed = rand::random::<u32>().into();
                note(format_args!("note: repeat this draw with --seed {seed}"));
                seed
            });
            return write(out, report.fact("seed", big(seed)), sampler.games(seed).take(count));
        }
        if self.limit.is_none() && sequences::has_more_games_than(&shape, MOST_WITHOUT_LIMIT) {
            return Err(Error::Input(format!(
                "{} has over a million games. List the first K with --limit K, or draw some with \
                 --random K",
                shape.compact()
            )));
        }
        write(out, report, sequences::games(&shape).take(self.limit.unwrap_or(usize::MAX)))
    }
}

fn check_memory(bytes: f64) -> Result<()> {
    let available = Resources::imagine(1, 1, None, None).memory;
    if bytes <= available {
        return Ok(());
    }
    let [needs, has] = [bytes, available].map(Bytes);
    Err(Error::Input(format!("random games need {needs} of memory here, and there is {has}")))
}

fn write(
    mut out: Output,
    report: Report,
    mut games: impl Iterator<Item = Vec<Bite>>,
) -> Result<()> {
    if out.format == Format::Text {
        games.try_for_each(|game| writeln!(out, "{}", spell(&game)))?;
    } else {
        let row = |game: Vec<Bite>| vec![spell(&game).into(), game.len().into()];
        report.write(&mut out, "games", games.map(row))?;
    }
    out.finish()
}

/// A game as `replay` reads it: `2,2 1,2 1,1`.
pub fn spell(game: &[Bite]) -> String {
    game.iter().map(|Bite { row, col }| format!("{row},{col}")).collect::<Vec<_>>().join(" ")
}
