//! `chomp plan`.

use chomp::{Format, Runner, SweepPlan, Theorem, Workers};
use chomp_batch::{Bytes, Seconds};
use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::bar::BarJob;
use super::jobs::JobCommand;
use super::resume::Resume;
use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result, note, refuse};
use crate::facts::{self, Fact, line};
use crate::job::{JobOptions, Request, RunOptions, units};

const MOST_WORKERS: u64 = 1 << 20;

/// Say what a job would take, without running it
#[derive(Debug, Args)]
#[command(
    after_help = "Put `plan` before any job's command line. The job's own files are not touched. Nodes are taken
to be like this machine unless --threads and --memory say otherwise. Formats: text, json.

Examples:
  chomp plan count 18x18
  chomp plan count 22x22 --workers 16 --workers-per-node 2 --threads 32 --memory 120G
  chomp plan resume run --workers 4 --network 3G
  chomp plan solve 20x20 --table --format json"
)]
#[command(mut_arg("format", offer(&[facts::FORMATS])))]
pub struct Plan {
    /// Plan for this many workers [default: those started, or 1]
    #[arg(long, global = true, value_name = "N", help_heading = "Plan")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_WORKERS))]
    workers: Option<usize>,

    /// How many workers share each node's cores and memory [default: 1]
    #[arg(long, global = true, value_name = "K", help_heading = "Plan")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_WORKERS))]
    workers_per_node: Option<usize>,

    /// The bytes a second that each node can send, and receive [default: 10G]
    #[arg(long, global = true, value_name = "SIZE", help_heading = "Plan", value_parser = units::size)]
    network: Option<u64>,

    #[command(flatten)]
    output: OutputOptions,

    #[command(subcommand)]
    subject: Subject,
}

#[derive(Debug, Subcommand)]
enum Subject {
    #[command(flatten)]
    Job(Box<JobCommand>),
    /// A question about chocolate bars
    #[command(subcommand)]
    Bar(Box<BarJob>),
    /// What is left of a checkpointed job
    Resume(Box<Resume>),
}

impl Plan {
    pub fn run<'a>(self, workers: Workers<'a>) -> Result<()> {
        let of =
            |job: &JobOptions| (job.presentation.answer.clone(), job.run.machine.progress.quiet);
        let (own, is_quiet) = match &self.subject {
            Subject::Job(job) => of(job.options()),
            Subject::Bar(job) => of(&job.options()),
            Subject::Resume(resume) => {
                (resume.presentation.answer.clone(), resume.machine.progress.quiet)
            }
        };
        let format = self.output.format.or(own.format.filter(|&format| format == Format::Json));
        let output = OutputOptions { format, ..self.output };
        output.format().among(facts::FORMATS)?;
        let imagine = |runner: Runner<'a>| {
            runner.planning_for(self.workers, self.workers_per_node).network(self.network)
        };
        let facts = match self.subject {
            Subject::Job(job) => {
                let is_eaten = matches!(&*job, JobCommand::Count(count) if count.eaten);
                refuse(is_eaten.then_some("plan"), "count --eaten, which is no batch job")?;
                of_job(job.options().run.clone(), || job.request(workers), workers, imagine)?
            }
            Subject::Bar(job) => of_job(job.options().run, || job.request(), workers, imagine)?,
            Subject::Resume(resume) => resume.plan(workers, imagine)?.as_ref().map(facts),
        };
        let Some(facts) = facts else { return Ok(()) };
        if let (Some(path), false) = (own.output, is_quiet) {
            let path = path.display();
            note(format_args!(
                "note: {path} is left for the job; `plan --output FILE …` saves a plan"
            ));
        }
        output.open()?;
        facts::write(&output, "plan", &facts)
    }
}

/// The plan of a new job, on the first worker.
fn of_job<'a>(
    options: RunOptions,
    request: impl FnOnce() -> Result<Request>,
    workers: Workers<'a>,
    imagine: impl FnOnce(Runner<'a>) -> Runner<'a>,
) -> Result<Option<Vec<Fact>>> {
    let runner = imagine(options.runner(workers)?.checkpoint(options.checkpoint()?));
    let plan = |request: Request| {
        refuse(request.asked.line_by_line.as_ref().map(|_| "--line-by-line"), "plan")?;
        request.check()?;
        let runner = runner.compute(request.options.compute);
        let _meter = options.machine.progress.meter(workers, "plan");
        runner.plan(&request.asked.question).map_err(|error| request.asked.blame(error))
    };
    match request() {
        Ok(_) | Err(Error::TooLarge { .. }) if !workers.is_first() => Ok(None),
        request => match request.and_then(plan) {
            Err(Error::TooLarge { message, log10_positions, log10_bytes }) => {
                Ok(Some(too_large(message, log10_positions, log10_bytes)))
            }
            plan => Ok(Some(facts(&plan?))),
        },
    }
}

