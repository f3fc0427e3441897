//! Where the workspace is, and how its paths and commands look from where the user is.

use super::console::quoted;
use super::error::{fail, Error, Result};
use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

struct Places {
    root: PathBuf,
    target: PathBuf,
    called_from: PathBuf,
    /// The running script, as the user typed it.
    script: PathBuf,
}

static PLACES: OnceLock<Places> = OnceLock::new();

/// Finds the workspace that holds `script`, and goes to its root.
pub fn enter(script: &Path) -> Result<()> {
    let called_from: PathBuf = env::current_dir().unwrap_or_default();
    let root = called_from.join(script).ancestors().nth(1).map(|scripts| scripts.join(".."));
    let Some(root) = root.and_then(|root| root.canonicalize().ok()) else {
        fail!("cannot find the workspace of {}", script.display());
    };
    let target: PathBuf = match env::var_os("CARGO_TARGET_DIR") {
        Some(chosen) if !chosen.is_empty() => called_from.join(chosen),
        _ => root.join("target"),
    };
    if let Err(error) = env::set_current_dir(&root) {
        fail!("cannot enter {}: {error}", root.display());
    }
    PLACES.get_or_init(|| Places { root, target, called_from, script: script.into() });
    Ok(())
}

fn places() -> &'static Places {
    PLACES.get().expect("every command enters the workspace first")
}

pub fn in_root(path: impl AsRef<Path>) -> PathBuf {
    places().root.join(path)
}

pub fn in_target(path: impl AsRef<Path>) -> PathBuf {
    places().target.join(path)
}

/// The file that the user means by `path`.
pub fn as_typed(path: impl AsRef<Path>) -> PathBuf {
    places().called_from.join(path)
}

/// An absolute path relative to where the user is, if it lies below.
pub fn shown(path: &Path) -> String {
    let below = PLACES.get().and_then(|places| path.strip_prefix(&places.called_from).ok());
    below.filter(|below| *below != Path::new("")).unwrap_or(path).display().to_string()
}

/// A call of one of the scripts that the user can paste.
pub fn command_line(script: &str, words: &[&str]) -> String {
    let mut path: PathBuf = places().script.with_file_name(script);
    if path == Path::new(script) {
        path = Path::new(".").join(script);
    }
    let words = [&*path.to_string_lossy()]
        .into_iter()
        .chain(words.iter().copied())
        .map(quoted)
        .collect::<Vec<String>>();
    words.join(" ")
}

/// The running script.
pub fn script() -> &'static Path {
    &places().script
}

pub fn wrong_call(reason: &str) -> Error {
    Error::Broken(format!("{reason}; see {} --help", places().script.display()))
}
