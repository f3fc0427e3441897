//! Reading a token as text, and as whatever std can parse from text.

use super::{Readable, Reader};
use std::fmt::Display;
use std::str::{self, FromStr};

impl Reader {
    /// The next token, which must be UTF-8. It is borrowed until the next read, so nothing is
    /// allocated or copied.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn read_str(&mut self) -> &str {
        match self.ascii_token() {
            // SAFETY: `ascii_token` has seen that every byte is ASCII, and ASCII is UTF-8.
            Some(place) => unsafe { str::from_utf8_unchecked(self.at(&place)) },
            None => self.scan_str(),
        }
    }

    fn scan_str(&mut self) -> &str {
        let place = self.scan();
        match str::from_utf8(self.at(&place)) {
            Ok(word) if !word.is_empty() => word,
            _ => self.reject_token(&"a word in UTF-8", place),
        }
    }

    /// The next token as bytes, which need not be UTF-8.
    pub fn read_bytes(&mut self) -> Vec<u8> {
        let place = self.token();
        if place.is_empty() {
            self.reject_token(&"a word", place);
        }
        self.at(&place).to_vec()
    }

    /// The position in `choices` of the next token, which must be one of them.
    pub fn read_choice(&mut self, choices: &[&str]) -> usize {
        let place = self.token();
        let token = self.at(&place);
        let found = choices.iter().position(|word| word.as_bytes() == token);
        found.unwrap_or_else(|| self.reject_token(&format_args!("one of {:?}", choices), place))
    }

    /// The next token as any type that `str::parse` can make.
    pub fn read_parsed<T: FromStr>(&mut self) -> T {
        self.parsed(&"a value that its type can parse", |_| true)
    }

    /// The next token as std parses it, which must then be `valid`.
    pub(super) fn parsed<T: FromStr>(
        &mut self,
        expected: &dyn Display,
        valid: impl Fn(&T) -> bool,
    ) -> T {
        let place = self.token();
        match str::from_utf8(self.at(&place)).map(str::parse) {
            Ok(Ok(value)) if valid(&value) && !place.is_empty() => value,
            _ => self.reject_token(expected, place),
        }
    }
}

impl Readable for char {
    fn read_from(input: &mut Reader) -> Self {
        input.parsed(&"one character", |_| true)
    }
}

impl Readable for String {
    #[inline]
    fn read_from(input: &mut Reader) -> Self {
        input.read_str().to_owned()
    }
}

impl Readable for Vec<char> {
    fn read_from(input: &mut Reader) -> Self {
        input.read_str().chars().collect()
    }
}

impl Readable for Vec<u8> {
    fn read_from(input: &mut Reader) -> Self {
        input.read_bytes()
    }
}
