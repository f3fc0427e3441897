#![allow(dead_code)] // Each test file uses its own part.

use fastio::{BadInput, Reader, Writer};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::rc::Rc;

/// With a blank after it, the last token can take the fast path too.
pub const PADDING: &str = " ";

/// A seeded xorshift generator.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    /// A number whose length in bits is uniform.
    pub fn any_size(&mut self) -> u128 {
        (u128::from(self.bits()) << 64 | u128::from(self.bits())) >> self.below(128)
    }
}

/// Magnitudes around every power of ten and of two, and so around each type's limits.
pub fn boundaries() -> Vec<u128> {
    let powers = (0..=38).map(|n| 10_u128.pow(n)).chain((0..128).map(|n| 1 << n)).chain([0]);
    powers.flat_map(|power| [power.wrapping_sub(1), power, power + 1]).collect()
}

/// A source that yields these pieces, one a read. If it `stays_open`, a read beyond them panics
/// where a pipe would block.
pub struct Pieces {
    pub pieces: VecDeque<Vec<u8>>,
    pub stays_open: bool,
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!(self.stays_open && self.pieces.is_empty()), "this read would block");
        let piece = self.pieces.pop_front().unwrap_or_default();
        buffer[..piece.len()].copy_from_slice(&piece);
        Ok(piece.len())
    }
}

pub fn in_pieces<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Reader {
    let pieces = pieces.into_iter().filter(|piece| !piece.is_empty()).map(Vec::from).collect();
    Reader::new(Pieces { pieces, stays_open: false })
}

pub fn reader(text: impl AsRef<[u8]>) -> Reader {
    Reader::new(io::Cursor::new(text.as_ref().to_vec()))
}

/// Readers of `text` whole, a byte at a time, and cut in two at every position.
pub fn every_split(text: &[u8]) -> impl Iterator<Item = Reader> + '_ {
    let halves = (0..text.len()).map(move |at| in_pieces([&text[..at], &text[at..]]));
    halves.chain([in_pieces(text.chunks(1))])
}

/// What `read` returns, or the line with which it refused the input.
pub fn attempt<T>(read: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(read))
        .map_err(|cause| cause.downcast::<BadInput>().expect("it panicked").0)
}

#[derive(Clone, Default)]
pub struct Sink(pub Rc<RefCell<Vec<u8>>>);

impl Write for Sink {
    /// Takes only a part, as a pipe may.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(&bytes[..bytes.len().min(5000)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn written(write: impl FnOnce(&mut Writer)) -> String {
    let sink = Sink::default();
    write(&mut Writer::new(sink.clone()));
    String::from_utf8(sink.0.take()).unwrap()
}
