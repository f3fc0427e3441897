//! Refusing code that uses a package from a registry or from git, which is not there to be pasted.

use crate::graph::Crate;
use crate::syntax::tree::{self, continues_path, is_listed, text, text_before, Kind, Node};
use manifest::{shown, Error, Result};

/// What a path in small letters can begin with although nothing declares it.
const BUILT_IN: &str = "alloc bool char clippy core crate diagnostic f32 f64 i8 i16 i32 i64 i128 \
    isize rustfmt self std str super u8 u16 u32 u64 u128 usize";

/// Only a package's own manifest says what its library is called, and that is not on this disk. So
/// a path that begins with a name that nothing declares is taken for one into such a package.
pub fn refuse(owner: &Crate, nodes: &[Node], trees: &[Vec<Node>]) -> Result<()> {
    if owner.remote.is_empty() {
        return Ok(());
    }
    let mut starts = Vec::new();
    path_starts(nodes, false, &mut starts, &mut Vec::new());
    let mut declared = Vec::new();
    for tree in trees {
        path_starts(tree, false, &mut Vec::new(), &mut declared);
    }
    let has_std_glob = tree::find(nodes, &is_std_glob).is_some();

    for start in starts {
        let name = start.text.as_str();
        if is_listed(name, BUILT_IN) || owner.dependencies.contains_key(name) {
            continue;
        }
        let suspects: Vec<&str> =
            match owner.remote.iter().find(|key| key.replace('-', "_") == name) {
                Some(key) if !tree::contains(nodes, &["mod", name]) => vec![key],
                _ if name.starts_with(char::is_uppercase) || declared.contains(&name) => continue,
                _ => match owner.remote.iter().find(|key| letters(key).contains(&letters(name))) {
                    Some(key) => vec![key],
                    None if has_std_glob => continue,
                    None => owner.remote.iter().map(String::as_str).collect(),
                },
            };
        return Err(Error::Refused(format!(
            "{}: `{}` comes from a registry or from git, and is used as `{name}` at {}; only a path \
             dependency can be pasted",
            shown(&owner.folder.join("Cargo.toml")),
            suspects.join("` or `"),
            start.place()
        )));
    }
    Ok(())
}

fn letters(name: &str) -> String {
    name.replace(['-', '_'], "")
}

/// Sorts the words into those that begin a path, and the others, each of which may be declared
/// there. `in_list` is for the braces in `use path::{...}`.
fn path_starts<'a>(
    nodes: &'a [Node],
    in_list: bool,
    starts: &mut Vec<&'a Node>,
    others: &mut Vec<&'a str>,
) {
    for (at, node) in nodes.iter().enumerate() {
        let before = text_before(nodes, at, 1);
        if node.kind == Kind::Group {
            path_starts(
                &node.inside,
                node.text == "{" && (in_list || before == "::"),
                starts,
                others,
            );
        } else if node.kind == Kind::Word && node.is_segment() {
            // `name::<T>` is a function.
            let is_path = text(nodes, at + 1) == "::" && text(nodes, at + 2) != "<";
            let is_later = in_list
                || continues_path(nodes, at)
                || (before == "::" && text_before(nodes, at, 2) == ">");
            if (is_path || matches!(before, "use" | "crate")) && !is_later {
                starts.push(node);
            } else {
                others.push(&node.text);
            }
        }
    }
}

/// Such an import brings modules that no pasted code declares, as `hash_map`.
fn is_std_glob(nodes: &[Node], at: usize) -> bool {
    let is_std_import = nodes[at].text == "use"
        && matches!(text(nodes, at + 1), "std" | "core" | "alloc" | "::" | "{");
    is_std_import && {
        let length = nodes[at..].iter().take_while(|node| node.text != ";").count();
        tree::contains(&nodes[at..at + length], &["*"])
    }
}
