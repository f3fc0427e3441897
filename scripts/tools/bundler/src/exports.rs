//! A library's `#[macro_export]` macros.
//!
//! Exporting puts a macro in the root of the pasted file, where it could clash with another or with
//! the solution's `use library::name`. So it is exported as `library__name`, and imported into the
//! library's module under its own name.

use crate::graph::Crate;
use crate::items::{items, Item, Sort};
use crate::print::print;
use crate::tree::{self, text, Kind, Node};
use manifest::Result;
use std::collections::BTreeSet;

/// Renames the exported macros of the library that becomes `module`, and returns their names.
pub fn rename(library: &mut Vec<Node>, module: &str) -> Result<BTreeSet<String>> {
    let mut found: Vec<(String, String)> = Vec::new();
    rename_within(library, module, "", &mut found)?;
    for (name, conditions) in &found {
        let import = format!("{conditions}pub use crate::{} as {name};", unique(module, name));
        library.insert(library.len() - 1, Node::new(Kind::Verbatim, "\n", &import));
    }
    Ok(found.into_iter().map(|(name, _)| name).collect())
}

fn unique(module: &str, name: &str) -> String {
    format!("{module}__{}", name.trim_start_matches("r#"))
}

/// `conditions` holds the `#[cfg]` attributes of everything around, which the import needs too.
fn rename_within(
    nodes: &mut [Node],
    module: &str,
    conditions: &str,
    found: &mut Vec<(String, String)>,
) -> Result<()> {
    for item in items(nodes) {
        let conditions: String = format!("{conditions}{}", conditions_of(nodes, &item));
        if matches!(item.sort, Sort::MacroRules | Sort::Opaque) {
            refuse_nested_export(&nodes[item.keyword..item.range.end])?;
        } else {
            rename_within(&mut nodes[item.last()].inside, module, &conditions, found)?;
        }
        if item.sort == Sort::MacroRules && item.attribute(nodes, "macro_export").is_some() {
            let name: &mut Node = &mut nodes[item.keyword + 2];
            name.replacement = Some(unique(module, &name.text));
            found.push((name.text.clone(), conditions));
        }
    }
    Ok(())
}

fn conditions_of(nodes: &[Node], item: &Item) -> String {
    let attributes = item.attributes.iter().map(|&at| &nodes[at..=at]);
    let conditions = attributes.filter(|attribute| text(&attribute[0].inside, 0) == "cfg");
    conditions.map(|attribute| format!("#{}\n", print(attribute).text)).collect()
}

fn refuse_nested_export(nodes: &[Node]) -> Result<()> {
    let reason = "a macro that is exported by another macro cannot be pasted";
    let found = tree::find(nodes, |nodes, at| text(nodes, at) == "macro_export");
    found.map_or(Ok(()), |node| Err(node.refuse(reason)))
}

/// The names of the macros defined anywhere in `nodes`.
pub fn defined_macros(nodes: &[Node]) -> BTreeSet<String> {
    let mut names: BTreeSet<String> = BTreeSet::new();
    tree::walk(nodes, &mut |nodes, at| {
        if tree::spells(nodes, at, &["macro_rules", "!"]) {
            names.insert(text(nodes, at + 2).into());
        }
    });
    names
}

pub fn calls(nodes: &[Node], name: &str) -> bool {
    tree::find(nodes, |nodes, at| text(nodes, at) == name && tree::is_macro_call(nodes, at))
        .is_some()
}

/// In an exported macro, a plain `crate::` means the crate of whoever calls it. For each such
/// macro of `trees[library]` that only the solution calls, this pins the word as it is; one that
/// only its library calls is relocated like any other code.
pub fn pin_callers_crate(trees: &mut [Vec<Node>], library: usize) -> Result<()> {
    let mut pinned: BTreeSet<String> = BTreeSet::new();
    for Exported { name, rules, .. } in exported_macros(&trees[library]) {
        let Some(word) = tree::find(rules, is_plain_crate) else {
            continue;
        };
        let callers: Vec<usize> = (0..trees.len()).filter(|&i| calls(&trees[i], name)).collect();
        if callers.iter().all(|&caller| caller == 0) {
            pinned.insert(name.into());
        } else if callers != [library] {
            let reason =
                "`crate` means another crate for each caller of this macro; write `$crate`";
            return Err(word.refuse(reason));
        }
    }
    pin(&mut trees[library], &pinned, false);
    Ok(())
}

