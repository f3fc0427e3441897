//! The output buffer.

use super::digits::{zeroed, Groups, ROOM};
use super::Writable;
use std::fmt;
use std::io::Write;

const CAPACITY: usize = 1 << 16;

/// A buffered writer. It flushes when dropped, and a failed write ends the process with status 1.
pub struct Writer {
    sink: Box<dyn Write>,
    buffer: Box<[u8; CAPACITY]>,
    length: usize,
    groups: Groups,
}

impl Writer {
    /// A writer into any sink. [`run`](super::run) makes the one for standard output.
    pub fn new(sink: impl Write + 'static) -> Self {
        Writer { sink: Box::new(sink), buffer: zeroed(), length: 0, groups: Groups::new() }
    }

    /// Writes a value and nothing after it.
    #[inline(always)]
    pub fn print(&mut self, value: impl Writable) {
        value.write_to(self);
    }

    /// Writes a value and a newline.
    #[inline(always)]
    pub fn line(&mut self, value: impl Writable) {
        value.write_to(self);
        self.bytes(b"\n");
    }

    /// Writes the values with `separator` between them, and a newline.
    pub fn line_joined(
        &mut self,
        values: impl IntoIterator<Item = impl Writable>,
        separator: &str,
    ) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.bytes(separator.as_bytes());
            }
            value.write_to(self);
        }
        self.bytes(b"\n");
    }

    /// Writes each value on a line of its own; nothing if there are none.
    pub fn lines(&mut self, values: impl IntoIterator<Item = impl Writable>) {
        for value in values {
            self.line(value);
        }
    }

    /// Writes bytes as they are, and a newline: a word or a row that was read as bytes.
    pub fn line_bytes(&mut self, bytes: &[u8]) {
        self.bytes(bytes);
        self.bytes(b"\n");
    }

    /// Writes each row of bytes as it is, on a line of its own.
    pub fn grid(&mut self, rows: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        for row in rows {
            self.line_bytes(row.as_ref());
        }
    }

    /// Writes bytes as they are.
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        match self.buffer.get_mut(self.length..self.length + bytes.len()) {
            Some(room) => {
                copy(room, bytes);
                self.length += bytes.len();
            }
            None => self.bytes_after_flush(bytes),
        }
    }

    #[cold]
    fn bytes_after_flush(&mut self, bytes: &[u8]) {
        self.flush();
        if bytes.len() <= CAPACITY {
            self.bytes(bytes);
        } else {
            send(&mut self.sink, bytes);
        }
    }

    /// What `write!` and `writeln!` call: they need no import, and return nothing to unwrap.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        fmt::write(self, text).expect("a Display implementation failed");
    }

    /// Sends what is buffered. An interactive solution calls it before it waits for a reply.
    #[cold]
    pub fn flush(&mut self) {
        send(&mut self.sink, &self.buffer[..self.length]);
        self.length = 0;
    }

    /// Writes an integer in decimal.
    #[inline(always)]
    pub(super) fn integer(&mut self, is_negative: bool, magnitude: u128) {
        if self.length > CAPACITY - ROOM {
            self.flush();
        }
        let room = &mut self.buffer[self.length..][..ROOM];
        // The digits cover the sign unless it is needed, which saves a branch.
        room[0] = b'-';
        self.length += self.groups.put(room, usize::from(is_negative), magnitude);
    }

    /// Writes a point, and the digits of `number` after its first. That digit is there to keep
    /// the zeros at the start of a fraction.
    pub(super) fn fraction(&mut self, number: u64) {
        if self.length > CAPACITY - ROOM {
            self.flush();
        }
        let point = self.length;
        self.integer(false, number.into());
        self.buffer[point] = b'.';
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

fn send(sink: &mut dyn Write, bytes: &[u8]) {
    if let Err(error) = sink.write_all(bytes).and_then(|()| sink.flush()) {
        eprintln!("cannot write the output: {}", error);
        std::process::exit(super::FAILURE);
    }
}

impl fmt::Write for Writer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes(text.as_bytes());
        Ok(())
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.flush();
    }
}
