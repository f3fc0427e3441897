//! Finding the live units: those of the solution, and all that live code names or needs.
//!
//! Each fact is learnt once, and each unit is read once. A macro is read once for each module that
//! calls it, because the names in it are looked up there. The order of all this varies, and must
//! make no difference to what is learnt in the end.

use crate::impls::paths;
use crate::items::Sort;
use crate::outline::Definition;
use crate::rules::{rules, Fact};
use crate::syntax::is_word_letter;
use crate::tree::{self, text, text_before, Kind, Node};
use crate::units::{method_key, Id, Unit, Units};
use std::collections::{HashMap, HashSet};

/// The macros of std that take their arguments for the ordinary code that they look like.
const PLAIN_MACROS: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args matches panic print println thread_local \
    todo unimplemented unreachable vec write writeln";

/// Where some code is read.
#[derive(Clone, Copy)]
struct Place {
    module: Id,
    /// The crate that it is written in, which `$crate` stands for.
    home: Id,
    /// Whether a macro may make any path or any call of its words.
    is_loose: bool,
}

/// How far a path has been followed.
#[derive(Default)]
struct Trail {
    targets: Vec<Id>,
    /// Whether it has passed a macro's variable, or a module in which a macro may import anything.
    is_lost: bool,
    is_dyn: bool,
}

impl Trail {
    fn from(module: Id) -> Trail {
        Trail { targets: vec![module], ..Trail::default() }
    }
}

struct Reach<'a> {
    units: &'a Units<'a>,
    known: HashSet<Fact>,
    /// The facts and the macros that are still to be followed up.
    new_facts: Vec<Fact>,
    new_macros: Vec<(&'a [Node], Place)>,
    whole_traits: Vec<Id>,
}

/// Tells for each unit whether it is live.
pub fn live(units: &Units) -> Vec<bool> {
    let mut reach = Reach {
        units,
        known: HashSet::new(),
        new_facts: Vec::new(),
        new_macros: Vec::new(),
        whole_traits: Vec::new(),
    };
    let mut rules = rules(units);
    let mut waiting: HashMap<Fact, Vec<(usize, usize)>> = HashMap::new();
    for (rule, (_, condition)) in rules.iter().enumerate() {
        for (part, facts) in condition.iter().enumerate() {
            facts.iter().for_each(|f| waiting.entry(f.clone()).or_default().push((rule, part)));
        }
    }
    let mut unmet: Vec<usize> = rules.iter().map(|(_, condition)| condition.len()).collect();
    let every = || 0..units.all.len();
    every().filter(|&id| units.all[id].root == 0).for_each(|id| reach.learn(Fact::Live(id)));
    while let Some(fact) = reach.next_fact() {
        for &(rule, part) in waiting.get(&fact).into_iter().flatten() {
            // A part that has been met is emptied, so that it counts once.
            unmet[rule] -= usize::from(!std::mem::take(&mut rules[rule].1[part]).is_empty());
            if unmet[rule] == 0 {
                reach.learn(Fact::Live(rules[rule].0));
            }
        }
    }
    every().map(|id| reach.known.contains(&Fact::Live(id))).collect()
}

impl<'a> Reach<'a> {
    fn learn(&mut self, fact: Fact) {
        if self.known.insert(fact.clone()) {
            self.new_facts.push(fact);
        }
    }

    fn keep(&mut self, named: &[Id]) {
        named.iter().for_each(|&id| self.learn(Fact::Live(id)));
    }

    /// Takes a new fact, and reads the code that it makes live.
    fn next_fact(&mut self) -> Option<Fact> {
        let fact: Fact = self.new_facts.pop()?;
        if let Fact::Live(id) = fact {
            self.unit(id);
            while let Some((rules, place)) = self.new_macros.pop() {
                self.code(rules, place);
            }
        }
        Some(fact)
    }

