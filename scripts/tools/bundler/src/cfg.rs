//! Settling the conditions that only cargo knows: `test`, `doc` and features.
//!
//! They become `all()` where they hold and `any()` where they do not, which is right wherever a
//! condition can stand. An item whose condition is then known loses it, or goes. Other conditions,
//! such as `unix` or `debug_assertions`, are for the judge's compiler to decide.

use crate::items::{header_end, item_at, Item};
use crate::tree::{self, spells, text, Kind, Node};
use crate::uses::branches;
use manifest::Result;
use std::collections::BTreeSet;
use std::ops::Range;

pub fn settle(nodes: &mut Vec<Node>, features: &BTreeSet<String>) -> Result<()> {
    rewrite_within(nodes, features, false)?;
    drop_settled(nodes);
    Ok(())
}

/// Whether a module switches itself off, as with `#![cfg(test)]`.
pub fn is_switched_off(module: &[Node]) -> bool {
    module[..header_end(module)].iter().any(|node| condition(node, "cfg") == Some(false))
}

/// The known value of the condition in the `[...]` of an attribute `name`.
pub fn condition(attribute: &Node, name: &str) -> Option<bool> {
    spells(&attribute.inside, 0, &[name, "("]).then(|| value(&attribute.inside[1].inside))?
}

/// What a macro is given may end up in an attribute, so it counts as within one.
fn rewrite_within(
    nodes: &mut [Node],
    features: &BTreeSet<String>,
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
        let is_attribute: bool = before(1) == "#" || (before(2), before(1)) == ("#", "!");
        let is_named: bool = matches!(before(1), "cfg" | "cfg_attr") && nodes[at].text == "(";
        let is_condition: bool = (in_attribute && is_named && !matches!(before(2), "." | "fn"))
            || (before(2), before(1)) == ("cfg", "!");
        let is_within: bool = in_attribute || is_attribute || tree::is_macro_arguments(nodes, at);
        if is_condition {
            rewrite(&mut nodes[at].inside, 0, features)?;
        }
        rewrite_within(&mut nodes[at].inside, features, is_within)?;
    }
    Ok(())
}

/// Outside a `cfg`, only expanding a macro would tell whether `feature = "name"` is a condition.
fn refuse_bare_feature(nodes: &[Node], features: &BTreeSet<String>) -> Result<()> {
    let name = nodes[2].string().filter(|name| features.contains(name));
    name.map_or(Ok(()), |name| {
        Err(nodes[0]
            .refuse(&format!("the feature `{name}` is passed to a macro; write the cfg out")))
    })
}

/// Rewrites the one predicate that begins at `at`.
fn rewrite(nodes: &mut Vec<Node>, at: usize, features: &BTreeSet<String>) -> Result<()> {
    let (holds, length): (bool, usize) = match (text(nodes, at), text(nodes, at + 1)) {
        ("all" | "any" | "not", "(") => {
            let inside: &mut Vec<Node> = &mut nodes[at + 1].inside;
            let mut parts = branches(inside).into_iter().rev();
            return parts.try_for_each(|part| rewrite(inside, part.start, features));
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
    let inside: &[Node] = nodes.get(1).map_or(&[], |list| &list.inside);
    let parts = branches(inside).into_iter().map(|part| value(&inside[part]));
    let parts: Vec<Option<bool>> = parts.collect();
    let decided_by = |decisive: bool| match parts.contains(&Some(decisive)) {
        true => Some(decisive),
        false => (!parts.contains(&None)).then_some(!decisive),
    };
    match (text(nodes, 0), text(nodes, 1)) {
        ("all", "(") => decided_by(false),
        ("any", "(") => decided_by(true),
        ("not", "(") => parts.first()?.map(|holds| !holds),
        _ => None,
    }
}

/// A macro may read attributes in its own way, so nothing is dropped from one.
fn drop_settled(nodes: &mut Vec<Node>) {
    let (mut unwanted, mut is_item): (Vec<Range<usize>>, Vec<bool>) = (Vec::new(), Vec::new());
    let mut at: usize = 0;
    while at < nodes.len() {
        let starts_item: bool = nodes[at].kind == Kind::OuterDoc || nodes[at].text == "#";
        let item = starts_item.then(|| item_at(nodes, at)).flatten();
        let absent: Option<Item> = item.filter(|item| is_absent(nodes, item));
        if absent.is_some() || (spells(nodes, at, &["#", "["]) && has_no_effect(&nodes[at + 1])) {
            is_item.push(absent.is_some());
            let end: usize = absent.map_or(at + 2, |item| item.range.end);
            unwanted.push(at..end);
            at = end;
        } else {
            if !tree::is_macro_arguments(nodes, at) && !tree::is_macro_rules(nodes, at) {
                drop_settled(&mut nodes[at].inside);
            }
            at += 1;
        }
    }
    tree::edit_backwards(nodes, &unwanted, &mut |nodes, index| match is_item[index] {
        true => tree::remove_item(nodes, unwanted[index].clone()),
        false => tree::remove_prefix(nodes, unwanted[index].clone()),
    });
}

fn is_absent(nodes: &[Node], item: &Item) -> bool {
    let mut attributes = item.attributes.iter();
    item.attribute(nodes, "test").is_some()
        || attributes.any(|&at| condition(&nodes[at], "cfg") == Some(false))
}

fn has_no_effect(attribute: &Node) -> bool {
    condition(attribute, "cfg") == Some(true) || condition(attribute, "cfg_attr") == Some(false)
}
