//! Where the pasted file would not mean what the crates did: warnings, and refusals.

use crate::graph::Crate;
use crate::items::header_end;
use crate::tree::{self, is_macro_call, spells, text, text_before, Node};
use manifest::{shown, Error, Result};

/// These tell where code stands, and pasting moves it.
const POSITION_MACROS: [&str; 4] = ["file", "line", "column", "module_path"];
/// The methods that a float has only where std is linked.
const FLOAT_METHODS: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh div_euclid \
    exp exp2 exp_m1 floor fract hypot ln ln_1p log log10 log2 mul_add powf powi rem_euclid round \
    sin sin_cos sinh sqrt tan tanh trunc";

/// Tells whether something that an edition changed stands at a position.
type Sign = fn(&[Node], usize) -> bool;

/// What differs from an edition on, with the words that the library must also have for it to matter.
const EDITION_CHANGES: [(&str, &str, Sign, &[&str]); 8] = [
    ("2021", "`into_iter` on an array", iterates_array, &[]),
    ("2021", "a message that is only a string with braces", has_lone_message, &[]),
    ("2021", "what a closure captures and drops", |n, at| text(n, at) == "move", DROP),
    ("2024", "a chain of `let` conditions", chains_let, &[]),
    ("2024", "when `if let` drops its temporaries", |n, at| spells(n, at, &["if", "let"]), DROP),
    ("2024", "`into_iter` on a boxed slice", calls_into_iter, &["Box", "<", "["]),
    ("2024", "the word `gen`", |nodes, at| text(nodes, at) == "gen", &[]),
    ("2024", "an `extern` block without `unsafe`", is_bare_extern, &[]),
];
const DROP: &[&str] = &["Drop", "for"];

pub fn warnings(owner: &Crate, nodes: &[Node], edition: &str) -> Vec<String> {
    let mut warnings: Vec<String> = Vec::new();
    let own: &str = &owner.edition;
    for (since, what, sign, needs) in EDITION_CHANGES {
        let differs: bool = (own < since) != (edition < since) && !owner.any_edition;
        if differs && tree::find(nodes, |nodes, at| spells(nodes, at, needs)).is_some() {
            warnings.extend(tree::find(nodes, sign).map(|node| {
                let place: String = node.place();
                format!(
                    "{place}: this library is of edition {own}, but is pasted into a file of \
                     edition {edition}; they differ in {what}"
                )
            }));
        }
    }
    if let Some(node) = tree::find(nodes, tells_position) {
        let (place, name) = (node.place(), &node.text);
        warnings.push(format!("{place}: `{name}` will describe the pasted file, not this one"));
    }
    warnings
}

fn tells_position(nodes: &[Node], at: usize) -> bool {
    let name: &str = text(nodes, at);
    (POSITION_MACROS.contains(&name) && is_macro_call(nodes, at))
        || spells(nodes, at, &["type_name", "::", "<"])
        || name == "type_name_of_val"
}

fn calls_into_iter(nodes: &[Node], at: usize) -> bool {
    spells(nodes, at, &[".", "into_iter"])
}

/// On an array that is written out, or on a variable that was given one or its type just before.
fn iterates_array(nodes: &[Node], at: usize) -> bool {
    if at == 0 || !calls_into_iter(nodes, at) {
        return false;
    }
    let name: &str = text(nodes, at - 1);
    let is_indexed = || at >= 2 && (nodes[at - 2].is_segment() || text(nodes, at - 2) == "!");
    let is_given = |mark: &str| (0..at).any(|earlier| spells(nodes, earlier, &[name, mark, "["]));
    (name == "[" && !is_indexed()) || is_given("=") || is_given(":")
}

