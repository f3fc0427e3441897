//! What cannot be pasted is refused with its file and the reason.

use script_tests::Workspace;

const MAIN: &str = "crates/app/src/main.rs";
const LIB: &str = "crates/part/src/lib.rs";

fn with_library(settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .manifest("app", "[dependencies]\npart.path = \"../part\"")
        .write(MAIN, "fn main() { part::f(); part::m!() }");
    workspace.manifest("part", settings).write(LIB, "pub fn f() {}");
    workspace
}

#[track_caller]
fn refuses(workspace: &Workspace, place: &str, reason: &str) {
    assert_eq!(
        workspace
            .run("bundle.sh app")
            .exits(1)
            .tells(&format!("error: {place}"))
            .tells(reason)
            .stdout,
        ""
    );
}

#[test]
fn what_needs_cargo_is_refused() {
    for (settings, reason) in [
        ("[dependencies]\nrand = \"1\"", "`rand` comes from a registry"),
        (
            "[target.'cfg(unix)'.dependencies.far]\ngit = \"file:///x\"",
            "`far` comes from a registry or from git",
        ),
        ("[lib]\nproc-macro = true", "procedural macro"),
    ] {
        let workspace = with_library(settings);
        workspace.write(LIB, "pub fn f() { rand::random(); use far; }");
        refuses(&workspace, "crates/part/Cargo.toml", reason);
    }
    refuses(
        with_library("").write("crates/part/build.rs", ""),
        "crates/part/build.rs",
        "build script",
    );
    refuses(
        with_library("").edit("crates/part/Cargo.toml", "2021", "2015"),
        "crates/part/Cargo.toml",
        "edition 2015",
    );
    let unused = "[dependencies]\nrand = { version = \"1\", optional = true }\n[dev-dependencies]\nfar = \"1\"";
    with_library(unused).run("bundle.sh app").exits(0);
}

#[test]
fn a_registry_package_that_no_pasted_code_uses_is_let_be() {
    let workspace = with_library("[dependencies]\nrand = \"1\"");
    workspace.write(LIB, "pub fn f() {}\npub fn g() { rand::random() }");
    workspace.run("bundle.sh app").exits(0).never_says("rand");
    workspace.run("bundle.sh app --no-prune").exits(1).tells("used at crates/part/src/lib.rs:2");
    let workspace = with_library("[target.'cfg(windows)'.dependencies]\nrand = \"1\"");
    workspace.write(LIB, "pub fn f() { #[cfg(windows)] rand::random(); }");
    workspace.run("bundle.sh app").exits(0);
}

#[test]
fn source_that_cannot_be_pasted_is_refused() {
    let workspace = with_library("[features]\ndefault = [\"x\"]\nx = []");
    for (source, reason) in [
        ("mod absent;", "needs crates/part/src/absent.rs or"),
        ("pub fn f() { \"open }", "string is not closed"),
        ("pub fn f() { env!(\"HOME\"); }", "variable HOME"),
        ("pub fn f() { env!(\"CARGO_MANIFEST_DIR\"); }", "variable CARGO_MANIFEST_DIR"),
        ("pub fn f() { include_str!(\"absent\"); }", "crates/part/src/absent"),
        ("macro_rules! i { ($f:expr) => { include_str!($f) } }", "plain string"),
        ("macro_rules! d { ($m:ident) => { mod $m; } }", "inside a macro"),
        ("#[cfg_attr(unix, path = \"a.rs\")] mod a;", "conditional #[path]"),
        ("when!(feature = \"x\", fn f() {});", "passed to a macro"),
        ("when!(f, all(unix, feature = \"x\"));", "passed to a macro"),
        (
            "#![no_std] trait R { fn cbrt(self) {} } pub fn f(x: f32) { x.cbrt() }",
            "std's method of a float",
        ),
        (
            "macro_rules! d { () => { #[macro_export] macro_rules! m { () => {} } } } d!();",
            "exported by another macro",
        ),
        (
            "#[macro_export] macro_rules! m { () => { crate::f() } } pub fn f() { m!() }",
            "write `$crate`",
        ),
    ] {
        refuses(workspace.write(LIB, format!("\n{source}")), "crates/part/src/lib.rs:2: ", reason);
    }
    workspace
        .write(LIB, "pub fn f() {} fn unused() { env!(\"HOME\"); }")
        .run("bundle.sh app")
        .exits(0);
    workspace.write(MAIN, "macro_rules! h { () => {} } fn main() { part::m!() }");
    let with_helper = "#[macro_export] macro_rules! h { () => {} } #[macro_export] macro_rules! m { () => { h!() } }";
    refuses(workspace.write(LIB, with_helper), LIB, "has its own meaning");
    refuses(workspace.write(LIB, "#[path = \"lib.rs\"] mod again;"), LIB, "includes itself");
    refuses(workspace.write(LIB, b"\xff"), LIB, "UTF-8");
}

#[test]
fn what_may_mean_something_else_once_pasted_earns_a_warning() {
    let workspace = with_library("");
    workspace.run("bundle.sh app").exits(0).never_says("warning");
    workspace.write(LIB, "pub fn f() { line!(); }").edit("crates/part/Cargo.toml", "2021", "2018");
    workspace
        .run("bundle.sh app")
        .exits(0)
        .tells("lib.rs:1: `line` will describe the pasted file")
        .never_says("edition");
    let getter = "#[macro_export] macro_rules! m { () => { pub(crate) fn g() {} } }";
    workspace.write(LIB, format!("pub fn f() {{ m!(); }}\n{getter}"));
    workspace.run("bundle.sh app").exits(0).tells("lib.rs:2: once pasted, the solution sees");
}

#[test]
fn another_edition_earns_a_warning_where_it_differs() {
    const NOISY: &str = "struct N; impl Drop for N { fn drop(&mut self) {} }";
    for (edition, same, different, what) in [
        ("2018", "vec![1].into_iter();", "[1].into_iter();", "`into_iter` on an array"),
        ("2018", "let a = b[0].into_iter();", "let a = [1]; a.into_iter();", "on an array"),
        ("2018", "panic!(\"{}\", 1);", "panic!(\"{x}\");", "a string with braces"),
        ("2018", "move || a.0;", &format!("{NOISY} move || a.0;"), "what a closure captures"),
        ("2024", "if let A = a { b && c }", "if let A = a && b {}", "a chain of `let`"),
        ("2024", "if let A = a {}", &format!("{NOISY} if let A = a {{}}"), "its temporaries"),
    ] {
        let workspace = with_library("");
        workspace.edit("crates/part/Cargo.toml", "2021", edition);
        let bundle = |body: &str| {
            workspace.write(LIB, format!("pub fn f() {{\n{body} }}")).run("bundle.sh app").exits(0)
        };
        bundle(same).never_says("warning");
        bundle(different)
            .tells(&format!("lib.rs:2: this library is of edition {edition}"))
            .tells(what);
    }
}
