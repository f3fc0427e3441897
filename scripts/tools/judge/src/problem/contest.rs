//! The contest that was imported last, and the letters of its problems.

use super::{crate_of, find};
use crate::base::error::Result;
use crate::base::files;
use crate::base::workspace::in_root;
use manifest::Package;
use std::fs;

pub const ORIGIN: [&str; 3] = ["package", "metadata", "origin"];
/// Holds its name. It is not in `target/`, which `cargo clean` removes.
const LAST: &str = ".last-contest";

pub fn remember(contest: &str) -> Result<()> {
    files::replace(&in_root(LAST), format!("{contest}\n").as_bytes())
}

/// A key of a problem's origin table; empty if it has none.
pub fn origin<'a>(package: &'a Package, key: &str) -> &'a str {
    package.manifest.at(&ORIGIN).and_then(|table| table.text(&[key])).unwrap_or_default()
}

/// The letter, in lower case, and the name of each of its problems, in order.
pub fn problems() -> Result<Vec<(String, String)>> {
    let last: String = fs::read_to_string(in_root(LAST)).unwrap_or_default().trim_end().into();
    let member = |name: String| {
        let package = Package::read(&crate_of(&name), &Default::default()).ok()?;
        (origin(&package, "contest") == last)
            .then(|| (origin(&package, "letter").to_lowercase(), name))
    };
    let candidates: Vec<String> = if last.is_empty() { Vec::new() } else { find::all()? };
    let mut members: Vec<(String, String)> = candidates.into_iter().filter_map(member).collect();
    members.sort_by_key(|(letter, _)| files::numeric_order(letter));
    Ok(members)
}
