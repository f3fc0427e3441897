//! Expanding the macros that read the author's disk or environment, which a judge does not have.

use crate::graph::Crate;
use crate::items::{item_at, items};
use crate::tree::{self, text, text_before, Kind, Node};
use crate::uses::{branches, is_std};
use manifest::{shown, Result};
use std::path::{Path, PathBuf};

/// Expands the calls among `nodes`. Those inside their groups have been expanded already.
/// Paths start from the folder `beside`, and `load` reads a file of code.
pub fn expand(
    nodes: &mut Vec<Node>,
    owner: &Crate,
    beside: &Path,
    load: &mut dyn FnMut(&Path) -> Result<Vec<Node>>,
) -> Result<()> {
    for at in (0..nodes.len()).rev() {
        let Some(start) = std_call_start(nodes, at) else {
            continue;
        };
        let mut end: usize = at + 3;
        let mut expansion: Vec<Node> = match text(nodes, at) {
            "env" | "option_env" => match variable(owner, nodes, at)? {
                Some(node) => vec![node],
                None => continue,
            },
            "include_str" | "include_bytes" => vec![file_as_literal(owner, nodes, at, beside)?],
            "include" => {
                let mut code: Vec<Node> = load(&file_named(nodes, at, beside)?)?;
                if !is_all_items(&code) {
                    vec![Node::enclose("(", code, ")")]
                } else if text_before(nodes, start, 2) == "#" {
                    let reason = "an attribute on include! cannot be pasted; use a module";
                    return Err(nodes[at].refuse(reason));
                } else {
                    end = item_at(nodes, start).map_or(end, |call| call.range.end);
                    code.pop();
                    code
                }
            }
            _ => continue,
        };
        if let Some(first) = expansion.first_mut() {
            first.space = format!("{}{}", nodes[start].space, first.space.trim_start());
            first.origin = first.origin.take().or(nodes[at].origin.clone());
        }
        nodes.splice(start..end, expansion);
    }
    Ok(())
}

/// Where the call of the macro named at `at` begins, if it can be one of std's.
fn std_call_start(nodes: &[Node], at: usize) -> Option<usize> {
    if !tree::is_macro_call(nodes, at) {
        return None;
    }
    match (text_before(nodes, at, 2), text_before(nodes, at, 1)) {
        (root, "::") if is_std(root) => {
            Some(at - 2 - usize::from(text_before(nodes, at, 3) == "::"))
        }
        (_, "::" | "$") => None,
        _ => Some(at),
    }
}

fn is_all_items(code: &[Node]) -> bool {
    let covered: usize = items(code).iter().map(|item| item.range.len()).sum();
    covered + 1 == code.len()
}

/// The value of a literal, or of `concat!` over such.
fn constant(nodes: &[Node]) -> Option<String> {
    match nodes {
        [literal] => literal.string(),
        [.., arguments] if text_before(nodes, nodes.len(), 3) == "concat" => {
            let parts = branches(&arguments.inside).into_iter();
            parts.map(|part| constant(&arguments.inside[part])).collect()
        }
        _ => None,
    }
}

fn first_argument(nodes: &[Node], at: usize) -> Result<String> {
    let arguments: &[Node] = &nodes[at + 2].inside;
    let first = branches(arguments).into_iter().next();
    first.and_then(|range| constant(&arguments[range])).ok_or_else(|| {
        let name: &str = text(nodes, at);
        nodes[at].refuse(&format!("{name}! can be pasted only with a plain string"))
    })
}

fn file_named(nodes: &[Node], at: usize, beside: &Path) -> Result<PathBuf> {
    Ok(beside.join(first_argument(nodes, at)?))
}

fn file_as_literal(owner: &Crate, nodes: &[Node], at: usize, beside: &Path) -> Result<Node> {
    let path: PathBuf = file_named(nodes, at, beside)?;
    let literal = match text(nodes, at) {
        "include_str" => owner.read_text(&path).map(|text| format!("{text:?}")),
        _ => owner.sources.read(&path).map(|bytes| format!("b\"{}\"", bytes.escape_ascii())),
    };
    let literal =
        literal.map_err(|error| nodes[at].refuse(&format!("{}: {error}", shown(&path))))?;
    Ok(Node::new(Kind::Literal, "", &literal))
}

/// What stands in for `env!` or `option_env!`: nothing if the call can stay as it is. A variable
/// that cannot be pasted leaves its name as a replacement, to be refused unless pruning drops it.
fn variable(owner: &Crate, nodes: &[Node], at: usize) -> Result<Option<Node>> {
    let name: String = first_argument(nodes, at)?;
    let is_optional: bool = text(nodes, at) == "option_env";
    let node: Node = match owner.variables.get(name.as_str()) {
        Some(value) if is_optional => Node::new(Kind::Verbatim, "", &format!("Some({value:?})")),
        Some(value) => Node::new(Kind::Literal, "", &format!("{value:?}")),
        None if name == "CARGO_MANIFEST_DIR" && !is_optional => Node {
            // It may yet name a file to include.
            replacement: Some(name),
            ..Node::new(Kind::Literal, "", &format!("r#\"{}\"#", owner.folder.display()))
        },
        None if is_optional && !name.starts_with("CARGO") => return Ok(None),
        None => Node { replacement: Some(name), ..Node::new(Kind::Verbatim, "", "") },
    };
    Ok(Some(node))
}

/// Refuses what `variable` has marked. No other pass may have made replacements yet.
pub fn refuse_variables(nodes: &[Node]) -> Result<()> {
    let marked = tree::find(nodes, |nodes, at| nodes[at].replacement.is_some());
    marked.map_or(Ok(()), |node| {
        let name: &str = node.replacement.as_deref().unwrap_or_default();
        Err(node.refuse(&format!("the variable {name} cannot be pasted: a judge does not set it")))
    })
}
