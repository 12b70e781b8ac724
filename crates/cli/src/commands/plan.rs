//! `chomp plan`.

mod report;
mod submission;

use chomp::{Format, Question, Runner, Workers};
use clap::builder::RangedU64ValueParser;
use clap::{Args, Subcommand};

use super::bar::BarJob;
use super::jobs::JobCommand;
use super::resume::Resume;
use super::verify::Verify;
use crate::choices::offer;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result, note, refuse};
use crate::facts;
use crate::job::{JobOptions, Request, RunOptions, units};
use submission::Saving;

const MOST_WORKERS: u64 = 1 << 20;

/// Say what a job would take, without running it
#[derive(Debug, Args)]
#[command(
    after_help = "Put `plan` before any job's command line. The job's own files are not touched. Nodes are taken
to be like this machine unless --threads and --memory say otherwise. Formats: text, json.

Examples:
  chomp plan count 18x18
  chomp plan count 22x22 --nodes 8 --threads 64 --memory 240G
  chomp plan count 22x22 --workers 16 --workers-per-node 2 --threads 32 --memory 120G
  chomp plan resume run --workers 4 --network 3G
  chomp plan solve 20x20 --table --format json"
)]
#[command(mut_args(offer(&[facts::FORMATS])))]
pub struct Plan {
    /// Choose the workers for this many nodes, and print the command to submit. --threads and
    /// --memory then describe a whole node
    #[arg(long, global = true, value_name = "N", help_heading = "Plan")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_WORKERS))]
    nodes: Option<usize>,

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
    /// The second run that checks a result file
    Verify(Box<Verify>),
}

impl Plan {
    pub fn run<'a>(self, workers: Workers<'a>) -> Result<()> {
        let of =
            |job: &JobOptions| (job.presentation.answer.clone(), job.run.machine.progress.quiet);
        let (own, is_quiet) = match &self.subject {
            Subject::Job(job) => of(job.options()),
            Subject::Bar(job) => of(&job.options()),
            Subject::Verify(verify) => of(&verify.options),
            Subject::Resume(resume) => {
                (resume.presentation.answer.clone(), resume.machine.progress.quiet)
            }
        };
        let format = self.output.format.or(own.format.filter(|&format| format == Format::Json));
        let output = OutputOptions { format, ..self.output };
        output.format().among(facts::FORMATS)?;
        if self.nodes.is_some() {
            let given = self.workers.map(|_| "--workers");
            let given = given.or(self.workers_per_node.map(|_| "--workers-per-node"));
            refuse(given, "--nodes, which chooses the workers")?;
        }
        let imagine = |runner: Runner<'a>| {
            let runner = runner.planning_for(self.workers, self.workers_per_node);
            runner.planning_for_nodes(self.nodes).network(self.network)
        };
        let planned = self.subject.plan(workers, imagine);
        let facts = match planned {
            Ok(None) => return Ok(()),
            Err(Error::TooLarge { .. }) if !workers.is_first() => return Ok(()),
            Err(Error::TooLarge { message, log10_positions, log10_bytes }) => {
                report::too_large(message, log10_positions, log10_bytes)
            }
            Err(error) => return Err(error),
            Ok(Some((plan, saving))) => {
                let mut facts = report::facts(&plan);
                if let Some(nodes) = self.nodes {
                    let command = submission::command(&plan, nodes, self.network, saving);
                    command.iter().for_each(|command| facts.line("submit", command));
                    facts.keys.insert("command".into(), command.into());
                }
                facts
            }
        };
        if let (Some(path), false) = (own.output, is_quiet) {
            let path = path.display();
            note(format_args!(
                "note: {path} is left for the job; `plan --output FILE …` saves a plan"
            ));
        }
        output.open()?;
        facts.write(&output, "plan")
    }
}

impl Subject {
    /// Plans on the first worker, with a runner that `imagine` has given its workers.
    fn plan<'a>(
        self,
        workers: Workers<'a>,
        imagine: impl FnOnce(Runner<'a>) -> Runner<'a>,
    ) -> Result<Option<(chomp::Plan, Saving)>> {
        let request = match self {
            Subject::Job(job) => job.request(workers)?,
            Subject::Bar(job) => job.request()?,
            Subject::Resume(resume) => {
                return Ok(resume.plan(workers, imagine)?.map(|plan| (plan, Saving::Given)));
            }
            Subject::Verify(verify) => {
                let run = verify.second_run(workers)?;
                let plan = |runner: Runner<'a>| Ok(imagine(runner).plan_recompute(&run)?);
                return on_first(&verify.options.run, workers, true, plan);
            }
        };
        let Request { asked, options, .. } = &request;
        on_first(options, workers, asked.question.can_be_saved(), |runner| {
            refuse(asked.line_by_line.as_ref().map(|_| "--line-by-line"), "plan")?;
            request.check()?;
            imagine(runner).plan(&asked.question).map_err(|error| asked.blame(error))
        })
    }
}

/// Has the first worker plan a new job.
fn on_first<'a>(
    options: &RunOptions,
    workers: Workers<'a>,
    can_be_saved: bool,
    plan: impl FnOnce(Runner<'a>) -> Result<chomp::Plan>,
) -> Result<Option<(chomp::Plan, Saving)>> {
    let runner = options.runner(workers)?.checkpoint(options.checkpoint()?);
    if !workers.is_first() {
        return Ok(None);
    }
    let saving = match options.checkpoint {
        Some(_) => Saving::Given,
        None if can_be_saved => Saving::ToAdd,
        None => Saving::Impossible,
    };
    let _meter = options.machine.progress.meter(workers, "plan");
    Ok(Some((plan(runner)?, saving)))
}
