//! Rewriting paths for a file in which every library is a module of the root.
//!
//! In a library `crate` becomes `crate::library`. Anywhere, the name of a dependency at the start of
//! a path becomes `crate::dependency`, unless something nearer has that name.

use crate::items::{item_at, items, Sort};
use crate::tree::{self, text, text_before, Kind, Node};
use crate::uses::{imports, is_std, Import};
use std::collections::{BTreeMap, BTreeSet};

pub type Names = BTreeSet<String>;

/// How one crate sees the pasted file.
pub struct View<'a> {
    /// Its own module; `None` for the solution.
    pub module: Option<&'a str>,
    /// The path from the root that each crate name stands for.
    pub crates: BTreeMap<String, String>,
    /// The module that offers each exported macro which it can call without an import.
    pub macros: BTreeMap<String, &'a str>,
    /// Every module, type and trait of the program, to tell `use a::b` of a type from a function.
    pub types: &'a Names,
}

#[derive(Clone, Default)]
struct Scope {
    /// Crate names that something nearer hides.
    hidden: Names,
    /// In the solution's root module, where a library's module is in sight as it is.
    at_root: bool,
    in_use: bool,
}

/// The names that the items among `nodes` take among modules and types.
pub fn type_names(nodes: &[Node], types: &Names) -> Names {
    let is_type = |import: &Import| {
        import.path.len() == 1 || import.is_from_std() || types.contains(import.target())
    };
    let mut names = Names::new();
    for item in items(nodes) {
        match item.sort {
            Sort::Data | Sort::Alias | Sort::Trait | Sort::Module => names.extend([item.name]),
            Sort::Use => {
                names.extend(imports(nodes, &item).into_iter().filter(is_type).map(|i| i.binding));
            }
            _ => {}
        }
    }
    names
}

