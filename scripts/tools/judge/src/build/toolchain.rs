//! Which versions of rustc this machine has.

use crate::base::signals;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

/// What `rustc -vV` prints, if that runs.
pub fn version_of(rustc: impl AsRef<OsStr>) -> Option<String> {
    answer(Command::new(rustc).arg("-vV"))
}

/// The same for the `rustc` on the path. Through rustup that takes a while, so it is asked once.
pub fn default_version() -> Option<&'static str> {
    static VERSION: OnceLock<Option<String>> = OnceLock::new();
    VERSION.get_or_init(|| version_of("rustc")).as_deref()
}

/// Whether the `rustc` on the path is of this version, such as `1.89`.
pub fn is_default(version: &str) -> bool {
    let own = default_version().and_then(|text| text.strip_prefix("rustc "));
    own.is_some_and(|own| is_release_of(own, version))
}

/// Its rustc, if rustup has that already. Asking for one that it lacks could start a download.
pub fn installed(version: &str) -> Option<PathBuf> {
    let list = answer(Command::new("rustup").args(["toolchain", "list"]))?;
    let mut names = list.lines().filter_map(|line| line.split(' ').next());
    let toolchain = names.find(|name| is_release_of(name, version))?;
    let path = answer(Command::new("rustup").args(["which", "--toolchain", toolchain, "rustc"]))?;
    Some(path.trim_end().into())
}

fn is_release_of(name: &str, version: &str) -> bool {
    name.strip_prefix(version).is_some_and(|rest| rest.starts_with(['.', '-', ' ']))
}

fn answer(command: &mut Command) -> Option<String> {
    let output = signals::output(command).ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into())
}
