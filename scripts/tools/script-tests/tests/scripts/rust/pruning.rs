//! What is left out of a pasted file. `bundling.rs` checks that what is needed stays.

use script_tests::Workspace;

const LIBRARY: &str = r#"//! GONE
#![deny(missing_docs)]
pub mod used {
    /// GONE
    pub struct Kept; // GONE
    impl Kept { pub fn call(&self) { /* GONE */ } pub fn gone_method(&self) { gone_helper() } }
    fn gone_helper() {}
    pub struct Gone;
    impl Drop for Gone { fn drop(&mut self) { gone_helper() } }
    pub trait GoneTrait { fn gone_call(&self) {} }
    impl GoneTrait for Kept {}
    macro_rules! gone_impls { ($($t:ty)*) => { $(impl GoneTrait for $t {})* } }
    gone_impls!(u8 i8);
}
pub mod gone_module { pub const GONE: u8 = 1; }
pub use gone_module::*;
pub use used::{Gone, Kept, Gone as GoneToo};
#[macro_export] macro_rules! gone_macro { () => { $crate::GONE } }
#[cfg(test)] mod tests { fn tested() {} }
#[test] fn tested() {}
"#;

#[test]
fn unreachable_items_tests_and_comments_go_but_the_solution_stays_whole() {
    let workspace = Workspace::new();
    let solution =
        "// A note.\nfn unused() {}\n\nfn main() {\n    part::Kept.call(); /* another */\n}\n";
    workspace.manifest("app", "[dependencies]\npart.path = \"../part\"\nfastio.workspace = true");
    workspace.write(
        "crates/app/src/main.rs",
        format!("{solution}\n/// Tested.\n#[cfg(test)]\nmod tests;\n"),
    );
    workspace
        .manifest("part", "")
        .write("crates/part/src/lib.rs", LIBRARY)
        .case("app", "one", "", "");
    let pasted = workspace.run("bundle.sh app").exits(0).stdout;
    assert!(pasted.starts_with(&format!("{solution}\n// The library `part`.")), "{pasted}");
    assert!(
        !["gone", "tested", "fastio"].iter().any(|word| pasted.to_lowercase().contains(word)),
        "{pasted}"
    );
    workspace.run("check.sh").verdict("AC");
    workspace
        .run("bundle.sh app --no-prune")
        .prints("gone_helper")
        .prints("mod fastio")
        .never_says("tested")
        .never_says("// GONE");
    workspace.run("check.sh --no-prune").verdict("AC");
}
