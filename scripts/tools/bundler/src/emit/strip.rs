//! Taking out of a library what has no place in a pasted file: comments and crate-wide settings.

use super::notices::{self, Notice};
use crate::syntax::items::header_end;
use crate::syntax::tree::{self, spells, text, Kind, Node};
use crate::syntax::{tokens, TokenKind};

/// Inner attributes that are an error in a module, or that turn the bundler's own edits (missing
/// documentation, unused code) into one.
const CRATE_WIDE: &str =
    "no_std crate_name crate_type recursion_limit type_length_limit warn deny forbid";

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

/// What a library said in the comments and the attributes that were stripped from it.
#[derive(Default)]
pub struct Stripped {
    pub notices: Vec<Notice>,
    pub recursion_limit: Option<u64>,
    pub lacks_std: bool,
}

pub fn strip(library: &mut Vec<Node>) -> Stripped {
    let stripped = Stripped {
        notices: notices::collect(library),
        recursion_limit: recursion_limit(library).map(|(_, limit)| limit),
        lacks_std: tree::contains(&library[..header_end(library)], &["no_std"])
            && !tree::contains(library, &["extern", "crate", "std"]),
    };
    strip_within(library, Within::Code);
    stripped
}

/// Where the `[...]` of a crate's `#![recursion_limit = "..."]` is, and the limit.
pub fn recursion_limit(nodes: &[Node]) -> Option<(usize, u64)> {
    (0..header_end(nodes)).find_map(|at| match nodes[at].inside.as_slice() {
        [name, _, value, _] if name.text == "recursion_limit" => {
            Some((at, value.string()?.parse().ok()?))
        }
        _ => None,
    })
}

fn strip_within(nodes: &mut Vec<Node>, within: Within) {
    for node in nodes.iter_mut().filter(|node| node.space.len() > 1) {
        node.space = without_comments(&node.space);
    }
    let mut unwanted = Vec::new();
    let mut at = 0;
    while at < nodes.len() {
        match unwanted_length(nodes, at, within) {
            0 if nodes[at].kind != Kind::Group => at += 1,
            0 => {
                let inner = match within {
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
            let parts = tree::branches(&arguments.inside).into_iter();
            parts.skip(1).all(|part| is_crate_wide(&arguments.inside[part]))
        }
        _ => tree::is_listed(text(attribute, 0), CRATE_WIDE),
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
            let has_blank = between.iter().any(|line| line.trim().is_empty());
            let indent = last.split(COMMENT).next().unwrap_or("");
            let indent = indent.replace(INDENT, "\t");
            format!("{}{indent}", if has_blank { "\n\n" } else { "\n" })
        }
        _ if layout.contains(COMMENT) => " ".into(),
        _ => layout,
    }
}
