//! Result files: a question, its answers, the readings that prove them, and who computed them.

use chomp_engine::{Kernel, Review};
use serde_json::Value;
use web_time::SystemTime;

use crate::question::QuestionImpl;
use crate::sheet::plain;
use crate::stored::{Machine, Provenance, ResultFile};
use crate::sweeps::RunLog;
use crate::{Answered, AnyQuestion, Build, Error, Question, Result, Sheet};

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
    pub(crate) file: ResultFile,
    answered: Answered<AnyQuestion>,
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
pub(crate) fn compare(file: &ResultFile, sheet: &Sheet<'_>, source: &str) -> Result<()> {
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
