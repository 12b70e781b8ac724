//! How the workers of one pass reach each other.

/// The workers that share a pass. A failure ends the process, so nothing here returns one.
pub trait Link {
    /// How many they are.
    fn workers(&self) -> usize;

    /// Which of them this is, from 0.
    fn me(&self) -> usize;

    /// About the most bytes that one worker should send, or receive, in one round.
    fn round_bytes(&self) -> usize;

    /// One round, which every worker calls together: `outgoing[w]` goes to worker `w`, and
    /// `incoming[w]` is replaced by what it sent here. A worker sends itself nothing. `meanwhile`
    /// runs once, while the bytes travel. Returns whether any worker said it has `more`.
    fn exchange(
        &mut self,
        outgoing: &[Vec<u8>],
        incoming: &mut [Vec<u8>],
        more: bool,
        meanwhile: &mut dyn FnMut(),
    ) -> bool;
}

/// The link of a worker that has a pass to itself.
#[derive(Clone, Copy, Debug)]
pub struct Alone;

impl Link for Alone {
    fn workers(&self) -> usize {
        1
    }

    fn me(&self) -> usize {
        0
    }

    fn round_bytes(&self) -> usize {
        usize::MAX
    }

    fn exchange(
        &mut self,
        _: &[Vec<u8>],
        _: &mut [Vec<u8>],
        more: bool,
        meanwhile: &mut dyn FnMut(),
    ) -> bool {
        meanwhile();
        more
    }
}
