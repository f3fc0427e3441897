//! `target/submit`. A file is there only if it is the latest source that any command has seen, has
//! passed all its cases as the judge would compile it, and has failed nothing since.

use crate::base::error::Result;
use crate::base::workspace::in_target;
use crate::base::{console, files, stop};
use crate::build::rustc::{self, Rustc};
use crate::build::solution::{self, Pasted};
use crate::problem::Problem;
use std::fs;
use std::path::PathBuf;
use std::thread;

pub fn path(problem: &str) -> PathBuf {
    in_target(format!("submit/{problem}.rs"))
}

/// Holds the stamp of the source that the file was made from.
fn stamp_path(problem: &str) -> PathBuf {
    in_target("judge/submitted").join(problem)
}

fn is_made_from(problem: &str, stamp: &str) -> bool {
    fs::read_to_string(stamp_path(problem)).is_ok_and(|held| held == stamp)
}

pub fn withdraw(problem: &str) {
    files::remove(&path(problem));
}

/// For a source that has failed. The file of a later source, which may have passed meanwhile, stays.
pub fn withdraw_failed(problem: &str, stamp: &str) {
    if is_made_from(problem, stamp) {
        withdraw(problem);
    }
}

/// Bundles the solution, and withdraws the file of any other source.
fn seen(problem: &Problem, prunes: bool) -> Result<Pasted> {
    let pasted: Result<Pasted> = solution::paste(problem, prunes);
    if !pasted.as_ref().is_ok_and(|pasted| is_made_from(&problem.name, &pasted.stamp)) {
        withdraw(&problem.name);
    }
    pasted
}

/// The file to paste, pruned as far as `rustc` accepts. Every command gets it from here.
pub fn latest(problem: &Problem, prunes: bool, rustc: &Rustc) -> Result<Pasted> {
    // The compiler's version is needed next, and takes about as long to get as the bundling.
    thread::spawn(rustc::default_version);
    let mut pasted: Pasted = seen(problem, prunes)?;
    if prunes {
        pasted.bundle = solution::compilable(problem, pasted.bundle, rustc);
    }
    pasted.bundle.warnings.iter().for_each(|warning| console::warn(warning));
    stop::check().map(|()| pasted)
}

/// Tells the settings, the cases and the helpers of a problem, as they are now, from any others.
pub fn conditions(problem: &Problem) -> Result<String> {
    let manifests: Vec<_> = problem.lineage().map(|holder| &holder.package.manifest).collect();
    let mut facts: String = format!("{manifests:?} {:?}", problem.site);
    for folder in
        problem.lineage().flat_map(|holder| [holder.fixtures(), holder.folder().join("examples")])
    {
        for name in files::names_in(&folder)? {
            let file = fs::metadata(folder.join(&name));
            facts += &format!("{name} {:?}\n", file.map(|file| (file.len(), file.modified())));
        }
    }
    Ok(compare::checksum(facts.as_bytes()))
}

/// Makes `text` the file to paste, and tells whether it did. It does not if the source or the
/// conditions under which it passed have changed since.
pub fn publish(problem: &Problem, text: &str, stamp: &str, passed_under: &str) -> Result<bool> {
    let is_current: bool = seen(problem, true).is_ok_and(|now| now.stamp == stamp)
        && conditions(problem)? == passed_under;
    if is_current {
        files::replace(&stamp_path(&problem.name), stamp.as_bytes())?;
        files::replace(&path(&problem.name), text.as_bytes())?;
    }
    Ok(is_current)
}
