//! The macros that the crates define, by name, and the code that one of their rules writes.

use super::impls::HOLE;
use crate::syntax::tree::{self, spells, text, text_before, Kind, Node};
use std::collections::{HashMap, HashSet};

/// The nodes of `$name:fragment`.
const VARIABLE_LENGTH: usize = 3;

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub rules: &'a [Node],
    /// The unit that is the definition, or that holds it.
    pub unit: usize,
    pub root: usize,
    pub is_exported: bool,
}

#[derive(Default)]
pub struct Macros<'a> {
    definitions: HashMap<String, Vec<Definition<'a>>>,
    /// The old and the new name of each `use old as new`.
    renames: Vec<(String, String)>,
    impl_writers: HashSet<String>,
}

impl<'a> Macros<'a> {
    pub fn define(&mut self, name: &str, definition: Definition<'a>) {
        self.definitions.entry(name.into()).or_default().push(definition);
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        self.renames.push((old.into(), new.into()));
    }

    pub fn named(&self, name: &str) -> &[Definition<'a>] {
        self.definitions.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether a call may write an impl, itself or through another macro.
    pub fn may_write_impl(&self, name: &str) -> bool {
        self.impl_writers.contains(name)
    }

    /// To be called once all are defined.
    pub fn find_impl_writers(&mut self) {
        let mut writers = HashSet::new();
        loop {
            let known = writers.len();
            for (name, definitions) in &self.definitions {
                let writes = |nodes: &[Node], at: usize| {
                    nodes[at].text == "impl"
                        || (text(nodes, at + 1) == "!" && writers.contains(&nodes[at].text))
                };
                if definitions.iter().any(|one| tree::find(one.rules, &writes).is_some()) {
                    writers.insert(name.clone());
                }
            }
            for (old, new) in &self.renames {
                if writers.contains(old) {
                    writers.insert(new.clone());
                }
            }
            if writers.len() == known {
                break;
            }
        }
        self.impl_writers = writers;
    }
}

/// The variables of a pattern whose values are plain to see: the identifiers that it begins with.
/// A visibility or a block makes no difference to an outline, so it is taken for an empty one.
pub fn known_values<'a>(pattern: &'a [Node], mut arguments: &'a [Node]) -> Vec<(&'a str, &'a str)> {
    let mut known = Vec::new();
    let mut at = 0;
    while let (Some(wanted), Some(argument)) = (pattern.get(at), arguments.first()) {
        let fragment = if wanted.kind == Kind::Variable { text(pattern, at + 2) } else { "" };
        let taken = match fragment {
            "ident" => 1,
            "vis" if argument.text == "pub" => 1 + usize::from(text(arguments, 1) == "("),
            "vis" => 0,
            _ if wanted.text == argument.text && argument.kind != Kind::Group => 1,
            _ => break,
        };
        if let ("ident", Some(name)) = (fragment, argument.name()) {
            known.push((wanted.text.as_str(), name));
        }
        at += if fragment.is_empty() { 1 } else { VARIABLE_LENGTH };
        arguments = &arguments[taken..];
    }
    tree::walk(pattern, &mut |nodes, at| {
        if spells(nodes, at + 1, &[":", "vis"]) {
            known.push((text(nodes, at), ""));
        } else if spells(nodes, at + 1, &[":", "block"]) {
            known.push((text(nodes, at), "{"));
        }
    });
    known
}

/// The variables after which the body of a rule names a type, each with its own name for a value.
/// That ties an `impl ... for $name` to the `struct $name` beside it, whatever the macro is given.
pub fn declared_variables(body: &[Node]) -> Vec<(&str, &str)> {
    let mut known = Vec::new();
    tree::walk(body, &mut |nodes, at| {
        if nodes[at].kind == Kind::Variable
            && matches!(text_before(nodes, at, 1), "struct" | "enum" | "trait")
        {
            known.push((text(nodes, at), text(nodes, at)));
        }
    });
    known
}

/// The body of a rule with each repetition written once, and each variable as its value or a hole.
/// The value of `$crate` is known as `crate`.
pub fn flatten(body: &[Node], known: &[(&str, &str)]) -> Vec<Node> {
    let repeats = |at: usize| matches!(text(body, at), "*" | "+" | "?");
    let mut flat = Vec::new();
    let mut at = 0;
    while let Some(node) = body.get(at).filter(|node| node.kind != Kind::Close) {
        let is_dollar = node.kind == Kind::Mark && node.text == "$";
        if is_dollar && text(body, at + 1) == "(" {
            flat.extend(flatten(&body[at + 1].inside, known));
            at += if repeats(at + 2) && !repeats(at + 3) { 3 } else { 4 };
        } else if is_dollar || node.kind == Kind::Variable {
            at += usize::from(is_dollar);
            match known.iter().find(|(name, _)| *name == text(body, at)) {
                Some((_, "")) => {}
                Some((_, "{")) => flat.push(Node::new(Kind::Group, "", "{")),
                Some((_, value)) => flat.push(Node::new(Kind::Word, "", value)),
                None => flat.push(Node::new(Kind::Word, "", HOLE)),
            }
            at += 1;
        } else {
            flat.push(Node {
                inside: flatten(&node.inside, known),
                ..Node::new(node.kind, "", &node.text)
            });
            at += 1;
        }
    }
    flat
}
