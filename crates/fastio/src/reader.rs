//! The input buffer: refilling it, cutting it into tokens and reporting what is wrong with it.

use super::lanes::{self, WINDOW};
use std::{fmt::Display, io, ops::Range};

/// Bytes asked of the source at once: what a pipe holds on Linux.
const CHUNK: usize = 1 << 16;
/// Bytes kept before the unread ones, so that a number can be read in blocks from its end.
pub const KEPT: usize = 48;
/// Characters of a bad token that an error shows: enough for any `i128`.
const SHOWN: usize = 41;
/// DOS editors end a file with this byte.
pub const CTRL_Z: u8 = 0x1a;
/// The byte order mark, and the no-break spaces that come along from a web page.
const WIDE_BLANKS: [&str; 4] = ["\u{feff}", "\u{a0}", "\u{2007}", "\u{202f}"];

/// What a failed read unwinds with, after printing it: the line that says what was wrong.
///
/// Unwinding, unlike exiting on the spot, lets the [`Writer`](super::Writer) deliver its buffer.
pub struct BadInput(pub String);

/// A streaming reader of tokens and lines that checks everything it reads.
pub struct Reader {
    source: Box<dyn io::Read>,
    /// `buffer[start..]` is unread.
    pub(super) buffer: Vec<u8>,
    pub(super) start: usize,
    /// `lanes::stops` for as many unread bytes as have been looked at. One look serves several
    /// tokens, so finding a token need not wait for the one before it to be parsed.
    stops: u64,
    lines_ended: usize,
}

impl Reader {
    /// A reader over any source that it can own, such as a `File` or a `Cursor<String>`.
    /// [`run`](super::run) makes the one for standard input.
    pub fn new(source: impl io::Read + 'static) -> Self {
        Reader {
            source: Box::new(source),
            buffer: vec![b'\n'; KEPT],
            start: KEPT,
            stops: 0,
            lines_ended: 0,
        }
    }

    /// Skips white space, and tells whether a token follows. Waits for input if it has to.
    pub fn has_token(&mut self) -> bool {
        while let length @ 1.. = self.blank_at(0) {
            self.skip(length);
        }
        self.start < self.buffer.len()
    }

    /// Ends the program with `input line N: expected EXPECTED, found FOUND`, where `N` is the line
    /// of the last token read. For rules that span tokens, such as a total.
    pub fn reject(&self, expected: impl Display, found: impl Display) -> ! {
        let message = format!("{}: expected {}, found {}", self.place(), expected, found);
        eprintln!("{}", message);
        // Unlike `panic!`, this prints nothing of its own.
        std::panic::resume_unwind(Box::new(BadInput(message)))
    }

    /// The fast path, for a short token right here with a space or a line end after it. `parse` gets
    /// the `KEPT` bytes that end with the token, and its length. On `None`, nothing is consumed.
    #[inline(always)]
    pub(super) fn quickly<T>(
        &mut self,
        parse: fn(&[u8], usize) -> Option<T>,
        valid: impl Fn(&T) -> bool,
    ) -> Option<T> {
        // A window of constant length lets the compiler drop the bounds checks inside it.
        let window = self.buffer.get(self.start - KEPT..self.start + WINDOW)?;
        if self.stops == 0 {
            self.stops = lanes::stops(&window[KEPT..]);
        }
        let length = self.stops.trailing_zeros() as usize;
        if length == 0 || length > KEPT {
            return None;
        }
        let value = parse(&window[length..][..KEPT], length).filter(valid)?;
        self.lines_ended += match window[KEPT + length] {
            b' ' => 0,
            b'\n' | b'\r' => 1,
            _ => return None,
        };
        self.stops >>= length + 1;
        self.start += length + 1;
        Some(value)
    }

    /// Moves past the next token and tells where it is. It is empty at the end of the input.
    pub(super) fn scan(&mut self) -> Range<usize> {
        self.has_token();
        let start = self.start;
        if let Some(length) = self.quickly(|_, length| Some(length), |_| true) {
            return start..start + length;
        }
        let mut length = 0;
        while self.blank_at(length) == 0 && self.start + length < self.buffer.len() {
            let window = self.buffer[self.start + length + 1..].get(..WINDOW);
            length += 1 + window.map_or(0, |w| lanes::stops(w).trailing_zeros()) as usize;
        }
        self.stops = 0;
        self.start += length;
        self.start - length..self.start
    }

    /// Moves past a blank of `length` bytes. LF, CRLF and CR each end one line.
    pub(super) fn skip(&mut self, length: usize) {
        let (last, next) = (self.buffer[self.start - 1], self.buffer[self.start]);
        self.lines_ended += usize::from(next == b'\r' || next == b'\n' && last != b'\r');
        self.stops = 0;
        self.start += length;
    }

    /// The length of the white space character `offset` bytes ahead, or 0 if there is none.
    pub(super) fn blank_at(&mut self, offset: usize) -> usize {
        match self.peek(offset) {
            Some(b'!'..=b'~') | None => 0,
            Some(b' ' | b'\t'..=b'\r' | CTRL_Z) => 1,
            Some(0) => self.reject("UTF-8 text", "a NUL byte (is it UTF-16?)"),
            Some(_) => {
                // It looks further only while the bytes match, so it never waits past a character.
                let found = WIDE_BLANKS.iter().find(|blank| {
                    let mut bytes = blank.bytes().zip(offset..);
                    bytes.all(|(byte, at)| self.peek(at) == Some(byte))
                });
                found.map_or(0, |blank| blank.len())
            }
        }
    }

    /// The byte `offset` bytes ahead, which is at most one past those that have arrived.
    pub(super) fn peek(&mut self, offset: usize) -> Option<u8> {
        if self.start + offset == self.buffer.len() {
            self.refill();
        }
        self.buffer.get(self.start + offset).copied()
    }

    /// Appends the result of one read. Unread bytes stay, so a long token grows the buffer.
    #[cold]
    fn refill(&mut self) {
        // Unlike `drain`, this leaves `resize` next to nothing to fill.
        self.buffer.copy_within(self.start - KEPT.., 0);
        let end = self.buffer.len() + KEPT - self.start;
        self.start = KEPT;
        self.buffer.resize(end + CHUNK, 0);
        let outcome = self.source.read(&mut self.buffer[end..]);
        self.buffer.truncate(end + outcome.as_ref().unwrap_or(&0));
        match outcome {
            // A terminal would wait for a second Ctrl-D if asked again.
            Ok(0) => self.source = Box::new(io::empty()),
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => self.refill(),
            Err(error) => self.reject("readable input", error),
        }
    }

    /// Looks only at what has arrived already: an interactive judge may never close its end.
    pub(super) fn warn_if_unread(mut self) {
        self.source = Box::new(io::empty());
        // A NUL is an error to `scan`, but what nobody reads cannot make an answer wrong.
        self.buffer.retain(|&byte| byte != 0);
        let token = self.scan();
        if !token.is_empty() {
            let token = quote(&self.buffer[token]);
            eprintln!("warning: {}: {} was not read", self.place(), token);
        }
    }

    pub(super) fn in_mid_line(&self) -> bool {
        !b"\r\n".contains(&self.buffer[self.start - 1])
    }

    /// Names the line that holds the last byte read.
    fn place(&self) -> String {
        let number = self.lines_ended + usize::from(self.in_mid_line());
        format!("input line {}", number.max(1))
    }
}

/// A token as an error shows it: in quotes, escaped, and cut short if it is long.
pub fn quote(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(token);
    match text.char_indices().nth(SHOWN) {
        _ if token.is_empty() => "the end of the input".into(),
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{:?}", text),
    }
}
