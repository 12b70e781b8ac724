//! `chomp play`: the dialogue.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use chomp::{Move, Runner};
use clap::{Args, ValueEnum};

use crate::error::{Error, Result, refuse};
use crate::input::Subject;

/// No move is this long, so the rest of such a line is not kept.
const LONGEST_LINE: u64 = 1000;

/// Play a game against perfect play
#[derive(Debug, Args)]
#[command(mut_arg("from", |from| from.hide(true)))]
#[command(after_help = "Type a bite as row,column, or as a divisor; or hint, undo, help or quit.

Examples:
  chomp play 4x7
  chomp play 12x12 --first computer
  chomp play --divisors 720")]
pub struct Play {
    #[command(flatten)]
    subject: Subject,

    /// Who bites first
    #[arg(long, value_name = "WHO", default_value = "human")]
    first: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Side {
    #[value(aliases = ["me", "player"])]
    Human,
    #[value(alias = "chomp")]
    Computer,
}

impl Play {
    pub fn run(self) -> Result<()> {
        refuse(self.subject.from.as_ref().map(|_| "--from"), "play")?;
        let runner = Runner::new();
        let game = chomp::Play::new(self.subject.board()?, &runner)?;
        Dialogue { game, runner, first: self.first, out: io::stdout() }.run()
    }
}

struct Dialogue {
    game: chomp::Play,
    runner: Runner<'static>,
    first: Side,
    out: io::Stdout,
}

impl Dialogue {
    fn run(mut self) -> Result<()> {
        self.explain()?;
        self.draw(&[])?;
        while !self.game.is_over() {
            if !self.is_humans_turn() {
                let bite = self.game.best_bite(&self.runner)?;
                writeln!(self.out, "I bite {bite}.")?;
                self.game.bite(bite)?;
                self.draw(&[])?;
                continue;
            }
            match self.ask()?.as_deref() {
                None | Some("quit" | "q" | "exit") => return Ok(writeln!(self.out, "Goodbye.")?),
                Some("") => {}
                Some("help" | "?") => self.explain()?,
                Some("hint" | "h") => self.hint()?,
                Some("undo" | "u") => self.undo()?,
                Some(typed) => match self.game.read(typed).and_then(|bite| self.game.bite(bite)) {
                    Ok(()) => self.draw(&[])?,
                    Err(why) => writeln!(self.out, "{why}. Try again, or type help.")?,
                },
            }
        }
        match self.is_humans_turn() {
            true => writeln!(self.out, "I ate the poison. You win!")?,
            false => writeln!(self.out, "You ate the poison. I win.")?,
        }
        Ok(())
    }

    fn is_humans_turn(&self) -> bool {
        self.game.bites().len().is_multiple_of(2) == (self.first == Side::Human)
    }

    fn explain(&mut self) -> io::Result<()> {
        let words = "You may also type hint, undo, help or quit.";
        writeln!(self.out, "{}\n{words}", self.game.instructions())
    }

    fn draw(&mut self, marked: &[Move]) -> io::Result<()> {
        writeln!(self.out, "\n{}", self.game.draw(marked))
    }

    /// The player's next line in lower case, or `None` at the end of input.
    fn ask(&mut self) -> Result<Option<String>> {
        write!(self.out, "Your bite: ")?;
        self.out.flush()?;
        let unreadable = |error| Error::Failed(format!("cannot read your bite: {error}"));
        let (mut input, mut line) = (io::stdin().lock(), Vec::new());
        input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)?;
        if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(unreadable)?;
            line = "…".into();
        }
        let text = String::from_utf8_lossy(&line);
        let text = text.replace(|c: char| c.is_control() || c == '\u{feff}', " ");
        // A terminal shows what is typed. Elsewhere, the echo makes the output a transcript.
        if line.is_empty() || !(input.is_terminal() && self.out.is_terminal()) {
            writeln!(self.out, "{}", text.trim())?;
        }
        Ok((!line.is_empty()).then(|| text.trim().to_lowercase()))
    }

    fn hint(&mut self) -> Result<()> {
        let winning = self.game.winning_bites(&self.runner)?;
        if winning.is_empty() {
            return Ok(writeln!(self.out, "Hint: no bite wins against perfect play.")?);
        }
        let names: Vec<String> = winning.iter().map(Move::to_string).collect();
        writeln!(self.out, "Hint: bite {}.", names.join(" or "))?;
        Ok(self.draw(&winning)?)
    }

    /// Takes back the reply and the player's bite before it.
    fn undo(&mut self) -> io::Result<()> {
        let [.., own, _] = &self.game.bites()[..] else {
            return writeln!(self.out, "You have no bite to undo.");
        };
        writeln!(self.out, "Took back your bite {own} and my reply.")?;
        self.game.undo();
        self.game.undo();
        self.draw(&[])
    }
}