/// In an exported macro, a bare name of a macro or a crate is looked up where the macro is called.
/// It gets the library's meaning here, so a caller with another meaning for it is refused.
pub fn refuse_callers_names(trees: &[Vec<Node>], library: usize, owner: &Crate) -> Result<()> {
    let exported: Vec<Exported> = exported_macros(&trees[library]);
    let is_exported = |name: &str| exported.iter().any(|other| other.name == name);
    for definition in &exported {
        let others = trees.iter().enumerate().filter(|&(index, _)| index != library);
        for (_, caller) in others.filter(|(_, other)| calls(other, definition.name)) {
            let has =
                |words: &[&str]| tree::find(caller, |n, at| tree::spells(n, at, words)).is_some();
            let clash = tree::find(definition.rules, |rules, at| {
                let name: &str = text(rules, at);
                match (tree::text_before(rules, at, 1), text(rules, at + 1)) {
                    ("::" | "$", _) => false,
                    (_, "!") => {
                        !definition.is_local
                            && is_exported(name)
                            && has(&["macro_rules", "!", name])
                    }
                    (_, "::") => owner.dependencies.contains_key(name) && has(&["mod", name]),
                    _ => false,
                }
            });
            if let Some(word) = clash {
                return Err(word.refuse("a caller of this macro has its own meaning for this name; write `$crate::` before it"));
            }
        }
    }
    Ok(())
}

/// In an exported macro `pub(crate)` stays as it is, and so covers the whole pasted file. That is
/// too wide where a library is the caller.
pub fn widened_visibility(trees: &[Vec<Node>], library: usize) -> Option<String> {
    let is_restricted = |nodes: &[Node], at: usize| {
        tree::text_before(nodes, at, 1) == "pub" && text(&nodes[at].inside, 0) == "crate"
    };
    let mut exported = exported_macros(&trees[library]).into_iter();
    let place: String = exported.find_map(|Exported { name, rules, .. }| {
        let found: &Node = tree::find(rules, is_restricted)?;
        trees[1..].iter().any(|tree| calls(tree, name)).then(|| found.place())
    })?;
    Some(format!(
        "{place}: once pasted, the solution sees what this makes `pub(crate)` in a library"
    ))
}

struct Exported<'a> {
    name: &'a str,
    rules: &'a [Node],
    /// Under `local_inner_macros`, the macros that it calls are its own crate's.
    is_local: bool,
}

/// The macros that `rename` has renamed.
fn exported_macros(library: &[Node]) -> Vec<Exported<'_>> {
    let mut found: Vec<Exported> = Vec::new();
    tree::walk(library, &mut |nodes, at| {
        if tree::is_macro_rules(nodes, at) && nodes[at - 1].replacement.is_some() {
            let item = items(nodes).into_iter().find(|item| item.range.contains(&at));
            let export = item.and_then(|item| item.attribute(nodes, "macro_export"));
            let is_local: bool = export.is_some_and(|export| text(&nodes[export].inside, 1) == "(");
            found.push(Exported { name: &nodes[at - 1].text, rules: &nodes[at].inside, is_local });
        }
    });
    found
}

fn is_plain_crate(nodes: &[Node], at: usize) -> bool {
    tree::spells(nodes, at, &["crate", "::"]) && tree::text_before(nodes, at, 1) != "$"
}

fn pin(nodes: &mut [Node], macros: &BTreeSet<String>, is_inside: bool) {
    for at in 0..nodes.len() {
        if is_inside && is_plain_crate(nodes, at) {
            nodes[at].kind = Kind::Verbatim;
        }
        let enters: bool = tree::is_macro_rules(nodes, at) && macros.contains(&nodes[at - 1].text);
        pin(&mut nodes[at].inside, macros, is_inside || enters);
    }
}
