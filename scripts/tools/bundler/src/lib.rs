//! Turns a crate and its path dependencies into one file, and reads manifests as cargo does.
//!
//! The source goes through `lex` into token trees that remember their own spacing, so whatever no
//! pass touches is printed as it was written. The passes, in order: `load` (with `cfg` and
//! `include`), `strip`, `prune`, `exports` and `relocate` (with `scopes`); `assemble` drives them.

mod assemble;
mod cfg;
mod error;
mod exports;
mod graph;
mod impls;
mod include;
mod items;
mod lex;
mod load;
mod package;
mod print;
mod prune;
mod relocate;
mod scopes;
mod strip;
#[cfg(test)]
mod tests;
pub mod toml;
mod tree;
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

/// The program of the package in `folder`, or its `example`, as one file.
pub fn bundle(folder: &Path, example: Option<&str>, prunes: bool) -> Result<Bundle> {
    assemble::assemble(&graph::resolve(folder, example)?, prunes)
}

/// The folders of the package in `folder` and of the libraries that its program depends on.
pub fn folders(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(graph::resolve(folder, None)?.into_iter().map(|member| member.folder).collect())
}
