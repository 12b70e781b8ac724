//! Checks a result file by computing it again in another way, whole or modulo a few primes.

use chomp_games::other_primes::OtherPrimes;
use chomp_games::{Recipe, Refusal};
use chomp_lattice::Shape;
use num_bigint::BigUint;
use serde::Serialize;
use serde_json::Value;

use crate::question::QuestionImpl;
use crate::record::compare;
use crate::runner::Repeat;
use crate::sheet::{big, plain};
use crate::stored::{self, ResultFile};
use crate::sweeps::Sweeps;
use crate::{Answered, AnyAnswer, AnyQuestion, Error, Plan, Question, Record, Result, Runner};

/// A check of a [`Record`] by a run with other moduli and another route, cut or method, where it has any.
#[derive(Clone, Debug)]
pub struct SecondRun {
    pub(crate) file: ResultFile,
    primes: Option<usize>,
}

/// What a [`SecondRun`] found.
#[derive(Debug)]
#[must_use = "the runs may disagree: see `agreement`"]
pub struct Verdict {
    second: Answered<AnyQuestion>,
    agreement: Result<()>,
    is_repeat: bool,
    is_same_sweep: bool,
    job: String,
    primes: Vec<u64>,
}

/// What a check of a result file has shown, with the keys of `chomp verify --format json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The question in a few words.
    pub job: String,
    /// `consistent` if the file agrees with itself, and `recomputed` if a second run agrees too.
    pub verdict: &'static str,
    /// See [`Verdict::is_repeat`].
    pub repeated: bool,
    /// See [`Verdict::is_same_sweep`].
    pub same_sweep: bool,
    /// The primes that a count was tested by, if it was not computed whole.
    #[serde(serialize_with = "as_texts")]
    pub primes: Vec<u64>,
    /// Then, log₁₀ of the chance that a count which is wrong by accident would have passed.
    pub log10_chance: Option<f64>,
}

fn as_texts<S: serde::Serializer>(primes: &[u64], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(primes.iter().map(u64::to_string))
}

impl Record {
    /// A check of all of it, for [`Runner::recompute`].
    pub fn second_run(&self) -> SecondRun {
        SecondRun { file: self.file.clone(), primes: None }
    }

    /// What reading it has shown.
    pub fn verification(&self) -> Verification {
        let job = self.file.description.clone();
        Verification { job, verdict: "consistent", ..Verification::default() }
    }
}

impl SecondRun {
    /// Of a table, only the bars inside this one.
    pub fn within(mut self, bar: &Shape) -> Result<SecondRun> {
        let Some(whole) = self.file.question.table() else {
            return Err(Error::invalid("a part needs a table, and this result is none"));
        };
        if bar.is_empty() || !bar.is_bar() || !whole.contains(bar) {
            let (whole, part) = (whole.compact(), bar.compact());
            return Err(Error::invalid(format!("{part} is no bar of the table up to {whole}")));
        }
        *whole = bar.clone();
        let fits = |side: &Value, most: u32| side.as_u64() <= Some(most.into());
        self.file.answers.retain(|row| fits(&row[0], bar.height()) && fits(&row[1], bar.width()));
        Ok(self)
    }

    /// Of an exact count, only its residues modulo this many primes that the file did not use.
    /// Each takes one pass.
    pub fn primes(self, primes: usize) -> Result<SecondRun> {
        modulo(&self.file.question, 2)?;
        Ok(SecondRun { primes: Some(primes), ..self })
    }

    /// Whether it only tests a count by [`primes`](SecondRun::primes).
    pub fn is_by_primes(&self) -> bool {
        self.primes.is_some()
    }

    fn repeat(&self) -> Repeat {
        let SecondRun { file, primes } = self;
        Repeat { recipe: file.recipe.clone(), fingerprint: file.fingerprint(), primes: *primes }
    }

    /// The question that it asks again.
    pub fn question(&self) -> AnyQuestion {
        self.file.question.clone().into_question()
    }
}

