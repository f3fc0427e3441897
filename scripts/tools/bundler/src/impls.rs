//! What an `impl` is for, and which macros write nothing but impls.

use crate::items::{item_at, outside_angles, Item, Sort};
use crate::tree::{spells, text, Kind, Node};

pub fn is_inherent(nodes: &[Node], item: &Item) -> bool {
    item.sort == Sort::Impl && subjects(nodes, item).len() == 1
}

/// The name of an impl's trait, if it has one, and of its type; `None` for one that is not simply
/// named, or that is a parameter of the impl.
pub fn subjects<'a>(nodes: &'a [Node], item: &Item) -> Vec<Option<&'a str>> {
    let header = outside_angles(&nodes[..item.last()], item.keyword + 1);
    let header: Vec<usize> = header.take_while(|&at| text(nodes, at) != "where").collect();
    let parameters: &[Node] = &nodes[item.keyword..header.first().map_or(item.keyword, |&at| at)];
    let is_parameter = |name: &str| {
        let mut pairs = parameters.windows(2);
        pairs.any(|pair| matches!(pair[0].text.as_str(), "<" | ",") && pair[1].text == name)
    };
    let subject = |part: &[usize]| -> Option<&'a str> {
        let is_path: bool = part.iter().all(|&at| nodes[at].is_segment() || nodes[at].text == "::");
        let is_local: bool = matches!(text(nodes, *part.first()?), "crate" | "self" | "super");
        let name: &str = nodes[*part.last()?].name()?;
        (is_path && (part.len() == 1 || is_local) && !is_parameter(name)).then_some(name)
    };
    header.split(|&at| text(nodes, at) == "for").map(subject).collect()
}

/// The traits that a macro implements, if that is all that any of its `rules` does.
pub fn traits_implemented_by(rules: &[Node]) -> Option<Vec<&str>> {
    let bodies = (1..rules.len()).filter(|&at| text(rules, at - 1) == "=>");
    let traits: Option<Vec<Vec<&str>>> = bodies.map(|at| traits_in(&rules[at].inside)).collect();
    traits.map(|traits| traits.concat())
}

fn traits_in(body: &[Node]) -> Option<Vec<&str>> {
    let mut traits: Vec<&str> = Vec::new();
    let mut at: usize = 0;
    while body.get(at)?.kind != Kind::Close {
        if spells(body, at, &["$", "("]) && matches!(text(body, at + 2), "*" | "+" | "?") {
            traits.extend(traits_in(&body[at + 1].inside)?);
            at += 3;
            continue;
        }
        let item: Item = item_at(body, at).filter(|item| item.sort == Sort::Impl)?;
        let [implemented, _] = subjects(body, &item)[..] else {
            return None;
        };
        traits.push(implemented?);
        at = item.range.end;
    }
    Some(traits)
}
