//! The words in an exported macro that mean something else for each crate that calls it: a plain
//! `crate`, and the bare name of a macro or of a dependency.
//!
//! The pasted macro has one text for all its callers. So such a word is pinned to the meaning that
//! they share, which `relocate` then leaves alone, or it is refused.

use crate::graph::{Crate, SOLUTION};
use crate::syntax::items::{items, Sort};
use crate::syntax::tree::{
    self, is_listed, is_macro_call, text, text_before, Kind, Node, STD_MACROS,
};
use manifest::Result;

struct Definition<'a> {
    name: &'a str,
    rules: &'a [Node],
    /// All that stands before its rules in its module.
    earlier: &'a [Node],
    is_exported: bool,
    /// Under `local_inner_macros`, the macros that it calls are its own crate's.
    is_local: bool,
}

/// A word in the rules of a macro, and what is to be written for it.
struct Pin {
    in_macro: String,
    word: String,
    written: String,
}

/// One library among the crates, once the exported macros of all of them have been renamed.
pub struct Library<'a> {
    pub crates: &'a [Crate],
    pub modules: &'a [String],
    pub index: usize,
}

impl Library<'_> {
    pub fn pin_macros(&self, trees: &mut [Vec<Node>]) -> Result<()> {
        let definitions = definitions(&trees[self.index]);
        let mut pins = Vec::new();
        for definition in &definitions {
            let mut words = Vec::new();
            tree::walk(definition.rules, &mut |nodes, at| {
                if is_bare(nodes, at) {
                    words.push((nodes, at));
                }
            });
            for (nodes, at) in words {
                let word = text(nodes, at);
                let is_exported =
                    || definitions.iter().any(|other| other.is_exported && other.name == word);
                let written = match text(nodes, at + 1) {
                    _ if word == "crate" => self.plain_crate(trees, definition, nodes, at)?,
                    "!" if !definition.is_local && is_exported() => {
                        self.bare_macro(trees, definition, &nodes[at])?
                    }
                    _ => self.bare_dependency(trees, definition, nodes, at)?,
                };
                if let Some(written) = written {
                    pins.push(Pin { in_macro: definition.name.into(), word: word.into(), written });
                }
            }
        }
        if !pins.is_empty() {
            apply(&mut trees[self.index], &pins, "");
        }
        Ok(())
    }

    fn plain_crate(
        &self,
        trees: &[Vec<Node>],
        definition: &Definition,
        nodes: &[Node],
        at: usize,
    ) -> Result<Option<String>> {
        if !definition.is_exported {
            return Ok(None);
        }
        let callers = callers(trees, definition.name);
        let reason = match callers[..] {
            [] | [SOLUTION] => return Ok(Some("crate".into())),
            [library] => return Ok(Some(format!("crate::{}", self.modules[library]))),
            _ if text(nodes, at + 1) == "::" => {
                "`crate` means another crate for each caller of this macro; write `$crate`"
            }
            _ if !self.shows_too_much(trees, definition, &callers) => {
                return Ok(Some("crate".into()))
            }
            _ => {
                "several crates call this macro, and once pasted each would see what it makes \
                `pub(crate)` in the others; write `pub`, or take the visibility as an argument"
            }
        };
        Err(nodes[at].refuse(reason))
    }

    /// Left as it is, `pub(crate)` covers the whole file. A function or a field that it thereby
    /// shows to another crate would win over the trait's method, say, that was meant there.
    fn shows_too_much(
        &self,
        trees: &[Vec<Node>],
        definition: &Definition,
        callers: &[usize],
    ) -> bool {
        let is_used_outside = |name: &str| {
            let is_outside = |user: usize| {
                user != self.index
                    && callers.iter().any(|&caller| caller != SOLUTION && caller != user)
            };
            (0..trees.len()).any(|user| is_outside(user) && tree::contains(&trees[user], &[name]))
        };
        let is_shown = |nodes: &[Node], at: usize| {
            if text_before(nodes, at, 1) != "pub" || !tree::contains(&nodes[at..=at], &["crate"]) {
                return false;
            }
            match nodes[at + 1..].iter().find(|node| node.is_segment()) {
                _ if matches!(text(nodes, at + 1), "struct" | "enum" | "type" | "mod") => false,
                Some(name) if name.kind == Kind::Word && text(nodes, at + 2) != "$" => {
                    is_used_outside(&name.text)
                }
                _ => true,
            }
        };
        tree::find(definition.rules, &is_shown).is_some()
    }

    /// For a bare call of one of the library's exported macros. Unless it is pinned, `relocate`
    /// gives it the library's meaning.
    fn bare_macro(
        &self,
        trees: &[Vec<Node>],
        definition: &Definition,
        call: &Node,
    ) -> Result<Option<String>> {
        let name = call.text.as_str();
        let callers =
            if definition.is_exported { callers(trees, definition.name) } else { vec![self.index] };
        let has_namesake = |&caller: &usize| {
            caller != self.index && tree::contains(&trees[caller], &["macro_rules", "!", name])
        };
        let is_std = is_listed(name, STD_MACROS);
        if !is_std && !callers.iter().any(has_namesake) {
            return Ok(None);
        }
        // Other callers get what they have imported or defined, as the pasted file gives them too.
        let takes_all =
            |&caller: &usize| caller == self.index || self.is_taken_whole(trees, caller);
        if !callers.iter().any(takes_all) {
            return Ok(Some(name.into()));
        }
        let means_library = |&caller: &usize| {
            if caller == self.index {
                let earlier = definition.earlier;
                return (0..earlier.len())
                    .any(|at| tree::spells(earlier, at, &["macro_rules", "!", name]));
            }
            let is_import =
                |nodes: &[Node], at: usize| nodes[at].text == name && text(nodes, at + 1) != "!";
            !has_namesake(&caller)
                && (takes_all(&caller) || tree::find(&trees[caller], &is_import).is_some())
        };
        if callers.iter().all(means_library) {
            return Ok(None);
        }
        Err(call.refuse("a caller of this macro may have its own meaning for this name; write `$crate::` or `std::` before it"))
    }

    /// Whether `caller` has the library's macros through `#[macro_use] extern crate`.
    fn is_taken_whole(&self, trees: &[Vec<Node>], caller: usize) -> bool {
        items(&trees[caller]).iter().any(|item| {
            item.sort == Sort::ExternCrate
                && self.crates[caller].dependencies.get(&item.name) == Some(&self.index)
                && item.attribute(&trees[caller], "macro_use").is_some()
        })
    }

    /// `relocate` gives the name of a dependency the library's meaning.
    fn bare_dependency(
        &self,
        trees: &[Vec<Node>],
        definition: &Definition,
        nodes: &[Node],
        at: usize,
    ) -> Result<Option<String>> {
        let name = text(nodes, at);
        let meant = self.crates[self.index].dependencies.get(name);
        if !definition.is_exported || meant.is_none() || text(nodes, at + 1) != "::" {
            return Ok(None);
        }
        let has_namesake = |caller: usize| {
            let own = self.crates[caller].dependencies.get(name);
            let declares = |keyword: &str| tree::contains(&trees[caller], &[keyword, name]);
            caller != self.index
                && (declares("mod") || declares("as") || (own.is_some() && own != meant))
        };
        if callers(trees, definition.name).into_iter().any(has_namesake) {
            return Err(nodes[at].refuse("a caller of this macro has its own meaning for this name; write `$crate::` before it"));
        }
        Ok(None)
    }
}

