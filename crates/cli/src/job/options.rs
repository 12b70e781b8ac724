//! The options that say how a job runs. None of them changes an answer.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chomp_batch::{Checkpoint, Groups, Part, Resources, World};
use chomp_engine::Kernel;
use chomp_games::{Method, Tuning};
use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use super::units;
use crate::error::{Error, Result, note};
use crate::progress::ProgressOptions;
use crate::version::kernel_names;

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
    #[arg(long, help_heading = "Tuning", value_parser = method_parser())]
    method: Option<Method>,

    /// Force the layered sweep, with its diagonal C columns right of the poison (below if negative)
    #[arg(long, value_name = "C", help_heading = "Tuning", allow_negative_numbers = true)]
    cut: Option<i32>,
}

/// What a run may use. A resumed job takes these afresh.
#[derive(Clone, Debug, Default, Args)]
pub struct MachineOptions {
    #[command(flatten)]
    pub progress: ProgressOptions,

    /// The threads of each worker [default: its share of the cores allowed]
    #[arg(long, value_name = "N", help_heading = "Resources")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    pub threads: Option<usize>,

    /// The memory of each worker, such as 16G [default: what the machine and the scheduler allow]
    #[arg(long, value_name = "SIZE", help_heading = "Resources", value_parser = units::size)]
    pub memory: Option<u64>,

    /// Split the workers into groups that run different passes: faster, in more memory [default: 1]
    #[arg(long, value_name = "G|auto", help_heading = "Resources")]
    groups: Option<Groups>,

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
    pub disk: Option<u64>,

    /// Save and exit with status 75 by this time from the start, such as 11h30m or 1-12:00:00
    #[arg(long, value_name = "TIME", help_heading = "Checkpoints", value_parser = units::duration)]
    time_limit: Option<Duration>,

    /// Run the K-th of N shares of a count's passes; `chomp resume` joins them
    #[arg(long, value_name = "K/N", help_heading = "Checkpoints")]
    part: Option<Part>,
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    let names = PossibleValuesParser::new(["plain", "layered", "sieve"]);
    names.try_map(|name| serde_json::from_value::<Method>(name.into()))
}

fn first_given(options: &[(&'static str, bool)]) -> Option<&'static str> {
    options.iter().find(|(_, given)| *given).map(|(name, _)| *name)
}

impl RunOptions {
    pub fn tuning(&self, resources: &Resources) -> Tuning {
        let (crew, memory) = (resources.crew(self.machine.groups()), resources.memory);
        Tuning { method: self.method, cut: self.cut, crew, memory, ..Tuning::default() }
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
            ("--kernel", self.machine.kernel.is_some()),
            ("--method", self.method.is_some()),
            ("--cut", self.cut.is_some()),
        ]);
        refuse(given, what)
    }
}

/// Refuses an option, if one was given, that does not apply to `what`.
pub fn refuse(option: Option<&str>, what: &str) -> Result<()> {
    option.map_or(Ok(()), |option| Err(Error::Input(format!("{option} does not apply to {what}"))))
}

impl MachineOptions {
    pub fn groups(&self) -> Groups {
        self.groups.unwrap_or_default()
    }

    /// All workers call it together, since their processors may differ.
    pub fn kernel(&self, world: &World) -> Result<Kernel> {
        let Some(name) = &self.kernel else { return Ok(Kernel::best()) };
        let found = Kernel::available().into_iter().find(|kernel| kernel.name() == name);
        let found = found.ok_or_else(|| {
            let available = kernel_names();
            Error::Input(format!("this processor cannot run --kernel {name}; it has {available}"))
        });
        if let (true, Err(error)) = (world.broadcast(|| found.is_ok()), &found) {
            note(format_args!("error: on one of the workers: {error}"));
        }
        found
    }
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
        Checkpoint {
            dir: directory.to_owned(),
            every: self.checkpoint_every,
            disk: self.disk,
            time_limit: self.time_limit,
            part: self.part,
            join_only: false,
        }
    }
}
