//! The output buffer.

use super::Writable;
use std::fmt;
use std::io::Write;

const CAPACITY: usize = 1 << 16;

/// A buffered writer. It flushes when dropped, and a failed write ends the process with status 1.
pub struct Writer {
    sink: Box<dyn Write>,
    buffer: Box<[u8; CAPACITY]>,
    pub(super) length: usize,
}

impl Writer {
    /// A writer into any sink. [`run`](super::run) makes the one for standard output.
    pub fn new(sink: impl Write + 'static) -> Self {
        Writer { sink: Box::new(sink), buffer: Box::new([0; CAPACITY]), length: 0 }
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

    /// Writes bytes as they are, such as a row of a grid.
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(CAPACITY) {
            self.room(piece.len()).copy_from_slice(piece);
            self.length += piece.len();
        }
    }

    /// What `write!` and `writeln!` call: they need no import, and return nothing to unwrap.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        fmt::write(self, text).expect("a Display implementation failed");
    }

    /// Sends what is buffered. An interactive solution calls it before it waits for a reply.
    #[cold]
    pub fn flush(&mut self) {
        let sent = self.sink.write_all(&self.buffer[..self.length]);
        self.length = 0;
        if let Err(error) = sent.and_then(|()| self.sink.flush()) {
            eprintln!("cannot write the output: {}", error);
            std::process::exit(super::FAILURE);
        }
    }

    /// The next `size` free bytes. The caller adds to `length` as many as it fills.
    #[inline(always)]
    pub(super) fn room(&mut self, size: usize) -> &mut [u8] {
        if self.length > CAPACITY - size {
            self.flush();
        }
        &mut self.buffer[self.length..][..size]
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
