//! Turns a crate and its path dependencies into one file, and reads manifests as cargo does.
//!
//! The source goes through `lex` into token trees that remember their own spacing, so whatever no
//! pass touches is printed as it was written. The passes, in order: `load` (with `cfg` and
//! `include`), `notices`, `strip`, `prune`, `differences`, `exports` and `relocate` (with `scopes`);
//! `assemble` drives them.

mod assemble;
mod cfg;
mod differences;
mod error;
mod exports;
mod graph;
mod guess;
mod impls;
mod include;
mod items;
mod lex;
mod load;
mod notices;
mod outline;
mod package;
mod print;
mod prune;
mod reach;
mod relocate;
mod rules;
mod scopes;
mod strip;
#[cfg(test)]
mod tests;
pub mod toml;
mod tree;
mod units;
mod uses;

pub use error::{Error, Result};
pub use package::{read_toml, Package};

use std::path::{Path, PathBuf};

pub struct Bundle {
    pub text: String,
    /// Lines of `PASTED_LINE SOURCE_LINE FILE`. Each holds until the next, counting up in step.
    pub map: String,
    pub edition: String,
    /// Where the pasted file may not mean what the crates did.
    pub warnings: Vec<String>,
}

impl Bundle {
    /// Whether any library was pasted. If none was, there is nothing to prune less.
    pub fn has_library(&self) -> bool {
        self.text.contains(notices::HEADING)
    }
}

/// How much of the libraries is left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Pruning {
    /// Also the impls for types that the solution does not seem to use. The file may not compile.
    Full,
    /// What the solution cannot reach.
    Cautious,
    Off,
}

/// The program of the package in `folder`, or its `example`, as one file. Nothing is guessed, so
/// this is for a caller that cannot try again with less pruning.
pub fn bundle(folder: &Path, example: Option<&str>, prunes: bool) -> Result<Bundle> {
    bundle_with(folder, example, if prunes { Pruning::Cautious } else { Pruning::Off })
}

pub fn bundle_with(folder: &Path, example: Option<&str>, pruning: Pruning) -> Result<Bundle> {
    assemble::assemble(&graph::resolve(folder, example)?, pruning)
}

/// The folders of the package in `folder` and of the libraries that its program depends on.
pub fn folders(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(graph::resolve(folder, None)?.into_iter().map(|member| member.folder).collect())
}
