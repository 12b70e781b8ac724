//! Counts 12×12 with progress, and then cancels a count of 14×14 and resumes it.
//!
//! `cargo run --release --example resume -- DIR` keeps the checkpoint in DIR.

use std::error::Error;

use chomp::{Cancel, Checkpoint, Count, ErrorKind, Event, Runner, Saved, Shape, Stop};

fn main() -> Result<(), Box<dyn Error>> {
    let dir = std::env::args_os().nth(1).ok_or("give a directory for the checkpoint")?;

    let runner = Runner::new().on_event(|event| {
        if let Event::Progress(progress) = event {
            eprintln!("12x12: {:.0} % done", 100.0 * progress.done);
        }
    });
    println!("{}", runner.run(&Count::new(Shape::bar(12, 12)))?.answer());

    let larger = Count::new(Shape::bar(14, 14));
    let saving = || Runner::new().threads(1).checkpoint(Checkpoint::new(&dir));
    let cancel = Cancel::new();
    let impatient = saving().cancelled_by(&cancel).on_event(|event| {
        if matches!(event, Event::Progress(progress) if progress.done > 0.0) {
            cancel.raise();
        }
    });
    match impatient.run(&larger) {
        Err(error) if error.kind() == ErrorKind::Stopped(Stop::Cancelled) => {
            eprintln!("14x14: {error}, {:.0} % of it", 100.0 * Saved::open(&dir)?.status()?.done);
        }
        ended => drop(ended?),
    }

    let resuming = saving().on_event(|event| {
        if let Event::Note(line) | Event::Warning(line) = event {
            eprintln!("14x14: {line}");
        }
    });
    println!("{}", resuming.run(&larger)?.answer());
    Ok(())
}
