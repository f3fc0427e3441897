//! Reading a crate into one tree: each `mod name;` gets the contents of its file.

use crate::graph::Crate;
use crate::items::{items, Item, Sort};
use crate::tree::{self, text, Node};
use crate::{cfg, include, lex};
use manifest::{shown, Error, Result};
use std::path::{Path, PathBuf};

/// Where the files that some code names are looked for.
#[derive(Clone)]
struct Place {
    /// The folder of the current file, for `include!` and its kin.
    beside: PathBuf,
    /// The folder for `mod name;`.
    modules: PathBuf,
    /// The folder for `#[path]`.
    paths: PathBuf,
}

struct Loader<'a> {
    owner: &'a Crate,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
}

pub fn load(owner: &Crate) -> Result<Vec<Node>> {
    let open: Vec<PathBuf> = Vec::new();
    Loader { owner, open }.file(&owner.root, None)
}

impl Loader<'_> {
    /// The nodes of a file. Its modules are in the folder `subfolder` beside it, or just beside it.
    fn file(&mut self, path: &Path, subfolder: Option<&str>) -> Result<Vec<Node>> {
        let name: String = shown(path);
        let refuse = |reason: String| Error::Refused(format!("{name}: {reason}"));
        let source = self.owner.read_text(path).map_err(|error| refuse(error.to_string()))?;
        let full: PathBuf = path.canonicalize().unwrap_or_else(|_| path.into());
        if self.open.contains(&full) {
            return Err(refuse("this file includes itself".into()));
        }
        let mut nodes: Vec<Node> = lex::lex(&lex::normalise(&source), &name)?;
        cfg::settle(&mut nodes, &self.owner.features)?;
        if cfg::is_switched_off(&nodes) {
            return Ok(nodes);
        }
        let beside: PathBuf = path.parent().unwrap_or(path).into();
        let place =
            Place { modules: beside.join(subfolder.unwrap_or("")), paths: beside.clone(), beside };
        self.open.push(full);
        self.expand(&mut nodes, &place)?;
        self.open.pop();
        Ok(nodes)
    }

    fn expand(&mut self, nodes: &mut Vec<Node>, place: &Place) -> Result<()> {
        let mut modules: Vec<Item> = items(nodes);
        modules.retain(|item| item.sort == Sort::Module);
        for at in 0..nodes.len() {
            if tree::is_macro_arguments(nodes, at) || tree::is_macro_rules(nodes, at) {
                refuse_modules_in_macro(&nodes[at].inside)?;
            }
            if modules.binary_search_by_key(&at, Item::last).is_err()
                && !nodes[at].inside.is_empty()
            {
                self.expand(&mut nodes[at].inside, place)?;
            }
        }
        // Backwards, so that removing nodes leaves the positions still to come as they are.
        for module in modules.iter().rev() {
            self.module(nodes, module, place)?;
        }
        include::expand(nodes, self.owner, &place.beside, &mut |path| self.file(path, None))
    }

    fn module(&mut self, nodes: &mut Vec<Node>, module: &Item, place: &Place) -> Result<()> {
        let path: Option<PathBuf> = path_attribute(nodes, module)?.map(|p| place.paths.join(p));
        let body: usize = module.last();
        if text(nodes, body) == "{" {
            let folder: PathBuf = path.unwrap_or_else(|| place.modules.join(&module.name));
            let inner =
                Place { beside: place.beside.clone(), modules: folder.clone(), paths: folder };
            if !cfg::is_switched_off(&nodes[body].inside) {
                self.expand(&mut nodes[body].inside, &inner)?;
            }
        } else {
            let name: &str = &module.name;
            let candidates: Vec<(PathBuf, Option<&str>)> = match path {
                Some(path) => vec![(path, None)],
                None => vec![
                    (place.modules.join(format!("{name}.rs")), Some(name)),
                    (place.modules.join(name).join("mod.rs"), None),
                ],
            };
            let found: Vec<_> =
                candidates.iter().filter(|(path, _)| self.owner.sources.is_file(path)).collect();
            let looked: Vec<String> = candidates.iter().map(|(path, _)| shown(path)).collect();
            let refuse = |reason: String| Err(nodes[module.keyword].refuse(&reason));
            let inside: Vec<Node> = match found.as_slice() {
                [(path, subfolder)] => self.file(path, *subfolder)?,
                // Like cargo's build, the pasted one fails only where the condition holds.
                [] if module.attribute(nodes, "cfg").is_some() => {
                    lex::lex("compile_error!(\"this module's file is missing\");", "")?
                }
                [] => return refuse(format!("`mod {name}` needs {}", looked.join(" or "))),
                _ => return refuse(format!("`mod {name}` is both {}", looked.join(" and "))),
            };
            nodes[body] = Node::enclose("{", inside, "}");
        }
        if cfg::is_switched_off(&nodes[body].inside) {
            tree::remove_item(nodes, module.range.clone());
        } else if let Some(at) = module.attribute(nodes, "path") {
            // It has done its work, and may hold a path of the author's machine.
            tree::remove_prefix(nodes, at - 1..at + 1);
        }
        Ok(())
    }
}

fn path_attribute(nodes: &[Node], module: &Item) -> Result<Option<String>> {
    for &at in &module.attributes {
        let inside: &[Node] = &nodes[at].inside;
        let sets_path = |arguments: &Node| arguments.inside.iter().any(|node| node.text == "path");
        match text(inside, 0) {
            "path" => {
                let path: Option<String> = inside.get(2).and_then(Node::string);
                return path.map(Some).ok_or(nodes[at].refuse("#[path] needs a plain string"));
            }
            "cfg_attr" if inside.get(1).is_some_and(sets_path) => {
                let reason = "a conditional #[path] cannot be pasted; use one #[cfg] module each";
                return Err(nodes[at].refuse(reason));
            }
            _ => {}
        }
    }
    Ok(None)
}

/// Only expanding the macro would tell where such a module ends up, or what it is called.
fn refuse_modules_in_macro(nodes: &[Node]) -> Result<()> {
    let found = tree::find(nodes, |nodes, at| {
        let name: usize = at + 1 + usize::from(text(nodes, at + 1) == "$");
        text(nodes, at) == "mod" && text(nodes, name + 1) == ";"
    });
    let reason = "a module file that is declared inside a macro cannot be pasted; move `mod` out";
    found.map_or(Ok(()), |node| Err(node.refuse(reason)))
}
