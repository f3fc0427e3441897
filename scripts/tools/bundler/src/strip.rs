//! Taking out of a library what has no place in a pasted file: comments and crate-wide settings.

use crate::syntax::{tokens, TokenKind};
use crate::tree::{self, spells, text, Kind, Node};
use std::ops::Range;

/// Inner attributes that are an error in a module, or that turn the bundler's own edits (missing
/// documentation, unused code) into one.
const CRATE_WIDE: [&str; 8] = [
    "no_std",
    "crate_name",
    "crate_type",
    "recursion_limit",
    "type_length_limit",
    "warn",
    "deny",
    "forbid",
];

/// A tab for each of these keeps the layout, and saves an eighth of a library's size.
const INDENT: &str = "    ";

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    /// A rule may match `#[doc = ...]`, so attributes stay.
    MacroRules,
    /// The macro may read documentation, so that stays too.
    MacroArguments,
}

pub fn strip(nodes: &mut Vec<Node>) {
    strip_within(nodes, Within::Code);
}

fn strip_within(nodes: &mut Vec<Node>, within: Within) {
    for node in nodes.iter_mut().filter(|node| node.space.len() > 1) {
        node.space = without_comments(&node.space);
    }
    let mut unwanted: Vec<Range<usize>> = Vec::new();
    let mut at: usize = 0;
    while at < nodes.len() {
        match unwanted_length(nodes, at, within) {
            0 => {
                let inner: Within = match within {
                    _ if tree::is_macro_arguments(nodes, at) => Within::MacroArguments,
                    Within::Code if tree::is_macro_rules(nodes, at) => Within::MacroRules,
                    _ => within,
                };
                strip_within(&mut nodes[at].inside, inner);
                at += 1;
            }
            length => {
                unwanted.push(at..at + length);
                at += length;
            }
        }
    }
    tree::edit_backwards(nodes, &unwanted, &mut |nodes, index| {
        tree::remove_prefix(nodes, unwanted[index].clone());
    });
}

/// How many nodes at `at` are to go.
fn unwanted_length(nodes: &[Node], at: usize, within: Within) -> usize {
    let is_doc = |at: usize| text(&nodes[at].inside, 0) == "doc";
    match nodes[at].kind {
        Kind::OuterDoc | Kind::InnerDoc if within != Within::MacroArguments => 1,
        _ if within != Within::Code => 0,
        _ if spells(nodes, at, &["#", "["]) && is_doc(at + 1) => 2,
        _ if spells(nodes, at, &["#", "!", "["]) && is_doc(at + 2) => 3,
        _ if spells(nodes, at, &["#", "!", "["]) && is_crate_wide(&nodes[at + 2].inside) => 3,
        _ => 0,
    }
}

fn is_crate_wide(attribute: &[Node]) -> bool {
    match attribute {
        [name, arguments, ..] if name.text == "cfg_attr" => {
            let parts = crate::uses::branches(&arguments.inside).into_iter();
            parts.skip(1).all(|part| is_crate_wide(&arguments.inside[part]))
        }
        _ => CRATE_WIDE.contains(&text(attribute, 0)),
    }
}

/// The same layout without the comments, and without the lines that held nothing else.
fn without_comments(space: &str) -> String {
    const COMMENT: char = '/';
    let mut layout = String::new();
    for token in tokens(space) {
        match token.kind {
            TokenKind::Space => layout += &space[token.range],
            _ => layout.push(COMMENT),
        }
    }
    match layout.split('\n').collect::<Vec<&str>>().as_slice() {
        [_, between @ .., last] => {
            let has_blank: bool = between.iter().any(|line| line.trim().is_empty());
            let indent: &str = last.split(COMMENT).next().unwrap_or("");
            let indent: String = indent.replace(INDENT, "\t");
            format!("{}{indent}", if has_blank { "\n\n" } else { "\n" })
        }
        _ if layout.contains(COMMENT) => " ".into(),
        _ => layout,
    }
}
