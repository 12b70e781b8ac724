//! A question that passes of a sweep answer, as the runner sees it.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use chomp_engine::{Finished, Kernel};
use chomp_games::{Recipe, Solver, SweepQuestion, Tuning};

use crate::Result;
use crate::error::refused;

/// A job of independent passes, whose readings make an answer.
pub struct Sweeps<A> {
    pub ask: Box<dyn SweepQuestion<A>>,
    pub stored: Arc<dyn AnyStoredForm>,
}

/// What a run needs of the form in which files hold its question.
pub trait AnyStoredForm: Debug + Send + Sync {
    fn to_json(&self) -> String;

    /// Whether this JSON holds the same question, however it is spelled.
    fn matches(&self, json: &str) -> bool;

    /// Whether it has several passes, which separate runs can share out.
    fn can_be_split(&self) -> bool;
}

impl<A> Sweeps<A> {
    pub fn choose(&self, tuning: &Tuning) -> Result<Recipe> {
        self.ask.as_ref().choose(tuning).map_err(refused)
    }

    pub fn prepare(&self, recipe: &Recipe, kernel: Kernel) -> Result<Solver<A>> {
        self.ask.as_ref().solver(recipe, kernel).map_err(refused)
    }
}

/// How sweeps computed an answer.
#[derive(Debug)]
pub struct RunLog {
    pub question: Arc<dyn AnyStoredForm>,
    pub recipe: Recipe,
    pub finished: Finished,
    pub kernel: Kernel,
    pub workers: usize,
    pub groups: usize,
    pub threads: usize,
    pub used: Duration,
    pub runs: usize,
}
