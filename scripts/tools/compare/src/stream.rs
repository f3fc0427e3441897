//! A file behind a buffer of fixed size.

use std::io::{self, Read};

const CAPACITY: usize = 1 << 16;

/// A failed read looks like the end, and is told by `finish`. That keeps it out of the hot loops.
pub struct Stream<'a> {
    source: Option<&'a mut dyn Read>,
    buffer: Vec<u8>,
    start: usize,
    /// Bytes that have left the buffer.
    passed: u64,
    outcome: io::Result<()>,
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a mut dyn Read) -> Stream<'a> {
        let buffer = Vec::with_capacity(CAPACITY);
        Stream { source: Some(source), buffer, start: 0, passed: 0, outcome: Ok(()) }
    }

    /// The unread bytes at hand: at least `least`, unless the file ends first.
    #[inline]
    pub fn ahead(&mut self, least: usize) -> &[u8] {
        if self.buffer.len() - self.start < least {
            self.refill();
        }
        &self.buffer[self.start..]
    }

    #[cold]
    fn refill(&mut self) {
        let Some(source) = &mut self.source else {
            return;
        };
        self.buffer.drain(..self.start);
        self.passed += std::mem::take(&mut self.start) as u64;
        let room = (CAPACITY - self.buffer.len()) as u64;
        self.outcome = source.take(room).read_to_end(&mut self.buffer).map(drop);
        if self.buffer.len() < CAPACITY {
            self.source = None;
        }
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        self.ahead(1).first().copied()
    }

    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.start += count;
    }

    #[inline]
    pub fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&wanted) {
            self.advance(1);
        }
    }

    pub fn offset(&self) -> u64 {
        self.passed + self.start as u64
    }

    pub fn finish(self) -> io::Result<()> {
        self.outcome
    }
}
