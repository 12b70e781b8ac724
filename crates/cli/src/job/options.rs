//! The options that say how a job runs. None of them changes an answer.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chomp::{Build, Checkpoint, Groups, Method, Part, Route, Runner, Workers};
use clap::Args;
use clap::builder::RangedU64ValueParser;

use super::{JobOptions, Presentation, units};
use crate::choices::one_of;
use crate::delivery::OutputOptions;
use crate::error::{Error, Result, note, refuse};
use crate::progress::ProgressOptions;

const MOST_THREADS: u64 = 4096;

/// The options of a new job.
#[derive(Clone, Debug, Default, Args)]
pub struct RunOptions {
    /// Save the work in this directory; the same question resumes from it
    #[arg(long, value_name = "DIR", help_heading = "Checkpoints")]
    pub checkpoint: Option<PathBuf>,

    #[command(flatten)]
    pub saving: SavingOptions,

    #[command(flatten)]
    pub machine: MachineOptions,

    /// Force a kind of sweep
    #[arg(long, help_heading = "Tuning", value_parser = one_of(Method::ALL, Method::name))]
    method: Option<Method>,

    /// Sweep the whole lattice, or half of it and join
    #[arg(long, help_heading = "Tuning", value_parser = one_of(Route::ALL, Route::name))]
    route: Option<Route>,

    /// Force the layered sweep, with its diagonal C columns right of the poison (below if negative)
    #[arg(long, value_name = "C", help_heading = "Tuning", allow_negative_numbers = true)]
    cut: Option<i32>,

    /// Leave out the first K primes, so that a count has other primes than an earlier one
    #[arg(long, value_name = "K", help_heading = "Tuning")]
    skip_primes: Option<u8>,

    /// Whether to sweep where a theorem would answer. Only some commands offer it.
    #[arg(skip)]
    pub compute: bool,
}

/// What a run may use. A resumed job takes these afresh.
#[derive(Clone, Debug, Default, Args)]
pub struct MachineOptions {
    #[command(flatten)]
    pub progress: ProgressOptions,

    /// The threads of each worker [default: its share of the cores allowed]
    #[arg(long, value_name = "N", help_heading = "Resources")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    threads: Option<usize>,

    /// The memory of each worker, such as 16G [default: what the machine and the scheduler allow]
    #[arg(long, value_name = "SIZE", help_heading = "Resources", value_parser = units::size)]
    memory: Option<u64>,

    /// Split the workers into groups that run different passes; 1 has them all share each lattice
    /// [default: auto, the fastest that fits]
    #[arg(long, value_name = "G|auto", help_heading = "Resources")]
    groups: Option<Groups>,

    /// The bytes a second that each node can send, for the choice of the groups [default: 10G]
    #[arg(long, value_name = "SIZE", help_heading = "Resources", value_parser = units::size)]
    network: Option<u64>,

    /// Force the vector instructions [default: the best that the processor has]
    #[arg(long, help_heading = "Tuning", value_parser = ["avx512", "avx2", "portable"])]
    kernel: Option<String>,
}

/// The options that need a checkpoint directory.
#[derive(Clone, Debug, Default, Args)]
pub struct SavingOptions {
    /// How often to save inside a pass, such as 10m [default: as often as costs under 3 %]
    #[arg(long, value_name = "TIME", help_heading = "Checkpoints", value_parser = units::duration)]
    checkpoint_every: Option<Duration>,

    /// Cap the checkpoints, such as 500G; to fit, only finished passes are saved
    #[arg(long, value_name = "SIZE", help_heading = "Checkpoints", value_parser = units::size)]
    disk: Option<u64>,

    /// Save and exit with status 75 by this time from the start, such as 11h30m or 1-12:00:00
    #[arg(long, value_name = "TIME", help_heading = "Checkpoints", value_parser = units::duration)]
    time_limit: Option<Duration>,

    /// Run the K-th of N shares of a count's passes; `chomp resume` joins them
    #[arg(long, value_name = "K/N", help_heading = "Checkpoints")]
    part: Option<Part>,
}