impl View<'_> {
    pub fn relocate(&self, nodes: &mut Vec<Node>) {
        let at_root: bool = self.module.is_none();
        self.list(nodes, Scope { at_root, ..Scope::default() });
    }

    fn list(&self, nodes: &mut Vec<Node>, mut scope: Scope) {
        self.replace_extern_crates(nodes, &scope);
        scope.hidden.extend(type_names(nodes, self.types));
        let mut current: Scope = scope.clone();
        for at in 0..nodes.len() {
            match (nodes[at].kind, text(nodes, at)) {
                (Kind::Word, "use") if text(nodes, at + 1) != "<" => {
                    current = scope_of_use(nodes, at, &scope);
                }
                (Kind::Mark, ";") if current.in_use => current = scope.clone(),
                (Kind::Word, "crate") => self.own_crate(nodes, at),
                (Kind::Word, _) if nodes[at].replacement.is_none() => {
                    self.word(nodes, at, &current)
                }
                (Kind::Group, _) => self.group(nodes, at, &current),
                _ => {}
            }
        }
    }

    fn group(&self, nodes: &mut [Node], at: usize, scope: &Scope) {
        let before = |distance: usize| text_before(nodes, at, distance);
        let mut inner: Scope = scope.clone();
        if before(2) == "stringify" || (before(1) == "::" && nodes[at].text == "{") {
            // Text, or the rest of a path that has begun already.
        } else if before(1) == "pub" && tree::spells(&nodes[at].inside, 0, &["crate", ")"]) {
            nodes[at].inside[0].replacement = self.module.map(|m| format!("in crate::{m}"));
        } else {
            if before(2) == "mod" || before(3) == "mod" && before(2) == "$" {
                inner = Scope::default();
            }
            // A macro's rules may be expanded in any module.
            inner.at_root &= !tree::is_macro_rules(nodes, at);
            self.list(&mut nodes[at].inside, inner);
        }
    }

    fn own_crate(&self, nodes: &mut [Node], at: usize) {
        let Some(module) = self.module.filter(|_| text_before(nodes, at, 1) != "extern") else {
            return;
        };
        nodes[at].replacement = Some(format!("crate::{module}"));
    }

    fn word(&self, nodes: &mut [Node], at: usize, scope: &Scope) {
        let (before, after): (&str, &str) = (text_before(nodes, at, 1), text(nodes, at + 1));
        let name: &str = nodes[at].name().unwrap_or_default();
        let is_global: bool = before == "::" && begins_path(nodes, at - 1);
        if (matches!(before, "::" | "." | "$") && !is_global) || (scope.in_use && before == "as") {
            return;
        }
        let names_macro: bool = tree::is_macro_call(nodes, at) || (scope.in_use && after != "::");
        if let Some(module) = self.macros.get(text(nodes, at)).filter(|_| names_macro && !is_global)
        {
            nodes[at].replacement = Some(format!("crate::{module}::{}", nodes[at].text));
            return;
        }
        // `name::<T>` is a function, whatever it is called.
        let is_path: bool = after == "::" && text(nodes, at + 2) != "<";
        let is_visible: bool = is_global || !scope.hidden.contains(name);
        let Some(path) = self.crates.get(name).filter(|_| is_visible && (is_path || scope.in_use))
        else {
            return;
        };
        let is_unchanged: bool =
            scope.at_root && !is_global && is_path && *path == format!("crate::{name}");
        if is_unchanged {
            return;
        }
        nodes[at].replacement = Some(path.clone());
        if is_global {
            nodes[at - 1].replacement = Some(String::new());
        }
        if scope.in_use {
            keep_binding(nodes, at);
        }
    }

    /// `extern crate library` becomes an import of its module.
    fn replace_extern_crates(&self, nodes: &mut Vec<Node>, scope: &Scope) {
        for item in items(nodes).into_iter().rev() {
            let is_library: bool = item.sort == Sort::ExternCrate && !is_std(&item.name);
            if !is_library || (item.name == "self" && self.module.is_none()) {
                continue;
            }
            let binding: &str = text(nodes, item.last() - 1);
            let name: &str = if item.name == "self" { binding } else { &item.name };
            let Some(path) = self.crates.get(name) else {
                continue;
            };
            if scope.at_root && *path == format!("crate::{binding}") {
                tree::remove_item(nodes, item.range);
                continue;
            }
            let import = format!("use {path}::{{self as {binding}}};");
            let import = Node::new(Kind::Verbatim, &nodes[item.keyword].space, &import);
            let macro_use: Option<usize> = item.attribute(nodes, "macro_use");
            nodes.splice(item.keyword..item.range.end, [import]);
            if let Some(at) = macro_use {
                tree::remove_prefix(nodes, at - 1..at + 1);
            }
            let space: String = std::mem::replace(&mut nodes[item.range.start].space, " ".into());
            let allow = Node::new(Kind::Verbatim, &space, "#[allow(unused_imports)]");
            nodes.insert(item.range.start, allow);
        }
    }
}

/// A declaration does not hide a name from itself: in `use dsu::dsu`, the first is the crate.
fn scope_of_use(nodes: &[Node], at: usize, outer: &Scope) -> Scope {
    let mut scope: Scope = outer.clone();
    scope.in_use = true;
    for import in item_at(nodes, at).iter().flat_map(|item| imports(nodes, item)) {
        if import.path.first() == Some(&import.binding) {
            scope.hidden.remove(&import.binding);
        }
    }
    scope
}

/// Whether the `::` at `at` begins a path. After `>`, only `Type::<T>::function` would not.
fn begins_path(nodes: &[Node], at: usize) -> bool {
    at == 0 || !nodes[at - 1].is_segment()
}

/// Where the crate at `at` is itself imported, keeps the name that it was imported under. With
/// `self`, a function of the same name in the root is not imported along with it.
fn keep_binding(nodes: &mut [Node], at: usize) {
    let name: String = nodes[at].text.clone();
    let path: String = nodes[at].replacement.clone().unwrap_or_default();
    match (text(nodes, at + 1), text(nodes, at + 2)) {
        ("::", "{") => {
            let list: &mut [Node] = &mut nodes[at + 2].inside;
            let is_plain_self = |&at: &usize| list[at].text == "self" && text(list, at + 1) != "as";
            if let Some(at) = (0..list.len()).find(is_plain_self) {
                list[at].replacement = Some(format!("self as {name}"));
            }
        }
        ("::", _) => {}
        ("as", binding) => {
            nodes[at + 2].replacement = Some(format!("{binding}}}"));
            nodes[at].replacement = Some(format!("{path}::{{self"));
        }
        _ => nodes[at].replacement = Some(format!("{path}::{{self as {name}}}")),
    }
}
