//! Smaller never means different: the pruned file and the whole one give the same executable.
//!
//! That a pruned file compiles and passes proves little, since a missing impl can change a call
//! that no case makes. The proof can raise a false alarm: rustc numbers the impls of a module, and
//! may order the same functions differently without one. Comparing `--emit=asm` shows that.

use crate::awkward;
use crate::sample::{bundle, Sample};
use std::fs;
use std::path::Path;

/// An executable built so holds no name, no line number and no checksum of its source.
const FLAGS: [&str; 6] = [
    "-O",
    "-Awarnings",
    "-Cstrip=symbols",
    "-Ccodegen-units=1",
    "-Zlocation-detail=none",
    if cfg!(target_os = "macos") {
        "-Clink-arg=-Wl,-no_uuid"
    } else {
        "-Clink-arg=-Wl,--build-id=none"
    },
];

fn executable(text: &str, edition: &str) -> Vec<u8> {
    fs::read(Sample::empty().compile(text, edition, &FLAGS)).unwrap()
}

fn is_identical(folder: &Path) -> bool {
    let [pruned, whole] = [true, false].map(|prunes| bundle(folder, prunes).unwrap());
    executable(&pruned.text, &pruned.edition) == executable(&whole.text, &whole.edition)
}

#[test]
#[ignore = "slow"]
fn for_every_problem() {
    // test.sh reaches this folder through a link, and `..` must lead from where it really is.
    let crates = fs::canonicalize(env!("CARGO_MANIFEST_DIR")).unwrap().join("../../../crates");
    let folders = fs::read_dir(crates).unwrap().map(|entry| entry.unwrap().path());
    let problems: Vec<_> = folders.filter(|folder| folder.join("src/main.rs").is_file()).collect();
    assert!(!problems.is_empty());
    for folder in problems {
        assert!(is_identical(&folder), "pruning changes the executable of {}", folder.display());
    }
}

#[test]
#[ignore = "slow"]
fn for_every_awkward_sample() {
    for name in awkward::NAMES {
        let sample = Sample::unpack(&awkward::read(name));
        assert!(is_identical(&sample.root.join("app")), "pruning changes the executable of {name}");
    }
}

#[test]
#[ignore = "slow"]
fn but_not_when_an_impl_in_use_is_missing() {
    let build =
        |rest: &str| executable(&format!("{rest}\nstruct S; fn main() {{ let _s = S; }}"), "2021");
    assert!(build("") == build("fn unused() {}\n"));
    assert!(build("") != build("impl Drop for S { fn drop(&mut self) { println!() } }"));
}
