//! Wrong calls, broken workspaces, and being run from anywhere.

use script_tests::{names_in, repository, Outcome, Workspace, ECHO};
use std::fs;

fn with_echo() -> Workspace {
    let workspace = Workspace::new();
    workspace.problem("echo", ECHO, "").case("echo", "one", "1\n", "1\n");
    workspace
}

#[test]
fn every_command_has_help_and_refuses_an_unknown_option() {
    let workspace = Workspace::new();
    let mut commands = names_in(&repository().join("scripts"));
    commands.retain(|name| name.ends_with(".sh"));
    assert_eq!(commands.len(), 7);
    for command in commands {
        workspace
            .run(&format!("{command} --help"))
            .exits(0)
            .says(&format!("Usage: scripts/{command}"));
        workspace.run(&format!("{command} --nonsense")).exits(2).says("--help");
    }
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    let workspace = with_echo();
    for (call, cause) in [
        ("check.sh ecko", "there are: echo"),
        ("check.sh echi", "these begin alike: echo"),
        ("check.sh echo ecko", "no problem is called 'ecko'"),
        ("check.sh fastio", "is a library"),
        ("check.sh echo --edition", "--edition needs a value"),
        ("check.sh --edition 2015", "2018, 2021 or 2024"),
        ("check.sh --rustc ./absent", "not a compiler"),
        ("check.sh --case one", "exactly one problem"),
        ("check.sh echo --case two", "two.in does not exist"),
        ("bundle.sh", "name a problem"),
        ("bundle.sh echo echo", "one problem only"),
        ("stress.sh echo --cases 0", "--cases must be"),
        ("stress.sh echo --seed x", "--seed must be"),
        ("import.sh --port 70000", "--port must be"),
        ("bench.sh --rounds 0", "--rounds must be"),
    ] {
        workspace.run(call).exits(2).says(cause).never_says("passed");
    }
}

#[test]
fn nothing_passes_unchecked() {
    Workspace::new().run("check.sh").exits(2).says("holds no problem");
    for (stray, cause) in [
        ("io-fixtures/echo/two.in", "two.in has no .out"),
        ("io-fixtures/echo/two.out", "two.out has no .in"),
        ("io-fixtures/echo/more/two.in", "more is a folder"),
        ("io-fixtures/ghost/one.in", "io-fixtures/ghost/ has no problem"),
        ("crates/half/notes", "crates/half/ has no Cargo.toml"),
    ] {
        with_echo().write(stray, "").run("check.sh").exits(2).says(cause);
    }
    let workspace = with_echo();
    workspace.problem("bare", ECHO, "");
    workspace.run("check.sh").exits(2).says("bare has no fixtures").says("1 passed, 0 failed");
}

#[test]
fn a_bad_setting_is_named() {
    let workspace = with_echo();
    for (judge, cause) in [
        ("time-limit = 5", "no key 'time-limit'"),
        ("time-limit-ms = \"5\"", "not \"5\""),
        ("memory-limit-mb = 0", "must be a whole number"),
        ("output-limit-mb = 1.5", "not 1.5"),
        ("compare = \"words\"", "\"lines\" or \"tokens\""),
        ("tolerance = -1", "such as 1e-6"),
        ("tolerance = inf", "such as 1e-6"),
        ("checker = \"$(touch x)\"", "name of an example"),
        ("checker = \"absent\"", "examples/absent.rs is missing"),
        (
            "[package.metadata.jugde]\ntime-limit-ms = 5",
            "time-limit-ms belongs, not [package.metadata.jugde]",
        ),
        ("[package.metadata.origin]\ntolerance = 1", "tolerance belongs"),
        ("compare = ", "Cargo.toml:10: expected a value"),
    ] {
        workspace.problem("echo", ECHO, judge).run("check.sh echo").exits(2).says(cause);
    }
}

#[test]
fn a_setting_counts_however_it_is_spelt() {
    let workspace = with_echo();
    workspace.case("echo", "one", "1  2", "1 2").run("check.sh").verdict("WA");
    workspace.manifest(
        "echo",
        "metadata = { judge = { 'compare' = 'tokens', time-limit-ms = 1_000 } }\r",
    );
    workspace.run("check.sh").verdict("AC");
}

#[test]
fn it_runs_from_any_folder_and_into_any_target() {
    let workspace = with_echo();
    workspace.case("echo", "it's $odd *", "2\n", "2\n");
    fs::rename(workspace.path("target"), workspace.path("crates/echo/else where")).unwrap();
    let mut command = workspace.script_at("../../scripts/check.sh");
    command
        .current_dir(workspace.path("crates/echo"))
        .env("PWD", workspace.path("crates/echo"))
        .env("CARGO_TARGET_DIR", "else where");
    let outcome = Outcome::of(command.env("CDPATH", "/").arg(".")).verdict("AC");
    assert!(outcome
        .says("paste else where/submit/echo.rs")
        .stdout
        .ends_with("\n2 passed, 0 failed\n"));
    assert!(workspace.path("crates/echo/else where/submit/echo.rs").is_file());
    assert!(!workspace.path("target").exists());
    workspace.assert_tidy();
}

#[test]
fn the_file_to_paste_is_what_bundle_prints_and_never_an_old_or_failed_one() {
    let workspace = Workspace::new();
    workspace
        .shipped("fibonacci")
        .run("check.sh")
        .verdict("AC")
        .says("paste target/submit/fibonacci.rs");
    assert_eq!(
        workspace.run("bundle.sh fibonacci").exits(0).stdout,
        workspace.read("target/submit/fibonacci.rs")
    );
    let solution = workspace.read("crates/fibonacci/src/main.rs");
    for (source, call) in [
        ("fn main() {", "check.sh"),
        ("fn main() {}", "check.sh"),
        ("fn main() { print!(\"3\") }", "check.sh fibonacci --case sample-1"),
    ] {
        workspace.write("crates/fibonacci/src/main.rs", &solution).run("check.sh").verdict("AC");
        workspace.write("crates/fibonacci/src/main.rs", source).run(call);
        assert!(!workspace.path("target/submit/fibonacci.rs").exists(), "{source}");
    }
}

#[test]
fn copy_uses_a_clipboard_program_that_works() {
    let workspace = with_echo();
    let path = format!("{}:{}", workspace.path("bin").display(), std::env::var("PATH").unwrap());
    let copy = || Outcome::of(workspace.command("bundle.sh --copy echo").env("PATH", &path));
    // These hide any real clipboard.
    for program in ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"] {
        workspace.program(&format!("bin/{program}"), "echo no display >&2; exit 1");
    }
    copy().exits(2).says("no display");
    workspace.program("bin/xclip", "[ \"$*\" = '-selection clipboard' ] && cat >copied");
    assert_eq!(copy().exits(0).says("with xclip").stdout, "");
    assert_eq!(workspace.read("copied"), format!("{ECHO}\n"));
}

#[test]
fn copy_without_a_clipboard_says_what_to_install() {
    let workspace = with_echo();
    let needed = "awk cat cksum cmp cp dirname find mkdir mktemp mv rm rustc sh";
    let link = format!("mkdir bin; for t in {needed}; do ln -s \"$(command -v $t)\" bin/; done");
    Outcome::of(workspace.tool("/bin/sh").args(["-c", &link])).exits(0);
    workspace.run("bundle.sh echo").exits(0);
    let mut command = workspace.command("bundle.sh --copy echo");
    Outcome::of(command.env("PATH", workspace.path("bin"))).exits(2).says("install wl-clipboard");
}
