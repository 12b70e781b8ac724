//! `chomp plan`.

use std::fmt::Display;

use chomp_batch::{Bytes, Resources, Seconds, World};
use chomp_engine::{Kernel, Needs};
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
use crate::report::{Fact, write_facts};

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
        let meter = machine.progress.meter(world, "plan");
        let facts = match self.job {
            Job::Positions(command) if command.is_list() => command.plan_list(&planner),
            job => match job.request(world) {
                Ok(_) if !world.is_first() => return Ok(()),
                request => request.and_then(|request| planner.request(&request)),
            },
        };
        drop(meter);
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
    kernel: Kernel,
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
        let mut plan = chomp_batch::plan(&*solver, self.resources, self.options.machine.groups())?;
        if !plan.fits {
            plan.fewest_workers = plan.fewest_workers.or_else(|| self.fewest_otherwise(question));
        }
        Ok(self.facts(describe(question), &recipe, &plan))
    }

    /// The best sweep for these workers may be one that no others can share. A crowd gets another.
    fn fewest_otherwise(&self, question: &Question) -> Option<usize> {
        const CROWD: usize = 1024;
        let mut tuning = self.options.tuning(self.resources);
        tuning.crew.workers = CROWD;
        let solver = question.solver(&question.choose(&tuning).ok()?, self.kernel).ok()?;
        chomp_batch::fewest_workers(&*solver, self.resources)
    }

    fn facts(&self, job: String, recipe: &Recipe, plan: &chomp_batch::Plan) -> Vec<Fact> {
        let (workers, threads) = (self.resources.workers, plan.layout.threads());
        let is_layered = recipe.method == Method::Layered;
        let method = [
            Some(recipe.method.name().to_owned()),
            is_layered.then(|| format!("cut {}", recipe.cut)),
            recipe.transposed.then(|| "transposed".into()),
            recipe.symmetric.then(|| "with symmetry".into()),
        ];
        let method = method.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let (disk, least) = (Bytes(plan.disk), Bytes(plan.least_disk));
        let disk = format!("{disk} for checkpoints; {least} for finished passes alone");
        let balance = format!("{:.0}%", 100.0 * plan.balance);
        let warnings = self.warnings(plan);
        let lines = warnings.iter().map(|warning| format!("warning: {warning}"));
        let details = [
            ("method", json!(recipe.method), line("method", method)),
            ("cut", json!(is_layered.then_some(recipe.cut)), None),
            ("transposed", json!(recipe.transposed), None),
            ("symmetric", json!(recipe.symmetric), None),
            ("passes", json!(plan.passes), line("passes", plan.passes)),
            ("workers", json!(workers), line("workers", workers)),
            ("groups", json!(plan.layout.groups), line("groups", plan.layout.groups)),
            ("threads", json!(threads), line("threads", format!("{threads} a worker"))),
            ("disk_bytes", whole(plan.disk), line("disk", disk)),
            ("least_disk_bytes", whole(plan.least_disk), None),
            ("exchanged_bytes", whole(plan.exchanged), line("exchanged", Bytes(plan.exchanged))),
            ("balance", json!(plan.balance), line("load balance", balance)),
        ];
        let mut facts = subject(job, plan.positions);
        facts.extend(details);
        facts.extend(self.cost(plan.memory, plan.seconds));
        facts.extend(verdict(plan.fits, plan.fewest_workers));
        facts.push(("warnings", json!(warnings), lines.reduce(|a, b| a + "\n" + &b)));
        facts
    }

    /// The plan of a list, which one thread streams.
    pub fn streamed(&self, job: String, needs: Needs) -> Vec<Fact> {
        let fits = needs.memory <= self.resources.memory;
        let mut facts = subject(job, needs.positions);
        facts.extend(self.cost(needs.memory, needs.seconds));
        facts.extend(verdict(fits, fits.then_some(1)));
        facts.push(("warnings", json!([]), None));
        facts
    }

    fn cost(&self, memory: f64, seconds: f64) -> [Fact; 3] {
        let cap = self.resources.memory;
        let share = format!("{} a worker, of {}", Bytes(memory), Bytes(cap));
        [
            ("memory_bytes", whole(memory), line("memory", share)),
            ("memory_limit_bytes", whole(cap), None),
            ("seconds", json!(seconds), line("time", format!("about {}", Seconds(seconds)))),
        ]
    }

    fn warnings(&self, plan: &chomp_batch::Plan) -> Vec<String> {
        let mut warnings = Vec::from_iter(plan.unsaved.clone());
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
            Some(cap) if cap < plan.disk => warnings
                .push("--disk holds only finished passes; a stop loses those under way".into()),
            _ => {}
        }
        warnings
    }
}

fn line(name: &str, text: impl Display) -> Option<String> {
    Some(format!("{name}: {text}"))
}

fn subject(job: String, positions: f64) -> Vec<Fact> {
    // Exact where a float is.
    let count =
        if positions < 9e15 { format!("{positions:.0}") } else { format!("{positions:.3e}") };
    vec![
        ("job", json!(job), line("job", job)),
        ("positions", json!(count), line("positions", count)),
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
