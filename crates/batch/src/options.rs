//! What the user asks of a run.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use chomp_engine::Groups;
use serde::{Deserialize, Serialize};

use crate::StopFlag;

/// How to run a job. All workers must give the same.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `--groups`.
    pub groups: Groups,
    /// `--network`, in bytes a second.
    pub network: Option<u64>,
    /// `--checkpoint`, with the options that need it.
    pub checkpoint: Option<Checkpoint>,
    /// Asks this worker's run to stop; [`crate::catch_signals`] gives one that signals raise.
    pub stop: StopFlag,
}

/// Where and when to save.
#[derive(Clone, Debug, Default)]
pub struct Checkpoint {
    /// The directory, which is made if it is missing.
    pub dir: PathBuf,
    /// `--checkpoint-every`; by default as often as costs under 3 %.
    pub every: Option<Duration>,
    /// `--disk`, in bytes.
    pub disk: Option<u64>,
    /// `--time-limit`, counted from the call of `launch`.
    pub time_limit: Option<Duration>,
    /// `--part`.
    pub part: Option<Part>,
    /// `--join-only`: stop rather than compute.
    pub join_only: bool,
}

/// What the caller says of its job. A checkpoint directory stores these strings unread.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// The job's identity: a directory that holds another is refused.
    pub question: String,
    /// The question in a few words, for messages, such as `count 16x16`.
    pub description: String,
    /// How it is computed. A directory keeps its first recipe, and a later run uses its own only
    /// if the two are of one [`Family`](crate::Family).
    pub recipe: String,
    /// How the answer is to be printed. That of the latest run with work to do is kept.
    pub presentation: String,
}

impl Label {
    /// Names this job, in a message about one that is different but may have the same description.
    pub(crate) fn contrast(&self, other: &Label) -> String {
        let (own, other) = (&self.description, &other.description);
        match own == other {
            true => format!("another job that is also described as `{own}`"),
            false => format!("`{own}`, not of `{other}`"),
        }
    }
}

/// One of several shares of the planned passes. It parses from `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    index: usize,
    shares: usize,
}

impl Part {
    /// Its passes among the planned ones.
    pub(crate) fn of(self, planned: &[usize]) -> Vec<usize> {
        planned.iter().copied().skip(self.index - 1).step_by(self.shares).collect()
    }

    /// How many shares there are.
    #[doc(hidden)]
    pub fn shares(self) -> usize {
        self.shares
    }
}

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Part, Self::Err> {
        match text.split_once('/').map(|(index, shares)| (index.parse(), shares.parse())) {
            Some((Ok(index @ 1..), Ok(shares))) if index <= shares => Ok(Part { index, shares }),
            _ => Err("give K/N for the K-th of N shares, with K from 1 to N, such as 2/8"),
        }
    }
}

impl std::fmt::Display for Part {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}/{}", self.index, self.shares)
    }
}
