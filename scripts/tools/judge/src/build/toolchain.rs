//! Finding the version of rustc that a site has.

use super::rustc::default_version;
use crate::base::stop;
use std::path::PathBuf;
use std::process::Command;

/// Whether the `rustc` on the path is of this version, such as `1.89`.
pub fn is_default(version: &str) -> bool {
    default_version()
        .and_then(|text| text.strip_prefix("rustc "))
        .is_some_and(|own| is_release_of(own, version))
}

/// Its rustc, if rustup has that already. Asking for one that it lacks could start a download.
pub fn installed(version: &str) -> Option<PathBuf> {
    let list: String = rustup(&["toolchain", "list"])?;
    let toolchain: &str = list
        .lines()
        .filter_map(|line| line.split(' ').next())
        .find(|name| is_release_of(name, version))?;
    Some(rustup(&["which", "--toolchain", toolchain, "rustc"])?.trim_end().into())
}

fn is_release_of(name: &str, version: &str) -> bool {
    name.strip_prefix(version).is_some_and(|rest| rest.starts_with(['.', '-', ' ']))
}

fn rustup(arguments: &[&str]) -> Option<String> {
    let output = stop::output(Command::new("rustup").args(arguments)).ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}