fn facts(plan: &chomp::Plan) -> Vec<Fact> {
    let chomp::Plan { ref job, positions, memory, memory_limit, seconds, .. } = *plan;
    // Exact where a float is.
    let count =
        if positions < 9e15 { format!("{positions:.0}") } else { format!("{positions:.3e}") };
    let share = format!("{} a worker, of {}", Bytes(memory), Bytes(memory_limit));
    let warnings = plan.warnings.iter().filter_map(|warning| line("warning", warning));
    let (at_most, time) = match plan.open_ended {
        true => {
            ("at most ", format!("unknown; about {} if it searches to its limit", Seconds(seconds)))
        }
        false => ("", format!("about {}", Seconds(seconds))),
    };
    let theorem = plan.theorem.and_then(|theorem| line("answered by", theorem));
    let mut facts = vec![
        ("job", json!(job), line("job", job)),
        ("theorem", json!(plan.theorem.map(Theorem::name)), theorem),
        ("positions", json!(count), line("positions", format!("{at_most}{count}"))),
    ];
    // Where a theorem answers, only JSON keeps the keys of the sweep.
    let shown = |(key, value, text): Fact| (key, value, text.filter(|_| plan.theorem.is_none()));
    facts.extend(plan.sweep.iter().flat_map(sweep_facts).map(shown));
    facts.extend([
        ("memory_bytes", whole(memory), line("memory", share)),
        ("memory_limit_bytes", whole(memory_limit), None),
        ("seconds", json!(seconds), line("time", time)),
        ("open_ended", json!(plan.open_ended), None),
    ]);
    facts.extend(verdict(plan.fits, plan.fewest_workers));
    facts.push(("warnings", json!(plan.warnings), warnings.reduce(|a, b| a + "\n" + &b)));
    facts
}

fn sweep_facts(sweep: &SweepPlan) -> Vec<Fact> {
    let SweepPlan { passes, workers, groups, threads, exchanged, balance, .. } = *sweep;
    let method = [
        Some(sweep.method.to_string()),
        sweep.cut.map(|cut| format!("cut {cut}")),
        sweep.transposed.then(|| "transposed".into()),
        sweep.symmetric.then(|| "with symmetry".into()),
    ];
    let method = method.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let (disk, least) = (Bytes(sweep.disk), Bytes(sweep.least_disk));
    let disk = format!("{disk} for checkpoints; {least} for finished passes alone");
    let (computing, network) = (sweep.computing_seconds, sweep.network_seconds);
    let both = format!("busy for {}, beside {} of computing", Seconds(network), Seconds(computing));
    vec![
        ("method", json!(sweep.method), line("method", method)),
        ("route", json!(sweep.route), line("route", sweep.route)),
        ("cut", json!(sweep.cut), None),
        ("transposed", json!(sweep.transposed), None),
        ("symmetric", json!(sweep.symmetric), None),
        ("passes", json!(passes), line("passes", passes)),
        ("workers", json!(workers), line("workers", workers)),
        ("groups", json!(groups), line("groups", groups)),
        ("threads", json!(threads), line("threads", format!("{threads} a worker"))),
        ("disk_bytes", whole(sweep.disk), line("disk", disk)),
        ("least_disk_bytes", whole(sweep.least_disk), None),
        ("exchanged_bytes", whole(exchanged), line("exchanged", Bytes(exchanged))),
        ("computing_seconds", json!(computing), None),
        ("network_seconds", json!(network), line("network", both).filter(|_| network > 0.0)),
        ("balance", json!(balance), line("load balance", format!("{:.0}%", 100.0 * balance))),
    ]
}

fn verdict(fits: bool, fewest_workers: Option<usize>) -> [Fact; 2] {
    let fewest = fewest_workers.map_or("no number is enough".into(), |workers| workers.to_string());
    [
        ("fits", json!(fits), line("fits", if fits { "yes" } else { "no" })),
        ("fewest_workers", json!(fewest_workers), line("fewest workers", fewest)),
    ]
}

fn whole(bytes: f64) -> Value {
    if bytes < 9e15 { json!(bytes.ceil() as u64) } else { json!(bytes) }
}

/// The plan of a job that is refused from a lower bound or a limit.
fn too_large(message: String, log10_positions: Option<f64>, log10_bytes: Option<f64>) -> Vec<Fact> {
    let at_least = |log10: f64| format!("at least 10^{}", log10.floor());
    let positions = log10_positions.and_then(|log10| line("positions", at_least(log10)));
    let memory = log10_bytes.and_then(|log10| line("memory", at_least(log10) + " bytes"));
    let mut facts = vec![
        ("log10_positions", json!(log10_positions), positions),
        ("log10_memory_bytes", json!(log10_bytes), memory),
    ];
    facts.extend(verdict(false, None));
    facts.push(("warnings", json!([message]), line("warning", message)));
    facts
}
