//! The imports that one `use` declaration makes.

use super::items::Item;
use super::tree::{branches, remove_prefix, text, Kind, Node};

pub struct Import {
    /// Its segments; the last is `*` for a glob, and never `self` after another.
    pub path: Vec<String>,
    /// The name that it gets.
    pub binding: String,
}

impl Import {
    pub fn target(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    /// Its path, or for a glob the path of what it opens.
    pub fn without_star(&self) -> &[String] {
        &self.path[..self.path.len() - usize::from(self.target() == "*")]
    }

    pub fn is_from_std(&self) -> bool {
        self.path.first().is_some_and(|root| is_std(root))
    }
}

pub fn is_std(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}

pub fn imports(nodes: &[Node], item: &Item) -> Vec<Import> {
    let mut found = Vec::new();
    collect(&nodes[item.keyword + 1..item.last()], &[], &mut found);
    found
}

/// Removes imports. `kept` tells for each one, in the order of `imports`, whether it stays.
pub fn retain(nodes: &mut [Node], item: &Item, mut kept: Vec<bool>) {
    retain_in(&mut nodes[item.keyword + 1..item.last()], &mut kept);
}

fn collect(branch: &[Node], prefix: &[String], found: &mut Vec<Import>) {
    let import = read(branch, prefix);
    match branch.last().filter(|last| last.kind == Kind::Group) {
        Some(list) => {
            for range in branches(&list.inside) {
                collect(&list.inside[range], &import.path, found);
            }
        }
        None => found.push(import),
    }
}

/// Tells whether anything is left of the branch.
fn retain_in(branch: &mut [Node], kept: &mut Vec<bool>) -> bool {
    let Some(list) = branch.last_mut().filter(|last| last.kind == Kind::Group) else {
        return kept.pop().unwrap_or(true);
    };
    let inside = &mut list.inside;
    for range in branches(inside).into_iter().rev() {
        if retain_in(&mut inside[range.clone()], kept) {
            continue;
        }
        let end = range.end + usize::from(text(inside, range.end) == ",");
        if inside[end].kind == Kind::Close {
            // The last one takes the comma before it along.
            inside.drain(range.start.saturating_sub(1)..end);
        } else {
            remove_prefix(inside, range.start..end);
        }
    }
    inside.len() > 1
}

/// One branch, up to its list in braces if it has one.
fn read(branch: &[Node], prefix: &[String]) -> Import {
    let rename = branch.iter().position(|node| node.text == "as");
    let mut path = prefix.to_vec();
    for node in &branch[..rename.unwrap_or(branch.len())] {
        match node.name() {
            Some("self") if !path.is_empty() => {}
            Some(name) => path.push(name.into()),
            None if node.text == "*" => path.push("*".into()),
            None => {}
        }
    }
    let new_name = rename.and_then(|at| branch.get(at + 1)?.name());
    let binding: String = new_name.or(path.last().map(String::as_str)).unwrap_or("").into();
    Import { path, binding }
}
