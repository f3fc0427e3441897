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
    let mut bounds: BTreeSet<&String> = BTreeSet::new();
    for unit in &units.all {
        for Header { trait_path, words, .. } in unit.header.iter().chain(&unit.outline.impls) {
            let implemented: Option<&String> = trait_path.as_ref().and_then(|path| path.last());
            let words = words.iter().chain(unit.outline.arguments.iter().flatten());
            bounds.extend(words.filter(|&word| Some(word) != implemented));
        }
        // Under another name, a trait would not be known as a bound.
        let renamed = unit.import.iter().filter(|import| import.binding != import.target());
        bounds.extend(renamed.filter_map(|import| import.path.last()));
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
    let traits = || traits.iter().map(|&id| &units.all[id]);
    let names: BTreeSet<&String> = traits().map(|unit| &unit.item.name).collect();
    let is_generic = |unit: &&Unit| {
        let signature = || &unit.nodes[unit.item.keyword..unit.item.last()];
        unit.item.sort == Sort::Value && words(signature()).iter().any(|word| names.contains(word))
    };
    let functions = units.all.iter().filter(is_generic).map(|unit| unit.item.name.clone());
    functions.chain(traits().flat_map(|unit| unit.outline.methods.clone())).collect()
}
