//! Rust source to token trees. Printing the trees gives back the source, byte for byte.

use crate::error::{Error, Result};
use crate::tree::{Kind, Node};
use std::rc::Rc;

/// Keeps the recursion of every pass far from the end of the stack.
const MAX_DEPTH: usize = 256;
/// The marks of two characters that passes must tell from their halves.
const PAIRS: [&str; 4] = ["::", "->", "=>", ".."];

/// A token's kind and length in bytes, or what is wrong with it.
type Scanned = std::result::Result<(Kind, usize), &'static str>;

/// Drops what rustc drops on loading a file: a byte order mark, a `#!` line and the CR of a CRLF.
pub fn normalise(source: &str) -> String {
    let source: &str = source.strip_prefix('\u{feff}').unwrap_or(source);
    let start: usize = match source.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => {
            source.find('\n').unwrap_or(source.len())
        }
        _ => 0,
    };
    source[start..].replace("\r\n", "\n")
}

pub fn lex(source: &str, file: &str) -> Result<Vec<Node>> {
    let mut lexer = Lexer { rest: source, file: file.into(), line: 1 };
    lexer.list(None, 0)
}

struct Lexer<'a> {
    rest: &'a str,
    file: Rc<str>,
    line: usize,
}

impl<'a> Lexer<'a> {
    /// The nodes up to and with the bracket that closes `open`, or up to the end of the file.
    fn list(&mut self, open: Option<&Node>, depth: usize) -> Result<Vec<Node>> {
        let wanted: &str = match open.map(|open| open.text.as_str()) {
            Some("(") => ")",
            Some("[") => "]",
            Some(_) => "}",
            None => "",
        };
        let mut nodes: Vec<Node> = Vec::new();
        loop {
            let mut node: Node = self.token()?;
            match (node.kind, open) {
                (Kind::Group, _) if depth == MAX_DEPTH => {
                    return Err(node.refuse("brackets are nested too deeply"));
                }
                (Kind::Group, _) => node.inside = self.list(Some(&node), depth + 1)?,
                (Kind::Close, _) if node.text == wanted => {
                    nodes.push(node);
                    return Ok(nodes);
                }
                (Kind::Close, Some(open)) => {
                    let reason =
                        format!("this `{}` is not closed by line {}", open.text, self.line);
                    return Err(open.refuse(&reason));
                }
                (Kind::Close, None) => {
                    return Err(node.refuse(&format!("this `{}` closes nothing", node.text)));
                }
                _ => {}
            }
            nodes.push(node);
        }
    }

    fn token(&mut self) -> Result<Node> {
        let mut space = String::new();
        loop {
            space += self.take(run(self.rest, is_white));
            match comment(self.rest).map_err(|reason| self.refuse(reason))? {
                Some((None, length)) => space += self.take(length),
                Some((Some(doc), length)) => return Ok(self.node(doc, &space, length)),
                None => break,
            }
        }
        let (kind, length) = scan(self.rest).map_err(|reason| self.refuse(reason))?;
        Ok(self.node(kind, &space, length))
    }

    fn node(&mut self, kind: Kind, space: &str, length: usize) -> Node {
        Node {
            origin: Some((self.file.clone(), self.line)),
            ..Node::new(kind, space, self.take(length))
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }

    fn refuse(&self, reason: &str) -> Error {
        Error::Refused(format!("{}:{}: {reason}", self.file, self.line))
    }
}

fn is_white(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200e}' | '\u{200f}')
}

/// Any other non-ASCII character is taken for a letter; rustc will say if it is not one.
pub fn is_word_letter(letter: char) -> bool {
    letter == '_' || letter.is_ascii_alphanumeric() || !(letter.is_ascii() || is_white(letter))
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|letter| !belongs(letter)).unwrap_or(text.len())
}

/// The length of the comment that `text` begins with, and its kind if it is documentation.
pub fn comment(text: &str) -> std::result::Result<Option<(Option<Kind>, usize)>, &'static str> {
    let length: usize = match text.as_bytes() {
        [b'/', b'/', ..] => run(text, |letter| letter != '\n'),
        [b'/', b'*', ..] => block_comment(text.as_bytes()).ok_or("a comment is not closed")?,
        _ => return Ok(None),
    };
    let doc: Option<Kind> = match &text.as_bytes()[1..length] {
        [_, b'!', ..] => Some(Kind::InnerDoc),
        [b'/', b'/', b'/', ..] | [b'*', b'*', b'*' | b'/', ..] => None,
        [b'/', b'/', ..] | [b'*', b'*', ..] => Some(Kind::OuterDoc),
        _ => None,
    };
    Ok(Some((doc, length)))
}

fn block_comment(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut at): (usize, usize) = (1, 2);
    while depth > 0 {
        (depth, at) = match bytes.get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}

fn scan(text: &str) -> Scanned {
    let Some(first) = text.chars().next() else {
        return Ok((Kind::Close, 0));
    };
    match first {
        '(' | '[' | '{' => Ok((Kind::Group, 1)),
        ')' | ']' | '}' => Ok((Kind::Close, 1)),
        '"' => quoted(text, 0),
        '\'' => char_or_lifetime(text),
        // `1.5` and `1e-3` come out as several tokens, which no pass minds.
        '0'..='9' => Ok((Kind::Literal, run(text, is_word_letter))),
        _ if is_word_letter(first) => word_or_prefixed(text),
        _ if PAIRS.iter().any(|pair| text.starts_with(pair)) => Ok((Kind::Mark, 2)),
        '`' | '\\' => Err("this character has no meaning in Rust"),
        _ if first.is_ascii_punctuation() => Ok((Kind::Mark, 1)),
        _ => Err("a control character stands outside any string"),
    }
}

fn word_or_prefixed(text: &str) -> Scanned {
    let length: usize = run(text, is_word_letter);
    let (word, rest) = text.split_at(length);
    let hashes: usize = run(rest, |letter| letter == '#');
    match word {
        "b" | "c" if rest.starts_with('"') => quoted(text, length),
        "b" if rest.starts_with('\'') => quoted(text, length),
        "r" | "br" | "cr" if rest[hashes..].starts_with('"') => {
            let close: String = format!("\"{}", &rest[..hashes]);
            let body: usize =
                rest[hashes + 1..].find(&close).ok_or("a raw string is not closed")?;
            Ok((Kind::Literal, length + 2 * close.len() + body))
        }
        "r" if hashes == 1 => Ok((Kind::Word, length + 1 + run(&rest[1..], is_word_letter))),
        _ => Ok((Kind::Word, length)),
    }
}

fn char_or_lifetime(text: &str) -> Scanned {
    let name: usize = run(&text[1..], is_word_letter);
    match name > 0 && !text[1 + name..].starts_with('\'') {
        true => Ok((Kind::Lifetime, 1 + name)),
        false => quoted(text, 0),
    }
}

/// A string or character literal whose opening quote is at `start`.
fn quoted(text: &str, start: usize) -> Scanned {
    let bytes: &[u8] = text.as_bytes();
    let quote: u8 = bytes[start];
    let mut at: usize = start + 1;
    loop {
        match bytes.get(at) {
            Some(&byte) if byte == quote => return Ok((Kind::Literal, at + 1)),
            Some(b'\\') => at += 2,
            Some(b'\n') | None if quote == b'\'' => return Err("a character is not closed"),
            Some(_) => at += 1,
            None => return Err("a string is not closed"),
        }
    }
}
