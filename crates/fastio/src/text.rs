//! Reading text: byte tokens, words from a list or over an alphabet, grids and whole lines.

use super::reader::{quote, CTRL_Z};
use super::Reader;

/// The first byte of a byte order mark, and of no other blank.
const BOM_START: u8 = 0xef;

impl Reader {
    /// The next token as bytes, which need not be UTF-8.
    pub fn read_bytes(&mut self) -> Vec<u8> {
        self.convert("a word", |token| Some(token.to_vec()))
    }

    /// The position in `choices` of the next token, which must be one of them.
    pub fn read_choice(&mut self, choices: &[&str]) -> usize {
        self.convert(format_args!("one of {:?}", choices), |token| {
            choices.iter().position(|word| word.as_bytes() == token)
        })
    }

    /// The next token, which must be made of the ASCII characters in `alphabet`, and have `length`
    /// of them if that is given.
    pub fn read_word(&mut self, length: impl Into<Option<usize>>, alphabet: &str) -> Vec<u8> {
        self.word_over(length.into(), &Alphabet::new(alphabet))
    }

    /// `rows` words over `alphabet`, each `columns` long; with `None`, as long as the first.
    pub fn read_grid(
        &mut self,
        rows: usize,
        columns: impl Into<Option<usize>>,
        alphabet: &str,
    ) -> Vec<Vec<u8>> {
        let (mut columns, alphabet) = (columns.into(), Alphabet::new(alphabet));
        self.read_list(rows, |input| {
            let row = input.word_over(columns, &alphabet);
            columns = Some(row.len());
            row
        })
    }

    fn word_over(&mut self, length: Option<usize>, alphabet: &Alphabet) -> Vec<u8> {
        let expected = format_args!("a word made of {:?}", alphabet.letters).to_string();
        let word = self.convert(expected, |token| {
            let valid = token.iter().all(|&byte| alphabet.has[usize::from(byte)]);
            valid.then(|| token.to_vec())
        });
        if let Some(length) = length.filter(|&length| length != word.len()) {
            let found = format!("{} in {}", word.len(), quote(&word));
            self.reject(format_args!("{} characters", length), found);
        }
        word
    }

    /// The next line without its line end; see [`next_line`](Self::next_line).
    pub fn read_line(&mut self) -> String {
        match self.next_line() {
            Some(line) => line,
            None => self.reject("a line", "the end of the input"),
        }
    }

    /// The next line without its line end, or `None` at the end of the input.
    ///
    /// After a token, it is the rest of that token's line without leading white space; if nothing
    /// is left there, it is the line after.
    pub fn next_line(&mut self) -> Option<String> {
        if !self.at_line_start() {
            let rest = self.rest_of_line()?;
            let rest = rest.trim_start();
            if !rest.is_empty() {
                return Some(rest.to_string());
            }
        }
        self.rest_of_line()
    }

    fn rest_of_line(&mut self) -> Option<String> {
        // The line before was returned at its CR, without waiting to see whether an LF follows.
        if self.buffer[self.start - 1] == b'\r' && self.peek(0) == Some(b'\n') {
            self.skip(1);
        }
        let mut line: Vec<u8> = Vec::new();
        while let Some(byte) = self.peek(0) {
            let blank = self.blank_at(0);
            self.skip(blank.max(1));
            match byte {
                b'\n' | b'\r' => return Some(self.decode(line)),
                CTRL_Z => {}
                BOM_START if blank > 0 => {}
                _ if blank > 1 => line.push(b' '),
                _ => line.push(byte),
            }
        }
        (!line.is_empty()).then(|| self.decode(line))
    }

    fn decode(&self, line: Vec<u8>) -> String {
        String::from_utf8(line)
            .unwrap_or_else(|error| self.reject("a line in UTF-8", quote(error.as_bytes())))
    }
}

/// The characters that a word may hold, with a table to look them up in.
struct Alphabet<'a> {
    letters: &'a str,
    has: [bool; 256],
}

impl<'a> Alphabet<'a> {
    fn new(letters: &'a str) -> Self {
        let mut has = [false; 256];
        for letter in letters.bytes() {
            has[usize::from(letter)] = true;
        }
        Alphabet { letters, has }
    }
}
