//! Things that take long to make, kept in `target/judge` by all that they depend on.
//!
//! The checksum of that recipe only finds the slot; the whole recipe is compared. A slot appears by
//! one rename, so runs at the same time never see half of one.

use crate::base::error::{Error, Result};
use crate::base::files::{self, About, Scratch};
use crate::base::workspace::in_target;
use crate::base::{console, stop};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

/// A slot that no run has used for this long is removed.
const SHELF_LIFE: Duration = Duration::from_secs(3 * 24 * 60 * 60);

/// The folder on `shelf` that holds the file `product`, as `make` makes it from `recipe`.
pub fn slot(
    shelf: &str,
    recipe: &[u8],
    product: &str,
    make: &dyn Fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let shelf: PathBuf = in_target("judge").join(shelf);
    let mut name: String = compare::checksum(recipe);
    loop {
        let slot: PathBuf = shelf.join(&name);
        if !slot.is_dir() {
            fill(&shelf, &slot, recipe, make)?;
        }
        if fs::read(slot.join("recipe")).is_ok_and(|held| held == recipe)
            && slot.join(product).is_file()
        {
            let used = File::options().write(true).open(slot.join("used"));
            let _only_delays_its_removal =
                used.and_then(|used| used.set_modified(SystemTime::now()));
            return Ok(slot);
        }
        name += "+";
    }
}

fn fill(
    shelf: &Path,
    slot: &Path,
    recipe: &[u8],
    make: &dyn Fn(&Path) -> Result<()>,
) -> Result<()> {
    remove_unused(shelf);
    let staging = Scratch::within(shelf)?;
    files::write(&staging.join("used"), "")?;
    files::write(&staging.join("recipe"), recipe)?;
    make(&staging)?;
    // If another run got there first, its slot serves as well.
    fs::rename(&*staging, slot)
        .or_else(|error| slot.is_dir().then_some(()).ok_or(error))
        .about(slot)
}

fn remove_unused(shelf: &Path) {
    for slot in fs::read_dir(shelf).into_iter().flatten().flatten() {
        let used = fs::metadata(slot.path().join("used")).and_then(|used| used.modified());
        if used.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > SHELF_LIFE)) {
            files::remove(&slot.path());
        }
    }
}

/// Runs a compiler in the slot that is being filled, and gives what it said. Its failure is an
/// `Error::Compile` with the same, unless a full disk is behind it.
pub fn run_compiler(compiler: &mut Command, folder: &Path) -> Result<String> {
    /// A program of Rust's, and the files that it is linked from.
    const ROOM: u64 = 8 * files::MIB;
    let name = PathBuf::from(compiler.get_program());
    let output = stop::output(compiler.env("TMPDIR", folder)).about(&name)?;
    console::end_progress();
    stop::check()?;
    let said: String = console::printable(&[output.stderr, output.stdout].concat());
    if output.status.success() && folder.join("program").is_file() {
        return Ok(said);
    } else if said.contains("No space left on device") {
        return Err(files::full_disk(&in_target("judge")));
    }
    files::require_room(folder, ROOM).and(Err(Error::Compile(said)))
}
