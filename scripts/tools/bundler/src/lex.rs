//! Rust source to token trees. Printing the trees gives back the source, byte for byte.

use crate::syntax::{tokens, Token, TokenKind};
use crate::tree::{Kind, Node};
use manifest::Result;
use std::mem;
use std::rc::Rc;

/// Keeps the recursion of every pass far from the end of the stack.
const MAX_DEPTH: usize = 256;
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
    let file: Rc<str> = file.into();
    let mut line = 1;
    // Where the white space and the plain comments before the next node begin.
    let mut space_start = 0;
    // Each bracket that is still open, with the nodes that come before it in its own list.
    let mut open: Vec<(Vec<Node>, Node)> = Vec::new();
    let mut nodes = Vec::new();
    let end = Token { kind: TokenKind::Close, range: source.len()..source.len() };
    for token in tokens(source).into_iter().chain([end]) {
        let text = &source[token.range.clone()];
        let first_line = line;
        line += text.bytes().filter(|&byte| byte == b'\n').count();
        let Some(kind) = node_kind(token.kind, text) else {
            continue;
        };
        let mut node = Node::new(kind, &source[space_start..token.range.start], text);
        node.origin = Some((file.clone(), first_line));
        space_start = token.range.end;
        match token.kind {
            TokenKind::Invalid(reason) => return Err(node.refuse(reason)),
            TokenKind::Open if open.len() == MAX_DEPTH => {
                return Err(node.refuse("brackets are nested too deeply"));
            }
            TokenKind::Open => open.push((mem::take(&mut nodes), node)),
            TokenKind::Close => match open.pop() {
                Some((before, mut group)) if text == closing(&group.text) => {
                    nodes.push(node);
                    group.inside = mem::replace(&mut nodes, before);
                    nodes.push(group);
                }
                Some((_, group)) => {
                    let reason = format!("this `{}` is not closed by line {line}", group.text);
                    return Err(group.refuse(&reason));
                }
                None if text.is_empty() => nodes.push(node),
                None => return Err(node.refuse(&format!("this `{text}` closes nothing"))),
            },
            _ => nodes.push(node),
        }
    }
    Ok(nodes)
}

fn closing(open: &str) -> &'static str {
    match open {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// `None` for white space and plain comments, which are no nodes.
fn node_kind(kind: TokenKind, text: &str) -> Option<Kind> {
    match kind {
        TokenKind::Space => None,
        TokenKind::LineComment | TokenKind::BlockComment => match text.as_bytes()[1..] {
            [_, b'!', ..] => Some(Kind::InnerDoc),
            [b'/', b'/', b'/', ..] | [b'*', b'*', b'*' | b'/', ..] => None,
            [b'/', b'/', ..] | [b'*', b'*', ..] => Some(Kind::OuterDoc),
            _ => None,
        },
        TokenKind::Word => Some(Kind::Word),
        TokenKind::Lifetime => Some(Kind::Lifetime),
        TokenKind::Number | TokenKind::Character | TokenKind::String | TokenKind::RawString => {
            Some(Kind::Literal)
        }
        TokenKind::Mark | TokenKind::Invalid(_) => Some(Kind::Mark),
        TokenKind::Open => Some(Kind::Group),
        TokenKind::Close => Some(Kind::Close),
    }
}
