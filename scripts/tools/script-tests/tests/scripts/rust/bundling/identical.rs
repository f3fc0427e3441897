//! Smaller never means different: the pruned file and the whole one give the same executable.
//!
//! That a pruned file compiles and passes proves little, since a missing impl can change a call
//! that no case makes. The proof can raise a false alarm: rustc numbers the impls of a module, and
//! may order the same functions differently without one. Comparing `--emit=asm` shows that.

use super::unpacked;
use script_tests::{names_in, repository, shipped_problems, Outcome, Workspace};
use std::fs;

/// An executable built so holds no name, no line number and no checksum of its source.
const FLAGS: [&str; 5] =
    ["-O", "-Awarnings", "-Cstrip=symbols", "-Ccodegen-units=1", "-Zlocation-detail=none"];
const NO_BUILD_ID: &str = if cfg!(target_os = "macos") {
    "-Clink-arg=-Wl,-no_uuid"
} else {
    "-Clink-arg=-Wl,--build-id=none"
};

fn executable(workspace: &Workspace, source: &str, edition: &str) -> Vec<u8> {
    let mut rustc = workspace.write("main.rs", source).tool("rustc");
    // Leaving out the line numbers of panics is an unstable option.
    rustc.env("RUSTC_BOOTSTRAP", "1").args(FLAGS).arg(NO_BUILD_ID);
    Outcome::of(rustc.args(["--edition", edition, "main.rs"])).exits(0);
    fs::read(workspace.path("main")).unwrap()
}

fn assert_identical(workspace: &Workspace, problem: &str, label: &str) {
    let manifest: String = workspace.read(&format!("crates/{problem}/Cargo.toml"));
    let is_set = |edition: &&str| manifest.contains(&format!("edition = \"{edition}\""));
    let edition: &str = ["2018", "2024"].into_iter().find(is_set).unwrap_or("2021");
    let [pruned, whole] = ["", " --no-prune"].map(|flags| {
        let pasted = workspace.run(&format!("bundle.sh {problem}{flags}")).exits(0);
        executable(workspace, &pasted.never_says("does not compile").stdout, edition)
    });
    assert!(pruned == whole, "pruning changes the executable of {label}");
}

#[test]
#[ignore = "slow"]
fn for_every_shipped_problem() {
    for problem in shipped_problems() {
        assert_identical(Workspace::new().shipped(&problem), &problem, &problem);
    }
}

#[test]
#[ignore = "slow"]
fn for_every_awkward_sample() {
    let folder = repository().join("scripts/tools/script-tests/awkward");
    for name in names_in(&folder) {
        let sample: String = fs::read_to_string(folder.join(&name)).unwrap();
        assert_identical(&unpacked(&sample, "\n"), "app", &name);
    }
}

#[test]
#[ignore = "slow"]
fn but_not_when_an_impl_in_use_is_missing() {
    let workspace = Workspace::empty();
    let build = |rest: &str| {
        executable(&workspace, &format!("{rest}\nstruct S; fn main() {{ let _s = S; }}"), "2021")
    };
    assert!(build("") == build("fn unused() {}\n"));
    assert!(build("") != build("impl Drop for S { fn drop(&mut self) { println!() } }"));
}
