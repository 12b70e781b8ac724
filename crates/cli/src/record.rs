//! Result files: a question, its answers, the readings that prove them, and who computed them.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, SystemTime};

use chomp_batch::Resources;
use chomp_engine::{Finished, Kernel, Review};
use chomp_games::count::Count;
use chomp_games::grundy::Grundy;
use chomp_games::positions::CountPositions;
use chomp_games::solve::Solve;
use chomp_games::{Answer, Question, Recipe};
use chomp_lattice::Shape;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::answers::{self, describe};
use crate::error::{Error, Result};
use crate::report::plain;
use crate::version::{COMMIT, VERSION};

const FORMAT: &str = "chomp-result";
const FORMAT_VERSION: u64 = 1;
/// The keys of questions and recipes whose integers may pass 2^53, and so are written as strings.
const BIG_KEYS: [&str; 3] = ["modulus", "moduli", "divisors"];

/// How an answer was computed.
pub struct Effort {
    pub recipe: Recipe,
    pub finished: Finished,
    pub kernel: Kernel,
    pub resources: Resources,
    pub groups: usize,
    pub used: Duration,
    pub runs: usize,
}

/// A result file, less its format and its checksum.
#[derive(Serialize, Deserialize)]
pub struct Record {
    description: String,
    pub question: Question,
    pub recipe: Recipe,
    /// For people: `verify` checks these only by the checksum.
    #[serde(flatten)]
    provenance: serde_json::Map<String, Value>,
    columns: Vec<String>,
    answers: Vec<Vec<Value>>,
    /// The readings of each pass, in decimal with spaces between.
    residues: BTreeMap<String, String>,
}

impl Record {
    pub fn new(question: &Question, answer: &Answer, effort: Effort) -> Record {
        let sheet = answers::sheet(question, answer);
        let spell = |readings: &[u64]| readings.iter().map(u64::to_string).collect::<Vec<_>>();
        let residues = effort.finished.iter();
        let provenance = json!({
            "version": VERSION,
            "commit": COMMIT,
            "machine": machine(effort.kernel),
            "workers": effort.resources.workers,
            "groups": effort.groups,
            "threads": effort.resources.threads,
            "runs": effort.runs,
            "seconds": effort.used.as_millis().max(1) as f64 / 1000.0,
            "date": humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        });
        Record {
            description: describe(question),
            question: question.clone(),
            provenance: provenance.as_object().cloned().unwrap_or_default(),
            columns: sheet.report.columns().to_vec(),
            answers: sheet.rows,
            residues: residues
                .map(|(pass, all)| (pass.to_string(), spell(all).join(" ")))
                .collect(),
            recipe: effort.recipe,
        }
    }

    /// What tells this file from others, wherever it is kept.
    pub fn fingerprint(&self) -> String {
        checksum(&json!(self))
    }

    /// One key, answer or pass a line.
    pub fn to_json(&self) -> String {
        let mut file = json!({ "format": FORMAT, "format_version": FORMAT_VERSION });
        if let (Value::Object(file), Value::Object(own)) = (&mut file, json!(self)) {
            file.extend(own);
        }
        respell_big(&mut file, false, &|number| Some(number.as_u64()?.to_string().into()));
        file["checksum"] = checksum(&file).into();
        let entry = |(key, value): (&String, &Value)| {
            let (open, mut lines, close): (_, Vec<String>, _) = match (key.as_str(), value) {
                ("answers", Value::Array(rows)) if !rows.is_empty() => {
                    ('[', rows.iter().map(Value::to_string).collect(), ']')
                }
                ("residues", Value::Object(passes)) if !passes.is_empty() => (
                    '{',
                    passes.iter().map(|(pass, all)| format!("\"{pass}\": {all}")).collect(),
                    '}',
                ),
                _ => return format!("\"{key}\": {value}"),
            };
            if key == "residues" {
                // Passes in the order of their numbers: the sort is stable.
                lines.sort_by_key(|line| line.find(':'));
            }
            format!("\"{key}\": {open}\n{}\n{close}", lines.join(",\n"))
        };
        let entries: Vec<String> = file.as_object().into_iter().flatten().map(entry).collect();
        format!("{{\n{}\n}}\n", entries.join(",\n"))
    }

    /// Reads the text of a file that agrees with itself, and derives its answer.
    pub fn open(text: &str, path: &Path) -> Result<(Record, Answer)> {
        let opened = Record::parse(text).and_then(|record| {
            let answer = record.check()?;
            Ok((record, answer))
        });
        opened.map_err(|error| error.at(path.display()))
    }

