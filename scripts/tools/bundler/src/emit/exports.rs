//! A library's `#[macro_export]` macros.
//!
//! Exporting puts a macro in the root of the pasted file, where it could clash with another or with
//! the solution's `use library::name`. So it is exported as `library__name`, and imported into the
//! library's module under its own name.

use crate::syntax::items::{items, Item, Sort};
use crate::syntax::print::print;
use crate::syntax::tree::{self, text, Kind, Node};
use manifest::Result;

/// Renames the exported macros of the library that becomes `module`, and returns their names.
pub fn rename(library: &mut Vec<Node>, module: &str) -> Result<Vec<String>> {
    let mut found = Vec::new();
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
        let conditions = format!("{conditions}{}", conditions_of(nodes, &item));
        if matches!(item.sort, Sort::MacroRules | Sort::Opaque) {
            refuse_nested_export(&nodes[item.keyword..item.range.end])?;
        } else {
            rename_within(&mut nodes[item.last()].inside, module, &conditions, found)?;
        }
        if item.sort == Sort::MacroRules && item.attribute(nodes, "macro_export").is_some() {
            let name = &mut nodes[item.keyword + 2];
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
    let found = tree::find(nodes, &|nodes, at| text(nodes, at) == "macro_export");
    found.map_or(Ok(()), |node| Err(node.refuse(reason)))
}
