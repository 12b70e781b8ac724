//! A result file in format 1: its keys, its layout and its checksum.

use std::collections::BTreeMap;

use chomp_engine::Finished;
use chomp_games::Recipe;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Question;
use super::unique_keys::UniqueKeys;
use crate::{Error, Result};

const FORMAT: &str = "chomp-result";
const FORMAT_VERSION: u64 = 1;
/// The keys of questions and recipes whose integers may pass 2^53, and so are written as strings.
const BIG_KEYS: [&str; 3] = ["modulus", "moduli", "divisors"];

/// A result file, less its format and its checksum.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ResultFile {
    pub description: String,
    pub question: Question,
    pub recipe: Recipe,
    #[serde(flatten)]
    pub provenance: Provenance,
    pub columns: Vec<String>,
    pub answers: Vec<Vec<Value>>,
    /// The readings of each pass, in decimal with spaces between.
    pub residues: BTreeMap<usize, String>,
}

/// Where and how the file was made. Nothing but the checksum verifies these fields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    pub version: String,
    pub commit: String,
    pub machine: Machine,
    pub workers: usize,
    pub groups: usize,
    pub threads: usize,
    pub runs: usize,
    pub seconds: f64,
    pub date: String,
}

/// The first worker's machine. Its name is left out, since result files get published.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Machine {
    pub processor: Option<String>,
    pub architecture: String,
    pub system: String,
    pub kernel: String,
    pub mpi: Option<String>,
}

#[derive(Serialize)]
struct Versioned<'a> {
    format: &'static str,
    format_version: u64,
    #[serde(flatten)]
    file: &'a ResultFile,
}

impl ResultFile {
    pub fn spell_residues(finished: &Finished) -> BTreeMap<usize, String> {
        let spell = |readings: &[u64]| readings.iter().map(u64::to_string).collect::<Vec<_>>();
        finished.iter().map(|(&pass, readings)| (pass, spell(readings).join(" "))).collect()
    }

    pub fn finished(&self) -> Result<Finished> {
        let read = |(&pass, all): (&usize, &String)| {
            Some((pass, all.split_whitespace().map(|r| r.parse().ok()).collect::<Option<_>>()?))
        };
        let finished: Option<Finished> = self.residues.iter().map(read).collect();
        finished.ok_or(Error::failed("a residue is not a whole number"))
    }

    /// A checksum that identifies this file, whatever its path.
    pub fn fingerprint(&self) -> String {
        checksum(&self.versioned())
    }

    fn versioned(&self) -> Value {
        json!(Versioned { format: FORMAT, format_version: FORMAT_VERSION, file: self })
    }

    /// One key, answer or pass a line.
    pub fn to_text(&self) -> String {
        let mut file = self.versioned();
        respell_big(&mut file, false, &|number| Some(number.as_u64()?.to_string().into()));
        file["checksum"] = checksum(&file).into();
        let entry = |(key, value): (&String, &Value)| {
            let (open, lines, close): (_, Vec<String>, _) = match (key.as_str(), value) {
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
            format!("\"{key}\": {open}\n{}\n{close}", lines.join(",\n"))
        };
        let entries: Vec<String> = file.as_object().into_iter().flatten().map(entry).collect();
        format!("{{\n{}\n}}\n", crate::printable(&entries.join(",\n")))
    }

    /// Reads a file whose checksum holds.
    pub fn parse(text: &str) -> Result<ResultFile> {
        let damaged = |error| Error::failed(format!("the result file is damaged: {error}"));
        let read = serde_json::from_str(text).and_then(|UniqueKeys| serde_json::from_str(text));
        let mut file: Value = read.map_err(|error| match text.contains(FORMAT) {
            true => damaged(error),
            false => Error::invalid(format!("not a result file, which is JSON: {error}")),
        })?;
        if file["format"] != FORMAT {
            return Err(Error::invalid(format!("not a result file, whose format is {FORMAT:?}")));
        }
        if let Some(version) = file["format_version"].as_u64().filter(|&v| v > FORMAT_VERSION) {
            return Err(Error::invalid(format!(
                "its format version {version} is newer than version {FORMAT_VERSION}, which chomp \
                 {} reads; upgrade chomp",
                env!("CARGO_PKG_VERSION")
            )));
        }
        let stated = file.as_object_mut().and_then(|file| file.remove("checksum"));
        if stated != Some(checksum(&file).into()) {
            return Err(Error::failed("the checksum does not match: the file was altered"));
        }
        let passes = file["residues"].as_object().map_or(0, |passes| passes.len());
        respell_big(&mut file, false, &|text| Some(text.as_str()?.parse::<u64>().ok()?.into()));
        let file: ResultFile = serde_json::from_value(file).map_err(damaged)?;
        if file.residues.len() != passes {
            return Err(Error::failed("the result file is damaged: a pass is there twice"));
        }
        Ok(file)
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