    fn unit(&mut self, id: Id) {
        let all: &'a [Unit] = &self.units.all;
        let Unit { nodes, ref item, module, root, parent, .. } = all[id];
        let place = Place { module, home: root, is_loose: false };
        self.keep(parent.as_slice());
        self.keep(&all[id].inner_imports);
        if let Some(import) = &all[id].import {
            let path: &[String] = import.without_star();
            let mut trail: Trail = Trail::from(module);
            path.iter().enumerate().for_each(|(at, name)| self.segment(name, at == 0, &mut trail));
            // A macro may be imported from wherever it is in scope.
            if all[id].is_foreign && path.len() == 1 {
                self.call(import.target(), place);
            }
            return;
        }
        match item.sort {
            Sort::Use | Sort::MacroRules => {}
            Sort::ExternCrate => self.keep(&all[id].targets),
            Sort::Module => self.gaps(id, Place { module: id, ..place }),
            Sort::Trait | Sort::Impl => {
                self.code(&nodes[item.keyword..item.last()], place);
                self.gaps(id, place);
            }
            Sort::Value => {
                if parent.is_some_and(|parent| self.implements_own_trait(parent)) {
                    self.learn(Fact::Member(item.name.clone()));
                }
                self.code(&nodes[item.keyword + 2..item.range.end], place);
            }
            _ => self.code(&nodes[item.range.clone()], place),
        }
    }

    fn implements_own_trait(&self, id: Id) -> bool {
        let unit: &Unit = &self.units.all[id];
        let path = unit.header.as_ref().and_then(|header| header.trait_path.as_ref());
        path.is_some_and(|p| !self.units.targets(&self.units.resolve(unit.module, p)).is_empty())
    }

    /// Reads what stands between the items of a body: it is not understood, so it stays.
    fn gaps(&mut self, id: Id, place: Place) {
        let all: &'a [Unit] = &self.units.all;
        let mut understood: usize = 0;
        for &child in &all[id].children {
            self.code(&all[id].body[understood..all[child].item.range.start], place);
            understood = all[child].item.range.end;
        }
        self.code(&all[id].body[understood..], place);
    }

    fn code(&mut self, nodes: &'a [Node], place: Place) {
        let mut trail = Trail::default();
        for (at, node) in nodes.iter().enumerate() {
            match node.kind {
                Kind::Word => self.word(nodes, at, place, &mut trail),
                Kind::Literal => {
                    for name in format_names(&node.text) {
                        self.segment(name, false, &mut Trail::from(place.module));
                    }
                }
                Kind::Group => {
                    let is_loose: bool = place.is_loose || self.hides_meaning(nodes, at);
                    self.code(&node.inside, Place { is_loose, ..place });
                }
                _ => {}
            }
        }
    }

    /// Whether the words in the group at `at` may not mean what they would in its place.
    fn hides_meaning(&self, nodes: &[Node], at: usize) -> bool {
        let name: &str = text_before(nodes, at, 2);
        let is_plain = || {
            !self.units.macros.contains_key(name)
                && text_before(nodes, at, 3) != "$"
                && PLAIN_MACROS.split(' ').any(|plain| plain == name)
        };
        name == "mod" || (tree::is_macro_arguments(nodes, at) && !is_plain())
    }

    fn word(&mut self, nodes: &'a [Node], at: usize, place: Place, trail: &mut Trail) {
        let name: &'a str = nodes[at].name().unwrap_or_default();
        let (before, after): (&str, &str) = (text_before(nodes, at, 1), text(nodes, at + 1));
        if before == "$" {
            *trail = Trail { is_lost: name != "crate", ..Trail::from(place.home) };
            return self.keep(&[place.home]);
        }
        let is_method: bool = before == "." && matches!(after, "(" | "::" | "$");
        if is_method || matches!(before, "::" | "fn") || place.is_loose {
            self.member(name, place);
        }
        if before != "." {
            let continues: bool = before == "::" && at >= 2 && nodes[at - 2].is_segment();
            if !continues {
                let is_lost: bool = before == "::" && text_before(nodes, at, 2) == "*";
                *trail = Trail { is_lost, is_dyn: before == "dyn", ..Trail::from(place.module) };
            }
            self.segment(name, !continues, trail);
        }
        if place.is_loose {
            self.learn(Fact::Loose(name.into()));
        }
        if after == "!" || place.is_loose {
            self.call(name, place);
            // It may have been imported under another name.
            let units: &'a Units = self.units;
            let macros = trail.targets.iter().map(|&id| &units.all[id].item);
            macros.filter(|i| i.sort == Sort::MacroRules).for_each(|i| self.call(&i.name, place));
        }
    }

