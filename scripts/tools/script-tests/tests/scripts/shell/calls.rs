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
    assert_eq!(commands.len(), 8);
    for command in commands {
        workspace
            .run(&format!("{command} --help"))
            .exits(0)
            .prints(&format!("Usage: scripts/{command}"));
        workspace.run(&format!("{command} --nonsense")).exits(2).tells("--help");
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
        workspace.run(call).exits(2).tells(cause).never_says("passed");
    }
}

#[test]
fn nothing_passes_unchecked() {
    Workspace::new().run("check.sh").exits(2).tells("holds no problem");
    for (stray, cause) in [
        ("io-fixtures/echo/two.in", "two.in has no .out"),
        ("io-fixtures/echo/two.out", "two.out has no .in"),
        ("io-fixtures/echo/more/two.in", "more is a folder"),
        ("io-fixtures/ghost/one.in", "io-fixtures/ghost/ has no problem"),
        ("crates/half/notes", "crates/half/ has no Cargo.toml"),
    ] {
        with_echo().write(stray, "").run("check.sh").exits(2).tells(cause);
    }
    for [input, answer] in [
        ["B.IN", "B.OUT"],
        ["b.in.txt", "b.out.txt"],
        ["01", "01.a"],
        ["input1.txt", "output1.txt"],
    ] {
        let workspace = with_echo();
        workspace
            .write(&format!("io-fixtures/echo/{input}"), "1")
            .write(&format!("io-fixtures/echo/{answer}"), "2");
        workspace.run("check.sh").exits(2).tells(&format!("unjudged: {input}, {answer};"));
        assert!(!workspace.has("target/submit/echo.rs"));
    }
    let workspace = with_echo();
    workspace.problem("bare", ECHO, "");
    workspace
        .run("check.sh")
        .exits(2)
        .tells("bare compiles, but has no fixtures")
        .prints("1 passed, 0 failed");
}

#[test]
fn a_bad_setting_is_named() {
    let workspace = with_echo();
    for (judge, cause) in [
        ("time-limit = 5", "no key 'time-limit'"),
        ("time-limit-ms = \"5\"", "not \"5\""),
        ("memory-limit-mb = 0", "must be a whole number"),
        ("output-limit-mb = 1.5", "not 1.5"),
        ("compare = \"words\"", "\"lines\" or \"tokens\" or \"exact\""),
        ("compare = \"Tokens\"", "not \"Tokens\""),
        ("Compare = \"tokens\"", "no key 'Compare'"),
        ("ignore-case = \"yes\"", "true or false"),
        ("tolerance = 1e6", "such as 1e-6 (1 or more would accept nearly anything)"),
        ("absolute-tolerance = 1", "1 or more"),
        ("input-file = \"../a\"", "a plain file name"),
        ("output-file = \"/a\"", "a plain file name"),
        ("# note\rcompare = 'tokens'", "Cargo.toml:10: a line ends in a lone CR"),
        ("c\0o\0", "save it as UTF-8"),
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
        workspace.problem("echo", ECHO, judge).run("check.sh echo").exits(2).tells(cause);
    }
}

#[test]
fn a_setting_counts_however_it_is_spelt() {
    let workspace = with_echo();
    workspace.case("echo", "one", "1  2", "1 2").run("check.sh").verdict("WA");
    workspace.manifest(
        "echo",
        "metadata = { judge = { 'compare' = 'tokens', time-limit-ms = +1_000, memory-limit-mb = 0x40 } }\r",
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
        .prints("paste else where/submit/echo.rs")
        .stdout
        .ends_with("\n2 passed, 0 failed\n"));
    assert!(workspace.path("crates/echo/else where/submit/echo.rs").is_file());
    assert!(!workspace.path("target").exists());
    workspace.assert_tidy();
}

#[test]
fn the_program_is_the_one_that_cargo_runs() {
    let prints = |word: &str| format!("fn main() {{ println!(\"{word}\") }}");
    for (manifest, files) in [
        ("[[ bin ]]\nname = 'a'\npath = 'right.rs'", &["right.rs"][..]),
        ("[[bin]]\nname = 'app'\npath = 'right.rs'", &["right.rs", "src/main.rs"]),
        ("default-run = 'right'", &["src/bin/right.rs", "src/main.rs"]),
        ("", &["src/bin/right.rs", "src/bin/.DS_Store"]),
    ] {
        let workspace = Workspace::new();
        for file in files {
            workspace.write(
                &format!("crates/app/{file}"),
                prints(if file.contains("right") { "1" } else { "2" }),
            );
        }
        workspace
            .manifest("app", manifest)
            .case("app", "one", "", "1")
            .run("check.sh")
            .verdict("AC");
    }
    let workspace = Workspace::new();
    workspace.write(
        "crates/app/Cargo.toml",
        "bin = [{ name = 'a', path = 'a.rs' }]\n[package]\nname = 'app'\nedition = '2021'",
    );
    workspace
        .write("crates/app/a.rs", prints("1"))
        .case("app", "one", "", "1")
        .run("check.sh")
        .verdict("AC");
}

#[test]
fn dots_are_a_path_and_never_a_name() {
    let workspace = with_echo();
    workspace
        .write("target/failed/other/kept", "")
        .shell("cd crates/echo/src && ../../../scripts/check.sh ..")
        .verdict("AC");
    workspace.run("check.sh ..").exits(2).tells("no problem is called");
    assert!(workspace.has("target/failed/other/kept"));
}

#[test]
fn a_rust_that_is_too_old_is_named() {
    let workspace = with_echo();
    workspace.program("bin/rustc", "echo 'rustc 1.81.0 (made up)'");
    let outcome = workspace.shell("CARGO_TARGET_DIR=fresh PATH=$PWD/bin:$PATH scripts/check.sh");
    outcome.exits(2).tells("need Rust 1.82 or newer, and this is rustc 1.81.0");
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
    copy().exits(2).tells("no display");
    workspace.program("bin/xclip", "[ \"$*\" = '-selection clipboard' ] && cat >copied");
    assert_eq!(copy().exits(0).tells("with xclip").stdout, "");
    assert_eq!(workspace.read("copied"), format!("{ECHO}\n"));
}

#[test]
fn copy_without_a_clipboard_says_what_to_install() {
    let workspace = with_echo();
    let needed = "cat cksum dirname sh";
    let link = format!("mkdir bin; for t in {needed}; do ln -s \"$(command -v $t)\" bin/; done");
    Outcome::of(workspace.tool("/bin/sh").args(["-c", &link])).exits(0);
    workspace.run("bundle.sh echo").exits(0);
    let mut command = workspace.command("bundle.sh --copy echo");
    Outcome::of(command.env("PATH", workspace.path("bin"))).exits(2).tells("install wl-clipboard");
}
