//! Guessing which of std's types the solution never hands to a library's trait.
//!
//! A program can have a type without naming it, so the guess can be wrong. It is made only where a
//! missing impl is then an error, and never lets another impl or another method take its place.
//! Integers are left alone: with one impl fewer, a literal could quietly get another type.

use crate::impls::{words, Header};
use crate::items::Sort;
use crate::tree::{text, Kind, Node};
use crate::units::{Id, Unit, Units};
use std::collections::BTreeSet;

/// `f32` and `f64` stay or go together, so that a literal keeps its type.
const FLOAT: &str = "float";

pub fn type_named(name: &str) -> Option<&'static str> {
    match name {
        "f32" | "f64" => Some(FLOAT),
        "char" => Some("char"),
        "String" => Some("String"),
        "Vec" => Some("Vec"),
        _ => None,
    }
}

/// The type that the token at `at` is a sign of.
pub fn type_shown(nodes: &[Node], at: usize) -> Option<&'static str> {
    let token: &str = text(nodes, at);
    match token {
        "chars" => Some("char"),
        "format" | "to_string" => Some("String"),
        "vec" | "to_vec" => Some("Vec"),
        _ if token.ends_with("f32") || token.ends_with("f64") => Some(FLOAT),
        _ if nodes[at].kind != Kind::Literal => type_named(token),
        _ if token.starts_with('\'') => Some("char"),
        _ => {
            let rest: &str = token.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
            let has_point: bool = rest.is_empty() && text(nodes, at + 1) == ".";
            (has_point || rest.starts_with(['e', 'E'])).then_some(FLOAT)
        }
    }
}

/// The traits whose impls take no part in choosing a method: they have no `self`, and no impl of
/// anything else depends on them.
pub fn traits(units: &Units) -> Vec<Id> {
    let mut bounds: BTreeSet<String> = BTreeSet::new();
    for unit in &units.all {
        for Header { trait_path, words, .. } in unit.header.iter().chain(&unit.outline.impls) {
            let implemented: Option<&String> = trait_path.as_ref().and_then(|path| path.last());
            let mut words: Vec<String> = words.clone();
            words.append(&mut unit.outline.arguments.concat());
            words.retain(|word| Some(word) != implemented);
            bounds.extend(words);
        }
        // Under another name, a trait would not be known as a bound.
        if let Some(import) = unit.import.as_ref().filter(|i| i.binding != i.target()) {
            bounds.insert(import.target().into());
        }
    }
    let qualifies = |unit: &Unit| {
        unit.item.sort == Sort::Trait
            && !bounds.contains(&unit.item.name)
            && unit.children.iter().all(|&member| units.all[member].item.sort != Sort::Opaque)
            && !words(unit.body).iter().any(|word| word == "self")
    };
    (0..units.all.len()).filter(|&id| qualifies(&units.all[id])).collect()
}

/// The names through which code gets at these traits: their members, and what is generic over them.
pub fn entrances(units: &Units, traits: &[Id]) -> BTreeSet<String> {
    let mut entrances: BTreeSet<String> = BTreeSet::new();
    traits.iter().for_each(|&id| entrances.extend(units.all[id].outline.methods.clone()));
    let is_trait = |word: &String| traits.iter().any(|&id| units.all[id].item.name == *word);
    for Unit { nodes, item, .. } in units.all.iter().filter(|unit| unit.item.sort == Sort::Value) {
        if words(&nodes[item.keyword..item.last()]).iter().any(is_trait) {
            entrances.insert(item.name.clone());
        }
    }
    entrances
}
