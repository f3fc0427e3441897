//! Putting the pasted file together: the solution, and after it one module for each library.

use crate::graph::Crate;
use crate::items::{header_end, items, Sort};
use crate::notices::{self, Notice};
use crate::print::{print, Printed};
use crate::relocate::{Macros, Names, View};
use crate::scopes::Scopes;
use crate::tree::{text, Kind, Node};
use crate::uses::branches;
use crate::{differences, exports, include, load, prune, strip, Bundle};
use manifest::Result;
use std::collections::{BTreeMap, HashMap};
use std::iter::repeat;

const DEFAULT_RECURSION_LIMIT: u64 = 128;

/// What a library says in the comments and the attributes that are stripped from it.
struct Stripped {
    notices: Vec<Notice>,
    recursion_limit: Option<u64>,
    lacks_std: bool,
}

pub fn assemble(crates: &[Crate], prunes: bool) -> Result<Bundle> {
    let mut trees: Vec<Vec<Node>> = crates.iter().map(load::load).collect::<Result<_>>()?;
    let stripped: Vec<Stripped> = trees.iter().map(|tree| to_be_stripped(tree)).collect();
    trees[1..].iter_mut().for_each(strip::strip);
    let needed: Vec<bool> =
        if prunes { prune::prune(crates, &mut trees) } else { vec![true; crates.len()] };
    let libraries: Vec<usize> = (1..crates.len()).filter(|&index| needed[index]).collect();
    let edition: String = crates[0].edition.clone();
    let mut warnings: Vec<String> = Vec::new();
    for &index in [0].iter().chain(&libraries) {
        include::refuse_variables(&trees[index])?;
        differences::refuse_remote(&crates[index], &trees[index])?;
        if index > 0 && stripped[index].lacks_std {
            differences::refuse_float_methods(&trees[index])?;
        }
        warnings.extend(differences::warnings(&crates[index], &trees[index], &edition));
    }
    let mut file: Vec<Node> = join(crates, trees, &libraries, &stripped, &mut warnings)?;
    let limits = libraries.iter().filter_map(|&index| stripped[index].recursion_limit);
    raise_recursion_limit(&mut file, limits.max().unwrap_or(0));
    let Printed { text, map } = print(&file);
    Ok(Bundle { text, map, edition, warnings })
}

fn to_be_stripped(tree: &[Node]) -> Stripped {
    Stripped {
        notices: notices::collect(tree),
        recursion_limit: differences::recursion_limit(tree).map(|(_, limit)| limit),
        lacks_std: differences::lacks_std(tree),
    }
}

/// Only the root of a file can set the limit, so it sets the highest that any crate asks for.
fn raise_recursion_limit(file: &mut Vec<Node>, wanted: u64) {
    let literal: String = format!("\"{wanted}\"");
    match differences::recursion_limit(file) {
        Some((at, own)) if own < wanted => file[at].inside[2].replacement = Some(literal),
        None if wanted > DEFAULT_RECURSION_LIMIT => {
            let attribute: String = format!("#![recursion_limit = {literal}]\n");
            file.insert(0, Node::new(Kind::Verbatim, "", &attribute));
        }
        _ => {}
    }
}

/// The solution with each of the `libraries` as a module.
fn join(
    crates: &[Crate],
    mut trees: Vec<Vec<Node>>,
    libraries: &[usize],
    stripped: &[Stripped],
    warnings: &mut Vec<String>,
) -> Result<Vec<Node>> {
    let scopes = Scopes::new(crates, &trees);
    let modules: Vec<String> = module_names(crates, scopes.all_names(0).cloned().collect());
    let mut macros: Vec<Names> = vec![Names::new(); crates.len()];
    for &index in libraries {
        macros[index] = exports::rename(&mut trees[index], &modules[index])?;
        exports::pin_callers_crate(&mut trees, index)?;
        warnings.extend(exports::widened_visibility(&trees, index));
        exports::refuse_callers_names(&trees, index, &crates[index])?;
    }
    // The solution's macros stay in scope for all that follows, and must not capture a library's calls.
    let is_captured = |name: &String| libraries.iter().any(|&i| exports::calls(&trees[i], name));
    let libraries_first: bool = leaking_macros(&trees[0]).iter().any(is_captured);

    for &index in [0].iter().chain(libraries) {
        let (paths, macro_sources) = crate_names(index, crates, &trees[index], &modules);
        let offered_by = |sources: &[usize]| -> Macros {
            let pairs =
                |&source: &usize| macros[source].iter().cloned().zip(repeat(&*modules[source]));
            sources.iter().flat_map(pairs).collect()
        };
        let module: Option<&str> = (index > 0).then_some(&modules[index]);
        let view =
            View { module, crates: paths, own_macros: offered_by(&[index]), scopes: &scopes };
        view.relocate(&mut trees[index], index, offered_by(&macro_sources));
    }
    let mut file: Vec<Node> = std::mem::take(&mut trees[0]);
    let mut pasted: Vec<Node> = Vec::new();
    for &index in libraries {
        let lints: String = relax_lints(&mut file).join(", ");
        let comment: String =
            notices::heading(&crates[index], &stripped[index].notices, &trees[index]);
        let header: String = format!("{comment}#[allow({lints})]\npub mod {}", modules[index]);
        pasted.push(Node::new(Kind::Verbatim, "\n\n", &header));
        pasted.push(Node::enclose("{", std::mem::take(&mut trees[index]), "}"));
    }
    place(&mut file, pasted, libraries_first);
    Ok(file)
}

