//! The input buffer: refilling it, cutting it into tokens and reporting what is wrong with it.

use super::parse;
use std::fmt::Display;
use std::io::{self, Read};

/// Bytes asked of the source at once: what a pipe holds on Linux.
const CHUNK: usize = 1 << 16;
/// Characters of a bad token that an error shows: enough for any `i128`.
const SHOWN: usize = 41;
/// DOS editors end a file with this byte.
pub(super) const CTRL_Z: u8 = 0x1a;
/// The byte order mark, and the no-break spaces that come along from a web page.
const WIDE_BLANKS: [&str; 4] = ["\u{feff}", "\u{a0}", "\u{2007}", "\u{202f}"];

/// What a failed read unwinds with, after printing it: the line that says what was wrong.
///
/// Unwinding, unlike exiting on the spot, lets the [`Writer`](super::Writer) deliver its buffer.
pub struct BadInput(pub String);

/// A streaming reader of tokens and lines that checks everything it reads.
pub struct Reader {
    source: Box<dyn Read>,
    /// `buffer[start..]` is unread. The byte before it is always kept: it tells whether a line
    /// has just ended, and whether a `\n` is the second half of a CRLF.
    pub(super) buffer: Vec<u8>,
    pub(super) start: usize,
    pub(super) lines_ended: usize,
}

impl Reader {
    /// A reader over any source. [`run`](super::run) makes the one for standard input.
    pub fn new(source: impl Read + 'static) -> Self {
        Reader {
            source: Box::new(source),
            buffer: vec![b'\n'],
            start: 1,
            lines_ended: 0,
        }
    }

    /// Skips white space, and tells whether a token follows. Waits for input if it has to.
    #[inline]
    pub fn has_token(&mut self) -> bool {
        loop {
            match self.blank_at(0) {
                0 => return self.start < self.buffer.len(),
                length => self.skip(length),
            }
        }
    }

    /// Ends the program with `input line N: expected EXPECTED, found FOUND`, where `N` is the line
    /// of the last token read. For rules that span tokens, such as a total.
    #[cold]
    pub fn reject(&self, expected: impl Display, found: impl Display) -> ! {
        let line = self.line_number();
        let message = format!(
            "input line {}: expected {}, found {}",
            line, expected, found
        );
        eprintln!("{}", message);
        // Unlike `panic!`, this prints nothing of its own.
        std::panic::resume_unwind(Box::new(BadInput(message)))
    }

    /// The next token, unless `convert` refuses it or the input has ended.
    #[inline]
    pub(super) fn convert<T>(
        &mut self,
        expected: impl Display,
        convert: impl FnOnce(&[u8]) -> Option<T>,
    ) -> T {
        let length = self.scan();
        let token = &self.buffer[self.start - length..self.start];
        if length == 0 {
            self.reject(expected, "the end of the input");
        }
        convert(token).unwrap_or_else(|| self.reject(expected, quote(token)))
    }

    /// Looks only at what has arrived already: an interactive judge may never close its end.
    pub(super) fn warn_if_unread(mut self) {
        self.source = Box::new(io::empty());
        // A NUL is an error to `scan`, but what nobody reads cannot make an answer wrong.
        self.buffer.retain(|&byte| byte != 0);
        if self.has_token() {
            let token = self.convert("", |token| Some(quote(token)));
            let line = self.line_number();
            eprintln!("warning: input line {}: {} was not read", line, token);
        }
    }

    /// Moves past the next token and returns its length: 0 at the end of the input.
    #[inline]
    fn scan(&mut self) -> usize {
        self.has_token();
        let mut length = 0;
        loop {
            length += parse::visible_run(&self.buffer[self.start + length..]);
            if self.blank_at(length) > 0 || self.start + length == self.buffer.len() {
                self.start += length;
                return length;
            }
            length += 1;
        }
    }

    /// Moves past a blank of `length` bytes. LF, CRLF and CR each end one line.
    #[inline]
    pub(super) fn skip(&mut self, length: usize) {
        let (last, next) = (self.buffer[self.start - 1], self.buffer[self.start]);
        self.lines_ended += usize::from(next == b'\r' || (next == b'\n' && last != b'\r'));
        self.start += length;
    }

    /// The length of the white space character `offset` bytes ahead, or 0 if there is none.
    #[inline]
    pub(super) fn blank_at(&mut self, offset: usize) -> usize {
        match self.peek(offset) {
            Some(b'!'..=b'~') | None => 0,
            Some(b' ' | b'\t'..=b'\r' | CTRL_Z) => 1,
            Some(0) => self.reject("UTF-8 text", "a NUL byte (is it UTF-16?)"),
            Some(_) => self.wide_blank_at(offset),
        }
    }

    /// Looks one byte further only while the bytes match, so it never waits past a character.
    fn wide_blank_at(&mut self, offset: usize) -> usize {
        let found = WIDE_BLANKS.iter().find(|blank| {
            let mut bytes = blank.bytes().zip(offset..);
            bytes.all(|(byte, at)| self.peek(at) == Some(byte))
        });
        found.map_or(0, |blank| blank.len())
    }

    /// The byte `offset` bytes ahead, which is at most one past those that have arrived.
    #[inline]
    pub(super) fn peek(&mut self, offset: usize) -> Option<u8> {
        if self.start + offset == self.buffer.len() {
            self.refill();
        }
        self.buffer.get(self.start + offset).copied()
    }

    /// Appends the result of one read. Unread bytes stay, so a long token grows the buffer.
    #[cold]
    fn refill(&mut self) {
        self.buffer.drain(..self.start - 1);
        self.start = 1;
        let kept = self.buffer.len();
        self.buffer.resize(kept + CHUNK, 0);
        let count = loop {
            match self.source.read(&mut self.buffer[kept..]) {
                Ok(count) => break count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.reject("readable input", error),
            }
        };
        self.buffer.truncate(kept + count);
        if count == 0 {
            // A terminal would wait for a second Ctrl-D if asked again.
            self.source = Box::new(io::empty());
        }
    }

    pub(super) fn at_line_start(&self) -> bool {
        matches!(self.buffer[self.start - 1], b'\n' | b'\r')
    }

    /// The line that holds the last byte read.
    fn line_number(&self) -> usize {
        (self.lines_ended + usize::from(!self.at_line_start())).max(1)
    }
}

/// A token as an error shows it: in quotes, escaped, and cut short if it is long.
pub(super) fn quote(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(token);
    let shown: String = text.chars().take(SHOWN).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{:?}{}", shown, more)
}