fn first_given(options: &[(&'static str, bool)]) -> Option<&'static str> {
    options.iter().find(|(_, given)| *given).map(|(name, _)| *name)
}

impl RunOptions {
    /// A runner with all these options but the checkpoint. All workers call it together.
    pub fn runner<'a>(&self, workers: Workers<'a>) -> Result<Runner<'a>> {
        let runner = self.machine.runner(workers)?.compute(self.compute);
        Ok(runner.method(self.method).route(self.route).cut(self.cut).skip_primes(self.skip_primes))
    }

    /// Where and when to save, if at all.
    pub fn checkpoint(&self) -> Result<Option<Checkpoint>> {
        match (&self.checkpoint, self.saving.given()) {
            (Some(directory), _) => Ok(Some(self.saving.checkpoint(directory))),
            (None, None) => Ok(None),
            (None, Some(option)) => {
                Err(Error::Input(format!("{option} needs --checkpoint DIR, to save the work in")))
            }
        }
    }

    /// Refuses the options of checkpoints, for work that `what` names and that is not saved.
    pub fn refuse_saving(&self, what: &str) -> Result<()> {
        refuse(self.checkpoint.as_ref().map(|_| "--checkpoint").or(self.saving.given()), what)
    }

    /// Refuses `--groups` too, for work that one worker does.
    pub fn refuse_batch(&self, what: &str) -> Result<()> {
        self.refuse_saving(what)?;
        refuse(self.machine.groups.map(|_| "--groups"), what)
    }

    /// Refuses every option, for work that needs no sweep.
    pub fn refuse_all(&self, what: &str) -> Result<()> {
        self.refuse_batch(what)?;
        let given = first_given(&[
            ("--threads", self.machine.threads.is_some()),
            ("--memory", self.machine.memory.is_some()),
            ("--network", self.machine.network.is_some()),
            ("--kernel", self.machine.kernel.is_some()),
            ("--method", self.method.is_some()),
            ("--route", self.route.is_some()),
            ("--cut", self.cut.is_some()),
            ("--skip-primes", self.skip_primes.is_some()),
        ]);
        refuse(given, what)
    }
}

/// The options of work that one thread does, and that nothing saves.
#[derive(Clone, Debug, Args)]
pub struct SoloOptions {
    #[command(flatten)]
    answer: OutputOptions,

    #[command(flatten)]
    progress: ProgressOptions,

    /// The memory that it may use, such as 512M or 16G [default: what the machine allows]
    #[arg(long, value_name = "SIZE", help_heading = "Resources", value_parser = units::size)]
    memory: Option<u64>,
}

impl From<SoloOptions> for JobOptions {
    fn from(SoloOptions { answer, progress, memory }: SoloOptions) -> JobOptions {
        let machine = MachineOptions { progress, memory, ..MachineOptions::default() };
        let presentation = Presentation { answer, ..Presentation::default() };
        JobOptions { presentation, run: RunOptions { machine, ..RunOptions::default() } }
    }
}

impl MachineOptions {
    pub fn note_a_poison(&self, is_added: bool, workers: Workers<'_>) {
        if is_added && workers.is_first() && !self.progress.quiet {
            note("note: a poset with no least element gets a poison added below it");
        }
    }

    /// All workers call it together, since their processors may differ.
    pub fn runner<'a>(&self, workers: Workers<'a>) -> Result<Runner<'a>> {
        if let Some(name) = &self.kernel {
            check_kernel(name, workers)?;
        }
        let runner = Runner::new().workers(workers).groups(self.groups).network(self.network);
        Ok(runner.threads(self.threads).memory(self.memory).kernel(self.kernel.as_deref()))
    }
}

fn check_kernel(name: &str, workers: Workers<'_>) -> Result<()> {
    let available = Build::current().kernels;
    let has_it = available.contains(&name);
    let first_has_it = workers.broadcast(|| has_it);
    if has_it {
        return Ok(());
    }
    let available = available.join(", ");
    let error = format!("this processor cannot run --kernel {name}; it has {available}");
    if first_has_it {
        note(format_args!("error: on one of the workers: {error}"));
    }
    Err(Error::Input(error))
}

impl SavingOptions {
    fn given(&self) -> Option<&'static str> {
        first_given(&[
            ("--checkpoint-every", self.checkpoint_every.is_some()),
            ("--disk", self.disk.is_some()),
            ("--time-limit", self.time_limit.is_some()),
            ("--part", self.part.is_some()),
        ])
    }

    pub fn checkpoint(&self, directory: &Path) -> Checkpoint {
        let checkpoint = Checkpoint::new(directory).every(self.checkpoint_every).disk(self.disk);
        checkpoint.time_limit(self.time_limit).part(self.part)
    }
}
