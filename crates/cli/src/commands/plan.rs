//! `chomp plan`.

use chomp_batch::{Bytes, Resources, Seconds, World};
use chomp_games::{Method, Question, Recipe};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use serde_json::{Value, json};

use super::Job;
use crate::answers::describe;
use crate::error::{Error, Result, note};
use crate::input::Asked;
use crate::job::{JobOptions, Request, RunOptions};
use crate::output::{Format, OutputOptions};
use crate::report::{Fact, plain, write_facts};

const MOST_WORKERS: u64 = 1 << 20;

/// Say what a job would take, without running it
#[derive(Debug, Args)]
#[command(
    after_help = "Put `plan` before any job's command line. The job's own files are not touched. Nodes are taken
to be like this machine unless --threads and --memory say otherwise. Formats: text, json.

Examples:
  chomp plan count 18x18
  chomp plan count 22x22 --workers 16 --workers-per-node 2 --threads 32 --memory 120G
  chomp plan solve 20x20 --table --format json"
)]
pub struct Plan {
    /// Plan for this many workers [default: those started, or 1]
    #[arg(long, global = true, value_name = "N", help_heading = "Plan")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_WORKERS))]
    workers: Option<usize>,

    /// How many workers share each node's cores and memory [default: 1]
    #[arg(long, global = true, value_name = "K", help_heading = "Plan")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_WORKERS))]
    workers_per_node: Option<usize>,

    #[command(flatten)]
    output: OutputOptions,

    #[command(subcommand)]
    job: Job,
}

impl Job {
    fn options(&self) -> &JobOptions {
        match self {
            Job::Count(command) => &command.options,
            Job::Solve(command) => &command.options,
            Job::Grundy(command) => &command.options,
            Job::Positions(command) => &command.options,
            Job::Census(command) => &command.options,
            Job::Periods(command) => &command.options,
            Job::GrundyPeriods(command) => &command.options,
            Job::Polynomial(command) => &command.options,
        }
    }
}

impl Plan {
    pub fn run(self, world: &World) -> Result<()> {
        let JobOptions { presentation, run: options } = self.job.options();
        let (options, own) = (options.clone(), presentation.answer.clone());
        let format = self.output.format.or(own.format.filter(|&format| format == Format::Json));
        let output = OutputOptions { format, ..self.output };
        let workers = self.workers.unwrap_or(world.workers());
        let per_node = self.workers_per_node.unwrap_or(1).min(workers);
        let machine = &options.machine;
        let resources = Resources::imagine(workers, per_node, machine.threads, machine.memory);
        let kernel = machine.kernel(world)?;
        let planner = Planner { options: &options, resources: &resources, kernel };
        let facts = match self.job {
            Job::Positions(command) if command.is_list() => command.plan_list(&planner),
            job => match job.request(world) {
                Ok(_) if !world.is_first() => return Ok(()),
                request => request.and_then(|request| planner.request(&request)),
            },
        };
        let facts = match facts {
            Err(Error::TooLarge { message, log10_positions, log10_bytes }) => {
                too_large(message, log10_positions, log10_bytes)
            }
            facts => facts?,
        };
        if !world.is_first() {
            return Ok(());
        }
        if let (Some(path), false) = (own.output, machine.progress.quiet) {
            let path = path.display();
            note(format_args!(
                "note: {path} is left for the job; `plan --output FILE …` saves a plan"
            ));
        }
        let mut out = output.open(&[Format::Text, Format::Json])?;
        write_facts(&mut out, "plan", facts)?;
        out.finish()
    }
}

pub struct Planner<'a> {
    pub options: &'a RunOptions,
    pub resources: &'a Resources,
    pub kernel: chomp_engine::Kernel,
}

