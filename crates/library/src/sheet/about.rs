//! What is known of an answer before any work: its name, its formats and its parts.

use std::fmt::Display;

use serde_json::Value;

use crate::picture::{check_board, check_size};
use crate::{Board, Error, Format, Result, Selection, Sequence, Setting};

#[derive(Clone)]
pub struct About {
    pub command: &'static str,
    /// What follows the command in the description.
    words: String,
    pub position: Option<String>,
    /// The keys that identify the question in JSON, besides the position.
    pub parameters: Vec<(&'static str, Value)>,
    pub formats: Vec<Format>,
    /// The columns of a list of such answers; none if there is no such list.
    pub listed: &'static [&'static str],
    selectable: Selectable,
    why_no_terms: Option<Error>,
    /// Whether its picture is small enough.
    drawn: Result<()>,
}

/// What a [`Selection`] can take out of an answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Selectable {
    None,
    /// Sequences of bars, from a table of this size.
    Sequences {
        rows: u32,
        cols: u32,
        has_empty_bar: bool,
    },
    /// The sizes of a census, which may start at no squares, and perhaps one of its columns.
    Sizes {
        has_empty_bar: bool,
        has_columns: bool,
    },
}

impl About {
    /// An answer that has rows and columns, and nothing more.
    pub fn new(command: &'static str) -> About {
        About {
            command,
            words: String::new(),
            position: None,
            parameters: Vec::new(),
            formats: Format::TABULAR.to_vec(),
            listed: &[],
            selectable: Selectable::None,
            why_no_terms: None,
            drawn: Ok(()),
        }
    }

    /// The same, about a board.
    pub fn on(command: &'static str, board: &Board) -> About {
        let position = board.to_string();
        let about = match board {
            Board::Divisors(number) => About::new(command).option("divisors", Some(number)),
            Board::Heights(all) => About::new(command).option("heights", Some(format!("'{all}'"))),
            _ => About::new(command).word(&position),
        };
        About { position: Some(position), ..about }
    }

    /// The same, about every bar inside a board.
    pub fn on_table(command: &'static str, board: &Board) -> About {
        let Board::Diagram(bar) = board else { return About::on(command, board) };
        let position = format!("{}x{}", bar.height(), bar.width());
        About { position: Some(position.clone()), ..About::new(command).word(position) }
    }

    /// Adds to the description.
    pub fn word(mut self, word: impl Display) -> About {
        self.words += &format!(" {word}");
        self
    }

    /// Adds an option to the description, if it has a value.
    pub fn option(self, name: &str, value: Option<impl Display>) -> About {
        value.into_iter().fold(self, |about, value| about.word(format_args!("--{name} {value}")))
    }

    pub fn parameter(mut self, key: &'static str, value: impl Into<Value>) -> About {
        self.parameters.push((key, value.into()));
        self
    }

    /// Replaces the formats.
    pub fn only(self, formats: &[Format]) -> About {
        About { formats: formats.to_vec(), ..self }
    }

    /// It is a sequence, or has some.
    pub fn terms(mut self) -> About {
        self.formats.extend(Format::SEQUENCES);
        self
    }

    /// It is no sequence. Asking for a format of sequences fails with this reason.
    pub fn no_terms(mut self, why: &str, setting: Setting) -> About {
        self.formats.retain(|format| !Format::SEQUENCES.contains(format));
        About { why_no_terms: Some(Error::invalid(why).with_setting(setting)), ..self }
    }

    /// It has a picture, of this many squares.
    pub fn picture(self, squares: u64) -> About {
        self.picture_if(check_size(squares))
    }

    /// It has a picture of this board.
    pub fn picture_of(self, board: &Board) -> About {
        self.picture_if(check_board(board, &[]))
    }

    /// It has a picture, which may be refused.
    pub fn picture_if(mut self, drawn: Result<()>) -> About {
        self.formats.push(Format::Svg);
        About { drawn, ..self }
    }

    pub fn selectable(self, selectable: Selectable) -> About {
        About { selectable, ..self }
    }

    /// Many such answers make a list with these columns.
    pub fn listed(self, columns: &'static [&'static str]) -> About {
        About { listed: columns, ..self }
    }

    pub fn description(&self) -> String {
        format!("{}{}", self.command, self.words)
    }

    pub fn check(&self, format: Format, selection: &Selection) -> Result<()> {
        self.check_selection(selection)?;
        if selection.offset.is_some()
            && selection.sequence.is_none()
            && !matches!(self.selectable, Selectable::Sizes { .. })
            && !Format::SEQUENCES.contains(&format)
        {
            return Err(
                Error::invalid("an offset needs a sequence").with_setting(Setting::Sequence)
            );
        }
        self.clone().selected(selection).check_format(format)
    }

    /// Drops the picture if a single sequence is selected.
    pub fn selected(mut self, selection: &Selection) -> About {
        self.formats.retain(|&format| format != Format::Svg || selection.sequence.is_none());
        self
    }

    pub fn check_selection(&self, selection: &Selection) -> Result<()> {
        let refuse = |message: &str, setting| Err(Error::invalid(message).with_setting(setting));
        let Selection { sequence, offset, column } = *selection;
        if column.is_some()
            && !matches!(self.selectable, Selectable::Sizes { has_columns: true, .. })
        {
            return refuse("only the totals of a census have columns to choose", Setting::Column);
        }
        let no_table = "this answer is no table of numbers, and has no sequence to choose";
        let (rows, cols, has_empty_bar) = match self.selectable {
            Selectable::Sequences { rows, cols, has_empty_bar } => (rows, cols, has_empty_bar),
            _ if sequence.is_some() => return refuse(no_table, Setting::Sequence),
            Selectable::Sizes { has_empty_bar, .. } => (0, 0, has_empty_bar),
            Selectable::None => {
                return offset.map_or(Ok(()), |_| refuse(no_table, Setting::Offset));
            }
        };
        match (sequence, offset) {
            (Some(Sequence::Row(row)), _) if !(1..=rows).contains(&row) => refuse(
                &format!("row {row} is outside the table, whose last row is {rows}"),
                Setting::Sequence,
            ),
            (Some(Sequence::AboveDiagonal(more)), _) if more >= cols => refuse(
                &format!("diagonal {more} is outside the table, whose last is {}", cols.max(1) - 1),
                Setting::Sequence,
            ),
            (_, Some(0)) if !has_empty_bar => {
                refuse("the empty bar has no value, so no sequence starts at 0", Setting::Offset)
            }
            (_, Some(2..)) => refuse("a sequence starts at 0 or at 1", Setting::Offset),
            _ => Ok(()),
        }
    }

    pub fn check_format(&self, format: Format) -> Result<()> {
        match &self.why_no_terms {
            Some(why) if Format::SEQUENCES.contains(&format) => return Err(why.clone()),
            _ => format.among(&self.formats)?,
        };
        if format == Format::Svg {
            self.drawn.clone().map_err(|error| error.with_setting(Setting::Format))?;
        }
        Ok(())
    }
}
