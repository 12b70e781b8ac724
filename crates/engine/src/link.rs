//! How the workers of one pass reach each other.

/// Bytes for another worker. Several may share one block of memory.
pub type Message = bytes::BytesMut;

/// The workers that share a pass. No method waits, and a failure ends the process.
///
/// Messages from one worker to another arrive in the order sent. Each has a `tag`, 0 or 1, so that
/// those of a worker who is one exchange ahead can be left for later.
///
/// The provided methods are those of a worker that has a pass to itself.
pub trait Link {
    /// How many they are.
    fn workers(&self) -> usize {
        1
    }

    /// Which of them this is, from 0.
    fn me(&self) -> usize {
        0
    }

    /// Their [`Crew::per_node`](crate::Crew::per_node), the same on every worker.
    fn per_node(&self) -> usize {
        1
    }

    /// About the most bytes that one worker should have on their way.
    fn round_bytes(&self) -> usize {
        usize::MAX
    }

    /// An empty message with room for this many bytes.
    fn blank(&mut self, capacity: usize) -> Message {
        Message::with_capacity(capacity)
    }

    /// Starts to send a message to another worker.
    fn send(&mut self, _to: usize, _tag: u8, _message: Message) {
        unreachable!("there is no other worker");
    }

    /// A message that has left, so that its memory can be used again.
    fn reclaim(&mut self) -> Option<Message> {
        None
    }

    /// The next message with this tag, if one has arrived.
    fn receive(&mut self, _tag: u8) -> Option<Message> {
        None
    }

    /// Takes back a message that was received, so that its memory can be used again.
    fn recycle(&mut self, _message: Message) {}

    /// Whether a lone worker drops its pass, so that a step may break off. That pass is then never
    /// stepped or saved again.
    fn gives_up(&self) -> bool {
        false
    }
}

impl dyn Link + '_ {
    /// Every worker's bytes, in no particular order. All call it together.
    pub fn gather_unordered(&mut self, mine: Vec<u8>) -> Vec<Vec<u8>> {
        let mut all = self.swap_with_all(0, &mine);
        // Nobody may send the next round's bytes while another still waits for this one's.
        self.swap_with_all(1, &[]);
        all.push(mine);
        all
    }

    fn swap_with_all(&mut self, tag: u8, mine: &[u8]) -> Vec<Vec<u8>> {
        let (me, others) = (self.me(), self.workers() - 1);
        (0..=others).filter(|&to| to != me).for_each(|to| self.send(to, tag, mine.into()));
        let (mut received, mut left) = (Vec::new(), 0);
        while received.len() < others || left < others {
            received.extend(self.receive(tag).map(Vec::from));
            left += usize::from(self.reclaim().is_some());
            std::thread::yield_now();
        }
        received
    }
}

/// The link of a worker that has a pass to itself.
#[derive(Clone, Copy, Debug)]
pub struct Alone;

impl Link for Alone {}