impl Planner<'_> {
    /// The jobs of a file run one after another, so the plan is that of the largest.
    fn request(&self, request: &Request) -> Result<Vec<Fact>> {
        request.check()?;
        let questions: Vec<&Question> = match &request.asked {
            Asked::One(question) => vec![question],
            Asked::List(_, questions) => questions.iter().map(|(_, question)| question).collect(),
        };
        let tuning = self.options.tuning(self.resources);
        let mut largest: Option<((bool, f64), _, _, _)> = None;
        for question in questions {
            let named = |refusal| Error::from(refusal).at(describe(question));
            let recipe = question.choose(&tuning).map_err(named)?;
            let solver = question.solver(&recipe, self.kernel).map_err(named)?;
            let needs = solver.needs(tuning.crew);
            let size = (needs.memory > tuning.memory, needs.positions);
            if largest.as_ref().is_none_or(|(most, ..)| size > *most) {
                largest = Some((size, question, recipe, solver));
            }
        }
        let Some((_, question, recipe, solver)) = largest else { return Ok(Vec::new()) };
        let plan = chomp_batch::plan(&*solver, self.resources, self.options.machine.groups())?;
        Ok(self.facts(describe(question), &recipe, &plan))
    }

    pub fn facts(&self, job: String, recipe: &Recipe, plan: &chomp_batch::Plan) -> Vec<Fact> {
        let chomp_batch::Plan {
            passes, layout, memory, disk, least_disk, exchanged, balance, ..
        } = *plan;
        let Resources { workers, threads, memory: cap, .. } = *self.resources;
        let is_layered = recipe.method == Method::Layered;
        let method = [
            Some(plain(&json!(recipe.method))),
            is_layered.then(|| format!("cut {}", recipe.cut)),
            recipe.transposed.then(|| "transposed".into()),
            recipe.symmetric.then(|| "with symmetry".into()),
        ];
        let method = method.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let fewest = plan.fewest_workers.map_or("no number is enough".into(), |n| n.to_string());
        let line = |name: &str, text: String| Some(format!("{name}: {text}"));
        let disk_text = format!(
            "{} for checkpoints; {} for finished passes alone",
            Bytes(disk),
            Bytes(least_disk)
        );
        let mut facts = vec![
            ("job", json!(job), line("job", job)),
            ("positions", count(plan.positions), line("positions", plain(&count(plan.positions)))),
            ("method", json!(recipe.method), line("method", method)),
            ("cut", json!(is_layered.then_some(recipe.cut)), None),
            ("transposed", json!(recipe.transposed), None),
            ("symmetric", json!(recipe.symmetric), None),
            ("passes", json!(passes), line("passes", passes.to_string())),
            ("workers", json!(workers), line("workers", workers.to_string())),
            ("groups", json!(layout.groups), line("groups", layout.groups.to_string())),
            ("threads", json!(threads), line("threads", format!("{threads} a worker"))),
            (
                "memory_bytes",
                whole(memory),
                line("memory", format!("{} a worker, of {}", Bytes(memory), Bytes(cap))),
            ),
            ("memory_limit_bytes", whole(cap), None),
            ("disk_bytes", whole(disk), line("disk", disk_text)),
            ("least_disk_bytes", whole(least_disk), None),
            (
                "seconds",
                json!(plan.seconds),
                line("time", format!("about {}", Seconds(plan.seconds))),
            ),
            ("exchanged_bytes", whole(exchanged), line("exchanged", Bytes(exchanged).to_string())),
            ("balance", json!(balance), line("load balance", format!("{:.0}%", 100.0 * balance))),
            ("fits", json!(plan.fits), line("fits", if plan.fits { "yes" } else { "no" }.into())),
            ("fewest_workers", json!(plan.fewest_workers), line("fewest workers", fewest)),
        ];
        let warnings = self.warnings(plan);
        let lines = warnings.iter().map(|warning| format!("warning: {warning}"));
        facts.push(("warnings", json!(warnings), lines.reduce(|a, b| a + "\n" + &b)));
        facts
    }

    fn warnings(&self, plan: &chomp_batch::Plan) -> Vec<String> {
        let mut warnings = Vec::new();
        let crew = plan.layout.crew;
        let cores = crew.workers * crew.threads;
        if let Some(widest) = plan.widest_layer.filter(|&widest| widest < cores && crew.workers > 1)
        {
            let advice = if plan.passes > 1 { "more --groups" } else { "fewer workers" };
            warnings.push(format!(
                "the layers are too narrow: the widest keeps {widest} of the {cores} cores of a \
                 pass busy; try {advice}"
            ));
        }
        match self.options.saving.disk.map(|cap| cap as f64) {
            Some(cap) if cap < plan.least_disk => warnings.push("--disk is too small".into()),
            Some(cap) if cap < plan.disk => {
                warnings.push("--disk holds only finished passes".into())
            }
            _ => {}
        }
        warnings
    }
}

/// A number of positions, exact where a float is.
fn count(positions: f64) -> Value {
    json!(if positions < 9e15 { format!("{positions:.0}") } else { format!("{positions:.3e}") })
}

fn whole(bytes: f64) -> Value {
    if bytes < 9e15 { json!(bytes.ceil() as u64) } else { json!(bytes) }
}

/// The plan of a job that is refused from a lower bound.
fn too_large(message: String, log10_positions: f64, log10_bytes: Option<f64>) -> Vec<Fact> {
    let at_least = |name: &str, log10: f64, unit: &str| {
        format!("{name}: at least 10^{:.0}{unit}", log10.floor())
    };
    vec![
        (
            "log10_positions",
            json!(log10_positions),
            Some(at_least("positions", log10_positions, "")),
        ),
        (
            "log10_memory_bytes",
            json!(log10_bytes),
            log10_bytes.map(|log10| at_least("memory", log10, " bytes")),
        ),
        ("fits", json!(false), Some("fits: no".into())),
        ("fewest_workers", Value::Null, Some("fewest workers: no number is enough".into())),
        ("warnings", json!([message]), Some(format!("warning: {message}"))),
    ]
}