/// Whether a `crate`, a macro call or a path begins at `at`, with nothing before it to fix its sense.
fn is_bare(nodes: &[Node], at: usize) -> bool {
    nodes[at].kind == Kind::Word
        && !matches!(text_before(nodes, at, 1), "::" | "$" | "extern")
        && (nodes[at].text == "crate" || is_macro_call(nodes, at) || text(nodes, at + 1) == "::")
}

/// Whether the group at `at` holds the rules of a macro that `exports` has renamed.
fn is_exported_rules(nodes: &[Node], at: usize) -> bool {
    tree::is_macro_rules(nodes, at) && nodes[at - 1].replacement.is_some()
}

fn definitions(library: &[Node]) -> Vec<Definition<'_>> {
    let mut found = Vec::new();
    tree::walk(library, &mut |nodes, at| {
        if tree::is_macro_rules(nodes, at) {
            let mut attributes =
                nodes[..at].iter().rev().take_while(|node| !matches!(&*node.text, ";" | "{"));
            found.push(Definition {
                name: &nodes[at - 1].text,
                rules: &nodes[at].inside,
                earlier: &nodes[..at],
                is_exported: is_exported_rules(nodes, at),
                is_local: attributes
                    .any(|node| tree::contains(&node.inside, &["local_inner_macros"])),
            });
        }
    });
    found
}

/// The crates in which a macro is expanded, also under another name or through another macro.
fn callers(trees: &[Vec<Node>], name: &str) -> Vec<usize> {
    let mut names = vec![name];
    loop {
        let known = names.len();
        let callers =
            (0..trees.len()).filter(|&index| calls_any(&trees[index], &mut names)).collect();
        if names.len() == known {
            return callers;
        }
    }
}

/// Whether the code itself calls one of `names`. It adds the other names that lead to them.
fn calls_any<'a>(nodes: &'a [Node], names: &mut Vec<&'a str>) -> bool {
    let mut calls = false;
    for (at, node) in nodes.iter().enumerate() {
        let is_named = names.contains(&node.text.as_str());
        let calls_here = (is_named && is_macro_call(nodes, at)) || calls_any(&node.inside, names);
        let other_name = if calls_here && is_exported_rules(nodes, at) {
            text(nodes, at - 1)
        } else if is_named && text(nodes, at + 1) == "as" {
            text(nodes, at + 2)
        } else {
            calls |= calls_here;
            continue;
        };
        if !names.contains(&other_name) {
            names.push(other_name);
        }
    }
    calls
}

fn apply(nodes: &mut [Node], pins: &[Pin], in_macro: &str) {
    for at in 0..nodes.len() {
        let pin = pins.iter().find(|pin| pin.in_macro == in_macro && pin.word == nodes[at].text);
        if let (Some(pin), true) = (pin, is_bare(nodes, at)) {
            nodes[at].kind = Kind::Verbatim;
            nodes[at].replacement = Some(pin.written.clone());
        }
        let enters = in_macro.is_empty() && is_exported_rules(nodes, at);
        let (before, rest) = nodes.split_at_mut(at);
        apply(&mut rest[0].inside, pins, if enters { &before[at - 1].text } else { in_macro });
    }
}
