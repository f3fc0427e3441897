//! The parts that are kept or dropped as one, and what a name may stand for among them.
//!
//! A name stands for everything of that name in sight, whatever its namespace, its visibility or
//! its `#[cfg]`, and nothing hides anything. So the true meaning is always among those found.

use crate::graph::Crate;
use crate::impls::{self, Header};
use crate::items::{item_at, items, Item, Sort};
use crate::outline::{outline, Definition, Definitions, Outline};
use crate::tree::{self, text, Node};
use crate::uses::{imports, Import};
use std::collections::{BTreeMap, HashMap};
use std::slice;

/// A unit's place in `Units::all`. The root module of each crate has the number of that crate.
pub type Id = usize;

/// A module, an item, a member of a trait or an impl, or one import.
pub struct Unit<'a> {
    /// The list that it stands in.
    pub nodes: &'a [Node],
    pub item: Item,
    /// The items of a module, a trait or an impl.
    pub body: &'a [Node],
    /// What has to stay if it does.
    pub parent: Option<Id>,
    /// One for each item of the body, or for each import of a declaration.
    pub children: Vec<Id>,
    /// The imports within its code, which stay or go with it.
    pub inner_imports: Vec<Id>,
    pub module: Id,
    pub root: Id,
    pub outline: Outline,
    pub header: Option<Header>,
    pub import: Option<Import>,
    /// What an import leads to in the end; for a glob, the modules that it opens.
    pub targets: Vec<Id>,
    /// Whether an import may lead to something else, such as a trait of std.
    pub is_foreign: bool,
    /// What a module has by each name. A trait is also there by the `method_key` of each member.
    pub names: HashMap<String, Vec<Id>>,
    pub globs: Vec<Id>,
    /// The other modules whose names its globs bring in.
    opens: Vec<Id>,
}

pub struct Units<'a> {
    pub all: Vec<Unit<'a>>,
    pub macros: Definitions<'a>,
    /// For each crate, the crates that it can name anywhere.
    pub crates: Vec<BTreeMap<String, Id>>,
}

pub fn method_key(name: &str) -> String {
    format!(".{name}")
}

impl Unit<'_> {
    pub fn is_glob(&self) -> bool {
        self.import.as_ref().is_some_and(|import| import.target() == "*")
    }
}

