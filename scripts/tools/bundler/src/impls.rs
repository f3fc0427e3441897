//! What the header of an `impl` names.

use crate::items::{outside_angles, Item};
use crate::tree::{self, text, text_before, Node};

/// Stands for whatever a macro is given, in the code that it writes.
pub const HOLE: &str = "$";

pub type Path = Vec<String>;

#[derive(Default)]
pub struct Header {
    /// `None` for an inherent impl.
    pub trait_path: Option<Path>,
    /// The trait, the type and their arguments, but neither parameters nor bounds.
    pub subjects: Vec<Path>,
    /// Whether a macro or an associated type may add to the subjects.
    pub is_computed: bool,
}

pub fn header(nodes: &[Node], item: &Item) -> Header {
    let whole: &[Node] = &nodes[item.keyword + 1..item.last()];
    let outside = || outside_angles(whole, 0);
    let start: usize = outside().next().unwrap_or(whole.len());
    let end: usize = outside().find(|&at| text(whole, at) == "where").unwrap_or(whole.len());
    let middle: Option<usize> = outside().find(|&at| at < end && text(whole, at) == "for");
    let (parameters, subject): (&[Node], &[Node]) = (&whole[..start], &whole[start..end]);
    let is_parameter = |name: &str| {
        let is_declared = |at: usize| matches!(text_before(parameters, at, 1), "<" | "," | "const");
        (0..start).any(|at| parameters[at].text == name && is_declared(at))
    };
    let mut subjects: Vec<Path> = paths(plain_start(&whole[start..middle.unwrap_or(start)]));
    subjects.append(&mut paths(plain_start(&whole[middle.unwrap_or(start)..end])));
    subjects.retain(|path| !is_parameter(&path[0]));
    Header {
        trait_path: middle.map(|_| paths(subject).into_iter().next().unwrap_or_default()),
        subjects,
        is_computed: plain_start(subject).len() < subject.len(),
    }
}

/// A type up to where a macro or an associated type may turn what follows into something else.
fn plain_start(nodes: &[Node]) -> &[Node] {
    let computes = |&at: &usize| {
        let is_qualified: bool = text(nodes, at) == "<" && (at == 0 || !nodes[at - 1].is_segment());
        let inside: &[Node] = &nodes[at].inside;
        is_qualified
            || tree::is_macro_call(nodes, at)
            || tree::spells(nodes, at, &[HOLE, "::"])
            || plain_start(inside).len() < inside.len()
    };
    &nodes[..(0..nodes.len()).find(computes).unwrap_or(nodes.len())]
}

pub fn words(nodes: &[Node]) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    tree::walk(nodes, &mut |nodes, at| found.extend(nodes[at].name().map(String::from)));
    found
}

/// The paths in a type. The constants in it, such as the length of an array, are passed over.
pub fn paths(nodes: &[Node]) -> Vec<Path> {
    let mut found: Vec<Path> = Vec::new();
    for (at, node) in nodes.iter().enumerate().take_while(|(_, node)| node.text != ";") {
        let continues: bool = at >= 2 && nodes[at - 1].text == "::" && nodes[at - 2].is_segment();
        match (node.name().filter(|_| node.is_segment()), found.last_mut()) {
            (Some(name), Some(path)) if continues => path.push(name.into()),
            (Some(name), _) if text(nodes, at + 1) != "=" => found.push(vec![name.into()]),
            _ if node.text != "{" => found.extend(paths(&node.inside)),
            _ => {}
        }
    }
    found
}