    /// Reads a file whose checksum holds.
    fn parse(text: &str) -> Result<Record> {
        let mut file: Value =
            serde_json::from_str(text).map_err(|error| match text.contains(FORMAT) {
                true => Error::Failed(format!("the result file is damaged: {error}")),
                false => Error::Input(format!("not a result file, which is JSON: {error}")),
            })?;
        if file["format"] != FORMAT {
            return Err(Error::input("not a result file; `--record FILE` writes one"));
        }
        if let Some(version) = file["format_version"].as_u64().filter(|&v| v > FORMAT_VERSION) {
            return Err(Error::Input(format!(
                "its format version {version} is newer than version {FORMAT_VERSION}, which chomp \
                 {VERSION} reads; upgrade chomp"
            )));
        }
        let stated = file.as_object_mut().and_then(|file| file.remove("checksum"));
        if stated != Some(checksum(&file).into()) {
            return Err(Error::failed("the checksum does not match: the file was altered"));
        }
        respell_big(&mut file, false, &|text| Some(text.as_str()?.parse::<u64>().ok()?.into()));
        serde_json::from_value(file)
            .map_err(|error| Error::Failed(format!("the result file is damaged: {error}")))
    }

    /// Derives the answers again from the readings, with all the checks of a run.
    fn check(&self) -> Result<Answer> {
        let read = |(pass, all): (&String, &String)| {
            Some((
                pass.parse().ok()?,
                all.split_whitespace().map(|r| r.parse().ok()).collect::<Option<_>>()?,
            ))
        };
        let finished: Option<Finished> = self.residues.iter().map(read).collect();
        let finished = finished.ok_or(Error::failed("a residue is not a whole number"))?;
        let solver = self.question.solver(&self.recipe, Kernel::best()).map_err(Error::failed)?;
        let answer =
            solver.answer(&finished).map_err(|why| Error::Failed(why).at("the residues"))?;
        if solver.review(&finished) != Review::Complete {
            return Err(Error::failed("the residues do not prove an answer"));
        }
        if self.description != describe(&self.question) {
            return Err(Error::failed("the description is not that of the question"));
        }
        self.compare(&answer, "its residues give")?;
        Ok(answer)
    }

    /// What a table says of the bars inside `bar`, for a second run of those alone.
    pub fn within(mut self, bar: &Shape) -> Result<Record> {
        let (Question::Count(Count { position, table: true, .. })
        | Question::Solve(Solve { position, table: true })
        | Question::Grundy(Grundy { position, table: true })
        | Question::CountPositions(CountPositions { position, table: true, .. })) =
            &mut self.question
        else {
            return Err(Error::Input(format!("--within needs a table, not {}", self.description)));
        };
        if bar.is_empty() || !bar.is_bar() || !position.contains(bar) {
            let (whole, part) = (&self.description, bar.compact());
            return Err(Error::Input(format!("--within needs a bar of {whole}, not {part}")));
        }
        *position = bar.clone();
        let fits = |side: &Value, most: u32| side.as_u64() <= Some(most.into());
        self.answers.retain(|row| fits(&row[0], bar.height()) && fits(&row[1], bar.width()));
        Ok(self)
    }

    /// Checks the stated answers against those that `source` gives.
    pub fn compare(&self, answer: &Answer, source: &str) -> Result<()> {
        let sheet = answers::sheet(&self.question, answer);
        if self.columns != sheet.report.columns() {
            return Err(Error::failed("the columns are not those of the question"));
        }
        let rows = 0..self.answers.len().max(sheet.rows.len());
        let Some(row) = rows.into_iter().find(|&i| self.answers.get(i) != sheet.rows.get(i)) else {
            return Ok(());
        };
        let spell = |rows: &[Vec<Value>]| match rows.get(row) {
            Some(cells) => cells.iter().map(plain).collect::<Vec<_>>().join(","),
            None => "nothing".into(),
        };
        let (stated, found) = (spell(&self.answers), spell(&sheet.rows));
        Err(Error::Failed(format!("answer {} says {stated}, but {source} {found}", row + 1)))
    }
}

/// CRC-32 of compact JSON with sorted keys, so that it survives a change of layout.
fn checksum(file: &Value) -> String {
    let mut sorted = file.clone();
    sorted.sort_all_objects();
    // Some tools write 2.0 as 2.
    sorted["seconds"] = file["seconds"].as_f64().map(|seconds| format!("{seconds}")).into();
    format!("crc32:{:08x}", crc32fast::hash(sorted.to_string().as_bytes()))
}

/// Replaces each value under one of [`BIG_KEYS`] that `respell` accepts.
fn respell_big(value: &mut Value, is_big: bool, respell: &dyn Fn(&Value) -> Option<Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| respell_big(item, is_big, respell)),
        Value::Object(entries) => {
            for (key, item) in entries {
                respell_big(item, BIG_KEYS.contains(&key.as_str()), respell);
            }
        }
        _ if is_big => *value = respell(value).unwrap_or_else(|| value.clone()),
        _ => {}
    }
}

/// The first worker's machine. Its name is left out, since result files get published.
fn machine(kernel: Kernel) -> Value {
    let cpus = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpus.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    json!({
        "processor": model.map(|(_, name)| name.trim()),
        "architecture": std::env::consts::ARCH,
        "system": std::env::consts::OS,
        "kernel": kernel.name(),
        "mpi": chomp_batch::mpi_library(),
    })
}
