//! Turns a crate and its path dependencies into one file.
//!
//! The source goes through `lex` into token trees that remember their own spacing, so whatever no
//! pass touches is printed as it was written. The passes, in order: `load` (with `cfg` and
//! `include`), `notices`, `strip`, `prune`, `differences`, `exports` and `relocate` (with `scopes`);
//! `assemble` drives them.

mod assemble;
mod cfg;
mod differences;
mod exports;
mod graph;
mod impls;
mod include;
mod items;
mod lex;
mod load;
mod notices;
mod outline;
mod print;
mod prune;
mod reach;
mod relocate;
mod rules;
mod scopes;
mod strip;
pub mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod units;
mod uses;

use manifest::{Package, Result};

#[derive(Clone)]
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

/// The program of `package`, or its `example`, as one file. Every file is read through
/// `package.sources`. With `prunes`, the parts of libraries that it cannot reach are left out.
pub fn bundle(package: &Package, example: Option<&str>, prunes: bool) -> Result<Bundle> {
    assemble::assemble(&graph::resolve(package, example)?, prunes)
}
