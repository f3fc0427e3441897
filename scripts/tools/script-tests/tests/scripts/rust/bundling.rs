//! Awkward crates, built by cargo and from the pasted file, must print the same.
//!
//! Each `awkward/NAME.txt` holds the files of one sample, each after a line `--- PATH`. The program
//! is the crate `app`. A manifest without a `[package]` table gets the usual one.

mod identical;

use script_tests::{names_in, repository, Workspace};
use std::fs;

fn unpacked(sample: &str, line_end: &str) -> Workspace {
    let workspace = Workspace::new();
    for file in format!("\n{sample}").split("\n--- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        match path.strip_suffix("/Cargo.toml").filter(|_| !text.contains("[package]")) {
            Some(name) => workspace.manifest(name, text),
            None => workspace.write(&format!("crates/{path}"), text.replace('\n', line_end)),
        };
    }
    workspace
}

fn builds_both_ways(sample: &str, line_end: &str) {
    let workspace: Workspace = unpacked(sample, line_end);
    let by_cargo = workspace
        .shell("cargo run --offline -qp app --config profile.dev.debug-assertions=false")
        .exits(0);
    assert!(!by_cargo.stdout.is_empty());
    workspace
        .write("io-fixtures/app/cargo.in", "")
        .write("io-fixtures/app/cargo.out", &by_cargo.stdout);
    for flags in ["", " --no-prune"] {
        let judged = workspace.run(&format!("check.sh app{flags}"));
        let pasted = workspace.run(&format!("bundle.sh app{flags}")).stdout;
        assert!(judged.status == Some(0), "{}{}{pasted}", judged.stdout, judged.stderr);
        judged.never_says("does not compile");
        assert_eq!(pasted, workspace.read("target/submit/app.rs"));
        assert!(!pasted.contains("script tests") && !pasted.contains("ONLY_IN_TESTS"), "{pasted}");
    }
}

macro_rules! samples {
    ($($name:ident)*) => {
        $(
            #[test]
            fn $name() {
                builds_both_ways(include_str!(concat!("../../../awkward/", stringify!($name), ".txt")), "\n");
            }
        )*

        #[test]
        fn every_sample_is_run() {
            let files = names_in(&repository().join("scripts/tools/script-tests/awkward"));
            assert_eq!(files, [$(concat!(stringify!($name), ".txt")),*]);
        }
    };
}
samples!(captured_macros conditions edition_2024 globs hidden_impls literals macro_scopes macros modules names paths reachability reexports settings);

#[test]
fn crlf_sources() {
    let sample = repository().join("scripts/tools/script-tests/awkward/literals.txt");
    builds_both_ways(&fs::read_to_string(sample).unwrap(), "\r\n");
}
