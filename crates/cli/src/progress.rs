//! Progress on standard error: a bar on a terminal, and whole lines at a bounded rate in a log.
//!
//! A thread of its own shows the latest state, so that a long layer does not silence the log.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use chomp::{Event, Progress, Reached, Workers};
use chomp_batch::Seconds;
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};

use crate::error::note;

/// Jobs shorter than this show nothing. The wait between lines doubles from here.
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const BAR_WAIT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Mode {
    Bar,
    Lines,
    Off,
}

#[derive(Clone, Debug, Default, Args)]
pub struct ProgressOptions {
    /// Show no progress and no routine notes; warnings and errors remain
    #[arg(long, short, help_heading = "Output")]
    pub quiet: bool,

    /// How to show progress [default: a bar on a terminal, else lines]
    #[arg(long, value_name = "HOW", help_heading = "Output")]
    progress: Option<Mode>,
}

/// Shows progress until it is dropped.
pub struct ProgressDisplay {
    quiet: bool,
    state: Arc<Mutex<State>>,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

struct State {
    job: String,
    started: Instant,
    /// The latest report, and when it came.
    latest: Option<(Progress, Instant)>,
    /// The lines of a list so far, whose length is not known.
    listed: Option<u64>,
    bar: Option<ProgressBar>,
}

impl ProgressOptions {
    /// Starts a meter for the job of this description. Only the first worker's shows anything.
    pub fn meter(&self, workers: Workers<'_>, job: &str) -> ProgressDisplay {
        let quiet = self.quiet || !workers.is_first();
        let on_terminal = io::stderr().is_terminal() && !workers.is_launched();
        let mode = match self.progress {
            _ if quiet => Mode::Off,
            None | Some(Mode::Bar) if on_terminal => Mode::Bar,
            Some(Mode::Off) => Mode::Off,
            _ => Mode::Lines,
        };
        let state = State {
            job: job.into(),
            started: Instant::now(),
            latest: None,
            listed: None,
            bar: None,
        };
        let state = Arc::new(Mutex::new(state));
        let ticker = (mode != Mode::Off).then(|| {
            let ((stop, stopped), state) = (mpsc::channel(), state.clone());
            let mut owes_last_line = self.progress == Some(Mode::Lines);
            let tick = move || {
                let mut wait = FIRST_WAIT;
                while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                    if mode == Mode::Bar {
                        lock(&state).draw();
                        wait = BAR_WAIT;
                    } else {
                        note(lock(&state).line());
                        (wait, owes_last_line) = (LONGEST_WAIT.min(2 * wait), true);
                    }
                }
                if owes_last_line && lock(&state).latest.is_some() {
                    note(lock(&state).line());
                }
            };
            // If it cannot start, the job goes on in silence.
            Some((stop, std::thread::Builder::new().spawn(tick).ok()?))
        });
        ProgressDisplay { quiet, state, ticker: ticker.flatten() }
    }
}

fn lock(state: &Mutex<State>) -> std::sync::MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn line(&self) -> String {
        format!("{}: {}", self.job, self.figures())
    }

    fn say(&self, line: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| note(line)),
            None => note(line),
        }
    }

    fn figures(&self) -> String {
        let Some((progress, when)) = self.latest else {
            let stage = self.listed.map_or("working".into(), |lines| format!("{lines} listed"));
            return format!("{stage}, {} used", Seconds(self.started.elapsed().as_secs_f64()));
        };
        let percent = (1000.0 * progress.done).floor() / 10.0;
        let passes = match progress.planned {
            ..=1 => String::new(),
            planned => format!(", {} of {planned} passes", progress.finished),
        };
        let used = Seconds((progress.used + when.elapsed()).as_secs_f64());
        if let Some(Reached { at, limit }) = progress.reached {
            return format!("at length {at} of at most {limit}, {used} used, end unknown");
        }
        let left = match progress.left {
            _ if progress.done >= 1.0 => String::new(),
            Some(left) => format!(", ETA {}", Seconds(left.as_secs_f64())),
            None => ", ETA unknown".into(),
        };
        format!("{percent:.1}%{passes}, {used} used{left}")
    }

    fn draw(&mut self) {
        const STEPS: u64 = 1000;
        let (figures, done) = (self.figures(), self.latest.map_or(0.0, |(latest, _)| latest.done));
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{prefix} {wide_bar} {msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(STEPS).with_style(style).with_prefix(format!("{:.30}", self.job))
        });
        bar.set_position((done * STEPS as f64) as u64);
        bar.set_message(figures);
    }
}

impl ProgressDisplay {
    /// What shows a runner's events here.
    pub fn observer(&self) -> impl FnMut(&Event) + Send + use<> {
        let (quiet, state) = (self.quiet, self.state.clone());
        move |event| {
            let mut state = lock(&state);
            match event {
                Event::Progress(progress) => state.latest = Some((*progress, Instant::now())),
                Event::Note(line) if !quiet => state.say(line),
                Event::FasterInGroups(groups) if !quiet => state.say(&format!(
                    "separate passes would fit the memory and be faster: --groups auto would make \
                     {groups} groups"
                )),
                Event::Warning(line) => state.say(&format!("warning: {line}")),
                _ => {}
            }
        }
    }

    /// From now on it shows how many lines of a list are written, these included.
    pub fn count_lines(&self, bytes: &[u8]) {
        let mut state = lock(&self.state);
        let lines = bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
        (state.latest, state.listed) = (None, Some(state.listed.unwrap_or(0) + lines));
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.ticker.take() {
            drop(stop);
            let _ = ticker.join();
        }
        if let Some(bar) = lock(&self.state).bar.take() {
            bar.finish_and_clear();
        }
    }
}
