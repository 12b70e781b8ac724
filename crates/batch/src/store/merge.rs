//! Gathers the finished passes of several directories into one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Instant;

use serde::Serialize;

use super::names::Name;
use super::passes::PassRecord;
use super::{Claim, Contents, JobFile, Store, disk, enter, now};
use crate::{Error, Family};

/// What merging has left in its directory. It serialises with the keys of `chomp merge --format json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// The job in a few words.
    pub job: String,
    /// The passes that are new to it.
    #[serde(rename = "passes_added")]
    pub added: usize,
    /// The finished passes that it holds now.
    #[serde(rename = "passes_finished")]
    pub finished: usize,
    /// The passes planned.
    #[serde(rename = "passes")]
    pub planned: usize,
    /// A sentence for each pass on which the directories disagree. Every version of such a pass is
    /// kept, none counts as finished, and the job will run it again.
    pub disputes: Vec<String>,
    /// Damaged files, which were passed over, a line for each.
    pub warnings: Vec<String>,
}

struct Source {
    job_file: JobFile,
    store: Store,
    contents: Contents,
}

impl Source {
    fn read(dir: &Path, family: Family) -> Result<Source, Error> {
        let (job_file, _) = JobFile::expect(dir)?;
        let store = Store::open(dir, &job_file.label, family);
        Ok(Source { contents: store.scan()?, job_file, store })
    }

    /// Refuses a directory whose passes would mean something else.
    fn check_like(&self, first: &Source, family: Family) -> Result<(), Error> {
        let (ours, theirs) = (&self.job_file.label, &first.job_file.label);
        let why = if ours.question != theirs.question {
            let held = theirs.contrast(ours);
            format!("they hold different questions, as the first is a checkpoint of {held}")
        } else if family(&ours.recipe) != family(&theirs.recipe) {
            "they use different methods or moduli, so their passes do not add up. Either can be \
             resumed by itself"
                .into()
        } else {
            return Ok(());
        };
        let (first, second) = (first.store.dir.display(), self.store.dir.display());
        Err(Error::Refused(format!("cannot merge {first} and {second}: {why}")))
    }
}

/// Adds the finished passes of `dirs`, which it only reads, to the job in `target`, which is made
/// if it is missing. It refuses directories of different jobs before it writes anything.
pub fn merge(dirs: &[&Path], target: &Path, family: Family) -> Result<Merged, Error> {
    let sources: Vec<Source> =
        dirs.iter().map(|dir| Source::read(dir, family)).collect::<Result<_, _>>()?;
    let first = sources.first().ok_or(Error::Refused("there is no directory to merge".into()))?;
    sources.iter().try_for_each(|source| source.check_like(first, family))?;

    let mut merged = Merged { job: first.job_file.label.description.clone(), ..Merged::default() };
    enter(target, &first.job_file.label, family, || Ok(first.job_file.planned), &mut drop)?;
    let mut own = Source::read(target, family)?;
    own.check_like(first, family)?;
    let waits_on = |_: &str, _| None;
    let _claim =
        Claim::take(&own.store, None, Instant::now(), waits_on).map_err(Error::before_work)?;
    own.contents = own.store.scan()?;

    // For each pass, its different readings and who has them.
    let mut versions = BTreeMap::<usize, BTreeMap<&[u64], Vec<&Source>>>::new();
    for source in [&own].into_iter().chain(&sources) {
        merged.warnings.extend(source.contents.damaged.iter().map(|(_, why)| why.clone()));
        for (&pass, readings) in &source.contents.finished {
            versions.entry(pass).or_default().entry(readings).or_default().push(source);
        }
    }
    let mut runs = BTreeMap::new();
    for (pass, versions) in versions {
        if let [(readings, holders)] = Vec::from_iter(&versions)[..] {
            merged.finished += 1;
            if !own.contents.finished.contains_key(&pass) {
                own.store.write_pass(pass, readings)?;
                runs.extend(&holders[0].contents.runs);
                merged.added += 1;
            }
        } else {
            merged.disputes.push(own.store.keep_disputed(pass, &versions)?);
        }
    }
    // The time of a directory counts once, when it first brings a pass.
    runs.into_iter().try_for_each(|(&run, record)| own.store.write(Name::Run(run), record))?;
    merged.planned = own.job_file.planned.max(merged.finished);
    Ok(merged)
}

impl Store {
    /// Keeps every version of a pass under a name that is never read, and says who had which.
    fn keep_disputed(
        &self,
        pass: usize,
        versions: &BTreeMap<&[u64], Vec<&Source>>,
    ) -> Result<String, Error> {
        let (name, mut kept) = (Name::Pass(pass), Vec::new());
        for (&readings, holders) in versions {
            // The name follows from the readings, so a later merge replaces no other version.
            let checksum = crc32fast::hash(format!("{readings:?}").as_bytes());
            let path = self.dir.join(format!("{name}.{checksum:08x}.disputed"));
            let record = PassRecord { time: now(), readings: readings.into() };
            self.publish(&path, &self.seal(name, &record), disk::rename)?;
            let dirs: BTreeSet<_> =
                holders.iter().map(|it| it.store.dir.to_string_lossy()).collect();
            kept.push(format!("that of {} as {}", Vec::from_iter(dirs).join(", "), path.display()));
        }
        self.remove(name)?;
        Ok(format!("the versions of pass {pass} disagree, and are kept: {}", kept.join("; ")))
    }
}
