//! Finding where an item begins and ends, what it is and what it is called.

use super::tree::{is_macro_arguments, is_macro_call, spells, text, Kind, Node};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// A function, constant or static.
    Value,
    /// A struct, enum or union.
    Data,
    Alias,
    Trait,
    Impl,
    Module,
    Use,
    ExternCrate,
    MacroRules,
    /// A macro call or an `extern` block: what it defines is unknown.
    Opaque,
}

#[derive(Clone)]
pub struct Item {
    pub sort: Sort,
    /// Empty if it has none.
    pub name: String,
    pub range: Range<usize>,
    /// Where the `[...]` of each of its attributes is.
    pub attributes: Vec<usize>,
    pub is_public: bool,
    pub keyword: usize,
}

impl Item {
    /// Stands for the root module of a crate, which no item declares.
    pub fn root() -> Item {
        let (name, attributes) = (String::new(), Vec::new());
        Item { sort: Sort::Module, name, range: 0..0, attributes, is_public: true, keyword: 0 }
    }

    /// The position of its braces or of its semicolon.
    pub fn last(&self) -> usize {
        self.range.end - 1
    }

    /// Where the `[...]` of its attribute `name` is.
    pub fn attribute(&self, nodes: &[Node], name: &str) -> Option<usize> {
        let mut attributes = self.attributes.iter().copied();
        attributes.find(|&at| text(&nodes[at].inside, 0) == name)
    }
}

/// The items among the nodes of a module, an impl or a block. Anything else is passed over.
pub fn items(nodes: &[Node]) -> Vec<Item> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < nodes.len() {
        match item_at(nodes, at) {
            Some(item) => {
                at = item.range.end;
                found.push(item);
            }
            None => at += 1,
        }
    }
    found
}

/// Where the inner attributes and documentation of a module end.
pub fn header_end(nodes: &[Node]) -> usize {
    let mut at = 0;
    loop {
        match nodes[at].kind {
            Kind::InnerDoc => at += 1,
            _ if spells(nodes, at, &["#", "!", "["]) => at += 3,
            _ => return at,
        }
    }
}

/// The item whose documentation, attributes or first word is at `start`.
pub fn item_at(nodes: &[Node], start: usize) -> Option<Item> {
    let mut attributes = Vec::new();
    let mut at = start;
    while nodes.get(at)?.kind == Kind::OuterDoc || spells(nodes, at, &["#", "["]) {
        if nodes[at].kind == Kind::Mark {
            at += 1;
            attributes.push(at);
        }
        at += 1;
    }
    let is_public = text(nodes, at) == "pub";
    if is_public {
        at += if text(nodes, at + 1) == "(" { 2 } else { 1 };
    }
    let keyword = skip_qualifiers(nodes, at);
    let name_at = |at: usize| nodes.get(at).and_then(Node::name);
    let next = keyword + 1;
    let (sort, name, end) = match text(nodes, keyword) {
        "fn" => (Sort::Value, name_at(next)?, body_end(nodes, next)?),
        "const" | "static" => {
            let name = next + usize::from(text(nodes, next) == "mut");
            if text(nodes, name + 1) != ":" {
                return None;
            }
            (Sort::Value, name_at(name)?, semicolon_end(nodes, next)?)
        }
        "struct" | "enum" => (Sort::Data, name_at(next)?, body_end(nodes, next)?),
        "union" if nodes.get(next)?.is_segment() => {
            (Sort::Data, name_at(next)?, body_end(nodes, next)?)
        }
        "type" => (Sort::Alias, name_at(next)?, semicolon_end(nodes, next)?),
        "trait" => (Sort::Trait, name_at(next)?, body_end(nodes, next)?),
        "impl" => (Sort::Impl, "", body_end(nodes, next)?),
        "mod" => (Sort::Module, name_at(next)?, body_end(nodes, next)?),
        "use" if text(nodes, next) != "<" => (Sort::Use, "", semicolon_end(nodes, next)?),
        "extern" if text(nodes, next) == "crate" => {
            let binding = next + if text(nodes, next + 2) == "as" { 3 } else { 1 };
            if name_at(binding).is_none() || text(nodes, binding + 1) != ";" {
                return None;
            }
            (Sort::ExternCrate, name_at(next + 1)?, binding + 2)
        }
        "extern" => (Sort::Opaque, "", body_end(nodes, next)?),
        "macro_rules" if text(nodes, next) == "!" => {
            (Sort::MacroRules, name_at(next + 1)?, macro_end(nodes, next + 2)?)
        }
        _ => (Sort::Opaque, "", macro_call_end(nodes, keyword)?),
    };
    Some(Item { sort, name: name.into(), range: start..end, attributes, is_public, keyword })
}

/// Skips the likes of `const unsafe extern "C"` before `fn`.
fn skip_qualifiers(nodes: &[Node], mut at: usize) -> usize {
    loop {
        let has_abi = text(nodes, at + 1).starts_with('"');
        let next = at + 1 + usize::from(has_abi);
        let is_qualifier = match text(nodes, at) {
            "unsafe" | "async" => true,
            "const" | "extern" => matches!(text(nodes, next), "fn" | "unsafe" | "async" | "extern"),
            _ => false,
        };
        if !is_qualifier {
            return at;
        }
        at = next;
    }
}

fn semicolon_end(nodes: &[Node], from: usize) -> Option<usize> {
    (from..nodes.len()).find(|&at| text(nodes, at) == ";").map(|at| at + 1)
}

fn body_end(nodes: &[Node], from: usize) -> Option<usize> {
    let ends = |&at: &usize| {
        text(nodes, at) == ";" || (text(nodes, at) == "{" && !is_macro_arguments(nodes, at))
    };
    outside_angles(nodes, from).find(ends).map(|at| at + 1)
}

/// The positions from `from` on that are not within `<...>`, where braces hold a constant.
pub fn outside_angles(nodes: &[Node], from: usize) -> impl Iterator<Item = usize> + '_ {
    let mut depth = 0_usize;
    (from..nodes.len()).filter(move |&at| {
        let was_outside = depth == 0;
        match text(nodes, at) {
            "<" => depth += 1,
            ">" => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside && depth == 0
    })
}

fn macro_call_end(nodes: &[Node], mut at: usize) -> Option<usize> {
    at += usize::from(text(nodes, at) == "::");
    while nodes.get(at)?.is_segment() && text(nodes, at + 1) == "::" {
        at += 2;
    }
    if !is_macro_call(nodes, at) {
        return None;
    }
    macro_end(nodes, at + 2)
}

/// A call that is part of an expression or a pattern is no item.
fn macro_end(nodes: &[Node], group: usize) -> Option<usize> {
    match (text(nodes, group), text(nodes, group + 1)) {
        ("(" | "[" | "{", ";") => Some(group + 2),
        ("{", "," | "." | "?" | "=>" | "|") => None,
        ("{", _) => Some(group + 1),
        _ => None,
    }
}
