//! `chomp play`: the dialogue.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use chomp::{Move, Runner};
use clap::{Args, ValueEnum};

use crate::choices::hide;
use crate::error::{Error, Result, refuse};
use crate::input::BoardOptions;

/// No move is this long, so the rest of such a line is not kept.
const LONGEST_LINE: u64 = 1000;

/// Play a game against perfect play
#[derive(Debug, Args)]
#[command(mut_args(hide(&[&["from", "line_by_line"]])))]
#[command(
    after_help = "Type a bite as row,column, a divisor or a label; or hint, undo, help or quit.

Examples:
  chomp play 4x7
  chomp play 12x12 --first computer
  chomp play --divisors 720
  chomp play 5,4,3/2,1"
)]
pub struct Play {
    #[command(flatten)]
    subject: BoardOptions,

    #[command(flatten)]
    players: Players,
}

#[derive(Debug, Args)]
pub struct Players {
    /// Who moves first
    #[arg(long, value_name = "WHO", default_value = "human")]
    first: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Side {
    Human,
    Computer,
}

impl Play {
    pub fn run(self) -> Result<()> {
        refuse(self.subject.from.as_ref().map(|_| "--from"), "play")?;
        if self.subject.poset.as_ref().is_some_and(|path| path.as_os_str() == "-") {
            return Err(Error::input(
                "bites are typed on standard input; give the poset as a file",
            ));
        }
        let board = self.subject.board()?;
        self.players.play(("bite", "bite"), |runner| chomp::Play::new(board, runner))
    }
}

impl Players {
    /// Plays a game to its end. `words` are the noun and the verb for a move of it.
    pub fn play(
        self,
        words: (&'static str, &'static str),
        start: impl FnOnce(&Runner<'_>) -> chomp::Result<chomp::Play>,
    ) -> Result<()> {
        let (runner, (noun, verb)) = (Runner::new(), words);
        let (game, first) = (start(&runner)?, self.first);
        Dialogue { game, runner, first, noun, verb, out: io::stdout() }.run()
    }
}

struct Dialogue {
    game: chomp::Play,
    runner: Runner<'static>,
    first: Side,
    noun: &'static str,
    verb: &'static str,
    out: io::Stdout,
}

impl Dialogue {
    fn run(mut self) -> Result<()> {
        self.explain()?;
        self.draw(&[])?;
        while !self.game.is_over() {
            if !self.is_humans_turn() {
                let bite = self.game.best_bite(&self.runner)?;
                writeln!(self.out, "I {} {bite}.", self.verb)?;
                self.game.bite(bite)?;
                self.draw(&[])?;
                continue;
            }
            let Some(typed) = self.ask()? else { return Ok(writeln!(self.out, "Goodbye.")?) };
            // If an element is called `quit` or `hint`, typing that word bites it.
            let bite = self.game.read(&typed).map_err(|why| (typed.to_lowercase(), why));
            match bite.as_ref().map_err(|(command, why)| (command.as_str(), why)) {
                Ok(bite) => match self.game.bite(bite.clone()) {
                    Ok(()) => self.draw(&[])?,
                    Err(why) => self.ask_again(&why)?,
                },
                Err(("quit" | "q" | "exit", _)) => return Ok(writeln!(self.out, "Goodbye.")?),
                Err(("", _)) => {}
                Err(("help" | "?", _)) => self.explain()?,
                Err(("hint" | "h", _)) => self.hint()?,
                Err(("undo" | "u", _)) => self.undo()?,
                Err((_, why)) => self.ask_again(why)?,
            }
        }
        let ending = match (self.is_humans_turn(), self.game.only_poison_is_left()) {
            (true, false) => "I ate the poison. You win!",
            (false, false) => "You ate the poison. I win.",
            (true, true) => "Only the poison is left for you. I win.",
            (false, true) => "Only the poison is left for me. You win!",
        };
        writeln!(self.out, "{ending}")?;
        Ok(())
    }

    fn ask_again(&mut self, why: &chomp::Error) -> io::Result<()> {
        writeln!(self.out, "{why}. Try again, or type help.")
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

    /// The player's next line, or `None` at the end of input.
    fn ask(&mut self) -> Result<Option<String>> {
        write!(self.out, "Your {}: ", self.noun)?;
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
        Ok((!line.is_empty()).then(|| text.trim().to_owned()))
    }

    fn hint(&mut self) -> Result<()> {
        let winning = self.game.winning_bites(&self.runner)?;
        if winning.is_empty() {
            return Ok(writeln!(self.out, "Hint: no {} wins against perfect play.", self.noun)?);
        }
        let names: Vec<String> = winning.iter().map(Move::to_string).collect();
        writeln!(self.out, "Hint: {} {}.", self.verb, names.join(" or "))?;
        Ok(self.draw(&winning)?)
    }

    /// Takes back the reply and the player's bite before it.
    fn undo(&mut self) -> io::Result<()> {
        let [.., own, _] = &self.game.bites()[..] else {
            return writeln!(self.out, "You have no {} to undo.", self.noun);
        };
        writeln!(self.out, "Took back your {} {own} and my reply.", self.noun)?;
        self.game.undo();
        self.game.undo();
        self.draw(&[])
    }
}
