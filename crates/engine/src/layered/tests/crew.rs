//! Threads that stand in for workers.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::super::Layered;
use crate::{Crew, Job, Link, Message, Piece};

/// For each worker and tag, the messages that have come.
type Mailboxes = Vec<[Mutex<VecDeque<Message>>; 2]>;

struct Wire<'a> {
    mailboxes: &'a Mailboxes,
    me: usize,
    round_bytes: usize,
    sent: usize,
    leaving: Vec<Message>,
    received: Message,
    last_sent: Instant,
}

impl Link for Wire<'_> {
    fn workers(&self) -> usize {
        self.mailboxes.len()
    }

    fn me(&self) -> usize {
        self.me
    }

    fn round_bytes(&self) -> usize {
        self.round_bytes
    }

    fn send(&mut self, to: usize, tag: u8, message: Message) {
        assert!(
            to != self.me
                && self.leaving.iter().map(Message::len).sum::<usize>() < self.round_bytes
        );
        (self.sent, self.last_sent) = (self.sent + message.len(), Instant::now());
        self.mailboxes[to][usize::from(tag)].lock().unwrap().push_back(message.clone());
        self.leaving.push(message);
    }

    fn reclaim(&mut self) -> Option<Message> {
        self.leaving.pop()
    }

    fn receive(&mut self, tag: u8) -> Option<&[u8]> {
        let Some(message) = self.mailboxes[self.me][usize::from(tag)].lock().unwrap().pop_front()
        else {
            assert!(
                self.last_sent.elapsed() < Duration::from_secs(120),
                "another worker has failed"
            );
            return None;
        };
        self.received = message;
        Some(&self.received)
    }
}

#[derive(Default)]
pub struct Saved {
    cursor: Vec<u64>,
    pieces: Vec<([u64; 4], Vec<u8>)>,
}

impl Saved {
    /// Loses the pieces of one kind.
    pub fn without(mut self, kind: u64) -> Saved {
        self.pieces.retain(|(key, _)| key[0] != kind);
        self
    }
}

/// Takes at most `steps` steps. Gives the readings and the bytes sent, or else the state.
pub fn run_on(
    job: &Layered,
    crew: Crew,
    round_bytes: usize,
    from: Option<&Saved>,
    steps: usize,
) -> Result<(Vec<u64>, usize), Saved> {
    let mailboxes: &Mailboxes = &(0..crew.workers).map(|_| Default::default()).collect();
    let work = |me: usize| {
        let (leaving, received, last_sent) = (Vec::new(), Message::new(), Instant::now());
        let mut link = Wire { mailboxes, me, round_bytes, sent: 0, leaving, received, last_sent };
        let mut sweep = job.sweep(crew.threads);
        sweep.begin(0);
        if let Some(saved) = from {
            sweep.resume(0, &saved.cursor).unwrap();
            for (key, bytes) in saved.pieces.iter().skip(me).step_by(crew.workers) {
                sweep.load(Piece { key: *key, bytes }).unwrap();
            }
        }
        if (0..steps).any(|_| sweep.step(&mut link)) {
            return Ok((sweep.readings(&mut link), link.sent));
        }
        let mut pieces = Vec::new();
        // Halving the pieces of rows puts parts of one row on different workers, as long rows are.
        let mut sink = |Piece { mut key, bytes }: Piece<'_>| {
            let half = if key[0] == 0 { 0 } else { bytes.len() / 2 };
            if half > 0 {
                pieces.push((key, bytes[..half].to_vec()));
                key[3] += half as u64;
            }
            pieces.push((key, bytes[half..].to_vec()));
            Ok(())
        };
        sweep.save(&mut sink).unwrap();
        Err(Saved { cursor: sweep.cursor(), pieces })
    };
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let running: Vec<_> = (0..crew.workers).map(|me| scope.spawn(move || work(me))).collect();
        let join = |worker: std::thread::ScopedJoinHandle<'_, _>| {
            worker.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))
        };
        running.into_iter().map(join).collect()
    });
    let merged = outcomes.into_iter().reduce(|all, next| match (all, next) {
        (Ok((readings, sent)), Ok((same, more))) if readings == same => Ok((same, sent + more)),
        (Err(mut saved), Err(other)) if saved.cursor == other.cursor => {
            saved.pieces.extend(other.pieces);
            Err(saved)
        }
        _ => panic!("the workers disagree"),
    });
    merged.unwrap()
}

/// The readings of a pass that is saved and resumed after each of `shifts`: workers, threads, steps.
pub fn run_in_shifts(
    job: &Layered,
    shifts: &[(usize, usize, usize)],
    round_bytes: usize,
) -> Vec<u64> {
    let mut saved = None;
    for &(workers, threads, steps) in shifts.iter().cycle() {
        match run_on(
            job,
            Crew { workers, threads, per_node: 1 },
            round_bytes,
            saved.as_ref(),
            steps,
        ) {
            Ok((readings, _)) => return readings,
            Err(state) => saved = Some(state),
        }
    }
    unreachable!("there is a shift")
}
