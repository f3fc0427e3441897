//! What an item offers to the code around it: names, methods and impls.
//!
//! A macro call is not expanded. Its outline is that of every rule of every macro of its name, with
//! a hole for each argument, and a hole may stand for anything that the call is given.

use crate::impls::{self, Header, Path, HOLE};
use crate::items::{item_at, items, Item, Sort};
use crate::tree::{self, spells, text, text_before, Kind, Node};
use std::collections::HashMap;

/// Attributes that make an item do something while nobody names it.
const ACTIVE_ATTRIBUTES: [&str; 6] =
    ["export_name", "global_allocator", "link", "link_section", "no_mangle", "used"];

/// The nodes of `$name:fragment`.
const VARIABLE_LENGTH: usize = 4;

#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub rules: &'a [Node],
    /// The unit that is the definition, or that holds it.
    pub unit: usize,
    pub root: usize,
    pub is_exported: bool,
}

pub type Definitions<'a> = HashMap<String, Vec<Definition<'a>>>;

#[derive(Default)]
pub struct Outline {
    /// What it may declare.
    pub names: Vec<String>,
    /// The structs, enums, unions and traits that it surely declares.
    pub types: Vec<String>,
    /// The members of the traits that it may declare.
    pub methods: Vec<String>,
    /// The impls that a macro writes, or that stand within a body. They hold everywhere.
    pub impls: Vec<Header>,
    /// What a hole may stand for.
    pub arguments: Vec<Path>,
    /// Whether it may declare or import anything at all.
    pub is_unknown: bool,
    pub has_alias: bool,
    /// Whether it does something while nobody names it.
    pub is_active: bool,
}

struct Surveyor<'a> {
    macros: &'a Definitions<'a>,
    root: usize,
    /// The macros that other macros call, each of which is looked into once.
    entered: Vec<String>,
    outline: Outline,
}

/// The outline of an item of the crate `root`. What a module or an impl holds is not part of it.
pub fn outline(nodes: &[Node], item: &Item, macros: &Definitions, root: usize) -> Outline {
    let mut surveyor = Surveyor { macros, root, entered: Vec::new(), outline: Outline::default() };
    match item.sort {
        Sort::Impl | Sort::Use | Sort::ExternCrate => {}
        Sort::Module | Sort::MacroRules => surveyor.outline.names.push(item.name.clone()),
        _ => surveyor.item(nodes, item, true),
    }
    let mut outline: Outline = surveyor.outline;
    for names in [&mut outline.names, &mut outline.methods] {
        if names.iter().any(|name| name == HOLE) {
            names.extend(outline.arguments.concat());
        }
    }
    outline
}

impl Surveyor<'_> {
    /// `is_written` tells an item of the source from one that a macro writes.
    fn item(&mut self, nodes: &[Node], item: &Item, is_written: bool) {
        let code: &[Node] = &nodes[item.range.clone()];
        self.outline.is_active |= tree::find(code, is_active_attribute).is_some();
        self.outline.has_alias |= item.sort == Sort::Alias;
        match item.sort {
            Sort::Opaque => return self.call(&nodes[item.keyword..item.range.end], is_written),
            Sort::Impl => self.outline.impls.push(impls::header(nodes, item)),
            Sort::Value | Sort::Alias => self.outline.names.push(item.name.clone()),
            Sort::Data | Sort::Trait => {
                self.outline.names.push(item.name.clone());
                self.outline.types.push(item.name.clone());
            }
            _ => self.outline.is_unknown = true,
        }
        if item.sort == Sort::Trait {
            self.members(&nodes[item.last()].inside);
        }
        self.inner_impls(&nodes[item.keyword + 1..item.range.end]);
    }

    /// The outline of a part, whose names are not those of the whole.
    fn apart(&mut self, nodes: &[Node], item: &Item) -> Outline {
        let whole: Outline = std::mem::take(&mut self.outline);
        let entered: usize = self.entered.len();
        self.item(nodes, item, false);
        self.entered.truncate(entered);
        let mut part: Outline = std::mem::replace(&mut self.outline, whole);
        self.outline.arguments.append(&mut part.arguments);
        part
    }

    fn members(&mut self, body: &[Node]) {
        for member in items(body) {
            let part: Outline = self.apart(body, &member);
            self.outline.methods.extend(part.names);
            self.outline.is_unknown |= part.is_unknown;
        }
    }

    /// Finds the impls within bodies, but for those of a type or trait that only that body has.
    fn inner_impls(&mut self, code: &[Node]) {
        for block in code.iter().filter(|node| node.kind == Kind::Group) {
            let inside: &[Node] = &block.inside;
            let before: usize = self.outline.impls.len();
            for at in (0..inside.len()).filter(|&at| begins_statement(inside, at)) {
                match item_at(inside, at) {
                    Some(item) if item.sort == Sort::Impl => {
                        self.outline.impls.push(impls::header(inside, &item));
                    }
                    Some(item) if self.macros.contains_key(text(inside, item.keyword)) => {
                        let part: Outline = self.apart(inside, &item);
                        self.outline.impls.extend(part.impls);
                    }
                    _ => {}
                }
            }
            self.inner_impls(inside);
            let mut found: Vec<Header> = self.outline.impls.split_off(before);
            found.retain(|header| header.is_computed || !is_about_own(header, inside));
            self.outline.impls.extend(found);
        }
    }

    /// A macro call, or an `extern` block.
    fn call(&mut self, call: &[Node], is_written: bool) {
        let Some(at) = call.iter().position(|node| node.kind == Kind::Group) else {
            return;
        };
        let (name, arguments): (&str, &[Node]) = (text_before(call, at, 2), &call[at].inside);
        let definitions: &[Definition] = self.macros.get(name).map_or(&[], Vec::as_slice);
        if name == "thread_local" || text_before(call, at, 1) != "!" {
            self.written(flatten(arguments, &[]));
        } else if definitions.is_empty() {
            self.outline.is_unknown = true;
        }
        tree::walk(&call[at..=at], &mut |nodes, at| {
            let parts = nodes[at].inside.split(|node| matches!(node.text.as_str(), ";" | "="));
            parts.for_each(|part| self.outline.arguments.extend(impls::paths(part)));
        });
        if self.entered.iter().any(|entered| entered == name) {
            return;
        }
        self.entered.extend((!is_written).then(|| name.into()));
        for definition in definitions {
            let rules: &[Node] = definition.rules;
            for arrow in (1..rules.len() - 1).filter(|&at| rules[at].text == "=>") {
                let given: &[Node] = if is_written { arguments } else { &[] };
                let mut known: Vec<(&str, &str)> = known_values(&rules[arrow - 1].inside, given);
                known.extend((definition.root == self.root).then_some(("crate", "crate")));
                self.written(flatten(&rules[arrow + 1].inside, &known));
            }
        }
    }

    /// Takes in the items that a macro writes.
    fn written(&mut self, mut code: Vec<Node>) {
        // `thread_local!` does without the last semicolon.
        code.push(Node::new(Kind::Mark, "", ";"));
        let mut at: usize = 0;
        while let Some(item) = item_at(&code, at) {
            self.item(&code, &item, false);
            at = item.range.end;
        }
        // A rule that writes a statement is not the one that a call among items matches.
        let is_statement: bool =
            matches!(text(&code, at), "<" | "(" | "{" | "let" | "if" | "match");
        self.outline.is_unknown |= at + 1 < code.len() && !is_statement;
    }
}

