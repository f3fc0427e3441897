//! Dropping the library items that the solution cannot reach.
//!
//! An item is live if live code mentions its name, wherever and in whatever sense. That keeps too
//! much rather than too little, and needs neither types nor name resolution. The solution is all
//! live, and so is whatever is not understood.

use crate::graph::Crate;
use crate::impls;
use crate::items::{items, Item, Sort};
use crate::lex::is_word_letter;
use crate::tree::{self, text, Kind, Node};
use crate::uses::{self, Import};
use std::collections::BTreeSet;

/// Attributes that do not make an item do anything while nobody names it.
const INERT_ATTRIBUTES: &str = "allow cfg cold deny deprecated derive expect forbid inline \
    macro_export must_use non_exhaustive repr rustfmt track_caller warn";
/// The types and traits that need no import, so that an impl may mean them and not a namesake.
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator \
    Iterator Option Ord PartialEq PartialOrd Result Send Sized String Sync ToOwned ToString \
    TryFrom TryInto Unpin Vec bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 \
    usize";

type Names = BTreeSet<String>;

#[derive(Default)]
struct Reach {
    live: Names,
    /// Every name that a library's item or renaming import introduces.
    declared: Names,
    modules: Names,
    /// The libraries' structs, enums, unions and traits.
    own_types: Names,
    /// Names that may stand for another type: aliases, and what comes from std.
    ambiguous: Names,
    /// A glob import from std makes any name ambiguous.
    has_std_glob: bool,
}

/// Prunes `trees[1..]`, and tells for each crate whether it is needed at all.
pub fn prune(crates: &[Crate], trees: &mut [Vec<Node>]) -> Vec<bool> {
    let mut reach = Reach::default();
    reach.ambiguous.extend(PRELUDE.split(' ').map(String::from));
    trees[1..].iter().for_each(|tree| reach.survey(tree));
    reach.mention(&trees[0]);
    let mut needed: Vec<bool> = (0..crates.len()).map(|index| index == 0).collect();
    loop {
        let before = (reach.live.len(), needed.clone());
        for (index, owner) in crates.iter().enumerate() {
            for (name, &library) in &owner.dependencies {
                needed[library] |= needed[index] && reach.live.contains(name);
            }
            if index > 0 && needed[index] {
                reach.mark(&trees[index]);
            }
        }
        if before == (reach.live.len(), needed.clone()) {
            break;
        }
    }
    trees[1..].iter_mut().for_each(|tree| reach.sweep(tree));
    needed
}

impl Reach {
    fn survey(&mut self, nodes: &[Node]) {
        for item in items(nodes) {
            match item.sort {
                Sort::Data | Sort::Trait => self.own_types.extend([item.name.clone()]),
                Sort::Alias => self.ambiguous.extend([item.name.clone()]),
                Sort::Module => {
                    self.modules.insert(item.name.clone());
                    self.survey(&nodes[item.last()].inside);
                }
                Sort::Use => uses::imports(nodes, &item).iter().for_each(|i| self.survey_import(i)),
                Sort::ExternCrate => continue,
                _ => {}
            }
            self.declared.insert(item.name);
        }
    }

    fn survey_import(&mut self, import: &Import) {
        self.has_std_glob |= import.is_from_std() && import.target() == "*";
        if import.is_from_std() || import.binding != import.target() {
            self.ambiguous.insert(import.binding.clone());
        }
        if !import.is_from_std() && import.binding != import.target() {
            self.declared.insert(import.binding.clone());
        }
    }

    /// Makes every name in `nodes` live.
    fn mention(&mut self, nodes: &[Node]) {
        tree::walk(nodes, &mut |nodes, at| {
            let node: &Node = &nodes[at];
            if let Some(name) = node.name() {
                self.live.insert(name.into());
                if matches!(name, "write" | "writeln") {
                    self.live.insert("write_fmt".into());
                }
            } else if node.kind == Kind::Literal {
                // A format string can name things, as in "{LIMIT:WIDTH$}".
                let holes = node.text.split('{').skip(1).flat_map(|s| s.split('}').next());
                let words = holes.flat_map(|hole| hole.split(|c| !is_word_letter(c)));
                let words = words.map(|word| word.trim_start_matches('0'));
                self.live.extend(words.map(String::from));
            }
        });
    }

    /// Follows the live items of a module one step, and tells whether it offers anything.
    fn mark(&mut self, nodes: &[Node]) -> bool {
        let mut is_occupied = false;
        let mut understood: usize = 0;
        for item in items(nodes) {
            self.mention(&nodes[understood..item.range.start]);
            understood = item.range.end;
            is_occupied |= self.mark_item(nodes, &item);
        }
        self.mention(&nodes[understood..]);
        is_occupied
    }

