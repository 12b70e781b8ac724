//! Work on a thread of its own, which never touches the interpreter and tells Python by messages.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};
use std::{fs, mem, process, thread};

use chomp::{Cancel, Event, Runner};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::Result;
use crate::settings::Options;
use crate::value::{Value, fields};

/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;
/// A listing runs ahead of its reader by at most this many batches, of this many items.
const WAITING_MESSAGES: usize = 16;
const BATCH: usize = 256;
/// No poll and no batch takes longer.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

pub enum Message {
    Progress(Value),
    Warning(String),
    /// The answer follows in batches of items.
    Listing,
    Items(Vec<Value>),
    /// The last message, unless that is an error.
    End(Value),
}

/// Dropping it cancels the work.
pub struct Job {
    messages: Option<Receiver<Result<Message>>>,
    cancel: Cancel,
    /// A forked child has this object, but not the thread.
    process: u32,
}

/// The working thread's end.
pub struct Outbox(SyncSender<Result<Message>>);

impl Outbox {
    /// Breaks when nobody listens any more.
    fn send(&self, message: Message) -> ControlFlow<()> {
        self.0.send(Ok(message)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    /// Writes a result file on this thread, where Ctrl-C cannot leave half of it. A failure is only
    /// a warning, since the answer is still worth having.
    pub fn write_record(&self, file: &Path, text: String) {
        if let Err(error) = fs::write(file, text) {
            let warning = format!("the result file {} was not written: {error}", file.display());
            let _ = self.send(Message::Warning(warning));
        }
    }

    /// Says that a listing begins, and sends what `list` gives to its argument.
    pub fn stream(
        &self,
        list: impl FnOnce(&mut dyn FnMut(Value) -> ControlFlow<()>) -> Result<()>,
    ) -> Result<Value> {
        let _ = self.send(Message::Listing);
        let (mut batch, mut sent) = (Vec::new(), Instant::now());
        list(&mut |item| {
            batch.push(item);
            if batch.len() < BATCH && sent.elapsed() < LONGEST_WAIT {
                return ControlFlow::Continue(());
            }
            let flow = self.send(Message::Items(mem::take(&mut batch)));
            sent = Instant::now();
            flow
        })?;
        let _ = self.send(Message::Items(batch));
        Ok(Value::None)
    }

    fn tell(&self, event: &Event) {
        let _ = self.send(match event {
            Event::Progress(at) => {
                Message::Progress(fields!(done: at.done, seconds: at.used, seconds_left: at.left))
            }
            Event::Warning(text) => Message::Warning(text.clone()),
            _ => return,
        });
    }
}

impl Job {
    pub fn start(
        options: Options,
        work: impl FnOnce(Runner<'_>, &Outbox) -> Result<Value> + Send + 'static,
    ) -> PyResult<Job> {
        let (sender, messages) = sync_channel(WAITING_MESSAGES);
        let (outbox, cancel) = (Outbox(sender), Cancel::new());
        let cancelled = cancel.clone();
        thread::Builder::new().name("chomp".into()).stack_size(STACK_BYTES).spawn(move || {
            let runner = options.runner().cancelled_by(&cancelled).on_event(|it| outbox.tell(it));
            let _ = outbox.0.send(work(runner, &outbox).map(Message::End));
        })?;
        Ok(Job { messages: Some(messages), cancel, process: process::id() })
    }

    /// The next message, or `None` after a moment. Other Python threads run meanwhile.
    pub fn poll(&mut self, py: Python<'_>) -> PyResult<Option<Message>> {
        let Some(messages) = self.messages.as_mut().filter(|_| self.process == process::id())
        else {
            return Err(PyRuntimeError::new_err("this call began in another process: repeat it"));
        };
        match py.detach(move || messages.recv_timeout(LONGEST_WAIT)) {
            Ok(message) => Ok(Some(message?)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err(PyRuntimeError::new_err("the work ended without an answer"))
            }
        }
    }

    /// Returns when the work has saved its checkpoint and freed its memory, or on another Ctrl-C.
    pub fn stop(mut self, py: Python<'_>) -> PyResult<()> {
        self.cancel.raise();
        while !matches!(self.poll(py), Ok(Some(Message::End(_) | Message::Listing)) | Err(_)) {
            py.check_signals()?;
        }
        Ok(())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.raise();
        if self.process != process::id() {
            // The thread that is gone may have held the channel's lock.
            mem::forget(self.messages.take());
        }
    }
}
