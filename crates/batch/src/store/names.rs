//! The names of our files. Any other file in the directory is the user's.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// Tells jobs, or runs, apart. It is written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Id(pub u64);

impl Id {
    pub fn random() -> Id {
        Id(RandomState::new().hash_one((std::process::id(), std::time::SystemTime::now())))
    }

    /// The CRC-32 of the question, then that of the recipe.
    pub fn of_job(question: &str, recipe: &str) -> Id {
        let checksum = |text: &str| u64::from(crc32fast::hash(text.as_bytes()));
        Id(checksum(question) << 32 | checksum(recipe))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

impl From<Id> for String {
    fn from(id: Id) -> String {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Id, Self::Error> {
        u64::from_str_radix(&text, 16).map(Id)
    }
}

/// Which save inside which pass. No two runs write the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SaveId {
    pub pass: usize,
    pub generation: u64,
    pub run: Id,
}

/// One of our files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Job,
    JobCopy,
    Save(SaveId),
    Shard(SaveId, usize),
    Pass(usize),
    Run(Id),
    Claim(Id),
    /// A run's file before it gets its name.
    Temporary(Id, Id),
}

impl fmt::Display for SaveId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:05}-{:05}-{}", self.pass, self.generation, self.run)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Job => write!(out, "job"),
            Name::JobCopy => write!(out, "job-copy"),
            Name::Save(generation) => write!(out, "save-{generation}"),
            Name::Shard(generation, worker) => write!(out, "shard-{generation}-{worker}"),
            Name::Pass(pass) => write!(out, "pass-{pass:05}"),
            Name::Run(run) => write!(out, "run-{run}"),
            Name::Claim(run) => write!(out, "claim-{run}"),
            Name::Temporary(run, file) => write!(out, "temp-{run}-{file}"),
        }?;
        write!(out, ".chomp")
    }
}

impl Name {
    /// The name, if we would have spelt it just so.
    fn parse(text: &str) -> Option<Name> {
        let id = |text: &str| Id::try_from(text.to_owned()).ok();
        let generation = |pass: &str, generation: &str, run| {
            Some(SaveId {
                pass: pass.parse().ok()?,
                generation: generation.parse().ok()?,
                run: id(run)?,
            })
        };
        let name = match text.strip_suffix(".chomp")?.split('-').collect::<Vec<_>>()[..] {
            ["job"] => Name::Job,
            ["job", "copy"] => Name::JobCopy,
            ["save", pass, number, run] => Name::Save(generation(pass, number, run)?),
            ["shard", pass, number, run, worker] => {
                Name::Shard(generation(pass, number, run)?, worker.parse().ok()?)
            }
            ["pass", pass] => Name::Pass(pass.parse().ok()?),
            ["run", run] => Name::Run(id(run)?),
            ["claim", run] => Name::Claim(id(run)?),
            ["temp", run, file] => Name::Temporary(id(run)?, id(file)?),
            _ => return None,
        };
        (name.to_string() == text).then_some(name)
    }

    /// The pass that the file holds all or part of.
    pub fn pass(self) -> Option<usize> {
        match self {
            Name::Pass(pass) => Some(pass),
            Name::Save(generation) | Name::Shard(generation, _) => Some(generation.pass),
            _ => None,
        }
    }
}

/// Our files in a directory, in order.
pub fn list(dir: &Path) -> io::Result<Vec<Name>> {
    let mut names = Vec::new();
    for entry in dir.read_dir()? {
        names.extend(entry?.file_name().to_str().and_then(Name::parse));
    }
    names.sort();
    names.dedup();
    Ok(names)
}