    fn mark_item(&mut self, nodes: &[Node], item: &Item) -> bool {
        let body: &[Node] = &nodes[item.last()].inside;
        if item.sort == Sort::Use {
            let mut kept: Vec<Import> = uses::imports(nodes, item);
            kept.retain(|import| self.keeps_import(import));
            for import in &kept {
                self.live.extend(import.path.iter().chain([&import.binding]).cloned());
            }
            return item.is_public && !kept.is_empty();
        }
        let is_container: bool = item.sort == Sort::Module || impls::is_inherent(nodes, item);
        let is_live: bool = match item.sort {
            Sort::Module => self.mark(body) || self.keeps(nodes, item),
            _ if is_container => self.keeps(nodes, item) && self.mark(body),
            _ => self.keeps(nodes, item),
        };
        if is_live {
            self.mention(&nodes[item.range.start..item.range.end - usize::from(is_container)]);
        }
        is_live
    }

    fn sweep(&self, nodes: &mut Vec<Node>) {
        // Decided first, because an impl's fate depends on what its module declares.
        let mut decided: Vec<(bool, Item)> = Vec::new();
        decided.extend(items(nodes).into_iter().map(|item| (self.keeps(nodes, &item), item)));
        for (mut is_kept, item) in decided.into_iter().rev() {
            if item.sort == Sort::Use {
                is_kept = uses::retain(nodes, &item, &|import| self.keeps_import(import));
            } else if is_kept && (item.sort == Sort::Module || impls::is_inherent(nodes, &item)) {
                let body: &mut Vec<Node> = &mut nodes[item.last()].inside;
                self.sweep(body);
                is_kept = item.sort == Sort::Module || !items(body).is_empty();
            }
            if !is_kept {
                tree::remove_item(nodes, item.range);
            }
        }
    }

    fn keeps(&self, nodes: &[Node], item: &Item) -> bool {
        let is_named = |item: &Item| item.name == "_" || self.live.contains(&item.name);
        match item.sort {
            Sort::Use | Sort::ExternCrate => true,
            Sort::Opaque => !self.implements_only_dead_traits(nodes, item),
            Sort::Module => is_named(item),
            Sort::Impl => {
                let mut subjects = impls::subjects(nodes, item).into_iter().flatten();
                !subjects.any(|name| !self.live.contains(name) && self.is_own(nodes, name))
            }
            // Calling a method uses its trait without naming it.
            Sort::Trait => {
                let members: Vec<Item> = items(&nodes[item.last()].inside);
                is_named(item) || members.iter().any(|m| m.sort == Sort::Opaque || is_named(m))
            }
            _ => is_named(item) || has_active_attribute(nodes, item),
        }
    }

    /// Whether a macro call, such as `impl_zero!(i32, i64)`, is known to come to nothing. Its macro
    /// must be defined before it in the same module, and only once.
    fn implements_only_dead_traits(&self, nodes: &[Node], call: &Item) -> bool {
        let name: &str = text(nodes, call.keyword);
        let is_definition = |item: &Item| item.sort == Sort::MacroRules && item.name == name;
        let Some(definition) = items(&nodes[..call.range.start]).into_iter().find(is_definition)
        else {
            return false;
        };
        let redefines =
            |nodes: &[Node], at: usize| tree::spells(nodes, at, &["macro_rules", "!", name]);
        let is_dead = |name: &&str| !self.live.contains(*name) && self.is_own(nodes, name);
        let traits = impls::traits_implemented_by(&nodes[definition.keyword + 3].inside);
        traits.is_some_and(|traits| traits.iter().all(is_dead))
            && tree::find(&nodes[definition.range.end..], redefines).is_none()
            && text(nodes, call.keyword + 1) == "!"
    }

    /// An import of anything unknown stays: it may be a trait whose methods are in use.
    fn keeps_import(&self, import: &Import) -> bool {
        let is_dead = |name: &str, known: &Names| known.contains(name) && !self.live.contains(name);
        match import.path.as_slice() {
            _ if import.is_from_std() => true,
            [.., module, star] if star == "*" => {
                !is_dead(module, &self.modules) || self.own_types.contains(module)
            }
            _ => {
                let is_used: bool = import.binding != "_" && self.live.contains(&import.binding);
                is_used || !is_dead(import.target(), &self.declared)
            }
        }
    }

    /// Whether `name`, in the module of `nodes`, surely is a type or trait of the libraries.
    fn is_own(&self, nodes: &[Node], name: &str) -> bool {
        let declares =
            |item: &Item| matches!(item.sort, Sort::Data | Sort::Trait) && item.name == name;
        self.own_types.contains(name)
            && (!(self.has_std_glob || self.ambiguous.contains(name))
                || items(nodes).iter().any(declares))
    }
}

/// Such as `#[no_mangle]` and `#[global_allocator]`.
fn has_active_attribute(nodes: &[Node], item: &Item) -> bool {
    let mut names = item.attributes.iter().map(|&at| text(&nodes[at].inside, 0));
    names.any(|name| !INERT_ATTRIBUTES.split(' ').any(|inert| inert == name))
}
