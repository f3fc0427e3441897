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

/// The problem `app`, which prints `1` and depends on the library `part`.
fn with_library(library: &str, solution: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.manifest("app", "[dependencies]\npart.path = \"../part\"").manifest("part", "");
    workspace.write("crates/part/src/lib.rs", library).write("crates/app/src/main.rs", solution);
    workspace.case("app", "one", "", "1\n");
    workspace
}

const NAMESAKES: &str = "
pub struct Kept { pub size: u8 }
impl Kept {
    pub fn new() -> Kept { Kept { size: 1 } }
    pub fn size(&self) -> u8 { gone() }
    pub fn value(&self) -> u8 { gone() }
}
fn gone() -> u8 { 0 }
pub mod other { pub fn new() -> u8 { super::gone() } pub struct Kept(crate::Gone); }
pub trait GoneTrait { fn gone_call() {} }
mod unseen { pub trait Maker { fn new() -> u8 { crate::gone() } } }
pub struct Gone;
impl From<Gone> for Kept { fn from(_: Gone) -> Kept { Kept::new() } }
impl std::ops::Not for &Gone { type Output = u8; fn not(self) -> u8 { gone() } }
macro_rules! gone_operator { ($op:ident $f:ident $t:ty) => {
    impl std::ops::$op for $t { type Output = u8; fn $f(self) -> u8 { gone() } }
} }
gone_operator!(Neg neg Gone);
macro_rules! gone_type { ($name:ident) => { pub struct $name(Kept); impl GoneTrait for $name {} } }
gone_type!(GoneToo);
thread_local!(static GONE: u8 = gone());
fn gone_guard() { struct Guard; impl Drop for Guard { fn drop(&mut self) {} } }
pub trait Show { fn show(&self); fn gone_required(&self); fn gone_provided(&self) {} }
impl Show for u8 { fn show(&self) { println!(\"{self}\") } fn gone_required(&self) {} }
";

#[test]
fn a_live_name_does_not_keep_its_namesakes() {
    let solution =
        "use part::Show;\nfn main() { let value = part::Kept::new(); value.size.show() }";
    let workspace = with_library(NAMESAKES, solution);
    workspace.run("check.sh").verdict("AC").never_says("warning");
    let pasted: String = workspace.read("target/submit/app.rs");
    assert!(!pasted.to_lowercase().contains("gone"), "{pasted}");
}

const MAKER: &str = "
pub trait Make { fn make() -> Self; }
impl Make for u8 { fn make() -> u8 { 1 } }
impl Make for f64 { fn make() -> f64 { 1.0 } }
impl Make for String { fn make() -> String { \"1\".into() } }
pub fn make<T: Make>() -> T { T::make() }
pub fn word() -> String { make() }
pub fn unused() {}
";

#[test]
fn an_impl_for_a_type_that_nothing_shows_goes() {
    for (value, has_float, has_string) in [
        ("part::make::<u8>()", false, false),
        ("if true { part::make() } else { 0.5 }", true, false),
        ("part::word()", false, true),
    ] {
        let workspace =
            with_library(MAKER, &format!("fn main() {{ println!(\"{{}}\", {value}) }}"));
        let pasted: String = workspace.run("bundle.sh app").never_says("warning").stdout;
        let kept = (pasted.contains("for f64"), pasted.contains("for String"));
        assert_eq!(kept, (has_float, has_string), "{pasted}");
    }
}

/// Checks that the problem passes with a warning, and gives the file that every command makes.
fn falls_back(workspace: &Workspace, warning: &str) -> String {
    let pasted: String = workspace.run("bundle.sh app").exits(0).tells(warning).stdout;
    for flags in ["", " --debug"] {
        workspace.run(&format!("check.sh app{flags}")).verdict("AC").tells(warning);
        assert_eq!(workspace.read("target/submit/app.rs"), pasted);
    }
    workspace.run("run.sh app io-fixtures/app/one.in").exits(0).prints("1");
    pasted
}

#[test]
fn a_wrong_guess_about_types_is_taken_back() {
    let solution = "fn main() { println!(\"{}\", part::ratio(part::make())) }";
    let workspace = with_library(&format!("{MAKER}pub fn ratio(x: f64) -> f64 {{ x }}"), solution);
    let pasted: String = falls_back(&workspace, "types that it does not name");
    assert!(!pasted.contains("unused()"), "{pasted}");
}

#[test]
fn a_library_that_cannot_be_pruned_is_pasted_whole() {
    // Nothing names `Step`: the compiler infers it from the one impl that there is.
    let library = "pub struct Count(pub u8); #[derive(Default)] pub struct Step;
        impl std::ops::Add<Step> for Count { type Output = u8; fn add(self, _: Step) -> u8 { 1 } }";
    let solution = "fn main() { println!(\"{}\", part::Count(0) + Default::default()) }";
    let workspace = with_library(library, solution);
    falls_back(&workspace, "pasted whole");
}

#[test]
fn the_notices_of_what_is_pasted_are_kept_once() {
    let notice = "// Copyright 2020 Ada\n// Keep this with every copy.\n";
    let library = format!(
        "{notice}\n// A remark.\n//! A manual.\n//!\n//! Licensed under the Apache licence.\n\
         pub mod used;\npub mod idle;"
    );
    let workspace = with_library(&library, "fn main() { part::used::f() }");
    workspace
        .manifest("part", "license = \"MIT\"")
        .write("crates/part/LICENSE-MIT", "MIT\n\nCopyright (c) 2021 Bo\n\nThe terms.\n")
        .write("crates/part/src/used.rs", format!("{notice}pub fn f() {{}}\n/* © Cy\n * and Di */"))
        .write("crates/part/src/idle.rs", "// Copyright 2020 Nobody\npub fn f() {}");
    let heading = format!(
        "\n// The library `part`, under the licence MIT.\n{notice}\
         // Licensed under the Apache licence.\n// © Cy\n// and Di\n// Copyright (c) 2021 Bo\n#[allow"
    );
    workspace.run("bundle.sh app").exits(0).prints(&heading);
}