impl<'a> Units<'a> {
    pub fn new(crates: &[Crate], trees: &'a [Vec<Node>]) -> Units<'a> {
        let crates = crates.iter().map(|owner| owner.dependencies.clone()).collect();
        let mut units = Units { all: Vec::new(), macros: Definitions::new(), crates };
        for (root, tree) in trees.iter().enumerate() {
            units.add(&[], Item::root(), None, root);
            units.all[root].body = tree;
        }
        (0..trees.len()).for_each(|root| units.add_children(root));
        (trees.len()..units.all.len()).for_each(|id| units.declare(id));
        units.follow_imports();
        units
    }

    fn add(&mut self, nodes: &'a [Node], item: Item, parent: Option<Id>, module: Id) -> Id {
        let id: Id = self.all.len();
        if let Some(parent) = parent {
            self.all[parent].children.push(id);
        }
        self.all.push(Unit {
            nodes,
            header: (item.sort == Sort::Impl).then(|| impls::header(nodes, &item)),
            item,
            body: &[],
            parent,
            children: Vec::new(),
            inner_imports: Vec::new(),
            module,
            root: self.all.get(module).map_or(id, |module| module.root),
            outline: Outline::default(),
            import: None,
            targets: Vec::new(),
            is_foreign: false,
            names: HashMap::new(),
            globs: Vec::new(),
            opens: Vec::new(),
        });
        id
    }

    fn add_children(&mut self, parent: Id) {
        let nodes: &'a [Node] = self.all[parent].body;
        let module: Id = if self.is_module(parent) { parent } else { self.all[parent].module };
        for item in items(nodes) {
            let id: Id = self.add(nodes, item.clone(), Some(parent), module);
            match item.sort {
                Sort::Module | Sort::Trait | Sort::Impl => {
                    self.all[id].body = &nodes[item.last()].inside;
                    self.add_children(id);
                }
                Sort::Use => drop(self.add_imports(nodes, &item, Some(id), module)),
                Sort::MacroRules => self.add_macro(nodes, &item, id),
                Sort::ExternCrate => self.add_crate(id),
                _ => self.add_inner(&nodes[item.range], id),
            }
        }
    }

    fn add_imports(
        &mut self,
        nodes: &'a [Node],
        item: &Item,
        parent: Option<Id>,
        module: Id,
    ) -> Vec<Id> {
        let add = |import: Import| {
            let id: Id = self.add(nodes, item.clone(), parent, module);
            match import.target() {
                "*" => self.all[module].globs.push(id),
                _ => self.bind(module, import.binding.clone(), id),
            }
            self.all[id].import = Some(import);
            id
        };
        imports(nodes, item).into_iter().map(add).collect()
    }

    /// The imports within a body count for the whole module, and its exported macros for the crate.
    fn add_inner(&mut self, code: &'a [Node], holder: Id) {
        tree::walk(code, &mut |nodes, at| {
            let item = matches!(text(nodes, at), "use" | "#").then(|| item_at(nodes, at));
            let Some(item) = item.flatten() else {
                return;
            };
            if item.sort == Sort::Use && item.keyword == at {
                let added: Vec<Id> = self.add_imports(nodes, &item, None, self.all[holder].module);
                self.all[holder].inner_imports.extend(added);
            } else if item.sort == Sort::MacroRules && is_exported(nodes, &item) {
                self.add_macro(nodes, &item, holder);
            }
        });
    }

    fn add_macro(&mut self, nodes: &'a [Node], item: &Item, unit: Id) {
        let (rules, root): (&[Node], Id) = (&nodes[item.keyword + 3].inside, self.all[unit].root);
        let definition = Definition { rules, unit, root, is_exported: is_exported(nodes, item) };
        self.macros.entry(item.name.clone()).or_default().push(definition);
        if definition.is_exported {
            self.bind(root, item.name.clone(), unit);
        }
    }

    fn add_crate(&mut self, id: Id) {
        let Unit { nodes, ref item, module, root, .. } = self.all[id];
        let binding: String = text(nodes, item.last() - 1).into();
        let named: Option<Id> = self.crates[root].get(&item.name).copied();
        if let Some(target) = named.or((item.name == "self").then_some(root)) {
            self.all[id].targets.push(target);
            self.bind(module, binding.clone(), target);
            self.crates[root].entry(binding).or_insert(target);
        }
    }

    fn bind(&mut self, module: Id, name: String, id: Id) {
        self.all[module].names.entry(name).or_default().push(id);
    }

    fn declare(&mut self, id: Id) {
        let Unit { nodes, ref item, module, root, parent, .. } = self.all[id];
        let outline: Outline = outline(nodes, item, &self.macros, root);
        if parent == Some(module) {
            outline.names.iter().for_each(|name| self.bind(module, name.clone(), id));
            outline.methods.iter().for_each(|name| self.bind(module, method_key(name), id));
            self.all[module].outline.is_unknown |= outline.is_unknown;
        }
        self.all[id].outline = outline;
    }

    /// Only once all imports have been followed is it known which lead nowhere, and so to std.
    fn follow_imports(&mut self) {
        let mut imports: Vec<Id> = (0..self.all.len()).collect();
        imports.retain(|&id| self.all[id].import.is_some());
        self.settle(&imports);
        for &id in &imports {
            let unit: &Unit = &self.all[id];
            let opens_enum: bool =
                unit.is_glob() && !unit.targets.iter().all(|&t| self.is_module(t));
            let mut methods: Vec<String> = Vec::new();
            unit.targets
                .iter()
                .for_each(|&t| methods.extend_from_slice(&self.all[t].outline.methods));
            let (module, is_foreign) = (unit.module, unit.targets.is_empty() || opens_enum);
            methods.iter().for_each(|name| self.bind(module, method_key(name), id));
            self.all[id].is_foreign = is_foreign;
        }
        self.settle(&imports);
    }

    /// An import may depend on another, so they are followed until nothing new turns up.
    fn settle(&mut self, imports: &[Id]) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            imports.iter().for_each(|&id| has_grown |= self.follow(id));
            (0..self.all.len()).for_each(|id| self.open(id));
        }
    }

    /// Tells whether it learnt anything.
    fn follow(&mut self, id: Id) -> bool {
        let unit: &Unit = &self.all[id];
        let path: &[String] = unit.import.as_ref().map_or(&[], Import::without_star);
        let named: Vec<Id> = self.resolve(unit.module, path);
        let is_foreign: bool = unit.is_foreign || named.iter().any(|&n| self.all[n].is_foreign);
        let targets: Vec<Id> = self.targets(&named);
        let has_grown: bool = targets.len() > unit.targets.len() || is_foreign != unit.is_foreign;
        (self.all[id].targets, self.all[id].is_foreign) = (targets, is_foreign);
        has_grown
    }

    pub fn is_module(&self, id: Id) -> bool {
        self.all[id].item.sort == Sort::Module
    }

    /// The same units, with each import replaced by what it leads to.
    pub fn targets(&self, named: &[Id]) -> Vec<Id> {
        let mut targets: Vec<Id> = Vec::new();
        for id in named {
            let unit: &Unit = &self.all[*id];
            let ends: &[Id] =
                if unit.import.is_some() { &unit.targets } else { slice::from_ref(id) };
            for &target in ends {
                if !targets.contains(&target) {
                    targets.push(target);
                }
            }
        }
        targets
    }

    /// These modules, and all that their globs open.
    pub fn opened(&self, modules: &[Id]) -> Vec<Id> {
        let mut opened: Vec<Id> = modules.to_vec();
        modules.iter().for_each(|&module| opened.extend(&self.all[module].opens));
        opened
    }

    /// Follows the globs of a module, and theirs, as far as they are known.
    fn open(&mut self, module: Id) {
        if self.all[module].globs.is_empty() {
            return;
        }
        let (mut opens, mut new): (Vec<Id>, Vec<Id>) = (Vec::new(), vec![module]);
        let mut is_open: Vec<bool> = vec![false; self.all.len()];
        while let Some(next) = new.pop() {
            for &target in self.all[next].globs.iter().flat_map(|&id| &self.all[id].targets) {
                if target != module && !std::mem::replace(&mut is_open[target], true) {
                    opens.push(target);
                    new.push(target);
                }
            }
        }
        self.all[module].opens = opens;
    }

    /// What one segment of a path may name, in any of `modules`.
    pub fn step(&self, modules: &[Id], name: &str, is_first: bool) -> Vec<Id> {
        let around = modules.iter().map(|&module| &self.all[module]);
        let mut named: Vec<Id> = match name {
            "crate" => return around.map(|module| module.root).collect(),
            "super" => return around.map(|module| module.module).collect(),
            "self" => return modules.to_vec(),
            _ if is_first => {
                around.filter_map(|m| self.crates[m.root].get(name)).copied().collect()
            }
            _ => Vec::new(),
        };
        for module in self.opened(modules) {
            named.extend(self.all[module].names.get(name).unwrap_or(&Vec::new()));
        }
        named
    }

    /// What the last segment of a path in `module` may name.
    pub fn resolve(&self, module: Id, path: &[String]) -> Vec<Id> {
        let step = |named: Vec<Id>, (at, name): (usize, &String)| {
            self.step(&self.targets(&named), name, at == 0)
        };
        path.iter().enumerate().fold(vec![module], step)
    }
}

fn is_exported(nodes: &[Node], item: &Item) -> bool {
    let mut attributes = item.attributes.iter();
    attributes.any(|&at| impls::words(&nodes[at].inside).iter().any(|word| word == "macro_export"))
}
