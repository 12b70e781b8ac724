//! The messages of a sweep that are on their way through MPI.

use std::collections::VecDeque;
use std::mem::ManuallyDrop;

use chomp_engine::Message;
use mpi::Count;
use mpi::request::{Request, StaticScope};
use mpi::topology::SimpleCommunicator;
use mpi::traits::*;

/// A buffer that MPI reads or writes until its request is complete.
///
/// Unwinding leaks both, since MPI may still use them until the process is aborted.
struct Transfer {
    request: ManuallyDrop<Request<'static, [u8]>>,
    buffer: ManuallyDrop<Message>,
}

impl Transfer {
    fn start(
        mut buffer: Message,
        start: impl FnOnce(&'static mut [u8]) -> Request<'static, [u8]>,
    ) -> Transfer {
        // SAFETY: the bytes stay where they are when the message moves, and nothing else touches or
        // frees them until `finish` has seen the request, their only holder, complete.
        let bytes = unsafe { std::slice::from_raw_parts_mut(buffer.as_mut_ptr(), buffer.len()) };
        let (request, buffer) = (ManuallyDrop::new(start(bytes)), ManuallyDrop::new(buffer));
        Transfer { request, buffer }
    }

    /// The buffer, if MPI has done with it.
    fn finish(self) -> Result<Message, Transfer> {
        match ManuallyDrop::into_inner(self.request).test() {
            Ok(_) => Ok(ManuallyDrop::into_inner(self.buffer)),
            Err(open) => Err(Transfer { request: ManuallyDrop::new(open), ..self }),
        }
    }
}

#[derive(Default)]
pub struct Transfers {
    sends: VecDeque<Transfer>,
    /// For each tag, in the order in which they were matched.
    receives: [VecDeque<Transfer>; 2],
    /// Buffers for messages to come.
    spare: Vec<Message>,
    /// What is left of the block from which blank messages are cut.
    uncut: Message,
}

const HUGE_PAGE: usize = 2 << 20;

/// A block on huge pages, where the system has them. A receiver on the same node pins each page of
/// a message before it copies, which on small pages takes as long as the copy.
fn on_huge_pages(capacity: usize) -> Message {
    let capacity = capacity.next_multiple_of(2 * HUGE_PAGE);
    let mut block = Message::with_capacity(capacity + HUGE_PAGE);
    let mut aligned = block.split_off(block.as_ptr().align_offset(HUGE_PAGE));
    drop(aligned.split_off(capacity));
    #[cfg(target_os = "linux")]
    // SAFETY: the pages are the block's own, and the advice changes none of their bytes.
    let _ = unsafe {
        rustix::mm::madvise(
            aligned.as_mut_ptr().cast(),
            capacity,
            rustix::mm::Advice::LinuxHugepage,
        )
    };
    aligned
}

impl Transfers {
    pub fn blank(&mut self, capacity: usize) -> Message {
        if self.uncut.capacity() < capacity {
            self.uncut = on_huge_pages(capacity);
        }
        let rest = self.uncut.split_off(capacity);
        std::mem::replace(&mut self.uncut, rest)
    }

    pub fn send(&mut self, comm: &SimpleCommunicator, to: usize, tag: u8, message: Message) {
        let peer = comm.process_at_rank(to as Count);
        let start = |bytes: &'static mut [u8]| {
            peer.immediate_send_with_tag(StaticScope, &*bytes, tag.into())
        };
        self.sends.push_back(Transfer::start(message, start));
    }

    pub fn reclaim(&mut self) -> Option<Message> {
        for _ in 0..self.sends.len() {
            match self.sends.pop_front()?.finish() {
                Ok(message) => return Some(message),
                Err(open) => self.sends.push_back(open),
            }
        }
        None
    }

    pub fn recycle(&mut self, message: Message) {
        self.spare.push(message);
    }

    /// The oldest message, if it has arrived. Until it has, up to `most_bytes` more start to come.
    pub fn receive(
        &mut self,
        comm: &SimpleCommunicator,
        tag: u8,
        most_bytes: usize,
    ) -> Option<Message> {
        let receives = &mut self.receives[usize::from(tag)];
        loop {
            if let Some(oldest) = receives.pop_front() {
                match oldest.finish() {
                    Ok(buffer) => return Some(buffer),
                    Err(open) => receives.push_front(open),
                }
            }
            if receives.iter().map(|open| open.buffer.capacity()).sum::<usize>() >= most_bytes {
                return None;
            }
            let (message, status) =
                comm.any_process().immediate_matched_probe_with_tag(tag.into())?;
            let length = status.count(u8::equivalent_datatype()) as usize;
            let spare = self.spare.pop_if(|_| length > 0).filter(|it| it.capacity() >= length);
            let mut buffer = spare.unwrap_or_else(|| Message::zeroed(length));
            // SAFETY: only buffers made here are recycled, and all their capacity was zeroed.
            unsafe { buffer.set_len(length) };
            let start = |bytes| message.immediate_matched_receive_into(StaticScope, bytes);
            receives.push_back(Transfer::start(buffer, start));
        }
    }
}