/// Adds the libraries to the solution, and ends the file with one newline.
fn place(file: &mut Vec<Node>, libraries: Vec<Node>, first: bool) {
    if let Some(end) = file.last_mut() {
        end.space.truncate(end.space.trim_end().len());
    }
    let at: usize = if first { header_end(file) } else { file.len() };
    if first {
        file[at].space = format!("\n\n{}", file[at].space.trim_start());
    }
    file.splice(at..at, libraries);
    file[0].space = file[0].space.trim_start_matches('\n').into();
    file.push(Node::new(Kind::Close, "\n", ""));
}

/// Each library's own name, unless the solution or another library has taken it.
fn module_names(crates: &[Crate], mut taken: Names) -> Vec<String> {
    let mut names: Vec<String> = vec![String::new()];
    for library in &crates[1..] {
        let mut name: String = library.name.clone();
        while !taken.insert(name.clone()) {
            name += "_lib";
        }
        names.push(name);
    }
    names
}

/// The macros that are still in scope at the end of a module.
fn leaking_macros(nodes: &[Node]) -> Names {
    let mut names = Names::new();
    for item in items(nodes) {
        match item.sort {
            Sort::MacroRules => names.extend([item.name]),
            Sort::Opaque => names.extend(exports::defined_macros(&nodes[item.range])),
            Sort::Module => names.extend(leaking_macros(&nodes[item.last()].inside)),
            _ => {}
        }
    }
    names
}

/// The path that each crate name stands for in one crate, and the crates whose macros it takes with
/// `#[macro_use]`.
fn crate_names(
    index: usize,
    crates: &[Crate],
    nodes: &[Node],
    modules: &[String],
) -> (HashMap<String, String>, Vec<usize>) {
    let dependencies: &BTreeMap<String, usize> = &crates[index].dependencies;
    let path_of = |library: usize| format!("crate::{}", modules[library]);
    let mut paths: HashMap<String, String> = HashMap::new();
    paths.extend(dependencies.iter().map(|(name, &library)| (name.clone(), path_of(library))));
    let mut macro_sources: Vec<usize> = Vec::new();
    // An `extern crate` in a crate's root gives a name to all its modules.
    for item in items(nodes).iter().filter(|item| item.sort == Sort::ExternCrate) {
        let binding: String = text(nodes, item.last() - 1).into();
        if let Some(&library) = dependencies.get(&item.name) {
            paths.insert(binding, path_of(library));
            macro_sources.extend(item.attribute(nodes, "macro_use").map(|_| library));
        } else if index > 0 && item.name == "self" {
            paths.insert(binding, path_of(index));
        } else if index > 0 && binding != "std" && binding != "core" {
            paths.insert(binding.clone(), format!("{}::{binding}", path_of(index)));
        }
    }
    (paths, macro_sources)
}

/// The lints to allow in a library: those that the solution is strict about cover the whole file.
fn relax_lints(solution: &mut [Node]) -> Vec<String> {
    // A library is not at fault for what the solution leaves unused.
    let mut lints: Vec<String> = vec!["unused".into()];
    let header: usize = header_end(solution);
    for attribute in solution[..header].iter_mut().map(|node| &mut node.inside) {
        if !matches!(text(attribute, 0), "warn" | "deny" | "forbid") || attribute.len() < 2 {
            continue;
        }
        // What is forbidden cannot be allowed again.
        attribute[0].replacement = Some(attribute[0].text.replace("forbid", "deny"));
        let list: &[Node] = &attribute[1].inside;
        let parts = branches(list).into_iter().map(|part| &list[part]);
        let parts = parts.filter(|part| text(part, 0) != "reason");
        lints.extend(parts.map(|part| part.iter().map(|node| node.text.as_str()).collect()));
    }
    lints
}
