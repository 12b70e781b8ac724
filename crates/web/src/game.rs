//! Play. The address holds the bites, so each request brings them all.

use chomp::{Board, Move, Play, Runner};
use serde::Serialize;
use tsify::Tsify;

use crate::refusal::Result;
use crate::sizing;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    svg: String,
    /// Those of the request, up to the first illegal one.
    bites: Vec<String>,
    is_over: bool,
    only_poison_is_left: bool,
}

#[derive(Serialize, Tsify)]
pub struct Advice {
    svg: String,
    winning: Vec<String>,
    best: String,
}

/// The last game that was asked about.
#[derive(Default)]
pub struct Table(Option<(Board, Play)>);

/// A bite as a picture's `data-bite` spells it.
pub fn spell(bite: &Move) -> String {
    bite.to_string().replace(['(', ')'], "")
}

pub fn start(board: Board) -> Result<Play> {
    sizing::check_drawable(&board)?;
    Ok(Play::between_people(board)?)
}

/// Goes back to the start, and takes these bites as far as the first illegal one.
fn replay<'a>(play: &'a mut Play, bites: &[String]) -> &'a Play {
    while play.undo().is_some() {}
    for typed in bites {
        if play.read(typed).and_then(|bite| play.bite(bite)).is_err() {
            break;
        }
    }
    play
}

impl Table {
    fn set_up(&mut self, board: Board, bites: &[String]) -> Result<&Play> {
        let kept = self.0.take().filter(|kept| kept.0 == board);
        let play = kept.map_or_else(|| start(board.clone()), |kept| Ok(kept.1))?;
        Ok(replay(&mut self.0.insert((board, play)).1, bites))
    }

    pub fn show(&mut self, board: Board, bites: &[String]) -> Result<Game> {
        let play = self.set_up(board, bites)?;
        Ok(Game {
            svg: play.picture(&[])?.svg().into(),
            bites: play.bites().iter().map(spell).collect(),
            is_over: play.is_over(),
            only_poison_is_left: play.only_poison_is_left(),
        })
    }

    /// It leaves the kept game in place, as the board may yet be refused.
    pub fn plan_advice(&mut self, board: Board, bites: &[String]) -> Result<f64> {
        let question = match &mut self.0 {
            Some((kept, play)) if *kept == board => replay(play, bites).next_question(),
            _ => replay(&mut start(board)?, bites).next_question(),
        };
        // A theorem may answer this position, but it would not answer the next.
        let runner = Runner::new().compute(true);
        question?.map_or(Ok(0.0), |question| sizing::seconds_with(&runner, &question))
    }

    pub fn advise(
        &mut self,
        board: Board,
        bites: &[String],
        runner: &Runner<'_>,
    ) -> Result<Advice> {
        let play = self.set_up(board, bites)?;
        let winning = play.winning_bites(runner)?;
        let best = winning.first().cloned().map_or_else(|| play.best_bite(runner), Ok)?;
        Ok(Advice {
            svg: play.picture(&winning)?.svg().into(),
            winning: winning.iter().map(spell).collect(),
            best: spell(&best),
        })
    }
}