/// Before 2021 such a message is no format string.
fn has_lone_message(nodes: &[Node], at: usize) -> bool {
    let commas: usize = match text(nodes, at) {
        "panic" | "unreachable" if is_macro_call(nodes, at) => 0,
        "assert" | "debug_assert" if is_macro_call(nodes, at) => 1,
        _ => return false,
    };
    let arguments: &[Node] = &nodes[at + 2].inside;
    match crate::uses::branches(arguments).get(commas..) {
        Some([only]) => arguments[only.start].text.trim_start_matches('{').contains(['{', '}']),
        _ => false,
    }
}

fn chains_let(nodes: &[Node], at: usize) -> bool {
    let mut condition = (at..nodes.len()).take_while(|&at| text(nodes, at) != "{");
    let joins = |at: usize| spells(nodes, at, &["&", "&"]) && !nodes[at].space.is_empty();
    text(nodes, at) == "let"
        && match text_before(nodes, at, 1) {
            "if" | "while" => condition.any(joins),
            before => before == "&",
        }
}

fn is_bare_extern(nodes: &[Node], at: usize) -> bool {
    let is_block: bool = text(nodes, at + 1) == "{" || text(nodes, at + 2) == "{";
    text(nodes, at) == "extern" && is_block && text_before(nodes, at, 1) != "unsafe"
}

/// Whether a crate, before it is stripped, does without std.
pub fn lacks_std(nodes: &[Node]) -> bool {
    let says_so = tree::find(&nodes[..header_end(nodes)], |nodes, at| text(nodes, at) == "no_std");
    let links_std = |nodes: &[Node], at: usize| spells(nodes, at, &["extern", "crate", "std"]);
    says_so.is_some() && tree::find(nodes, links_std).is_none()
}

/// In the pasted file std is linked, and its float methods win over those of a library's trait.
pub fn refuse_float_methods(nodes: &[Node]) -> Result<()> {
    let has = |words: &[&str]| tree::find(nodes, |nodes, at| spells(nodes, at, words)).is_some();
    let is_replaced = |nodes: &[Node], at: usize| {
        let name: &str = text(nodes, at + 1);
        text(nodes, at) == "."
            && FLOAT_METHODS.split(' ').any(|method| method == name)
            && has(&["fn", name])
    };
    let is_for_floats: bool = has(&["trait"]) && (has(&["f32"]) || has(&["f64"]));
    let reason = "without #![no_std], which cannot be pasted, this may call std's method of a \
        float; write the call as `Trait::method(value)`";
    let found = tree::find(nodes, is_replaced).filter(|_| is_for_floats);
    found.map_or(Ok(()), |node| Err(node.refuse(reason)))
}

/// Refuses the code of a crate if it names a package that is not on this disk.
pub fn refuse_remote(owner: &Crate, nodes: &[Node]) -> Result<()> {
    for key in &owner.remote {
        let name: String = key.replace('-', "_");
        let begins_path = |nodes: &[Node], at: usize| {
            let (before, after) = (text_before(nodes, at, 1), text(nodes, at + 1));
            let continues: bool = before == "::" && at >= 2 && nodes[at - 2].is_segment();
            let is_path: bool = after == "::" || matches!(before, "use" | "crate");
            nodes[at].text == name && is_path && !continues
        };
        let is_module = |nodes: &[Node], at: usize| spells(nodes, at, &["mod", &name]);
        let used = tree::find(nodes, begins_path);
        if let Some(node) = used.filter(|_| tree::find(nodes, is_module).is_none()) {
            return Err(Error::Refused(format!(
                "{}: `{key}` comes from a registry or from git, and is used at {}; only a path \
                 dependency can be pasted",
                shown(&owner.folder.join("Cargo.toml")),
                node.place()
            )));
        }
    }
    Ok(())
}

/// Where the `[...]` of a crate's `#![recursion_limit = "..."]` is, and the limit.
pub fn recursion_limit(nodes: &[Node]) -> Option<(usize, u64)> {
    (0..header_end(nodes)).find_map(|at| match nodes[at].inside.as_slice() {
        [name, _, value, _] if name.text == "recursion_limit" => {
            Some((at, value.string()?.parse().ok()?))
        }
        _ => None,
    })
}
