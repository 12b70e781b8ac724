//! Runs and plans questions, with the settings that say how. None of them changes an answer.

#[cfg(target_family = "wasm")]
pub(crate) mod browser;
mod direct;
mod events;
mod flag;
mod method;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod native;
mod plan;

use std::fmt;

use chomp_engine::{Cluster, Kernel, Needs};
use chomp_games::{Recipe, Tuning};

#[cfg(target_family = "wasm")]
pub(crate) use self::browser as host;
pub(crate) use self::direct::Context;
pub(crate) use self::events::{Audience, Watch};
pub use self::events::{Cancel, Event, Progress, Reached};
#[cfg(not(target_family = "wasm"))]
pub use self::host::{Checkpoint, Groups, Part, Workers};
pub use self::method::{Method, Route};
#[cfg(not(target_family = "wasm"))]
pub(crate) use self::native as host;
pub use self::plan::{Plan, SweepPlan};
use crate::sweeps::{AnyStoredForm, RunLog, Sweeps};
use crate::{Error, Result, Setting};

/// Runs and plans questions. By default it uses the cores and the memory that this process is
/// allowed, saves nothing and reports nothing. No setting changes an answer.
///
/// A setting takes a value, or `None` for its default.
///
/// ```
/// use chomp::{Count, Event, Runner, Shape};
///
/// let mut done = 0.0;
/// let runner = Runner::new().threads(2).on_event(|event| {
///     if let Event::Progress(progress) = event {
///         done = progress.done;
///     }
/// });
/// let games = runner.run(&Count::new(Shape::bar(6, 6)))?.into_answer();
/// assert_eq!(games.to_string(), "13367266491668337972");
/// drop(runner);
/// assert_eq!(done, 1.0);
/// # Ok::<(), chomp::Error>(())
/// ```
#[derive(Default)]
pub struct Runner<'a> {
    threads: Option<usize>,
    memory: Option<u64>,
    kernel: Option<String>,
    method: Option<Method>,
    cut: Option<i32>,
    route: Option<Route>,
    skipped_primes: u8,
    compute: bool,
    pub(crate) audience: Audience<'a>,
    host: host::Settings<'a>,
}

/// What a second run must differ from.
pub(crate) struct Repeat {
    pub recipe: Recipe,
    /// That of the result file, which the second run's checkpoint keeps.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub fingerprint: String,
    /// How many primes it takes, if it only tests a count.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub primes: Option<usize>,
}

impl<'a> Runner<'a> {
    /// A runner with the defaults.
    pub fn new() -> Runner<'a> {
        Runner::default()
    }

    /// The threads of each worker; by default its share of the cores allowed.
    pub fn threads(self, threads: impl Into<Option<usize>>) -> Runner<'a> {
        Runner { threads: threads.into(), ..self }
    }

    /// The bytes that each worker may use; by default what is left on the machine. A run never
    /// gets more than a cgroup, the scheduler and the other runs of this process leave.
    pub fn memory(self, bytes: impl Into<Option<u64>>) -> Runner<'a> {
        Runner { memory: bytes.into(), ..self }
    }

    /// Forces the vector instructions, by one of the names in [`Build::kernels`](crate::Build::kernels).
    pub fn kernel<'k>(self, name: impl Into<Option<&'k str>>) -> Runner<'a> {
        Runner { kernel: name.into().map(Into::into), ..self }
    }

    /// Forces a kind of sweep.
    pub fn method(self, method: impl Into<Option<Method>>) -> Runner<'a> {
        Runner { method: method.into(), ..self }
    }

    /// Forces the layered sweep, with its diagonal this many columns right of the poison, or rows
    /// below it if negative.
    pub fn cut(self, cut: impl Into<Option<i32>>) -> Runner<'a> {
        Runner { cut: cut.into(), ..self }
    }

    /// Forces a count to sweep its whole lattice, or half of it.
    pub fn route(self, route: impl Into<Option<Route>>) -> Runner<'a> {
        Runner { route: route.into(), ..self }
    }

    /// Leaves out this many of the primes that a new exact count would take first, so that it shares
    /// none with an earlier run.
    pub fn skip_primes(self, primes: impl Into<Option<u8>>) -> Runner<'a> {
        Runner { skipped_primes: primes.into().unwrap_or(0), ..self }
    }

    /// Sweeps even where a theorem gives the answer at once. A checkpoint does so too, and so do
    /// skipped primes and a forced method, cut, route or kernel.
    pub fn compute(self, compute: bool) -> Runner<'a> {
        Runner { compute, ..self }
    }

    /// Calls `observer` with the events of each run: one at a time, from any thread, and among
    /// several workers only on the first. It may cancel the run.
    pub fn on_event(mut self, observer: impl FnMut(&Event) + Send + 'a) -> Runner<'a> {
        self.audience.listen(Box::new(observer));
        self
    }

    /// Lets `cancel` stop the runs.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Runner<'a> {
        self.audience.cancel = cancel.clone();
        self
    }

    pub(crate) fn uses_theorems(&self) -> bool {
        let is_forced = self.method.is_some() || self.cut.is_some() || self.route.is_some();
        let is_tuned = is_forced || self.kernel.is_some() || self.skipped_primes > 0;
        !(self.compute || is_tuned || self.host.saves())
    }

    /// For work that has no primes.
    fn refuse_skipping(&self) -> Result<()> {
        match self.skipped_primes {
            0 => Ok(()),
            _ => Err(Error::invalid("this job takes no primes, so none can be skipped")),
        }
    }

    pub(crate) fn rough_plan_of<A>(&self, sweeps: &Sweeps<A>) -> Result<Plan> {
        let tuning = self.own_tuning();
        let job = sweeps.prepare(&sweeps.choose(&tuning)?, self.chosen_kernel()?)?;
        let needs = Needs { seconds: job.seconds(tuning.crew), ..job.needs(tuning.crew) };
        Ok(Plan::rough(needs, tuning.memory))
    }

    /// Refuses a checkpoint that a question cannot take.
    pub(crate) fn admit(&self, stored: Option<&dyn AnyStoredForm>) -> Result<()> {
        self.host.admit(stored)
    }

    pub(crate) fn run_sweeps<A>(
        &self,
        sweeps: &Sweeps<A>,
        description: String,
        repeat: Option<&Repeat>,
    ) -> Result<(A, RunLog)> {
        let watch = self.watch();
        let answered = self.sweep(sweeps, description, repeat, &watch)?;
        watch.complete();
        Ok(answered)
    }

    pub(crate) fn chosen_kernel(&self) -> Result<Kernel> {
        let Some(name) = &self.kernel else { return Ok(Kernel::best()) };
        let found = Kernel::available().into_iter().find(|kernel| kernel.name() == name);
        found.ok_or_else(|| {
            let available =
                Vec::from_iter(Kernel::available().into_iter().map(Kernel::name)).join(", ");
            let message = format!("this processor has no kernel {name}; it has {available}");
            Error::invalid(message).with_setting(Setting::Kernel)
        })
    }

    /// What the choice of a recipe goes by, on this cluster.
    fn tuning(&self, cluster: Cluster) -> Tuning {
        let (method, route) = (self.method.map(Method::working), self.route.map(Route::working));
        let skipped_primes = self.skipped_primes.into();
        Tuning { method, route, cut: self.cut, skipped_primes, ..Tuning::on(cluster) }
    }
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Runner");
        fields.field("threads", &self.threads).field("memory", &self.memory).finish_non_exhaustive()
    }
}
