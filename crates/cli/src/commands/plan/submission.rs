//! The command that submits a planned job to Slurm.

use chomp::Plan;

/// A worker is given this many times its planned memory, and this many bytes for MPI besides.
const SPARE_MEMORY: (f64, f64) = (1.2, 512e6);
/// A job is given this many times its planned time, and these minutes to start and to save.
const SPARE_TIME: (f64, f64) = (1.5, 15.0);
/// A longer job requeues itself.
const MOST_MINUTES: f64 = 12.0 * 60.0;
/// The options that the scheduler's own replace, or that are written anew.
const LEFT_OUT: [&str; 4] = ["--nodes", "--threads", "--memory", "--network"];

/// Whether a job has the checkpoint that the job script needs.
#[derive(Clone, Copy, PartialEq)]
pub enum Saving {
    Given,
    ToAdd,
    Impossible,
}

/// `None` for a job that does not fit, or that is no work for a cluster.
pub fn command(plan: &Plan, nodes: usize, network: Option<u64>, saving: Saving) -> Option<String> {
    let is_for_a_cluster = plan.fits && plan.theorem.is_none() && saving != Saving::Impossible;
    let sweep = plan.sweep.as_ref().filter(|_| is_for_a_cluster)?;
    let per_node = sweep.workers_per_node;
    let memory = (plan.memory * SPARE_MEMORY.0 + SPARE_MEMORY.1).min(plan.memory_limit);
    let mebibytes = (memory * per_node as f64 / f64::from(1 << 20)).ceil();
    let minutes = (plan.seconds / 60.0 * SPARE_TIME.0 + SPARE_TIME.1).min(MOST_MINUTES) as u32;

    let mut words = job_words(std::env::args_os().map(|word| word.to_string_lossy().into()));
    words.extend(network.into_iter().flat_map(|bytes| ["--network".into(), bytes.to_string()]));
    if saving == Saving::ToAdd {
        words.extend(["--checkpoint".into(), "run".into()]);
    }
    Some(format!(
        "jobs/slurm-requeue --nodes={nodes} --ntasks-per-node={per_node} --cpus-per-task={} \
         --mem={mebibytes}M --time={}:{:02}:00 -- {}",
        sweep.threads,
        minutes / 60,
        minutes % 60,
        shlex::try_join(words.iter().map(String::as_str)).ok()?
    ))
}

/// The job's own words in `chomp plan OPTION… JOB…`. Every option of `plan` takes a value.
fn job_words(line: impl Iterator<Item = String>) -> Vec<String> {
    let (mut line, mut words) = (line.skip(2), Vec::new());
    while let Some(word) = line.next() {
        let name = word.split('=').next().unwrap_or_default();
        if !(LEFT_OUT.contains(&name) || words.is_empty() && word.starts_with('-')) {
            words.push(word);
        } else if name == word && (word.starts_with("--") || word.len() == 2) {
            line.next();
        }
    }
    words
}
