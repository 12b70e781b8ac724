//! The games themselves: all of them in order, or some at random.

use std::fmt;
use std::io::Write;

use chomp_games::sequences::{self, Sampler};

use crate::error::refused;
use crate::question::{About, QuestionImpl, Task};
use crate::sheet::big;
use crate::{Bite, Board, Format, Question, Result, Selection, Shape, Sheet};

/// Every game on a diagram, in lexicographic order.
///
/// ```
/// use chomp::{ListGames, Question, Shape};
///
/// assert_eq!(ListGames::new(Shape::bar(2, 2)).answer()?.iter().count(), 10);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListGames {
    shape: Shape,
    limit: Option<usize>,
}

/// Games drawn independently, each game as likely as any other. What a seed draws may change
/// between releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RandomGames {
    shape: Shape,
    count: usize,
    seed: u64,
}

/// Games, which are made as they are read.
pub struct Games {
    source: Source,
    limit: usize,
}

enum Source {
    All(Shape),
    Random(Sampler, u64),
}

impl ListGames {
    /// The games on this diagram.
    pub fn new(shape: Shape) -> ListGames {
        ListGames { shape, limit: None }
    }

    /// Only the first so many.
    pub fn limit(self, games: impl Into<Option<usize>>) -> ListGames {
        ListGames { limit: games.into(), ..self }
    }

    /// Whether the diagram has more games than this; quick at any size.
    pub fn has_more_than(&self, games: u32) -> bool {
        sequences::has_more_games_than(&self.shape, games)
    }
}

impl RandomGames {
    /// This many games on this diagram, drawn from a seed.
    pub fn new(shape: Shape, count: usize, seed: u64) -> RandomGames {
        RandomGames { shape, count, seed }
    }
}

impl Games {
    /// The games, the same each time. Each ends with the bite of the poison.
    pub fn iter(&self) -> impl Iterator<Item = Vec<Bite>> + '_ {
        let games: Box<dyn Iterator<Item = Vec<Bite>>> = match &self.source {
            Source::All(shape) => Box::new(sequences::games(shape)),
            Source::Random(sampler, seed) => Box::new(sampler.games(*seed)),
        };
        games.take(self.limit)
    }

    fn sheet(&self, about: About) -> Sheet<'_> {
        let row = |game: Vec<Bite>| vec![spell(&game).into(), game.len().into()];
        Sheet::new(about, &["game", "bites"])
            .with_stream("games", move |sink| self.iter().map(row).try_for_each(sink))
            .with_text(|out| Ok(self.iter().try_for_each(|it| writeln!(out, "{}", spell(&it)))?))
    }
}

impl fmt::Debug for Games {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Games").finish_non_exhaustive()
    }
}

/// A game as [`Replay::parse`](crate::Replay::parse) reads it: `2,2 1,2 1,1`.
pub fn spell(game: &[Bite]) -> String {
    game.iter().map(|Bite { row, col }| format!("{row},{col}")).collect::<Vec<_>>().join(" ")
}

fn about(shape: &Shape) -> About {
    let about = About::on("games", &Board::Diagram(shape.clone()));
    about.only(&[Format::Text, Format::Csv, Format::Json])
}

impl Question for ListGames {
    type Answer = Games;
}

impl QuestionImpl<Games> for ListGames {
    fn about(&self) -> About {
        about(&self.shape).option("limit", self.limit)
    }

    fn task(&self) -> Result<Task<Games>> {
        let list = |question: &ListGames| {
            let limit = question.limit.unwrap_or(usize::MAX);
            Games { source: Source::All(question.shape.clone()), limit }
        };
        Ok(Task::at_once(self, list))
    }

    fn sheet<'a>(&'a self, games: &'a Games, _: &Selection) -> Sheet<'a> {
        games.sheet(self.about())
    }
}

impl Question for RandomGames {
    type Answer = Games;
}

impl QuestionImpl<Games> for RandomGames {
    fn about(&self) -> About {
        let about = about(&self.shape).option("random", Some(self.count));
        about.option("seed", Some(self.seed)).parameter("seed", big(self.seed))
    }

    fn task(&self) -> Result<Task<Games>> {
        Ok(Task::direct(
            self,
            |question, _| Sampler::needs(&question.shape).map_err(refused),
            |RandomGames { shape, count, seed }, on| {
                let sampler = Sampler::new(shape, &|done| on.watch.advance(done));
                let sampler = sampler.map_err(refused)?.ok_or_else(|| on.watch.stopped())?;
                Ok(Games { source: Source::Random(sampler, *seed), limit: *count })
            },
        ))
    }

    fn sheet<'a>(&'a self, games: &'a Games, _: &Selection) -> Sheet<'a> {
        games.sheet(self.about())
    }
}
