//! The keys of a manifest's `[target]`, which are conditions such as `cfg(unix)`, or triples.

use std::env::consts::{ARCH, FAMILY, OS};

/// Whether `key` may mean this machine. A condition that is not known here may.
pub fn may_be_this_machine(key: &str) -> bool {
    match key.replace(' ', "").strip_prefix("cfg(") {
        Some(mut condition) => evaluate(&mut condition) != Some(false),
        None => key.starts_with(ARCH) && key.contains(if OS == "macos" { "darwin" } else { OS }),
    }
}

/// Takes one predicate off the front of `rest`, and gives its value if that is known.
fn evaluate(rest: &mut &str) -> Option<bool> {
    let (head, tail) = rest.split_at(rest.find(['(', ',', ')']).unwrap_or(rest.len()));
    let Some(list) = tail.strip_prefix('(') else {
        *rest = tail;
        return simple(head);
    };
    *rest = list;
    let mut parts = Vec::new();
    while !rest.is_empty() && !rest.starts_with(')') {
        parts.push(evaluate(rest));
        *rest = rest.trim_start_matches(',');
    }
    *rest = rest.strip_prefix(')')?;
    match head {
        "not" => parts.first()?.map(|holds| !holds),
        "all" if parts.contains(&Some(false)) => Some(false),
        "any" if parts.contains(&Some(true)) => Some(true),
        "all" | "any" if !parts.contains(&None) => Some(head == "all"),
        _ => None,
    }
}

fn simple(predicate: &str) -> Option<bool> {
    if predicate == "unix" || predicate == "windows" {
        return Some(predicate == FAMILY);
    }
    let (name, value) = predicate.split_once('=')?;
    let actual = match name {
        "target_family" => FAMILY,
        "target_os" => OS,
        "target_arch" => ARCH,
        _ => return None,
    };
    Some(value.trim_matches('"') == actual)
}
