//! What an item offers to the code around it: names, methods and impls.
//!
//! A macro call is not expanded. Its outline is that of every rule of every macro of its name, with
//! a hole for each argument, and a hole may stand for anything that the call is given.

use super::impls::{self, Header, Path, HOLE};
use super::macros::{declared_variables, flatten, known_values, Macros};
use crate::syntax::items::{item_at, items, Item, Sort};
use crate::syntax::tree::{self, text, text_before, Kind, Node};

/// Attributes that make an item do something while nobody names it.
const ACTIVE_ATTRIBUTES: &str = "export_name global_allocator link link_section no_mangle used";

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
    macros: &'a Macros<'a>,
    root: usize,
    /// The macros that other macros call, each of which is looked into once.
    entered: Vec<String>,
    /// Whether the code at hand is written by a macro, so that a hole in it may be many tokens.
    in_macro: bool,
    outline: Outline,
}

/// The outline of an item of the crate `root`. What a module or an impl holds is not part of it.
pub fn outline(nodes: &[Node], item: &Item, macros: &Macros, root: usize) -> Outline {
    let mut surveyor = Surveyor {
        macros,
        root,
        entered: Vec::new(),
        in_macro: false,
        outline: Outline::default(),
    };
    match item.sort {
        Sort::Impl | Sort::Use | Sort::ExternCrate => {}
        Sort::Module | Sort::MacroRules => surveyor.outline.names.push(item.name.clone()),
        _ => surveyor.item(nodes, item),
    }
    let mut outline = surveyor.outline;
    for names in [&mut outline.names, &mut outline.methods] {
        if names.iter().any(|name| name.starts_with(HOLE)) {
            names.extend(outline.arguments.concat());
        }
    }
    outline
}

impl Surveyor<'_> {
    fn item(&mut self, nodes: &[Node], item: &Item) {
        let code = &nodes[item.range.clone()];
        self.outline.is_active |= tree::find(code, &is_active_attribute).is_some();
        self.outline.has_alias |= item.sort == Sort::Alias;
        match item.sort {
            Sort::Opaque => return self.call(&nodes[item.keyword..item.range.end]),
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
        self.inner_impls(&nodes[item.keyword..item.range.end]);
    }

    /// The outline of a part, whose names are not those of the whole.
    fn apart(&mut self, survey: &dyn Fn(&mut Self)) -> Outline {
        let whole = std::mem::take(&mut self.outline);
        let entered = self.entered.len();
        survey(self);
        self.entered.truncate(entered);
        let mut part = std::mem::replace(&mut self.outline, whole);
        self.outline.arguments.append(&mut part.arguments);
        part
    }

    fn members(&mut self, body: &[Node]) {
        for member in items(body) {
            let part = self.apart(&|surveyor| surveyor.item(body, &member));
            self.outline.methods.extend(part.names);
            self.outline.is_unknown |= part.is_unknown;
        }
    }

    /// Finds the impls within the groups of `code`, but for those of a type or a trait that only
    /// their own block can name.
    fn inner_impls(&mut self, code: &[Node]) {
        for (at, group) in code.iter().enumerate().filter(|(_, node)| node.kind == Kind::Group) {
            let known = self.outline.impls.len();
            self.block_impls(&group.inside);
            if self.outline.impls.len() == known {
                continue;
            }
            let declared = items(&group.inside);
            // There the paths of an impl need not mean what they do in the module around.
            let has_own_names = text_before(code, at, 2) == "mod"
                || declared.iter().any(|item| item.sort == Sort::Alias);
            for header in self.outline.impls.split_off(known) {
                let is_subject = |item: &Item| {
                    matches!(item.sort, Sort::Data | Sort::Trait) && is_about(&header, &item.name)
                };
                if !declared.iter().any(is_subject) {
                    self.outline.impls.push(if has_own_names { Header::default() } else { header });
                }
            }
        }
    }

    /// Finds the impls among statements and expressions, those that macros write included.
    fn block_impls(&mut self, block: &[Node]) {
        for at in 0..block.len() {
            if begins_statement(block, at) {
                if let Some(item) = item_at(block, at).filter(|item| item.sort == Sort::Impl) {
                    self.outline.impls.push(impls::header(block, &item));
                }
            }
            if tree::is_macro_call(block, at) && self.macros.may_write_impl(&block[at].text) {
                let part = self.apart(&|surveyor| surveyor.call(&block[at..at + 3]));
                if self.macros.named(&block[at].text).is_empty() {
                    // It goes by another name here, so nothing is known of its impls.
                    self.outline.impls.push(Header::default());
                }
                let is_local =
                    |header: &Header| part.types.iter().any(|name| is_about(header, name));
                self.outline
                    .impls
                    .extend(part.impls.into_iter().filter(|header| !is_local(header)));
            }
        }
        self.inner_impls(block);
    }

    /// A macro call, or an `extern` block.
    fn call(&mut self, call: &[Node]) {
        let Some(at) = call.iter().position(|node| node.kind == Kind::Group) else {
            return;
        };
        let (name, arguments) = (text_before(call, at, 2), &call[at].inside);
        let definitions = self.macros.named(name);
        if name == "thread_local" || text_before(call, at, 1) != "!" {
            self.written(flatten(arguments, &[]));
        } else if definitions.is_empty() {
            self.outline.is_unknown = true;
        }
        tree::walk(&call[at..=at], &mut |nodes, at| {
            for part in nodes[at].inside.split(|node| matches!(node.text.as_str(), ";" | "=")) {
                self.outline.arguments.extend(impls::paths(part));
            }
        });
        if self.entered.iter().any(|entered| entered == name) {
            return;
        }
        if self.in_macro {
            self.entered.push(name.into());
        }
        for definition in definitions {
            let rules = definition.rules;
            for arrow in (1..rules.len() - 1).filter(|&at| rules[at].text == "=>") {
                let given: &[Node] = if self.in_macro { &[] } else { arguments };
                let mut known = known_values(&rules[arrow - 1].inside, given);
                known.extend(declared_variables(&rules[arrow + 1].inside));
                if definition.root == self.root {
                    known.push(("crate", "crate"));
                }
                self.written(flatten(&rules[arrow + 1].inside, &known));
            }
        }
    }

    /// Takes in the items that a macro writes.
    fn written(&mut self, mut code: Vec<Node>) {
        // `thread_local!` does without the last semicolon.
        code.push(Node::new(Kind::Mark, "", ";"));
        let was_in_macro = std::mem::replace(&mut self.in_macro, true);
        let mut at = 0;
        while let Some(item) = item_at(&code, at) {
            self.item(&code, &item);
            at = item.range.end;
        }
        // A rule that writes a statement is not the one that a call among items matches.
        let is_statement = matches!(text(&code, at), "<" | "(" | "{" | "let" | "if" | "match");
        self.outline.is_unknown |= at + 1 < code.len() && !is_statement;
        self.block_impls(&code[at..]);
        self.in_macro = was_in_macro;
    }
}

fn is_active_attribute(nodes: &[Node], at: usize) -> bool {
    nodes[at].text == "#"
        && nodes.get(at + 1).is_some_and(|list| tree::mentions(&list.inside, ACTIVE_ATTRIBUTES))
}

fn begins_statement(nodes: &[Node], at: usize) -> bool {
    matches!(text_before(nodes, at, 1), "" | ";" | "{") || text_before(nodes, at, 3) == "#"
}

fn is_about(header: &Header, name: &str) -> bool {
    name != HOLE && header.subjects.iter().any(|path| *path == [name])
}
