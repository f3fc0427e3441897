//! Which names of modules and types each module has, those that it imports included.
//!
//! Such a name hides a crate of the same name, and a function of that name does not. Only following
//! the imports can tell `use gcd::gcd` of the one from the other, or what a glob brings in.

use crate::graph::Crate;
use crate::syntax::items::{items, Item, Sort};
use crate::syntax::tree::{text_before, Node};
use crate::syntax::uses::{imports, Import};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Visibility {
    Private,
    /// Any `pub(...)`.
    Restricted,
    Public,
}

#[derive(Clone, Copy)]
pub struct Binding {
    /// The module that it names; `None` for a type, or for something of std.
    module: Option<usize>,
    visibility: Visibility,
    pub is_from_glob: bool,
}

pub type Bindings = HashMap<String, Binding>;

struct Module {
    parent: Option<usize>,
    /// Its crate, which is also the number of that crate's root module.
    root: usize,
    names: Bindings,
    imports: Vec<(Import, Visibility)>,
}

pub struct Scopes<'a> {
    crates: &'a [Crate],
    modules: Vec<Module>,
}

fn visibility(nodes: &[Node], item: &Item) -> Visibility {
    match (item.is_public, text_before(nodes, item.keyword, 1)) {
        (false, _) => Visibility::Private,
        (true, "(") => Visibility::Restricted,
        (true, _) => Visibility::Public,
    }
}

/// The modules and types that `nodes` declare, and their imports.
fn declarations(nodes: &[Node]) -> (Bindings, Vec<(Import, Visibility)>) {
    let (mut names, mut found) = (Bindings::new(), Vec::new());
    for item in items(nodes) {
        let visibility = visibility(nodes, &item);
        match item.sort {
            Sort::Use => found.extend(imports(nodes, &item).into_iter().map(|i| (i, visibility))),
            Sort::Data | Sort::Alias | Sort::Trait | Sort::Module => {
                names.insert(item.name, Binding { module: None, visibility, is_from_glob: false });
            }
            _ => {}
        }
    }
    (names, found)
}

/// Adds bindings, of which an explicit one wins over a glob's, and tells whether any was new.
fn merge(names: &mut Bindings, new: Vec<(String, Binding)>) -> bool {
    let mut has_changed = false;
    for (name, binding) in new {
        if names.get(&name).is_none_or(|old| old.is_from_glob && !binding.is_from_glob) {
            names.insert(name, binding);
            has_changed = true;
        }
    }
    has_changed
}

impl<'a> Scopes<'a> {
    pub fn new(crates: &'a [Crate], trees: &[Vec<Node>]) -> Scopes<'a> {
        let mut scopes = Scopes { crates, modules: Vec::new() };
        for (root, nodes) in trees.iter().enumerate() {
            scopes.add(nodes, None, root);
        }
        for (root, nodes) in trees.iter().enumerate() {
            scopes.add_children(nodes, root);
        }
        // An import may depend on another, so they are followed until nothing new turns up.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for module in (0..scopes.modules.len()).rev() {
                let new = scopes.imported(module, &scopes.modules[module].imports);
                has_changed |= merge(&mut scopes.modules[module].names, new);
            }
        }
        scopes
    }

    fn add(&mut self, nodes: &[Node], parent: Option<usize>, root: usize) {
        let (names, imports) = declarations(nodes);
        self.modules.push(Module { parent, root, names, imports });
    }

    fn add_children(&mut self, nodes: &[Node], parent: usize) {
        for item in items(nodes).into_iter().filter(|item| item.sort == Sort::Module) {
            let (child, body) = (self.modules.len(), &nodes[item.last()].inside);
            self.add(body, Some(parent), self.modules[parent].root);
            if let Some(binding) = self.modules[parent].names.get_mut(&item.name) {
                binding.module = Some(child);
            }
            self.add_children(body, child);
        }
    }

    pub fn names(&self, module: usize) -> &Bindings {
        &self.modules[module].names
    }

    /// The module that `name` stands for in `module`.
    pub fn child(&self, module: usize, name: &str) -> Option<usize> {
        self.names(module).get(name)?.module
    }

    /// The names in all modules of a crate.
    pub fn all_names(&self, root: usize) -> HashSet<String> {
        let mut names = HashSet::new();
        for module in self.modules.iter().filter(|module| module.root == root) {
            names.extend(module.names.keys().cloned());
        }
        names
    }

    /// The names that a block of code within `module` adds.
    pub fn block_names(&self, module: usize, nodes: &[Node]) -> Bindings {
        let (mut names, imports) = declarations(nodes);
        merge(&mut names, self.imported(module, &imports));
        names
    }

    fn imported(&self, module: usize, imports: &[(Import, Visibility)]) -> Vec<(String, Binding)> {
        let mut found = Vec::new();
        for &(ref import, visibility) in imports {
            let bind = |module, is_from_glob| Binding { module, visibility, is_from_glob };
            match import.path.split_last() {
                Some((last, path)) if last == "*" => {
                    let Some(source) = self.resolve(module, path).flatten() else {
                        continue;
                    };
                    let needed = self.needed(module, source);
                    for (name, offered) in self.names(source) {
                        if offered.visibility >= needed {
                            found.push((name.clone(), bind(offered.module, true)));
                        }
                    }
                }
                _ => match self.resolve(module, &import.path) {
                    Some(target) => found.push((import.binding.clone(), bind(target, false))),
                    None if import.is_from_std() => {
                        found.push((import.binding.clone(), bind(None, false)))
                    }
                    None => {}
                },
            }
        }
        found
    }

    /// The visibility that a name of `source` needs for `viewer` to import it.
    fn needed(&self, viewer: usize, source: usize) -> Visibility {
        let mut around = std::iter::successors(Some(viewer), |&module| self.modules[module].parent);
        if around.any(|module| module == source) {
            Visibility::Private
        } else if self.modules[viewer].root == self.modules[source].root {
            Visibility::Restricted
        } else {
            Visibility::Public
        }
    }

    /// What a path in `start` names: a module, a type (`Some(None)`), or neither.
    fn resolve(&self, start: usize, path: &[String]) -> Option<Option<usize>> {
        let root = self.modules[start].root;
        let mut named = Some(start);
        for (index, name) in path.iter().enumerate() {
            let module = named?;
            let dependency =
                if index == 0 { self.crates[root].dependencies.get(name) } else { None };
            let is_in_sight = |binding: &&Binding| {
                binding.visibility >= self.needed(start, module)
                    && !(binding.is_from_glob && dependency.is_some())
            };
            named = match name.as_str() {
                "crate" => Some(root),
                "self" => Some(module),
                "super" => Some(self.modules[module].parent?),
                _ => match self.names(module).get(name).filter(is_in_sight) {
                    Some(binding) => binding.module,
                    None => Some(*dependency?),
                },
            };
        }
        Some(named)
    }
}
