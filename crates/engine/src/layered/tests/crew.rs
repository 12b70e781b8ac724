//! Threads that stand in for workers.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::super::Layered;
use crate::{Crew, Job, Link, Message, Piece, on_threads};

/// For each worker and tag, the messages that have come.
type Mailboxes = Vec<[Mutex<VecDeque<Message>>; 2]>;

struct Wire<'a> {
    mailboxes: &'a Mailboxes,
    me: usize,
    round_bytes: usize,
    sent: usize,
    leaving: Vec<Message>,
    per_node: usize,
    /// The bytes sent to other nodes.
    sent_away: usize,
    last_sent: Instant,
}

impl Link for Wire<'_> {
    fn workers(&self) -> usize {
        self.mailboxes.len()
    }

    fn me(&self) -> usize {
        self.me
    }

    fn per_node(&self) -> usize {
        self.per_node
    }

    fn round_bytes(&self) -> usize {
        self.round_bytes
    }

    fn send(&mut self, to: usize, tag: u8, message: Message) {
        let leaving = self.leaving.iter().map(Message::len).sum::<usize>();
        assert!(to != self.me && (message.is_empty() || leaving < self.round_bytes));
        self.sent_away +=
            if to / self.per_node == self.me / self.per_node { 0 } else { message.len() };
        (self.sent, self.last_sent) = (self.sent + message.len(), Instant::now());
        self.mailboxes[to][usize::from(tag)].lock().unwrap().push_back(message.clone());
        self.leaving.push(message);
    }

    fn reclaim(&mut self) -> Option<Message> {
        self.leaving.pop()
    }

    fn receive(&mut self, tag: u8) -> Option<Message> {
        assert!(self.last_sent.elapsed() < Duration::from_secs(120), "another worker has failed");
        self.mailboxes[self.me][usize::from(tag)].lock().unwrap().pop_front()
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

/// Takes at most `steps` steps. Gives the readings and the bytes sent in all and to other
/// nodes, or else the state.
pub fn run_on(
    job: &Layered,
    crew: Crew,
    round_bytes: usize,
    from: Option<&Saved>,
    steps: usize,
) -> Result<(Vec<u64>, [usize; 2]), Saved> {
    let mailboxes: &Mailboxes = &(0..crew.workers).map(|_| Default::default()).collect();
    let work = |me: usize| {
        let (leaving, per_node, last_sent) = (Vec::new(), crew.per_node, Instant::now());
        let mut link = Wire {
            mailboxes,
            me,
            round_bytes,
            sent: 0,
            leaving,
            per_node,
            sent_away: 0,
            last_sent,
        };
        let mut sweep = job.sweep(crew.threads);
        sweep.begin(0);
        if let Some(saved) = from {
            sweep.resume(0, &saved.cursor).unwrap();
            for (key, bytes) in saved.pieces.iter().skip(me).step_by(crew.workers) {
                sweep.load(Piece { key: *key, bytes }).unwrap();
            }
        }
        if (0..steps).any(|_| sweep.step(&mut link)) {
            return Ok((sweep.readings(&mut link), [link.sent, link.sent_away]));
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
        let start = |me| scope.spawn(move || on_threads(crew.threads, || work(me)).unwrap());
        let running: Vec<_> = (0..crew.workers).map(start).collect();
        let join = |worker: std::thread::ScopedJoinHandle<'_, _>| {
            worker.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause))
        };
        running.into_iter().map(join).collect()
    });
    let merged = outcomes.into_iter().reduce(|all, next| match (all, next) {
        (Ok((readings, sent)), Ok((same, more))) if readings == same => {
            Ok((same, [0, 1].map(|i| sent[i] + more[i])))
        }
        (Err(mut saved), Err(other)) if saved.cursor == other.cursor => {
            saved.pieces.extend(other.pieces);
            Err(saved)
        }
        _ => panic!("the workers disagree"),
    });
    merged.unwrap()
}

/// The readings of a pass that is saved and resumed after each of `turns`: a crew, and its steps.
pub fn run_in_turns(job: &Layered, turns: &[(Crew, usize)], round_bytes: usize) -> Vec<u64> {
    let mut saved = None;
    for &(crew, steps) in turns.iter().cycle() {
        match run_on(job, crew, round_bytes, saved.as_ref(), steps) {
            Ok((readings, _)) => return readings,
            Err(state) => saved = Some(state),
        }
    }
    unreachable!("there is a turn")
}
