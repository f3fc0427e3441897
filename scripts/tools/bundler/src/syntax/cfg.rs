//! Settling the conditions that only cargo knows: `test`, `doc` and features.
//!
//! They become `all()` where they hold and `any()` where they do not, which is right wherever a
//! condition can stand. An item whose condition is then known loses it, or goes. Other conditions,
//! such as `unix` or `debug_assertions`, are for the judge's compiler to decide.

use super::items::{header_end, item_at, Item};
use super::tree::{self, branches, spells, text, Kind, Node};
use manifest::Result;
use std::collections::HashSet;

pub fn settle(nodes: &mut Vec<Node>, features: &HashSet<String>) -> Result<()> {
    rewrite_within(nodes, features, false)?;
    drop_settled(nodes);
    Ok(())
}

/// Whether a module switches itself off, as with `#![cfg(test)]`.
pub fn is_switched_off(module: &[Node]) -> bool {
    module[..header_end(module)].iter().any(|node| condition(node, "cfg") == Some(false))
}

/// The known value of the condition in the `[...]` of an attribute `name`.
fn condition(attribute: &Node, name: &str) -> Option<bool> {
    if !spells(&attribute.inside, 0, &[name, "("]) {
        return None;
    }
    value(&attribute.inside[1].inside)
}

/// What a macro is given may end up in an attribute, so it counts as within one.
fn rewrite_within(
    nodes: &mut [Node],
    features: &HashSet<String>,
    in_attribute: bool,
) -> Result<()> {
    for at in 0..nodes.len() {
        if in_attribute && spells(nodes, at, &["feature", "="]) {
            refuse_bare_feature(&nodes[at..], features)?;
        }
        let before = |distance: usize| tree::text_before(nodes, at, distance);
        if nodes[at].kind != Kind::Group || (before(2), before(1)) == ("stringify", "!") {
            continue;
        }
        let is_attribute = before(1) == "#" || (before(2), before(1)) == ("#", "!");
        let is_named = matches!(before(1), "cfg" | "cfg_attr") && nodes[at].text == "(";
        let is_condition = (in_attribute && is_named && !matches!(before(2), "." | "fn"))
            || (before(2), before(1)) == ("cfg", "!");
        let is_within = in_attribute || is_attribute || tree::is_macro_arguments(nodes, at);
        if is_condition {
            rewrite(&mut nodes[at].inside, 0, features)?;
        }
        rewrite_within(&mut nodes[at].inside, features, is_within)?;
    }
    Ok(())
}

/// Outside a `cfg`, only expanding a macro would tell whether `feature = "name"` is a condition.
fn refuse_bare_feature(nodes: &[Node], features: &HashSet<String>) -> Result<()> {
    match nodes[2].string() {
        Some(name) if features.contains(&name) => {
            let reason = format!("the feature `{name}` is passed to a macro; write the cfg out");
            Err(nodes[0].refuse(&reason))
        }
        _ => Ok(()),
    }
}

/// Rewrites the one predicate that begins at `at`.
fn rewrite(nodes: &mut Vec<Node>, at: usize, features: &HashSet<String>) -> Result<()> {
    let (holds, length) = match (text(nodes, at), text(nodes, at + 1)) {
        ("all" | "any" | "not", "(") => {
            let inside = &mut nodes[at + 1].inside;
            for part in branches(inside).into_iter().rev() {
                rewrite(inside, part.start, features)?;
            }
            return Ok(());
        }
        ("feature", "=") => match nodes[at + 2].string() {
            Some(name) => (features.contains(&name), 3),
            None if features.is_empty() => return Ok(()),
            None => return Err(nodes[at].refuse("a feature must be named by a plain string")),
        },
        ("test" | "doc" | "doctest", "," | ")" | "]" | "}") => (false, 1),
        _ => return Ok(()),
    };
    let word = Node::new(Kind::Word, &nodes[at].space, if holds { "all" } else { "any" });
    let mut brackets = Node::new(Kind::Group, "", "(");
    brackets.inside.push(Node::new(Kind::Close, "", ")"));
    nodes.splice(at..at + length, [word, brackets]);
    Ok(())
}

/// The value of the predicate that `nodes` begin with, if it is settled.
fn value(nodes: &[Node]) -> Option<bool> {
    let inside = &nodes.get(1)?.inside;
    let parts: Vec<_> = branches(inside).into_iter().map(|part| value(&inside[part])).collect();
    match (text(nodes, 0), text(nodes, 1)) {
        ("not", "(") => parts.first()?.map(|holds| !holds),
        ("all", "(") if parts.contains(&Some(false)) => Some(false),
        ("any", "(") if parts.contains(&Some(true)) => Some(true),
        (name @ ("all" | "any"), "(") if !parts.contains(&None) => Some(name == "all"),
        _ => None,
    }
}

/// A macro may read attributes in its own way, so nothing is dropped from one.
fn drop_settled(nodes: &mut Vec<Node>) {
    let mut unwanted = Vec::new();
    let mut is_item = Vec::new();
    let mut at = 0;
    while at < nodes.len() {
        if let Some(item) = absent_item(nodes, at) {
            at = item.range.end;
            unwanted.push(item.range);
            is_item.push(true);
        } else if spells(nodes, at, &["#", "["]) && has_no_effect(&nodes[at + 1]) {
            unwanted.push(at..at + 2);
            is_item.push(false);
            at += 2;
        } else {
            let is_group = nodes[at].kind == Kind::Group;
            if is_group && !tree::is_macro_arguments(nodes, at) && !tree::is_macro_rules(nodes, at)
            {
                drop_settled(&mut nodes[at].inside);
            }
            at += 1;
        }
    }
    tree::edit_backwards(nodes, &unwanted, &mut |nodes, index| {
        if is_item[index] {
            tree::remove_item(nodes, unwanted[index].clone());
        } else {
            tree::remove_prefix(nodes, unwanted[index].clone());
        }
    });
}

/// The item that begins at `at`, if it is a test or its condition does not hold.
fn absent_item(nodes: &[Node], at: usize) -> Option<Item> {
    if nodes[at].kind != Kind::OuterDoc && nodes[at].text != "#" {
        return None;
    }
    item_at(nodes, at).filter(|item| is_absent(nodes, item))
}

fn is_absent(nodes: &[Node], item: &Item) -> bool {
    let mut attributes = item.attributes.iter();
    item.attribute(nodes, "test").is_some()
        || attributes.any(|&at| condition(&nodes[at], "cfg") == Some(false))
}

fn has_no_effect(attribute: &Node) -> bool {
    condition(attribute, "cfg") == Some(true) || condition(attribute, "cfg_attr") == Some(false)
}