impl Runner<'_> {
    /// Makes a second run. Its checkpoint can never be that of the run which made the file.
    pub fn recompute(&self, run: &SecondRun) -> Result<Verdict> {
        let (question, file, repeat) = (run.question(), &run.file, run.repeat());
        let job = question.describe();
        let (second, recipe, agreement) = match run.primes {
            None => {
                let sweeps = question.task()?.into_sweeps()?;
                let (answer, log) = self.run_sweeps(&sweeps, job.clone(), Some(&repeat))?;
                let recipe = log.recipe.clone();
                let second = Answered { question, answer, log: Some(log), theorem: None };
                let agreement = compare(file, &second.sheet(), "the second run gives");
                (second, recipe, agreement)
            }
            Some(primes) => {
                let sweeps = by_primes(&file.question, primes)?;
                let (residues, log) = self.run_sweeps(&sweeps, job.clone(), Some(&repeat))?;
                let (mut first, mut agreement) = (None, Ok(()));
                for (prime, answer) in residues {
                    let question = modulo(&file.question, prime)?;
                    let second = Answered { question, answer, log: None, theorem: None };
                    agreement = agreement.and_then(|()| compare_modulo(file, prime, &second));
                    first.get_or_insert(second);
                }
                (first.expect("a test has a prime"), log.recipe, agreement)
            }
        };
        let first = &file.recipe;
        let is_same_sweep = recipe
            == Recipe { moduli: recipe.moduli.clone(), proof: recipe.proof, ..first.clone() };
        let is_repeat = (is_same_sweep && recipe.moduli == first.moduli)
            || file.question.is_partly_without_moduli();
        let primes = run.primes.map_or(Vec::new(), |_| recipe.moduli);
        Ok(Verdict { second, agreement, is_repeat, is_same_sweep, job, primes })
    }

    /// Says what a second run would take.
    pub fn plan_recompute(&self, run: &SecondRun) -> Result<Plan> {
        let (question, repeat) = (run.question(), Some(&run.repeat()));
        let plan = match run.primes {
            None => self.plan_sweeps(&question.task()?.into_sweeps()?, repeat),
            Some(primes) => self.plan_sweeps(&by_primes(&run.file.question, primes)?, repeat),
        };
        Ok(Plan { job: format!("recompute {}", question.describe()), ..plan? })
    }
}

impl Verdict {
    /// Fails with the first answer on which the two runs differ.
    pub fn agreement(&self) -> Result<()> {
        self.agreement.clone()
    }

    /// Whether the second run computed any part of the answer just as the first did: by the same
    /// method, route and cut, and with the same moduli if that part has any.
    pub fn is_repeat(&self) -> bool {
        self.is_repeat
    }

    /// Whether the two runs differed at most in their moduli. Their agreement then speaks for the
    /// machine and the arithmetic, but not for the method.
    pub fn is_same_sweep(&self) -> bool {
        self.is_same_sweep
    }

    /// What it has shown, if the runs [agree](Verdict::agreement).
    pub fn verification(&self) -> Result<Verification> {
        self.agreement()?;
        let digits = self.primes.iter().map(|&prime| (prime as f64).log10());
        Ok(Verification {
            job: self.job.clone(),
            verdict: "recomputed",
            repeated: self.is_repeat,
            same_sweep: self.is_same_sweep,
            primes: self.primes.clone(),
            log10_chance: digits.reduce(|a, b| a + b).map(|digits| -digits),
        })
    }

    /// The second run's own answer, which can be recorded too. Of a test by primes it is the
    /// residue modulo the first, which cannot.
    pub fn second(&self) -> &Answered<AnyQuestion> {
        &self.second
    }
}

/// The exact count of a file, asked modulo a prime.
fn modulo(question: &stored::Question, prime: u64) -> Result<AnyQuestion> {
    let mut question = question.clone();
    match question.modulus() {
        Some(modulus @ None) => *modulus = Some(prime),
        _ => return Err(Error::invalid("only an exact count of games can be tested by primes")),
    }
    Ok(question.into_question())
}

/// The passes that test a count by this many primes.
pub(crate) fn by_primes(
    question: &stored::Question,
    primes: usize,
) -> Result<Sweeps<Vec<(u64, AnyAnswer)>>> {
    let stored = question.clone().into_question().task()?.into_sweeps()?.stored;
    let question = question.clone();
    let modulo = Box::new(move |prime| {
        let sweeps = modulo(&question, prime).and_then(|it| it.task()?.into_sweeps());
        sweeps.map(|sweeps| sweeps.ask).map_err(|error| Refusal::Invalid(error.to_string()))
    });
    Ok(Sweeps { ask: Box::new(OtherPrimes { primes, modulo }), stored })
}

/// Checks the file's counts against their residues modulo a prime.
fn compare_modulo(file: &ResultFile, prime: u64, residues: &Answered<AnyQuestion>) -> Result<()> {
    let (mut reduced, games) = (file.clone(), file.columns.iter().position(|it| it == "games"));
    for cell in reduced.answers.iter_mut().filter_map(|row| row.get_mut(games?)) {
        *cell = big(plain(cell).parse::<BigUint>().map_err(Error::failed)? % prime);
    }
    compare(&reduced, &residues.sheet(), "the second run gives")
        .map_err(|error| Error::failed(format!("modulo {prime}, {error}")))
}