fn is_active_attribute(nodes: &[Node], at: usize) -> bool {
    let is_active = |nodes: &[Node], at: usize| ACTIVE_ATTRIBUTES.contains(&text(nodes, at));
    text_before(nodes, at, 1) == "#" && tree::find(&nodes[at].inside, is_active).is_some()
}

fn begins_statement(nodes: &[Node], at: usize) -> bool {
    matches!(text_before(nodes, at, 1), "" | ";" | "{")
}

/// Whether an impl is about a type or trait that `block` declares.
fn is_about_own(header: &Header, block: &[Node]) -> bool {
    let is_subject = |name: &str| name != HOLE && header.subjects.iter().any(|p| *p == [name]);
    items(block).iter().any(|i| matches!(i.sort, Sort::Data | Sort::Trait) && is_subject(&i.name))
}

/// The variables of a pattern whose values are plain to see: the identifiers that it begins with.
/// A visibility or a block makes no difference to an outline, so it is taken for an empty one.
fn known_values<'a>(pattern: &'a [Node], mut arguments: &'a [Node]) -> Vec<(&'a str, &'a str)> {
    let mut known: Vec<(&str, &str)> = Vec::new();
    let mut at: usize = 0;
    while let Some(argument) = arguments.first() {
        let fragment: &str = if text(pattern, at) == "$" { text(pattern, at + 3) } else { "" };
        let taken: usize = match fragment {
            "ident" => 1,
            "vis" if argument.text == "pub" => 1 + usize::from(text(arguments, 1) == "("),
            "vis" => 0,
            _ if text(pattern, at) == argument.text && argument.kind != Kind::Group => 1,
            _ => break,
        };
        let name: Option<&str> = argument.name().filter(|_| fragment == "ident");
        known.extend(name.map(|name| (text(pattern, at + 1), name)));
        at += if fragment.is_empty() { 1 } else { VARIABLE_LENGTH };
        arguments = &arguments[taken..];
    }
    tree::walk(pattern, &mut |nodes, at| {
        known.extend(spells(nodes, at + 1, &[":", "vis"]).then(|| (text(nodes, at), "")));
        known.extend(spells(nodes, at + 1, &[":", "block"]).then(|| (text(nodes, at), "{")));
    });
    known
}

/// The body of a rule with each repetition written once, and each variable as its value or a hole.
fn flatten(body: &[Node], known: &[(&str, &str)]) -> Vec<Node> {
    let repeats = |at: usize| matches!(text(body, at), "*" | "+" | "?");
    let mut flat: Vec<Node> = Vec::new();
    let mut at: usize = 0;
    while let Some(node) = body.get(at).filter(|node| node.kind != Kind::Close) {
        if node.text != "$" || node.kind == Kind::Word {
            let inside: Vec<Node> = flatten(&node.inside, known);
            flat.push(Node { inside, ..Node::new(node.kind, "", &node.text) });
            at += 1;
        } else if text(body, at + 1) == "(" {
            flat.extend(flatten(&body[at + 1].inside, known));
            at += if repeats(at + 2) && !repeats(at + 3) { 3 } else { 4 };
        } else {
            let value = known.iter().find(|(name, _)| *name == text(body, at + 1));
            let value: &str = value.map_or(HOLE, |(_, value)| value);
            let kind: Kind = if value == "{" { Kind::Group } else { Kind::Word };
            flat.extend((!value.is_empty()).then(|| Node::new(kind, "", value)));
            at += 2;
        }
    }
    flat
}
