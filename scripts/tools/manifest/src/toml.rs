//! A TOML reader for manifests. Numbers, booleans and dates are kept as the text they were.

use std::collections::BTreeMap;

const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Bare(String),
    List(Vec<Value>),
    Table(BTreeMap<String, Value>),
}

impl Value {
    pub fn at(&self, path: &[&str]) -> Option<&Value> {
        path.iter().try_fold(self, |value, key| match value {
            Value::Table(table) => table.get(*key),
            _ => None,
        })
    }

    pub fn text(&self, path: &[&str]) -> Option<&str> {
        match self.at(path)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn flag(&self, path: &[&str]) -> Option<bool> {
        match self.at(path)? {
            Value::Bare(word) => word.parse().ok(),
            _ => None,
        }
    }

    /// A whole number that is not negative, in any of TOML's spellings.
    pub fn integer(&self) -> Option<u64> {
        let Value::Bare(word) = self else {
            return None;
        };
        let word: String = word.replace('_', "");
        let mut bases = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter();
        let prefixed = bases.find_map(|(prefix, base)| Some((word.strip_prefix(prefix)?, base)));
        let (digits, base) = prefixed.unwrap_or((&word, 10));
        u64::from_str_radix(digits, base).ok()
    }

    pub fn float(&self) -> Option<f64> {
        match self {
            Value::Bare(word) => word.replace('_', "").parse().ok(),
            _ => None,
        }
    }

    pub fn list(&self, path: &[&str]) -> &[Value] {
        match self.at(path) {
            Some(Value::List(values)) => values,
            _ => &[],
        }
    }

    pub fn texts(&self, path: &[&str]) -> Vec<String> {
        let texts = self.list(path).iter().filter_map(|value| value.text(&[]));
        texts.map(String::from).collect()
    }

    pub fn entries(&self) -> Vec<(&String, &Value)> {
        match self {
            Value::Table(table) => table.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The table at `path`, made if it is missing. A list of tables stands for its last one.
    fn descend(&mut self, path: &[String]) -> Result<&mut BTreeMap<String, Value>, String> {
        match (self, path.split_first()) {
            (Value::Table(table), None) => Ok(table),
            (Value::Table(table), Some((key, rest))) => {
                table.entry(key.clone()).or_insert_with(table_value).descend(rest)
            }
            (Value::List(tables), _) if !tables.is_empty() => {
                let last = tables.len() - 1;
                tables[last].descend(path)
            }
            _ => Err("a key is used both for a value and for a table".into()),
        }
    }
}

fn table_value() -> Value {
    Value::Table(BTreeMap::new())
}

/// The document, or the line and the reason that stopped the reading.
pub fn parse(source: &str) -> Result<Value, (usize, String)> {
    // After a comment, all else would silently be part of it.
    if let Some(at) = source.replace("\r\n", "\n\n").find('\r') {
        let line: usize = source[..at].matches('\n').count() + 1;
        return Err((line, "a line ends in a lone CR; save it with LF or CRLF".into()));
    }
    let mut parser = Parser { rest: source.trim_start_matches('\u{feff}') };
    parser.document().map_err(|reason| {
        let read: &str = &source[..source.len() - parser.rest.len()];
        (read.matches('\n').count() + 1, reason)
    })
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn document(&mut self) -> Result<Value, String> {
        let mut root = table_value();
        let mut section: Vec<String> = Vec::new();
        while self.skip_lines() {
            if self.eat("[[") {
                section = self.key()?;
                self.expect("]]")?;
                let (name, parent) = section.split_last().expect("a key has a part");
                let slot = root.descend(parent)?.entry(name.clone());
                match slot.or_insert(Value::List(Vec::new())) {
                    Value::List(tables) => tables.push(table_value()),
                    _ => return Err(format!("`{name}` is not a list of tables")),
                }
            } else if self.eat("[") {
                section = self.key()?;
                self.expect("]")?;
                root.descend(&section)?;
            } else {
                self.pair(&mut root, &section, 0)?;
            }
            self.skip_spaces();
            if !self.rest.is_empty() && !self.rest.starts_with(['#', '\r', '\n']) {
                return Err("expected the end of the line".into());
            }
        }
        Ok(root)
    }

    fn pair(&mut self, root: &mut Value, section: &[String], depth: usize) -> Result<(), String> {
        let mut path: Vec<String> = [section, &self.key()?].concat();
        self.expect("=")?;
        let value = self.value(depth)?;
        let name = path.pop().expect("a key has a part");
        match root.descend(&path)?.insert(name.clone(), value) {
            Some(_) => Err(format!("`{name}` is given twice")),
            None => Ok(()),
        }
    }

    fn key(&mut self) -> Result<Vec<String>, String> {
        let mut parts: Vec<String> = Vec::new();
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
            let mut values: Vec<Value> = Vec::new();
            self.elements("]", |parser| parser.value(depth + 1).map(|v| values.push(v)))?;
            Ok(Value::List(values))
        } else if self.eat("{") {
            let mut table = table_value();
            self.elements("}", |parser| parser.pair(&mut table, &[], depth + 1))?;
            Ok(table)
        } else {
            // A date may hold a space.
            Ok(Value::Bare(self.bare("-_+.: ", "a value")?.trim_end().into()))
        }
    }

    fn elements(
        &mut self,
        close: &str,
        mut element: impl FnMut(&mut Self) -> Result<(), String>,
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
        let multiline: bool = quote.len() > 1;
        if multiline && !self.eat("\n") {
            self.eat("\r\n");
        }
        let mut text = String::new();
        // Of four or five quotes in a row, the last three close a multi-line string.
        while !self.rest.starts_with(quote) || (multiline && self.rest[1..].starts_with(quote)) {
            let letter = self.rest.chars().next().filter(|&c| multiline || c != '\n');
            let letter: char = letter.ok_or("a string is not closed")?;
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
        let digits: &str = width.and_then(|(_, width)| self.rest.get(..width)).unwrap_or("");
        let letter = u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
        self.rest = &self.rest[digits.len()..];
        letter.map(Some).ok_or("a string has a bad escape".into())
    }

    fn bare(&mut self, marks: &str, what: &str) -> Result<&'a str, String> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || marks.contains(c);
        let length = self.rest.find(|c| !allowed(c)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        (length > 0).then_some(word).ok_or(format!("expected {what}"))
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<(), String> {
        self.eat(text).then_some(()).ok_or(format!("expected `{text}`"))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_table_reads_alike() {
        let plain = parse("[a.b]\nc = \"x\"\nd = [1, 2]").unwrap();
        assert_eq!(plain.text(&["a", "b", "c"]), Some("x"));
        for other in [
            "a = { b = { c = 'x', d = [1,2,] } }",
            "\u{feff}[ a ] # note\r\n\"b\" . c = \"\\u0078\"\r\nb.d = [ # note\n1,\n2 ]",
            "a.b.c = \"\"\"\n\\\n   x\"\"\"\na.b.d = [1 , 2]",
        ] {
            assert_eq!(parse(other).unwrap(), plain, "{other}");
        }
    }

    #[test]
    fn a_header_inside_a_string_is_text() {
        let read = parse("a = '''\n[b]\nc = 1''''\n[[d]]\n[[d]]\ne = true").unwrap();
        assert_eq!(read.text(&["a"]), Some("[b]\nc = 1'"));
        assert_eq!(read.list(&["d"])[1].flag(&["e"]), Some(true));
    }

    #[test]
    fn an_error_names_its_line() {
        for bad in ["a = 2", "b = \"x", "b =", "[b", "b = [1", "a.b = 1", "b = '' c", "#\rb = 1"] {
            assert_eq!(parse(&format!("a = 1\n{bad}")).unwrap_err().0, 2, "{bad}");
        }
    }
}
