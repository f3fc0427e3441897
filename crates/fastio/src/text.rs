//! Reading text: byte tokens, words from a list or over an alphabet, grids and whole lines.

use super::reader::{quote, CTRL_Z};
use super::Reader;

/// The first byte of a byte order mark, and of no other blank.
const BOM_START: u8 = 0xef;

impl Reader {
    /// The next token as bytes, which need not be UTF-8.
    pub fn read_bytes(&mut self) -> Vec<u8> {
        let token = self.scan();
        match &self.buffer[token] {
            [] => self.reject("a word", quote(b"")),
            token => token.to_vec(),
        }
    }

    /// The position in `choices` of the next token, which must be one of them.
    pub fn read_choice(&mut self, choices: &[&str]) -> usize {
        let token = self.scan();
        let token = &self.buffer[token];
        let found = choices.iter().position(|word| word.as_bytes() == token);
        found.unwrap_or_else(|| self.reject(format!("one of {:?}", choices), quote(token)))
    }

    /// The next token, which must be made of the ASCII characters in `alphabet`, and have `length`
    /// of them if that is given.
    pub fn read_word(&mut self, length: impl Into<Option<usize>>, alphabet: &str) -> Vec<u8> {
        self.read_grid(1, length, alphabet).remove(0)
    }

    /// `rows` words over `alphabet`, each `columns` long; with `None`, as long as the first.
    pub fn read_grid(
        &mut self,
        rows: usize,
        columns: impl Into<Option<usize>>,
        alphabet: &str,
    ) -> Vec<Vec<u8>> {
        let mut columns = columns.into();
        let mut allowed = [false; 256];
        alphabet.bytes().for_each(|letter| allowed[usize::from(letter)] = true);
        self.read_list(rows, |input| {
            let token = input.scan();
            let row = &input.buffer[token];
            let length = *columns.get_or_insert(row.len());
            if row.is_empty() || !row.iter().all(|&byte| allowed[usize::from(byte)]) {
                input.reject(format!("a word made of {:?}", alphabet), quote(row));
            } else if row.len() != length {
                input.reject(format!("a word of length {}", length), quote(row));
            }
            row.to_vec()
        })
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
        if self.in_mid_line() {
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
