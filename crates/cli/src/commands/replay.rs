//! `chomp replay`.

use std::io::{self, Read, Write};

use chomp_games::sequences;
use chomp_lattice::{Bite, Shape};
use clap::Args;
use serde_json::json;

use super::games::spell;
use crate::drawing::{self, Drawing};
use crate::error::{Error, Result};
use crate::output::{Format, Output, OutputOptions};
use crate::report::Report;

/// The most bites times rows: every position of the game is kept.
const MOST_ROWS: u64 = 100_000_000;
const MOST_BYTES: u64 = 1 << 20;

/// Check a game and draw it bite by bite; exit 1 at an illegal bite
#[derive(Debug, Args)]
#[command(after_help = "Formats: text, svg, json.

Examples:
  chomp replay 2x3 '2,3 1,2 2,1 1,1'
  chomp games 4x5 --random 1 | chomp replay 4x5 - --format svg --output game.svg")]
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
        let mut out = self.output.open(&[Format::Text, Format::Svg, Format::Json])?;
        let start: Shape = self.position.parse()?;
        let typed = if self.game == ["-"] { read_input()? } else { self.game.join(" ") };
        let bites = parse_game(&typed)?;
        if bites.len() as u64 * u64::from(start.height()) > MOST_ROWS {
            return Err(Error::Input(format!(
                "the game is too long: its bites times the position's rows may come to {MOST_ROWS}"
            )));
        }
        let story = Story { replay: sequences::Replay::new(&start, &bites), start, bites };
        match out.format {
            Format::Svg => story.write_svg(&mut out)?,
            Format::Json => story.write_json(&mut out)?,
            _ => story.write_text(&mut out)?,
        }
        out.finish()?;
        story.objection().map_or(Ok(()), |why| Err(Error::Failed(format!("bite {why}"))))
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

/// Reads `2,3 1,2`, and also `(2, 3), (1, 2)` and `2,3; 1,2`.
fn parse_game(text: &str) -> Result<Vec<Bite>> {
    let text = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    let words = text.split(|c: char| c.is_whitespace() || "()[]{};\u{feff}".contains(c));
    let words = words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
    let bite = |word: &str| {
        let (row, col) = word.split_once(',')?;
        Some(Bite { row: row.parse().ok()?, col: col.parse().ok()? })
    };
    let read = |(number, word): (usize, &str)| {
        bite(word).ok_or_else(|| {
            let shown: String = word.escape_debug().take(40).collect();
            Error::Input(format!(
                "cannot read bite {number}, `{shown}`: write each bite as row,column and put \
                 spaces between bites, as in \"2,3 1,2 1,1\""
            ))
        })
    };
    (1..).zip(words).map(read).collect()
}

struct Story {
    start: Shape,
    bites: Vec<Bite>,
    replay: sequences::Replay,
}

impl Story {
    /// How many bites were legal.
    fn played(&self) -> usize {
        self.replay.positions.len() - 1
    }

    /// The first illegal bite, in words that follow "bite".
    fn objection(&self) -> Option<String> {
        let (why, index) = (self.replay.illegal?, self.played());
        Some(format!("{}, {}, is illegal: {why}", index + 1, self.bites[index]))
    }

    /// The start, and the bar after each legal bite.
    fn drawings(&self) -> impl Iterator<Item = Drawing<'_>> {
        let stars = [None].into_iter().chain(self.bites.iter().copied().map(Some));
        let drawing = |(left, starred)| Drawing { left, starred, ..Drawing::of(&self.start) };
        self.replay.positions.iter().zip(stars).map(drawing)
    }

    fn write_text(&self, out: &mut Output) -> Result<()> {
        for (number, drawing) in self.drawings().enumerate() {
            let left = drawing.left.compact();
            match drawing.starred {
                None => writeln!(out, "Start: {left}")?,
                Some(bite) if drawing.left.is_empty() => writeln!(out, "Bite {number}: {bite}")?,
                Some(bite) => writeln!(out, "Bite {number}: {bite} leaves {left}")?,
            }
            if drawing.fits_terminal() && !self.start.is_empty() {
                writeln!(out, "{}", drawing.text())?;
            }
        }
        let [to_move, other] = [0, 1].map(|turn| ["first", "second"][(self.played() + turn) % 2]);
        match self.objection() {
            Some(why) => writeln!(out, "Bite {why}.")?,
            None if self.start.is_empty() => writeln!(out, "There is nothing to bite.")?,
            None if self.replay.left().is_empty() => {
                writeln!(out, "The {other} player ate the poison, so the {to_move} player wins.")?;
            }
            None => writeln!(out, "The game is not over: the {to_move} player is to move.")?,
        }
        Ok(())
    }

    fn write_svg(&self, out: &mut Output) -> Result<()> {
        const SQUARES_ACROSS: usize = 28;
        drawing::check_svg_size(self.start.area().saturating_mul(self.played() as u64 + 1))?;
        let mut drawings: Vec<_> = self.drawings().collect();
        let mut captions = vec!["Start".to_owned()];
        for (number, bite) in (1..).zip(&self.bites).take(self.played()) {
            captions.push(format!("Bite {number}: {bite}"));
        }
        if let Some(why) = self.objection() {
            drawings.push(Drawing { left: self.replay.left(), ..Drawing::of(&self.start) });
            captions.push(format!("Bite {why}"));
        }
        drawings.iter_mut().zip(&captions).for_each(|(drawing, words)| drawing.caption = words);
        let across = SQUARES_ACROSS / (self.start.width() as usize + 1).max(4);
        let title = format!("A game of Chomp on {}", self.start.compact());
        Ok(out.write_all(drawing::svg(&title, &drawings, across).as_bytes())?)
    }

    fn write_json(&self, out: &mut Output) -> Result<()> {
        let illegal = self.replay.illegal.map(|why| {
            let Bite { row, col } = self.bites[self.played()];
            json!({"bite": self.played() + 1, "row": row, "col": col, "why": why.to_string()})
        });
        let report = Report::new("replay", &["row", "col", "left"])
            .fact("position", self.start.compact())
            .fact("game", spell(&self.bites))
            .fact("legal", illegal.is_none())
            .fact("finished", self.replay.left().is_empty())
            .fact("first_illegal", illegal);
        let row = |(bite, left): (&Bite, &Shape)| {
            vec![bite.row.into(), bite.col.into(), left.compact().into()]
        };
        report.write(out, "bites", self.bites.iter().zip(&self.replay.positions[1..]).map(row))
    }
}
