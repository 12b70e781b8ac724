//! Plans and answers the site's requests, which are JSON. The build writes their TypeScript types.

mod count;
mod explore;
mod game;
mod refusal;
mod rules;
mod sizing;

use chomp::{Event, Runner};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::refusal::{Refusal, Result, read_board};

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, seconds_left: Option<f64>);
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Game { board: String, bites: Vec<String> },
    Advice { board: String, bites: Vec<String> },
    Example { kind: rules::Kind },
    Explore { board: String, height: Option<String>, show: explore::Show },
    About { board: String },
    Count { board: String },
    Lengths { board: String },
    Lattice { board: String },
    Estimate { board: String },
}

/// Each variant answers the request of its name. A picture is an SVG document.
#[derive(Serialize, Tsify)]
#[serde(tag = "ask", content = "answer", rename_all = "snake_case")]
enum Answered {
    Game(game::Game),
    Advice(game::Advice),
    Example(String),
    Explore(explore::Explored),
    About(count::About),
    Count(String),
    Lengths(count::Lengths),
    Lattice(String),
    Estimate(count::Estimated),
}

/// It keeps the last game, because a box is solved only once.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    table: game::Table,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        // So that the only trap left is that of a full memory.
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        Engine::default()
    }

    /// The seconds that a `Request` would take, found at once. Throws the JSON of a `Refusal`.
    pub fn plan(&mut self, request: &str) -> std::result::Result<f64, String> {
        read(request).and_then(|request| self.seconds(request)).map_err(json)
    }

    /// The JSON of an `Answered`, for a request that has a plan. Throws that of a `Refusal`.
    pub fn run(&mut self, request: &str) -> std::result::Result<String, String> {
        read(request).and_then(|request| self.answer(request)).map(json).map_err(json)
    }

    fn seconds(&mut self, request: Request) -> Result<f64> {
        match request {
            Request::Game { board, .. } => game::start(read_board(&board)?).map(|_| 0.0),
            Request::Advice { board, bites } => self.table.plan_advice(read_board(&board)?, &bites),
            Request::Example { .. } => Ok(0.0),
            Request::Explore { board, height, show } => {
                explore::Subject::read(&board, height.as_deref())?.plan(show)
            }
            Request::About { board } => read_board(&board).map(|_| 0.0),
            Request::Count { board } => sizing::seconds(&chomp::Count::new(read_board(&board)?)),
            Request::Lengths { board } => {
                sizing::seconds(&chomp::CountByBites::new(read_board(&board)?))
            }
            Request::Lattice { board } => count::plan_lattice(read_board(&board)?),
            Request::Estimate { board } => sizing::seconds(&count::aim(read_board(&board)?)?),
        }
    }

    fn answer(&mut self, request: Request) -> Result<Answered> {
        let runner = &Runner::new().on_event(|event| {
            if let Event::Progress(at) = event {
                report_progress(at.done, at.left.map(|left| left.as_secs_f64()));
            }
        });
        Ok(match request {
            Request::Game { board, bites } => {
                Answered::Game(self.table.show(read_board(&board)?, &bites)?)
            }
            Request::Advice { board, bites } => {
                Answered::Advice(self.table.advise(read_board(&board)?, &bites, runner)?)
            }
            Request::Example { kind } => Answered::Example(rules::example(kind)?),
            Request::Explore { board, height, show } => Answered::Explore(
                explore::Subject::read(&board, height.as_deref())?.explore(show, runner)?,
            ),
            Request::About { board } => Answered::About(count::about(read_board(&board)?)),
            Request::Count { board } => {
                Answered::Count(count::exactly(read_board(&board)?, runner)?)
            }
            Request::Lengths { board } => {
                Answered::Lengths(count::lengths(read_board(&board)?, runner)?)
            }
            Request::Lattice { board } => {
                Answered::Lattice(count::lattice(read_board(&board)?, runner)?)
            }
            Request::Estimate { board } => {
                Answered::Estimate(count::estimate(read_board(&board)?, runner)?)
            }
        })
    }
}

fn read(request: &str) -> Result<Request> {
    serde_json::from_str(request).map_err(|error| Refusal::Failed { why: error.to_string() })
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("it has no map")
}
