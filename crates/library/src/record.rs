//! Result files: a question, its answers, the readings that prove them, and who computed them.

use chomp_engine::{Kernel, Review};
use chomp_games::Recipe;
use chomp_lattice::Shape;
use serde_json::Value;
use web_time::SystemTime;

use crate::question::QuestionImpl;
use crate::runner::Repeat;
use crate::sheet::plain;
use crate::stored::{Machine, Provenance, ResultFile};
use crate::sweeps::RunLog;
use crate::{Answered, AnyQuestion, Build, Error, Question, Result, Runner, Sheet};

/// A result file that agrees with itself.
///
/// ```
/// use chomp::{Count, Format, Record, Runner, Shape};
///
/// let runner = Runner::new();
/// let text = runner.run(&Count::new(Shape::bar(3, 3)))?.record()?;
/// assert!(Record::parse(&text.replace("1232", "1233")).is_err());
///
/// let record = Record::parse(&text)?;
/// assert_eq!(record.answered().sheet().render(Format::Text)?, "1232\n");
/// runner.recompute(&record.second_run())?.agreement()?;
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Debug)]
pub struct Record {
    file: ResultFile,
    answered: Answered<AnyQuestion>,
}

/// A check of a [`Record`] by a run with other moduli and another route, cut or method, where it has any.
#[derive(Clone, Debug)]
pub struct SecondRun {
    pub(crate) file: ResultFile,
}

/// What a [`SecondRun`] found.
#[derive(Debug)]
#[must_use = "the runs may disagree: see `agreement`"]
pub struct Verdict {
    second: Answered<AnyQuestion>,
    agreement: Result<()>,
    is_repeat: bool,
    is_same_sweep: bool,
}

impl Record {
    /// Checks the checksum, and derives the answers again from the readings, with all the checks
    /// of a run. That shows no more than that the file is consistent.
    pub fn parse(text: &str) -> Result<Record> {
        let file = ResultFile::parse(text)?;
        let (question, finished) = (file.question.clone().into_question(), file.finished()?);
        let sweeps = question.task().and_then(|task| task.into_sweeps());
        let job = sweeps.and_then(|it| it.prepare(&file.recipe, Kernel::best()));
        let job = job.map_err(Error::failed)?;
        let answer =
            job.answer(&finished).map_err(|why| Error::failed(format!("the residues: {why}")))?;
        if job.review(&finished) != Review::Complete {
            return Err(Error::failed("the residues do not prove an answer"));
        }
        if file.description != question.describe() {
            return Err(Error::failed("the description is not that of the question"));
        }
        let answered = Answered { question, answer, log: None, theorem: None };
        compare(&file, &answered.sheet(), "its residues give")?;
        Ok(Record { file, answered })
    }

    /// Its question and answer.
    pub fn answered(&self) -> &Answered<AnyQuestion> {
        &self.answered
    }

    /// A check of all of it, for [`Runner::recompute`].
    pub fn second_run(&self) -> SecondRun {
        SecondRun { file: self.file.clone() }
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

    /// The question that it asks again.
    pub fn question(&self) -> AnyQuestion {
        self.file.question.clone().into_question()
    }
}

impl Runner<'_> {
    /// Makes a second run. Its checkpoint can never be that of the run which made the file.
    pub fn recompute(&self, run: &SecondRun) -> Result<Verdict> {
        let (question, file) = (run.question(), &run.file);
        let repeat = Repeat { recipe: file.recipe.clone(), fingerprint: file.fingerprint() };
        let (answer, log) =
            self.run_sweeps(&question.task()?.into_sweeps()?, question.describe(), Some(&repeat))?;
        let (first, recipe) = (&file.recipe, &log.recipe);
        let is_same_sweep = *recipe
            == Recipe { moduli: recipe.moduli.clone(), proof: recipe.proof, ..first.clone() };
        let is_repeat = (is_same_sweep && recipe.moduli == first.moduli)
            || file.question.is_partly_without_moduli();
        let second = Answered { question, answer, log: Some(log), theorem: None };
        let agreement = compare(file, &second.sheet(), "the second run gives");
        Ok(Verdict { second, agreement, is_repeat, is_same_sweep })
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

    /// The second run's own answer, which can be recorded too.
    pub fn second(&self) -> &Answered<AnyQuestion> {
        &self.second
    }
}

impl<Q: Question> Answered<Q> {
    /// The text of a result file, which [`Record::parse`](crate::Record::parse) checks and reads.
    /// Only a run of a question that [can be saved](Question::can_be_saved) has one, and where a
    /// theorem would answer, only if it was made to [compute](crate::Runner::compute).
    pub fn record(&self) -> Result<String> {
        let no_readings = || match self.theorem {
            Some(_) => Error::invalid("a theorem gave this answer; compute it to record it"),
            None => Error::invalid("this answer has no readings to record"),
        };
        let log = self.log.as_ref().ok_or_else(no_readings)?;
        write(self.question.describe(), &self.sheet(), log)
    }
}

/// The text of a result file.
fn write(description: String, sheet: &Sheet<'_>, log: &RunLog) -> Result<String> {
    // A shape can be built with longer sides than its notation reads.
    let question = serde_json::from_str(&log.question.to_json())
        .map_err(|error| Error::past_limit(format!("no result file can hold it: {error}")))?;
    let Build { version, commit, mpi, .. } = Build::current();
    let cpus = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpus.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let now = std::time::UNIX_EPOCH + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let provenance = Provenance {
        version: version.into(),
        commit: commit.into(),
        machine: Machine {
            processor: model.map(|(_, name)| name.trim().into()),
            architecture: std::env::consts::ARCH.into(),
            system: std::env::consts::OS.into(),
            kernel: log.kernel.name().into(),
            mpi,
        },
        workers: log.workers,
        groups: log.groups,
        threads: log.threads,
        runs: log.runs,
        seconds: log.used.as_millis().max(1) as f64 / 1000.0,
        date: humantime::format_rfc3339_seconds(now).to_string(),
    };
    let file = ResultFile {
        description,
        question,
        recipe: log.recipe.clone(),
        provenance,
        columns: sheet.columns().to_vec(),
        answers: sheet.cells()?,
        residues: ResultFile::spell_residues(&log.finished),
    };
    Ok(file.to_text())
}

/// Checks the stated answers against those that `source` gives.
fn compare(file: &ResultFile, sheet: &Sheet<'_>, source: &str) -> Result<()> {
    if file.columns != sheet.columns() {
        return Err(Error::failed("the columns are not those of the question"));
    }
    let found = sheet.cells()?;
    let mut rows = 0..file.answers.len().max(found.len());
    let Some(row) = rows.find(|&row| file.answers.get(row) != found.get(row)) else {
        return Ok(());
    };
    let spell = |rows: &[Vec<Value>]| match rows.get(row) {
        Some(cells) => cells.iter().map(plain).collect::<Vec<_>>().join(","),
        None => "nothing".into(),
    };
    let (stated, found) = (spell(&file.answers), spell(&found));
    Err(Error::failed(format!("answer {} says {stated}, but {source} {found}", row + 1)))
}
