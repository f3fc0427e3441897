//! `target/submit` holds only the latest source, and only while it has failed nothing.

use script_tests::{wait_until, Outcome, Workspace, ECHO};

const FILE: &str = "target/submit/echo.rs";
const MAIN: &str = "crates/echo/src/main.rs";

fn passed() -> Workspace {
    let workspace = Workspace::new();
    workspace.problem("echo", ECHO, "time-limit-ms = 60000").case("echo", "one", "1\n", "1\n");
    workspace.run("check.sh").verdict("AC").prints("paste target/submit/echo.rs");
    workspace
}

/// Starts a check of a solution that waits for the file `go`, and then runs `rest`.
fn held_up(workspace: &Workspace, rest: &str) -> std::process::Child {
    let wait = "let root = std::env::temp_dir().join(\"..\"); std::fs::write(root.join(\"began\"), \"\").unwrap();
        while !root.join(\"go\").exists() { std::thread::sleep(std::time::Duration::from_millis(5)) }";
    let script = workspace.write(MAIN, format!("fn main() {{ {wait} {rest} }}")).start("check.sh");
    wait_until("it begins", || workspace.has("began"));
    script
}

#[test]
fn it_is_what_bundle_prints_until_any_command_sees_another_source() {
    let workspace = passed();
    assert_eq!(workspace.run("bundle.sh echo").exits(0).stdout, workspace.read(FILE));
    for (source, call) in [
        ("fn main() {", "check.sh"),
        ("fn main() {}", "check.sh"),
        ("fn main() { print!(\"1\") }", "check.sh echo --case one"),
        ("fn main() { print!(\"1\") }", "bundle.sh echo"),
        ("fn main() { print!(\"1\") }", "stress.sh echo"),
    ] {
        workspace.write(MAIN, ECHO).run("check.sh").verdict("AC");
        workspace.run("check.sh echo --case one").verdict("AC");
        assert!(workspace.has(FILE));
        workspace.write(MAIN, source).run(call);
        assert!(!workspace.has(FILE), "{call}: {source}");
    }
}

#[test]
fn a_failure_under_stress_withdraws_it() {
    let workspace = passed();
    workspace.write("crates/echo/examples/echo-gen.rs", "fn main() { println!(\"1\") }");
    workspace
        .write("crates/echo/examples/echo-brute.rs", "fn main() {}")
        .run("stress.sh echo")
        .verdict("WA");
    assert!(!workspace.has(FILE));
}

#[test]
fn an_interrupted_check_leaves_no_old_file() {
    let workspace = passed();
    let script = held_up(&workspace, "");
    workspace.shell(&format!("kill -INT -{}", script.id())).exits(0);
    Outcome::of_child(script).exits(130);
    assert!(!workspace.has(FILE));
}

#[test]
fn a_slow_check_of_an_older_source_leaves_the_newer_file_alone() {
    for (rest, verdict) in [("print!(\"1\")", "AC"), ("", "WA")] {
        let workspace = passed();
        let slow = held_up(&workspace, rest);
        workspace.write(MAIN, ECHO).run("check.sh").verdict("AC");
        workspace.write("go", "");
        assert!(Outcome::of_child(slow).stdout.ends_with(if verdict == "AC" {
            "0 failed\n"
        } else {
            "1 failed\n"
        }));
        assert_eq!(workspace.read(FILE).trim_end(), ECHO);
    }
}

#[test]
fn a_case_or_a_setting_that_changes_meanwhile_keeps_it_back() {
    for (file, text) in [
        ("io-fixtures/echo/one.out", "1\n\n"),
        ("crates/echo/Cargo.toml", "[package]\nname = 'echo'\nedition = '2024'"),
    ] {
        let workspace = passed();
        let slow = held_up(&workspace, "print!(\"1\")");
        workspace.write(file, text).write("go", "");
        Outcome::of_child(slow).tells("changed while it was judged");
        assert!(!workspace.has(FILE));
    }
}

#[test]
fn a_pass_under_debug_counts_only_if_it_holds_without() {
    let workspace = passed();
    workspace.run("check.sh --debug").verdict("AC").prints("paste");
    let source = "fn main() { let mut v = vec![0, 0]; debug_assert!(v.pop().is_some()); print!(\"{}\", v.len()) }";
    workspace
        .write(MAIN, source)
        .run("check.sh --debug")
        .verdict("WA")
        .prints("passes only with --debug");
    assert!(!workspace.has(FILE));
}
