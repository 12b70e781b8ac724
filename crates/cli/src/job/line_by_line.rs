//! `--line-by-line`: every position that is read gets one line in reply, at once.

use std::path::Path;

use chomp::{AnyQuestion, Board, Format, List, Sheet, Workers};
use serde_json::{Value, json};

use super::{Job, Request};
use crate::error::{Error, Result, refuse};
use crate::input::{Lines, MakeQuestion};
use crate::output::print;

const FORMATS: &[Format] = &[Format::Text, Format::Json];

/// Answers until the input ends. A position that is refused gets a line too, and the rest go on.
pub fn answer(
    request: &Request,
    path: &Path,
    ask: &MakeQuestion,
    workers: Workers<'_>,
) -> Result<()> {
    let Request { presentation, options, .. } = request;
    refuse(presentation.answer.output.as_ref().map(|_| "--output"), "--line-by-line")?;
    let format = presentation.answer.format().among(FORMATS)?;
    options.runner(workers)?;
    let mut lines = None;
    workers.broadcast(|| Lines::open(path).map(|opened| lines = Some(opened)))?;

    let (mut unsent, mut refused) = (Ok(()), 0);
    loop {
        // Only the first worker reads and writes, so it tells the others of the next line and of
        // any failed write.
        let next = || unsent.and_then(|()| lines.as_mut().map_or(Ok(None), Lines::next_board));
        let Some((place, board)) = workers.broadcast(next)? else { break };
        let answer = |board: Board| {
            options.machine.note_a_poison(board.adds_poison(), workers);
            let (machine, presentation) = (&options.machine, presentation.clone());
            let runner = options.runner(workers)?;
            let job = Job { workers, machine, runner, checkpoint: None, presentation };
            let list: List<AnyQuestion> = List::new([ask(board)]);
            job.compute(&place, |_| None, |runner| runner.run(&list))
        };
        unsent = match board.map_err(|error| error.at(&place)).and_then(answer) {
            Ok(Some((answered, meter))) => {
                drop(meter);
                reply(&answered.sheet(), format)
            }
            Ok(None) => Ok(()),
            Err(error @ (Error::Input(_) | Error::TooLarge { .. })) => {
                refused += 1;
                if workers.is_first() { reply_with(&error, format) } else { Ok(()) }
            }
            Err(error) => return Err(error),
        };
    }
    match refused {
        0 => Ok(()),
        _ => Err(Error::Input(format!("{refused} of the positions got no answer"))),
    }
}

/// Prints the one row of a list's sheet.
fn reply(sheet: &Sheet<'_>, format: Format) -> Result<()> {
    let whole = sheet.render(format)?;
    if format == Format::Text {
        return print(whole);
    }
    let whole: Value = serde_json::from_str(&whole).map_err(Error::failed)?;
    print(format!("{}\n", whole["answers"][0]))
}

fn reply_with(error: &Error, format: Format) -> Result<()> {
    let message = chomp::printable(&error.to_string()).replace('\n', " ");
    match format {
        Format::Text => print(format!("error: {message}\n")),
        _ => print(format!("{}\n", json!({ "error": message }))),
    }
}
