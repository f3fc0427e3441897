//! Which problems there are, and which of them an argument means.

use super::{contest, crate_of};
use crate::base::console::listed;
use crate::base::error::{fail, Result};
use crate::base::files::names_in;
use crate::base::workspace::{as_typed, in_root};
use manifest::Package;
use std::path::{Path, PathBuf};

/// A mistyped name is met with those that share so many first letters.
const ALIKE: usize = 3;

/// Every binary crate in `crates/` is a problem. So is one whose manifest cannot be read and that has
/// no library, so that the fault is told.
pub fn is_problem(name: &str) -> bool {
    let folder: PathBuf = crate_of(name);
    let has_program = || match Package::read(&folder, &Default::default()) {
        Ok(package) => !package.programs().is_empty(),
        Err(_) => !folder.join("src/lib.rs").is_file(),
    };
    // Files are made and removed under a problem's name, so it must be no path.
    !name.contains('/')
        && !name.starts_with('.')
        && folder.join("Cargo.toml").is_file()
        && (folder.join("src/main.rs").is_file() || has_program())
}

pub fn all() -> Result<Vec<String>> {
    Ok(names_in(&in_root("crates"))?.into_iter().filter(|name| is_problem(name)).collect())
}

/// The crate or the folder of fixtures that an absolute `path` lies in.
pub fn holder_of(path: &Path) -> Option<String> {
    let inner =
        ["crates", "io-fixtures"].iter().find_map(|top| path.strip_prefix(in_root(top)).ok())?;
    Some(inner.iter().next()?.to_string_lossy().into())
}

/// The problem that the user means by `argument`: its name, a path inside it, its letter in the
/// contest imported last, or a prefix that only its name has.
pub fn by_argument(argument: &str) -> Result<String> {
    if is_problem(argument) {
        return Ok(argument.into());
    }
    let holder: Option<String> =
        as_typed(argument).canonicalize().ok().and_then(|path| holder_of(&path));
    let last_part =
        argument.trim_end_matches("/src/main.rs").trim_end_matches('/').rsplit('/').next();
    let name: String = holder.unwrap_or(last_part.unwrap_or_default().into());
    if is_problem(&name) {
        return Ok(name);
    } else if crate_of(&name).join("src/lib.rs").is_file() {
        fail!("{name} is a library, not a problem");
    }
    if let Some(found) = only(&name, by_letter(&name)?)? {
        return Ok(found);
    }
    let problems: Vec<String> = all()?;
    let beginning_with = |start: &str| -> Vec<String> {
        problems.iter().filter(|problem| problem.starts_with(start)).cloned().collect()
    };
    if !name.starts_with('.') && !name.is_empty() && crate_of(&name).is_dir() {
        fail!("crates/{name} needs a Cargo.toml and a src/main.rs");
    }
    if let Some(found) = only(&name, beginning_with(&name))?.filter(|_| !name.is_empty()) {
        return Ok(found);
    }
    match beginning_with(&name.chars().take(ALIKE).collect::<String>()).as_slice() {
        [] => fail!("no problem is called '{name}'; there are: {}", listed(&problems)),
        alike => fail!("no problem is called '{name}'; these begin alike: {}", listed(alike)),
    }
}

/// The contest's problems with this letter; failing those, its parts, such as `C1` and `C2`.
fn by_letter(letter: &str) -> Result<Vec<String>> {
    let (mut members, wanted) = (contest::problems()?, letter.to_lowercase());
    // As a prefix, a mistyped letter would quietly mean some old problem.
    if wanted.len() == 1
        && !members.is_empty()
        && !members.iter().any(|(letter, _)| letter.starts_with(&wanted))
    {
        let letters: Vec<String> = members.into_iter().map(|(letter, _)| letter).collect();
        fail!("the contest has no problem {wanted}; its letters are: {}", listed(&letters));
    }
    let is_exact: bool = members.iter().any(|(letter, _)| *letter == wanted);
    members.retain(|(letter, _)| {
        !wanted.is_empty() && if is_exact { *letter == wanted } else { letter.starts_with(&wanted) }
    });
    Ok(members.into_iter().map(|(_, name)| name).collect())
}

fn only(argument: &str, mut candidates: Vec<String>) -> Result<Option<String>> {
    if candidates.len() > 1 {
        fail!("'{argument}' could be any of: {}", listed(&candidates));
    }
    Ok(candidates.pop())
}
