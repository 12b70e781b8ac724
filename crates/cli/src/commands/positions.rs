//! `chomp positions`.

use std::io::{self, IsTerminal, Write};

use chomp_batch::World;
use chomp_games::positions::{CountPositions, Listing, Wanted};
use chomp_games::{Question, Tuning};
use chomp_lattice::Shape;
use clap::Args;

use super::plan::Planner;
use crate::answers::{Selection, SequenceOptions};
use crate::error::Result;
use crate::input::Subject;
use crate::job::{JobOptions, Request, Runner, refuse};
use crate::output::Format;
use crate::report::{Fact, Report};

/// List or count the positions of one Grundy value inside a position
#[derive(Debug, Args)]
#[command(mut_arg("divisors", |divisors| divisors.hide(true)))]
#[command(mut_arg("words", |words| words.help("A bar (4x9) or row lengths (40^3,1^60)")))]
#[command(
    after_help = "Formats: text, csv, json, latex; bfile for a table. --table, --from, --record and the
options of checkpoints need --count.

Examples:
  chomp positions 4x9
  chomp positions 40^3,1^60 --grundy 2
  chomp positions 3x100 --count --table --sequence row:3 --format bfile
  chomp positions 2x250 --values --format csv"
)]
pub struct Positions {
    #[command(flatten)]
    subject: Subject,

    /// The Grundy value; 0 gives the P-positions
    #[arg(long, value_name = "G", default_value_t = 0)]
    grundy: u32,

    /// Only say how many there are
    #[arg(long)]
    count: bool,

    /// With --count: do so in every bar from 1x1 up to this one
    #[arg(long, conflicts_with = "from")]
    table: bool,

    /// List every position, with its Grundy value
    #[arg(long, conflicts_with_all = ["grundy", "count"])]
    values: bool,

    #[command(flatten)]
    sequence: SequenceOptions,

    #[command(flatten)]
    pub options: JobOptions,
}

impl Positions {
    /// A list is streamed by the first worker, and is no batch job.
    pub fn is_list(&self) -> bool {
        !self.count
    }

    pub fn request(self, world: &World) -> Result<Request> {
        let (grundy, table) = (self.grundy, self.table || self.sequence.sequence.is_some());
        let asked = self.subject.ask(world, |board| {
            let position = if table { board.bar()? } else { board.diagram("positions")? };
            Ok(Question::CountPositions(CountPositions { position, grundy, table }))
        })?;
        Ok(self.options.request(asked, self.sequence.into()))
    }

    /// The bound of a list and what it holds, once the options that need `--count` are refused.
    fn list(&self) -> Result<(Shape, Wanted)> {
        let what = "a list of positions; add --count";
        let from = self.subject.from.as_ref().map(|_| "--from");
        let sequence = Selection::from(self.sequence.clone()).of_table();
        refuse(self.table.then_some("--table").or(from).or(sequence), what)?;
        self.options.run.refuse_batch(what)?;
        self.options.refuse_record(what)?;
        self.options.presentation.format().among(Format::TABULAR)?;
        let wanted = if self.values { Wanted::All } else { Wanted::Value(self.grundy) };
        Ok((self.subject.board()?.diagram("positions")?, wanted))
    }

    pub fn run_list(self, world: &World) -> Result<()> {
        let (bound, wanted) = self.list()?;
        let runner = Runner::new(world, &self.options.run.machine, None)?;
        if !world.is_first() {
            return Ok(());
        }
        let mut out = self.options.presentation.answer.open(Format::TABULAR)?;
        let listing = Listing::new(&bound, wanted, &self.options.run.tuning(&runner.resources))?;
        // A list that scrolls by is its own progress.
        let scrolls = out.file().is_none() && io::stdout().is_terminal();
        let job = describe_list(&bound, wanted);
        let meter = (!scrolls).then(|| self.options.run.machine.progress.meter(world, &job));
        let each = |visit: &mut dyn FnMut(Shape, u32) -> Result<()>| {
            let mut listed = 0;
            listing.each(runner.kernel, |rows, value| {
                listed += 1;
                meter.iter().for_each(|meter| meter.count(listed));
                visit(Shape::new(rows.iter().copied()), value)
            })
        };
        match (out.format, wanted) {
            (Format::Text, Wanted::All) => {
                each(&mut |shape, value| Ok(writeln!(out, "{shape} {value}")?))?
            }
            (Format::Text, _) => each(&mut |shape, _| Ok(writeln!(out, "{shape}")?))?,
            _ => {
                let report = match wanted {
                    Wanted::All => Report::new("positions", &["position", "grundy"]),
                    Wanted::Value(value) => {
                        Report::new("positions", &["position"]).fact("grundy", value)
                    }
                };
                let mut rows =
                    report.fact("position", bound.compact()).begin(&mut out, "positions")?;
                each(&mut |shape, value| {
                    let value = self.values.then_some(value.into());
                    rows.row([shape.to_string().into()].into_iter().chain(value).collect())
                })?;
                rows.end()?;
            }
        }
        out.finish()
    }

    pub fn plan_list(self, planner: &Planner) -> Result<Vec<Fact>> {
        let (bound, wanted) = self.list()?;
        let tuning = planner.options.tuning(planner.resources);
        let unbounded = Tuning { memory: f64::INFINITY, ..tuning.clone() };
        let listing = Listing::new(&bound, wanted, &tuning)
            .or_else(|_| Listing::new(&bound, wanted, &unbounded))?;
        Ok(planner.streamed(describe_list(&bound, wanted), listing.needs()))
    }
}

fn describe_list(bound: &Shape, wanted: Wanted) -> String {
    let option = match wanted {
        Wanted::Value(0) => String::new(),
        Wanted::Value(value) => format!(" --grundy {value}"),
        Wanted::All => " --values".into(),
    };
    format!("positions {}{option}", bound.compact())
}
