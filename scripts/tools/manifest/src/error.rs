//! What can go wrong, and how a path is shown when it does.

use std::env;
use std::path::{Path, PathBuf};

#[derive(Debug)]
pub enum Error {
    /// The source is not Rust, or cannot be pasted: the solution is at fault.
    Refused(String),
    /// A manifest is unreadable or wrong: the workspace is at fault.
    Broken(String),
}

pub type Result<T> = std::result::Result<T, Error>;

/// A path as the user knows it: relative to the workspace, where the scripts run the bundler.
pub fn shown(path: &Path) -> String {
    let full: PathBuf = path.canonicalize().unwrap_or_else(|_| path.into());
    let root: PathBuf = env::current_dir().unwrap_or_default();
    full.strip_prefix(root).unwrap_or(&full).display().to_string()
}
