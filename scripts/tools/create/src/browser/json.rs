//! A strict JSON reader.

use std::collections::BTreeMap;

pub const MAX_DEPTH: usize = 32;

#[derive(Debug, PartialEq)]
pub enum Json {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

impl Json {
    /// A member of an object; `Null` if there is none.
    pub fn get(&self, key: &str) -> &Json {
        match self {
            Json::Object(members) => members.get(key).unwrap_or(&Json::Null),
            _ => &Json::Null,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Json::Text(text) => Some(text),
            _ => None,
        }
    }
}

pub fn parse(source: &str) -> Result<Json, String> {
    let mut parser = Parser { rest: source.strip_prefix('\u{feff}').unwrap_or(source) };
    let parsed = parser.value(0).and_then(|value| match parser.skip_space() {
        "" => Ok(value),
        _ => Err("expected the end".into()),
    });
    parsed.map_err(|reason| {
        format!("bad JSON at byte {}: {reason}", source.len() - parser.rest.len())
    })
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn value(&mut self, depth: usize) -> Result<Json, String> {
        if self.eat("[") {
            let mut values = Vec::new();
            self.elements("]", depth, |parser| parser.value(depth + 1).map(|v| values.push(v)))?;
            Ok(Json::List(values))
        } else if self.eat("{") {
            let mut members: BTreeMap<String, Json> = BTreeMap::new();
            self.elements("}", depth, |parser| {
                let key = parser.string()?;
                parser.expect(":")?;
                members.insert(key, parser.value(depth + 1)?);
                Ok(())
            })?;
            Ok(Json::Object(members))
        } else if self.rest.starts_with('"') {
            self.string().map(Json::Text)
        } else {
            let words =
                [("null", Json::Null), ("true", Json::Flag(true)), ("false", Json::Flag(false))];
            let word = words.into_iter().find(|(word, _)| self.eat(word));
            word.map_or_else(|| self.number(), |(_, value)| Ok(value))
        }
    }

    fn elements(
        &mut self,
        close: &str,
        depth: usize,
        mut element: impl FnMut(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        if depth == MAX_DEPTH {
            return Err(format!("it is nested more than {MAX_DEPTH} deep"));
        }
        if self.eat(close) {
            return Ok(());
        }
        element(self)?;
        while self.eat(",") {
            element(self)?;
        }
        self.expect(close)
    }

    fn number(&mut self) -> Result<Json, String> {
        let belongs = |letter: char| letter.is_ascii_digit() || "+-.eE".contains(letter);
        let (text, rest) =
            self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        // Rust reads a little more than JSON allows: `+1`, `01`, `.5` and `1.`.
        let mantissa =
            text.strip_prefix('-').unwrap_or(text).split(['e', 'E']).next().unwrap_or("");
        let whole = mantissa.split('.').next().unwrap_or("");
        let is_json = (whole == "0" || whole.starts_with(|c| ('1'..='9').contains(&c)))
            && !mantissa.ends_with('.');
        let (Ok(number), true) = (text.parse(), is_json) else {
            return Err("expected a value".into());
        };
        self.rest = rest;
        Ok(Json::Number(number))
    }

    fn string(&mut self) -> Result<String, String> {
        self.expect("\"")?;
        // Escapes give UTF-16 units, and two of those may make one character.
        let mut units = Vec::new();
        loop {
            match self.letter()? {
                '"' => return Ok(String::from_utf16_lossy(&units)),
                '\\' => units.push(self.escape()?),
                '\0'..='\x1f' => {
                    return Err("a control character in a string is not escaped".into())
                }
                letter => units.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
            }
        }
    }

    fn escape(&mut self) -> Result<u16, String> {
        const UNKNOWN: &str = "a string has a bad escape";
        Ok(match self.letter()? {
            'u' => (0..4).try_fold(0, |unit: u16, _| {
                Ok::<u16, String>(unit << 4 | self.letter()?.to_digit(16).ok_or(UNKNOWN)? as u16)
            })?,
            name => b"\"\\/\x08\x0c\n\r\t"["\"\\/bfnrt".find(name).ok_or(UNKNOWN)?].into(),
        })
    }

    fn letter(&mut self) -> Result<char, String> {
        let letter = self.rest.chars().next().ok_or("a string is not closed")?;
        self.rest = &self.rest[letter.len_utf8()..];
        Ok(letter)
    }

    fn skip_space(&mut self) -> &'a str {
        self.rest = self.rest.trim_start_matches([' ', '\t', '\r', '\n']);
        self.rest
    }

    fn eat(&mut self, text: &str) -> bool {
        self.skip_space().strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<(), String> {
        if self.eat(text) {
            Ok(())
        } else {
            Err(format!("expected `{text}`"))
        }
    }
}
