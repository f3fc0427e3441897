//! The syntax of TOML.

use super::builder::Builder;
use super::value::Value;

const MAX_DEPTH: usize = 64;

/// The document, or the line and the reason that stopped the reading.
pub fn parse(source: &str) -> Result<Value, (usize, String)> {
    // After a comment, all else would silently be part of it.
    if let Some(at) = source.replace("\r\n", "\n\n").find('\r') {
        let line = source[..at].matches('\n').count() + 1;
        return Err((line, "a line ends in a lone CR; save it with LF or CRLF".into()));
    }
    let mut parser = Parser { rest: source.trim_start_matches('\u{feff}') };
    parser.document().map_err(|reason| {
        let read = &source[..source.len() - parser.rest.len()];
        (read.matches('\n').count() + 1, reason)
    })
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn document(&mut self) -> Result<Value, String> {
        let mut root = Builder::new();
        while self.skip_lines() {
            if self.eat("[") {
                let is_list = self.eat("[");
                let path = self.key()?;
                self.expect(if is_list { "]]" } else { "]" })?;
                root.header(path, is_list)?;
            } else {
                self.pair(&mut root, 0)?;
            }
            self.skip_spaces();
            if !self.rest.is_empty() && !self.rest.starts_with(['#', '\r', '\n']) {
                return Err("expected the end of the line".into());
            }
        }
        Ok(root.finish())
    }

    fn pair(&mut self, table: &mut Builder, depth: usize) -> Result<(), String> {
        let start = self.rest;
        let key = self.key()?;
        self.expect("=")?;
        let added = table.pair(&key, self.value(depth)?);
        if added.is_err() {
            // The value may have run over several lines, and the fault is in the key.
            self.rest = start;
        }
        added
    }

    fn key(&mut self) -> Result<Vec<String>, String> {
        let mut parts = Vec::new();
        while parts.len() < MAX_DEPTH {
            self.skip_spaces();
            parts.push(match self.string()? {
                Some(text) => text,
                None => self.bare("-_", "a key")?.into(),
            });
            self.skip_spaces();
            if !self.eat(".") {
                return Ok(parts);
            }
        }
        Err("a key has too many parts".into())
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        self.skip_spaces();
        if depth > MAX_DEPTH {
            Err("values are nested too deeply".into())
        } else if let Some(text) = self.string()? {
            Ok(Value::Text(text))
        } else if self.eat("[") {
            let mut values = Vec::new();
            self.elements("]", &mut |parser| {
                values.push(parser.value(depth + 1)?);
                Ok(())
            })?;
            Ok(Value::List(values))
        } else if self.eat("{") {
            let mut table = Builder::new();
            self.elements("}", &mut |parser| parser.pair(&mut table, depth + 1))?;
            Ok(table.finish())
        } else {
            // A date may hold a space.
            Ok(Value::Bare(self.bare("-_+.: ", "a value")?.trim_end().into()))
        }
    }

    fn elements(
        &mut self,
        close: &str,
        element: &mut dyn FnMut(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        while self.skip_lines() && !self.rest.starts_with(close) {
            element(self)?;
            self.skip_lines();
            if !self.eat(",") {
                break;
            }
        }
        self.expect(close)
    }

    fn string(&mut self) -> Result<Option<String>, String> {
        let Some(quote) = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|q| self.eat(q)) else {
            return Ok(None);
        };
        let multiline = quote.len() > 1;
        if multiline && !self.eat("\n") {
            self.eat("\r\n");
        }
        let mut text = String::new();
        // Of four or five quotes in a row, the last three close a multi-line string.
        while !self.rest.starts_with(quote) || (multiline && self.rest[1..].starts_with(quote)) {
            let letter = self.rest.chars().next().filter(|&c| multiline || c != '\n');
            let letter = letter.ok_or("a string is not closed")?;
            self.rest = &self.rest[letter.len_utf8()..];
            match letter {
                '\\' if quote.starts_with('"') => text.extend(self.escape()?),
                _ => text.push(letter),
            }
        }
        self.eat(quote);
        Ok(Some(text))
    }

    /// The character that an escape stands for: none if it joins two lines.
    fn escape(&mut self) -> Result<Option<char>, String> {
        if self.rest.starts_with(char::is_whitespace) {
            self.rest = self.rest.trim_start();
            return Ok(None);
        }
        let names = ["b", "t", "n", "f", "r", "e", "\"", "\\"];
        let mut simple = names.into_iter().zip("\x08\t\n\x0c\r\x1b\"\\".chars());
        if let Some((_, letter)) = simple.find(|(name, _)| self.eat(name)) {
            return Ok(Some(letter));
        }
        let width = [("x", 2), ("u", 4), ("U", 8)].into_iter().find(|(name, _)| self.eat(name));
        let digits = width.and_then(|(_, width)| self.rest.get(..width)).unwrap_or("");
        let letter = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
        self.rest = &self.rest[digits.len()..];
        letter.map(Some).ok_or("a string has a bad escape".into())
    }

    fn bare(&mut self, marks: &str, what: &str) -> Result<&'a str, String> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || marks.contains(c);
        let length = self.rest.find(|c| !allowed(c)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        if word.is_empty() {
            return Err(format!("expected {what}"));
        }
        Ok(word)
    }

    fn eat(&mut self, text: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(text) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn expect(&mut self, text: &str) -> Result<(), String> {
        if !self.eat(text) {
            return Err(format!("expected `{text}`"));
        }
        Ok(())
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
    }

    /// Skips white space and comments, and tells whether anything is left.
    fn skip_lines(&mut self) -> bool {
        self.rest = self.rest.trim_start();
        while self.eat("#") {
            self.rest = self.rest.split_once('\n').unwrap_or_default().1.trim_start();
        }
        !self.rest.is_empty()
    }
}
