//! As much YAML as problem packages use: maps and lists, in blocks or in brackets, and text that is
//! plain, quoted or in a block. Every scalar is a `Value::Text`, in which line breaks are spaces.

use manifest::toml::Value;
use std::collections::BTreeMap;

const MAX_DEPTH: usize = 32;
/// Anchors, aliases, tags, directives, complex keys, and what is reserved.
const UNREAD: [char; 7] = ['&', '*', '!', '%', '?', '@', '`'];

type Parsed<T> = Result<T, String>;

/// The map that `source` holds, or the line and the reason that stopped the reading. A key without
/// a value is left out.
pub fn parse(source: &str) -> Result<Value, (usize, String)> {
    let mut reader = Reader { source, rest: source, depth: 0 };
    reader.document().map_err(|reason| (reader.behind().matches('\n').count() + 1, reason))
}

struct Reader<'a> {
    source: &'a str,
    rest: &'a str,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn behind(&self) -> &'a str {
        &self.source[..self.source.len() - self.rest.len()]
    }

    fn line(&self) -> &'a str {
        self.rest.split('\n').next().unwrap_or_default()
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let passed: &str;
        (passed, self.rest) = self.rest.split_at(bytes);
        passed
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn is_at(&self, word: &str) -> bool {
        self.rest.strip_prefix(word).is_some_and(is_gap)
    }

    /// Passes spaces and a comment, and tells whether the line ends there.
    fn is_at_line_end(&mut self) -> bool {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        if self.rest.starts_with('#') {
            self.advance(self.line().len());
        }
        self.rest.is_empty() || self.rest.starts_with('\n')
    }

    fn skip_gaps(&mut self) {
        while self.is_at_line_end() && self.eat('\n') {}
    }

    /// Goes to what comes next, and gives its column, counted from 1; 0 at the end.
    fn next_column(&mut self) -> Parsed<usize> {
        self.skip_gaps();
        let indent = self.behind().rsplit('\n').next().unwrap_or_default();
        if self.rest.is_empty() || self.is_at("---") || self.is_at("...") {
            return Ok(0);
        } else if indent.contains('\t') {
            return Err("a tab cannot indent; use spaces".into());
        }
        Ok(indent.len() + 1)
    }

    fn document(&mut self) -> Parsed<Value> {
        self.skip_marker("---");
        let map = match self.next_column()? {
            0 => Value::Table(BTreeMap::new()),
            column => self.map(column)?,
        };
        self.skip_marker("...");
        if !self.rest.is_empty() {
            return Err("only one document with one map is read".into());
        }
        Ok(map)
    }

    fn skip_marker(&mut self, marker: &str) {
        self.skip_gaps();
        if self.is_at(marker) {
            self.advance(marker.len());
            self.skip_gaps();
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err("this is nested too deeply".into());
        }
        read(self).inspect(|_| self.depth -= 1)
    }

    /// Whatever stands to the right of the column `parent`.
    fn block(&mut self, parent: usize) -> Parsed<Option<Value>> {
        let column = self.next_column()?;
        if column <= parent {
            Ok(None)
        } else if self.is_at("-") {
            self.nested(|reader| reader.list(column)).map(Some)
        } else if (Reader { ..*self }).key().is_ok() {
            self.nested(|reader| reader.map(column)).map(Some)
        } else {
            self.inline(parent)
        }
    }

    fn list(&mut self, column: usize) -> Parsed<Value> {
        let mut items = Vec::new();
        while self.next_column()? == column && self.is_at("-") {
            self.advance(1);
            items.extend(self.block(column)?);
        }
        Ok(Value::List(items))
    }

    fn map(&mut self, column: usize) -> Parsed<Value> {
        let mut map: BTreeMap<String, Option<Value>> = BTreeMap::new();
        while self.next_column()? == column {
            let key = self.key()?;
            require_new(&map, &key)?;
            let value = if !self.is_at_line_end() {
                self.inline(column)?
            } else if self.next_column()? == column && self.is_at("-") {
                Some(self.list(column)?)
            } else {
                self.block(column)?
            };
            map.insert(key, value);
        }
        if self.next_column()? > column {
            return Err("this is indented unlike the lines above".into());
        }
        Ok(table(map))
    }

    /// A key and its colon.
    fn key(&mut self) -> Parsed<String> {
        let key = self.scalar(false)?;
        if self.is_at_line_end() || !self.is_at(":") {
            return Err("expected `key: value`".into());
        } else if key == "<<" {
            return Err("merged maps are not read; write the keys out".into());
        }
        self.advance(1);
        Ok(key)
    }

    /// A value that begins here, and may go on in lines to the right of the column `parent`.
    fn inline(&mut self, parent: usize) -> Parsed<Option<Value>> {
        if self.rest.starts_with(['|', '>']) {
            return Ok(Some(Value::Text(self.text_block(parent))));
        }
        let is_plain = !self.rest.starts_with(['[', '{', '"', '\'']);
        let mut value = self.value(false)?;
        while self.is_at_line_end() {
            match &mut value {
                Some(Value::Text(text)) if is_plain && self.next_column()? > parent => {
                    *text += &format!(" {}", self.scalar(false)?);
                }
                _ => return Ok(value),
            }
        }
        Err("more follows the value; check the indentation, or put the value in quotes".into())
    }

    fn text_block(&mut self, parent: usize) -> String {
        let mut lines = Vec::new();
        self.advance(self.line().len());
        while self.eat('\n') {
            let line = self.line();
            if !line.trim().is_empty() && line.len() - line.trim_start().len() < parent {
                break;
            }
            lines.push(self.advance(line.len()).trim());
        }
        lines.join(" ").trim().into()
    }

    fn value(&mut self, is_in_brackets: bool) -> Parsed<Option<Value>> {
        if self.eat('[') {
            return self.nested(|reader| reader.brackets(']')).map(Some);
        } else if self.eat('{') {
            return self.nested(|reader| reader.brackets('}')).map(Some);
        }
        let is_quoted = self.rest.starts_with(['"', '\'']);
        let text = self.scalar(is_in_brackets)?;
        let is_null = !is_quoted && ["", "~", "null", "Null", "NULL"].contains(&&*text);
        Ok(if is_null { None } else { Some(Value::Text(text)) })
    }

    /// A list or a map, up to its closing bracket `end`.
    fn brackets(&mut self, end: char) -> Parsed<Value> {
        let (mut items, mut map) = (Vec::new(), BTreeMap::new());
        self.skip_gaps();
        while !self.eat(end) {
            if end == ']' {
                items.extend(self.value(true)?);
            } else {
                let key = self.scalar(true)?;
                require_new(&map, &key)?;
                if self.is_at_line_end() || !self.eat(':') {
                    return Err("expected `key: value`".into());
                }
                self.skip_gaps();
                map.insert(key, self.value(true)?);
            }
            self.skip_gaps();
            if !self.eat(',') && !self.rest.starts_with(end) {
                return Err(format!("expected a comma or {end}"));
            }
            self.skip_gaps();
        }
        Ok(if end == ']' { Value::List(items) } else { table(map) })
    }

    fn scalar(&mut self, is_in_brackets: bool) -> Parsed<String> {
        match self.rest.chars().next() {
            Some(quote @ ('"' | '\'')) => return self.quoted(quote),
            Some(mark) if UNREAD.contains(&mark) || "[{".contains(mark) => {
                return Err(format!("YAML's {mark} is not read here; write the value out"));
            }
            _ => {}
        }
        let ends = |&(at, letter): &(usize, char)| match letter {
            '\n' => true,
            ':' => is_gap(&self.rest[at + 1..]),
            '#' => self.rest[..at].ends_with([' ', '\t']),
            _ => is_in_brackets && ",[]{}".contains(letter),
        };
        let end = self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at);
        Ok(self.advance(end).trim().into())
    }

    fn quoted(&mut self, quote: char) -> Parsed<String> {
        let (mut letters, mut text) = (self.rest[1..].chars(), String::new());
        loop {
            match letters.next().ok_or("a quote is never closed")? {
                '\'' if quote == '\'' && letters.as_str().starts_with('\'') => {
                    text.extend(letters.next())
                }
                letter if letter == quote => break,
                '\\' if quote == '"' => text.extend(escaped(&mut letters)?),
                '\n' => {
                    letters = letters.as_str().trim_start().chars();
                    text.push(' ');
                }
                letter => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Ok(text)
    }
}

/// What follows a backslash. A line break after one stands for nothing.
fn escaped(letters: &mut std::str::Chars) -> Parsed<Option<char>> {
    let digits = match letters.next() {
        Some(letter @ ('"' | '\\' | '/' | ' ')) => return Ok(Some(letter)),
        Some('n') => return Ok(Some('\n')),
        Some('t') => return Ok(Some('\t')),
        Some('\n') => {
            *letters = letters.as_str().trim_start().chars();
            return Ok(None);
        }
        Some('x') => 2,
        Some('u') => 4,
        Some('U') => 8,
        _ => 0,
    };
    let code = u32::from_str_radix(&letters.take(digits).collect::<String>(), 16);
    code.ok().and_then(char::from_u32).map(Some).ok_or("this escape is not read".into())
}

fn is_gap(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with([' ', '\t', '\n'])
}

fn require_new(map: &BTreeMap<String, Option<Value>>, key: &str) -> Parsed<()> {
    if map.contains_key(key) {
        return Err(format!("the key {key} is given twice"));
    }
    Ok(())
}

fn table(map: BTreeMap<String, Option<Value>>) -> Value {
    Value::Table(map.into_iter().filter_map(|(key, value)| Some((key, value?))).collect())
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn every_spelling_gives_the_same_values() {
        let wanted = manifest::toml::parse("a = { b = \"it's #1\", c = ['1', { d = 'x y' }] }");
        for source in [
            "a:\n  b: 'it''s #1' # why\n  c:\n  - 1\n  - d: x y\n    e:\n",
            "# top\n---\na:\n    \"b\" : \"it\\x27s\n      #1\"\n    c:\n      - 1\n      -\n        d: x\n          y\n...\n",
            "a: {b: \"it's #1\", # why\n  c: [1, {\"d\":x y},\n ], e: ~}",
            "a:\n b: >-\n  it's\n  #1\n\n c: [1, {d: x y}]\n",
        ] {
            assert_eq!(parse(source), wanted, "{source}");
        }
    }

    #[test]
    fn the_rest_is_refused_with_its_line() {
        let deep = format!("b: {}", "[".repeat(100));
        for (second, reason) in [
            ("b: &anchor 1", "&"),
            ("b: !!str 1", "!"),
            ("<<: {b: 1}", "merged"),
            ("a: 2", "twice"),
            ("\tb: 2", "tab"),
            ("  b: 2", "indentation"),
            ("b: c: d", "quotes"),
            ("b:2", "key: value"),
            ("b: 'open\n", "never closed"),
            ("b: [1, 2", "comma"),
            ("---\nb: 2", "one document"),
            (&deep, "deeply"),
        ] {
            let (line, said) = parse(&format!("a: 1\n{second}")).unwrap_err();
            assert!(line == 2 && said.contains(reason), "{second}: {line}: {said}");
        }
    }
}