    fn segment(&mut self, name: &str, is_first: bool, trail: &mut Trail) {
        let is_unknown =
            |&id: &Id| self.units.is_module(id) && self.units.all[id].outline.is_unknown;
        trail.is_lost |= self.units.opened(&trail.targets).iter().any(is_unknown);
        if trail.is_lost {
            self.learn(Fact::Loose(name.into()));
        }
        let named: Vec<Id> = self.units.step(&trail.targets, name, is_first);
        self.keep(&named);
        trail.targets = self.units.targets(&named);
        if trail.is_dyn {
            trail.targets.iter().for_each(|&id| self.whole_trait(id));
        }
    }

    /// Calling a method uses any trait in scope that has one of its name.
    fn member(&mut self, name: &str, place: Place) {
        self.learn(Fact::Member(name.into()));
        let mut trail = Trail { is_lost: place.is_loose, ..Trail::from(place.module) };
        self.segment(&method_key(name), false, &mut trail);
    }

    /// The table of a trait object holds every method, those of its supertraits included.
    fn whole_trait(&mut self, id: Id) {
        let unit: &'a Unit = &self.units.all[id];
        if unit.item.sort != Sort::Trait || self.whole_traits.contains(&id) {
            return;
        }
        self.whole_traits.push(id);
        unit.outline.methods.iter().for_each(|name| self.learn(Fact::Member(name.clone())));
        for path in paths(&unit.nodes[unit.item.keyword..unit.item.last()]) {
            let supertraits: Vec<Id> = self.units.targets(&self.units.resolve(unit.module, &path));
            supertraits.into_iter().for_each(|supertrait| self.whole_trait(supertrait));
        }
    }

    fn call(&mut self, name: &str, place: Place) {
        if matches!(name, "write" | "writeln") {
            self.member("write_fmt", place);
        }
        let caller: Id = self.units.all[place.module].root;
        let definitions: &'a [Definition] = self.units.macros.get(name).map_or(&[], Vec::as_slice);
        for (index, definition) in definitions.iter().enumerate() {
            let is_in_sight: bool = definition.is_exported || definition.root == caller;
            if is_in_sight && self.known.insert(Fact::Calls(name.into(), index, place.module)) {
                let is_loose: bool = tree::find(definition.rules, makes_scope).is_some();
                let place = Place { module: place.module, home: definition.root, is_loose };
                self.new_macros.push((definition.rules, place));
                self.keep(&[definition.unit]);
            }
        }
    }
}

/// Whether a macro changes here what the names in its own rules mean.
fn makes_scope(nodes: &[Node], at: usize) -> bool {
    matches!(text(nodes, at), "use" | "mod" | "macro_rules")
}

/// What a literal names if it is a format string, as in "{LIMIT:0WIDTH$}".
fn format_names(literal: &str) -> impl Iterator<Item = &str> {
    let is_border = |letter: char| !is_word_letter(letter);
    let values =
        literal.split('{').skip(1).flat_map(move |s| s.trim_start().split(is_border).next());
    let widths = literal.rsplit('$').skip(1).flat_map(move |s| s.rsplit(is_border).next());
    values.chain(widths.map(|width| width.trim_start_matches('0')))
}
