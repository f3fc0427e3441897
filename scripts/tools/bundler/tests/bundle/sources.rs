//! All that a pasted file depends on is read through `Sources`.

use crate::sample::{Sample, LIB};
use manifest::{Package, Sources};
use std::fs;

const CRATES: &str = r#"--- Cargo.toml
[workspace.dependencies]
part.path = "part"
--- app/Cargo.toml
[dependencies]
part.workspace = true
--- app/src/main.rs
#[path = "../../far.rs"] mod far;
fn main() { part::f(include_str!("text"), include_bytes!("bytes"), include!("code.rs")) }
--- app/src/text
--- app/src/bytes
--- app/src/code.rs
1
--- far.rs
--- part/Cargo.toml
--- part/LICENSE-MIT
Copyright 2020 Ada
--- part/src/lib.rs
mod inner;
pub use inner::f;
--- part/src/inner.rs
pub fn f(_: &str, _: &[u8], _: u8) {}
"#;

#[test]
fn a_second_bundling_needs_no_file_but_a_listing_of_licences() {
    let sample = Sample::unpack(CRATES);
    let sources = Sources::default();
    let bundle = || {
        let package = Package::read(&sample.root.join("app"), &sources).unwrap();
        bundler::bundle(&package, None, true).unwrap().text
    };
    let first = bundle();
    assert!(first.contains("Copyright 2020 Ada"), "{first}");
    for line in CRATES.lines() {
        if let Some(path) = line.strip_prefix("--- ") {
            fs::write(sample.root.join(path), "\0").unwrap();
        }
    }
    assert_eq!(bundle(), first);
    for absent in ["app/build.rs", "app/src/lib.rs", "part/src/inner/mod.rs", "part/LICENSE"] {
        assert!(sources.seen().contains(&(sample.root.join(absent), None)), "{absent}");
    }
}

#[test]
fn a_failure_leaves_the_files_that_would_mend_it() {
    let sample = Sample::with_library("mod absent;", "fn main() {}");
    let package = Package::read(&sample.root.join("app"), &Sources::default()).unwrap();
    assert!(bundler::bundle(&package, None, true).is_err());
    let seen = package.sources.seen();
    assert!(seen.contains(&(sample.root.join(LIB), Some(b"mod absent;".into()))));
    assert!(seen.contains(&(sample.root.join("part/src/absent.rs"), None)));
}
