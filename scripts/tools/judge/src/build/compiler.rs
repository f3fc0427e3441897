//! Running a compiler, and telling a fault of the source from one of the machine.

use crate::base::error::{fail, Error, Result};
use crate::base::files::{self, About};
use crate::base::workspace::from_root;
use crate::base::{console, signals};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// With this status, rustc, C compilers and Python all refuse a source.
const REFUSED: i32 = 1;
/// What a linker says of a fault that is in the source.
const UNLINKABLE: [&str; 3] = ["undefined ", "Undefined symbols", "relocation "];

/// The file that a compiler is to make in `slot`. The path is relative, because a linker takes a `%`
/// in it for a pattern, and a folder above the workspace may have one.
pub fn product(slot: &Path) -> PathBuf {
    from_root(slot).join("program")
}

/// Runs a compiler for the `slot` that is being filled, and gives what it said. If it refuses the
/// source, that is an `Error::Compile` with the same.
pub fn run(compiler: &mut Command, slot: &Path) -> Result<String> {
    let name = PathBuf::from(compiler.get_program());
    let output = signals::output(compiler.env("TMPDIR", from_root(slot))).about(&name)?;
    console::end_progress();
    signals::check()?;
    let said = console::printable(&[output.stderr, output.stdout].concat());
    let (name, quotation) = (name.display(), console::indented(&said, 4));
    if output.status.success() {
        Ok(said)
    } else if let Some(signal) = output.status.signal() {
        fail!("{name} was killed by signal {signal}; the machine may be out of memory")
    } else if said.contains("No space left on device") {
        Err(files::full_disk(slot))
    } else if output.status.code() != Some(REFUSED) || has_broken_linker(&said) {
        fail!("{name} has broken down, which is no fault of the source\n{quotation}")
    } else {
        Err(Error::Compile(said))
    }
}

fn has_broken_linker(said: &str) -> bool {
    said.lines().any(|line| line.starts_with("error: link"))
        && !UNLINKABLE.iter().any(|words| said.contains(words))
}
