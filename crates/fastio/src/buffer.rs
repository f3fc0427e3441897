//! The bytes that a writer has not sent yet, and each thread's list of such buffers.
//!
//! `println!` has no writer at hand, and `process::exit` drops nothing on the stack. Both reach the
//! buffers through the list, since `exit` does drop the thread-locals of the thread that calls it.

use super::digits::{zeroed, Groups, ROOM};
use std::{cell::RefCell, io::Write, process, rc::Rc};

const CAPACITY: usize = 1 << 16;

/// No borrow lasts across a `Writable` or `Display` of the user's, which may print or exit.
pub type Shared = Rc<RefCell<Buffer>>;

pub struct Buffer {
    sink: Box<dyn Write>,
    bytes: Box<[u8; CAPACITY]>,
    length: usize,
    groups: Groups,
    /// A process that may be exiting already must not call `exit` again.
    exiting: bool,
}

struct OpenBuffers(RefCell<Vec<Shared>>);

// Once this has been dropped, another thread-local's destructor may still use a writer. That one
// has its own drop to rely on, so every use ignores an `AccessError`.
thread_local!(static OPEN: OpenBuffers = OpenBuffers(RefCell::default()));

pub fn open(sink: Box<dyn Write>) -> Shared {
    let buffer = Buffer { sink, bytes: zeroed(), length: 0, groups: Groups::new(), exiting: false };
    let shared = Rc::new(RefCell::new(buffer));
    let _ = OPEN.try_with(|open| open.0.borrow_mut().push(shared.clone()));
    shared
}

pub fn close(shared: &Shared) {
    let _ = OPEN.try_with(|open| {
        let mut list = open.0.borrow_mut();
        // `retain` would add 3% to every compilation.
        if let Some(at) = list.iter().position(|other| Rc::ptr_eq(other, shared)) {
            list.remove(at);
        }
    });
}

/// Sends what the writers of this thread hold.
pub fn flush_all() {
    let _ = OPEN.try_with(|open| open.flush(false));
}

impl OpenBuffers {
    /// The newest goes first, as it would be dropped first: its sink may write into an older one.
    fn flush(&self, exiting: bool) {
        for shared in self.0.borrow().iter().rev() {
            // One that is borrowed is being flushed: its sink has failed, or is printing.
            if let Ok(mut buffer) = shared.try_borrow_mut() {
                buffer.exiting = exiting;
                if buffer.length > 0 {
                    buffer.flush();
                }
            }
        }
    }
}

impl Drop for OpenBuffers {
    fn drop(&mut self) {
        self.flush(true);
    }
}

impl Buffer {
    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        match self.bytes.get_mut(self.length..self.length + bytes.len()) {
            Some(room) => {
                copy(room, bytes);
                self.length += bytes.len();
            }
            None => self.push_after_flush(bytes),
        }
    }

    #[cold]
    fn push_after_flush(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(CAPACITY) {
            self.flush();
            self.push(part);
        }
    }

    #[cold]
    pub fn flush(&mut self) {
        let bytes = &self.bytes[..self.length];
        self.length = 0;
        if let Err(error) = self.sink.write_all(bytes).and_then(|()| self.sink.flush()) {
            eprintln!("cannot write the output: {}", error);
            if self.exiting {
                process::abort();
            }
            process::exit(super::FAILURE);
        }
    }

    /// Adds an integer in decimal, and `end`, which is at most a byte.
    #[inline(always)]
    pub fn integer(&mut self, is_negative: bool, magnitude: u128, end: &str) {
        if self.length > CAPACITY - ROOM {
            self.flush();
        }
        let start = self.length;
        let room = &mut self.bytes[start..][..ROOM];
        // The digits cover the sign unless it is needed, which saves a branch.
        room[0] = b'-';
        let used = self.groups.put(room, usize::from(is_negative), magnitude);
        room[used..][..end.len()].copy_from_slice(end.as_bytes());
        self.length = start + used + end.len();
    }

    /// Adds a point, and the digits of `number` after its first. That digit is there to keep
    /// the zeros at the start of a fraction.
    pub fn fraction(&mut self, number: u64) {
        if self.length > CAPACITY - ROOM {
            self.flush();
        }
        let point = self.length;
        self.integer(false, number.into(), "");
        self.bytes[point] = b'.';
    }
}

/// As `copy_from_slice`, which branches on the length so finely that words of mixed lengths keep
/// surprising the processor. Overlapping pieces cover many lengths alike.
#[inline(always)]
fn copy(to: &mut [u8], from: &[u8]) {
    match from.len() {
        length @ 1..=3 => {
            for at in [0, length / 2, length - 1] {
                to[at] = from[at];
            }
        }
        length @ 4..=16 => {
            let last = length - 4;
            for at in [0, last.min(4), last.min(8), last] {
                to[at..at + 4].copy_from_slice(&from[at..at + 4]);
            }
        }
        _ => to.copy_from_slice(from),
    }
}
