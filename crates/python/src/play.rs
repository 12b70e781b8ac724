//! A game in progress, and the replay of a finished one.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use chomp::{Move, Replay};
use pyo3::prelude::*;

use crate::call;
use crate::error::{Result, invalid};
use crate::picture::{Drawing, for_notebook};
use crate::settings::Settings;
use crate::subject::{Game, Subject};
use crate::value::Value;

#[pyclass(frozen, module = "chomp._native")]
#[derive(Clone)]
pub struct Play(Arc<RwLock<chomp::Play>>);

impl Play {
    fn game(&self) -> RwLockReadGuard<'_, chomp::Play> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waiting here would hold up the whole interpreter.
    fn game_to_change(&self) -> Result<RwLockWriteGuard<'_, chomp::Play>> {
        self.0.try_write().or_else(|_| invalid("another thread is still thinking about this game"))
    }
}

#[pymethods]
impl Play {
    #[staticmethod]
    fn start(subject: &Subject, settings: &Bound<'_, Settings>) -> PyResult<Value> {
        let game = subject.0.clone();
        call::run(settings, move |runner, _| {
            let play = match game {
                Game::Board(board) => chomp::Play::new(board, &runner),
                Game::Chocolate(bar) => bar.play(&runner),
            };
            Ok(Value::object(Play(Arc::new(RwLock::new(play?)))))
        })
    }

    /// The positions of a game, and its picture.
    #[staticmethod]
    fn replay(subject: &Subject, game: &str) -> Result<(Value, Drawing)> {
        let replay = Replay::parse(subject.shape()?, game)?;
        replay.check().or_else(invalid)?;
        let positions = Value::list(replay.positions().to_vec());
        Ok((positions, Drawing(Box::new(move || replay.sheet().picture()))))
    }

    /// A label is taken as it is, with any spaces and quotes.
    fn bite_element(&self, label: String) -> Result<()> {
        Ok(self.game_to_change()?.bite(Move::Element(label))?)
    }

    fn bite(&self, typed: &str) -> Result<()> {
        let mut game = self.game_to_change()?;
        let bite = game.read(typed)?;
        Ok(game.bite(bite)?)
    }

    fn undo(&self) -> Result<Value> {
        Ok(self.game_to_change()?.undo().into())
    }

    fn bites(&self) -> Value {
        Value::list(self.game().bites())
    }

    fn is_over(&self) -> bool {
        self.game().is_over()
    }

    fn winning_bites(&self, settings: &Bound<'_, Settings>) -> PyResult<Value> {
        let play = self.clone();
        call::run(settings, move |runner, _| Ok(Value::list(play.game().winning_bites(&runner)?)))
    }

    fn best_bite(&self, settings: &Bound<'_, Settings>) -> PyResult<Value> {
        let play = self.clone();
        call::run(settings, move |runner, _| Ok(play.game().best_bite(&runner)?.into()))
    }

    fn text(&self) -> String {
        self.game().draw(&[])
    }

    fn svg(&self) -> Option<String> {
        for_notebook(self.game().picture(&[]))
    }
}
